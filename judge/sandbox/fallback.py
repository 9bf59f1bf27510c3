"""The launcher in Python, for machines that cannot run the C one. It limits programs and contains nothing.

It is a script in a small process of its own, because a child's peak memory starts from its parent's size,
and because something must end the program when the judge is killed. Arguments are as in native/main.c.
"""

import fcntl
import os
import resource
import select
import signal
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NoReturn

if TYPE_CHECKING:
    from judge.sandbox import process_usage, protocol, temp_folders
else:  # importing the whole package would add to every program's peak
    sys.path.append(str(Path(__file__).parent))
    import process_usage
    import protocol
    import temp_folders

CHUNK_BYTES = 65536
MAXRSS_UNIT_BYTES = 1 if sys.platform == "darwin" else 1024


class Request(NamedTuple):
    kind: int
    sanitized: int
    argc: int
    text_bytes: int
    stdin_bytes: int
    cpu_us: int
    wall_us: int
    memory_bytes: int
    output_bytes: int
    processes: int
    keeps_stderr: int


def receive(judge: socket.socket, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := judge.recv(size - len(data))):
            raise ConnectionResetError
        data += more
    return data


def nameless_file(folder: Path) -> int:
    path = folder / "stream"
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    path.unlink()
    return descriptor


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def apply_limits(request: Request) -> None:
    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: request.cpu_us // 1_000_000 + 2,
        resource.RLIMIT_FSIZE: max(request.memory_bytes, request.output_bytes),
        resource.RLIMIT_STACK: min(request.memory_bytes, 1 << 31),
    }
    if sys.platform == "darwin" and request.processes == 1:
        wanted[resource.RLIMIT_NPROC] = 1  # here threads do not count
    for kind, value in wanted.items():
        hard = resource.getrlimit(kind)[1]
        with suppress(OSError, ValueError):
            resource.setrlimit(kind, (value if hard == resource.RLIM_INFINITY else min(value, hard), hard))


def become_program(request: Request, words: list[bytes], streams: list[int], report: int) -> NoReturn:
    step = "enter the working folder of"
    try:
        os.setpgid(0, 0)
        for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
            with suppress(OSError):
                signal.signal(number, signal.SIG_DFL)
        for target, stream in enumerate(streams):
            os.dup2(stream, target)
        os.chdir(words[0])
        step = "execute"
        apply_limits(request)
        settings = (word.partition(b"=") for word in words[request.argc + 1 :])
        os.execvpe(words[1], words[1 : request.argc + 1], {name: value for name, _, value in settings})
    except OSError as cause:
        os.write(report, f"{cause.errno} {step}".encode())
    finally:
        os._exit(127)


