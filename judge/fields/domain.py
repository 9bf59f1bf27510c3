"""What a field's cells may be: numbers in a range, characters, or words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.expressions.evaluate import bounds
from judge.expressions.terms import Range, Values, names, shown


class Domain(NamedTuple):
    subject: str  # one cell, in messages: "a cell of g"
    range: Range | None = None
    decimals: int | None = None  # for floats
    symbols: str | tuple[str, ...] = ()  # characters or words; no characters at all means any

    def misfit(self, cells: Sequence[Any], scope: Values, verb: str = "is") -> tuple[int, str] | None:
        """The position of the first cell that is not allowed, and what to say of it."""
        if self.range:
            return outside(self.range, cells, scope, verb)
        strangers = set(cells).difference(self.symbols)
        if not (strangers and self.symbols):
            return None
        index = next(index for index, cell in enumerate(cells) if cell in strangers)
        listed = f'"{self.symbols}"' if isinstance(self.symbols, str) else ", ".join(self.symbols)
        return index, f"{verb} {shown(cells[index])}, which is not one of {listed}"


def outside(limits: Range, numbers: Sequence[Any], scope: Values, verb: str) -> tuple[int, str] | None:
    if not numbers:
        return None
    low, high = bounds(limits, scope)
    if low <= min(numbers) and max(numbers) <= high:
        return None
    index = next(index for index, number in enumerate(numbers) if not low <= number <= high)
    here = f" (here {shown(low)}..{shown(high)})" if names(limits) else ""
    return index, f"{verb} {shown(numbers[index])}, outside {limits}{here}"
