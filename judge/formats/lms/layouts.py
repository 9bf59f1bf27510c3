"""From a class download, zipped or not, to what each student handed in. No entry goes unaccounted for."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.files.archives import Entry, file_entry, is_junk, list_folder, list_zip
from judge.files.text import natural_key
from judge.formats.lms import blackboard, canvas, moodle
from judge.formats.lms.bundle import Bundle
from judge.model.classroom import DownloadLayout, HandIn
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.errors import Location, SubmissionError, UsageError
from judge.model.results import Student

# Beside the students' work, these are the teacher's or the LMS's.
_PAPERWORK = re.compile(
    r"(readme|licen[cs]e)(\.\w+)?|index\.html?|[^/]*\.(csv|tsv|xlsx?|ods|ya?ml|json)", re.I
)
_PROGRAM_PARTS = frozenset("main solution src include makefile cmakelists".split())


@dataclass(frozen=True, slots=True)
class Download:
    layout: DownloadLayout
    hand_ins: tuple[HandIn, ...]
    notes: tuple[str, ...] = ()


def read_class(
    path: Path,
    layout: DownloadLayout | None = None,
    known_ids: Collection[str] = (),
    leave_out: Collection[Path] = (),
    encodings: Encodings = DEFAULT_ENCODINGS,
) -> Download:
    """Sorts the entries by student, without reading their programs.

    `known_ids`, of students and teams, settles names that can be read in two ways.
    """
    entries, paperwork = _unwrap(_list(path, leave_out, encodings), layout, known_ids)
    is_detected = layout is None
    layout = layout or _lms(entries, known_ids) or _plain_layout(entries)
    if layout is DownloadLayout.CANVAS:
        bundles, strays = canvas.sort(entries + paperwork, known_ids)
    elif layout is DownloadLayout.MOODLE:
        bundles, strays = moodle.sort(entries + paperwork)
    elif layout is DownloadLayout.BLACKBOARD:
        bundles, strays = blackboard.sort(entries + paperwork, known_ids, encodings)
    else:
        bundles, strays = _by_name(entries), paperwork
    if not bundles:
        what = f"has a name in the {layout} layout" if entries else "is a submission"
        raise UsageError(f"nothing here {what}", Location(str(path)), "Give the LMS download, or its folder.")
    # A folder may be a whole section's, and `lab_3_ID_NAME.py` looks like the uploads of Canvas's user 3.
    may_merge = is_detected and layout in (DownloadLayout.FOLDERS, DownloadLayout.CANVAS)
    hand_ins = [replace(bundle.hand_in(str(path), encodings), may_be_several=may_merge) for bundle in bundles]
    unknown = [entry for entry in strays if not entry.name.endswith("/") and entry not in paperwork]
    for bundle in _by_name(unknown, whole_names=True):
        cause = next((entry.refusal for entry in bundle.entries if entry.refusal), "")
        trouble = f'"{bundle.path}" {cause or f"has no {layout.title()} name, so its student is unknown"}'
        trouble += "" if cause else ". Name it as the others are named"
        hand_ins.append(replace(bundle.hand_in(str(path), encodings), trouble=trouble))
    notes = tuple(
        f'"{entry.name}" is not a submission, and was left out' for entry in strays if entry in paperwork
    )
    return Download(layout, tuple(sorted(hand_ins, key=lambda sent: natural_key(sent.student.name))), notes)


def _is_clutter(part: str) -> bool:
    """Junk, unless it is the Moodle folder of a student whose first name is recorded as a dot."""
    return is_junk(part) and (moodle.MARK not in part or part.startswith("._"))


def _list(path: Path, leave_out: Collection[Path], encodings: Encodings) -> list[Entry]:
    """Files and folders: a student whose folder is empty, or holds only junk, must still be seen."""
    if not path.exists():
        raise UsageError("no such file or folder", Location(str(path)))
    if not path.is_dir():
        try:
            return _without_clutter(list_zip(path, str(path), everything=True, encodings=encodings))
        except SubmissionError as error:
            hint = "Give the zip from the LMS, or a folder. Unpack other archives first."
            raise UsageError(error.message, error.location, hint) from None
    root = path.resolve()
    inside = [other.resolve() for other in leave_out if other.resolve().is_relative_to(root)]
    ours = tuple(f"{other.relative_to(root)}/" for other in inside)
    entries = [
        entry
        for entry in list_folder(path, skip=_is_clutter, with_folders=True, encodings=encodings)
        if not f"{entry.name}/".startswith(ours)
    ]
    work = [entry.name for entry in entries if not _PAPERWORK.fullmatch(entry.name)]
    if len(work) == 1 and work[0].lower().endswith(".zip") and not file_entry(path / work[0], "").refusal:
        try:
            inner = _without_clutter(list_zip(path / work[0], work[0], everything=True, encodings=encodings))
        except SubmissionError:
            return entries  # one student's broken zip
        return inner if _lms(inner) else entries
    return entries


def _without_clutter(entries: list[Entry]) -> list[Entry]:
    kept = []
    for entry in entries:
        parts = entry.name.split("/")
        first = next((index for index, part in enumerate(parts) if _is_clutter(part)), None)
        if first is None or ".." in parts:
            kept.append(entry)
        elif first:
            kept.append(Entry("/".join(parts[:first]) + "/", 0, bytes))
    return kept


def _lms(entries: Sequence[Entry], known_ids: Collection[str] = ()) -> DownloadLayout | None:
    usable = [entry for entry in entries if not _escapes(entry)]
    if moodle.fits(usable):
        return DownloadLayout.MOODLE
    if blackboard.fits(usable):
        return DownloadLayout.BLACKBOARD
    return DownloadLayout.CANVAS if canvas.fits(usable, known_ids) else None


def _plain_layout(entries: Sequence[Entry]) -> DownloadLayout:
    tops = {"".join(entry.name.partition("/")[:2]) for entry in entries}
    return (
        DownloadLayout.FOLDERS
        if 2 * sum(top.endswith("/") for top in tops) >= len(tops)
        else DownloadLayout.FILES
    )


def _escapes(entry: Entry) -> bool:
    return entry.name.startswith(("/", "../"))


def _unwrap(
    entries: list[Entry], layout: DownloadLayout | None, known_ids: Collection[str]
) -> tuple[list[Entry], list[Entry]]:
    """Steps into a folder that holds the whole class. Returns its entries, and the paperwork on the way."""
    paperwork = [entry for entry in entries if _PAPERWORK.fullmatch(entry.name)]
    escaping = [entry for entry in entries if _escapes(entry)]
    rest = [entry for entry in entries if not _escapes(entry) and not _PAPERWORK.fullmatch(entry.name)]
    tops = {"".join(entry.name.partition("/")[:2]) for entry in rest}
    if len(tops) == 1 and (top := tops.pop()).endswith("/") and moodle.MARK not in top:
        inner = [replace(entry, name=entry.name[len(top) :]) for entry in rest if entry.name != top]
        inner, more = _unwrap(inner, layout, known_ids)
        holds_known = any(bundle.student.id in known_ids for bundle in _by_name(inner))
        if top[:-1] not in known_ids and (holds_known or _is_class(inner, layout)):
            return inner + escaping, paperwork + more
    return rest + escaping, paperwork


def _is_class(entries: Sequence[Entry], layout: DownloadLayout | None) -> bool:
    """Whether a lone folder holds a class, rather than one student's program."""
    if layout is DownloadLayout.FOLDERS and any("/" not in entry.name for entry in entries):
        return False
    tops = (entry.name.lower().partition("/") for entry in entries)
    stems = {top if slash else _stem(top) for top, slash, _ in tops}
    return _lms(entries) is not None or len(stems - _PROGRAM_PARTS) > (4 if stems & _PROGRAM_PARTS else 1)


def _by_name(entries: Sequence[Entry], whole_names: bool = False) -> list[Bundle]:
    """A student for each folder, and for each name of the loose files: `ann.cpp` and `ann.h` go together."""
    bundles: dict[str, Bundle] = {}
    for entry in entries:
        top, slash, rest = (entry.name, "", "") if _escapes(entry) else entry.name.partition("/")
        name = top if slash or whole_names or _escapes(entry) else _stem(top)
        bundles.setdefault(name, Bundle(Student(name, name), top)).add(entry, rest if slash else top)
    return list(bundles.values())


def _stem(name: str) -> str:
    """`jane.doe.py`, `jane.doe.py.txt` and `jane.doe.tar.gz` are all Jane's."""
    return (
        re.sub(r"(\.(c|cc|cpp|java|py|js|rs|tar)(?=\.(txt|gz|zip)$))?\.[^.]*$", "", name, flags=re.I) or name
    )
