"""A position in an input or an output, which hands out tokens and says where a fault lies."""

import re
from itertools import islice

from judge.fields.block import shown
from judge.model.errors import InvalidInputError, Location

_WORD = re.compile(rb"\S+")


def decoded(token: bytes) -> str:
    return token.decode("utf-8", "backslashreplace")


class Cursor:
    """With `wraps`, tokens may be spread over lines in any way. Otherwise each line must hold its own."""

    def __init__(self, data: bytes, path: str, wraps: bool) -> None:
        self.path, self.wraps = path, wraps
        self.lines = data.split(b"\n")
        if not self.lines[-1]:
            self.lines.pop()
        self.line = 0
        self.taken = 0  # from this line
        self.tokens = self.lines[0].split() if self.lines else []

    def error(self, message: str, line: int, token: int | None = None, hint: str = "") -> InvalidInputError:
        if line >= len(self.lines):
            return InvalidInputError(message, Location(self.path, line + 1), hint)
        text, column = self.lines[line], 0
        if token is not None:
            word = next(islice(_WORD.finditer(text), token, None), None)
            column = len(decoded(text[: word.start()] if word else text.rstrip())) + 1
        visible = re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", decoded(text)[: column + 160])
        return InvalidInputError(message, Location(self.path, line + 1, column, visible), hint)

    def _next_line(self) -> None:
        self.line += 1
        self.taken = 0
        self.tokens = self.lines[self.line].split() if self.line < len(self.lines) else []

    def position(self) -> tuple[int, int]:
        """The line and the place on it of the next token, from 0."""
        while self.wraps and self.taken == len(self.tokens) and self.line < len(self.lines):
            self._next_line()
        return self.line, self.taken

    def has_token(self) -> bool:
        return self.position()[1] < len(self.tokens)

    def take(self, count: int, what: str) -> list[bytes]:
        found = self.tokens[self.taken : self.taken + count]
        self.taken += len(found)
        while len(found) < count and self.has_token():
            more = self.tokens[self.taken : self.taken + count - len(found)]
            self.taken += len(more)
            found += more
        if len(found) == count:
            return found
        if found or self.line < len(self.lines):
            lack = f"has {len(found)} of its {shown(count)} values" if count > 1 else "is missing"
            raise self.error(f"{what} {lack}", self.line, self.taken)
        raise self.error(f"the file ends before {what}", self.line)

    def end_line(self, what: str) -> None:
        if self.wraps:
            return
        if self.taken < len(self.tokens):
            extra = shown(decoded(self.tokens[self.taken]))
            raise self.error(f"the line should end after {what}, but {extra} follows", self.line, self.taken)
        self._next_line()

    def end_file(self) -> None:
        self.wraps = True
        if self.has_token():
            extra = shown(decoded(self.tokens[self.taken]))
            raise self.error(f"the file should end here, but {extra} follows", self.line, self.taken)

    def check_spacing(self, used_lines: int, data: bytes) -> None:
        """Exactly the lines that were read, each ended, with one space between tokens."""
        for number, line in enumerate(self.lines):
            if line != b" ".join(line.split()):
                raise self.error(
                    "stray whitespace: use one space between values, and none around them", number
                )
        if len(self.lines) > used_lines:
            raise self.error("the file ends with a blank line", used_lines)
        if len(self.lines) < used_lines or data[-1:] not in (b"\n", b""):
            raise self.error("the last line has no line feed", used_lines - 1)
