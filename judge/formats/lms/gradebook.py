"""The teacher's Canvas gradebook export or Moodle grading worksheet, with the scores filled in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.formats.lms.roster import Table, fold, read_table
from judge.formats.lms.sheet import Row
from judge.model.classroom import Enrolled, Layout
from judge.model.results import StudentResult
from judge.model.units import counted

_NUMBER = re.compile(r"[0-9][0-9.,' ]*|(?P<scientific>[0-9]([.,][0-9]+)?[Ee]\+?[0-9]{1,2})")
_CANVAS_ID = re.compile(r"\s*\([0-9]+\)$")
_CANVAS_TOTAL = re.compile(
    r"\b(current|final) (score|points|grade)|^(override (score|grade|status)|notes)$", re.I
)


@dataclass(frozen=True, slots=True)
class Gradebook:
    lms: Layout
    table: Table
    column: int
    heading: str
    maximum: str  # as the sheet writes it

    @property
    def people(self) -> list[Enrolled]:
        return list(self.table.people.values())

    def fill(self, roll: Sequence[StudentResult], places: Mapping[int, int]) -> tuple[bytes, list[str]]:
        """The filled file, and what the teacher should know. `places` maps the roll to `people`."""
        rows, maximum = list(self.table.people), _number(self.maximum)
        comma = re.search(r",([0-9]{1,2}|[0-9]{4,})$", self.maximum)
        values: dict[Row, str] = {}
        notes = (
            [] if maximum else [f'"{self.heading}" has no maximum in the gradebook, so scores are not scaled']
        )
        for place, standing in enumerate(roll):
            who = f"{standing.student.name} ({standing.student.id})"
            if standing.score is None:
                continue
            if place not in places:
                notes.append(f"{who} matches no row of the gradebook: enter that grade yourself")
            elif rows[places[place]][self.column].upper() in ("EX", "EXCUSED"):
                notes.append(f"{who} is excused in the gradebook, and stays so")
            else:
                scale = maximum / standing.max_score if maximum and standing.max_score else 1
                values[rows[places[place]]] = f"{standing.score * scale:.2f}".replace(
                    ".", "," if comma else "."
                )
        old = {row: row[self.column] for row in values if _NUMBER.fullmatch(row[self.column])}
        if replaced := sum(_number(grade) != _number(values[row]) for row, grade in old.items()):
            notes.append(
                f'the filled gradebook changes {counted(replaced, "grade")} already in "{self.heading}"'
            )
        return self.table.sheet.edited(self.column, values), notes


def _number(text: str) -> float:
    """Either decimal mark, with any separators of thousands. 0 if it is no number."""
    if not (number := _NUMBER.fullmatch(text)):
        return 0
    if number["scientific"]:
        return float(text.replace(",", "."))
    decimals = re.fullmatch(r"(.*)[.,]([0-9]{0,2}|[0-9]{4,})", text)
    whole, fraction = decimals.groups() if decimals else (text, "")
    return float(f"{re.sub('[^0-9]', '', whole)}.{fraction}")


def read_gradebook(path: Path, column: str | None = None, titles: Sequence[str] = ()) -> Gradebook:
    """`column` is the heading to fill. Without it, a Canvas export's must be alone, or one of `titles`."""
    table = read_table(path)
    if header := table.header:
        if table.worksheet:
            return _moodle(table, header, column)
        if {"id", "section"} <= set(map(fold, header.cells)):
            return _canvas(table, header, column, titles)
    hint = "In Canvas: Grades, Export. In Moodle: the assignment's Download grading worksheet."
    raise table.sheet.error(
        "this is neither a Canvas gradebook export nor a Moodle grading worksheet", hint=hint
    )


def _canvas(table: Table, header: Row, wanted: str | None, titles: Sequence[str]) -> Gradebook:
    points = next((row for row in table.sheet.rows if "pointspossible" in map(fold, row.cells)), None)
    identity = re.compile(r"student|id|sis(user|login)id|integrationid|rootaccount|section|(last|first)name|")
    columns = [
        index
        for index, heading in enumerate(header.cells)
        if _CANVAS_ID.search(heading)
        or not (identity.fullmatch(fold(heading)) or _CANVAS_TOTAL.search(heading))
    ]
    column = _choose(table, header, columns, wanted, titles)
    return Gradebook(Layout.CANVAS, table, column, header[column], _maximum(table, points, column))


def _moodle(table: Table, header: Row, wanted: str | None) -> Gradebook:
    headings, rows = [fold(cell) for cell in header.cells], list(table.people)
    if "scale" in headings:
        raise table.sheet.error(
            "this assignment is graded on a scale", header, 'Set its grade type to "Point".'
        )
    # In any language, the maximum is one number all the way down, and the grade stands before it.
    steady = [
        index
        for index in range(2, len(headings))
        if len(numbers := {_number(row[index]) for row in rows}) == 1 and 0 not in numbers
    ]
    maximum = headings.index("maximumgrade") if "maximumgrade" in headings else max(steady, default=None)
    likely = [headings.index("grade")] if "grade" in headings else [maximum - 1] if maximum else []
    column = _choose(table, header, likely if likely and not wanted else range(1, len(headings)), wanted, ())
    stated = next((row for row in rows if maximum is not None and row[maximum]), None)
    return Gradebook(Layout.MOODLE, table, column, header[column], _maximum(table, stated, maximum))


def _maximum(table: Table, row: Row | None, column: int | None) -> str:
    text = row[column] if row and column is not None else ""
    if text and not _NUMBER.fullmatch(text):
        raise table.sheet.error(f'the maximum grade "{text}" is not a number', row)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        hint = "Write it without a separator of thousands, and with two decimals at most."
        raise table.sheet.error(f'the maximum grade "{text}" can be read in two ways', row, hint)
    return text


def _choose(
    table: Table, header: Row, columns: Sequence[int], wanted: str | None, titles: Sequence[str]
) -> int:
    def spellings(index: int) -> set[str]:
        number = _CANVAS_ID.search(header[index])
        return {
            fold(header[index]),
            fold(_CANVAS_ID.sub("", header[index])),
            fold(number[0] if number else ""),
        }

    asked = {fold(title) for title in ([wanted] if wanted else titles)} - {""}
    named = [index for index in columns if spellings(index) & asked]
    if len(found := named if named or wanted else columns) == 1:
        return found[0]
    what = f'no column is called "{wanted}"' if wanted and not named else "cannot tell which column to fill"
    choices = ", ".join(f'"{header[index]}"' for index in named or columns)
    hint = f"Give --column with one of: {choices}" if choices else "Create the assignment, then export again."
    raise table.sheet.error(what, header, hint)
