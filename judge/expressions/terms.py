"""Expressions as trees of terms."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Union

from judge.model.errors import Location

# One parsed input, by field name. Each kind of field says what its value is.
Values = dict[str, Any]


@dataclass(frozen=True)
class Number:
    value: int | float


@dataclass(frozen=True)
class Text:
    value: str


@dataclass(frozen=True)
class Name:
    """A field, and the fields that it lies `within`. After a repeat, it is the list of its values."""

    name: str
    within: tuple[str, ...] = field(default=(), compare=False)  # outermost first


@dataclass(frozen=True)
class Call:
    """A function (`count`), an operator (`+`, `and`, `neg`), an index (`[]`) or a slice (`[:]`).

    Comparisons have two operands: `a <= b <= c` is `and` of two calls.
    """

    function: str
    operands: tuple[Term, ...]


Term = Union[Number, Text, Name, Call]


@dataclass(frozen=True)
class Expression:
    text: str
    term: Term
    location: Location | None = field(default=None, compare=False, repr=False)
    on_all_rounds: bool = field(default=False, compare=False, repr=False)  # its author said so


@dataclass(frozen=True)
class Range:
    """Both ends are included. Only an output may leave an end open: that end is an infinite float."""

    low: Expression
    high: Expression

    def __str__(self) -> str:
        return f"{self.low.text}..{self.high.text}"


DEGREES = ("degrees", "out_degrees", "in_degrees")  # the functions that count edges by node
ZERO, ONE = Number(0), Number(1)
LEFT_OUT = Text("")  # a part of a slice, as the end in `a[1:]`


def call(function: str, *operands: Term) -> Call:
    return Call(function, operands)


def chained(function: str, terms: list[Term]) -> Term:
    """`a + b + c`, nested as a balanced tree so that hundreds of fields cannot exhaust the stack."""
    if len(terms) == 1:
        return terms[0]
    half = len(terms) // 2
    return call(function, chained(function, terms[:half]), chained(function, terms[half:]))


def names(part: Range | Expression | Term) -> frozenset[str]:
    """The fields that it reads."""
    if isinstance(part, Range):
        return names(part.low) | names(part.high)
    term = part.term if isinstance(part, Expression) else part
    if isinstance(term, Call):
        return frozenset().union(*map(names, term.operands))
    return frozenset({term.name} if isinstance(term, Name) else ())


def substituted(term: Term, replacements: Mapping[Term, Term]) -> Term:
    if term in replacements or not isinstance(term, Call):
        return replacements.get(term, term)
    return Call(term.function, tuple(substituted(part, replacements) for part in term.operands))


def is_operator(function: str) -> bool:
    return function in ("and", "or", "not", "neg") or not (function.isidentifier() or function[0] == "[")


def spelt(term: Term, nested: bool = False) -> str:
    """A term as it would be written in a spec."""
    if isinstance(term, Name):
        return term.name
    if not isinstance(term, Call):
        return shown(term.value)
    if term.function == "[]":
        return f"{spelt(term.operands[0])}[{spelt(term.operands[1])}]"
    if term.function == "[:]":
        start, stop, step = ("" if part == LEFT_OUT else spelt(part) for part in term.operands[1:])
        return f"{spelt(term.operands[0])}[{start}:{stop}{f':{step}' if step else ''}]"
    if term.function == "reachable":  # its second operand is not written: whether the graph is directed
        return f"reachable({', '.join(map(spelt, (term.operands[0], *term.operands[2:])))})"
    if term.function in DEGREES:  # nor are the graph's nodes
        return f"{term.function}({spelt(term.operands[0])})"
    if term.function == "neg":
        return f"-{spelt(term.operands[0], True)}"
    if term.function == "not" or not is_operator(term.function):
        return f"{term.function}({', '.join(map(spelt, term.operands))})"
    text = f" {term.function} ".join(spelt(operand, True) for operand in term.operands)
    return f"({text})" if nested else text


def shown(value: Any) -> str:
    """A value, short enough for a message and free of control characters."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number of more than 60 digits"
    if not isinstance(value, str):
        return str(value)
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in value[:40])
    return f'"{text}..."' if len(value) > 40 else f'"{text}"'
