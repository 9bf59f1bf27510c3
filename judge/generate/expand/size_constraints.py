"""What a block's description implies for its numbers, worked out once for all its inputs."""

from __future__ import annotations

from dataclasses import dataclass, replace

from judge.expressions.estimates import UNKNOWN, Estimate, between, estimator
from judge.expressions.evaluate import names
from judge.expressions.functions import ON_CELLS
from judge.expressions.terms import Call, Expression, Name, Number, Range, Term
from judge.fields.block import Block, Choice, Field, Graph, Grid, Integer, List, Repeat, String
from judge.generate.expand.field_facts import is_table, length_key, string_of, value_range
from judge.generate.expand.rule_parts import call, chained, conjuncts, sides

ONE = Number(1)


@dataclass(frozen=True, slots=True)
class Constraint:
    rule: Expression
    estimate: Estimate


@dataclass(frozen=True, slots=True)
class SumLimit:
    """A limit on a sum over all rounds of a repeat, such as `sum(n) <= 10^5`. Each round gets a part."""

    key: str  # the number that holds one round's part
    cost: Estimate  # of one round
    total: Term | None  # None for the limit on the number of values
    exact: bool = False


class SizeConstraints:
    """A block's numbers, and the constraints on them that its collections, options and rules imply.

    Constraints are terms over the numbers that are picked first. Whatever is chosen later stands in
    them as the interval that it will lie in.
    """

    def __init__(self, block: Block, outer: SizeConstraints | None = None) -> None:
        self.block = block
        self.rules = [part for rule in block.require for part in conjuncts(rule)]
        self.numbers: dict[str, tuple[Estimate, Estimate]] = {}  # picked first, with their bounds
        self.constraints: list[Constraint] = []
        self.narrowers: list[tuple[str, str, Estimate]] = []  # number, comparison, other side
        self.pinned: set[str] = set()  # the fields that sizes and bounds read
        self.rounds: dict[str, SizeConstraints] = {}
        self.allowances: list[SumLimit] = []
        self.stand_ins: dict[str, Term] = dict(outer.stand_ins) if outer else {}
        self.counts: dict[str, tuple[Term, ...]] = dict(outer.counts) if outer else {}  # dimensions
        self.size = chained("+", map(self._add, block.fields))
        self.sizes = [key for key in self.numbers if key in names(self.size)]
        for rule in self.rules:
            self._require(rule, self.abstract(rule.term))
        too_large = Expression("an input that is not too large to generate", UNKNOWN)
        self._allow(too_large, self.size, None)
        for inner in self.rounds.values():
            self._share_sums(inner)

    def abstract(self, term: Term) -> Term:
        """`term` over the numbers that are picked first."""
        if isinstance(term, Name):
            return self.stand_ins.get(term.name, UNKNOWN)
        if not isinstance(term, Call):
            return term if isinstance(term, Number) else UNKNOWN
        function, first = term.function, term.operands[0]
        if function in ("len", "lengths") and isinstance(first, Name):
            if function == "len" and first.name in self.counts:
                return self.counts[first.name][0]
            return self.stand_ins.get(length_key(first.name), UNKNOWN)
        if function == "sum":
            return call("*", self._count(first), self.abstract(first))
        if function == "count":
            return between(Number(0), self._count(first))
        if function == "[]" or (function in ("min", "max") and len(term.operands) == 1):
            return self.abstract(first)
        if function in ON_CELLS or (len(term.operands) > 1 and not names(term) & self.counts.keys()):
            return Call(function, tuple(map(self.abstract, term.operands)))
        return UNKNOWN

    def _count(self, term: Term) -> Term:
        """How many cells a term has."""
        if isinstance(term, Name) and term.name in self.counts:
            return chained("*", self.counts[term.name])
        if isinstance(term, Name):
            return self.stand_ins.get(length_key(term.name), ONE)
        if not isinstance(term, Call):
            return ONE
        if term.function == "lengths" and isinstance(word := term.operands[0], Name):
            return self._count(word) if word.name in self.counts else ONE
        if term.function not in ON_CELLS:
            return between(Number(0), UNKNOWN)
        return next((count for count in map(self._count, term.operands) if count != ONE), ONE)

    def _read(self, expression: Expression) -> Term:
        self.pinned |= names(expression)
        return self.abstract(expression.term)

    def _require(self, rule: Expression, term: Term) -> None:
        self.constraints.append(Constraint(rule, estimator(term)))
        for left, comparison, right in sides(term):
            if isinstance(left, Name) and left.name in self.numbers and comparison != "!=":
                self.narrowers.append((left.name, comparison, estimator(right)))

    def _imply(self, place: Expression, text: str, left: Term, comparison: str, right: Term) -> None:
        self._require(replace(place, text=text), call(comparison, left, right))

    def _add_number(self, key: str, limits: Range, may_pick: bool, cells: Term = ONE) -> None:
        """The range of a collection may be empty if it has no `cells`."""
        low, high = self._read(limits.low), self._read(limits.high)
        text = f"{limits.low.text} <= {key} <= {limits.high.text}"
        if may_pick and _is_settled(low) and _is_settled(high):
            self.numbers[key] = estimator(low), estimator(high)
            self.stand_ins[key] = Name(key)
            if names(low) or names(high):
                self._imply(limits.low, text, low, "<=", Name(key))
                self._imply(limits.high, text, Name(key), "<=", high)
        else:
            self.stand_ins[key] = between(low, high)
            if names(low) or names(high):
                possible = call("<=", low, high)
                self._require(
                    replace(limits.low, text=text), call("or", possible, call("==", cells, Number(0)))
                )

    def _dimension(self, member: Field, expression: Expression) -> Term:
        term = self._read(expression)
        self._imply(expression, f"a size of 0 or more for {member.name}", term, ">=", Number(0))
        self.counts[member.name] = (*self.counts.get(member.name, ()), term)
        return term

    def _add(self, member: Field, rounds: Term | None = None) -> Term:
        """Returns how many values the field has. `rounds` is given for the column of a table."""
        size: Term = ONE
        if limits := value_range(member):
            cells = self.abstract(member.length.term) if isinstance(member, List) else rounds or ONE
            self._add_number(member.name, limits, isinstance(member, Integer) and not rounds, cells)
        if string := string_of(member):
            self._add_number(length_key(member.name), string.length, True)
            size = self.stand_ins[length_key(member.name)]
        if isinstance(member, List):
            return call("*", self._add_list(member), size)
        if isinstance(member, Grid):
            return call("*", self._dimension(member, member.rows), self._dimension(member, member.columns))
        if isinstance(member, Graph):
            return self._add_graph(member)
        if isinstance(member, Repeat):
            return self._add_repeat(member)
        return size if string or rounds else Number(0)

    def _add_list(self, member: List) -> Term:
        length = self._dimension(member, member.length)
        if (member.distinct or member.permutation) and isinstance(element := member.element, Integer):
            width = call("-", self.abstract(element.range.high.term), self.abstract(element.range.low.term))
            text = f"{member.length.text} different values for {member.name}"
            self._imply(
                member.length, text, length, "==" if member.permutation else "<=", call("+", width, ONE)
            )
        return length

    def _add_graph(self, graph: Graph) -> Term:
        nodes, edges = self._read(graph.nodes), self._dimension(graph, graph.edges)
        self.stand_ins[graph.name] = UNKNOWN
        fewer = call("-", nodes, ONE)
        pairs = call("*", nodes, fewer)
        text = f"{graph.edges.text} edges on {graph.nodes.text} nodes for {graph.name}"
        if graph.connected and not graph.tree:
            self._imply(graph.edges, text, edges, ">=", fewer)
            self._imply(graph.edges, text, nodes, "<=", call("+", edges, ONE))
        if graph.acyclic and not graph.directed:
            self._imply(graph.edges, text, edges, "<=", fewer)
        elif graph.simple:
            ways = Number(1 if graph.directed and not graph.acyclic else 2)
            self._imply(graph.edges, text, edges, "<=", call("//", pairs, ways))
        else:
            has_ends = call(">=", nodes, Number(2 if graph.acyclic else 1))
            self._require(replace(graph.edges, text=text), call("or", has_ends, call("==", edges, Number(0))))
        return call("+", nodes, call("*", edges, Number(2)))

    def _add_repeat(self, repeat: Repeat) -> Term:
        times = self._dimension(repeat, repeat.times)
        if is_table(repeat):
            size = chained("+", [self._add(one, times) for one in repeat.block.fields])
            self.counts |= {member.name: (times,) for member in repeat.block.fields}
            for rule in repeat.block.require:
                self.pinned |= names(rule)
                self._require(
                    rule, call("or", call("==", times, Number(0)), self._in_round(repeat, rule.term))
                )
            return call("*", times, size)
        inner = self.rounds[repeat.name] = SizeConstraints(repeat.block, self)
        self.pinned |= inner.pinned
        for key, term in inner.stand_ins.items():
            if key not in self.stand_ins:
                self.stand_ins[key] = self._from_outside(inner, term)
                own = (self._from_outside(inner, side) for side in inner.counts.get(key, ()))
                self.counts[key.removesuffix(".length")] = (times, *own)
        return call("*", times, call("max", ONE, self._from_outside(inner, inner.size)))

    def _in_round(self, table: Repeat, term: Term) -> Term:
        """A table's own rule says nothing of the outer numbers if it reads more than its numbers."""
        words = {member.name for member in table.block.fields if isinstance(member, String | Choice)}
        return UNKNOWN if names(term) & words else self.abstract(term)

    def _from_outside(self, inner: SizeConstraints, term: Term) -> Term:
        """An abstract term of a round, with the round's own numbers left open."""
        if isinstance(term, Name) and term.name in inner.numbers:
            member = next(one for one in inner.block.fields if term.name in (one.name, length_key(one.name)))
            string = string_of(member)
            limits = string.length if string else value_range(member)
            assert limits
            ends = (self._from_outside(inner, inner.abstract(end.term)) for end in (limits.low, limits.high))
            return between(*ends)
        if isinstance(term, Call):
            return Call(term.function, tuple(self._from_outside(inner, part) for part in term.operands))
        return term

    def _allow(self, rule: Expression, cost: Term, total: Term | None, exact: bool = False) -> None:
        key = f"<allowance {len(self.allowances)}>"
        self.allowances.append(SumLimit(key, estimator(cost), total, exact))
        self._require(rule, call("==" if exact else "<=", cost, Name(key)))

    def _share_sums(self, inner: SizeConstraints) -> None:
        own = {member.name for member in inner.block.fields}
        for rule in self.rules:
            for left, comparison, right in sides(rule.term):
                summed = _summand(left)
                if (
                    summed
                    and comparison in ("<", "<=", "==")
                    and names(left) & own
                    and not names(right) & own
                ):
                    total = call("-", right, ONE) if comparison == "<" else right
                    is_word = isinstance(summed, Call) and summed.function == "lengths"
                    cost = inner.abstract(call("sum", summed) if is_word else summed)
                    inner._allow(rule, cost, total, comparison == "==")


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
