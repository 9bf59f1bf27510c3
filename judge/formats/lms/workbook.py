"""An Excel workbook's cells, as text."""

import io
import re
import warnings
from pathlib import Path
from typing import Any

from judge.model.errors import Location, UsageError
from judge.model.limits import MIB

_MAX_UNPACKED_BYTES = 128 * MIB
_MAX_ROWS, _MAX_COLUMNS = 50_000, 500  # a sheet with a formatted last cell claims a million rows


def workbook_rows(path: Path, data: bytes) -> list[list[str]]:
    """Of the sheet that was open when it was saved, as "Save as CSV" takes; else of the first with cells."""
    import zipfile

    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(info.file_size for info in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise ValueError("it is too large")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it does not know
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets.sort(key=lambda sheet: sheet is not book.active)
            return next((rows for rows in map(_rows, sheets) if any(map(any, rows))), [])
    except Exception as cause:  # openpyxl passes on whatever its zip and XML readers raise
        hint = 'Save it from the spreadsheet program as .xlsx, without a password, or as "CSV UTF-8".'
        raise UsageError(f"cannot read this workbook ({cause})", Location(str(path)), hint) from None


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs write wrong ones
    return [list(map(_text, row[:_MAX_COLUMNS])) for row in sheet.iter_rows(max_row=_MAX_ROWS)]


def _text(cell: Any) -> str:
    """As the sheet shows it, where that changes the meaning: 00123, and 85%."""
    value = cell.value
    if not isinstance(value, int | float) or isinstance(value, bool):
        return "" if value is None else str(value)
    if cell.number_format.endswith("%"):
        return f"{100 * value:.15g}%"
    text = f"{value:.15g}"
    return text.zfill(len(cell.number_format)) if re.fullmatch("0+", cell.number_format) else text
