"""Text to values: the validator of inputs, and the reader of the reference's answers."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from judge.expressions.evaluate import MEMO, EvaluationError, evaluate, names
from judge.expressions.terms import Expression, Values
from judge.fields.block import (
    Block,
    Field,
    Float,
    Graph,
    Grid,
    Integer,
    List,
    Repeat,
    Scalar,
    Spec,
    String,
    field_fault,
    round_scope,
    rule_violation,
    shown,
)
from judge.fields.cursor import Cursor, decoded
from judge.model.cases import GridSpan
from judge.model.errors import InvalidInputError, Location, ProblemError

MAX_BLANK_LINES = 10**6  # they cost a file nothing, so its length does not bound them
_INTEGER = re.compile(rb"0|-?[1-9][0-9]*")
_LEADING_ZERO = re.compile(rb" 0[0-9]")
_ANY_FLOAT = re.compile(rb"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_PLAIN_FLOAT = re.compile(rb"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")


class BrokenPromiseError(InvalidInputError):
    """The reference's answer is outside what `output` promises, so the input is invalid."""


class UnreadableOutputError(ProblemError):
    """The answer does not have the shape that `output` describes, so the reference is broken."""


def parse_input(spec: Spec, data: bytes, path: str = "input", strict: bool = False) -> Values:
    """Checks layout, bounds and rules. Spacing and blank last lines count only if `strict`."""
    cursor = Cursor(data, path, wraps=False)
    values = _Reader(cursor).block(spec.input, {MEMO: {}})
    used_lines = cursor.line
    cursor.end_file()
    if strict:
        cursor.check_spacing(used_lines, data)
    return values


def parse_output(spec: Spec, input_values: Values, data: bytes) -> Values:
    """Reads an answer token by token. Without `output` in the spec, any answer is fine."""
    if spec.output is None:
        return {}
    cursor = Cursor(data, "answer", wraps=True)
    reader = _Reader(cursor, defers=True)
    try:
        values = reader.block(spec.output, {**input_values, MEMO: {}})
        cursor.end_file()
    except InvalidInputError as error:
        hint = 'The answer must have the shape that "output" in problem.yaml describes.'
        raise UnreadableOutputError(error.message, error.location, hint) from None
    if broken := reader.deferred:
        hint = 'An input is invalid if its answer is outside "output" in problem.yaml.'
        raise BrokenPromiseError(f"the answer breaks a promise: {broken.message}", broken.location, hint)
    return values


def locate_grids(
    spec: Spec, input: bytes, answer: bytes
) -> tuple[tuple[GridSpan, ...], tuple[GridSpan, ...]]:
    """The grids of an input and of its answer, as far as they can be read."""
    first = _Reader(Cursor(input, "input", wraps=False), defers=True)
    second = _Reader(Cursor(answer, "answer", wraps=True), defers=True)
    with suppress(InvalidInputError):
        values = first.block(spec.input, {MEMO: {}})
        if spec.output:
            second.block(spec.output, {**values, MEMO: {}})
    return _spans(first), _spans(second)


def _spans(reader: "_Reader") -> tuple[GridSpan, ...]:
    return tuple(
        GridSpan(grid.name, line, len(rows), len(rows[0]), grid.range is not None, grid.legend)
        for grid, line, rows in reader.grids
    )


def tidy(spec: Spec, data: bytes, path: str = "input") -> bytes:
    """Checks an input as `parse_input` does, and gives it the spacing that strict validation demands."""
    cursor = Cursor(data, path, wraps=False)
    _Reader(cursor).block(spec.input, {MEMO: {}})
    lines = (cursor.lines + [b""] * (cursor.line - len(cursor.lines)))[: cursor.line]
    cursor.end_file()
    return b"".join(b" ".join(line.split()) + b"\n" for line in lines)


