"""CSV files and workbooks, as spreadsheets and LMSs save them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from judge.files.text import decode, read_limited
from judge.formats.lms.workbook import workbook_rows
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.errors import Location, UsageError
from judge.model.limits import MIB

MAX_BYTES = 16 * MIB
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SheetRow:
    line: int
    cells: tuple[str, ...]  # trimmed
    raw_cells: tuple[str, ...]
    text: str

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    path: str
    encoding: str
    separator: str
    line_end: str
    rows: tuple[SheetRow, ...]  # none is blank

    def error(self, message: str, row: SheetRow | None = None, hint: str = "") -> UsageError:
        return UsageError(message, Location(self.path, row.line if row else 0), hint)

    def written_alike(self, rows: Iterable[Sequence[str]]) -> bytes:
        """Other rows, with this file's encoding, separator and line ends."""
        text = io.StringIO(newline=self.line_end)
        csv.writer(text, delimiter=self.separator, lineterminator="\n").writerows(rows)
        return text.getvalue().encode(self.encoding, "xmlcharrefreplace")


def read_sheet(path: Path, encodings: Encodings = DEFAULT_ENCODINGS) -> Sheet:
    data = read_limited(path, MAX_BYTES)
    if data.startswith(_WORKBOOKS):
        return _workbook(path, data)
    text, encoding = decode(data, encodings)
    csv.field_size_limit(MAX_BYTES)  # a Moodle worksheet holds each student's online text
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = max("\t;,|", key=lambda mark: _regularity(text, mark))
    sheet = Sheet(
        str(path), encoding, separator, "\r\n" if b"\r" in data else "\n", tuple(_rows(text, separator))
    )
    for row in sheet.rows:
        if _has_open_quote(row, separator):
            raise sheet.error("a quotation mark opens here and never closes", row)
    if not sheet.rows:
        raise sheet.error("the file is empty")
    return sheet


def _workbook(path: Path, data: bytes) -> Sheet:
    rows = [
        SheetRow(line, tuple(map(_tidy, cells)), tuple(cells), "")
        for line, cells in enumerate(workbook_rows(path, data), 1)
    ]
    sheet = Sheet(str(path), "utf-8", ",", "\r\n", tuple(row for row in rows if any(row.cells)))
    if not sheet.rows:
        raise sheet.error("the file is empty")
    return sheet


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    widths = Counter(len(row.cells) for row in islice(_rows(text, separator), 100))
    return max((count for width, count in widths.items() if width > 1), default=0)


def _rows(text: str, separator: str) -> Iterator[SheetRow]:
    lines = io.StringIO(text).readlines()
    is_padded = re.search(rf'(?m)(^|{re.escape(separator)}) +"(?!")', text) is not None
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=is_padded)
    start = 0
    for raw_cells in reader:
        if any(cells := tuple(map(_tidy, raw_cells))):
            yield SheetRow(start + 1, cells, tuple(raw_cells), "".join(lines[start : reader.line_num]))
        start = reader.line_num


def _has_open_quote(row: SheetRow, separator: str) -> bool:
    """The lenient reader takes the following rows into such a cell, and their students would be lost."""
    if not any("\n" in cell for cell in row.raw_cells):
        return False
    try:
        unpadded = re.sub(r'" +', '"', row.text)
        list(csv.reader([unpadded], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _tidy(value: str) -> str:
    """Without stray spaces, and without the guards that keep `00123` as text in Excel."""
    value = " ".join(unicodedata.normalize("NFC", re.sub("[\0\u200b\ufeff]", "", value)).split())
    guarded = re.fullmatch(r"""="([^"]*)"|'([-+=@0-9].*)""", value)
    return guarded[1] or guarded[2] or "" if guarded else value
