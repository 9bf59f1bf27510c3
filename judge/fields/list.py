"""A list of single values on one line."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, islice
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from judge.expressions.evaluate import bounds, evaluate
from judge.expressions.functions import FUNCTIONS
from judge.expressions.interval_rules import Interval
from judge.expressions.terms import (
    ONE,
    Call,
    Expression,
    Name,
    Range,
    Term,
    Values,
    call,
    names,
    shown,
    spelt,
    substituted,
)
from judge.expressions.typecheck import ValueType
from judge.fields.base import Extent, Family, Fault, Field, FreeExtent, Narrow, Scalar
from judge.fields.cursor import Cursor
from judge.fields.cut import Cut
from judge.fields.domain import Domain
from judge.fields.number import Float, Integer, as_number
from judge.fields.word import Choice
from judge.files.schema import FIELD, FLAG, Keys, described
from judge.model.errors import ProblemError
from judge.model.packed import first_repeat

if TYPE_CHECKING:
    from judge.fields.builder import Builder
    from judge.fields.declaration import Declaration
    from judge.files.yaml import Node

ORDERS = ("ascending", "descending")


@dataclass(frozen=True)
class List(Field):
    """Its value is a list of the element's values. A permutation uses the whole range."""

    length: Expression
    element: Scalar
    distinct: bool = False
    order: str | None = None  # one of ORDERS
    permutation: bool = False
    is_counted: bool = True  # by earlier fields. Otherwise the line's end stops it, or `until`
    until: str = ""
    is_indexed: bool = False  # the element's bounds then have a value for each cell

    key = "list"
    options: ClassVar[Keys] = {
        "list": described("This many values on one line. With a range, no count is written."),
        "of": described("What each value is, such as 0..100.", FIELD),
        "distinct": described("No value is repeated.", FLAG),
        "sorted": described("The order of the values; true is ascending.", {"enum": [True, False, *ORDERS]}),
        "permutation": described("Each value of the range occurs once.", FLAG),
        "index": described("A name for the position of a value, from 0, to use in its range."),
        "until": described("A last word that ends the list, such as -1."),
    }
    example = "{list: n, of: 1..100}"

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        until = declaration["until"].text() if declaration.get("until") else ""
        is_counted = not until and ".." not in declaration["list"].text()
        name, length = declaration.name, declaration.count("list", "the list's length", is_counted)
        permutation = declaration.flag("permutation")
        element: Field = Integer(name, Range(Expression("1", ONE, length.location), length))
        if declaration.get("of") or not permutation:
            element = declaration.field(declaration["of"])
        if not isinstance(element, Scalar):
            hint = "For several lines, use a grid or a repeat."
            raise declaration["of"].error("a list holds single values", hint)
        if element.reads_to_end_of():
            raise declaration["of"].error("a list holds words, not lines", "Use a repeat of lines.")
        if element.may_be_absent():
            raise declaration["of"].error("a string in a list cannot be empty", "Start its length at 1.")
        if permutation and not isinstance(element, Integer):
            raise declaration["of"].error("a permutation holds integers", "Use `distinct: true` instead.")
        distinct, order = declaration.flag("distinct"), _read_order(declaration.get("sorted"))
        if until:
            _check_sentinel(declaration["until"], element)
        for index in declaration.index():
            if permutation or not isinstance(element, (Integer, Float)):
                hint = "Use a repeat with an index for words, and `distinct: true` for different numbers."
                raise declaration["index"].error("an index serves the range of a list of numbers", hint)
            low, high = (
                _for_all_cells(end, index, length) for end in (element.range.low, element.range.high)
            )
            element = replace(element, range=Range(low, high))
        is_indexed = bool(declaration.index())
        return cls(name, length, element, distinct, order, permutation, is_counted, until, is_indexed)

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        if self.permutation:
            return super().narrowed(bound, narrow)
        element = self.element.narrowed(bound, narrow)
        assert isinstance(element, Scalar)
        return replace(self, element=element)

    def check(self, reach: Callable[[Expression], Interval]) -> None:
        element, length, where = self.element, reach(self.length), self.length.location
        choices = len(element.words) if isinstance(element, Choice) else math.inf
        if isinstance(element, Integer):
            low, high = reach(element.range.low).low, reach(element.range.high).high
            choices = high - low + 1
            if self.permutation and not names(element.range) and length[:2] != (choices, choices):
                hint = f"Write `of: 1..{self.length.text}`, or use `distinct: true` instead."
                raise ProblemError(f"a permutation of {low}..{high} always has {choices} values", where, hint)
        if self.all_differ and length.low > choices:
            message = f"{self.name} needs {length.low} distinct values, but has only {choices} to choose from"
            raise ProblemError(message, where, "Widen the range, or shorten the list.")

    @property
    def all_differ(self) -> bool:
        return self.distinct or self.permutation

    def _any_value(self) -> Scalar:
        """The element, under the name that messages give it."""
        return replace(self.element, name=f"a value of {self.name}")

    def value_type(self) -> ValueType:
        return replace(self.element.value_type(), depth=1)

    def extents(self) -> tuple[Extent, ...]:
        return (Extent(self.length, "length"),)

    def free_extent(self) -> FreeExtent | None:
        free = self._any_value().free_extent()
        return free and free._replace(role="word")

    def domain(self) -> Domain:
        domain = self._any_value().domain()
        if not (self.is_indexed and domain.range):
            return domain
        low, high = domain.range.low, domain.range.high
        hull = replace(low, term=call("lowest", low.term)), replace(high, term=call("highest", high.term))
        return domain._replace(range=Range(*hull))

    def implied(self) -> Iterable[Expression]:
        if self.all_differ and isinstance(self.element, Integer) and (limits := self.domain().range):
            choices = call("+", call("-", limits.high.term, limits.low.term), ONE)
            term = call("==" if self.permutation else "<=", self.length.term, choices)
            yield Expression(
                f"{self.length.text} different values for {self.name}", term, self.length.location
            )

    def family(self) -> Family:
        return self.element.family() or "list"

    def reads_to_end_of(self) -> Literal["line"] | None:
        return None if self.is_counted or self.until else "line"

    def read(self, cursor: Cursor, scope: Values) -> list[Any]:
        if self.is_counted:
            return self.element.read_many(cursor, cursor.size(self.length, scope), self.name)
        tokens = cursor.left_on_line()
        if not self.until:
            return self.element.read_many(cursor, len(tokens), self.name)
        if self.until.encode() not in tokens:
            raise cursor.error(f"{self.name} does not end with {shown(self.until)}", cursor.line)
        value = self.element.read_many(cursor, tokens.index(self.until.encode()), self.name)
        cursor.take(1, self.name)
        return value

    def write(self, value: list[Any]) -> Iterable[str]:
        tokens = self.element.write_many(value)
        return chain(tokens, [self.until]) if self.until else tokens

    def fault(self, value: list[Any], scope: Values) -> Fault | None:
        name = self.name
        if fault := self.size_fault(len(value), "values", self.length, scope):
            return fault
        if found := self.element.misfit(value, scope):
            return Fault(f"value {found[0] + 1} of {name} {found[1]}", 0, found[0])
        if self.until and self._holds_sentinel(value):
            return Fault(f"{name} holds {shown(self.until)}, which would end it")
        if self.all_differ and (twins := first_repeat(value)):
            index = twins[0]
            demand = "a permutation" if self.permutation else "distinct"
            return Fault(f"{name} must be {demand}, but {shown(value[index])} is repeated", 0, index)
        if self.permutation and value and isinstance(self.element, Integer):
            low, high = bounds(self.element.range, scope)
            if high - low + 1 != len(value):
                return Fault(f"{name} must be a permutation of {low}..{high}, but has {len(value)} values")
        if self.order:
            is_wrong = operator.gt if self.order == "ascending" else operator.lt
            wrong = map(is_wrong, value, islice(value, 1, None))
            if index := next(compress(range(1, len(value)), wrong), 0):
                pair = f"{shown(value[index])} follows {shown(value[index - 1])}"
                return Fault(f"{name} must be sorted in {self.order} order, but {pair}", 0, index)
        return None

    def _holds_sentinel(self, value: list[Any]) -> bool:
        """As a number, since to a program 0.00 is 0 too."""
        return (as_number(self.until) if self.element.domain().range else self.until) in value

    def build(self, builder: Builder) -> None:
        cell_ranges = self.element.domain().range if self.is_indexed else None
        builder.add_list(self, builder.size(self.length), self.all_differ, self.order, cell_ranges)

    def cells(self, value: list[Any]) -> list[Any]:
        return list(chain.from_iterable(value) if self.element.free_extent() else value)

    def with_cells(self, value: list[Any], cells: list[Any]) -> list[Any]:
        if self.element.free_extent():
            characters = iter(cells)
            cells = ["".join(islice(characters, len(word))) for word in value]
        return sorted(cells, reverse=self.order == "descending") if self.order else cells

    def sequences(self, value: list[Any]) -> Sequence[Any]:
        return value if self.element.free_extent() else ()

    def with_sequences(self, sequences: list[Any]) -> Any:
        return sequences

    def cut(self, value: list[Any], cut: Cut, scope: Values) -> list[Any]:
        kept = cut.kept(value, evaluate(self.length, scope))
        if self.permutation and isinstance(self.element, Integer):
            ranks = {one: rank for rank, one in enumerate(sorted(kept), bounds(self.element.range, scope)[0])}
            return [ranks[one] for one in kept]
        return self.element.cut_many(kept, cut, scope)


