"""Students' attempts, without their bulk."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import FilteredRelation, Q, QuerySet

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
    "is_free",
    "possible_score",
    "dispute__reason",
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
    is_free: bool = False
    possible_score: float | None = None
    dispute: str | None = None  # why an answer that it fails on may be wrong. Students are not told

    @property
    def is_used(self) -> bool:
        """Says whether it costs an attempt. One that is still to be judged does, until it proves free."""
        return not self.is_free

    @property
    def is_judges_fault(self) -> bool:
        return self.verdict is Verdict.JE and not self.students_reason

    def mark(self, blank: Mark) -> Mark:
        """Returns what the tests gave, in the assignment's points."""
        if self.verdict is None:
            return replace(blank, status=Status.ATTENTION, reason="an attempt is still being judged")
        if self.reason:
            verdict = Verdict.JE if self.is_judges_fault else None
            waiting = replace(blank, status=Status.ATTENTION, verdict=verdict)
            return replace(waiting, reason=self.reason, students_reason=self.students_reason)
        return mark_of(blank, SubmissionResult("", "", "", self.verdict, self.score, self.max_score))

    def most_points(self, blank: Mark) -> float | None:
        """Returns its points, or the most that it could get if it has none. None: there is no limit."""
        if (points := self.mark(blank).points) is not None:
            return points
        if self.possible_score is None:
            return blank.max_points
        possible = SubmissionResult("", "", "", Verdict.AC, self.possible_score, self.max_score)
        return mark_of(blank, possible).points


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
    return sum(attempt.is_used for attempt in attempts)
