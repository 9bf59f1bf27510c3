"""Random choices that are the same on every machine and Python version."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import repeat
from math import floor
from typing import TypeVar

T = TypeVar("T")

MAX_SEED = 999_999
_EXACT = 2**32  # up to here, scaling one 53-bit draw is uniform enough


class Dice:
    """Built on `Random(int).random()` alone: the one sequence that Python promises never to change.

    Any mix of numbers and words is a seed, so that each part of an input can have dice of its own.
    """

    def __init__(self, *seed: int | str) -> None:
        digest = hashlib.sha256(" ".join(map(str, seed)).encode()).digest()
        self.random = random.Random(int.from_bytes(digest[:8], "big")).random

    def integer(self, low: int, high: int) -> int:
        """Both ends are included."""
        width = high - low + 1
        if width < 1:
            raise ValueError(f"the range {low}..{high} is empty")
        if width <= _EXACT:
            return low + int(self.random() * width)
        bits = 0
        for _ in range(width.bit_length() // 52 + 2):
            bits = bits << 52 | int(self.random() * 2**52)
        return low + bits % width

    def integers(self, low: int, high: int, count: int) -> list[int]:
        width, draw = high - low + 1, self.random
        if 0 < width <= _EXACT:
            scale = float(width)  # with this and `floor`, the same values take half the time
            return [low + floor(draw() * scale) for _ in repeat(None, count)]
        return [self.integer(low, high) for _ in range(count)]

    def magnitude(self, low: int, high: int) -> int:
        """Like `integer`, but every number of digits is about as likely."""
        origin = clamp(0, low, high)
        reach = low - origin if origin == high or (origin > low and self.chance(0.5)) else high - origin
        bits = self.integer(0, abs(reach).bit_length())
        distance = self.integer((1 << bits) >> 1, min(abs(reach), (1 << bits) - 1))
        return origin + (distance if reach > 0 else -distance)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def choices(self, options: Sequence[T], count: int) -> list[T]:
        scale, draw = float(len(options)), self.random
        return [options[floor(draw() * scale)] for _ in repeat(None, count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=partial(next, iter(self.random, None)))

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """`count` of the options, none twice."""
        if count > len(options):
            raise ValueError(f"cannot take {count} of {len(options)} options")
        if 4 * count > len(options):
            return self.shuffled(options)[:count]
        taken: dict[int, None] = {}
        while len(taken) < count:
            taken.update(dict.fromkeys(self.integers(0, len(options) - 1, count - len(taken))))
        return [options[index] for index in taken]

    def seed(self) -> int:
        """A seed for other dice, short enough to read in a lock file."""
        return self.integer(0, MAX_SEED)


def clamp(value: int, low: int, high: int) -> int:
    value = high if high < value else value  # min and max take three times as long, for every cell
    return value if value > low else low
