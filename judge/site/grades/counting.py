"""Which of a student's attempts count."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.model.classroom import Adjustment, Counted, HandIn
from judge.model.deadline import Arrival
from judge.model.errors import Location
from judge.model.program import SourceFile
from judge.model.results import Mark, Status
from judge.site.course.served import ServedAssignment
from judge.site.grades.attempts import Attempt
from judge.workflows.grading.totals import student_result

NOWHERE = Location("")  # the site's adjustments come from no file
_NO_PROBLEM = "/"  # no folder has this name, so only what is said of the whole assignment holds for it
Selection = dict[str, Attempt]  # by problem
_Candidates = Mapping[str, Sequence[Attempt]]  # by problem, the earliest first


class _Worth(NamedTuple):
    """What an attempt comes to. Of two with the same points, the one that is on time is worth more."""

    points: float  # after the late penalty
    is_on_time: bool


def counted_attempts(assignment: ServedAssignment, sent: HandIn, attempts: _Candidates) -> Selection:
    """Returns the attempts that give the grade, or some without a score if those might.

    `sent` has the student's adjustments.
    """
    attempts = {problem: own for problem, own in attempts.items() if own}
    if assignment.rules.admission.counts is Counted.LAST:
        return {problem: _last(own) for problem, own in attempts.items()}
    best = _best_of_each(assignment, sent, attempts)
    has_points_by_hand = any(each.score is not None or each.change for each in sent.adjustments)
    if not (has_points_by_hand and any(_penalty(assignment, sent, *each) for each in best.items())):
        return best
    # Points by hand take the attempts' penalty, so a late attempt can cost more than it earns.
    others = (_best_of_each(assignment, sent, part) for part in _less_late(assignment, sent, attempts))
    return max((best, *others), key=lambda selection: _most_in_total(assignment, sent, selection))


def handed_in(sent: HandIn, selection: Selection) -> HandIn:
    """Returns the hand-in with the times at which these attempts came."""
    if not selection:
        return sent
    arrivals = {problem: _arrival(attempt) for problem, attempt in selection.items()}
    latest = max(selection.values(), key=lambda attempt: attempt.received)
    return replace(sent, read=_no_files, arrival=_arrival(latest), arrivals=arrivals)


def with_zero_for_unmarked(assignment: ServedAssignment, sent: HandIn) -> HandIn:
    """Returns the hand-in with 0 for each mark by hand that is still to be given."""
    scored = {each.problem for each in sent.adjustments if each.score is not None}
    zeros = (Adjustment(NOWHERE, mark.name, 0) for mark in assignment.rules.marks if mark.name not in scored)
    return replace(sent, adjustments=(*sent.adjustments, *zeros))


def _no_files() -> list[SourceFile]:
    """A hand-in must have a reader to count as sent, but these files have been judged already."""
    return []


def _arrival(attempt: Attempt) -> Arrival:
    return Arrival((attempt.received.isoformat(timespec="seconds"),))


def _last(attempts: Sequence[Attempt]) -> Attempt:
    """One that is free replaces nothing, unless the judge failed on it and will try again."""
    standing = [each for each in attempts if each.is_used or each.is_judges_fault]
    return (standing or attempts)[-1]


def _best_of_each(assignment: ServedAssignment, sent: HandIn, attempts: _Candidates) -> Selection:
    return {problem: _best(assignment, sent, problem, own) for problem, own in attempts.items() if own}


def _best(assignment: ServedAssignment, sent: HandIn, problem: str, attempts: Sequence[Attempt]) -> Attempt:
    """Returns the one that is worth most, or one without a score if that could be worth more."""
    if len(attempts) == 1:
        return attempts[0]
    blank, unscored = assignment.blank_marks[problem], []
    best, best_worth, most_points = attempts[-1], _Worth(-math.inf, False), -math.inf
    for attempt in attempts:
        points = attempt.mark(blank).points
        if points is None:
            unscored.append(attempt)
        # A later attempt is never less late, so only one with as many points can be as good.
        elif points >= most_points:
            most_points, worth = points, _worth(assignment, sent, problem, attempt, points)
            if worth >= best_worth:
                best, best_worth = attempt, worth
    for attempt in unscored:
        most = attempt.most_points(blank)
        if most is None or _worth(assignment, sent, problem, attempt, most).points > best_worth.points:
            return attempt
    return best


def _worth(
    assignment: ServedAssignment, sent: HandIn, problem: str, attempt: Attempt, points: float
) -> _Worth:
    """Returns what the points come to at the time of this attempt. A score set by hand plays no part."""
    own = (each for each in sent.adjustments if each.problem in ("", problem))
    adjustments = (replace(each, score=None, change=each.change if each.problem else None) for each in own)
    alone = handed_in(replace(sent, adjustments=tuple(adjustments)), {problem: attempt})
    mark = replace(assignment.blank_marks[problem], status=Status.GRADED, points=points)
    row = student_result(alone, [mark], (), assignment.rules.deadline)
    return _Worth(row.score or 0, not row.late)


def _less_late(assignment: ServedAssignment, sent: HandIn, attempts: _Candidates) -> Iterator[_Candidates]:
    """Yields the parts of the attempts that could give the points by hand a smaller penalty.

    Those take the problems' penalty where they all have the same, and else that of the latest attempt.
    """
    same: defaultdict[float, dict[str, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    overall: dict[int, float] = {}  # by attempt, without an extension for one problem
    for problem, own in attempts.items():
        for attempt in own:
            same[_penalty(assignment, sent, problem, attempt)][problem].append(attempt)
            overall[attempt.id] = _penalty(assignment, sent, "", attempt)
    for most in sorted(set(overall.values()), reverse=True)[1:]:
        yield {name: [each for each in own if overall[each.id] <= most] for name, own in attempts.items()}
    if len(same) > 1:
        yield from same.values()


def _penalty(assignment: ServedAssignment, sent: HandIn, problem: str, attempt: Attempt) -> float:
    """Returns the share of the points that an attempt at this time loses."""
    mark = Mark(problem or _NO_PROBLEM, Status.GRADED, 1, 1)
    days = (replace(each, score=None, change=None) for each in sent.adjustments)
    own = tuple(each for each in days if each.problem in ("", problem))
    alone = handed_in(replace(sent, adjustments=own), {mark.problem: attempt})
    return 1 - (student_result(alone, [mark], (), assignment.rules.deadline).score or 0)


def _most_in_total(assignment: ServedAssignment, sent: HandIn, selection: Selection) -> float:
    """Returns the total if each attempt without a score gets all that it could."""
    marks = dict(assignment.blank_marks)
    for problem, attempt in selection.items():
        points = attempt.most_points(marks[problem])
        if points is None:
            return math.inf
        marks[problem] = replace(marks[problem], status=Status.GRADED, points=points)
    # A score for the whole would hide every difference, and one above the maximum would leave no total.
    adjustments = (
        replace(each, score=each.score if each.problem else None, is_final=True) for each in sent.adjustments
    )
    sent = with_zero_for_unmarked(assignment, replace(sent, adjustments=tuple(adjustments)))
    rules = assignment.rules
    row = student_result(handed_in(sent, selection), list(marks.values()), (), rules.deadline, rules.marks)
    return row.score or 0
