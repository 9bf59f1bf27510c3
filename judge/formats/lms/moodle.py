"""Moodle downloads: `NAME_N_assignsubmission_file`, then `_FILE`, `_/PATH` or `/PATH`; and its statuses."""

import re
from collections.abc import Sequence

from judge.files.archives import Entry
from judge.formats.lms.bundle import Bundle, Sorted
from judge.formats.lms.feedback import moodle_name
from judge.model.deadline import DAY_SECONDS, MARKED_LATE, MARKED_ON_TIME, Arrival
from judge.model.results import Student

MARK = "_assignsubmission_"
# The default team has no number.
_ENTRY = re.compile(
    rf"(?P<stem>(?:[^/]*/)*?(?P<name>[^/]*?)(?:_(?P<id>[0-9]*))?){MARK}(?P<kind>[a-z0-9]+)(?:_?/|_|$)(?P<file>.*)",
    re.DOTALL,
)

_UNIT_SECONDS = {"year": 365 * DAY_SECONDS, "day": DAY_SECONDS, "hour": 3600, "min": 60, "sec": 1}


def arrival_of(status: str) -> Arrival:
    """Reads a worksheet's status, if it is in English, such as "Submitted - 1 day 2 hours late"."""
    extension = re.search(r"Extension granted until:? (.*?)(?: - |$)", status)
    marked = MARKED_ON_TIME if re.match(r"Submitted|Draft|Reopened", status) else Arrival()
    if late := re.search(r"[^-]*\blate\b", status):
        marked = MARKED_LATE
        if amounts := re.findall(rf"([0-9]{{1,9}}) ({'|'.join(_UNIT_SECONDS)})", late[0]):
            seconds = sum(int(count) * _UNIT_SECONDS[unit] for count, unit in amounts)
            # Moodle writes the two largest units, and leaves out the second if it is 0.
            step = max(
                (each for each in _UNIT_SECONDS.values() if each < _UNIT_SECONDS[amounts[0][1]]), default=1
            )
            marked = Arrival(seconds_late=(seconds, seconds + step - 1))
    own_due_dates = (extension[1],) if extension else ()
    return Arrival((), marked.seconds_late, own_due_dates, is_draft=status.startswith("Draft"))


def fits(entries: Sequence[Entry]) -> bool:
    marked = {
        entry.name.partition("/")[0] for entry in entries if MARK in "/".join(entry.name.split("/")[:2])
    }
    return bool(marked) and 2 * len(marked) >= len({entry.name.partition("/")[0] for entry in entries})


def sort(entries: Sequence[Entry]) -> Sorted:
    bundles: dict[Student, Bundle] = {}
    strays = []
    for entry in entries:
        if MARK not in entry.name or not (match := _ENTRY.fullmatch(entry.name)):
            strays.append(entry)
            continue
        student = Student(match["id"] or match["name"], match["name"])
        bundle = bundles.setdefault(student, Bundle(student, f"{match['stem']}{MARK}file"))
        bundle.feedback_name = moodle_name(student.name, match["id"]) if match["id"] else ""
        if match["kind"] == "file":
            bundle.add(entry, match["file"])
        else:
            bundle.if_empty = "online text was sent, not a file"
    return list(bundles.values()), strays
