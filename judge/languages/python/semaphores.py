"""Stands in for Python's `_multiprocessing`, beside a program that uses pools. It runs in the sandbox.

The real locks are files in /dev/shm, which the `landlock` level cannot give a program to itself.
"""

from __future__ import annotations

import fcntl
import io
import os
import select
import sys
import termios
import threading
import time

RECURSIVE_MUTEX = 0
flags: dict[str, int] = {}


def sem_unlink(name: str) -> None:
    pass


class SemLock:
    """A pipe that holds one byte for each unit of the semaphore's value. Forked children share it."""

    SEM_VALUE_MAX = 32767  # as on macOS; it fits in a pipe

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        self.kind, self.maxvalue, self.name = kind, maxvalue, None
        reader, writer = os.pipe()
        os.set_blocking(reader, False)
        self.handle = reader
        self._reader, self._writer = io.FileIO(reader, "r"), io.FileIO(writer, "w")
        self._writer.write(bytes(value))
        self._held, self._holder = 0, 0

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        deadline = None if timeout is None else time.monotonic() + timeout
        if not (self.kind == RECURSIVE_MUTEX and self._is_mine()):
            while not self._reader.read(1):
                left = None if deadline is None else deadline - time.monotonic()
                if not block or (left is not None and left <= 0):
                    return False
                select.select([self._reader], [], [], left)
        self._held, self._holder = self._held + 1, threading.get_ident()
        return True

    def release(self) -> None:
        if self.kind == RECURSIVE_MUTEX and not self._is_mine():
            raise AssertionError("attempt to release recursive lock not owned by thread")
        if self.kind != RECURSIVE_MUTEX and self._get_value() >= self.maxvalue:
            raise ValueError("semaphore or lock released too many times")
        self._held -= 1
        if self.kind != RECURSIVE_MUTEX or not self._held:
            self._writer.write(b"\0")

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *exception: object) -> None:
        self.release()

    def _count(self) -> int:
        return self._held

    def _is_mine(self) -> bool:
        return self._held > 0 and self._holder == threading.get_ident()

    def _get_value(self) -> int:
        return int.from_bytes(fcntl.ioctl(self._reader, termios.FIONREAD, bytes(4)), sys.byteorder)

    def _is_zero(self) -> bool:
        return self._get_value() == 0

    def _after_fork(self) -> None:
        self._held = 0
