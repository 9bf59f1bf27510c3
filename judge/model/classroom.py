"""A class before it is graded: what was set, who is enrolled, and what they handed in."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fnmatch import fnmatchcase

from judge.model.problem import Problem
from judge.model.program import SourceFile
from judge.model.results import Student


class Layout(StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    FOLDERS = "folders"  # a folder, git clone or zip for each student
    FILES = "files"  # a file for each student


@dataclass(frozen=True, slots=True)
class Enrolled:
    """A row of a roster or a gradebook."""

    student: Student
    aliases: tuple[str, ...] = ()  # other ids, logins and addresses
    late: bool = False
    team: str = ""


@dataclass(frozen=True, slots=True)
class HandIn:
    """What one student sent, not yet read."""

    student: Student
    path: str = ""
    read: Callable[[], list[SourceFile]] | None = None  # may raise SubmissionError; None: nothing was sent
    trouble: str = ""  # why a person must look at it
    late: bool = False
    attempt: str = ""
    notes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Task:
    problem: Problem
    points: float | None = None  # None: the problem's own score
    patterns: tuple[str, ...] = ()  # none: every file


@dataclass(frozen=True, slots=True)
class Assignment:
    title: str
    tasks: tuple[Task, ...]

    def owners(self, name: str) -> frozenset[int]:
        """The tasks that a student's file belongs to, by position.

        The match nearest to the file wins, then the longest pattern: `p10.py` is `p10*`, not `p1*`.
        """
        fits = {
            index: max(_fit(name, pattern) for pattern in task.patterns or ("*",))
            for index, task in enumerate(self.tasks)
        }
        best = max(fits.values())
        return frozenset(index for index, fit in fits.items() if fit == best and fit[0])


def _fit(name: str, pattern: str) -> tuple[int, int]:
    """How deep in `name` the pattern matches (0 if nowhere), and how many plain characters it has."""
    parts, wanted = _loosely(name).split("/"), _loosely(pattern).strip("/").split("/")
    for end in range(len(parts), len(wanted) - 1, -1):
        if all(map(fnmatchcase, parts[end - len(wanted) : end], wanted)):
            return end, len(re.sub(r"[*?]", "", pattern))
    return 0, 0


def _loosely(name: str) -> str:
    """Students write `Nearest_Number` for `nearest-number`. A hyphen between digits, or in `[a-z]`, stays."""
    return re.sub(r"(?<![0-9])[-_ ](?![^\[]*\])|[-_ ](?![0-9]|[^\[]*\])", "", name.casefold())
