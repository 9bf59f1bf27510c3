"""The staff's changes: scores, marks by hand, comments and extensions. Each is recorded."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.formats.lms.adjustments import with_adjustments
from judge.model.classroom import Adjustment, HandIn
from judge.model.config import Encodings
from judge.model.errors import UsageError
from judge.model.units import show_score
from judge.site.course.served import Course, ServedAssignment
from judge.site.database import writing
from judge.site.grades.record import differences, record, recording
from judge.site.grades.rows import grade_of, grades, replaced_points
from judge.site.models import Person, StoredAdjustment
from judge.site.people import students
from judge.site.times import show_days

Fields = Mapping[str, float | str | bool | None]  # some of a StoredAdjustment's


def score_fields(adjustment: Adjustment) -> Fields:
    return {name: getattr(adjustment, name) for name in ("score", "in_percent", "is_final", "change")}


def score_text(stored: StoredAdjustment) -> str:
    """Returns the score as a teacher would type it."""
    if stored.score is None:
        return ""
    return f"{stored.score:.10g}{'%' * stored.in_percent}{'!' * stored.is_final}"


def adjust(
    author: Person, assignment: ServedAssignment, person: Person, problem: str, fields: Fields
) -> bool:
    """Sets the fields, and returns whether any has changed. Raises UsageError."""
    with writing():
        key = {"person": person, "assignment": assignment.name, "problem": problem}
        stored = StoredAdjustment.objects.filter(**key).first() or StoredAdjustment(**key)
        changed = {name for name, value in fields.items() if getattr(stored, name) != value}
        if not changed:
            return False
        vars(stored).update(fields)
        _check_score(assignment, stored)
        with recording(author, assignment, [person], _described(stored, changed)):
            if changed & {"score", "in_percent", "is_final"}:
                # With this, a later attempt that passes the score is noticed.
                stored.tests_gave = replaced_points(assignment, stored)
            stored.save()
    return True


def _check_score(assignment: ServedAssignment, stored: StoredAdjustment) -> None:
    if stored.score is not None and stored.change:
        raise UsageError(f"{stored.person.name} would have both a score and a change", hint="Keep one.")
    most, score = assignment.maxima.get(stored.problem, assignment.max_points), stored.score
    if score and most is not None and score > most and not (stored.in_percent or stored.is_final):
        hint = f"Write {score:g}% for a percentage, or {score:g}! for a bonus."
        raise UsageError(f"{stored.person.name} would get {score:g} of {show_score(most)}", hint=hint)


def _described(stored: StoredAdjustment, changed: set[str]) -> str:
    parts = []
    if changed & {"score", "in_percent", "is_final"}:
        parts.append(f"score {score_text(stored) or 'removed'}")
    if "change" in changed:
        parts.append(f"change {stored.change:+g}" if stored.change else "change removed")
    if "extension_days" in changed:
        parts.append(f"extension {show_days(stored.extension_days) if stored.extension_days else 'removed'}")
    if "days_late" in changed:
        parts.append(f"days late {'removed' if stored.days_late is None else show_score(stored.days_late)}")
    if "comment" in changed:
        parts.append(f'comment "{stored.comment}"' if stored.comment else "comment removed")
    return f"{stored.problem or 'Whole assignment'}: {', '.join(parts)}"


def extend(author: Person, assignment: ServedAssignment, people: Sequence[Person], days: float) -> None:
    with writing():
        for person in people:
            adjust(author, assignment, person, "", {"extension_days": days or None})


def extend_always(author: Person, course: Course, person: Person, days: float) -> None:
    with writing():
        dated = [each for each in course.assignments.values() if each.due() or each.closes()]
        before = [grade_of(assignment, person, so_far=True) for assignment in dated]
        person.standing_extension_days = days
        person.save(update_fields=["standing_extension_days"])
        what = f"Standing extension {show_days(days) if days else 'removed'}"
        for assignment, old in zip(dated, before, strict=True):
            record(
                author, assignment.name, what, differences([old], grades(assignment, [person], so_far=True))
            )


def import_adjustments(author: Person, assignment: ServedAssignment, path: Path, encodings: Encodings) -> int:
    """Applies all the filled cells of a file for `--adjust`, or none. Returns how many rows changed."""
    people = list(students())
    listed = [HandIn(person.student, aliases=tuple(person.aliases)) for person in people]
    hand_ins = with_adjustments(listed, path, assignment.rules, encodings)
    count = 0
    with writing():
        for person, sent in zip(people, hand_ins, strict=True):
            for problem in dict.fromkeys(each.problem for each in sent.adjustments):
                fields = _merged([each for each in sent.adjustments if each.problem == problem])
                count += adjust(author, assignment, person, problem, fields)
    return count


def _merged(rows: Sequence[Adjustment]) -> Fields:
    """The file's reader has made sure that the rows agree."""
    fields: dict[str, float | str | bool | None] = {}
    for row in rows:
        if row.file:
            raise UsageError('"file" has no meaning on the site', row.location, "Empty that column.")
        fields |= score_fields(row) if row.score is not None else {}
        days = {"extension_days": row.extension_days, "days_late": row.days_late}
        fields |= {name: value for name, value in days.items() if value is not None}
    if change := sum(row.change or 0 for row in rows):
        fields["change"] = change
    if comments := dict.fromkeys(row.comment for row in rows if row.comment):
        fields["comment"] = "\n".join(comments)
    return fields
