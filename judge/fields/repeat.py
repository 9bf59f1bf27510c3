"""A block of lines that occurs several times."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, ClassVar

from judge.expressions.evaluate import evaluate
from judge.expressions.terms import Expression, Name, Values, call
from judge.expressions.typecheck import ValueType
from judge.fields.base import Extent, Fault, Field, Part
from judge.fields.block import Block
from judge.fields.cursor import Cursor
from judge.fields.cut import Cut
from judge.files.schema import BLOCK, RULES, Keys, described

if TYPE_CHECKING:
    from judge.fields.builder import Builder
    from judge.fields.declaration import Declaration


@dataclass(frozen=True)
class Repeat(Field):
    """Its value is a list of Values, one for each round. A round also sees the fields before the block."""

    times: Expression
    block: Block
    follows: str = ""  # in an output: the input's repeat whose rounds this one answers, and sees

    key = "repeat"
    options: ClassVar[Keys] = {
        "repeat": described("How many times the lines under `of` occur."),
        "of": described("The lines of one round.", BLOCK),
        "require": RULES,
    }
    required = ("of",)
    example = "{repeat: t, of: [{n: 1..9}]}"
    owns_lines = True

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        count, followed = declaration["repeat"], _followed(declaration)
        if followed:
            times = Expression(followed.name, call("len", Name(followed.name)), count.location)
        else:
            times = declaration.size(count, "the number of rounds")
        seen = followed.block.types() if followed else {}
        (block,) = declaration.blocks([declaration["of"]], declaration.get("require"), seen)
        return cls(declaration.name, times, block, followed.name if followed else "")

    def value_type(self) -> ValueType:
        return ValueType("round", 1)

    def extents(self) -> tuple[Extent, ...]:
        return (Extent(self.times, "length" if self.block.is_table else "rounds"),)

    def blocks(self) -> tuple[Block, ...]:
        return (self.block,)

    def _round_scope(self, index: int, scope: Values) -> Values:
        return {**scope, **scope[self.follows][index]} if self.follows else dict(scope)

    def read(self, cursor: Cursor, scope: Values) -> list[Values]:
        rounds = []
        for index in range(cursor.size(self.times, scope)):
            if not cursor.has_token():
                cursor.count_blank(1)
            rounds.append(self.block.read(cursor, self._round_scope(index, scope)))
        return rounds

    def write(self, value: list[Values]) -> Iterable[str]:
        return chain.from_iterable(map(self.block.write, value))

    def fault(self, value: list[Values], scope: Values) -> Fault | None:
        if fault := self.size_fault(len(value), "rounds", self.times, scope):
            return fault
        for index, values in enumerate(value):
            if fault := self.block.fault(values, self._round_scope(index, scope)):
                return Fault(f"{fault.message}, in round {index + 1} of {self.name}", rule=fault.rule)
        return None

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
        return [self.block.cut(values, cut.within(values), scope) for values in rounds]


def _followed(declaration: Declaration) -> Repeat | None:
    """The input's repeat that an output's repeat names as its count."""
    name = declaration["repeat"].text()
    if declaration.input is None or declaration.symbols.known.get(name) != ValueType("round", 1):
        return None
    repeats = (member for member in declaration.input.all_fields() if isinstance(member, Repeat))
    return next((repeat for repeat in repeats if repeat.name == name), None)
