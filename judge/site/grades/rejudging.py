"""Judging a problem's attempts again. The new results are proposals until a teacher applies them."""

from dataclasses import dataclass
from http import HTTPStatus

from django.db.models import QuerySet

from judge.site.course.served import ServedAssignment, ServedProblem
from judge.site.database import writing
from judge.site.grades.record import Difference, differences, record
from judge.site.grades.rows import grades
from judge.site.grades.standings import update_standings
from judge.site.models import Person, Purpose, Result, ResultState, Step, Submission
from judge.site.people import students
from judge.site.refusal import RefusalError
from judge.site.work import queue
from judge.store.keys import key_of


@dataclass(frozen=True, slots=True)
class Preview:
    waiting: int  # attempts that are still to be judged again
    proposed: int
    is_outdated: bool  # the problem has changed again since
    changes: list[Difference]

    @property
    def stamp(self) -> str:
        """Differs if applying would no longer do what this shows."""
        return key_of(self.proposed, [(each.person.pk, each.before, each.after) for each in self.changes])


def _attempts(assignment: ServedAssignment, problem: ServedProblem) -> QuerySet[Submission]:
    return Submission.objects.filter(
        assignment=assignment.name, problem=problem.name, purpose=Purpose.ATTEMPT
    )


def _proposals(assignment: ServedAssignment, problem: ServedProblem) -> QuerySet[Result]:
    proposed = Result.objects.filter(state=ResultState.PROPOSED)
    return proposed.filter(submission__assignment=assignment.name, submission__problem=problem.name)


def start(assignment: ServedAssignment, problem: ServedProblem) -> None:
    with writing():
        discard(assignment, problem)
        queue.move_on(_attempts(assignment, problem).exclude(step=Step.JUDGE), Step.REJUDGE)


def discard(assignment: ServedAssignment, problem: ServedProblem) -> None:
    with writing():
        queue.move_on(_attempts(assignment, problem).filter(step=Step.REJUDGE), Step.DONE)
        _proposals(assignment, problem).delete()


def preview(assignment: ServedAssignment, problem: ServedProblem) -> Preview:
    waiting = _attempts(assignment, problem).filter(step=Step.REJUDGE).count()
    proposals = _proposals(assignment, problem)
    count, is_outdated = proposals.count(), proposals.exclude(version=problem.version).exists()
    if waiting or is_outdated or not count:
        return Preview(waiting, count, is_outdated, [])
    people = list(students())
    before = grades(assignment, people, so_far=True)
    found = differences(before, grades(assignment, people, rejudged=problem.name, so_far=True))
    return Preview(0, count, False, [each for each in found if each.before != each.after])


def apply(author: Person, assignment: ServedAssignment, problem: ServedProblem, stamp: str) -> Preview:
    """Makes the proposals the results, and keeps the old ones. `stamp` is the seen preview's."""
    with writing():
        seen = preview(assignment, problem)
        if seen.waiting or seen.is_outdated or seen.stamp != stamp:
            message = "Things have changed since that preview, so nothing was applied. Look at it again."
            raise RefusalError(HTTPStatus.CONFLICT, message)
        proposals = _proposals(assignment, problem)
        people = list(proposals.values_list("submission__person", flat=True).distinct())
        old = Result.objects.filter(submission__in=proposals.values("submission"), state=ResultState.CURRENT)
        old.update(state=ResultState.REPLACED)
        proposals.update(state=ResultState.CURRENT)
        update_standings(assignment.name, problem.name, people)
        record(author, assignment.name, f"{problem.name}: rejudged", seen.changes)
    return seen