class _Reader:
    """Raises InvalidInputError. With `defers`, it reads on past a broken rule, and keeps the first."""

    def __init__(self, cursor: Cursor, defers: bool = False) -> None:
        self.cursor, self.defers = cursor, defers
        self.deferred: InvalidInputError | None = None
        self.grids: list[tuple[Grid, int, list[list[Any]]]] = []
        self.blank_lines = 0
        self.is_plain = _holds_plain_integers(b" ".join(cursor.lines))  # spares each line its own check

    def broken(self, message: str, line: int, token: int | None, rule: Location | None = None) -> None:
        if self.deferred is None:
            self.deferred = self.cursor.error(message, line, token, f"The rule is at {rule}." if rule else "")
            if not self.defers:
                raise self.deferred

    def block(self, block: Block, scope: Values) -> Values:
        values: Values = {}
        lines: dict[str, int] = {}
        start = self.cursor.position()[0]
        for item in block.items:
            for member in item:
                line, token = self.cursor.position()
                try:
                    value = self.field(member, scope)
                    fault = None if isinstance(member, Repeat) else field_fault(member, value, scope)
                except EvaluationError as error:
                    raise self.cursor.error(error.message, line) from None
                if fault:
                    self.broken(fault.message, line + fault.row, token + fault.token)
                values[member.name] = scope[member.name] = value
                lines[member.name] = line
            if not isinstance(item[0], (Grid, Graph, Repeat)):
                self.cursor.end_line(item[-1].name)
        for rule in block.require:
            try:
                message = rule_violation(rule, scope)
            except EvaluationError as error:
                message = error.message
            if message:
                line = max((_line_of(name, block, lines) for name in names(rule)), default=start)
                self.broken(message, max(line, start), None, rule.location)
        return values

    def size(self, expression: Expression, scope: Values) -> int:
        size = int(evaluate(expression, scope))
        if size < 0:
            message = f'the size "{expression.text}" is {shown(size)}, which is negative'
            raise self.cursor.error(message, self.cursor.line)
        return size

    def field(self, member: Field, scope: Values) -> Any:
        if isinstance(member, Integer):
            return self.integers(1, member.name)[0]
        if isinstance(member, List):
            return self.scalars(member.element, self.size(member.length, scope), member.name)
        if isinstance(member, Grid):
            return self.grid(member, self.size(member.rows, scope), self.size(member.columns, scope))
        if isinstance(member, Graph):
            width = 3 if member.weight else 2
            edges = self.size(member.edges, scope)
            return self.rows(edges, "edge", member.name, lambda what: self.integers(width, what))
        if isinstance(member, Repeat):
            return self.rounds(member, scope)
        if (
            isinstance(member, String)
            and not self.cursor.has_token()
            and evaluate(member.length.low, scope) <= 0
        ):
            return ""
        return self.scalars(member, 1, member.name)[0]

    def count_blank(self, lines: int) -> None:
        self.blank_lines += lines
        if self.blank_lines > MAX_BLANK_LINES:
            raise self.cursor.error(f"more than {MAX_BLANK_LINES:,} lines are empty", self.cursor.line)

    def rounds(self, member: Repeat, scope: Values) -> list[Values]:
        rounds = []
        for index in range(self.size(member.times, scope)):
            self.count_blank(not self.cursor.has_token())
            rounds.append(self.block(member.block, round_scope(member, index, scope)))
        return rounds

    def rows(self, count: int, noun: str, name: str, read: Callable[[str], list[Any]]) -> list[list[Any]]:
        rows = []
        for index in range(count):
            what = f"{noun} {index + 1} of {name}"
            rows.append(read(what))
            self.cursor.end_line(what)
        return rows

    def grid(self, member: Grid, height: int, width: int) -> list[list[Any]]:
        self.count_blank(0 if width else height)
        line, token = self.cursor.position()
        read = self.integers if member.range else self.characters
        rows = self.rows(height, "row", member.name, lambda what: read(width, what))
        if height and width and not token and self.cursor.line - line == height - self.cursor.wraps:
            self.grids.append((member, line, rows))
        return rows

    def characters(self, count: int, what: str) -> list[str]:
        line, token = self.cursor.position()
        row = decoded(self.cursor.take(1, what)[0]) if count else ""
        if len(row) != count:
            hint = "A grid of characters has no spaces between its cells."
            message = f"{what} has length {len(row)}, but needs {shown(count)}"
            raise self.cursor.error(message, line, token, hint if len(row) == 1 else "")
        return list(row)

    def scalars(self, member: Scalar, count: int, what: str) -> list[Any]:
        if isinstance(member, Integer):
            return self.integers(count, what)
        start = self.cursor.position()
        tokens = self.cursor.take(count, what)
        if isinstance(member, Float):
            decimals = None if self.cursor.wraps else member.decimals
            return self.converted(tokens, lambda token: _float(token, decimals), what, start)
        return self.converted(tokens, _word, what, start)

    def integers(self, count: int, what: str) -> list[Any]:
        start = self.cursor.position()
        tokens = self.cursor.take(count, what)
        if self.is_plain or _holds_plain_integers(b" ".join(tokens)):
            try:
                return list(map(int, tokens))
            except ValueError:
                pass
        return self.converted(tokens, _any_integer if self.cursor.wraps else _integer, what, start)

    def converted(
        self, tokens: list[bytes], convert: Callable[[bytes], Any], what: str, start: tuple[int, int]
    ) -> list[Any]:
        values: list[Any] = []
        try:
            for token in tokens:
                values.append(convert(token))
        except ValueError as cause:
            message = f"{what}: {shown(decoded(tokens[len(values)]))} {cause}"
            raise self.cursor.error(message, start[0], start[1] + len(values)) from None
        return values


