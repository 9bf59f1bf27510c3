"""How much a search may spend, in time and in runs."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from judge.engine.session import working_seconds


class Budget:
    """Its clock starts when the first run ends, since that one pays for the builds."""

    def __init__(self, seconds: float = math.inf, runs: float = math.inf) -> None:
        self.spent_runs = 0.0
        self.overhead_effort = 0.0
        self._seconds = seconds
        self._runs = runs
        self._start: float | None = None
        self._stopped = False

    def spend(self, runs: float = 1) -> None:
        self.spent_runs += runs
        if self._start is None:
            self._start = working_seconds()

    @contextmanager
    def overhead(self) -> Iterator[None]:
        """Marks work that the input at hand is not to blame for, such as a build. It is still spent."""
        before = self.effort
        yield
        self.overhead_effort += self.effort - before

    def stop(self) -> None:
        """Ends the search early, as when it has found what it looked for."""
        self._stopped = True

    def remains(self) -> bool:
        return not self._stopped and self.spent_runs < self._runs and self.seconds_left > 0

    @property
    def seconds_left(self) -> float:
        return self._seconds - self._spent_seconds

    @property
    def effort(self) -> float:
        """The part spent, from 0 to 1. By runs if those are limited: they are alike on every machine."""
        if self._runs < math.inf:
            return self.spent_runs / self._runs
        return self._spent_seconds / self._seconds

    @property
    def _spent_seconds(self) -> float:
        return 0 if self._start is None else working_seconds() - self._start
