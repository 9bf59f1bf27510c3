"""What a field's cells may be: numbers in a range, characters, or words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from judge.expressions.evaluate import bounds
from judge.expressions.terms import Range, Values, shown
from judge.model.packed import LISTS

_A_NAME = re.compile(r"\b[^\W\d]")  # of a field or a constant


class Domain(NamedTuple):
    subject: str  # one cell, in messages: "a cell of g"
    range: Range | None = None
    decimals: int | None = None  # for floats
    symbols: str | tuple[str, ...] = ()  # characters or words; no characters at all means any
    pattern: str = ""  # a regular expression that the characters of one word match together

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
    ends = bounds(limits, scope)
    is_uniform = not isinstance(ends[0], LISTS) and not isinstance(ends[1], LISTS)
    if is_uniform and ends[0] <= min(numbers) and max(numbers) <= ends[1]:
        return None
    for index, (number, low, high) in enumerate(zip(numbers, *map(for_each_cell, ends))):
        if not low <= number <= high:
            here = f" (here {shown(low)}..{shown(high)})" if _A_NAME.search(str(limits)) else ""
            return index, f"{verb} {shown(number)}, outside {limits}{here}"
    return None


def for_each_cell(bound: Any) -> Iterable[Any]:
    """A bound that reads a list's `index` has a value for each cell."""
    return bound if isinstance(bound, LISTS) else repeat(bound)