def _line_of(name: str, block: Block, lines: dict[str, int]) -> int:
    """Where a field starts, or the repeat that holds it. A field from outside the block gives -1."""
    for member in block.fields:
        inside = isinstance(member, Repeat) and _line_of(name, member.block, {}) >= 0
        if member.name == name or inside:
            return lines.get(member.name, 0)
    return -1


def _holds_plain_integers(text: bytes) -> bool:
    """Whether `int` will refuse every token that is not an integer in its shortest form."""
    return not (text.translate(None, b"0123456789- ") or b"-0" in text or _LEADING_ZERO.search(b" " + text))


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


def _float(token: bytes, decimals: int | None) -> float:
    if not _ANY_FLOAT.fullmatch(token) or math.isinf(value := float(token)):
        raise ValueError("is not a number")
    if decimals is not None:
        plain = _PLAIN_FLOAT.fullmatch(token)
        if not plain or (value == 0 and token[:1] == b"-"):
            raise ValueError("must be a plain decimal, such as 0.5 or -12")
        if len(plain[1] or b"") > decimals:
            raise ValueError(f"has more than {decimals} decimals")
    return value


def _word(token: bytes) -> str:
    try:
        return token.decode()
    except UnicodeError:
        raise ValueError("is not UTF-8 text") from None


def render(block: Block, values: Values) -> bytes:
    lines: list[str] = []
    _add_lines(block, values, lines)
    return "\n".join([*lines, ""]).encode()


def _add_lines(block: Block, values: Values, lines: list[str]) -> None:
    for item in block.items:
        first = item[0]
        if isinstance(first, Repeat):
            for one in values[first.name]:
                _add_lines(first.block, one, lines)
        elif isinstance(first, Grid) and not first.range:
            lines += map("".join, values[first.name])
        elif isinstance(first, Grid | Graph):
            lines += (" ".join(map(str, row)) for row in values[first.name])
        else:
            lines.append(" ".join(filter(None, [_text(member, values[member.name]) for member in item])))


def _text(member: Field, value: Any) -> str:
    if isinstance(member, Float):
        return f"{value:z.{member.decimals}f}"
    if not isinstance(member, List):
        return str(value)
    if isinstance(member.element, Float):
        return " ".join(_text(member.element, one) for one in value)
    return " ".join(map(str, value))
