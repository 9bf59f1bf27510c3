"""Whose grade differs between two runs on the same problems."""

from collections.abc import Sequence
from operator import attrgetter

from judge.model.results import Change, Status, StudentResult


def changes(before: Sequence[StudentResult], after: Sequence[StudentResult]) -> tuple[Change, ...]:
    if _problems(before).isdisjoint(_problems(after)):
        return ()
    unpaired = dict(enumerate(before))
    pairs: dict[int, StudentResult] = {}
    # A roster that was added since may have changed the names, or the ids.
    for key in map(attrgetter, ("student", "student.id", "student.name")):
        waiting = {key(row): place for place, row in reversed(unpaired.items())}
        for place, row in enumerate(after):
            if place not in pairs and key(row) in waiting:
                pairs[place] = unpaired.pop(waiting.pop(key(row)))
    every = [Change(row.student, _grade(pairs.get(place)), _grade(row)) for place, row in enumerate(after)]
    every += [Change(row.student, _grade(row), _grade(None)) for row in unpaired.values()]
    return tuple(change for change in every if change.before != change.after)


def _problems(students: Sequence[StudentResult]) -> set[str]:
    return {mark.problem for row in students for mark in row.marks}


def _grade(row: StudentResult | None) -> str:
    if row is None:
        return "not listed"
    if row.score is None:
        return "missing" if row.status is Status.MISSING else "needs attention"
    return f"{round(row.score, 2):.10g}"
