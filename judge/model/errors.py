"""What can go wrong outside a submission. A submission's own failure is a verdict, not an exception."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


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

    def __str__(self) -> str:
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


def closest(word: str, known: Iterable[str]) -> str:
    """The name that `word` is likely a misspelling of, if any."""
    import difflib

    return "".join(difflib.get_close_matches(word.lower(), list(known), n=1))


def suggestion(word: str, known: Iterable[str]) -> str:
    """A hint for a misspelt name."""
    names = list(known)
    close = closest(word, names)
    return f'Did you mean "{close}"?' if close else f"Choose from: {', '.join(names)}"
