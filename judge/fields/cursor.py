"""A position in an input or an output, which hands out tokens and says where a fault lies."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain, islice
from typing import Any

from judge.expressions.evaluate import evaluate
from judge.expressions.terms import Expression, Values, shown
from judge.files.pieces import PIECE_BYTES, line_spans, single_spaced, single_spaced_pieces, token_spans
from judge.model.errors import InvalidInputError, Location
from judge.model.packed import CHUNK_LENGTH, Packed, pack

MAX_BLANK_LINES = 10**6  # they cost a file nothing, so its length does not bound them
LARGE_BYTES = 1 << 20
_MAX_ROW_TOKENS = 32
_WORD = re.compile(rb"\S+")
_INTEGER = re.compile(rb"0|-?[1-9][0-9]*")
_LEADING_ZERO = re.compile(rb" 0[0-9]")
_LEADING_ZERO_OF_A_LINE = re.compile(rb"\n0[0-9]")
_UNTIDY = (b"  ", b" \n", b"\n ", b"\t", b"\r", b"\v", b"\f")


def decoded(token: bytes) -> str:
    return token.decode("utf-8", "backslashreplace")


class Cursor:
    """Raises InvalidInputError. With `defers`, it reads on past a broken bound or rule, and keeps the first.

    An input's lines must each hold their own tokens, with numbers in their shortest form. An answer is free.
    With `packs`, a large text is split a piece at a time, and its long lists come back as `Packed`.
    """

    def __init__(
        self, data: bytes, path: str, is_answer: bool = False, defers: bool = False, packs: bool = False
    ) -> None:
        self.path, self.is_answer, self.defers = path, is_answer, defers
        self.deferred: InvalidInputError | None = None
        self.grids: list[tuple[Any, ...]] = []  # the fields of a GridSpan, for each grid read so far
        self.for_pictures = False  # whether to note the next two
        self.figures: list[tuple[Any, ...]] = []  # the fields of a FigureSpan
        self.round_lines: dict[str, list[int]] = {}  # where each repeat's rounds start
        self._packs = packs and len(data) > LARGE_BYTES
        self._split = _lazy_tokens if self._packs else bytes.split
        self._passed_bytes = 0
        self.lines: list[bytes] = _lazy_lines(data) if self._packs else data.split(b"\n")
        if not self._packs and not self.lines[-1]:
            self.lines.pop()
        self._line_count = len(self.lines)
        self.line = 0
        self.taken = 0  # from this line
        self.tokens: list[bytes] = self._split(self.lines[0]) if self.lines else []
        self._wraps = is_answer  # whether the next token may be on a later line
        self._blank_lines = 0
        self._kept: dict[int, bytes] = {}  # the lines that end in text whose spaces count, as they should be
        self._own_line = -1  # in an answer: the line of the last token, or of the last field that had none
        self._starts_line = True  # and whether the next field is the first of its item
        self._is_plain = _holds_plain_integers(data)  # spares each line its own check

    def error(self, message: str, line: int, token: int | None = None, hint: str = "") -> InvalidInputError:
        if line >= len(self.lines):
            return InvalidInputError(message, Location(self.path, line + 1), hint)
        text, column = self.lines[line], 0
        if token is not None:
            word = next(islice(_WORD.finditer(text), token, None), None)
            end = word.start() if word else len(text.rstrip())
            column = (end if text.isascii() else len(decoded(text[:end]))) + 1
        if text.isascii():  # a huge line is then copied only once
            start = str(memoryview(text)[: column + 160], "ascii")
        else:
            start = decoded(text)[: column + 160]
        visible = re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", start)
        return InvalidInputError(message, Location(self.path, line + 1, column, visible), hint)

    def broken(self, message: str, line: int, token: int | None, rule: Location | None = None) -> None:
        if self.deferred is None:
            self.deferred = self.error(message, line, token, f"The rule is at {rule}." if rule else "")
            if not self.defers:
                raise self.deferred

    def _next_line(self) -> None:
        self.line += 1
        self.taken = 0
        text = self.lines[self.line] if self.line < self._line_count else b""
        self.tokens = self._split(text)
        self._passed_bytes += len(text)

    def skip_lines(self, count: int) -> None:
        self.line += count - 1
        self._next_line()

    def whole_lines(self, count: int) -> list[list[bytes]]:
        """The tokens of the next lines, which stay the next. Nothing within a line, or if they are long."""
        if self.position()[1] or len(self.tokens) > _MAX_ROW_TOKENS:
            return []
        lines = list(self.lines[self.line : self.line + count])
        return list(map(bytes.split, lines)) if sum(map(len, lines)) <= PIECE_BYTES else []

    def take_lines(self, count: int) -> None:
        self.skip_lines(count)
        self._own_line, self._starts_line = self.line - 1, True

    def position(self) -> tuple[int, int]:
        """The line and the place on it of the next token, from 0."""
        while self._wraps and self.taken == len(self.tokens) and self.line < self._line_count:
            self._next_line()
        return self.line, self.taken

    def has_token(self) -> bool:
        return self.position()[1] < len(self.tokens)

    def take(self, count: int, what: str, earlier: int = 0, total: int = 0) -> list[bytes]:
        """A field that is taken in chunks says how many of its `total` tokens it took `earlier`."""
        found = self.tokens[self.taken : self.taken + count]
        if self._packs:
            found = list(found)
        self.taken += len(found)
        while len(found) < count and self.has_token():
            more = self.tokens[self.taken : self.taken + count - len(found)]
            self.taken += len(more)
            found += more
        if len(found) == count:
            if found:
                self._own_line, self._starts_line = self.line, False
            return found
        if found or earlier or self.line < len(self.lines):
            total = total or count
            lack = f"has {earlier + len(found)} of its {shown(total)} values" if total > 1 else "is missing"
            raise self.error(f"{what} {lack}", self.line, self.taken)
        raise self.error(f"the file ends before {what}", self.line)

    def left_on_line(self) -> list[bytes]:
        """The tokens up to the line's end, which stay the next."""
        if self.is_answer:  # looking for the next token may have passed the end of this field's line
            self._own_line += self._starts_line
            self._starts_line = False
            if self.line > self._own_line:
                return []
        return self.tokens[self.taken :]

    def rest_of_line(self, what: str) -> bytes:
        """The text up to the line's end, with its spaces. One space parts it from an earlier token."""
        count = len(self.left_on_line())
        if self.is_answer:
            return b" ".join(self.take(count, what))
        if self.line >= len(self.lines):
            return b""
        before, line = self.tokens[: self.taken], self.lines[self.line].removesuffix(b"\r")
        start = list(islice(_WORD.finditer(line), self.taken))[-1].end() + 1 if before else 0
        self._kept[self.line] = b" ".join(filter(None, [*before, line[start:]]))
        self.taken += count
        return line[start:]

    def is_at_line(self, tokens: list[bytes]) -> bool:
        self.position()
        return self.tokens[self.taken :] == tokens

    def is_indented(self) -> bool:
        return not self.is_answer and self.line < len(self.lines) and self.lines[self.line][:1].isspace()

    def is_at_end(self, counts_blank_lines: bool = False, counts_spaces: bool = False) -> bool:
        if counts_blank_lines and not self.is_answer:
            return self.line >= len(self.lines)
        blanks = b"\r" if counts_spaces and not self.is_answer else None
        first = self.line + 1 if self.taken else self.line
        left = (self.lines[line].strip(blanks) for line in range(first, len(self.lines)))
        return not (self.has_token() or any(left))

    def peek(self, what: str) -> bytes:
        """The next token, which stays the next."""
        token = self.take(1, what)[0]
        self.taken -= 1
        return token

    def converted(self, count: int, what: str, convert: Callable[[bytes], Any]) -> list[Any]:
        """The next tokens through `convert`, whose ValueError says what is wrong with one."""
        if self._packs and count > CHUNK_LENGTH:
            return self._packed(
                count, what, lambda tokens, start: self._converted(tokens, start, what, convert)
            )
        start = self.position()
        return self._converted(self.take(count, what), start, what, convert)

    def integers(self, count: int, what: str) -> list[int]:
        if self._packs and count > CHUNK_LENGTH:
            return self._packed(count, what, lambda tokens, start: self._integers(tokens, start, what))
        start = self.position()
        return self._integers(self.take(count, what), start, what)

    def _packed(
        self, count: int, what: str, convert: Callable[[list[bytes], tuple[int, int]], Any]
    ) -> list[Any]:
        def chunks() -> Iterator[list[Any]]:
            for earlier in range(0, count, CHUNK_LENGTH):
                start = self.position()
                yield convert(self.take(min(CHUNK_LENGTH, count - earlier), what, earlier, count), start)

        values: list[Any] = pack(chunks())
        return values

    def _integers(self, tokens: list[bytes], start: tuple[int, int], what: str) -> list[int]:
        if self._is_plain or _holds_plain_integers(b" ".join(tokens)):
            try:
                return list(map(int, tokens))
            except ValueError:
                pass
        return self._converted(tokens, start, what, _any_integer if self.is_answer else _integer)

    def _converted(
        self, tokens: list[bytes], start: tuple[int, int], what: str, convert: Callable[[bytes], Any]
    ) -> list[Any]:
        values: list[Any] = []
        try:
            for token in tokens:
                values.append(convert(token))
        except ValueError as cause:
            message = f"{what}: {shown(decoded(tokens[len(values)]))} {cause}"
            raise self.error(message, start[0], start[1] + len(values)) from None
        return values

    def rows(self, count: int, noun: str, name: str, read: Callable[[str], list[Any]]) -> list[list[Any]]:
        """`read` takes one line's tokens, given what messages call that line."""

        def each_row() -> Iterator[list[Any]]:
            for index in range(count):
                what = f"{noun} {index + 1} of {name}"
                yield read(what)
                self.end_line(what)

        return self.collect(each_row())

    def collect(self, values: Iterable[Any]) -> list[Any]:
        """A list of values that are being read. It is packed if it is long, or takes much of the text."""
        if not self._packs:
            return list(values)
        chunks = self._chunks(values)
        first, is_full = next(chunks)
        if not is_full:
            return first
        packed: list[Any] = pack(filter(None, chain([first], (chunk for chunk, _ in chunks))))
        return packed

    def _chunks(self, values: Iterable[Any]) -> Iterator[tuple[list[Any], bool]]:
        """Each with whether it is full."""
        chunk, start = [], self._passed_bytes
        for value in values:
            chunk.append(value)
            if len(chunk) == CHUNK_LENGTH or self._passed_bytes - start > PIECE_BYTES:
                yield chunk, True
                chunk, start = [], self._passed_bytes
        yield chunk, False

    def size(self, expression: Expression, scope: Values) -> int:
        size = int(evaluate(expression, scope))
        if size < 0:
            raise self.error(f'the size "{expression.text}" is {shown(size)}, which is negative', self.line)
        return size

    def count_blank(self, lines: int) -> None:
        self._blank_lines += lines
        if self._blank_lines > MAX_BLANK_LINES:
            raise self.error(f"more than {MAX_BLANK_LINES:,} lines are empty", self.line)

    def end_line(self, what: str) -> None:
        self._starts_line = True
        if self._wraps:
            return
        if self.taken < len(self.tokens):
            extra = shown(decoded(self.tokens[self.taken]))
            raise self.error(f"the line should end after {what}, but {extra} follows", self.line, self.taken)
        self._next_line()

    def end_file(self) -> None:
        self._wraps = True
        if self.has_token():
            extra = shown(decoded(self.tokens[self.taken]))
            raise self.error(f"the file should end here, but {extra} follows", self.line, self.taken)

    def tidied(self, number: int) -> bytes:
        """A line that has been read, with one space between its tokens."""
        if number in self._kept:
            return self._kept[number]
        return single_spaced(self.lines[number]) if number < len(self.lines) else b""

    def tidied_text(self, used_lines: int, data: bytes) -> bytes:
        """The lines that were read, each tidied and ended. It is `data` itself where that is so already."""
        has_its_lines = self._line_count == used_lines and data.endswith(b"\n")
        if has_its_lines and not data.startswith(b" ") and not any(part in data for part in _UNTIDY):
            return data
        text = BytesIO()
        for number in range(used_lines):
            if (
                number < self._line_count
                and number not in self._kept
                and len(self.lines[number]) > PIECE_BYTES
            ):
                text.writelines(single_spaced_pieces(self.lines[number]))
            else:
                text.write(self.tidied(number))
            text.write(b"\n")
        return text.getvalue()

    def check_spacing(self, used_lines: int, data: bytes) -> None:
        """Exactly the lines that were read, each ended, with one space between tokens."""
        for number, line in enumerate(self.lines):
            if line != self.tidied(number):
                raise self.error(
                    "stray whitespace: use one space between values, and none around them", number
                )
        if len(self.lines) > used_lines:
            raise self.error("the file ends with a blank line", used_lines)
        if len(self.lines) < used_lines or data[-1:] not in (b"\n", b""):
            raise self.error("the last line has no line feed", used_lines - 1)


