"""The teacher's Canvas gradebook export or Moodle grading worksheet, with the scores filled in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from judge.formats.lms.feedback import with_feedback_comment
from judge.formats.lms.roster import ClassList, dated_columns, fold, fold_title, read_class_list
from judge.formats.lms.sheet import SheetRow
from judge.model.classroom import DownloadLayout, Enrolled
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.results import StudentResult
from judge.model.units import counted

_NUMBER = re.compile(r"[0-9][0-9.,' ]*|(?P<scientific>[0-9]([.,][0-9]+)?[Ee]\+?[0-9]{1,2})")
_CANVAS_ID = re.compile(r"\s*[(（][0-9]+[)）]$")
_CANVAS_IDENTITY = re.compile(
    r"student|id|sis(user|login)id|integrationid|rootaccount|section|(last|first)name"
)
_CANVAS_TOTAL = re.compile(
    r"\b(current|final) (score|points|grade)|^(override (score|grade|status)|notes)$", re.I
)


@dataclass(frozen=True)
class Gradebook:
    lms: DownloadLayout
    table: ClassList
    column: int
    heading: str
    maximum: str  # as the sheet writes it

    @property
    def people(self) -> list[Enrolled]:
        """Canvas writes N/A for a student whom the assignment is not set for."""
        rows = self.table.people.items()
        return [replace(person, exempt=row[self.column].upper() == "N/A") for row, person in rows]

    @property
    def scale_is_known(self) -> bool:
        return bool(_number(self.maximum))

    def foreign_grade(self, place: int, result: StudentResult) -> str:
        """Returns the grade in a row of `people`, if it is none that the judge has given this student."""
        old = self._rows[place][self.column]
        if result.score is None or old.upper() in ("", "-", "EX", "EXCUSED", "N/A"):
            return ""
        own = {_number(self._cell(score, result)) for score in (result.score, *result.earlier_scores)}
        return "" if _NUMBER.fullmatch(old) and _number(old) in own else old

    def fill(self, students: Sequence[StudentResult], places: Mapping[int, int]) -> tuple[bytes, list[str]]:
        """Returns the file to upload, and notes for the teacher. `places` maps `students` to `people`."""
        filled: dict[SheetRow, dict[int, str]] = {}
        notes, changed = [], []
        for place, result in enumerate(students):
            who = f"{result.student.name} ({result.student.id})"
            if result.score is None:
                continue
            if place not in places:
                notes.append(f"{who} matches no row of the gradebook: enter that grade yourself")
                continue
            row = self._rows[places[place]]
            old = row[self.column]
            if old.upper() in ("EX", "EXCUSED"):
                notes.append(f"{who} is excused in the gradebook, and stays so")
            elif old.upper() == "N/A":
                notes.append(f"{who} has N/A in the gradebook: assign the work to them, and export again")
            elif self._is_locked(row):
                notes.append(f"Moodle has locked the grade of {who}: unlock it, and download again")
            else:
                new = self._cell(result.score, result)
                filled[row] = {self.column: new}
                if (column := self._feedback_column) is not None:
                    filled[row][column] = with_feedback_comment(
                        "".join(row.raw_cells[column : column + 1]), result
                    )
                if old not in ("", "-") and not (_NUMBER.fullmatch(old) and _number(old) == _number(new)):
                    changed.append(f"{who} {old} -> {new}")
        if changed:
            count = counted(len(changed), "grade")
            notes.append(
                f'the filled gradebook changes {count} already in "{self.heading}": {"; ".join(changed)}'
            )
        return self._with_cells(filled), notes

    @cached_property
    def _rows(self) -> list[SheetRow]:
        return list(self.table.people)

    def _cell(self, score: float, result: StudentResult) -> str:
        maximum = _number(self.maximum)
        scale = maximum / result.max_score if maximum and result.max_score else 1
        decimal_mark = "," if re.search(r",([0-9]{1,2}|[0-9]{4,})$", self.maximum) else "."
        return f"{score * scale:.2f}".replace(".", decimal_mark)

    @property
    def _feedback_column(self) -> int | None:
        """In any language, Moodle's "Feedback comments" follows "Last modified (grade)"."""
        header = self.table.header
        if not header or self.lms is not DownloadLayout.MOODLE:
            return None
        if "feedbackcomments" in (headings := list(map(fold, header.cells))):
            return headings.index("feedbackcomments")
        dated = dated_columns(header)
        is_translated = len(dated) >= 2 and "lastmodifiedgrade" not in headings
        return dated[-1] + 1 if is_translated and header[dated[-1] + 1] and dated[-1] >= self.column else None

    def _is_locked(self, row: SheetRow) -> bool:
        """Moodle skips such a row without a word."""
        assert self.table.header
        return ("Grade can be changed", "No") in zip(self.table.header.cells, row.cells, strict=False)

    def _with_cells(self, filled: Mapping[SheetRow, dict[int, str]]) -> bytes:
        """Canvas imports every cell that differs, so other assignments' columns would undo newer grades."""
        header = self.table.header
        assert header
        columns = list(range(len(header.cells)))
        if self.lms is DownloadLayout.CANVAS:
            columns = [
                *(index for index in columns if _CANVAS_IDENTITY.fullmatch(fold(header[index]))),
                self.column,
            ]
        rows = []
        for row in self.table.sheet.rows[self.table.sheet.rows.index(header) :]:
            cells = dict(enumerate(row.raw_cells)) | filled.get(row, {})
            rows.append([cells.get(index, "") for index in columns])
        return self.table.sheet.written_alike(rows)


