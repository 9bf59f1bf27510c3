"""Making an input's values simpler without changing its size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import isqrt
from typing import Any

from judge.expressions.evaluate import bounds
from judge.expressions.terms import Values
from judge.fields.domain import Domain
from judge.generate.shrink.numbers import lookalikes

_MAX_SINGLE_CELLS = 400  # past this, cells change only in blocks


class Scale:
    """The values that a cell may hold, ordered from the simplest: nearest zero, or first in the alphabet."""

    def __init__(self, domain: Domain, scope: Values) -> None:
        self._words = list(domain.symbols)
        ends: tuple[Any, Any] = bounds(domain.range, scope) if domain.range else (0, len(self._words) - 1)
        self._low, self._high = ends
        self._origin = max(self._low, min(self._high, 0))
        self.simplest = self._value(self._origin)

    def _value(self, number: Any) -> Any:
        return self._words[number] if self._words else number

    def distance(self, value: Any) -> Any:
        return self._words.index(value) if self._words else abs(value - self._origin)

    def first(self, count: int) -> list[Any]:
        near = (self._origin + sign * step for step in range(count) for sign in (1, -1))
        return [self._value(each) for each in dict.fromkeys(near) if self._low <= each <= self._high][:count]

    def ranks(self, cells: Sequence[Any]) -> dict[Any, Any]:
        """The smallest numbers in the same order as `cells`, on the same side of the origin."""
        if self._words:
            return {}
        above = sorted({cell for cell in cells if cell > self._origin})
        below = sorted({cell for cell in cells if cell < self._origin}, reverse=True)
        ranks = {cell: min(cell, self._origin + rank) for rank, cell in enumerate(above, 1)}
        return ranks | {cell: max(cell, self._origin - rank) for rank, cell in enumerate(below, 1)}

    def simpler(self, value: Any, options: Iterable[Any]) -> Iterator[Any]:
        """Those of the options that the cell may hold, and that are simpler than `value`."""
        allowed = (each for each in options if self._words or self._low <= each <= self._high)
        return (each for each in allowed if self.distance(each) < self.distance(value))

    def lower_digits(self, value: Any, works: Callable[[Any], bool]) -> None:
        """Drops and lowers an integer's digits, for as long as that works."""
        while isinstance(value, int):
            value = next(filter(works, self.simpler(value, lookalikes(value))), None)

    def lower(self, value: Any, works: Callable[[Any], bool]) -> None:
        """Offers ever simpler values in place of `value`: the first few, then by bisection."""
        distance = self.distance(value)
        if any(map(works, self.simpler(value, self.first(3)))):
            return
        if isinstance(value, float) and not value.is_integer():
            if self.distance(int(value)) >= distance or not works(int(value)):
                return
            distance = self.distance(int(value))
        sign = -1 if not self._words and value < self._origin else 1
        failing, passing = 1, int(distance)
        while passing - failing > 1:
            # The geometric middle finds a small threshold in a few steps even from 10^18.
            middle = isqrt(failing * passing) if passing > 4 * failing else (failing + passing) // 2
            if works(self._value(self._origin + sign * middle)):
                passing = middle
            else:
                failing = middle


def blocks(height: int, width: int) -> Iterator[list[int]]:
    """The positions of the whole, its quarters, their quarters, and so on. A list is one row."""
    side = max(height, width)
    while side > 1 and -(-height // side) * -(-width // side) <= _MAX_SINGLE_CELLS:
        for top in range(0, height, side):
            for left in range(0, width, side):
                columns = range(left, min(width, left + side))
                yield [
                    row * width + column for row in range(top, min(height, top + side)) for column in columns
                ]
        side = (side + 1) // 2


def simplify(
    scale: Scale, current: Callable[[], list[Any]], width: int, accept: Callable[[list[Any]], bool]
) -> None:
    """Clears blocks, then lowers each value wherever it occurs, then lowers single cells."""

    def changed(positions: Sequence[int], value: Any) -> bool:
        cells = current()
        for position in positions:
            cells[position] = value
        return accept(cells)

    count = len(current())
    for positions in blocks(count // width, width):
        cells = current()
        if any(cells[position] != scale.simplest for position in positions):
            changed(positions, scale.simplest)
    ranks = scale.ranks(current())
    accept([ranks.get(cell, cell) for cell in current()])
    places: dict[Any, list[int]] = {}
    for position, cell in enumerate(current()):
        places.setdefault(cell, []).append(position)
    shared = [positions for positions in places.values() if len(positions) > 1]
    singles = [[position] for position, cell in enumerate(current()) if cell != scale.simplest]
    for positions in (shared + singles)[:_MAX_SINGLE_CELLS]:
        cells = current()
        value = min((cells[position] for position in positions), key=scale.distance)
        scale.lower(value, partial(changed, positions))
