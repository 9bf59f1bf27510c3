"""A line of text, with its spaces."""

from __future__ import annotations

import string
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from judge.expressions.terms import Values
from judge.fields.cursor import Cursor
from judge.fields.word import CHARS, PATTERN, String
from judge.files.schema import Keys, described

# Shrinking moves towards the first character, and patterns of the two extremes use the first and the last.
PRINTABLE = f"{string.ascii_letters}{string.digits}{string.punctuation} "


@dataclass(frozen=True)
class Line(String):
    """Its value is a str: the whole line, or what follows the other fields on it."""

    key = "line"
    options: ClassVar[Keys] = {
        "line": described("Text up to the end of the line, with a length in this range. Spaces are kept."),
        "chars": CHARS,
        "pattern": PATTERN,
    }
    usual_chars = PRINTABLE
    has_spaces = True

    def reads_to_end_of(self) -> Literal["line"]:
        return "line"

    def read(self, cursor: Cursor, scope: Values) -> Any:
        line, token = cursor.position()
        try:
            return cursor.rest_of_line(self.name).decode()
        except UnicodeError:
            raise cursor.error(f"{self.name} is not UTF-8 text", line, token) from None