def _number(text: str) -> float:
    """Either decimal mark, with any separators of thousands. 0 if it is no number."""
    if not (number := _NUMBER.fullmatch(text)):
        return 0
    if number["scientific"]:
        return float(text.replace(",", "."))
    decimals = re.fullmatch(r"(.*)[.,]([0-9]{0,2}|[0-9]{4,})", text)
    whole, fraction = decimals.groups() if decimals else (text, "")
    return float(f"{re.sub('[^0-9]', '', whole)}.{fraction}")


def read_gradebook(
    path: Path,
    column: str | None = None,
    titles: Sequence[str] = (),
    encodings: Encodings = DEFAULT_ENCODINGS,
) -> Gradebook:
    """`column` is the heading to fill. Without it, a Canvas export's must be one of `titles`."""
    table = read_class_list(path, encodings)
    if header := table.header:
        if table.worksheet:
            return _moodle(table, header, column)
        if table.lms is DownloadLayout.CANVAS:
            return _canvas(table, header, column, titles)
    hint = "In Canvas: Grades, Export. In Moodle: the assignment's Download grading worksheet."
    raise table.sheet.error(
        "this is neither a Canvas gradebook export nor a Moodle grading worksheet", hint=hint
    )


def _canvas(table: ClassList, header: SheetRow, wanted: str | None, titles: Sequence[str]) -> Gradebook:
    points = next((row for row in table.sheet.rows if "pointspossible" in map(fold, row.cells)), None)
    columns = [
        index
        for index, heading in enumerate(header.cells)
        if _CANVAS_ID.search(heading)
        or not (
            not fold(heading) or _CANVAS_IDENTITY.fullmatch(fold(heading)) or _CANVAS_TOTAL.search(heading)
        )
    ]
    column = _choose(table, header, columns, wanted, titles)
    return Gradebook(DownloadLayout.CANVAS, table, column, header[column], _maximum(table, points, column))


def _moodle(table: ClassList, header: SheetRow, wanted: str | None) -> Gradebook:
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
    return Gradebook(DownloadLayout.MOODLE, table, column, header[column], _maximum(table, stated, maximum))


def _maximum(table: ClassList, row: SheetRow | None, column: int | None) -> str:
    text = row[column] if row and column is not None else ""
    if text and not _NUMBER.fullmatch(text):
        raise table.sheet.error(f'the maximum grade "{text}" is not a number', row)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        hint = "Write it without a separator of thousands, and with two decimals at most."
        raise table.sheet.error(f'the maximum grade "{text}" can be read in two ways', row, hint)
    return text


def _choose(
    table: ClassList, header: SheetRow, columns: Sequence[int], wanted: str | None, titles: Sequence[str]
) -> int:
    def spellings(index: int) -> set[str]:
        number = _CANVAS_ID.search(header[index])
        ways = header[index], _CANVAS_ID.sub("", header[index]), number[0] if number else ""
        return set(map(fold_title, ways))

    asked = {fold_title(title) for title in ([wanted] if wanted else titles)} - {""}
    named = [index for index in columns if spellings(index) & asked]
    if len(found := named if asked else columns) == 1:
        return found[0]
    title = wanted or next(iter(titles), "")
    what = f'no column is called "{title}"' if title and not named else "cannot tell which column to fill"
    choices = ", ".join(f'"{header[index]}"' for index in named or columns)
    hint = "Create the assignment, then export again"
    hint += f"; or give --column with one of: {choices}" if choices else "."
    raise table.sheet.error(what, header, hint)
