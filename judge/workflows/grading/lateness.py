"""How late a submission is, and what that costs. Where the facts allow two penalties, neither is taken."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from judge.files.times import read_times
from judge.model.deadline import DAY_SECONDS, Arrival, Deadline
from judge.model.units import counted, show_score

_EARLIEST_ZONE, _LATEST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))
_PLAUSIBLE = timedelta(days=365)


@dataclass(frozen=True, slots=True)
class Lateness:
    least_days: float  # started days; these two are whole, or infinite
    most_days: float
    penalty: float | None  # None: it is not certain
    cause: str = ""  # why the days are not known
    is_draft: bool = False  # it was never submitted, and the teacher has not said that it counts

    @property
    def is_late(self) -> bool:
        return self.least_days > 0

    @property
    def extent(self) -> str:
        """Returns words such as "2 days late", or only "late" where the days are not known."""
        if self.least_days != self.most_days:
            return "late"
        return f"{counted(int(self.most_days), 'day')} late" if self.most_days else "on time"

    @property
    def description(self) -> str:
        days = f" by {counted(int(self.most_days), 'day')}" if self.least_days == self.most_days else ""
        return f"Late{days}: {show_score(100 * (self.penalty or 0))}% off"


def lateness(
    deadline: Deadline, arrival: Arrival, extension_days: float = 0, days_late: float | None = None
) -> Lateness:
    """Decides for every way in: by `days_late`, else by the time against `due`, else by the LMS's mark."""
    if days_late is None and arrival.is_draft and deadline.penalises:
        return Lateness(0, math.inf, None, is_draft=True)
    if days_late is None:
        least, most, cause = _seconds_late(deadline, arrival)
    else:
        least, most, cause = days_late * DAY_SECONDS, days_late * DAY_SECONDS, ""
    least, most = (_started_days(seconds / DAY_SECONDS - extension_days) for seconds in (least, most))
    if deadline.flat is not None and least > 0 and most == math.inf:
        return Lateness(least, most, deadline.flat)
    penalties = {_penalty(deadline, least), _penalty(deadline, most)}
    return Lateness(least, most, penalties.pop() if len(penalties) == 1 else None, cause)


def _started_days(days: float) -> float:
    return days if days == math.inf else max(0, math.ceil(round(days, 9)))


def _penalty(deadline: Deadline, days: float) -> float:
    if not days:
        return 0
    return min(deadline.most, deadline.per_day * days) if deadline.per_day else deadline.flat or 0


def _seconds_late(deadline: Deadline, arrival: Arrival) -> tuple[float, float, str]:
    """Returns the least, the most, and why they may differ."""
    cause = "nothing says when the work came"
    if deadline.due and arrival.times:
        try:
            return _against(deadline.due, arrival)
        except ValueError as error:
            cause = str(error)
    elif arrival.times:
        cause = 'the assignment has no "due"'
    if arrival.seconds_late is None:
        return 0, math.inf, cause
    how = "how late" if arrival.seconds_late[1] == math.inf else "exactly how late"
    return *arrival.seconds_late, f"the download marks it late, but does not say {how}"


def _against(due: datetime, arrival: Arrival) -> tuple[float, float, str]:
    times = [time for text in arrival.times for time in _on_the_clock_of(due, read_times(text))]
    own_ends = [_on_the_clock_of(due, read_times(text, latest=True)) for text in arrival.own_due_dates]
    # A later date in the LMS always counts. An earlier one counts if it was set for this student.
    ends = own_ends if own_ends and arrival.differs_from_class else [*own_ends, [due.replace(tzinfo=None)]]
    first_end, last_end = max(map(min, ends)), max(map(max, ends))
    least, most = (min(times) - last_end).total_seconds(), (max(times) - first_end).total_seconds()
    if arrival.may_be_extended:
        return (
            min(0, least),
            most,
            "the worksheet may give this student another due date, but is not in English",
        )
    if len(arrival.times) > 1:
        return least, most, f"it came at {' or at '.join(arrival.times)}"
    if not due.tzinfo and read_times(arrival.times[0])[0].tzinfo:
        return least, most, f'it was sent at {arrival.times[0]}, but "due" has no time zone'
    dates = '" or "'.join(arrival.times + arrival.own_due_dates)
    return least, most, f'the date "{dates}" can be read in more than one way'


def _on_the_clock_of(due: datetime, readings: list[datetime]) -> list[datetime]:
    """Days are counted on the wall clock, so that a change to summer time does not move their ends."""
    zones = [due.tzinfo] if due.tzinfo else [_EARLIEST_ZONE, _LATEST_ZONE]
    times = [
        (each.astimezone(zone) if each.tzinfo else each).replace(tzinfo=None)
        for each in readings
        for zone in zones
    ]
    # Of 2018-01-27 and 2027-01-18, only one can be meant by 27/01/18.
    return [time for time in times if abs(time - due.replace(tzinfo=None)) < _PLAUSIBLE] or times
