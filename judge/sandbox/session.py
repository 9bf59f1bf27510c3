"""An open sandbox: one view, in which commands run one after another."""

import errno
import os
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from judge.model.errors import JudgeFaultError
from judge.model.limits import MIB, Isolation, Usage, WarmMode
from judge.sandbox import protocol, temp_folders
from judge.sandbox.channel import Channel
from judge.sandbox.command import Command, Exceeded, Outcome
from judge.sandbox.view import SCRATCH, View, entries, mount_paths

_EXCEEDED: dict[int, Exceeded] = {
    protocol.CPU: "cpu",
    protocol.WALL: "wall",
    protocol.MEMORY: "memory",
    protocol.OUTPUT: "output",
}
_KILL = protocol.REQUEST.pack(protocol.KILL, *[0] * 10)
_LARGEST = 2**56  # keeps the launcher's arithmetic on "no limit" from overflowing
_DISK_FULL_SIGNS = (os.strerror(errno.ENOSPC).encode(), os.strerror(errno.EDQUOT).encode())


class KilledError(JudgeFaultError):
    """A program, or a part of its compiler, was ended by something other than itself or the judge."""

    @classmethod
    def by(cls, cause: str) -> Self:
        hint = "The machine may be short of memory, or shutting down. Run again, perhaps with fewer --jobs."
        return cls(f"a process was killed from outside the judge ({cause})", hint=hint)


def _mode_for(command: Command) -> int:
    if command.warm:
        return protocol.FORK_SERVER if command.warm is WarmMode.FORK else protocol.REUSED_RUNTIME
    return protocol.MAY_FORK if command.limits.processes > 1 else protocol.ONE_PROCESS