def _lazy_lines(data: bytes) -> Any:
    spans = list(line_spans(data, len(data) - data.endswith(b"\n")))
    lengths = (data.count(b"\n", span.start, span.stop) + 1 for span in spans)
    return Packed(spans, lengths, lambda span: data[span].split(b"\n"))


def _lazy_tokens(line: bytes) -> Any:
    if len(line) <= PIECE_BYTES:
        return line.split()
    spans = list(token_spans(line))
    return Packed(spans, (len(line[span].split()) for span in spans), lambda span: line[span].split())


def _holds_plain_integers(text: bytes) -> bool:
    """Whether `int` will refuse every token that is not an integer in its shortest form."""
    if text.translate(None, b"0123456789- \n") or b"-0" in text or _LEADING_ZERO.match(b" " + text[:2]):
        return False
    return not (_LEADING_ZERO.search(text) or _LEADING_ZERO_OF_A_LINE.search(text))


def plain_integers(tokens: Sequence[bytes]) -> list[int] | None:
    """None unless each token is an integer in its shortest form."""
    try:
        return list(map(int, tokens)) if _holds_plain_integers(b" ".join(tokens)) else None
    except ValueError:
        return None


def _any_integer(token: bytes) -> int:
    if not re.fullmatch(rb"[-+]?[0-9]+", token):
        raise ValueError("is not an integer")
    return -_digits(token[1:]) if token[:1] == b"-" else _digits(token.lstrip(b"+"))


def _digits(digits: bytes) -> int:
    if len(digits) <= 600:  # `int` refuses long texts, and answers can be big numbers
        return int(digits)
    half = len(digits) // 2
    return _digits(digits[:-half]) * int(10**half) + _digits(digits[-half:])


def _integer(token: bytes) -> int:
    if len(token) > 2000:
        raise ValueError("is too long for an integer")
    value = _any_integer(token)
    if not _INTEGER.fullmatch(token):
        raise ValueError(f"must be written {shown(value)}")
    return value
