"""Finding a free place for each label of a figure. A place is a complex number: x is its real part."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

# Of a character, in units of the font's size. Both are a little more than any monospaced font takes.
_CHARACTER_WIDTH = 0.66
_CHARACTER_HEIGHT = 1.35
_CELL = 1.5  # the side of the squares by which lines are looked up
_RING_STEP = 3.0


@dataclass(frozen=True, slots=True)
class Box:
    centre: complex
    width: float
    height: float

    @property
    def corners(self) -> tuple[complex, complex]:
        half = complex(self.width, self.height) / 2
        return self.centre - half, self.centre + half

    def covers(self, other: "Box") -> bool:
        apart = self.centre - other.centre
        is_level = 2 * abs(apart.imag) < self.height + other.height
        return is_level and 2 * abs(apart.real) < self.width + other.width


def text_box(text: str, font_size: float, centre: complex = 0) -> Box:
    return Box(centre, _CHARACTER_WIDTH * font_size * len(text) + 0.6, _CHARACTER_HEIGHT * font_size)


class Sheet:
    """What has been drawn so far: boxes, which a label must avoid, and lines, which it should."""

    def __init__(self) -> None:
        self.boxes: list[Box] = []
        self._lines: defaultdict[tuple[int, int], set[int]] = defaultdict(set)

    def add_line(self, number: int, places: Iterable[complex]) -> None:
        for place in places:
            self._lines[_cell_of(place)].add(number)

    def is_free(self, box: Box) -> bool:
        return not any(map(box.covers, self.boxes))

    def lines_under(self, box: Box) -> set[int]:
        (left, top), (right, bottom) = map(_cell_of, box.corners)
        cells = ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
        return {number for cell in cells for number in self._lines.get(cell, ())}

    def free_box_near(self, anchor: complex, size: Box) -> Box:
        """Returns the nearest free box beside a place. There always is one, since the sheet has no edge."""
        return next(filter(self.is_free, _boxes_around(anchor, size)))


def _cell_of(place: complex) -> tuple[int, int]:
    return math.floor(place.real / _CELL), math.floor(place.imag / _CELL)


def _boxes_around(anchor: complex, size: Box) -> Iterator[Box]:
    """Yields boxes in ever wider rings. Each ring starts above the anchor."""
    for ring in count():
        gap, directions = 1.5 + ring * _RING_STEP, 8 + 2 * ring
        for step in range(directions):
            turn = cmath.rect(1, 2 * math.pi * step / directions - math.pi / 2)
            offset = complex(turn.real * (size.width / 2 + gap), turn.imag * (size.height / 2 + gap))
            yield Box(anchor + offset, size.width, size.height)
