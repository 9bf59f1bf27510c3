"""Integers and floats."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

from judge.expressions.evaluate import bounds
from judge.expressions.terms import Number, Range, Values
from judge.expressions.typecheck import INTEGER, ValueType
from judge.fields.base import Fault, Field, Narrow, Scalar
from judge.fields.cursor import Cursor
from judge.fields.domain import Domain
from judge.files.schema import Keys, described

if TYPE_CHECKING:
    from judge.fields.declaration import Declaration
    from judge.files.yaml import Node

USUAL_DECIMALS, MAX_DECIMALS = 6, 15
_ANY_FLOAT = re.compile(rb"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_PLAIN_FLOAT = re.compile(rb"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")


@dataclass(frozen=True)
class Integer(Scalar):
    """Its value is an int."""

    range: Range

    key = "int"
    options: ClassVar[Keys] = {"int": described("An integer in this range, such as 1..10^9.")}

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        return cls(declaration.name, declaration.range("int", "the range"))

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        return replace(self, range=narrow(self.range, bound, False))

    def value_type(self) -> ValueType:
        return INTEGER

    def domain(self) -> Domain:
        return Domain(self.name, self.range)

    def read_many(self, cursor: Cursor, count: int, what: str) -> list[Any]:
        return cursor.integers(count, what)

    def fault(self, value: int, scope: Values) -> Fault | None:
        low, high = bounds(self.range, scope)  # a short cut, since this runs for every number in a repeat
        return None if low <= value <= high else super().fault(value, scope)


@dataclass(frozen=True)
class Float(Scalar):
    """Its value is a float, written with `decimals` places."""

    range: Range
    decimals: int = USUAL_DECIMALS

    key = "float"
    options: ClassVar[Keys] = {
        "float": described("A decimal number in this range."),
        "decimals": described(
            "The most places after the point.", {"type": "integer", "minimum": 0, "maximum": MAX_DECIMALS}
        ),
    }

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        limits, stated = declaration.range("float", "the range", floats=True), declaration.get("decimals")
        if stated and not 0 <= stated.integer() <= MAX_DECIMALS:
            raise stated.error(f"decimals must be from 0 to {MAX_DECIMALS}")
        return cls(declaration.name, limits, stated.integer() if stated else _decimals_for(limits))

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        return replace(self, range=narrow(self.range, bound, True))

    def value_type(self) -> ValueType:
        return ValueType("float")

    def domain(self) -> Domain:
        return Domain(self.name, self.range, self.decimals)

    def read_many(self, cursor: Cursor, count: int, what: str) -> list[Any]:
        return cursor.converted(count, what, _any_float if cursor.is_answer else self._plain_float)

    def _plain_float(self, token: bytes) -> float:
        value, plain = _any_float(token), _PLAIN_FLOAT.fullmatch(token)
        if not plain or (value == 0 and token[:1] == b"-"):
            raise ValueError("must be a plain decimal, such as 0.5 or -12")
        if len(plain[1] or b"") > self.decimals:
            raise ValueError(f"has more than {self.decimals} decimals")
        return value

    def write_many(self, values: Iterable[float]) -> Iterable[str]:
        return (f"{value:z.{self.decimals}f}" for value in values)


def _any_float(token: bytes) -> float:
    if not _ANY_FLOAT.fullmatch(token) or math.isinf(value := float(token)):
        raise ValueError("is not a number")
    return value


def _decimals_for(limits: Range) -> int:
    """The usual number of places, or as many as it takes to write the bounds."""
    ends = [end.term.value for end in (limits.low, limits.high) if isinstance(end.term, Number)]
    for places in range(USUAL_DECIMALS, MAX_DECIMALS):
        if all(round(end, places) == end for end in ends):
            return places
    return USUAL_DECIMALS


def as_number(word: str) -> float | None:
    """What a program that reads a number makes of a sentinel."""
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", word):
        return None
    return float(word) if "." in word else int(word)
