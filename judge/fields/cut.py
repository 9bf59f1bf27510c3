"""Taking a slice out of an input, once a number that gives a size has been lowered."""

from __future__ import annotations

from typing import Any, NamedTuple

from judge.expressions.evaluate import bounds
from judge.expressions.terms import Range, Values, names
from judge.fields.domain import for_each_cell

AT_THE_END = 10**18


class Cut(NamedTuple):
    """Every axis that shrinks loses the same slice, so `n - 1` and `2 * n` need no rules of their own."""

    before: Values  # the scope as it was
    start: int = AT_THE_END
    column: int | None = None  # for a square grid, if not the same as `start`
    rescue: bool = False  # move a grid's rare cells out of the slice, and renumber values that are positions

    def kept(self, items: Any, size: Any) -> Any:
        """A list or a string, less the slice that brings it down to `size`."""
        extra = len(items) - max(0, int(size))
        start = min(self.start, len(items) - extra)
        return items[:start] + items[start + extra :] if extra > 0 else items

    def clamped(self, numbers: list[Any], limits: Range | None, scope: Values) -> list[Any]:
        if limits is None or not names(limits):
            return numbers
        low, high = bounds(limits, scope)
        if isinstance(low, list) or isinstance(high, list):
            if self.rescue:  # such values are mostly positions, as in a list of parents
                lost = max(map(_length, bounds(limits, self.before))) - len(numbers)
                numbers = [max(self.start + 1, one - lost) if one > self.start else one for one in numbers]
            return list(map(max, for_each_cell(low), map(min, for_each_cell(high), numbers)))
        lost = bounds(limits, self.before)[1] - high
        if self.rescue and lost > 0:
            edge = low + self.start
            numbers = [number if number < edge else max(edge, number - lost) for number in numbers]
        return [max(low, min(high, number)) for number in numbers]

    def within(self, values: Values) -> Cut:
        """The same cut for an inner block that holds `values`."""
        return self._replace(before=self.before | values)


def _length(bound: Any) -> int:
    return len(bound) if isinstance(bound, list) else 0
