"""What a block's description implies for its numbers, worked out once for all its inputs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from judge.expressions.functions import FUNCTIONS
from judge.expressions.terms import (
    ONE,
    ZERO,
    Call,
    Expression,
    Name,
    Number,
    Range,
    Term,
    Values,
    call,
    chained,
    names,
)
from judge.expressions.typecheck import INTEGER
from judge.fields.base import Field
from judge.fields.block import Block
from judge.generate.expand.estimates import UNKNOWN, Estimate, between, estimator
from judge.generate.expand.rule_parts import conjuncts, sides

_LENGTH = ".length"  # as in `Field.length_key`


@dataclass(frozen=True, slots=True)
class Constraint:
    rule: Expression
    estimate: Estimate


@dataclass(frozen=True, slots=True)
class SumLimit:
    """A limit on a sum over all rounds of a repeat, such as `sum(n) <= 10^5`. Each round gets a share."""

    key: str  # the number that holds one round's share
    cost: Estimate  # of one round
    total: Term | None  # None for the limit on the number of values
    exact: bool = False


class SizeConstraints:
    """A block's numbers, and the constraints on them that its collections, options and rules imply.

    Constraints are terms over the numbers that are picked first: sizes, lengths and other integers. Whatever
    is chosen later stands in them as the interval that it will lie in.
    """

    copies_cells = True  # see `DraftInput.redraw`

    def __init__(self, block: Block, outer: SizeConstraints | None = None) -> None:
        self.block = block
        self.rules = [part for rule in block.require for part in conjuncts(rule)]
        self.numbers: dict[str, tuple[Estimate, Estimate]] = {}  # picked first, with their bounds
        self.constraints: list[Constraint] = []
        self.narrowers: list[tuple[str, str, Estimate]] = []  # number, comparison, other side
        self.pinned: set[str] = set()  # the fields that sizes and bounds read
        self.shared: set[str] = set()  # names that several alternative blocks have
        self.inner: dict[int, SizeConstraints] = {}  # by `id`, for the blocks inside that are not tables
        self.repeats: dict[str, SizeConstraints] = {}  # those of them that have rounds, by field
        self.limits: list[SumLimit] = []  # the first is on the number of values
        self.stand_ins: dict[str, Term] = dict(outer.stand_ins) if outer else {}
        self.axes: dict[str, tuple[Term, ...]] = dict(outer.axes) if outer else {}
        self._ranges: dict[str, Range] = {}  # of `numbers`
        if block.index:
            self._add(block.index)
            self.pinned.add(block.index.name)
        self.size = chained("+", [self._add(member) for member in block.fields])
        self.sizes = [key for key in self.numbers if key in names(self.size)]
        for rule in self.rules:
            self._require(rule, self.abstract(rule.term))
        self._limit(Expression("an input that is not too large to generate", UNKNOWN), self.size, None)
        for inner in self.repeats.values():
            self._share_sums(inner)

    def abstract(self, term: Term) -> Term:
        """`term` over the numbers that are picked first."""
        if isinstance(term, Name):
            return self.stand_ins.get(term.name, UNKNOWN)
        if not isinstance(term, Call):
            return term if isinstance(term, Number) else UNKNOWN
        function, first = term.function, term.operands[0]
        if function in ("len", "lengths") and isinstance(first, Name):
            if function == "len" and first.name in self.axes:
                return self.axes[first.name][0]
            return self.stand_ins.get(first.name + _LENGTH, UNKNOWN)
        if function == "sum":
            return call("*", self._cell_count(first), self.abstract(first))
        if function == "count":
            return between(ZERO, self._cell_count(first))
        if function == "indexes":
            return between(ZERO, call("max", ZERO, call("-", self.abstract(first), ONE)))
        if function in ("[]", "[:]", "lowest", "highest") or (
            function in ("min", "max") and len(term.operands) == 1
        ):
            return self.abstract(first)
        if FUNCTIONS[function].cellwise or (len(term.operands) > 1 and not names(term) & self.axes.keys()):
            return Call(function, tuple(map(self.abstract, term.operands)))
        return UNKNOWN

    def scope_for_changes(self, scope: Values) -> Values:
        """What the block sees from outside when a change to its finished cells is checked."""
        return scope

    def _cell_count(self, term: Term) -> Term:
        if isinstance(term, Name) and term.name in self.axes:
            return chained("*", list(self.axes[term.name]))
        if isinstance(term, Name):
            return self.stand_ins.get(term.name + _LENGTH, ONE)
        if not isinstance(term, Call):
            return ONE
        if term.function == "lengths" and isinstance(word := term.operands[0], Name):
            return self._cell_count(word) if word.name in self.axes else ONE
        if not FUNCTIONS[term.function].cellwise:
            return between(ZERO, UNKNOWN)
        return next((count for count in map(self._cell_count, term.operands) if count != ONE), ONE)

    def _read(self, expression: Expression) -> Term:
        self.pinned |= names(expression)
        return self.abstract(expression.term)

    def _require(self, rule: Expression, term: Term) -> None:
        self.constraints.append(Constraint(rule, estimator(term)))
        for left, comparison, right in sides(term):
            if isinstance(left, Name) and left.name in self.numbers and comparison != "!=":
                self.narrowers.append((left.name, comparison, estimator(right)))

    def _add(self, member: Field, rounds: Term | None = None, may_be_absent: bool = False) -> Term:
        """Returns how many values the field has. `rounds` is given for the column of a table."""
        extents, domain, free = member.extents(), member.domain(), member.free_extent()
        if domain and domain.range:
            cells = self.abstract(extents[0].size.term) if len(extents) == 1 else rounds or ONE
            self._add_number(member.name, domain.range, member.value_type() == INTEGER and not rounds, cells)
        if free:
            self._add_number(member.length_key, free.range, not may_be_absent, ZERO if may_be_absent else ONE)
        for extent in extents:
            size = self._read(extent.size)
            if extent.is_axis:
                rule = replace(extent.size, text=f"a size of 0 or more for {member.name}")
                self._require(rule, call(">=", size, ZERO))
                self.axes[member.name] = (*self.axes.get(member.name, ()), size)
            else:
                self.stand_ins[member.name] = UNKNOWN
        for rule in member.implied():
            self._require(rule, self.abstract(rule.term))
        if member.blocks() and extents:
            return self._add_block(member, member.blocks()[0], self.axes[member.name][0], may_be_absent)
        if member.blocks():
            return self._add_alternatives(member, rounds or ONE)
        if extents or free:
            return self.abstract(member.value_count())
        return ONE if rounds else ZERO

    def _add_number(self, key: str, limits: Range, may_pick: bool, cells: Term) -> None:
        """The range of a collection may be empty if it has no `cells`."""
        low, high = self._read(limits.low), self._read(limits.high)
        text = f"{limits.low.text} <= {key} <= {limits.high.text}"
        at_low, at_high = replace(limits.low, text=text), replace(limits.high, text=text)
        if may_pick and _is_settled(low) and _is_settled(high):
            self.numbers[key], self._ranges[key] = (estimator(low), estimator(high)), limits
            self.stand_ins[key] = Name(key)
            if names(low) or names(high):
                self._require(at_low, call("<=", low, Name(key)))
                self._require(at_high, call("<=", Name(key), high))
        else:
            self.stand_ins[key] = between(low, high)
            if names(low) or names(high):
                self._require(at_low, call("or", call("<=", low, high), call("==", cells, ZERO)))

    def _add_block(self, holder: Field, block: Block, times: Term, may_be_absent: bool) -> Term:
        if block.is_table:
            if block.index:
                self._add(block.index, times, may_be_absent)
            size = chained("+", [self._add(column, times, may_be_absent) for column in block.fields])
            self.axes |= {column.name: (times,) for column in block.fields}
            words = {column.name for column in block.fields if column.value_type().base == "text"}
            for rule in block.require:
                self.pinned |= names(rule)
                # A rule that reads words says nothing of the outer numbers.
                in_round = UNKNOWN if names(rule) & words else self.abstract(rule.term)
                self._require(rule, call("or", call("==", times, ZERO), in_round))
            return call("*", times, size)
        inner = self.inner[id(block)] = type(self)(block, self)
        if holder.extents():
            self.repeats[holder.name] = inner
        self.pinned |= inner.pinned
        for key in self._seen_from_outside(inner):
            if key not in self.stand_ins:
                self.stand_ins[key] = inner._from_outside(inner.stand_ins[key])
                self.axes[key.removesuffix(_LENGTH)] = (
                    times,
                    *map(inner._from_outside, inner.axes.get(key, ())),
                )
        return call("*", times, call("max", ONE, inner._from_outside(inner.size)))

    def _seen_from_outside(self, inner: SizeConstraints) -> Iterable[str]:
        index = inner.block.index
        return [key for key in inner.stand_ins if not (index and key == index.name)]

    def _add_alternatives(self, holder: Field, rounds: Term) -> Term:
        """Each block occurs in any number of the rounds. Returns the most values that one round has."""
        times = between(ZERO, rounds)
        for block in holder.blocks():
            self._add_block(holder, block, times, may_be_absent=True)
        uses = Counter(name for block in holder.blocks() for name in block.types())
        self.shared |= {name for name, count in uses.items() if count > 1}
        for (
            name
        ) in uses:  # a rule that reads an absent field does not apply, so it says nothing of the numbers
            self.stand_ins[name] = self.stand_ins[name + _LENGTH] = UNKNOWN
            self.axes[name] = (UNKNOWN,)
        return Number(max(len(block.fields) for block in holder.blocks()))

    def _from_outside(self, term: Term) -> Term:
        """An abstract term of a round, with the round's own numbers left open."""
        if isinstance(term, Name) and term.name in self.numbers:
            limits = self._ranges[term.name]
            return between(
                *(self._from_outside(self.abstract(end.term)) for end in (limits.low, limits.high))
            )
        if isinstance(term, Call):
            return Call(term.function, tuple(map(self._from_outside, term.operands)))
        return term

    def _limit(self, rule: Expression, cost: Term, total: Term | None, exact: bool = False) -> None:
        key = f"<limit {len(self.limits)}>"
        self.limits.append(SumLimit(key, estimator(cost), total, exact))
        self._require(rule, call("==" if exact else "<=", cost, Name(key)))

    def _share_sums(self, inner: SizeConstraints) -> None:
        own = {member.name for member in inner.block.fields}
        for rule in self.rules:
            for left, comparison, right in sides(rule.term):
                summed = _summand(left)
                limits_rounds = (
                    comparison in ("<", "<=", "==") and names(left) & own and not names(right) & own
                )
                if summed and limits_rounds:
                    total = call("-", right, ONE) if comparison == "<" else right
                    is_word = isinstance(summed, Call) and summed.function == "lengths"
                    cost = inner.abstract(call("sum", summed) if is_word else summed)
                    inner._limit(rule, cost, total, comparison == "==")


def _summand(term: Term) -> Term | None:
    """What one round adds to `sum(n * m)` or `sum(n) + sum(m)`."""
    if isinstance(term, Call) and term.function == "sum":
        return term.operands[0]
    if isinstance(term, Call) and term.function == "+":
        left, right = map(_summand, term.operands)
        return call("+", left, right) if left and right else None
    return None


def _is_settled(term: Term) -> bool:
    return not isinstance(term, Call) or (
        term.function not in ("between", "unknown") and all(map(_is_settled, term.operands))
    )
