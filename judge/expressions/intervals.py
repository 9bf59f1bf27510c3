"""The least and the most that a term can be, from the bounds alone.

Estimates only err outward, so whatever they rule out is truly impossible.
"""

import math
from dataclasses import dataclass, replace

from judge.expressions.functions import ON_CELLS
from judge.expressions.interval_rules import MIRRORED, RULES
from judge.expressions.terms import Call, Name, Number, Term, Text


@dataclass(frozen=True, slots=True)
class Interval:
    """For a list, this holds for every cell, and `sizes` has its lengths. A condition is 0 or 1."""

    low: float = -math.inf
    high: float = math.inf
    sizes: tuple["Interval", ...] = ()

    @property
    def cells(self) -> "Interval":
        total = Interval(1, 1) if self.sizes else Interval(0)
        for size in self.sizes:
            total = _product(total, size)
        return total


Known = dict[Term, Interval]


def _product(left: Interval, right: Interval) -> Interval:
    return _on_cells("*", [left, right])


def estimate(term: Term, known: Known) -> Interval:
    if isinstance(term, Number):
        return Interval(term.value, term.value)
    if term in known or not isinstance(term, Call):
        return known.get(term, Interval())
    operands = [estimate(operand, known) for operand in term.operands]
    if term.function == "count" and len(operands) == 2 and not _on_cells("==", operands).high:
        return Interval(0, 0)
    try:
        return _apply(term.function, operands)
    except OverflowError:
        return Interval()


def _apply(function: str, operands: list[Interval]) -> Interval:
    first = operands[0]
    if function == "count":
        return Interval(0, first.cells.high)
    if function == "len":
        return first.sizes[0] if first.sizes else Interval(0)
    if function == "sum":
        return _product(first.cells, first)
    if function == "all":
        return Interval(0, first.high if first.cells.low > 0 else 1)
    if function == "any":
        return Interval(0, first.high)
    if function == "[]":
        return replace(first, sizes=first.sizes[1:])
    if function in ("min", "max") and len(operands) == 1:
        return Interval(first.low, first.high)
    return replace(_on_cells(function, operands), sizes=_sizes(function, operands))


def _sizes(function: str, operands: list[Interval]) -> tuple[Interval, ...]:
    keeps_shape = function in ON_CELLS or (function in ("min", "max", "gcd", "lcm") and len(operands) > 1)
    return max((one.sizes for one in operands), key=len) if keeps_shape else ()


def _on_cells(function: str, operands: list[Interval]) -> Interval:
    ends = [(one.low, one.high) for one in operands]
    if function in RULES:
        return Interval(*RULES[function](*ends))
    if function in ("floor", "ceil"):
        rounded = math.floor if function == "floor" else math.ceil
        low, high = (rounded(round(end, 9)) for end in ends[0])
        return Interval(low, high)
    if function in ("/", "//") and operands[1].low > 0:
        corners = [one / other for one in ends[0] for other in ends[1]]
        if not any(map(math.isnan, corners)):
            slack = max(map(abs, corners)) * 1e-15  # for the float's rounding
            return Interval(min(corners) - slack - (function == "//"), max(corners) + slack)
    return Interval()


def assume(rule: Term, known: Known) -> bool:
    """Narrows `known` to where a rule holds. False if it holds nowhere."""
    if isinstance(rule, Call) and rule.function == "and":
        return all(assume(part, known) for part in rule.operands)
    if estimate(rule, known).high <= 0:
        return False
    if isinstance(rule, Call) and rule.function in MIRRORED and rule.function != "!=":
        left, right = rule.operands
        _narrow(left, rule.function, right, known)
        _narrow(right, MIRRORED[rule.function], left, known)
    return _counts_fit(known)


def _narrow(term: Term, comparison: str, other: Term, known: Known) -> None:
    if isinstance(term, Number | Text):
        return
    own, limit = estimate(term, known), estimate(other, known)
    low = max(own.low, limit.low) if comparison[0] in ">=" else own.low
    high = min(own.high, limit.high) if comparison[0] in "<=" else own.high
    known[term] = replace(own, low=low, high=high)


def _counts_fit(known: Known) -> bool:
    """Counts of different values share the same cells."""
    needed: dict[Term, float] = {}
    for term, interval in known.items():
        match term:
            case Call("count", (Name() as subject, Number() | Text())):
                needed[subject] = needed.get(subject, 0) + interval.low
    return all(count <= estimate(subject, known).cells.high for subject, count in needed.items())
