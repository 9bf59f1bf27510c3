"""The teacher's file of adjustments: scores set or changed by hand, extensions, chosen files and comments."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from judge.formats.lms.identity import ids
from judge.formats.lms.roster import fold, fold_title
from judge.formats.lms.sheet import Sheet, SheetRow, read_sheet
from judge.model.classroom import Adjustment, Assignment, HandIn
from judge.model.config import Encodings
from judge.model.errors import Location, UsageError, closest, suggestion
from judge.model.results import Student

_COLUMNS = ("id", "problem", "score", "change", "file", "extension", "days_late", "comment")
# These say who a student is, or why a row is there. They are not read, and are shown to nobody.
_FOR_THE_TEACHER = re.compile(
    r"notes?\w*|reasons?|(student|full|first|last|family|given|user|sur)?name|e?mail(address)?|login"
    r"|section|group|team"
)
_HEADINGS = {fold(name) + plural: name for name in _COLUMNS for plural in ("", "s")}
_HEADINGS |= {"studentid": "id", "extensiondays": "extension", "filename": "file"}
_MEANT = dict.fromkeys("points grade note noten mark marks".split(), "score")
_MEANT |= dict.fromkeys("bonus penalty deduction".split(), "change")
_MEANT |= {
    "feedback": "comment",
    "late": "days_late",
    "days": "extension",
    "exercise": "problem",
    "question": "problem",
}
_SET_ONCE = ("score", "file", "extension_days", "days_late")
_NUMBER = r"([0-9]{1,9}(?:[.,][0-9]*)?(?:E[+-]?[0-9]{1,2})?|[.,][0-9]+)"
_NOTHING = ("", "-", "–", "—")
_SCORE_OR_CHANGE = "Keep one: a score replaces what the tests give, and a change is added to it."


def with_adjustments(
    hand_ins: Sequence[HandIn], path: Path, assignment: Assignment, encodings: Encodings
) -> list[HandIn]:
    """Raises UsageError for a row that could be misread, or whose student is not certain."""
    sheet = read_sheet(path, encodings)
    header = max(sheet.rows[:30], key=lambda row: sum(fold(cell) in _HEADINGS for cell in row.cells))
    columns = _columns(sheet, header)
    found: defaultdict[int, list[Adjustment]] = defaultdict(list)
    for row in sheet.rows:
        is_remark = row.cells[0].startswith("#") and (columns["id"] == 0 or not any(row.cells[1:]))
        if row.line <= header.line or row.cells == header.cells or is_remark or not fold("".join(row.cells)):
            continue
        if stray := [cell for index, cell in enumerate(row.cells) if cell and not header[index]]:
            hint = f'Put a comment, or a number, that holds "{sheet.separator}" in quotation marks.'
            raise sheet.error(f'"{stray[0]}" is under no heading', row, hint)
        cells = {name: "" if row[index] in _NOTHING else row[index] for name, index in columns.items()}
        place = _student(sheet, row, cells.get("id", ""), hand_ins)
        adjustment = read_adjustment(cells, assignment, Location(sheet.path, row.line))
        for earlier in found[place]:
            _check_agrees(sheet, row, adjustment, earlier)
        found[place].append(adjustment)
    return [replace(sent, adjustments=tuple(found[place])) for place, sent in enumerate(hand_ins)]


def _columns(sheet: Sheet, header: SheetRow) -> dict[str, int]:
    hint = f"The first row holds the headings: id, and any of {', '.join(_COLUMNS[1:])}."
    if not any(_HEADINGS.get(fold(cell)) == "id" for cell in header.cells):
        raise sheet.error('there is no column "id"', header, hint)
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if fold(cell) not in _HEADINGS:
            filled = [
                row[index] for row in sheet.rows if row.line > header.line and row[index] not in _NOTHING
            ]
            # "Note" is a grade in German and in French.
            may_be_scores = fold(cell).startswith("note") and all(
                each[0].isdigit() and " " not in each for each in filled
            )
            if cell and filled and (may_be_scores or not _FOR_THE_TEACHER.fullmatch(fold(cell))):
                raise sheet.error(f'unknown column "{cell}"', header, _column_hint(cell))
            continue
        if columns.setdefault(_HEADINGS[fold(cell)], index) != index:
            raise sheet.error(f'the column "{cell}" is there twice', header, "Keep one.")
    if not columns.keys() - {"id", "problem"}:
        raise sheet.error("no column adjusts anything", header, hint)
    return columns


def _column_hint(heading: str) -> str:
    words = re.findall(r"[^\W_]+", heading.lower())
    meant = [_MEANT.get(word) or "".join(get_close_matches(word, _COLUMNS, 1, cutoff=0.75)) for word in words]
    advice = f'Did you mean "{max(meant)}"?' if any(meant) else f"The columns are {', '.join(_COLUMNS)}."
    return f'{advice} The heading of a column for yourself starts with "note".'


def _student(sheet: Sheet, row: SheetRow, identity: str, hand_ins: Sequence[HandIn]) -> int:
    """By the id in grades.csv; else by a login, an address, or that id as a spreadsheet mangles it."""
    if not identity:
        raise sheet.error("this row has no id", row, "Give each row the student's id, as in grades.csv.")
    keys = ids(HandIn(Student(re.sub(r"^([0-9]+)[.,]0+$", r"\1", identity), "")))
    if "@" in identity:  # the part before it may be another's id at another domain
        keys = {identity.casefold()}
    places = [place for place, sent in enumerate(hand_ins) if sent.student.id == identity]
    places = places or [place for place, sent in enumerate(hand_ins) if keys & ids(sent)]
    if len(places) > 1:
        names = ", ".join(hand_ins[place].student.name for place in places)
        raise sheet.error(f'the id "{identity}" fits {names}', row, "Write it exactly as in grades.csv.")
    if not places:
        known = {
            key.lower(): each.student for each in hand_ins for key in (each.student.name, each.student.id)
        }
        hint = "Use the ids of grades.csv. A student who sent nothing is known only from --roster."
        if meant := known.get(closest(identity, known)):
            hint = f'Did you mean "{meant.id}" ({meant.name})? {hint}'
        raise sheet.error(f'no student has the id "{identity}"', row, hint)
    return places[0]


def read_adjustment(given: Mapping[str, str], assignment: Assignment, where: Location) -> Adjustment:
    """Reads one row, given as its cells by column. Raises UsageError if it could be misread."""
    cells = defaultdict(str, given)
    problem = _problem(cells["problem"], assignment, where)
    if cells["file"] and problem not in (assigned.problem.name for assigned in assignment.problems):
        raise UsageError('"file" needs "problem"', where, "Say which problem this file is for.")
    in_days = "Give a number of days, such as 2."
    marked_score = unicodedata.normalize("NFKC", cells["score"])
    score = marked_score.removesuffix("!").rstrip() or marked_score
    as_final = 'Give the final score, such as 8.5 or 85%, and not a change to it. That goes under "change".'
    adjustment = Adjustment(
        where,
        problem,
        _number("score", score, "%|points?|pts?", where, as_final),
        score.endswith("%"),
        marked_score.endswith("!"),
        cells["file"].replace("\\", "/"),
        _number("extension", cells["extension"], "d|days?", where, in_days),
        _number("days_late", cells["days_late"], "d|days?", where, in_days),
        cells["comment"],
        _change(cells["change"], where),
    )
    has_deadline = assignment.deadline.due or assignment.deadline.penalises or assignment.admission.closes
    if adjustment.extension_days and not has_deadline:
        hint = 'Give an assignment file with "due" or "late", or remove the extension.'
        raise UsageError("there is no due date or late penalty to extend", where, hint)
    if adjustment.score is not None and adjustment.change:
        raise UsageError("there is both a score and a change", where, _SCORE_OR_CHANGE)
    return adjustment


def _number(column: str, cell: str, unit: str, where: Location, hint: str) -> float | None:
    if not (text := unicodedata.normalize("NFKC", cell)):
        return None
    if not (found := re.fullmatch(f"{_NUMBER} ?(?:{unit})?", text, re.IGNORECASE)):
        raise UsageError(f'the {column} "{text}" is not a number from 0 up', where, hint)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", found[1]):
        hint = "Write it without a separator of thousands, and with two decimals at most."
        raise UsageError(f'the {column} "{text}" can be read in two ways', where, hint)
    return float(found[1].replace(",", "."))


def _change(cell: str, where: Location) -> float | None:
    """A number without a sign adds points, since a spreadsheet saves +2 as 2."""
    if not (text := unicodedata.normalize("NFKC", cell)):
        return None
    hint = "Give the points to take or to add, such as -1 or +2.5."
    if not (found := re.fullmatch(f"([-−–+]?) ?({_NUMBER}) ?(?:points?|pts?)?", text, re.IGNORECASE)):
        raise UsageError(f'the change "{text}" is not a number of points', where, hint)
    points = _number("change", found[2], "", where, hint) or 0
    return points if found[1] in ("", "+") else -points


def _problem(text: str, assignment: Assignment, where: Location) -> str:
    titles = {assigned.problem.name: assigned.problem.title for assigned in assignment.problems}
    titles |= {mark.name: mark.name for mark in assignment.marks}
    if not text:
        return next(iter(titles)) if len(titles) == 1 else ""
    fitting = [name for name, title in titles.items() if fold_title(text) in map(fold_title, (name, title))]
    if text not in titles and len(fitting) != 1:
        raise UsageError(f'the assignment has no problem "{text}"', where, suggestion(text, titles))
    return text if text in titles else fitting[0]


def _check_agrees(sheet: Sheet, row: SheetRow, adjustment: Adjustment, earlier: Adjustment) -> None:
    if adjustment.problem != earlier.problem:
        return
    both, line = (adjustment, earlier), earlier.location.line
    for name in _SET_ONCE:
        values = {getattr(each, name) for each in both} - {None, ""}
        units = {each.in_percent for each in both if each.score is not None}
        if len(values) > 1 or (name == "score" and len(units) > 1):
            what = name.removesuffix("_days")
            raise sheet.error(f"line {line} gives this student another {what}", row, "Keep one of them.")
    if any(each.change for each in both) and any(each.score is not None for each in both):
        raise sheet.error(f"with line {line}, this student has a score and a change", row, _SCORE_OR_CHANGE)
    if adjustment.change and (adjustment.change, adjustment.comment) == (earlier.change, earlier.comment):
        hint = "Changes add up. If both are meant, give each a comment of its own."
        raise sheet.error(f"line {line} gives this student the same change", row, hint)