def _check_sentinel(node: Node, element: Scalar) -> None:
    word = node.text()
    if word.split() != [word]:
        raise node.error("a list ends at one word", "For a last line, use a repeat with `until`.")
    number = as_number(word)
    if isinstance(element, (Integer, Float)) and not names(element.range) and number is not None:
        low, high = bounds(element.range, {})
        if low <= number <= high:
            raise node.error(
                f"{word} lies in {element.range}, so it cannot end the list", "Narrow the range."
            )


def _for_all_cells(bound: Expression, index: str, length: Expression) -> Expression:
    """Operators work cell by cell, so with all positions for its index, a bound yields all its values."""

    def check(term: Term) -> None:
        if not isinstance(term, Call) or index not in names(term):
            return
        function, first = FUNCTIONS[term.function], term.operands[0]
        is_lookup = term.function == "[]" and index not in names(first)
        if not (function.cellwise or is_lookup or (function.combines and len(term.operands) > 1)):
            hint = f"Use arithmetic, min, max and a[{index}]. For more, use a repeat or rules.py."
            raise ProblemError(f"a list's index cannot be used in {spelt(term)}", bound.location, hint)
        for part in term.operands:
            check(part)

    check(bound.term)
    return replace(bound, term=substituted(bound.term, {Name(index): call("indexes", length.term)}))


def _read_order(node: Node | None) -> str | None:
    if node is None:
        return None
    if node.text().lower() in ("yes", "no", "on", "off", "true", "false"):
        return "ascending" if node.boolean() else None
    return node.choice((*ORDERS, "true", "false"), "order")
