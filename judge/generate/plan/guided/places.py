"""The fields of one finished input, each of which can be given another value."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from judge.expressions.evaluate import EvaluationError, bounds
from judge.expressions.terms import Values
from judge.fields.base import Field, Part
from judge.fields.block import Block, Spec
from judge.fields.cut import Cut
from judge.fields.text import parse_input, render
from judge.model.errors import InvalidInputError


@dataclass(frozen=True)
class Place:
    """A field, or its value in one round."""

    member: Field
    holder: Values  # those of its block
    scope: Values
    put: Callable[[Any], Values]  # the whole input with another value here, and later fields made to fit it
    is_alone: bool  # not in one of several rounds

    @property
    def value(self) -> Any:
        return self.holder[self.member.name]

    @cached_property
    def cells(self) -> list[Any]:
        return [] if self.member.blocks() else self.member.cells(self.value)

    @cached_property
    def symbols(self) -> list[str]:
        domain = self.member.domain()
        return list(domain.symbols) if domain else []

    @cached_property
    def ends(self) -> tuple[Any, Any] | None:
        """Of its cells, if they are numbers."""
        domain = self.member.domain()
        if not (domain and domain.range and self.cells):
            return None
        with suppress(EvaluationError):
            low, high = bounds(domain.range, self.scope)  # lists, where they follow an `index`
            return min(low) if isinstance(low, list) else low, max(high) if isinstance(high, list) else high
        return None

    @cached_property
    def integer_ends(self) -> tuple[int, int] | None:
        return self.ends if self.ends and isinstance(self.cells[0], int) else None

    @property
    def is_single(self) -> bool:
        return self.is_alone and self.member.family() is None

    def with_cells(self, cells: list[Any]) -> Values:
        return self.put(self.member.with_cells(self.value, cells))

    def with_cell(self, position: int, cell: Any) -> Values:
        return self.with_cells([*self.cells[:position], cell, *self.cells[position + 1 :]])


def places(spec: Spec, values: Values) -> list[Place]:
    """All but the numbers that give other fields their size."""
    return list(_places(Part(spec.input, values, {}), lambda whole: whole, is_alone=True))


def checked_text(spec: Spec, change: Callable[[], Values]) -> bytes:
    """The input that a change gives, or nothing if that does not fit the spec."""
    try:
        data = render(spec.input, change())
        parse_input(spec, data)
    except (InvalidInputError, EvaluationError):
        return b""
    return data


def _places(part: Part, put: Callable[[Values], Values], is_alone: bool) -> Iterator[Place]:
    block: Block = part.block
    scope = part.scope | part.values

    def put_value(member: Field, value: Any) -> Values:
        return put(block.cut(part.values | {member.name: value}, Cut(scope), part.scope))

    def put_part(member: Field, index: int, values: Values) -> Values:
        return put(part.values | {member.name: member.with_part(part.values[member.name], index, values)})

    for member in block.fields:
        if member not in block.sizes:
            value = part.values[member.name]
            yield Place(member, part.values, scope, partial(put_value, member), is_alone)
            parts = list(member.parts(value, scope))
            for index, inner in enumerate(parts):
                yield from _places(inner, partial(put_part, member, index), is_alone and len(parts) == 1)
