import pytest

from judge.files.times import read_times
from judge.formats.lms.moodle import arrival_of
from judge.model.deadline import MARKED_LATE, MARKED_ON_TIME, Arrival, Deadline
from judge.workflows.grading.lateness import lateness


def at(*times):
    return Arrival(times)


def per_day(due="2027-01-15 23:59", flat=None):
    return Deadline(read_times(due, latest=True)[0] if due else None, 0.1, 0.5, flat)


@pytest.mark.parametrize(
    ("deadline", "arrival", "extension", "penalty"),
    [
        (per_day(), at("2027-01-15 23:59:59"), 0, 0),
        (per_day(), at("2027-01-16 00:00:00"), 0, 0.1),
        (per_day(), at("2027-01-16 23:59:59"), 0, 0.1),
        (per_day(), at("2027-01-17 00:00:00"), 0, 0.2),
        (per_day(), at("2027-03-01 00:00"), 0, 0.5),
        (per_day(), at("2027-01-18 10:00"), 2, 0.1),
        (per_day(), at("2027-01-16 10:00"), 0.5, 0),
        (per_day("2027-01-15 23:59 Asia/Seoul"), at("2027-01-15 15:00 UTC"), 0, 0.1),
        (per_day("2027-01-15 23:59 America/New_York"), at("2027-01-16 04:59 UTC"), 0, 0),
        (per_day("2027-03-27 23:59 Europe/Berlin"), at("2027-03-28 22:30 UTC"), 0, 0.2),  # a short day
        (per_day(), at("2027-01-16 04:59 UTC"), 0, None),
        (per_day(), at("2027-01-14 04:59 UTC"), 0, 0),  # in time in every zone
        (per_day(), at("01/02/2027 10:00"), 0, None),
        (per_day(), at("piątek, 15 stycznia 2027, 10:00"), 0, 0),
        (per_day("2027-11-15 23:59"), at("18. marraskuuta 2027 09:05"), 0, 0.3),
        (per_day("2027-11-15 23:59"), at("18 listopada 2027 09:05"), 0, None),  # October, in Croatian
        (per_day(), at("27/01/18 9:05"), 0, 0.3),
        (per_day(), at("18/01/27 9:05"), 0, 0.3),
        (per_day(), at("2027-01-16"), 0, 0.1),
        (per_day("2027-01-15 12:00"), at("2027-01-15"), 0, None),
        (per_day(), at("soon"), 0, None),
        (per_day(), at("2027-01-18 09:05", "2027-01-14 10:00"), 0, None),
        (per_day(), at("2027-01-13 09:05", "2027-01-14 10:00"), 0, 0),
        (per_day(), Arrival(("2027-01-20 16:12",), own_due_dates=("2027-01-19 23:59",)), 0, 0.1),
        (per_day(), Arrival(("2027-01-20 16:12",), may_be_extended=True), 0, None),
        (per_day(), Arrival(("2027-01-14 16:12",), may_be_extended=True), 0, 0),
        (per_day(), Arrival(), 0, None),
        (per_day(None), at("2027-01-14 16:12"), 0, None),
        (Deadline(flat=0.2), Arrival(), 0, None),
        (Deadline(), Arrival(), 0, 0),
        (per_day(), MARKED_ON_TIME, 0, 0),
        (per_day(), MARKED_LATE, 0, None),
        (per_day(flat=0.2), MARKED_LATE, 0, 0.2),
        (per_day(flat=0.2), at("2027-01-16 10:00"), 0, 0.1),
        (Deadline(flat=0.2), MARKED_LATE, 0, 0.2),
        (Deadline(flat=0.2), MARKED_LATE, 2, None),
        (Deadline(), MARKED_LATE, 0, 0),
        (per_day(None), arrival_of("Submitted for grading - 1 day 2 hours late"), 0, 0.2),
        (per_day(None), arrival_of("Submitted for grading - 23 hours 59 mins late - Graded"), 0, 0.1),
        (per_day(None), arrival_of("Submitted for grading - Graded"), 0, 0),
        (
            per_day(),
            arrival_of(
                "Submitted for grading - Extension granted until: Monday, 18 January 2027, 12:00 PM"
            ).joined(at("Sunday, 17 January 2027, 9:00 AM")),
            0,
            0,
        ),
    ],
)
def test_the_penalty_is_certain_or_none(deadline, arrival, extension, penalty):
    assert lateness(deadline, arrival, extension).penalty == pytest.approx(penalty)


def test_the_teachers_count_of_days_settles_it():
    assert lateness(per_day(), MARKED_LATE, 1, days_late=3).description == "Late by 2 days: 20% off"
    assert not lateness(per_day(), MARKED_LATE, days_late=0).is_late
