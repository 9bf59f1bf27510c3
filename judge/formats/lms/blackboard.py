"""Blackboard downloads: `TITLE_USER_attempt_TIME_FILE`, and a receipt `TITLE_USER_attempt_TIME.txt`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from judge.files.archives import Entry
from judge.files.text import decode
from judge.formats.lms.bundle import Bundle, Sorted
from judge.model.config import Encodings
from judge.model.deadline import Arrival
from judge.model.errors import SubmissionError
from judge.model.limits import MIB
from judge.model.results import Student

# The word "attempt" and the receipt's labels may be translated, so neither is relied on.
_ENTRY = re.compile(r"(?P<stem>.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))", re.DOTALL)
_FIELD = re.compile(r"^[^:：\n]*[:：][ \t]*(.*?)[ \t]*$", re.MULTILINE)
_PERSON = re.compile(r"(.*?) ?\(([^()]+)\)")


@dataclass(slots=True)
class _Attempt:
    path: str
    files: dict[str, str] = field(default_factory=dict)  # stored name: the student's name for it


def _base(entry: Entry) -> str:
    return entry.name.rpartition("/")[2]


def fits(entries: Sequence[Entry]) -> bool:
    marked = sum("/" not in entry.name and bool(_ENTRY.fullmatch(entry.name)) for entry in entries)
    return marked > 0 and 2 * marked >= len({entry.name.partition("/")[0] for entry in entries})


def _receipt_values(entry: Entry, encodings: Encodings) -> list[str]:
    try:
        return (
            _FIELD.findall(decode(entry.read(), encodings)[0])
            if entry.size <= MIB and not entry.refusal
            else []
        )
    except SubmissionError:
        return []  # the file names still say whose attempt it is


def sort(entries: Sequence[Entry], known_ids: Collection[str], encodings: Encodings) -> Sorted:
    stored = {_base(entry): entry for entry in entries}
    attempts: dict[str, dict[str, _Attempt]] = {}
    students: dict[str, Student] = {}
    altered = set()
    for entry in entries:
        if not (match := _ENTRY.fullmatch(_base(entry))):
            continue
        stem = match["stem"]
        attempt = attempts.setdefault(stem, {}).setdefault(match["time"], _Attempt(entry.name))
        if match["file"]:
            attempt.path = entry.name
            attempt.files.setdefault(_base(entry), match["file"])
            continue
        values = _receipt_values(entry, encodings)
        if values and (person := _PERSON.fullmatch(values[0])) and stem.endswith(f"_{person[2]}"):
            students[stem] = Student(person[2], person[1] or person[2])
        for original, name in pairwise(values):
            # A receipt quotes the student's comments, which must not claim another student's file.
            if name in stored and (name.startswith(_base(entry)[:-4] + "_") or not _ENTRY.fullmatch(name)):
                attempt.files[name] = re.split(r"[/\\]", original)[-1] or name
                altered.add(name)
    title = _title(attempts, students, known_ids)
    bundles = []
    for stem, by_time in attempts.items():
        user = stem.removeprefix(title)
        bundles.append(_latest(students.get(stem, Student(user, user)), by_time, stored))
    return bundles, [e for e in entries if _base(e) not in altered and not _ENTRY.fullmatch(_base(e))]


def _title(stems: Collection[str], students: dict[str, Student], known_ids: Collection[str]) -> str:
    """What precedes every username. Both may hold underscores, so receipts and the roster speak first."""
    for stem, student in students.items():
        return stem.removesuffix(student.id)
    first = min(stems, default="")
    starts = (first[: index + 1] for index, char in enumerate(first) if char == "_")
    titles = [start for start in starts if all(stem.startswith(start) for stem in stems)]
    return max(titles[::-1], key=lambda t: sum(stem[len(t) :] in known_ids for stem in stems), default="")


def _latest(student: Student, by_time: dict[str, _Attempt], stored: dict[str, Entry]) -> Bundle:
    time = max(by_time)
    bundle = Bundle(student, by_time[time].path, if_empty="text or a comment was sent, not a file")
    bundle.attempt = f"{time[:10]} {time[11:].replace('-', ':')}"
    bundle.arrival = Arrival((bundle.attempt,))
    if len(by_time) > 1:
        bundle.attempt += f", the latest of {len(by_time)}"
        bundle.if_empty = f"the latest of {len(by_time)} attempts has no file"
    for name, original in by_time[time].files.items():
        bundle.add(stored[name], original)
    return bundle
