"""One launcher process, and the socket to it."""

import os
import select
import signal
import socket
import subprocess
from collections.abc import Sequence
from contextlib import suppress

from judge.model.errors import JudgeFaultError
from judge.sandbox.protocol import REPLY

_FIRST_READ_BYTES = 16384
_EXIT_SECONDS = 30
# A judge that restores the default SIGPIPE must not die with its launcher.
_QUIETLY = getattr(socket, "MSG_NOSIGNAL", 0)


class Channel:
    """The launcher ends its program and exits when the socket closes, so it follows the judge's death
    whichever thread started it. Its own session keeps a terminal's Ctrl-C away from programs."""

    def __init__(self, argv: Sequence[str]) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(None)
        try:
            with theirs:
                theirs.settimeout(None)
                self._process = subprocess.Popen(
                    argv,
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    cwd="/",
                    env={name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ},
                    start_new_session=True,
                )
        except OSError:
            self._socket.close()
            raise

    def send(self, message: bytes, descriptors: Sequence[int] = ()) -> None:
        if descriptors:
            message = message[socket.send_fds(self._socket, [message], descriptors, _QUIETLY) :]
        if message:
            self._socket.sendall(message, _QUIETLY)

    def receive(self) -> tuple[tuple[int, ...], bytes, bytes]:
        """The reply's figures, stderr and stdout. A small reply takes one system call."""
        data = self._complete(self._socket.recv(_FIRST_READ_BYTES), REPLY.size)
        figures = REPLY.unpack_from(data)
        stdout_start = REPLY.size + figures[-2]
        data = self._complete(data, stdout_start)
        return figures, data[REPLY.size : stdout_start], self._complete(data[stdout_start:], figures[-1])

    def _complete(self, data: bytes, size: int) -> bytes:
        while len(data) < size:
            more = self._socket.recv(size - len(data), socket.MSG_WAITALL)
            if not more:
                raise ConnectionResetError
            data += more
        return data

    def hang_up(self) -> None:
        """Safe from any thread, and works even if a forked copy of the judge holds the socket."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> JudgeFaultError | None:
        """Returns once the launcher and its programs are gone: with the fault, if it did not end well."""
        self.hang_up()
        self._socket.close()
        process = self._process
        assert process.stderr
        with process.stderr:
            if not _becomes_readable(process.stderr.fileno()):
                process.kill()
            complaint = process.stderr.read().decode(errors="replace").strip()
        if process.wait() == 0:
            return None
        _kill_session(process.pid)
        if complaint:
            return JudgeFaultError(f"the sandbox {complaint.splitlines()[-1]}")
        return JudgeFaultError("the sandbox's launcher was killed", hint="Run again.")


def _becomes_readable(descriptor: int) -> bool:
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(_EXIT_SECONDS * 1000))


def _kill_session(session: int) -> None:
    """A killed launcher takes its program with it, but outside namespaces not that program's children."""
    with suppress(OSError), os.scandir("/proc") as listing:
        for process in (int(entry.name) for entry in listing if entry.name.isdigit()):
            with suppress(OSError):
                if os.getsid(process) == session:
                    os.killpg(os.getpgid(process), signal.SIGKILL)
