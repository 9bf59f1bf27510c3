"""CSV files as spreadsheets and LMSs save them, with the place of every cell, so that one can be changed.

The `csv` module reads them too, but cannot write back the bytes that it read.
"""

import codecs
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from judge.files.text import decode, read_limited
from judge.model.errors import Location, UsageError
from judge.model.limits import MIB

MAX_BYTES = 16 * MIB
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: tuple[str, ...]  # unquoted and trimmed
    spans: tuple[tuple[int, int], ...]  # in the sheet's text, with any quotes

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    path: str
    data: bytes
    text: str  # with its byte order mark and line ends
    encoding: str
    separator: str
    rows: tuple[Row, ...]  # none is blank

    def error(self, message: str, row: Row | None = None, hint: str = "") -> UsageError:
        return UsageError(message, Location(self.path, row.line if row else 0), hint)

    def edited(self, column: int, values: Mapping[Row, str]) -> bytes:
        """The file with these cells of one column replaced, and every other byte as it was."""
        pieces, done, done_bytes = [], 0, 0
        for row in sorted(values, key=lambda row: row.line):
            start, end = row.spans[column] if column < len(row.spans) else (row.spans[-1][1],) * 2
            quoted = self.text.startswith('"', start, end) or self.separator in values[row]
            cell = self.separator * (column + 1 - len(row.spans)) + (
                f'"{values[row]}"' if quoted else values[row]
            )
            kept = len(self.text[done:start].encode(self.encoding))
            pieces += [self.data[done_bytes : done_bytes + kept], cell.encode(self.encoding)]
            done, done_bytes = end, done_bytes + kept + len(self.text[start:end].encode(self.encoding))
        return b"".join(pieces) + self.data[done_bytes:]


def read_sheet(path: Path) -> Sheet:
    data = read_limited(path, MAX_BYTES)
    if data.startswith(_WORKBOOKS):
        hint = 'Save it from the spreadsheet program as "CSV UTF-8", and give that file.'
        raise UsageError("this is a workbook, not a CSV file", Location(str(path)), hint)
    encoding = decode(data)[1].removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # with a byte order named, the codec leaves the mark in the text
        encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    text = data.decode(encoding)
    start = len(text) - len(text.lstrip("\ufeff"))
    if declared := _SEPARATOR_LINE.match(text, start):
        separator, start = declared[1], declared.end()
    else:
        separator = max("\t;,|", key=lambda mark: _regularity(text, start, mark))
    sheet = Sheet(str(path), data, text, encoding, separator, tuple(_rows(text, start, separator)))
    for row in sheet.rows:
        for begin, end in row.spans:
            if text.startswith('"', begin, end) and text.count('"', begin, end) == 1:
                raise sheet.error("a quotation mark opens here and never closes", row)
    if not sheet.rows:
        raise sheet.error("the file is empty")
    return sheet


def _regularity(text: str, start: int, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    widths = Counter(len(row.cells) for row in islice(_rows(text, start, separator), 100))
    return max((count for width, count in widths.items() if width > 1), default=0)


def _rows(text: str, position: int, separator: str) -> Iterator[Row]:
    mark = re.escape(separator)
    cell = re.compile(rf'( *"((?:[^"]|"")*+)" *|[^{mark}\r\n]*)({mark}|\r*\n|\r|\Z)')
    line = 1 + text.count("\n", 0, position)
    while position < len(text):
        start, cells, spans = position, [], []
        while match := cell.match(text, position):
            value = match[1] if match[2] is None else match[2].replace('""', '"')
            cells.append(_tidy(value))
            spans.append(match.span(1))
            position = match.end()
            if match[3] != separator:
                break
        if any(cells):
            yield Row(line, tuple(cells), tuple(spans))
        line += len(re.findall(r"\r*\n|\r", text[start:position]))


def _tidy(value: str) -> str:
    """Without stray spaces, and without the guards that keep `00123` as text in Excel."""
    value = " ".join(unicodedata.normalize("NFC", re.sub("[\0\u200b\ufeff]", "", value)).split())
    guarded = re.fullmatch(r"""="([^"]*)"|'([-+=@0-9].*)""", value)
    return guarded[1] or guarded[2] or "" if guarded else value
