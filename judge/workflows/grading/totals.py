"""From a student's marks to their grade: late penalties, the teacher's adjustments, and the sum."""

import math
from collections.abc import Sequence
from dataclasses import replace

from judge.model.classroom import Adjustment, HandIn, HandMark
from judge.model.deadline import Deadline
from judge.model.results import Comment, Mark, ScoreChange, Status, StudentResult
from judge.model.units import show_score
from judge.model.verdict import Verdict
from judge.workflows.grading.lateness import Lateness, lateness

_BY_HAND = "Set by the teacher"


def student_result(
    sent: HandIn,
    marks: Sequence[Mark],
    notes: Sequence[str],
    deadline: Deadline,
    hand_marks: Sequence[HandMark] = (),
) -> StudentResult:
    """Returns the student's row. `marks` hold what the tests gave, and `hand_marks` are the assignment's."""
    late = {mark.problem: _lateness(sent, mark.problem, deadline) for mark in marks}
    is_late = sent.read is not None and any(each.is_late for each in late.values())
    handed_in = [late[mark.problem] for mark in marks if mark.status is not Status.MISSING]
    late[""] = _lateness_of_all(sent, handed_in, deadline)
    for hand_mark in hand_marks:
        has_own_days = any(_sets_days(each) for each in sent.adjustments if each.problem == hand_mark.name)
        late[hand_mark.name] = _lateness(sent, hand_mark.name, deadline) if has_own_days else late[""]
    scores = {each.problem: each for each in sent.adjustments if each.score is not None}
    marks = [*marks, *(_given(each, scores.pop(each.name, None), bool(handed_in)) for each in hand_marks)]
    final_marks, added, changes = [], [], []
    for mark in marks:
        if mark.status is Status.GRADED or (mark.status is Status.MISSING and handed_in):
            mark, found = _with_points_added(mark, _points_to_add(sent, mark.problem))
            added += found
        mark, found = _final_mark(mark, late[mark.problem], scores.get(mark.problem), deadline)
        final_marks.append(mark)
        changes += found
    row = _summed(sent, final_marks, notes)
    row, changes = _with_total_changed(row, _merged(changes, row), sent, late[""], deadline)
    changes = added + changes
    if by_hand := scores.get(""):
        points = _points(by_hand, row.max_score)
        changes.append(ScoreChange("", _BY_HAND, row.score, points, by_hand=True))
        verdict = None if row.verdict is Verdict.JE else row.verdict
        row = replace(row, status=Status.GRADED, score=points, verdict=verdict, reason="")
    comments = dict.fromkeys(Comment(each.problem, each.comment) for each in sent.adjustments if each.comment)
    row = replace(
        row,
        late=is_late,
        notes=(*row.notes, *_lateness_notes(sent, is_late), *_excuses(sent, marks, deadline)),
        score_changes=tuple(changes),
        comments=tuple(comments),
        aliases=sent.aliases,
        received=_received(sent),
        due=f"{deadline.due:%Y-%m-%d %H:%M} {deadline.due.tzinfo or ''}".strip() if deadline.due else "",
    )
    return needing_attention(row, reason) if (reason := _excess(row, sent)) else row


def needing_attention(row: StudentResult, reason: str) -> StudentResult:
    """Takes every score out of a row, so that no page or sheet shows one."""
    marks = (
        replace(mark, status=Status.ATTENTION, points=None) if mark.status is Status.GRADED else mark
        for mark in row.marks
    )
    return replace(
        row,
        status=Status.ATTENTION,
        score=None,
        verdict=None,
        reason=reason,
        marks=tuple(marks),
        score_changes=(),
    )


def _excess(row: StudentResult, sent: HandIn) -> str:
    """A score above the maximum may be a bonus, or a percentage without its sign."""
    maxima = {"": row.max_score} | {mark.problem: mark.max_points for mark in row.marks}
    for each in sent.adjustments:
        most = maxima[each.problem]
        if each.score and most is not None and each.score > most and not (each.in_percent or each.is_final):
            score = show_score(each.score)
            origin = (
                f"line {each.location.line} of the adjustments" if each.location.line else "an adjustment"
            )
            return (
                f"{origin} gives {score} of {show_score(most)}. "
                f"Write {score}% for a percentage, or {score}! for a bonus"
            )
    return ""


def _lateness(sent: HandIn, problem: str, deadline: Deadline) -> Lateness:
    """What is said of one problem comes before what is said of all."""
    rows = [each for name in (problem, "") for each in sent.adjustments if each.problem == name]
    extension = next((each.extension_days for each in rows if each.extension_days is not None), 0)
    days_late = next((each.days_late for each in rows if each.days_late is not None), None)
    return lateness(deadline, sent.arrivals.get(problem, sent.arrival), extension, days_late)


