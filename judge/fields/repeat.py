"""A block of lines that occurs several times."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, takewhile
from typing import TYPE_CHECKING, ClassVar, Literal

from judge.expressions.evaluate import evaluate
from judge.expressions.terms import (
    ONE,
    ZERO,
    Expression,
    Name,
    Number,
    Range,
    Term,
    Text,
    Values,
    call,
    chained,
    names,
    shown,
)
from judge.expressions.typecheck import ValueType
from judge.fields.base import Extent, Fault, Field, Part, Scalar
from judge.fields.block import Block
from judge.fields.columns import MIN_ROUNDS, Table, read_columns, surely_valid, written_lines, written_text
from judge.fields.cursor import Cursor
from judge.fields.cut import Cut
from judge.fields.line import Line
from judge.fields.number import Integer, as_number
from judge.files.schema import BLOCK, RULES, Keys, described
from judge.model.packed import CHUNK_LENGTH, chunks_of

if TYPE_CHECKING:
    from judge.fields.builder import Builder
    from judge.fields.declaration import Declaration
    from judge.files.yaml import Node

END_OF_FILE = "eof"


@dataclass(frozen=True)
class Repeat(Field):
    """Its value is a list of Values, one for each round. A round also sees the fields before the block."""

    times: Expression
    block: Block
    follows: str = ""  # in an output: the input's repeat whose rounds this one answers, and sees
    until: str = ""  # a last line, or END_OF_FILE. With it, no earlier field gives the number of rounds

    key = "repeat"
    options: ClassVar[Keys] = {
        "repeat": described("How many times the lines under `of` occur. A range needs `until`."),
        "of": described("The lines of one round.", BLOCK),
        "require": RULES,
        "until": described('The last line, such as "0 0"; or eof, for the end of the input.'),
        "index": described("A name for the number of the round, from 0."),
    }
    required = ("of",)
    example = "{repeat: t, of: [{n: 1..9}]}"
    owns_lines = True

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        where, followed = declaration["repeat"].location, _followed(declaration)
        until = _read_until(declaration)
        if followed:
            times = Expression(followed.name, call("len", Name(followed.name)), where)
        else:
            times = declaration.count("repeat", "the number of rounds", is_written=not until)
        seen = followed.block.types() if followed else {}
        (block,) = declaration.blocks([declaration["of"]], declaration.get("require"), seen)
        for index in declaration.index():
            last = Expression(f"{times.text} - 1", call("max", ZERO, call("-", times.term, ONE)), where)
            block = replace(block, index=Integer(index, Range(Expression("0", ZERO), last)))
        if until not in ("", END_OF_FILE) and not declaration.is_output:
            block = replace(block, require=(*block.require, *_differs_from(declaration["until"], block)))
        return cls(declaration.name, times, block, followed.name if followed else "", until)

    def value_type(self) -> ValueType:
        return ValueType("round", 1)

    def extents(self) -> tuple[Extent, ...]:
        # Rounds that know their number or their count are rows of one whole, not separate cases.
        are_rows = self.block.is_table or self.block.index or names(self.times) & self.block.reads()
        return (Extent(self.times, "length" if are_rows else "rounds"),)

    def blocks(self) -> tuple[Block, ...]:
        return (self.block,)

    def _round_scope(self, index: int, scope: Values) -> Values:
        inner = {**scope, **scope[self.follows][index]} if self.follows else dict(scope)
        if self.block.index:
            inner[self.block.index.name] = index
        return inner

    def reads_to_end_of(self) -> Literal["file"] | None:
        return "file" if self.until == END_OF_FILE else None

    @cached_property
    def _last_line(self) -> list[str]:
        return [self.until] if self.until not in ("", END_OF_FILE) else []

    def _round_numbers(self, cursor: Cursor, scope: Values, first: int) -> Iterator[int]:
        """Yields once for each round from `first` on, and then takes the last line."""
        if not self.until or self.follows:
            yield from range(first, cursor.size(self.times, scope))
        else:
            yield from takewhile(lambda _: not self._is_over(cursor), count(first))
        if self._last_line:
            tokens = self.until.encode().split()
            if not cursor.is_at_line(tokens):
                raise cursor.error(f"{self.name} must end with the line {shown(self.until)}", cursor.line)
            cursor.take(len(tokens), self.name)
            cursor.end_line(self.name)

    def _is_over(self, cursor: Cursor) -> bool:
        if not self._last_line:
            return cursor.is_at_end(self._may_be_blank, counts_spaces=self._may_start_with_space)
        if self._may_start_with_space and cursor.is_indented():
            return False
        return cursor.is_at_line(self.until.encode().split()) or cursor.is_at_end()

    @cached_property
    def _may_start_with_space(self) -> bool:
        first = self.block.written[0]
        return isinstance(first, Line) and any(map(str.isspace, first.chars))

    @cached_property
    def _may_be_blank(self) -> bool:
        from_zero = {one.name for one in self.block.counts if _starts_at_zero(one)}
        return all(one.may_be_absent() or one.count_key in from_zero for one in self.block.written)

    def read(self, cursor: Cursor, scope: Values) -> list[Values]:
        return cursor.collect(self._read_rounds(cursor, scope))

    def _read_rounds(self, cursor: Cursor, scope: Values) -> Iterator[Values]:
        done = 0
        while table := self._read_by_columns(cursor, scope, done):
            yield from table
            done += len(table)
        for index in self._round_numbers(cursor, scope, done):
            if not cursor.has_token():
                cursor.count_blank(1)
            if cursor.for_pictures:
                cursor.round_lines.setdefault(self.name, []).append(cursor.line)
            yield self.block.read(cursor, self._round_scope(index, scope))

    def _read_by_columns(self, cursor: Cursor, scope: Values, done: int) -> Table | None:
        """Takes the next rounds if they are plainly valid. Reading one by one names the fault of others."""
        if self._last_line or cursor.for_pictures:
            return None
        left = CHUNK_LENGTH if self.until and not self.follows else cursor.size(self.times, scope) - done
        lines = cursor.whole_lines(min(left, CHUNK_LENGTH)) if left >= MIN_ROUNDS else []
        table = read_columns(self.block, lines) if len(lines) >= MIN_ROUNDS else None
        if not (table and surely_valid(self.block, table, scope, done)):
            return None
        cursor.take_lines(len(table))
        return table

    def write(self, value: list[Values]) -> Iterable[str]:
        # A table is only ever rendered, so nothing counts its lines.
        if isinstance(value, Table) and (text := written_text(self.block, value)):
            return [text, *self._last_line]
        return chain(chain.from_iterable(map(self._written, chunks_of(value))), self._last_line)

    def _written(self, rounds: list[Values]) -> Iterable[str]:
        lines = written_lines(self.block, rounds) if len(rounds) >= MIN_ROUNDS else None
        return lines or chain(*map(self.block.write, rounds))

    def fault(self, value: list[Values], scope: Values) -> Fault | None:
        if fault := self.size_fault(len(value), "rounds", self.times, scope):
            return fault
        by_columns = isinstance(value, (list, Table)) and len(value) >= MIN_ROUNDS and not self._last_line
        if by_columns and surely_valid(self.block, value, scope):
            return None
        for index, values in enumerate(value):
            if fault := self.block.fault(values, self._round_scope(index, scope)):
                return Fault(f"{fault.message}, in round {index + 1} of {self.name}", rule=fault.rule)
            if self._last_line and self._starts_with_last_line(values):
                return Fault(f"round {index + 1} of {self.name} starts with the line that ends it")
        return None

    def _starts_with_last_line(self, values: Values) -> bool:
        first = next(iter(self.block.write(values)), "")
        return not first[:1].isspace() and " ".join(first.split()) == self.until

    def build(self, builder: Builder) -> None:
        builder.add_rounds(self.name, self.block, builder.size(self.times))

    def parts(self, value: list[Values], scope: Values) -> Iterable[Part]:
        return (
            Part(self.block, values, self._round_scope(index, scope)) for index, values in enumerate(value)
        )

    def with_part(self, value: list[Values], index: int, values: Values) -> list[Values]:
        return [*value[:index], values, *value[index + 1 :]]

    def with_blocks(self, blocks: tuple[Block, ...]) -> Field:
        return replace(self, block=blocks[0])

    def cut(self, value: list[Values], cut: Cut, scope: Values) -> list[Values]:
        rounds = cut.kept(value, evaluate(self.times, scope))
        index = self.block.index
        if index is None:
            return [self.block.cut(values, cut.within(values), scope) for values in rounds]
        were = cut.kept(list(range(len(value))), len(rounds))
        return [
            self.block.cut(values, cut.within(values | {index.name: was}), scope | {index.name: now})
            for now, (was, values) in enumerate(zip(were, rounds))
        ]


def _starts_at_zero(member: Field) -> bool:
    domain = member.domain()
    return bool(domain and domain.range and domain.range.low.term == ZERO)


def _read_until(declaration: Declaration) -> str:
    node = declaration.get("until")
    if node is None and ".." in declaration["repeat"].text():
        hint = 'Name an earlier field that counts them, or add `until: "0 0"` or `until: eof`.'
        raise declaration["repeat"].error("nothing says where these rounds end", hint)
    until = " ".join(node.text().split()) if node else ""
    if node and not until:
        raise node.error("the last line is empty", "Write `until: eof` for the end of the input.")
    return until


def _differs_from(last_line: Node, block: Block) -> list[Expression]:
    """The rule that no round starts with the last line, in the form that the generator can meet."""
    words, first_line = last_line.text().split(), block.items[0]
    if isinstance(first_line[0], Line):
        words = [" ".join(words)]
    if len(words) != len(first_line):
        return []
    differences: list[Term] = []
    for member, word in zip(first_line, words):
        value = _as_value_of(member, word)
        if value is None:
            return []
        differences.append(call("!=", Name(member.name), value))
    text = f"no round starts with {shown(' '.join(words))}"
    return [Expression(text, chained("or", differences), last_line.location)]


def _as_value_of(member: Field, word: str) -> Term | None:
    """None if the field can never be written so."""
    if not isinstance(member, Scalar):
        return None
    domain = member.domain()
    if domain.range is None:
        return None if domain.misfit(word if member.free_extent() else [word], {}) else Text(word)
    if (number := as_number(word)) is None:
        return None
    return Number(number) if names(domain.range) or not domain.misfit([number], {}) else None


def _followed(declaration: Declaration) -> Repeat | None:
    """The input's repeat that an output's repeat names as its count."""
    name = declaration["repeat"].text()
    if declaration.input is None or declaration.symbols.known.get(name) != ValueType("round", 1):
        return None
    repeats = (member for member in declaration.input.all_fields() if isinstance(member, Repeat))
    return next((repeat for repeat in repeats if repeat.name == name), None)
