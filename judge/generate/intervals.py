"""The least and most that a term can be worth while some of its numbers are still open."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from judge.model.fields import Call, Name, Number, Term
from judge.spec.functions import ON_CELLS, ON_WHOLES

Interval = tuple[Any, Any]
Estimate = Callable[[Mapping[str, Interval]], Interval]

ANYTHING: Interval = (-math.inf, math.inf)
FALSE: Interval = (0, 0)
UNKNOWN = Call("unknown", ())


def between(low: Term, high: Term) -> Term:
    """Stands for a value that is chosen later, such as a cell of a grid."""
    return Call("between", (low, high))


def _truth(surely: bool, surely_not: bool) -> Interval:
    return (1, 1) if surely else FALSE if surely_not else (0, 1)


def _multiply(a: Interval, b: Interval) -> Interval:
    products = [x * y if x and y else 0 for x in a for y in b]  # no NaN from 0 * inf
    return min(products), max(products)


def _divide(a: Interval, b: Interval) -> Interval:
    if b[0] <= 0 or math.inf in (-a[0], a[1], b[1]):
        return ANYTHING
    return min(x // y for x in a for y in b), max(-(-x // y) for x in a for y in b)


def _power(a: Interval, b: Interval) -> Interval:
    if a[0] < 0 or b[0] < 0:
        return ANYTHING
    low = a[0] ** min(b[0], 64) if a[0] >= 1 else 0
    return low, max(1, a[1]) ** b[1] if b[1] <= 64 else math.inf


def _absolute(a: Interval) -> Interval:
    return max(0, a[0], -a[1]), max(-a[0], a[1])


def _equal(a: Interval, b: Interval) -> Interval:
    return _truth(False, a[1] < b[0] or b[1] < a[0])


_RULES: dict[str, Callable[..., Interval]] = {
    "+": lambda a, b: (a[0] + b[0], a[1] + b[1]),
    "-": lambda a, b: (a[0] - b[1], a[1] - b[0]),
    "*": _multiply,
    "/": _divide,
    "//": _divide,
    "%": lambda a, b: (0, b[1]) if b[0] > 0 else ANYTHING,
    "^": _power,
    "neg": lambda a: (-a[1], -a[0]),
    "abs": _absolute,
    "floor": lambda a: (a[0] - 1, a[1]),
    "ceil": lambda a: (a[0], a[1] + 1),
    "sqrt": lambda a: (math.sqrt(max(0, a[0])), math.sqrt(max(0, a[1]))),
    "min": lambda *parts: (min(part[0] for part in parts), min(part[1] for part in parts)),
    "max": lambda *parts: (max(part[0] for part in parts), max(part[1] for part in parts)),
    "<": lambda a, b: _truth(a[1] < b[0], a[0] >= b[1]),
    "<=": lambda a, b: _truth(a[1] <= b[0], a[0] > b[1]),
    ">": lambda a, b: _truth(a[0] > b[1], a[1] <= b[0]),
    ">=": lambda a, b: _truth(a[0] >= b[1], a[1] < b[0]),
    "==": _equal,
    "!=": lambda a, b: _truth(_equal(a, b) == FALSE, False),
    "and": lambda a, b: _truth(a == b == (1, 1), FALSE in (a, b)),
    "or": lambda a, b: _truth((1, 1) in (a, b), a == b == FALSE),
    "not": lambda a: _truth(a == FALSE, a == (1, 1)),
    "between": lambda a, b: (a[0], b[1]),
}


def estimator(term: Term) -> Estimate:
    """For a term over single numbers. The estimate is exact once they are all settled."""
    if isinstance(term, Number):
        point = (term.value, term.value)
        return lambda known: point
    if isinstance(term, Name):
        return lambda known: known[term.name]
    if not isinstance(term, Call) or not term.operands:
        return lambda known: ANYTHING
    parts = [estimator(operand) for operand in term.operands]
    exact = ON_CELLS.get(term.function) or ON_WHOLES.get(term.function)
    rule: Callable[..., Interval] = _RULES.get(term.function, lambda *operands: ANYTHING)

    def estimate(known: Mapping[str, Interval]) -> Interval:
        operands = [part(known) for part in parts]
        points = [low for low, high in operands if low == high]
        try:
            if exact and len(points) == len(operands):
                value = exact(*points)
                return value, value
            return rule(*operands)
        except (ArithmeticError, ValueError, TypeError):  # the finished input is checked in full
            return ANYTHING

    return estimate
