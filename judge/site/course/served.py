"""The course as it is served at one moment. Nothing here changes: new files make a new `Course`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo
from http import HTTPStatus

from django.utils import timezone

from judge.languages.language import Language
from judge.model.classroom import Assignment
from judge.model.errors import closest
from judge.model.problem import Suite
from judge.model.results import Mark, ProblemSummary
from judge.site.refusal import RefusalError


@dataclass(frozen=True, slots=True)
class ServedProblem:
    suite: Suite
    version: str  # changes with whatever could change a verdict or a score
    summary: ProblemSummary
    languages: tuple[Language, ...]  # those that it accepts, and that are installed

    @property
    def name(self) -> str:
        return self.summary.name

    @property
    def title(self) -> str:
        return self.summary.title

    @property
    def word_for_sample(self) -> str:
        """Returns what pages call one of the tests that students can run at no cost."""
        has_unit_tests = any(test.public and test.is_unit_test for test in self.suite.tests)
        return "public test" if has_unit_tests else "sample"


@dataclass(frozen=True, slots=True)
class ServedAssignment:
    name: str
    rules: Assignment  # every time in it has a zone
    zone: tzinfo
    problems: Mapping[str, ServedProblem]
    blank_marks: Mapping[str, Mark]

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def maxima(self) -> dict[str, float | None]:
        """The points of each problem and each mark by hand, by name."""
        tested = {name: mark.max_points for name, mark in self.blank_marks.items()}
        return tested | {mark.name: mark.points for mark in self.rules.marks}

    @property
    def max_points(self) -> float | None:
        maxima = self.maxima.values()
        return None if None in maxima else sum(filter(None, maxima))

    @property
    def has_opened(self) -> bool:
        opens = self.rules.admission.opens
        return opens is None or timezone.now() >= opens

    def due(self, extension_days: float = 0) -> datetime | None:
        return _extended(self.rules.deadline.due, extension_days)

    def closes(self, extension_days: float = 0) -> datetime | None:
        return _extended(self.rules.admission.closes, extension_days)

    def is_closed(self, time: datetime, extension_days: float = 0) -> bool:
        closes = self.closes(extension_days)
        return closes is not None and time.replace(microsecond=0) > closes


def _extended(time: datetime | None, days: float) -> datetime | None:
    """Days are added on the wall clock, as `lateness` counts them. A century is as good as any more."""
    return time and time + timedelta(seconds=round(min(days, 36500) * 86400))


@dataclass(frozen=True, slots=True)
class Course:
    assignments: Mapping[str, ServedAssignment] = field(default_factory=dict)
    errors: tuple[str, ...] = ()  # why some files are not served as they are now

    def visible(self, is_staff: bool) -> list[ServedAssignment]:
        return [each for each in self.assignments.values() if is_staff or each.has_opened]

    def word_for_sample(self, assignment: str, problem: str) -> str:
        """Returns the problem's word, also for a problem that is no longer served."""
        served = self.assignments.get(assignment)
        return served.problems[problem].word_for_sample if served and problem in served.problems else "sample"

    def find(self, text: str, is_staff: bool) -> tuple[ServedAssignment, ServedProblem]:
        """Finds NAME or ASSIGNMENT/NAME, also in another case. Raises RefusalError."""
        by_full_name = {
            f"{assignment.name}/{name}": (assignment, problem)
            for assignment in self.visible(is_staff)
            for name, problem in assignment.problems.items()
        }
        spellings = {full: (full, problem.name) for full, (_, problem) in by_full_name.items()}
        found = [full for full, names in spellings.items() if text in names]
        found = found or [full for full, names in spellings.items() if text.lower() in map(str.lower, names)]
        if len(found) > 1:
            message = f'Several assignments have "{text}". Write {" or ".join(found)}.'
            raise RefusalError(HTTPStatus.BAD_REQUEST, message)
        if not found:
            meant = closest(text[:200], (name for names in spellings.values() for name in names))
            hint = f' Did you mean "{meant}"?' if meant else ""
            raise RefusalError(HTTPStatus.NOT_FOUND, f'There is no problem "{text[:200]}".{hint}')
        return by_full_name[found[0]]
