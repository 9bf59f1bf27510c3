"""Distributions: the parts of a range that values are taken from. Lock files pin what each one yields."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from judge.expressions.functions import MAX_PRIME, is_prime
from judge.generate.dice import Dice, clamp
from judge.generate.expand.shapes.graphs import TREES
from judge.generate.recipe import UnknownPickError


@dataclass(frozen=True, slots=True)
class Span:
    """The integers that cells may hold. Characters are their positions, and floats their last places."""

    low: int
    high: int
    cells: int = 1
    ties: tuple[int, ...] = ()  # the input's other numbers, which a program may compare the cells with

    def nearest(self, value: int) -> int:
        value = self.high if self.high < value else value  # as `clamp` does, less a call for every cell
        return value if value > self.low else self.low

    def window(self, width: int) -> tuple[int, int]:
        """About `width` values, as near zero as the span allows."""
        start = clamp(-(width // 2), self.low, max(self.low, self.high - width))
        return start, min(self.high, start + width)


@cache
def prime_below(number: int) -> int:
    """The largest prime up to `number`, or `number` itself below 2."""
    return next(filter(is_prime, range(min(number, MAX_PRIME), 1, -1)), number)


def _steps(span: Span, count: int, dice: Dice) -> list[int]:
    """Consecutive values, all different if there is room."""
    low, high = span.window(count - 1)
    return dice.shuffled(low + index * (high - low + 1) // count for index in range(count))


def _magnitudes(span: Span, count: int, dice: Dice) -> list[int]:
    values = [dice.magnitude(span.low, span.high) for _ in range(min(count, 20_000))]
    return values if len(values) == count else dice.choices(values, count)


def _tied(span: Span, count: int, dice: Dice) -> list[int]:
    """Values that equal another number of the input, miss it by one, or add up to it."""
    tie = dice.choice(span.ties or (span.cells,))
    part = dice.integer(0, abs(tie))
    near = dice.choice([(tie - 1, tie, tie + 1), (tie, tie // 2, part, tie - part), (tie, 2 * tie, 1, part)])
    return dice.choices([span.nearest(value) for value in near], count)


def _under(span: Span, count: int, dice: Dice) -> list[int]:
    """Values up to another number of the input, or up to a fraction of it."""
    top = abs(dice.choice(span.ties or (span.cells,))) // dice.choice((1, 1, 2, 4))
    return dice.integers(span.nearest(0), span.nearest(top), count)


def _powers(span: Span, count: int, dice: Dice) -> list[int]:
    powers = [1 << bits for bits in range(max(1, span.high.bit_length()))]
    return dice.choices([span.nearest(power - less) for power in powers for less in (0, 0, 1)], count)


def _multiples(span: Span, count: int, dice: Dice) -> list[int]:
    factor = dice.magnitude(2, max(2, span.high // 12))
    return dice.choices([span.nearest(factor * times) for times in range(1, 13)], count)


def _even(span: Span, count: int, dice: Dice) -> list[int]:
    low, high = -(-span.low // 2), span.high // 2
    return [2 * half for half in dice.integers(low, high, count)] if low <= high else [span.low] * count


def _prime(span: Span, count: int, dice: Dice) -> list[int]:
    largest = prime_below(span.high)
    return dice.choices([span.nearest(largest), span.nearest(prime_below(largest - 1))], count)


def _parents(tree: str, span: Span, count: int, dice: Dice) -> list[int]:
    """For a list whose top grows by 1 with the position. Scaled to each cell's range, they form this tree."""
    width = span.high - span.low
    parents = (TREES[tree](place + 1, count + 1, dice) for place in range(count))
    return [span.low + (parent * width + place // 2) // max(1, place) for place, parent in enumerate(parents)]


DISTRIBUTIONS: dict[str, Callable[[Span, int, Dice], list[int]]] = {
    "min": lambda span, count, dice: [span.low] * count,
    "max": lambda span, count, dice: [span.high] * count,
    "zero": lambda span, count, dice: [span.nearest(0)] * count,
    "one": lambda span, count, dice: [span.nearest(1)] * count,
    "same": lambda span, count, dice: [dice.integer(span.low, span.high)] * count,
    "any": lambda span, count, dice: dice.integers(span.low, span.high, count),
    "ends": lambda span, count, dice: dice.choices((span.low, span.high), count),
    "low": lambda span, count, dice: dice.integers(span.low, span.nearest(span.low + 2), count),
    "high": lambda span, count, dice: dice.integers(span.nearest(span.high - 2), span.high, count),
    "upper": lambda span, count, dice: dice.integers(
        span.high - (span.high - span.low) // 4, span.high, count
    ),
    "negative": lambda span, count, dice: dice.integers(span.low, span.nearest(-1), count),
    "positive": lambda span, count, dice: dice.integers(span.nearest(1), span.high, count),
    "tiny": lambda span, count, dice: dice.integers(*span.window(2), count),
    "small": lambda span, count, dice: dice.integers(*span.window(6), count),
    "modest": lambda span, count, dice: dice.integers(*span.window(20), count),
    "hundred": lambda span, count, dice: dice.integers(*span.window(100), count),
    "size": lambda span, count, dice: dice.integers(*span.window(span.cells), count),
    "few": lambda span, count, dice: dice.choices(
        dice.integers(span.low, span.high, dice.integer(2, 5)), count
    ),
    "steps": _steps,
    "magnitudes": _magnitudes,
    "tied": _tied,
    "under": _under,
    "powers": _powers,
    "multiples": _multiples,
    "even": _even,
    "prime": _prime,
    **{f"{tree}-parents": partial(_parents, tree) for tree in TREES},
}


def draw(distribution: str, span: Span, count: int, dice: Dice) -> list[int]:
    """`count` values of a distribution. `s0`, `s1`... are the span's first, second... symbol."""
    if distribution in DISTRIBUTIONS:
        return DISTRIBUTIONS[distribution](span, count, dice) if count else []
    if not distribution.removeprefix("s").isdecimal():
        raise UnknownPickError(distribution)
    return [span.low + int(distribution.removeprefix("s")) % (span.high - span.low + 1)] * count
