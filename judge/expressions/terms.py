"""Expressions as trees of terms."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from judge.model.errors import Location

# One parsed input, by field name. Each field class says what its value is.
Values = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Number:
    value: int | float


@dataclass(frozen=True, slots=True)
class Text:
    value: str


@dataclass(frozen=True, slots=True)
class Name:
    name: str


@dataclass(frozen=True, slots=True)
class Call:
    """A function (`count`), an operator (`+`, `and`, `neg`) or an index (`[]`).

    Comparisons have two operands: `a <= b <= c` is `and` of two calls.
    """

    function: str
    operands: tuple[Term, ...]


Term = Number | Text | Name | Call


@dataclass(frozen=True, slots=True)
class Expression:
    text: str
    term: Term
    location: Location | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Range:
    """Both ends are included. Only an output may leave an end open: that end is an infinite float."""

    low: Expression
    high: Expression
