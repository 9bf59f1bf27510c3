"""Interval arithmetic: the least and the most that a function yields, from the ends of its operands.

Rules only err outward. A condition is 0 or 1. The size solver uses these too, and lock files pin what it
yields, so a tighter rule can change a problem's tests.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

Ends = tuple[Any, ...]  # the least and the most come first: exact numbers of any size, or infinite
IntervalRule = Callable[..., Ends]

ANYTHING: Ends = (-math.inf, math.inf)


class Interval(NamedTuple):
    """For a list, this holds for every cell, and `sizes` has its lengths."""

    low: float = -math.inf
    high: float = math.inf
    sizes: tuple[Interval, ...] = ()

    @property
    def cells(self) -> Interval:
        total = Interval(1, 1) if self.sizes else Interval(0)
        for size in self.sizes:
            total = Interval(*multiply(total, size))
        return total


def anything(*operands: Ends) -> Ends:
    return ANYTHING


def multiply(a: Ends, b: Ends) -> Ends:
    products = [x * y if x and y else 0 for x in a[:2] for y in b[:2]]  # no NaN from 0 * inf
    return min(products), max(products)


def divide(a: Ends, b: Ends, rounded_by: int = 0) -> Ends:
    if b[0] <= 0:
        return ANYTHING
    corners = [x / y for x in a[:2] for y in b[:2]]
    if any(map(math.isnan, corners)):
        return ANYTHING
    slack = max(map(abs, corners)) * 1e-15  # for the float's rounding
    return min(corners) - slack - rounded_by, max(corners) + slack


def least(*parts: Ends) -> Ends:
    return min(part[0] for part in parts), min(part[1] for part in parts)


def most(*parts: Ends) -> Ends:
    return max(part[0] for part in parts), max(part[1] for part in parts)


def condition(always: bool, never: bool) -> Ends:
    return int(always), int(not never)


def less(a: Ends, b: Ends) -> Ends:
    return condition(a[1] < b[0], a[0] >= b[1])


def at_most(a: Ends, b: Ends) -> Ends:
    return condition(a[1] <= b[0], a[0] > b[1])


def equal(a: Ends, b: Ends) -> Ends:
    return condition(a[0] == a[1] == b[0] == b[1], a[1] < b[0] or b[1] < a[0])


def negated(a: Ends) -> Ends:
    return condition(a[1] <= 0, a[0] >= 1)
