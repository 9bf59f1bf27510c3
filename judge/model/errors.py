"""What can go wrong outside a submission. A submission's own failure is a verdict, not an exception."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")
_OTHERS_SHOWN = 4


@dataclass(frozen=True)
class Location:
    """A place in a user's file. Lines and columns count from 1; 0 means unknown."""

    path: str
    line: int = 0
    column: int = 0
    text: str = ""

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.path, self.line, self.column) if part)


class JudgeError(Exception):
    """Says where, what, and what to do."""

    exit_status = 3

    def __init__(self, message: str, location: Location | None = None, hint: str = "") -> None:
        super().__init__(message, location, hint)
        self.message = message
        self.location = location
        self.hint = hint
        self.others: tuple[JudgeError, ...] = ()  # found in the same pass
        self.part = ""  # the test or program at fault, where the rest of the problem can do without it

    def __str__(self) -> str:
        shown = [error.described() for error in (self, *self.others[:_OTHERS_SHOWN])]
        if more := len(self.others[_OTHERS_SHOWN:]):
            shown.append(f"And {more} more. `judge check` lists them all.")
        return "\n\n".join(shown)

    def described(self) -> str:
        """Without the others."""
        where = self.location
        lines = [f"{where}: {self.message}" if where else self.message]
        if where and where.text:
            start = max(0, where.column - 80)
            lines.append(where.text[start : start + 160].replace("\t", " "))
            if where.column:
                lines.append(" " * (where.column - 1 - start) + "^")
        if self.hint:
            lines.append(self.hint)
        return "\n".join(lines)


class UsageError(JudgeError):
    """The command, or a file given to it, cannot be used."""

    exit_status = 2


class ProblemError(UsageError):
    """The problem is broken: its spec, tests or references."""


class InvalidInputError(UsageError):
    """An input breaks the spec. The location holds its line."""


class SubmissionError(UsageError):
    """The files do not make one program: no source, two programs, a refused archive."""


class JudgeFaultError(JudgeError):
    """The judge's own fault: its toolchain, sandbox, cache or cluster. Never cached."""


class Errors:
    """Gathers the mistakes of independent steps. Leaving `with` raises the first, holding the others."""

    def __init__(self) -> None:
        self.found: dict[str, JudgeError] = {}  # by their text: several steps may meet one mistake

    def add(self, error: JudgeError, part: str = "") -> None:
        for each in (error, *error.others):
            each.part = each.part or part
            self.found.setdefault(each.described(), each)
        error.others = ()

    @contextmanager
    def noting(self, part: str = "") -> Iterator[None]:
        try:
            yield
        except UsageError as error:
            self.add(error, part)

    def attempt(self, step: Callable[[], T], otherwise: U) -> T | U:
        with self.noting():
            return step()
        return otherwise

    def __enter__(self) -> Errors:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, UsageError):
            self.add(error)
        elif error:
            return
        if self.found:
            first, *others = self.found.values()
            first.others = tuple(others)
            raise first from None


def closest(word: str, known: Iterable[str]) -> str:
    """The name that `word` is likely a misspelling of, if any."""
    import difflib

    return "".join(difflib.get_close_matches(word.lower(), list(known), n=1))


def suggestion(word: str, known: Iterable[str]) -> str:
    """A hint for a misspelt name."""
    names = list(known)
    close = closest(word, names)
    return f'Did you mean "{close}"?' if close else f"Choose from: {', '.join(names)}"
