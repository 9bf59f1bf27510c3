"""The type of each term, so that `count(n, 2)` of an integer is refused when the spec loads."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from judge.expressions.terms import Number, Term, Text, names

# A "mixed" value is a number in some rounds and a word in others. It can only be compared for equality.
Base = Literal["condition", "integer", "fraction", "float", "text", "mixed", "round"]
_NUMBERS: tuple[Base, ...] = ("condition", "integer", "fraction", "float")  # each fits in the next


@dataclass(frozen=True)
class ValueType:
    base: Base
    depth: int = 0  # 1 for a list, 2 for a grid
    options: tuple[str, ...] = ()  # every value that such a text can have, where they are few
    chars: str = ""  # what a string is made of
    within: tuple[str, ...] = field(default=(), compare=False)  # as in `Name`
    directed: bool | None = field(default=None, compare=False)  # None unless it is a graph
    nodes: tuple[Term, int] | None = field(default=None, compare=False)  # a graph's: how many, and the first

    def union(self, other: ValueType) -> ValueType:
        """The type of a name that is `self` in one block and `other` in another."""
        if self.base != other.base:
            return ValueType("mixed", max(self.depth, other.depth), within=self.within)
        options = (*self.options, *other.options) if self.options and other.options else ()
        chars = "".join(dict.fromkeys(self.chars + other.chars)) if self.chars and other.chars else ""
        return ValueType(self.base, self.depth, tuple(dict.fromkeys(options)), chars, self.within)

    def __str__(self) -> str:
        noun = "mixed value" if self.base == "mixed" else self.base
        if self.depth:
            return f"a {'list' if self.depth == 1 else 'grid'} of {noun}s"
        return {"integer": "an integer", "text": "text"}.get(noun, f"a {noun}")


INTEGER, CONDITION = ValueType("integer"), ValueType("condition")


@dataclass(frozen=True)
class Typed:
    """A term while it is parsed."""

    term: Term
    type: ValueType
    offset: int  # in the expression's text
    size: int = 1
    depth: int = 1


class ExpressionError(Exception):
    """A mistake at an offset in an expression's text."""

    def __init__(self, message: str, offset: int, hint: str = "") -> None:
        super().__init__(message)
        self.message, self.offset, self.hint = message, offset, hint


class Operands:
    """The operands of one call, and what a function may demand of them. A failed demand raises."""

    def __init__(self, label: str, hint: str, typed: list[Typed]) -> None:
        self.label, self.hint, self.typed = label, hint, typed
        self.first = typed[0].type
        self.depth = max(one.type.depth for one in typed)

    def need(self, index: int, holds: bool, what: str, hint: str = "") -> None:
        if not holds:
            operand = self.typed[index]
            message = f"{self.label} needs {what}, but this is {operand.type}"
            raise ExpressionError(message, operand.offset, self.hint or hint)

    def need_all(self, bases: tuple[Base, ...], what: str, hint: str = "") -> None:
        for index, one in enumerate(self.typed):
            self.need(index, one.type.base in bases, what, hint)

    def conditions(self) -> ValueType:
        self.need_all(("condition",), "a condition", "Compare it, as in n > 0.")
        return ValueType("condition", self.depth)

    def numbers(self, narrowest: Base = "integer") -> ValueType:
        """The type that holds them all."""
        self.need_all(_NUMBERS, "a number")
        # `0.5 * n` is no more a float than `n / 2` is: as a bound, it does not make its field one.
        bases = [
            "fraction" if one.type.base == "float" and not names(one.term) else one.type.base
            for one in self.typed
        ]
        return ValueType(max([narrowest, *bases], key=_NUMBERS.index), self.depth)

    def integers(self) -> None:
        self.need_all(("condition", "integer"), "an integer")

    def sized(self) -> None:
        self.need(0, self.first.depth > 0 or self.first.base == "text", "a list, a grid or a string")

    def cells(self) -> None:
        """The first must be made of single values."""
        self.sized()
        self.need(0, self.first.base != "round", "a field from inside the repeat")

    def grid(self) -> None:
        self.cells()
        self.need(0, self.first.depth == 2, "a grid")

    def convert(self, index: int, like: int, must_occur: bool) -> None:
        """Readies a constant for comparing with another operand: a digit may be in quotes or not."""
        subject, constant = self.typed[like], self.typed[index]
        wanted, term = subject.type, constant.term
        if wanted.base == "text" and isinstance(term, Number) and names(subject.term):
            term = Text(str(term.value))
            self.typed[index] = Typed(term, ValueType("text"), constant.offset)
        elif wanted.base == "integer" and isinstance(term, Text) and term.value.isdecimal():
            self.typed[index] = Typed(Number(int(term.value)), INTEGER, constant.offset)
        if must_occur and isinstance(term, Text) and wanted.options and term.value not in wanted.options:
            hint = f"The values are: {' '.join(wanted.options)}"
            raise ExpressionError(f'"{term.value}" never occurs here', constant.offset, hint)

    def values_of_first(self) -> None:
        """The others must be single values that the first may hold."""
        is_text = self.first.base == "text"
        self.need(0, self.first.depth > 0 or is_text, "a list")
        what = "one character or word to look for" if is_text else "one number to look for"
        for index in range(1, len(self.typed)):
            self.convert(index, 0, must_occur=True)
            found = self.typed[index].type
            is_alike = (found.base == "text") == is_text or self.first.base == "mixed"
            self.need(index, is_alike and not found.depth, what)
