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
    lms_may_penalise: bool = True  # the teacher has not said that the LMS takes no penalty of its own

    @property
    def penalises(self) -> bool:
        return bool(self.per_day or self.flat)


@dataclass(frozen=True, slots=True)
class Arrival:
    """All that a download, a roster and a gradebook say of when work came. Times are as they write them."""

    times: tuple[str, ...] = ()  # if there are several, any of them may be that of the work
    seconds_late: tuple[float, float] | None = None  # the least and the most, by the LMS's own due date
    own_due_dates: tuple[str, ...] = ()  # this student's, from an extension or an override in the LMS
    may_be_extended: bool = False  # the row has a date whose meaning is not known
    is_draft: bool = False  # the files were uploaded, but never submitted
    differs_from_class: bool = False  # `own_due_dates` are not those of most students

    def joined(self, other: "Arrival") -> "Arrival":
        """Returns what either knows. A mark of lateness is never lost."""
        marked = other if other.marked_late and not self.marked_late else self
        return Arrival(
            tuple(dict.fromkeys(self.times + other.times)),
            marked.seconds_late or other.seconds_late,
            tuple(dict.fromkeys(self.own_due_dates + other.own_due_dates)),
            self.may_be_extended or other.may_be_extended,
            self.is_draft or other.is_draft,
            self.differs_from_class or other.differs_from_class,
        )

    @property
    def marked_late(self) -> bool:
        return bool(self.seconds_late and self.seconds_late[0] > 0)


MARKED_ON_TIME = Arrival(seconds_late=(0, 0))
MARKED_LATE = Arrival(seconds_late=(1, math.inf))