def _sets_days(adjustment: Adjustment) -> bool:
    return adjustment.extension_days is not None or adjustment.days_late is not None


def _lateness_of_all(sent: HandIn, handed_in: Sequence[Lateness], deadline: Deadline) -> Lateness:
    """Returns the lateness of points that belong to no one problem: the problems' own, where they agree."""
    if not handed_in:
        return Lateness(0, 0, penalty=0)
    if len({each.penalty for each in handed_in}) == 1:
        return handed_in[0]
    return _lateness(sent, "", deadline)


def _given(hand_mark: HandMark, score: Adjustment | None, has_handed_in: bool) -> Mark:
    """Returns one of the assignment's `marks` as the teacher gave it, before any late penalty."""
    blank = Mark(hand_mark.name, Status.MISSING, None, hand_mark.points, by_hand=True)
    if score:
        return replace(blank, status=Status.GRADED, points=_points(score, hand_mark.points))
    if not has_handed_in:
        return blank
    reason = f'it is not marked yet. Give a score for the problem "{hand_mark.name}" in the adjustments'
    told = f"{hand_mark.name} is marked by hand, which is still to be done"
    return replace(blank, status=Status.ATTENTION, reason=reason, students_reason=told)


def _points_to_add(sent: HandIn, problem: str) -> float:
    return round(sum(each.change or 0 for each in sent.adjustments if each.problem == problem), 6)


def _addition(problem: str, points: float, before: float) -> ScoreChange:
    """No change takes a score below 0."""
    reason = f"{points:+g} from the teacher"
    return ScoreChange(problem, reason, before, max(0, round(before + points, 6)), True, is_relative=True)


def _with_points_added(mark: Mark, points: float) -> tuple[Mark, list[ScoreChange]]:
    if not points or (mark.status is Status.MISSING and points < 0):
        return mark, []
    change = _addition(mark.problem, points, mark.points or 0)
    return replace(mark, status=Status.GRADED, points=change.after), [change]


def _with_total_changed(
    row: StudentResult, changes: list[ScoreChange], sent: HandIn, late: Lateness, deadline: Deadline
) -> tuple[StudentResult, list[ScoreChange]]:
    """Applies a `change` that names no problem. Like any other, it comes before the late penalty."""
    if row.status is Status.MISSING and any(each.change for each in sent.adjustments):
        return replace(row, notes=(*row.notes, "there is no score to change")), changes
    points = _points_to_add(sent, "")
    if not points or row.score is None:
        return row, changes
    if late.penalty is None:
        return needing_attention(row, _uncertain_penalty(late, deadline)), []
    if [(each.problem, each.reason) for each in changes] == [("", late.description)]:
        addition = _addition("", points, changes[0].before or 0)
        score = round(addition.after * (1 - late.penalty), 6)
        return replace(row, score=score), [addition, ScoreChange("", late.description, addition.after, score)]
    # The problems have had their own penalties, so only the change is left to take one from.
    addition = _addition("", round(points * (1 - late.penalty), 6), row.score)
    if late.penalty:
        addition = replace(addition, reason=f"{points:+g} from the teacher, less the late penalty")
    return replace(row, score=addition.after), [*changes, addition]


def _uncertain_penalty(late: Lateness, deadline: Deadline) -> str:
    remedy = "Give days_late with --adjust"
    if late.most_days == math.inf and not late.is_late:
        remedy += ", or the times: Moodle's worksheet, or a roster with a column `submitted at`"
    if late.is_late and deadline.flat is None:
        remedy += ", or add `flat` to `late` in the assignment"
    return f"the late penalty is not certain: {late.cause}. {remedy}"


def _lateness_notes(sent: HandIn, is_late: bool) -> list[str]:
    notes = [
        f"extension in days: {each.extension_days:g}" for each in sent.adjustments if each.extension_days
    ]
    is_explained = notes or any(each.days_late is not None for each in sent.adjustments)
    if sent.read and sent.arrival.seconds_late and sent.arrival.marked_late != is_late and not is_explained:
        ours, theirs = ("late", "does not mark") if is_late else ("on time", "marks")
        notes.append(f'{ours} by "due", although the LMS {theirs} it late')
    return notes


def _received(sent: HandIn) -> str:
    return " or ".join(sent.arrival.times) if sent.read else ""


def _excuses(sent: HandIn, marks: Sequence[Mark], deadline: Deadline) -> list[str]:
    """Returns a note wherever work counts as more or less late than the class's due date makes it."""
    sent_for = [mark.problem for mark in marks if mark.status is not Status.MISSING and not mark.by_hand]
    notes = {problem: _excuse(sent, problem, deadline) for problem in sent_for}
    if len(set(notes.values())) == 1:
        return list(filter(None, set(notes.values())))
    return [f"{problem}: {note}" for problem, note in notes.items() if note]


