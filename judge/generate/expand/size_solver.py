"""Picking a block's numbers, each as near its pick as the rules and the earlier picks allow."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from judge.expressions.interval_rules import Ends
from judge.expressions.terms import Expression
from judge.generate.dice import Dice, clamp
from judge.generate.expand.distributions import prime_below
from judge.generate.expand.estimates import FALSE
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.recipe import DeadEndError, UnknownPickError

NumberRanges = dict[str, Ends]

MAX_CHECKS = 5000
_NEAR = re.compile(r"~(-?[0-9]+)(?::(-?[0-9]+))?")

PICKS: dict[str, Callable[[int, int, Dice], int]] = {
    "min": lambda low, high, dice: low,
    "max": lambda low, high, dice: high,
    "above-min": lambda low, high, dice: low + 1,
    "below-max": lambda low, high, dice: high - 1,
    "half": lambda low, high, dice: (low + high) // 2,
    "any": lambda low, high, dice: dice.integer(low, high),
    "magnitude": lambda low, high, dice: dice.magnitude(low, high),
    "low": lambda low, high, dice: min(dice.integers(low, high, 3)),
    "high": lambda low, high, dice: max(dice.integers(low, high, 3)),
    "prime": lambda low, high, dice: prime_below(high),
    "square": lambda low, high, dice: math.isqrt(max(0, high)) ** 2,
    "power": lambda low, high, dice: 1 << max(0, high.bit_length() - 1),
}


def _part(values: Sequence[int], dice: Dice) -> int:
    first, last = sorted(dice.integers(0, len(values) - 1, 2))
    return sum(values[first : last + 1])


def _gap(values: Sequence[int], dice: Dice) -> int:
    place = dice.integer(0, len(values) - 1)
    return abs(values[place] - values[place - 1])


# Picks that wait for the cells of a list or a grid, and are taken from them.
TIES: dict[str, Callable[[Sequence[int], Dice], int]] = {
    "element": lambda values, dice: dice.choice(values),
    "largest": lambda values, dice: max(values),
    "smallest": lambda values, dice: min(values),
    "sum": lambda values, dice: sum(values),
    "above-sum": lambda values, dice: sum(values) + 1,
    "half-sum": lambda values, dice: sum(values) // 2,
    "part": _part,
    "subset": lambda values, dice: sum(value for value in values if dice.chance(0.4)),
    "pair": lambda values, dice: sum(dice.sample(values, min(2, len(values)))),
    "gap": _gap,
    "length": lambda values, dice: len(values),
    "kinds": lambda values, dice: len(set(values)),
}


def pick(word: str, low: int, high: int, dice: Dice) -> int:
    """A word of PICKS; `~7` for the nearest to 7; `~2:9` for one from 2 to 9."""
    if near := _NEAR.fullmatch(word):
        first, last = sorted((int(near[1]), int(near[2] or near[1])))
        return dice.integer(clamp(first, low, high), clamp(last, low, high))
    if word not in PICKS and word not in TIES:
        raise UnknownPickError(word)
    return clamp(PICKS["magnitude" if word in TIES else word](low, high, dice), low, high)


def _floor(value: Any) -> Any:
    return value if abs(value) == math.inf else math.floor(value)


def open_numbers(constraints: SizeConstraints, outer: NumberRanges) -> NumberRanges:
    """Each number as the interval that its own bounds give."""
    known = dict(outer)
    for key, (low, high) in constraints.numbers.items():
        known[key] = max(-_floor(-low(known)[0]), -(2**256)), min(_floor(high(known)[1]), 2**256)
    return known


class SizeSolver:
    """A search over intervals: it halves them, and drops each half that breaks a constraint."""

    def __init__(self, constraints: SizeConstraints, dice: Dice) -> None:
        self.constraints = constraints
        self.dice = dice
        self.checks = 0
        self.obstacles: Counter[Expression] = Counter()

    def solve(self, known: NumberRanges, picks: Mapping[str, str], growth: Mapping[str, int]) -> NumberRanges:
        """Settles the numbers in the order of `picks`. Each is raised by its `growth`, if it can be."""
        order = [key for key in {**picks, **self.constraints.numbers} if key in self.constraints.numbers]
        start = self._narrowed(known)
        solution = None if start is None else self._settle(start, order, picks, growth)
        if solution is None:
            rule = self.obstacles.most_common(1)[0][0] if self.obstacles else None
            raise DeadEndError(f'no numbers satisfy "{rule.text}"' if rule else "a range is empty", rule)
        return solution

    def _settle(
        self, known: NumberRanges, order: list[str], picks: Mapping[str, str], growth: Mapping[str, int]
    ) -> NumberRanges | None:
        if not order:
            return known
        key, word = order[0], picks.get(order[0], "any")
        low, high = known[key]
        if word not in ("min", "max") and not word.startswith("~"):
            low, high = (next(self._nearest(known, key, end), known)[key][0] for end in (low, high))
        wanted = pick(word, min(low, high), high, self.dice) + growth.get(key, 0)
        for attempt in self._nearest(known, key, wanted):
            if (solution := self._settle(attempt, order[1:], picks, growth)) is not None:
                return solution
        return None

    def _nearest(self, known: NumberRanges, key: str, wanted: int) -> Iterator[NumberRanges]:
        """`known` with each value of the number that may work, nearest first."""
        low, high = known[key]
        wanted = clamp(wanted, low, high)
        queue = [(0, wanted, wanted), (1, low, wanted - 1), (1, wanted + 1, high)]
        while queue and self.checks < MAX_CHECKS:
            _, low, high = heapq.heappop(queue)
            narrowed = self._narrowed({**known, key: (low, high)}) if low <= high else None
            if narrowed is None:
                continue
            low, high = narrowed[key]
            if low == high:
                yield narrowed
                continue
            middle = (low + high) // 2
            for start, end in ((low, middle), (middle + 1, high)):
                heapq.heappush(queue, (max(start - wanted, wanted - end), start, end))

    def _narrowed(self, known: NumberRanges) -> NumberRanges | None:
        """Tightens the intervals in place. None if a constraint cannot hold."""
        self.checks += 1
        for _ in range(4):
            changed = False
            for key, comparison, other in self.constraints.narrowers:
                (low, high), (least, most) = known[key], other(known)
                if comparison[0] != ">":
                    high = min(high, -_floor(-most) - 1 if comparison == "<" else _floor(most))
                if comparison[0] != "<":
                    low = max(low, _floor(least) + 1 if comparison == ">" else -_floor(-least))
                if low <= high and (low, high) != known[key]:  # an empty one is left for its rule to explain
                    known[key], changed = (low, high), True
            if not changed:
                break
        for constraint in self.constraints.constraints:
            if constraint.estimate(known) == FALSE:
                self.obstacles[constraint.rule] += 1
                return None
        return known if all(known[key][0] <= known[key][1] for key in self.constraints.numbers) else None
