"""Each student's row of grades. It is worked out whenever it is wanted, so it cannot go stale."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from judge.model.classroom import Adjustment, HandIn
from judge.model.deadline import Arrival
from judge.model.errors import Location
from judge.model.results import Mark, ScoreChange, Status, StudentResult
from judge.site.course.served import ServedAssignment
from judge.site.grades.attempts import Attempt, Attempts, Worth, attempts_of, counted_attempt
from judge.site.grades.extensions import days_for
from judge.site.grades.standings import PEOPLE_AT_ONCE
from judge.site.models import Person, StoredAdjustment
from judge.workflows.grading.history import with_history
from judge.workflows.grading.totals import student_result

_NOWHERE = Location("")


@dataclass(frozen=True, slots=True)
class Grade:
    person: Person
    row: StudentResult
    attempts: Attempts
    counted: Mapping[str, Attempt]  # by problem
    adjustments: Sequence[StoredAdjustment]

    def extension_days(self, problem: str = "") -> float:
        return days_for(self.person, self.adjustments, problem)

    def mark(self, problem: str) -> Mark:
        return next(mark for mark in self.row.marks if mark.problem == problem)


def grades(
    assignment: ServedAssignment,
    people: Sequence[Person],
    rejudged: str = "",
    so_far: bool = False,
) -> Iterator[Grade]:
    """Yields one for each person, in order. For the problem `rejudged`, the proposed results count.

    `so_far` is for pages: what is only waiting, for the judge or for a mark by hand, adds nothing.
    """
    for start in range(0, len(people), PEOPLE_AT_ONCE):
        batch = people[start : start + PEOPLE_AT_ONCE]
        keys = [person.pk for person in batch]
        attempts, adjustments = attempts_of(assignment.name, keys, rejudged), defaultdict(list)
        for each in StoredAdjustment.objects.filter(assignment=assignment.name, person__in=keys).order_by(
            "id"
        ):
            adjustments[each.person_id].append(each)
        for person in batch:
            yield _grade(assignment, person, attempts[person.pk], adjustments[person.pk], so_far)


def grade_of(assignment: ServedAssignment, person: Person, so_far: bool = False) -> Grade:
    return next(grades(assignment, [person], so_far=so_far))


def _grade(
    assignment: ServedAssignment,
    person: Person,
    attempts: Attempts,
    stored: Sequence[StoredAdjustment],
    so_far: bool,
) -> Grade:
    rules, blanks = assignment.rules, assignment.blank_marks
    names = {"", *assignment.maxima}
    stored = [each for each in stored if each.problem in names]  # the others' problems have been removed
    sent = HandIn(person.student, adjustments=_adjustments(assignment, person, stored))
    counted = {}
    for name, blank in blanks.items():
        if candidates := [each for each in attempts[name] if each.verdict or not so_far]:
            worth = partial(_worth, assignment, sent, blank)
            counted[name] = counted_attempt(candidates, rules.admission.counts, blank, worth)
    if counted:
        arrivals = {name: _arrival(attempt) for name, attempt in counted.items()}
        latest = max(counted.values(), key=lambda attempt: attempt.received)
        sent = replace(sent, read=list, arrival=_arrival(latest), arrivals=arrivals)
    marks = [counted[name].mark(blank) if name in counted else blank for name, blank in blanks.items()]
    notes = [note for attempt in counted.values() for note in attempt.notes]
    scored = {each.problem for each in stored if each.score is not None}
    if so_far and counted:
        nothing_yet = (Adjustment(_NOWHERE, mark.name, 0) for mark in rules.marks if mark.name not in scored)
        sent = replace(sent, adjustments=(*sent.adjustments, *nothing_yet))
    row = student_result(sent, marks, notes, rules.deadline, rules.marks)
    shown = (
        replace(each, points=None) if each.by_hand and each.problem not in scored else each
        for each in row.marks
    )
    row = replace(row, marks=tuple(shown))
    if scored:
        (row,) = with_history([_when_scores_were_set(row, stored)], [row], [sent])
    return Grade(person, row, attempts, counted, stored)


def _adjustments(
    assignment: ServedAssignment, person: Person, stored: Sequence[StoredAdjustment]
) -> tuple[Adjustment, ...]:
    found = [
        Adjustment(
            _NOWHERE,
            each.problem,
            score=each.score,
            in_percent=each.in_percent,
            is_final=each.is_final,
            extension_days=None if each.extension_days is None else days_for(person, stored, each.problem),
            days_late=each.days_late,
            comment=each.comment,
            change=each.change,
        )
        for each in stored
    ]
    has_own = any(not each.problem and each.extension_days is not None for each in found)
    if person.standing_extension_days and assignment.due() and not has_own:
        found.append(Adjustment(_NOWHERE, "", extension_days=person.standing_extension_days))
    return tuple(found)


def _arrival(attempt: Attempt) -> Arrival:
    return Arrival((attempt.received.isoformat(timespec="seconds"),))


def _worth(assignment: ServedAssignment, sent: HandIn, blank: Mark, attempt: Attempt, points: float) -> Worth:
    """Returns what the points come to at the time of this attempt. A score set by hand plays no part."""
    own = (each for each in sent.adjustments if each.problem in ("", blank.problem))
    adjustments = (replace(each, score=None, change=each.change if each.problem else None) for each in own)
    alone = replace(sent, read=list, arrival=_arrival(attempt), adjustments=tuple(adjustments))
    mark = replace(blank, status=Status.GRADED, points=points)
    row = student_result(alone, [mark], (), assignment.rules.deadline)
    return Worth(row.score or 0, not row.late)


def _when_scores_were_set(row: StudentResult, stored: Sequence[StoredAdjustment]) -> StudentResult:
    """Returns what `with_history` takes for the run before, to notice a score that the tests have passed."""
    scores = (
        ScoreChange(each.problem, "", each.tests_gave, 0, True) for each in stored if each.score is not None
    )
    return replace(row, score=None, score_changes=tuple(scores))
