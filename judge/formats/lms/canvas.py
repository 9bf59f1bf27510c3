"""Canvas downloads: `NAME[_LATE]_USER_ATTACHMENT_FILE`, and `NAME[_LATE]_USER_text.html` for typed text."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median_low

from judge.files.archives import Entry
from judge.formats.lms.bundle import Bundle, Sorted
from judge.formats.lms.feedback import canvas_name
from judge.model.deadline import MARKED_LATE, MARKED_ON_TIME
from judge.model.results import Student

_TAIL = r"_(?:(?P<attachment>[1-9][0-9]{0,19})_(?P<file>.+)|(?P<typed>text|link)\.html)"
_ANONYMOUS = re.compile(rf"(?P<late>(?i:late)_)?anon_(?P<user>[A-Za-z0-9]+){_TAIL}", re.DOTALL)
_NAMED = re.compile(rf"(?P<late>_(?i:late))?_(?P<user>[1-9][0-9]{{0,19}}){_TAIL}", re.DOTALL)
_TYPED = {"text": "a text entry was sent, not a file", "link": "a link was sent, not a file"}


@dataclass(frozen=True, slots=True)
class _Reading:
    name: str
    user: str
    late: bool
    attachment: str
    file: str
    typed: str


def _readings(path: str) -> list[_Reading]:
    """Every way to split a name: digits and underscores may also belong to the student or to the file."""
    base = path.rpartition("/")[2]
    found = [("", match)] if (match := _ANONYMOUS.fullmatch(base)) else []
    for index, char in enumerate(base):
        after_mark = base[:index].lower().endswith("_late")
        if char == "_" and not after_mark and (match := _NAMED.fullmatch(base, index)):
            found.append((base[:index], match))
    return [
        _Reading(name, m["user"], bool(m["late"]), m["attachment"] or "", m["file"] or "", m["typed"] or "")
        for name, m in found
    ]


def _choose(entries: Sequence[Entry], known_ids: Collection[str]) -> list[_Reading | None]:
    """The likeliest reading of each name: a known user, or ids as long as those in the plain names."""
    options = [_readings(entry.name) for entry in entries]
    plain = [found[0] for found in options if len(found) == 1 and found[0].attachment]
    users = {found[0].user for found in options if len(found) == 1}
    user_digits = median_low([len(reading.user) for reading in plain] or [0])
    attachment_digits = median_low([len(reading.attachment) for reading in plain] or [0])

    def doubt(reading: _Reading) -> tuple[bool, int, bool]:
        odd = abs(len(reading.user) - user_digits)
        odd += abs(len(reading.attachment) - attachment_digits) if reading.attachment else 0
        unknown = reading.user not in known_ids and reading.user not in users
        return unknown, odd if plain else 0, len(reading.user) < 3

    return [min(found, key=doubt, default=None) for found in options]


def fits(entries: Sequence[Entry], known_ids: Collection[str]) -> bool:
    """Most files have Canvas's form, and their numbers behave as Canvas's do.

    `kim_2024_1_a.py` and `lab_3_20240101_a.py` have the form too, but are named by students.
    """
    loose = [entry for entry in entries if "/" not in entry.name]
    readings = [reading for reading in _choose(loose, known_ids) if reading]
    others = len({entry.name.partition("/")[0] for entry in entries}) - len(readings)
    if not readings or len(readings) < others:
        return False
    users, names = {each.user for each in readings}, {each.name or each.user for each in readings}
    attachments = {each.attachment for each in readings}
    known_users, known_attachments = (
        len(numbers.intersection(known_ids)) for numbers in (users, attachments)
    )
    if known_attachments > known_users and 2 * known_attachments > len(attachments):
        return False
    # A user has one name, few users share one, and a file name that a user repeats gets a number.
    people = {(each.user, each.name) for each in readings}
    files = {(each.user, each.file or each.typed) for each in readings}
    names_differ = 2 * len(names) > len(users) or 2 * known_users > len(users)
    is_confirmed = known_users == len(users)
    has_repeats = len(readings) - len(files) >= len(users)
    return len(people) < 1.5 * len(users) and names_differ and (is_confirmed or not has_repeats)


def sort(entries: Sequence[Entry], known_ids: Collection[str]) -> Sorted:
    """Canvas zips the current attempt only, so every file counts."""
    bundles: dict[tuple[str, str], Bundle] = {}
    strays = []
    for entry, reading in zip(entries, _choose(entries, known_ids), strict=True):
        if reading is None:
            strays.append(entry)
            continue
        student = Student(reading.user, reading.name or reading.user)
        bundle = bundles.setdefault((reading.user, reading.name), Bundle(student, entry.name))
        bundle.arrival = MARKED_LATE if reading.late or bundle.arrival.marked_late else MARKED_ON_TIME
        if reading.typed:
            bundle.if_empty = _TYPED[reading.typed]
        else:
            is_anonymous = not reading.name and bool(_ANONYMOUS.fullmatch(entry.name.rpartition("/")[2]))
            name = canvas_name(reading.name, reading.user, reading.attachment, reading.file, is_anonymous)
            if not bundle.feedback_name or name.endswith(".zip"):  # a zip can hold the whole page
                bundle.feedback_name = name
            is_repeat = any(other.name == reading.file for other in bundle.entries)
            bundle.add(entry, f"{reading.attachment}/{reading.file}" if is_repeat else reading.file)
    return list(bundles.values()), strays
