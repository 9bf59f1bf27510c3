"""The least and most that a term can be worth while some of its numbers are still open.

Unlike `expressions.intervals`, this compiles a term once for the solver's thousands of checks, and rounds
as lock files have pinned.
"""

import math
from collections.abc import Callable, Mapping

from judge.expressions.functions import FUNCTIONS, MIRRORED
from judge.expressions.interval_rules import ANYTHING, Ends, IntervalRule
from judge.expressions.terms import Call, Name, Number, Term

Estimate = Callable[[Mapping[str, Ends]], Ends]

FALSE: Ends = (0, 0)
UNKNOWN = Call("unknown", ())


def between(low: Term, high: Term) -> Term:
    """Stands for a value that is chosen later, such as a cell of a grid."""
    return Call("between", (low, high))


def _strict(condition: IntervalRule) -> IntervalRule:
    """True, FALSE or (0, 1), even where an operand is unknown or its range is empty."""

    def strict(*operands: Ends) -> Ends:
        low, high = condition(*operands)
        return (1, 1) if low >= 1 else FALSE if high <= 0 else (0, 1)

    return strict


def _divide(a: Ends, b: Ends) -> Ends:
    if b[0] <= 0 or math.inf in (-a[0], a[1], b[1]):
        return ANYTHING
    return min(x // y for x in a for y in b), max(-(-x // y) for x in a for y in b)


def _power(a: Ends, b: Ends) -> Ends:
    if a[0] < 0 or b[0] < 0:
        return ANYTHING
    low = a[0] ** min(b[0], 64) if a[0] >= 1 else 0
    return low, max(1, a[1]) ** b[1] if b[1] <= 64 else math.inf


_RULES: dict[str, IntervalRule] = {
    **{name: function.interval for name, function in FUNCTIONS.items()},
    **{name: _strict(FUNCTIONS[name].interval) for name in (*MIRRORED, "and", "or", "not")},
    "/": _divide,
    "//": _divide,
    "^": _power,
    "floor": lambda a: (a[0] - 1, a[1]),
    "ceil": lambda a: (a[0], a[1] + 1),
    "sqrt": lambda a: (math.sqrt(max(0, a[0])), math.sqrt(max(0, a[1]))),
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
    exact = FUNCTIONS[term.function].value if term.function in FUNCTIONS else None
    rule = _RULES[term.function]

    def estimate(known: Mapping[str, Ends]) -> Ends:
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
