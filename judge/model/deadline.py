"""When work is due, what lateness costs, and what a download says of when it arrived."""

import math
from dataclasses import dataclass
from datetime import datetime

DAY_SECONDS = 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Deadline:
    """Penalties are shares of the student's score, from 0 to 1."""

    due: datetime | None = None  # the last second that is on time. Without a zone, by the download's clock
    per_day: float | None = None  # for each started day
    most: float = 1  # of `per_day` in all
    flat: float | None = None  # beside `per_day`, only for work that is late by an unknown time

    @property
    def penalises(self) -> bool:
        return bool(self.per_day or self.flat)


@dataclass(frozen=True, slots=True)
class Arrival:
    time: str = ""  # as the download writes it
    seconds_late: tuple[float, float] | None = None  # the least and the most, by the LMS's own due date
    extended_to: str = ""  # an extension that was granted in the LMS

    @property
    def marked_late(self) -> bool:
        return bool(self.seconds_late and self.seconds_late[0] > 0)


MARKED_ON_TIME = Arrival(seconds_late=(0, 0))
MARKED_LATE = Arrival(seconds_late=(1, math.inf))
