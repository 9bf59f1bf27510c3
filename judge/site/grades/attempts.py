"""Students' attempts, without their bulk, and which of them counts."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import FilteredRelation, Q, QuerySet

from judge.model.classroom import Counted
from judge.model.results import Mark, Status, SubmissionResult
from judge.model.verdict import Verdict
from judge.site.models import Purpose, ResultState, Submission
from judge.workflows.grading.grade import mark_of

_RESULT_COLUMNS = (
    "verdict",
    "score",
    "max_score",
    "reason",
    "students_reason",
    "notes",
    "version",
    "failure",
)


@dataclass(frozen=True, slots=True)
class Attempt:
    id: int
    received: datetime
    verdict: Verdict | None = None  # None: it is still to be judged. The rest are its result's
    score: float | None = None
    max_score: float | None = None
    reason: str = ""
    students_reason: str = ""
    notes: Sequence[str] = ()
    version: str = ""
    failure: str = ""

    def mark(self, blank: Mark) -> Mark:
        """Returns what the tests gave, in the assignment's points."""
        if self.verdict is None:
            return replace(blank, status=Status.ATTENTION, reason="an attempt is still being judged")
        if self.reason:
            verdict = Verdict.JE if self.verdict is Verdict.JE and not self.students_reason else None
            waiting = replace(blank, status=Status.ATTENTION, verdict=verdict)
            return replace(waiting, reason=self.reason, students_reason=self.students_reason)
        return mark_of(blank, SubmissionResult("", "", "", self.verdict, self.score, self.max_score))


Attempts = defaultdict[str, list[Attempt]]  # one person's, by problem, the earliest first


def attempts_of(assignment: str, people: Collection[int], rejudged: str = "") -> defaultdict[int, Attempts]:
    """Returns them by person. For the problem `rejudged`, the proposed results stand in for the current."""
    submissions = Submission.objects.filter(person__in=people, assignment=assignment, purpose=Purpose.ATTEMPT)
    proposed = _with_results(submissions.filter(problem=rejudged), ResultState.PROPOSED) if rejudged else ()
    replacements = {attempt.id: attempt for _, _, attempt in proposed if attempt.verdict}
    found: defaultdict[int, Attempts] = defaultdict(lambda: defaultdict(list))
    for person, problem, attempt in _with_results(submissions, ResultState.CURRENT):
        found[person][problem].append(replacements.get(attempt.id, attempt))
    return found


def _with_results(
    submissions: QuerySet[Submission], state: ResultState
) -> Iterator[tuple[int, str, Attempt]]:
    """Yields each with its person and its problem, the earliest first."""
    with_results = submissions.annotate(result=FilteredRelation("results", condition=Q(results__state=state)))
    columns = ("person", "problem", "id", "received", *(f"result__{name}" for name in _RESULT_COLUMNS))
    for person, problem, pk, received, verdict, *rest in with_results.order_by("received", "id").values_list(
        *columns
    ):
        attempt = Attempt(pk, received, Verdict(verdict), *rest) if verdict else Attempt(pk, received)
        yield person, problem, attempt


def attempts_used(attempts: Sequence[Attempt]) -> int:
    """One that is still to be judged is used until it turns out to be free."""
    return sum(attempt.verdict not in (Verdict.CE, Verdict.JE) for attempt in attempts)


class Worth(NamedTuple):
    """What an attempt comes to. Of two with the same points, the one that is on time is worth more."""

    points: float  # after the late penalty
    is_on_time: bool


def counted_attempt(
    attempts: Sequence[Attempt], rule: Counted, blank: Mark, worth: Callable[[Attempt, float], Worth]
) -> Attempt:
    """Returns the one that gives the grade, or one without a score if that might.

    `worth` says what some points come to at the time of an attempt.
    """
    if rule is Counted.LAST or len(attempts) == 1:
        return attempts[-1]
    best, best_worth, most_points = None, Worth(-math.inf, False), -math.inf
    for attempt in attempts:
        points = attempt.mark(blank).points
        # A later attempt is never less late, so only one with as many points can be as good.
        if points is not None and points >= most_points:
            most_points, value = points, worth(attempt, points)
            if value >= best_worth:
                best, best_worth = attempt, value
    for attempt in attempts:
        # A student who was told what to mend, and submitted again, has settled it.
        is_settled = attempt.students_reason and attempt is not attempts[-1]
        if attempt.verdict is None or (attempt.reason and not is_settled):
            most = math.inf if blank.max_points is None else worth(attempt, blank.max_points).points
            if most > best_worth.points:
                return attempt
    return best or attempts[-1]
