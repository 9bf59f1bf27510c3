"""Moodle downloads: `NAME_N_assignsubmission_file`, then `_FILE`, `_/PATH` or `/PATH`."""

import re
from collections.abc import Sequence

from judge.files.archives import Entry
from judge.formats.lms.bundle import Bundle, Sorted
from judge.model.results import Student

MARK = "_assignsubmission_"
# The default team has no number.
_ENTRY = re.compile(
    rf"(?P<stem>(?:[^/]*/)*?(?P<name>[^/]*?)(?:_(?P<id>[0-9]*))?){MARK}(?P<kind>[a-z0-9]+)(?:_?/|_|$)(?P<file>.*)",
    re.DOTALL,
)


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
        if match["kind"] == "file":
            bundle.add(entry, match["file"])
        else:
            bundle.if_empty = "online text was sent, not a file"
    return list(bundles.values()), strays
