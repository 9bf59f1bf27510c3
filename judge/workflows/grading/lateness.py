"""How late a submission is, and what that costs. Where the facts allow two penalties, neither is taken."""

import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from judge.files.times import read_times
from judge.model.deadline import DAY_SECONDS, Arrival, Deadline
from judge.model.units import counted, show_score

_EARLIEST_ZONE, _LATEST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))


@dataclass(frozen=True, slots=True)
class Lateness:
    least_days: float  # started days; these two are whole, or infinite
    most_days: float
    penalty: float | None  # None: it is not certain
    cause: str = ""  # why the days are not known

    @property
    def is_late(self) -> bool:
        return self.least_days > 0

    @property
    def description(self) -> str:
        days = f" by {counted(int(self.most_days), 'day')}" if self.least_days == self.most_days else ""
        return f"Late{days}: {show_score(100 * (self.penalty or 0))}% off"


def is_dated(deadline: Deadline, arrival: Arrival) -> bool:
    """Whether anything says if the work is late."""
    return arrival.seconds_late is not None or bool(deadline.due and arrival.time)


def lateness(
    deadline: Deadline, arrival: Arrival, extension_days: float = 0, days_late: float | None = None
) -> Lateness:
    """The teacher's `days_late` comes first, then the time against `due`, then the LMS's own mark."""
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
    """The least, the most, and why they may differ."""
    if not is_dated(deadline, arrival):
        return 0, 0, ""
    if deadline.due and arrival.time:
        with suppress(ValueError):
            return _against(deadline.due, arrival)
    if arrival.seconds_late is None:
        return 0, math.inf, f'the time "{arrival.time}" cannot be read, as it could in English'
    how = "how late" if arrival.seconds_late[1] == math.inf else "exactly how late"
    return *arrival.seconds_late, f"the download marks it late, but does not say {how}"


def _against(due: datetime, arrival: Arrival) -> tuple[float, float, str]:
    times = read_times(arrival.time)
    cause = f'the date "{arrival.time}" can be read in two ways'
    if times[0].tzinfo and not due.tzinfo:
        cause = f'it was sent at {arrival.time}, but "due" has no time zone'
    zones = [due.tzinfo] if due.tzinfo else [_EARLIEST_ZONE, _LATEST_ZONE]
    # Days are counted on the wall clock, so that a change to summer time does not move their ends.
    clock = [time.astimezone(zone) if time.tzinfo else time for time in times for zone in zones]
    ends = read_times(arrival.extended_to, latest=True) if arrival.extended_to else [due]
    ends = [max(due.replace(tzinfo=None), end.replace(tzinfo=None)) for end in ends]
    seconds = [(time.replace(tzinfo=None) - end).total_seconds() for time in clock for end in ends]
    return min(seconds), max(seconds), cause
