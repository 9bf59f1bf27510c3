"""How much longer than the class a student has."""

import re
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from judge.files.times import read_times
from judge.model.errors import UsageError
from judge.site.course.served import Course, ServedAssignment
from judge.site.models import Person, StoredAdjustment

_AMOUNT = r"([0-9]{1,6}(?:[.,][0-9]+)?) ?(weeks?|w|days?|d|hours?|h|minutes?|mins?|m)"
_DAYS_IN = {"w": 7, "d": 1, "h": 1 / 24, "m": 1 / (24 * 60)}


def days_for(person: Person, adjustments: Iterable[StoredAdjustment], problem: str) -> float:
    """What is said of one problem comes before what is said of all. A standing extension is the least."""
    given = {each.problem: each.extension_days for each in adjustments if each.extension_days is not None}
    return max(person.standing_extension_days, given.get(problem, given.get("", 0)))


def extension_days(person: Person, assignment: str, problem: str) -> float:
    return days_for(person, StoredAdjustment.objects.filter(person=person, assignment=assignment), problem)


def is_over(course: Course, problem: str) -> bool:
    """Says whether nobody can submit for this problem any more, in any assignment."""
    having = [each for each in course.assignments.values() if problem in each.problems]
    now = timezone.now()
    if not having or not all(each.is_closed(now) for each in having):
        return False
    standing = Person.objects.filter(is_active=True).aggregate(days=Max("standing_extension_days"))["days"]
    for assignment in having:
        given = StoredAdjustment.objects.filter(assignment=assignment.name).aggregate(
            days=Max("extension_days")
        )
        if not assignment.is_closed(now, max(standing or 0, given["days"] or 0)):
            return False
    return True


def read_length(text: str) -> float | None:
    """Returns the days in a text such as "2", "90 min" or "1d 12h", or None if it is no length of time."""
    text = text.strip().lower()
    if re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,2})?", text):
        text += "d"
    if not re.fullmatch(f"(?:{_AMOUNT}[ ,]*)+", text):
        return None
    return sum(
        float(number.replace(",", ".")) * _DAYS_IN[unit[0]] for number, unit in re.findall(_AMOUNT, text)
    )


def read_extension(text: str, assignment: ServedAssignment) -> float:
    """Returns the days for a length of time, or for a new due date. Raises UsageError."""
    end = assignment.due() or assignment.closes()
    if end is None:
        raise UsageError("this assignment has no due date to extend")
    if (days := read_length(text)) is not None:
        return days
    hint = "Write a length, such as 2 days or 90 min, or the new due date, such as 2027-01-17 12:00."
    try:
        time, *others = read_times(text[:100], latest=True)
    except (ValueError, OverflowError):
        raise UsageError(f'"{text}" is neither a length of time nor a date', hint=hint) from None
    if others:
        raise UsageError(f'the date "{text}" can be read in more than one way', hint=hint)
    # On the wall clock, as lateness is counted.
    length = (time.astimezone(end.tzinfo) if time.tzinfo else time).replace(tzinfo=None) - end.replace(
        tzinfo=None
    )
    if length < timedelta():
        raise UsageError(f'"{text}" is before the due date', hint=hint)
    return length / timedelta(days=1)