def _excuse(sent: HandIn, problem: str, deadline: Deadline) -> str:
    arrival = sent.arrivals.get(problem, sent.arrival)
    rows = [each for each in sent.adjustments if each.problem in ("", problem) and _sets_days(each)]
    if not (rows or arrival.own_due_dates):
        return ""
    plain = lateness(deadline, replace(arrival, own_due_dates=(), is_draft=False))
    counts = _lateness(sent, problem, deadline)
    if (plain.least_days, plain.most_days) == (counts.least_days, counts.most_days) or counts.is_draft:
        return ""
    cause = (
        "the extension" if rows else f"their own due date in the LMS, {' or '.join(arrival.own_due_dates)}"
    )
    if any(each.days_late is not None for each in rows):
        cause = "the teacher"
    if plain.is_late and not counts.most_days:
        return f"came {plain.extent}, excused by {cause}"
    if plain.is_late and counts.most_days < plain.least_days:
        return f"came {plain.extent}, excused in part by {cause}"
    return f"counts as {counts.extent}, as set by {cause}" if counts.least_days == counts.most_days else ""


def _points(adjustment: Adjustment, most: float | None) -> float:
    assert adjustment.score is not None
    return round(adjustment.score * most / 100, 6) if adjustment.in_percent and most else adjustment.score


def _final_mark(
    mark: Mark, late: Lateness, by_hand: Adjustment | None, deadline: Deadline
) -> tuple[Mark, list[ScoreChange]]:
    changes = []
    if mark.status is Status.GRADED and late.is_draft:
        reason = "it is a draft, which was never submitted. To grade it, give days_late with --adjust"
        mark = replace(mark, status=Status.ATTENTION, points=None, reason=reason)
    elif mark.points and late.penalty is None:
        reason = _uncertain_penalty(late, deadline)
        mark = replace(mark, status=Status.ATTENTION, points=None, reason=reason)
    elif mark.points and late.penalty:
        points = round(mark.points * (1 - late.penalty), 6)
        changes.append(ScoreChange(mark.problem, late.description, mark.points, points))
        mark = replace(mark, points=points)
    if by_hand:
        points = _points(by_hand, mark.max_points)
        changes.append(ScoreChange(mark.problem, _BY_HAND, mark.points, points, by_hand=True))
        mark = replace(mark, status=Status.GRADED, points=points, reason="")
    return mark, changes


def _merged(changes: list[ScoreChange], row: StudentResult) -> list[ScoreChange]:
    """One penalty on every problem is one penalty on the total."""
    scored = {mark.problem for mark in row.marks if mark.points}
    is_uniform = len({change.reason for change in changes}) == 1 and not changes[0].by_hand
    if row.score is None or not is_uniform or not scored <= {change.problem for change in changes}:
        return changes
    before = round(sum(change.before or 0 for change in changes), 6)
    return [ScoreChange("", changes[0].reason, before, row.score)]


def _summed(sent: HandIn, marks: Sequence[Mark], notes: Sequence[str]) -> StudentResult:
    """One problem that needs attention empties the total. One that was not sent adds nothing to it."""
    maxima = [mark.max_points for mark in marks]
    row = StudentResult(
        sent.student,
        Status.GRADED,
        score=None,
        max_score=None if None in maxima else sum(filter(None, maxima)),
        attempt=sent.attempt,
        marks=tuple(marks),
        sent_as=sent.sent_as,
        matched_by=sent.matched_by,
    )
    if waiting := [mark for mark in marks if mark.status is Status.ATTENTION]:
        reasons = {mark.reason for mark in marks}
        reason = (
            reasons.pop() if len(reasons) == 1 else "; ".join(f"{m.problem}: {m.reason}" for m in waiting)
        )
        verdict = Verdict.JE if any(mark.verdict is Verdict.JE for mark in waiting) else None
        return replace(row, status=Status.ATTENTION, verdict=verdict, reason=reason, notes=tuple(notes))
    tested = [mark for mark in marks if not mark.by_hand]
    absent = [f"nothing was sent for {mark.problem}" for mark in tested if mark.status is Status.MISSING]
    if all(mark.status is Status.MISSING for mark in marks):
        return replace(row, status=Status.MISSING, reason="no submission")
    verdicts = [None if mark.verdict is Verdict.JE else mark.verdict for mark in tested]
    verdict = next((each for each in verdicts if each and each.failed), Verdict.AC if all(verdicts) else None)
    total = round(sum(mark.points or 0.0 for mark in marks), 6)
    return replace(row, score=total, verdict=verdict, notes=(*notes, *absent))
