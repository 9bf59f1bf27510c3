"""Stopping a setter's Python that does not return. It runs inside the judge, so no sandbox does that."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_AGAIN_SECONDS = 0.1  # for code that catches everything


class OutOfTime(BaseException):
    """Like KeyboardInterrupt, it passes through `except Exception`."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises OutOfTime inside the block. Only a signal ends a sleep, and only the main thread gets one."""
    has_signals = threading.current_thread() is threading.main_thread() and hasattr(signal, "setitimer")
    yield from _by_signal(seconds) if has_signals else _by_thread(seconds)


def _by_signal(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise OutOfTime

    handler = signal.signal(signal.SIGALRM, stop)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, _AGAIN_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def _by_thread(seconds: float) -> Iterator[None]:
    import ctypes

    target = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(OutOfTime)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, target)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
