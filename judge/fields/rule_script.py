"""A setter's rules.py: promises about an input that no expression can state."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType

from judge.expressions.terms import Expression, Name, Values
from judge.fields.base import Fault
from judge.model.errors import Location, ProblemError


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
    def module(self) -> ModuleType:
        module = ModuleType("_judge_rules")
        module.__file__ = self.location.path
        sys.modules[module.__name__] = module  # dataclasses look their module up
        with blamed_on(self.location):
            exec(compile(self.source, self.location.path, "exec", dont_inherit=True), vars(module))
        if not callable(getattr(module, "valid", None)):
            hint = "Write `def valid(fields):`, and return True or False."
            raise ProblemError(f"{self.name} has no function named valid", self.location, hint)
        return module

    def fault(self, fields: Values) -> Fault | None:
        """A failed `assert` rejects the input, with its message."""
        valid, reason = self.module.valid, ""
        with blamed_on(self.location):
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
def blamed_on(place: Location) -> Iterator[None]:
    """Turns an error in a setter's Python into a ProblemError at the line that raised it."""
    try:
        yield
    except ProblemError:
        raise
    except SyntaxError as error:
        where = Location(place.path, error.lineno or 0, error.offset or 0, (error.text or "").rstrip())
        raise ProblemError(f"bad Python: {error.msg}", where) from None
    except (Exception, SystemExit) as error:
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == place.path
        ]
        where = Location(place.path, frames[-1].lineno or 0, 0, frames[-1].line or "") if frames else place
        raise ProblemError(f"{type(error).__name__}: {error}", where) from None
