"""Canvas downloads: `NAME[_LATE]_USER_ATTACHMENT_FILE`, and `NAME[_LATE]_USER_text.html` for typed text."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from statistics import median_low

from judge.files.archives import Entry
from judge.files.text import natural_key
from judge.formats.lms.bundle import Bundle, Sorted
from judge.model.results import Student

_TAIL = r"_(?:(?P<attachment>[1-9][0-9]{0,19})_(?P<file>.+)|(?P<typed>text|link)\.html)"
_ANONYMOUS = re.compile(rf"(?P<late>(?i:late)_)?anon_(?P<user>[A-Za-z0-9]+){_TAIL}", re.DOTALL)
_NAMED = re.compile(rf"(?P<late>_(?i:late))?_(?P<user>[1-9][0-9]{{0,19}}){_TAIL}", re.DOTALL)
_REPEAT = re.compile(r"-[1-9][0-9]?(?=\.|$)")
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


def fits(entries: Sequence[Entry]) -> bool:
    """Most files have Canvas's form, and no id has two names, as in `kim_2024_1_a.py`, `lee_2024_2_a.py`."""
    loose = [entry for entry in entries if "/" not in entry.name]
    readings = [reading for reading in _choose(loose, ()) if reading]
    others = len({entry.name.partition("/")[0] for entry in entries}) - len(readings)
    users, people = {r.user for r in readings}, {(r.user, r.name) for r in readings}
    return bool(readings) and len(readings) >= others and 2 * len(users) > len(people)


def sort(
    entries: Sequence[Entry], known_ids: Collection[str], owners: Callable[[str], frozenset[int]]
) -> Sorted:
    bundles: dict[tuple[str, str], Bundle] = {}
    uploads: dict[tuple[str, str], list[tuple[_Reading, Entry]]] = {}
    strays = []
    for entry, reading in zip(entries, _choose(entries, known_ids), strict=True):
        if reading is None:
            strays.append(entry)
            continue
        key = reading.user, reading.name
        bundle = bundles.setdefault(
            key, Bundle(Student(reading.user, reading.name or reading.user), entry.name)
        )
        bundle.late |= reading.late
        if reading.typed:
            bundle.if_empty = _TYPED[reading.typed]
        else:
            uploads.setdefault(key, []).append((reading, entry))
    for key, files in uploads.items():
        _keep_latest(bundles[key], files, owners)
    return list(bundles.values()), strays


def _keep_latest(
    bundle: Bundle, uploads: list[tuple[_Reading, Entry]], owners: Callable[[str], frozenset[int]]
) -> None:
    """Canvas turns a repeated `util.h` into `util-1.h`. The latest counts, under its first name."""
    versions: dict[str, list[Entry]] = {}
    for reading, entry in sorted(
        uploads, key=lambda pair: (int(pair[0].attachment), len(pair[0].file), natural_key(pair[0].file))
    ):
        bundle.path = entry.name
        versions.setdefault(_first_name(reading.file, owners), []).append(replace(entry, name=reading.file))
    choices = []
    for name, (*earlier, latest) in versions.items():
        bundle.add(latest, name)
        if name != latest.name:
            bundle.renamed[name] = latest.name
        if earlier:
            choices.append(f"{latest.name}, which replaces {', '.join(entry.name for entry in earlier)}")
    bundle.attempt = "; ".join(choices)


def _first_name(name: str, owners: Callable[[str], frozenset[int]]) -> str:
    """Takes off `-1`, unless it says which problem the file is for."""
    while numbers := list(_REPEAT.finditer(name)):
        shorter = name[: numbers[-1].start()] + name[numbers[-1].end() :]
        if not shorter.partition(".")[0] or (owners(name) and owners(name) != owners(shorter)):
            break
        name = shorter
    return name