class Run:
    def __init__(self, judge: socket.socket, request: Request, scratch: Path, streams: list[int]) -> None:
        self.judge, self.request, self.scratch = judge, request, scratch
        self.spool = nameless_file(scratch)
        self.pipes: list[int] = []
        for stream in streams:
            os.set_inheritable(stream, False)
        if request.kind == protocol.RUN_CAPTURED:
            streams = [self.receive_stdin(), self.open_pipe()]
        self.streams = [*streams, self.open_pipe()]
        self.stderr_pipe = self.pipes[-1]
        self.stderr = b""
        self.stderr_spool = nameless_file(scratch) if request.keeps_stderr else None
        self.stdout_bytes = self.stderr_bytes = 0
        self.error = self.status = self.exceeded = self.cpu_us = self.peak_bytes = self.waited_us = 0
        self.furnished_bytes = furnish(scratch)
        self.started_ns = self.ended_ns = time.monotonic_ns()

    def receive_stdin(self) -> int:
        stdin = nameless_file(self.scratch)
        for done in range(0, self.request.stdin_bytes, CHUNK_BYTES):
            write_all(stdin, receive(self.judge, min(CHUNK_BYTES, self.request.stdin_bytes - done)))
        os.lseek(stdin, 0, os.SEEK_SET)
        return stdin

    def open_pipe(self) -> int:
        ours, theirs = os.pipe()
        self.pipes.append(ours)
        return theirs

    def execute(self, words: list[bytes], wakeup: int) -> None:
        complaints, report = os.pipe()
        if (leader := os.fork()) == 0:
            become_program(self.request, words, self.streams, report)
        for descriptor in (report, *self.streams):
            os.close(descriptor)
        error, _, self.stderr = os.read(complaints, 256).partition(b" ")
        os.close(complaints)
        self.error = int(error or 0)
        has_ended = False
        try:
            has_ended = self.watch(leader, wakeup)
        finally:
            self.ended_ns = time.monotonic_ns()
            with suppress(OSError):
                os.killpg(leader, signal.SIGKILL)
                if has_ended and self.request.processes == 1:  # the group outlived its leader
                    self.exceeded = protocol.PROCESSES
            if not has_ended:
                with suppress(OSError):
                    os.kill(leader, signal.SIGKILL)
                self.reap(leader, 0)
        while not self.broken_limit() and self.collect(select.select(self.pipes, [], [], 0)[0]):
            pass

    def watch(self, leader: int, wakeup: int) -> bool:
        """Says whether the program ended by itself."""
        meter = process_usage.Meter(leader)
        next_sample = time.monotonic() + meter.interval_seconds
        while not self.broken_limit():
            timeout = max(0, next_sample - time.monotonic())
            ready = select.select([self.judge.fileno(), wakeup, *self.pipes], [], [], timeout)[0]
            if self.judge.fileno() in ready:
                receive(self.judge, protocol.REQUEST.size)
                break
            if wakeup in ready:
                os.read(wakeup, CHUNK_BYTES)
                if self.reap(leader, os.WNOHANG):
                    return True
            self.collect(ready)
            if time.monotonic() >= next_sample:
                self.measure(meter)
                next_sample = time.monotonic() + meter.interval_seconds
        return False

    def scratch_bytes(self) -> int:
        return max(0, process_usage.folder_bytes(self.scratch) - self.furnished_bytes)

    def measure(self, meter: "process_usage.Meter") -> None:
        sample = meter.sample()
        self.cpu_us, self.waited_us = sample.cpu_us, sample.waited_us
        self.peak_bytes = max(self.peak_bytes, sample.resident_bytes + self.scratch_bytes())
        wall_us, most_us = (time.monotonic_ns() - self.started_ns) // 1000, self.request.wall_us
        if sample.processes > self.request.processes:
            self.exceeded = protocol.PROCESSES
        elif wall_us - self.waited_us > most_us or wall_us > 10 * most_us + 10_000_000:
            self.exceeded = self.broken_limit() or protocol.WALL

    def reap(self, leader: int, options: int) -> bool:
        ended, status, usage = os.wait4(leader, options)
        if ended:
            self.status = status
            self.cpu_us = max(self.cpu_us, int((usage.ru_utime + usage.ru_stime) * 1e6))
            self.peak_bytes = max(self.peak_bytes, usage.ru_maxrss * MAXRSS_UNIT_BYTES)
            if os.waitstatus_to_exitcode(status) == -signal.SIGXFSZ:
                self.exceeded = protocol.OUTPUT
        return bool(ended)

    def collect(self, ready: list[int]) -> bool:
        for pipe in set(ready).intersection(self.pipes):
            if not (data := os.read(pipe, CHUNK_BYTES)):
                self.pipes.remove(pipe)
                os.close(pipe)
            elif pipe == self.stderr_pipe:
                self.stderr_bytes += len(data)
                self.keep_stderr(data)
            else:
                self.stdout_bytes += len(data)
                write_all(self.spool, data)
        return bool(ready)

    def keep_stderr(self, data: bytes) -> None:
        if self.stderr_spool is not None:
            write_all(self.stderr_spool, data)
        else:
            kept, most = self.stderr + data, protocol.KEPT_STDERR_BYTES
            self.stderr = kept[:most] + kept[most:][-most:]

    def send_spool(self, spool: int, size: int) -> None:
        for done in range(0, size, CHUNK_BYTES):
            self.judge.sendall(os.pread(spool, CHUNK_BYTES, done))
        os.close(spool)

    def broken_limit(self) -> int:
        if self.peak_bytes > self.request.memory_bytes:
            return protocol.MEMORY
        if self.stdout_bytes + self.stderr_bytes > self.request.output_bytes:
            return protocol.OUTPUT
        return self.exceeded or (protocol.CPU if self.cpu_us > self.request.cpu_us else protocol.NOTHING)

    def reply(self) -> None:
        stderr, most = self.stderr, protocol.KEPT_STDERR_BYTES
        spooled_bytes = 0 if self.stderr_spool is None else self.stderr_bytes
        if self.stderr_bytes > len(stderr) + spooled_bytes:
            stderr = protocol.STDERR_GAP.join((stderr[:most], stderr[most:]))
        wall_us = (self.ended_ns - self.started_ns) // 1000
        usage = self.cpu_us, wall_us, min(self.waited_us, wall_us), self.peak_bytes, self.ended_ns
        sizes = len(stderr) + spooled_bytes, self.stdout_bytes
        figures = self.error, self.status, self.broken_limit(), *usage, *sizes
        self.judge.sendall(protocol.REPLY.pack(*figures) + stderr)
        if self.stderr_spool is not None:
            self.send_spool(self.stderr_spool, spooled_bytes)
        self.send_spool(self.spool, self.stdout_bytes)
        for descriptor in self.pipes:
            os.close(descriptor)


def furnish(scratch: Path) -> int:
    """Puts the view's copies and links in scratch, and returns their size."""
    words = sys.argv[4:-1]
    for kind, source, name in zip(words[::3], words[1::3], words[2::3], strict=True):
        if kind == "s":
            (scratch / name).symlink_to(source)
        elif kind == "c":
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            with Path(source).open("rb") as original, (scratch / name).open("wb") as copy:
                copy.writelines(iter(lambda: original.read(CHUNK_BYTES), b""))
            (scratch / name).chmod(0o755)
    return process_usage.folder_bytes(scratch)


def serve(judge: socket.socket, scratch: Path, wakeup: int) -> None:
    while True:
        header, streams, _, _ = socket.recv_fds(judge, protocol.REQUEST.size, 2)
        header += receive(judge, protocol.REQUEST.size - len(header))
        request = Request(*protocol.REQUEST.unpack(header))
        if request.kind == protocol.KILL:  # it crossed the reply
            continue
        words = receive(judge, request.text_bytes).split(b"\0")[:-1]
        run = Run(judge, request, scratch, streams)
        run.execute(words, wakeup)
        run.peak_bytes = max(run.peak_bytes, run.scratch_bytes())
        temp_folders.empty(scratch)
        run.reply()


def main() -> None:
    scratch = Path(sys.argv[3])
    wakeup, alarm = os.pipe()
    os.set_blocking(alarm, False)
    signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    judge = socket.socket(fileno=0)
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):  # as if the judge had gone
        signal.signal(number, lambda *_: judge.shutdown(socket.SHUT_RDWR))
    os.umask(0o022)
    try:
        scratch.mkdir(0o700)
        with suppress(OSError):
            fcntl.flock(os.open(scratch, os.O_RDONLY), fcntl.LOCK_SH)
        serve(judge, scratch, wakeup)
    except ConnectionError:
        pass
    except OSError as cause:
        sys.exit(f"cannot go on in {scratch}: {cause.strerror}")
    finally:
        temp_folders.remove(scratch)


if __name__ == "__main__":
    main()
