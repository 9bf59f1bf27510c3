"""A setter's rules.py: promises about an input that no expression can state."""

from __future__ import annotations

import math
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType

from judge.expressions.terms import Expression, Name, Values
from judge.fields.base import Fault
from judge.fields.time_limit import OutOfTime, time_limit
from judge.model.errors import Location, ProblemError

CALL_SECONDS = 20
_SLOW_HINT = "It is called thousands of times, also on the largest inputs. Make it end, and take linear time."


@dataclass
class Stopwatch:
    seconds: float = 0
    most_seconds: float = math.inf


@dataclass(frozen=True)
class RuleScript:
    """It holds its source, so that cache keys and exported validators have it too."""

    name: str
    source: str
    path: str = field(default="", compare=False, repr=False)

    @property
    def location(self) -> Location:
        return Location(self.path or self.name)

    @cached_property
    def stopwatch(self) -> Stopwatch:
        """Of all calls so far."""
        return Stopwatch()

    @contextmanager
    def running(self) -> Iterator[None]:
        started, watch = time.monotonic(), self.stopwatch
        left = max(0.001, watch.most_seconds - watch.seconds)
        with blamed_on(self.location, min(CALL_SECONDS, left), _SLOW_HINT):
            yield
        watch.seconds += time.monotonic() - started
        if watch.seconds > watch.most_seconds:
            raise ProblemError(f"{self.name} takes too long", self.location, _SLOW_HINT)

    @cached_property
    def module(self) -> ModuleType:
        module = ModuleType("_judge_rules")
        module.__file__ = self.location.path
        sys.modules[module.__name__] = module  # dataclasses look their module up
        with self.running():
            exec(compile(self.source, self.location.path, "exec", dont_inherit=True), vars(module))
        if not callable(getattr(module, "valid", None)):
            hint = "Write `def valid(fields):`, and return True or False."
            raise ProblemError(f"{self.name} has no function named valid", self.location, hint)
        return module

    def fault(self, fields: Values) -> Fault | None:
        """A failed `assert` rejects the input, with its message."""
        valid, reason = self.module.valid, ""
        with self.running():
            try:
                answer = valid(fields)
            except AssertionError as error:
                answer, reason = False, str(error)
        if answer is not True and answer is not False:
            message = f"valid returned {type(answer).__name__}, not True or False"
            raise ProblemError(message, self.location, "End it with `return True`.")
        if answer:
            return None
        message = f"{self.name} rejects the input" + (f": {reason}" if reason else "")
        return Fault(message, rule=Expression(self.name, Name(""), self.location))


@contextmanager
def blamed_on(place: Location, seconds: float = 300, slow_hint: str = "") -> Iterator[None]:
    """Turns an error in a setter's Python, or a run that is too long, into a ProblemError at its line."""
    try:
        with time_limit(seconds):
            yield
    except ProblemError:
        raise
    except SyntaxError as error:
        where = Location(place.path, error.lineno or 0, error.offset or 0, (error.text or "").rstrip())
        raise ProblemError(f"bad Python: {error.msg}", where) from None
    except OutOfTime as error:
        message = f"{Path(place.path).name} takes too long, and was stopped here"
        raise ProblemError(message, _last_line(place, error), slow_hint) from None
    except (Exception, SystemExit) as error:
        raise ProblemError(f"{type(error).__name__}: {error}", _last_line(place, error)) from None


def _last_line(place: Location, error: BaseException) -> Location:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == place.path]
    return Location(place.path, frames[-1].lineno or 0, 0, frames[-1].line or "") if frames else place
