"""Interval arithmetic: the least and the most that an operator yields, from the ends of its operands.

Rules only err outward. A condition is 0 or 1. Division and rounding are not here, because their two users
round differently: checking a spec keeps fractions, and picking numbers widens to integers. Lock files pin
what the picks yield, so a tighter rule here can change a problem's tests.
"""

import math
from collections.abc import Callable
from typing import Any

Ends = tuple[Any, Any]  # the least and the most: exact numbers of any size, or infinite
Rule = Callable[..., Ends]

ANYTHING: Ends = (-math.inf, math.inf)
# Each comparison, with its sides swapped.
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def _multiply(a: Ends, b: Ends) -> Ends:
    products = [x * y if x and y else 0 for x in a for y in b]  # no NaN from 0 * inf
    return min(products), max(products)


def _least(*parts: Ends) -> Ends:
    return min(low for low, _ in parts), min(high for _, high in parts)


def _most(*parts: Ends) -> Ends:
    return max(low for low, _ in parts), max(high for _, high in parts)


def _condition(always: bool, never: bool) -> Ends:
    return int(always), int(not never)


def _same(a: Ends, b: Ends) -> bool:
    return bool(a[0] == a[1] == b[0] == b[1])


def _apart(a: Ends, b: Ends) -> bool:
    return bool(a[1] < b[0] or b[1] < a[0])


CONDITIONS: dict[str, Rule] = {
    "<": lambda a, b: _condition(a[1] < b[0], a[0] >= b[1]),
    "<=": lambda a, b: _condition(a[1] <= b[0], a[0] > b[1]),
    ">": lambda a, b: _condition(a[0] > b[1], a[1] <= b[0]),
    ">=": lambda a, b: _condition(a[0] >= b[1], a[1] < b[0]),
    "==": lambda a, b: _condition(_same(a, b), _apart(a, b)),
    "!=": lambda a, b: _condition(_apart(a, b), _same(a, b)),
    "and": _least,
    "or": _most,
    "not": lambda a: _condition(a[1] <= 0, a[0] >= 1),
}

RULES: dict[str, Rule] = CONDITIONS | {
    "+": lambda a, b: (a[0] + b[0], a[1] + b[1]),
    "-": lambda a, b: (a[0] - b[1], a[1] - b[0]),
    "*": _multiply,
    "%": lambda a, b: (0, b[1]) if b[0] > 0 else ANYTHING,
    "neg": lambda a: (-a[1], -a[0]),
    "abs": lambda a: (max(0, a[0], -a[1]), max(a[1], -a[0])),
    "min": _least,
    "max": _most,
}
