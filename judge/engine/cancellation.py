"""Stopping work from another thread."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")


class CancelledError(Exception):
    """It is no JudgeError, so that nothing turns it into a verdict or a note."""

    def __init__(self) -> None:
        super().__init__("judging was cancelled")


class Cancellation:
    """Stops everything that it watches. It keeps none of those things alive."""

    def __init__(self) -> None:
        self.is_set = False
        self._watched: WeakKeyDictionary[Any, Callable[[Any], None]] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def watch(self, work: T, stop: Callable[[T], None]) -> T:
        """Returns `work`, on which `stop` is called at the cancellation, or now if that has happened."""
        with self._lock:
            if not self.is_set:
                self._watched[work] = stop
                return work
        stop(work)
        return work

    def cancel(self) -> None:
        with self._lock:
            self.is_set = True
            watched = list(self._watched.items())
            self._watched.clear()
        for work, stop in watched:
            stop(work)

    def check(self) -> None:
        """Raises CancelledError once it is cancelled."""
        if self.is_set:
            raise CancelledError
