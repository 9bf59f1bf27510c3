"""A line that takes one of several forms, such as a query of several types."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar

from judge.expressions.evaluate import bounds
from judge.expressions.terms import Values, names, shown
from judge.expressions.typecheck import ValueType
from judge.fields.base import Fault, Field, Narrow, Part
from judge.fields.block import Block
from judge.fields.columns import Mixture, interleaved, read_columns, surely_valid, written_lines
from judge.fields.cursor import Cursor, decoded
from judge.fields.cut import Cut
from judge.fields.domain import Domain
from judge.fields.number import Integer
from judge.fields.word import Choice, read_words
from judge.files.schema import FIELD, Keys, by_name, described

if TYPE_CHECKING:
    from judge.fields.builder import Builder
    from judge.fields.declaration import Declaration
    from judge.files.yaml import Node

_MAX_FIRST_VALUES = 1000


@dataclass(frozen=True)
class OneOf(Field):
    """Its value is the Values of one choice: a line whose first field tells it from the others."""

    choices: tuple[Block, ...]

    key = "one_of"
    options: ClassVar[Keys] = {
        "one_of": described(
            "The forms that this line may take. Each starts with its own number or word.",
            {"type": "array", "items": by_name(FIELD), "minItems": 2},
        )
    }
    example = "{one_of: [{kind: 1, x: 1..9}, {kind: [undo]}]}"
    owns_lines = True

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        nodes, hint = declaration["one_of"].items(), f"Write {cls.example}."
        if len(nodes) < 2:
            raise declaration["one_of"].error("a one_of needs two choices or more", hint)
        for node in nodes:
            first_node = next(iter(node.mapping().values()), node)
            word = first_node.value
            if isinstance(word, str) and not (
                re.search("[0-9]", word) or word in declaration.symbols.constants
            ):
                raise first_node.error("a fixed word goes in brackets", f'Write ["{word}"].')
        choices = declaration.blocks([replace(node, value=[node]) for node in nodes])
        taken: set[str] = set()
        depths: dict[str, int] = {}
        for node, choice in zip(nodes, choices):
            if len(choice.items) > 1 or choice.written[0].owns_lines:
                raise node.error("a choice is one line, so it cannot hold a grid, a graph or a repeat")
            first = _first_tokens(choice)
            if not first:
                raise node.error("a choice must start with a fixed number or word, or one of a few", hint)
            if shared := taken.intersection(first):
                message = f"an earlier choice may start with {min(shared)} too"
                raise node.error(message, "The first field must tell the choices apart.")
            taken.update(first)
            for name, one in choice.types().items():
                if depths.setdefault(name, one.depth) != one.depth:
                    raise node.error(
                        f"{name} is a list in one choice, and a single value in another", "Rename one."
                    )
        return cls(declaration.name, choices)

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        """A group names the choices that it keeps, by how they start."""
        for token in read_words(bound):
            if token not in self._by_token:
                hint = f"They start with: {' '.join(self._labels)}"
                raise bound.error(f'no choice of {self.name} starts with "{token}"', hint)
        kept = [self._by_token[token] for token in read_words(bound)]
        return replace(self, choices=tuple(choice for choice in self.choices if choice in kept))

    @cached_property
    def _by_token(self) -> dict[str, Block]:
        return {token: choice for choice in self.choices for token in _first_tokens(choice)}

    @cached_property
    def _labels(self) -> tuple[str, ...]:
        return tuple(_first_tokens(choice)[0] for choice in self.choices)

    def _choice_of(self, value: Values) -> Block | None:
        if not isinstance(value, dict) or not value:  # from a generators.py
            raise TypeError(f"{self.name} must be a dictionary of the fields of one choice")
        for choice in self.choices:
            first = choice.fields[0].name
            if first in value and self._by_token.get(str(value[first])) is choice:
                return choice
        return None

    def _strange(self, token: object) -> str:
        return f"{self.name} starts with {shown(token)}, which is not one of {', '.join(self._by_token)}"

    def value_type(self) -> ValueType:
        return ValueType("round")

    def domain(self) -> Domain:
        return Domain(f"the choice of {self.name}", symbols=self._labels)

    def blocks(self) -> tuple[Block, ...]:
        return self.choices

    def read(self, cursor: Cursor, scope: Values) -> Values:
        line, place = cursor.position()
        token = decoded(cursor.peek(self.name))
        if token not in self._by_token:
            raise cursor.error(self._strange(token), line, place)
        return self._by_token[token].read(cursor, dict(scope))

    def read_lines(self, lines: list[list[bytes]]) -> Any:
        numbers = {token.encode(): self.choices.index(choice) for token, choice in self._by_token.items()}
        if not all(line and line[0] in numbers for line in lines):
            return None
        picked = [numbers[line[0]] for line in lines]
        groups: list[Any] = []
        for number, choice in enumerate(self.choices):
            own = [line for line, its in zip(lines, picked) if its == number]
            groups.append(read_columns(choice, own) if own else [])
        return None if None in groups else Mixture(picked, groups)

    def write(self, value: Values) -> Iterable[str]:
        if not (choice := self._choice_of(value)):
            raise ValueError(self._strange(next(iter(value.values()))))
        return choice.write(value)

    def fault(self, value: Values, scope: Values) -> Fault | None:
        if not (choice := self._choice_of(value)):
            return Fault(self._strange(next(iter(value.values()))))
        return choice.fault(value, dict(scope))

    def _by_choice(self, values: list[Values]) -> tuple[list[int], list[list[Values]]] | None:
        """Each value's choice, and each choice's values. None unless the first field's name is shared."""
        if isinstance(values, Mixture):
            return values.picked, values.groups
        first, *others = {choice.fields[0].name for choice in self.choices}
        numbers = {token: self.choices.index(choice) for token, choice in self._by_token.items()}
        try:
            picked = [numbers[str(value[first])] for value in values]
        except (KeyError, TypeError):
            return None
        groups: list[list[Values]] = [[] for _ in self.choices]
        for number, value in zip(picked, values):
            groups[number].append(value)
        return None if others else (picked, groups)

    def all_valid(self, values: list[Values], scope: Values) -> bool:
        found = self._by_choice(values)
        pairs = zip(self.choices, found[1]) if found else ()
        return bool(found) and all(surely_valid(choice, some, scope) for choice, some in pairs if some)

    def lines_of(self, values: list[Values]) -> Iterable[str] | None:
        if not (found := self._by_choice(values)):
            return None
        picked, groups = found
        lines = (
            written_lines(choice, some) or chain(*map(choice.write, some))
            for choice, some in zip(self.choices, groups)
        )
        return interleaved(picked, lines)

    def build(self, builder: Builder) -> None:
        builder.add_value(self.name, builder.rounds(self.choices[builder.pick(self)], 1)[0])

    def build_column(self, builder: Builder, rounds: int) -> None:
        """The field's pattern orders the choices: all alike, alternating, or first one and then the other."""
        firsts = [choice.fields[0] for choice in self.choices]
        name = firsts[0].name if len({first.name for first in firsts}) == 1 else self.name
        starts = [
            int(label) if isinstance(first, Integer) else label for first, label in zip(firsts, self._labels)
        ]
        picked = builder.arrange(self, rounds, name, starts)
        counts = [picked.count(index) for index in range(len(self.choices))]
        groups = [
            builder.rounds(choice, count) if count else [] for choice, count in zip(self.choices, counts)
        ]
        builder.add_value(self.name, Mixture(picked, groups))

    def cells(self, value: Values) -> list[Any]:
        return [
            label for label, choice in zip(self._labels, self.choices) if choice is self._choice_of(value)
        ]

    def parts(self, value: Values, scope: Values) -> Iterable[Part]:
        choice = self._choice_of(value)
        return [Part(choice, value, dict(scope))] if choice else []

    def with_part(self, value: Values, index: int, values: Values) -> Values:
        return values

    def with_blocks(self, blocks: tuple[Block, ...]) -> Field:
        return replace(self, choices=blocks)

    def cut(self, value: Values, cut: Cut, scope: Values) -> Values:
        choice = self._choice_of(value)
        return choice.cut(value, cut.within(value), scope) if choice else value


def _first_tokens(choice: Block) -> list[str]:
    """What the line may start with. Nothing if that is not fixed."""
    first = choice.written[0]
    if isinstance(first, Integer) and not names(first.range):
        low, high = bounds(first.range, {})
        return list(map(str, range(low, high + 1))) if high - low < _MAX_FIRST_VALUES else []
    return list(first.words) if isinstance(first, Choice) else []
