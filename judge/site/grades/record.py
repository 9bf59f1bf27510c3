"""The record of every change that someone, or the course's files, made to a grade."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from judge.model.results import Status, StudentResult
from judge.model.units import show_score
from judge.site.course.served import ServedAssignment
from judge.site.database import writing
from judge.site.grades.rows import Grade, grades
from judge.site.models import GradeChange, Person
from judge.site.people import students


@dataclass(frozen=True, slots=True)
class Difference:
    person: Person
    before: str
    after: str


def show_grade(row: StudentResult) -> str:
    if row.score is not None:
        return show_score(row.score, row.max_score)
    return "missing" if row.status is Status.MISSING else "needs attention"


def differences(before: Iterable[Grade], after: Iterable[Grade]) -> list[Difference]:
    """Returns one for each person, also where the two are the same."""
    pairs = zip(before, after, strict=True)
    return [Difference(new.person, show_grade(old.row), show_grade(new.row)) for old, new in pairs]


def record(author: Person | None, assignment: str, what: str, found: Iterable[Difference]) -> None:
    GradeChange.objects.bulk_create(
        GradeChange(
            author=author,
            person=each.person,
            assignment=assignment,
            what=what,
            before=each.before,
            after=each.after,
        )
        for each in found
    )


@contextmanager
def recording(
    author: Person, assignment: ServedAssignment, people: Sequence[Person], what: str
) -> Iterator[None]:
    """A transaction that also records these people's grades before and after it."""
    with writing():
        before = list(grades(assignment, people, so_far=True))
        yield
        record(author, assignment.name, what, differences(before, grades(assignment, people, so_far=True)))


def record_new_rules(old: ServedAssignment, new: ServedAssignment, what: str) -> None:
    """Records the grades that differ since the course's files changed points, a due date or a penalty."""
    people = list(students())
    found = differences(grades(old, people, so_far=True), grades(new, people, so_far=True))
    with writing():
        changed = (each for each in found if each.before != each.after)
        record(None, new.name, what, changed)