class Sandbox:
    """Runs one command at a time, and may be handed between threads.

    The launcher starts with the first command. It starts anew after a fault or an interrupt, and when
    commands change between one process, several and a warm runtime, which its system call filter fixes.
    """

    def __init__(
        self, program: Sequence[str], isolation: Isolation, landlock_abi: int, folder: Path, view: View
    ) -> None:
        self._paths = mount_paths(view, isolation)
        self._host_scratch = None if isolation is Isolation.NAMESPACES else temp_folders.fresh_name(folder)
        self.scratch = str(self._host_scratch or SCRATCH)
        self._argv = [*program, isolation.value, str(landlock_abi), self.scratch]
        self._argv += [word for entry in entries(view, isolation) for word in entry]
        self._writable = [mount.host for mount in view.mounts if mount.writable]
        self._environment = {
            "PATH": "/usr/local/bin:/usr/bin:/bin",
            "HOME": self.scratch,
            "TMPDIR": self.scratch,
            "LANG": "C.UTF-8",
        }
        self._lock = threading.RLock()  # `interrupt` may come from a signal handler
        self._channel: Channel | None = None
        self._mode = protocol.ONE_PROCESS
        self._running: Running | None = None
        self._interrupted = False
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def path(self, name: str) -> str:
        """Where the mount of this name appears to programs."""
        return self._paths[name]

    def run(self, command: Command, stdin: bytes = b"") -> Outcome:
        return self._begin(command, stdin, ()).wait()

    def start(self, command: Command, stdin_fd: int, stdout_fd: int) -> "Running":
        """Starts a program on the given streams. The caller closes its own copies of them."""
        return self._begin(command, b"", (stdin_fd, stdout_fd))

    def interrupt(self) -> None:
        """From any thread: ends the run in progress, or else the next, which raises JudgeFaultError."""
        with self._lock:
            self._interrupted = True
            if self._channel:
                self._channel.hang_up()

    def restart(self) -> None:
        """Ends a warm runtime. The next command starts it anew."""
        self._stop_launcher()

    def close(self) -> None:
        self._closed = True
        self.interrupt()
        self._stop_launcher()

    def _stop_launcher(self) -> JudgeFaultError | None:
        with self._lock:
            channel, self._channel = self._channel, None
        fault = channel.close() if channel else None
        if fault and self._host_scratch:
            temp_folders.remove(self._host_scratch)
        return fault

    def _begin(self, command: Command, stdin: bytes, streams: Sequence[int]) -> "Running":
        if self._closed or self._running:
            raise JudgeFaultError(f"the sandbox is {'closed' if self._closed else 'busy'}")
        request = self._encode(command, len(stdin), bool(streams))
        if (mode := _mode_for(command)) != self._mode:
            self._stop_launcher()
            self._mode = mode
        with self._lock:
            channel = self._channel = self._channel or self._start_launcher()
            running = self._running = Running(self, channel, command)
            if self._interrupted:
                channel.hang_up()
        try:
            channel.send(request + stdin, streams)
        except BaseException as cause:
            raise self._abandon(cause) from None
        return running

    def _start_launcher(self) -> Channel:
        try:
            if self._host_scratch:
                self._host_scratch.parent.mkdir(parents=True, exist_ok=True)
            return Channel([*self._argv, str(self._mode)])
        except OSError as cause:
            raise JudgeFaultError(f"the launcher {self._argv[0]} does not start: {cause.strerror}") from None

    def _encode(self, command: Command, stdin_bytes: int, is_connected: bool) -> bytes:
        # LeakSanitizer needs ptrace, and a leak is no error in a contest.
        extra = {"ASAN_OPTIONS": "detect_leaks=0"} if command.sanitized else {}
        settings = map("=".join, {**self._environment, **extra, **command.env}.items())
        words = [command.cwd or self.scratch, *command.argv, *settings, ""]
        text = os.fsencode("\0".join(words))
        if not command.argv or text.count(0) != len(words) - 1:
            raise JudgeFaultError(f"this command is empty or holds a NUL: {command.argv!r}")
        limits = command.limits
        header = protocol.REQUEST.pack(
            protocol.RUN_CONNECTED if is_connected else protocol.RUN_CAPTURED,
            command.sanitized,
            len(command.argv),
            len(text),
            stdin_bytes,
            int(min(limits.cpu_ms * 1000, _LARGEST)),
            int(min(limits.wall_ms * 1000, _LARGEST)),
            int(min(limits.memory_bytes, _LARGEST)),
            int(min(limits.output_bytes, _LARGEST)),
            limits.processes,
            command.keeps_stderr,
        )
        return header + text

    def _abandon(self, cause: BaseException) -> BaseException:
        """Ends a run that cannot be finished, and returns what to raise."""
        fault = self._stop_launcher()
        with self._lock:
            was_interrupted, self._interrupted, self._running = self._interrupted, False, None
        if not isinstance(cause, OSError):
            return cause
        if was_interrupted:
            return JudgeFaultError("the run was interrupted")
        return fault or JudgeFaultError(
            f"the sandbox's launcher stopped: {cause.strerror or 'it was told to'}"
        )

    def _finish(self, channel: Channel, command: Command) -> Outcome:
        try:
            figures, stderr, stdout = channel.receive()
        except BaseException as cause:
            raise self._abandon(cause) from None
        with self._lock:
            self._running = None
        error, status, exceeded, cpu_us, wall_us, waited_us, peak_bytes, ended_ns, _, _ = figures
        if error:
            raise JudgeFaultError(f"cannot {stderr.decode()} {command.argv[0]}: {os.strerror(error)}")
        if exceeded == protocol.OUTSIDE_SIGNAL:
            raise KilledError.by(signal.Signals(status).name)
        if exceeded == protocol.PROCESSES:
            stderr += b"\njudge: the program was stopped for starting too many processes or threads\n"
            status = 9  # even if it had just exited by itself
        elif not exceeded and (status or self._writable):
            self._check_disks(stderr)
        whole_stderr, most = b"", protocol.KEPT_STDERR_BYTES
        if command.keeps_stderr and len(stderr) > 2 * most:  # a verdict rests on the same text either way
            whole_stderr, stderr = stderr, protocol.STDERR_GAP.join((stderr[:most], stderr[-most:]))
        code = os.waitstatus_to_exitcode(status)
        return Outcome(
            code if code >= 0 else None,
            -code if code < 0 else None,
            Usage(cpu_us / 1000, wall_us / 1000, peak_bytes),
            _EXCEEDED.get(exceeded),
            stdout,
            stderr,
            waited_us / 1000,
            ended_ns,
            warm=command.warm is not None,
            whole_stderr=whole_stderr,
        )

    def _check_disks(self, stderr: bytes) -> None:
        """A program that failed for want of the judge's disk space is not at fault.

        A compiler deletes its partial output, so its complaint counts too, if the disk is short enough.
        """
        complained = any(sign in stderr for sign in _DISK_FULL_SIGNS)
        needed_bytes = 256 * MIB if complained else MIB // 16
        for folder in filter(None, [*self._writable, self._host_scratch]):
            with suppress(OSError):
                disk = os.statvfs(folder)
                out_of_inodes = disk.f_files > 0 and disk.f_favail < (64 if complained else 1)
                if out_of_inodes or (disk.f_blocks and disk.f_bavail * disk.f_frsize < needed_bytes):
                    raise JudgeFaultError(f"the disk that holds {folder} is full", hint="Free some space.")

    def _kill(self, running: "Running") -> None:
        with self._lock, suppress(OSError):
            if self._running is running and self._channel:
                self._channel.send(_KILL)


class Running:
    """A program that has been started."""

    __slots__ = ("_channel", "_command", "_outcome", "_sandbox")

    def __init__(self, sandbox: Sandbox, channel: Channel, command: Command) -> None:
        self._sandbox = sandbox
        self._channel = channel
        self._command = command
        self._outcome: Outcome | None = None

    def wait(self) -> Outcome:
        if self._outcome is None:
            self._outcome = self._sandbox._finish(self._channel, self._command)
        return self._outcome

    def kill(self) -> None:
        """From any thread: ends the program with SIGKILL, unless it has ended."""
        self._sandbox._kill(self)
