"""A class before it is graded: what was set, who is enrolled, and what they handed in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from judge.model.deadline import Arrival, Deadline
from judge.model.errors import Location
from judge.model.problem import Problem
from judge.model.program import Program, SourceFile
from judge.model.results import Student


class DownloadLayout(StrEnum):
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
    arrival: Arrival = Arrival()
    teams: tuple[str, ...] = ()  # what their team may be called
    exempt: bool = False  # the assignment is not set for them, so they are never missing
    is_test_student: bool = False  # the teacher's own trial account


@dataclass(frozen=True, slots=True)
class ProgramChoice:
    """What counts for one problem of a submission. With neither a program nor trouble, nothing was sent."""

    program: Program | None = None
    trouble: str = ""  # why a person must look at it
    note: str = ""  # how it was chosen, if there was a choice
    is_judges_fault: bool = False  # the trouble is not with the files, and may quote a run
    sent: tuple[str, ...] = ()  # the names of all the files that came with the program


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A row of the teacher's `--adjust` file."""

    location: Location
    problem: str  # "": the whole of an assignment of several
    score: float | None = None
    in_percent: bool = False  # of the maximum
    is_final: bool = False  # the score stands even above the maximum, or below what the tests come to give
    file: str = ""
    extension_days: float | None = None
    days_late: float | None = None
    comment: str = ""
    change: float | None = None  # points added to what the tests give, before the late penalty


@dataclass(frozen=True, slots=True)
class HandIn:
    """What one student sent."""

    student: Student
    path: str = ""
    read: Callable[[], list[SourceFile]] | None = None  # may raise SubmissionError; None: nothing was sent
    trouble: str = ""  # why a person must look at it
    arrival: Arrival = Arrival()
    attempt: str = ""
    notes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    sent_as: str = ""  # its name in the download
    matched_by: str | None = ""  # what shows that it is this student's; None: that is in doubt
    may_be_several: bool = False  # neither a roster nor --layout confirms that it is one student's
    choices: tuple[ProgramChoice, ...] = ()  # one for each problem, once the files have been read
    feedback_name: str = ""  # the entry of a zip that the LMS will hand to this student
    adjustments: tuple[Adjustment, ...] = ()
    arrivals: Mapping[str, Arrival] = field(default_factory=dict)  # by problem, where each came by itself

    @property
    def late(self) -> bool:
        return self.arrival.marked_late


@dataclass(frozen=True, slots=True)
class AssignedProblem:
    problem: Problem
    points: float | None = None  # None: the problem's own score
    patterns: tuple[str, ...] = ()  # none: every file


@dataclass(frozen=True, slots=True)
class HandMark:
    """Points that a person gives, such as those for style."""

    name: str
    points: float


class Counted(StrEnum):
    """Which of a student's attempts at a problem gives the grade."""

    BEST = "best"  # after the late penalty
    LAST = "last"


@dataclass(frozen=True, slots=True)
class Admission:
    """When the site takes attempts, and how many. A download has been collected already, and ignores this."""

    opens: datetime | None = None
    closes: datetime | None = None  # the last second at which work is taken
    attempts: int | None = None  # for each problem
    counts: Counted = Counted.BEST


@dataclass(frozen=True, slots=True)
class Assignment:
    title: str
    problems: tuple[AssignedProblem, ...]
    deadline: Deadline = Deadline()
    path: Path | None = None  # of its file; None for a lone problem
    marks: tuple[HandMark, ...] = ()
    admission: Admission = Admission()
