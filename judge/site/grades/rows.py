"""Each student's row of grades. It is worked out whenever it is wanted, so it cannot go stale."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from judge.model.classroom import Adjustment, Counted, HandIn
from judge.model.results import Mark, ScoreChange, StudentResult
from judge.model.verdict import Verdict
from judge.site.course.served import ServedAssignment
from judge.site.grades.attempts import Attempt, Attempts, attempts_of
from judge.site.grades.counting import NOWHERE, Selection, counted_attempts, handed_in, with_zero_for_unmarked
from judge.site.grades.extensions import days_for
from judge.site.grades.standings import PEOPLE_AT_ONCE
from judge.site.models import Person, StoredAdjustment
from judge.workflows.grading.history import with_history
from judge.workflows.grading.second_opinion import with_dispute
from judge.workflows.grading.totals import student_result


@dataclass(frozen=True, slots=True)
class Grade:
    person: Person
    row: StudentResult
    attempts: Attempts
    counted: Mapping[str, Attempt]  # by problem
    adjustments: Sequence[StoredAdjustment]
    is_disputed: bool = False  # the row needs attention because an expected answer may be wrong

    def extension_days(self, problem: str = "") -> float:
        return days_for(self.person, self.adjustments, problem)

    def mark(self, problem: str) -> Mark:
        return next(mark for mark in self.row.marks if mark.problem == problem)


def grades(
    assignment: ServedAssignment,
    people: Sequence[Person],
    rejudged: str = "",
    so_far: bool = False,
    for_student: bool = False,
) -> Iterator[Grade]:
    """Yields one for each person, in order. For the problem `rejudged`, the proposed results count.

    `so_far` is for pages: what is only waiting, for the judge or for a mark by hand, adds nothing.
    `for_student` leaves out the disputes, which would tell of the hidden tests and of classmates' work.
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
            yield _grade(assignment, person, attempts[person.pk], adjustments[person.pk], so_far, for_student)


def grade_of(assignment: ServedAssignment, person: Person, so_far: bool = False) -> Grade:
    return next(grades(assignment, [person], so_far=so_far))


def own_grade(assignment: ServedAssignment, person: Person) -> Grade:
    """Returns the grade so far, as the student's own pages show it."""
    return next(grades(assignment, [person], so_far=True, for_student=True))


def replaced_points(assignment: ServedAssignment, score: StoredAdjustment) -> float | None:
    """Returns the points that a score, which need not be saved yet, takes the place of."""
    person, problem = score.person, score.problem
    others = person.adjustments.filter(assignment=assignment.name).exclude(problem=problem)
    final = copy(score)
    final.is_final = True  # a final score is never questioned, so its row is whole
    attempts = attempts_of(assignment.name, [person.pk])[person.pk]
    row = _grade(assignment, person, attempts, [*others, final], so_far=True, for_student=True).row
    set_by_hand = (each for each in row.score_changes if each.by_hand and not each.is_relative)
    return next((each.before for each in set_by_hand if each.problem == problem), None)


def _grade(
    assignment: ServedAssignment,
    person: Person,
    attempts: Attempts,
    stored: Sequence[StoredAdjustment],
    so_far: bool,
    for_student: bool,
) -> Grade:
    names = {"", *assignment.maxima}
    stored = [each for each in stored if each.problem in names]  # the others' problems have been removed
    sent = HandIn(person.student, adjustments=_adjustments(assignment, person, stored))
    candidates = {
        name: [each for each in attempts[name] if each.verdict or not so_far] for name in assignment.problems
    }
    counted = counted_attempts(assignment, sent, candidates)
    if so_far and counted:
        sent = with_zero_for_unmarked(assignment, sent)
    row = undisputed = _without_marks_to_come(_row(assignment, sent, counted), stored)
    if not for_student:
        row = _with_disputes(assignment, row, attempts, counted)
    is_disputed = row is not undisputed
    if any(each.score is not None for each in stored):
        (row,) = with_history([_when_scores_were_set(row, stored)], [row], [sent])
    return Grade(person, row, attempts, counted, stored, is_disputed)


def _with_disputes(
    assignment: ServedAssignment, row: StudentResult, attempts: Attempts, counted: Selection
) -> StudentResult:
    """A disputed attempt matters if it counts, or if it might once the problem is mended."""
    only_last = assignment.rules.admission.counts is Counted.LAST
    for problem, counting in counted.items():
        if counting.verdict is Verdict.AC:
            continue
        for attempt in [counting] if only_last else attempts[problem]:
            if attempt.dispute:
                row = with_dispute(row, problem, attempt.dispute)
    return row


def _row(assignment: ServedAssignment, sent: HandIn, counted: Selection) -> StudentResult:
    rules, blanks = assignment.rules, assignment.blank_marks
    marks = [counted[name].mark(blank) if name in counted else blank for name, blank in blanks.items()]
    notes = [note for attempt in counted.values() for note in attempt.notes]
    return student_result(handed_in(sent, counted), marks, notes, rules.deadline, rules.marks)


def _without_marks_to_come(row: StudentResult, stored: Sequence[StoredAdjustment]) -> StudentResult:
    """A mark by hand that is still to be given must not be shown as 0."""
    scored = {each.problem for each in stored if each.score is not None}
    marks = (
        replace(each, points=None) if each.by_hand and each.problem not in scored else each
        for each in row.marks
    )
    return replace(row, marks=tuple(marks))


def _adjustments(
    assignment: ServedAssignment, person: Person, stored: Sequence[StoredAdjustment]
) -> tuple[Adjustment, ...]:
    found = [
        Adjustment(
            NOWHERE,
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
        found.append(Adjustment(NOWHERE, "", extension_days=person.standing_extension_days))
    return tuple(found)


def _when_scores_were_set(row: StudentResult, stored: Sequence[StoredAdjustment]) -> StudentResult:
    """Returns what `with_history` takes for the run before, to notice a score that the tests have passed."""
    scores = (
        ScoreChange(each.problem, "", each.tests_gave, 0, True) for each in stored if each.score is not None
    )
    return replace(row, score=None, score_changes=tuple(scores))
