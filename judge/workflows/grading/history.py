"""What a run owes to the one before it: whose grade changed, and what the teacher has decided since."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from judge.model.classroom import HandIn
from judge.model.results import Change, Classroom, ScoreChange, Status, StudentResult
from judge.model.units import show_score
from judge.workflows.grading.totals import needing_attention


def had_adjustments(earlier: Classroom) -> bool:
    """The results of version 0.1.0 do not name the file, but its rows show."""
    return bool(earlier.adjustments_file) or any(
        row.comments
        or any(change.by_hand for change in row.score_changes)
        or any("extension in days" in note or "as the adjustments say" in note for note in row.notes)
        for row in earlier.roll
    )


def with_history(
    before: Sequence[StudentResult], after: Sequence[StudentResult], hand_ins: Sequence[HandIn]
) -> list[StudentResult]:
    """Adds each student's earlier scores, and asks about a score set by hand that the tests now pass."""
    rows = list(after)
    for place, earlier in _earlier_rows(before, after).items():
        scores = [*earlier.earlier_scores, *([] if earlier.score is None else [earlier.score])]
        row = replace(after[place], earlier_scores=tuple(dict.fromkeys(scores)))
        final = {each.problem for each in hand_ins[place].adjustments if each.is_final}
        by_hand = (each for each in row.score_changes if _is_set(each) and each.problem not in final)
        if overtaken := tuple(change for change in by_hand if _is_overtaken(change, earlier)):
            tests, own = show_score(overtaken[0].before), show_score(overtaken[0].after)
            where = f" for {overtaken[0].problem}" if overtaken[0].problem and len(row.marks) > 1 else ""
            remedy = f"Remove that score, or write {own}! to keep it"
            reason = f"the tests now give {tests}{where}, and you set {own}. {remedy}"
            row = replace(needing_attention(row, reason), overtaken=overtaken)
        rows[place] = row
    return rows


def _is_set(change: ScoreChange) -> bool:
    return change.by_hand and not change.is_relative


def _is_overtaken(change: ScoreChange, earlier: StudentResult) -> bool:
    """A score that was already below the tests' when the teacher set it was lowered on purpose."""
    if change.before is None or change.before <= change.after:
        return False
    if any((each.problem, each.after) == (change.problem, change.after) for each in earlier.overtaken):
        return True
    from_tests = {"": earlier.score} | {mark.problem: mark.points for mark in earlier.marks}
    from_tests |= {
        each.problem: each.before for each in (*earlier.score_changes, *earlier.overtaken) if _is_set(each)
    }
    then = from_tests.get(change.problem)
    if then is None:  # the teacher may have settled a doubt and set this score in one step
        return any(_is_set(each) and each.problem == change.problem for each in earlier.score_changes)
    return then <= change.after


def changes(before: Sequence[StudentResult], after: Sequence[StudentResult]) -> tuple[Change, ...]:
    if _problems(before).isdisjoint(_problems(after)):
        return ()
    pairs = _earlier_rows(before, after)
    paired = set(map(id, pairs.values()))
    every = [Change(row.student, _grade(pairs.get(place)), _grade(row)) for place, row in enumerate(after)]
    every += [Change(row.student, _grade(row), _grade(None)) for row in before if id(row) not in paired]
    return tuple(change for change in every if change.before != change.after)


def _earlier_rows(
    before: Sequence[StudentResult], after: Sequence[StudentResult]
) -> dict[int, StudentResult]:
    """Returns each student's row of the run before, by their place now."""
    unpaired = {} if _problems(before).isdisjoint(_problems(after)) else dict(enumerate(before))
    pairs: dict[int, StudentResult] = {}
    # A roster that was added since may have changed the names, or the ids.
    for key in map(attrgetter, ("student", "student.id", "student.name")):
        waiting = {key(row): place for place, row in reversed(unpaired.items())}
        for place, row in enumerate(after):
            if place not in pairs and key(row) in waiting:
                pairs[place] = unpaired.pop(waiting.pop(key(row)))
    return pairs


def _problems(students: Sequence[StudentResult]) -> set[str]:
    return {mark.problem for row in students for mark in row.marks}


def _grade(row: StudentResult | None) -> str:
    if row is None:
        return "not listed"
    if row.score is None:
        return "missing" if row.status is Status.MISSING else "needs attention"
    return f"{round(row.score, 2):.10g}"
