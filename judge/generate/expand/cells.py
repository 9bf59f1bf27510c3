"""The cells of a field while it is being built, and filling them from a pattern."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, chain, islice
from operator import sub
from typing import Any, Literal

from judge.generate.dice import Dice
from judge.generate.expand import distributions
from judge.generate.expand.distributions import Span
from judge.generate.expand.shapes.grids import MASKS, ORDERINGS, SYMMETRIES, Canvas
from judge.generate.expand.shapes.pieces import own_piece, pieced_grid, pieced_lines
from judge.generate.recipe import DeadEndError, Pattern, UnknownPickError

Form = Literal["single", "list", "grid", "text"]

PLACINGS = ("any", "ends", "back", "core", "near", "corners")
_WHOLE_DISTRIBUTIONS = frozenset(
    {"one", "tiny", "small", "modest", "hundred", "size", "steps", "tied", "under"}
)


@dataclass(slots=True)
class Cells:
    """A field as integer codes, whatever it holds, so that one set of shapes and repairs serves all."""

    form: Form
    rows: int
    columns: int
    span: Span
    symbols: Sequence[str] = ()  # the characters or words that codes stand for
    unit: int = 0  # for floats, the code of 1
    distinct: bool = False
    order: str | None = None
    codes: list[int] = field(default_factory=list)
    foreground: list[int] = field(default_factory=list)  # the mask that filled it, if one did
    fit: Callable[[list[int]], list[int]] | None = None  # the nearest codes that the field's options allow

    def value(self) -> Any:
        """As in `Values`."""
        flat: list[Any] = self.codes
        if self.symbols:
            flat = [self.symbols[code] for code in flat]
        elif self.unit:
            flat = [code / self.unit for code in flat]
        return "".join(flat) if self.form == "text" else self.arranged(flat)

    def arranged(self, flat: list[Any]) -> Any:
        if self.form == "grid":
            return [flat[row * self.columns : (row + 1) * self.columns] for row in range(self.rows)]
        return flat[0] if self.form == "single" else list(flat)

    def code(self, value: Any) -> int | None:
        """The code of a value, or of the nearest number. It may lie outside the span."""
        if self.symbols or isinstance(value, str):
            return self.symbols.index(value) if value in self.symbols else None
        code: int = round(value * (self.unit or 1))
        return code

    def settle(self, dice: Dice) -> None:
        """Makes the codes distinct and sorted, if the field asks for that."""
        if self.distinct and len(set(self.codes)) < len(self.codes):
            places = sorted(dice.shuffled(range(len(self.codes))), key=self.codes.__getitem__)
            self.codes = _laid(_spread(sorted(self.codes), self.span), places)
        if self.order:
            key = self.symbols.__getitem__ if self.symbols else None
            self.codes.sort(key=key, reverse=self.order == "descending")
        if self.fit:
            self.codes = self.fit(self.codes)


def code_span(low: Any, high: Any, unit: int) -> tuple[int, int]:
    """The codes between two bounds. A float bound is read as it is written: 0.1 is a tenth."""
    if isinstance(low, int) and isinstance(high, int):
        return low * (unit or 1), high * (unit or 1)
    return math.ceil(Fraction(str(low)) * (unit or 1)), math.floor(Fraction(str(high)) * (unit or 1))


def _spread(ascending: list[int], span: Span) -> list[int]:
    """The nearest values that all differ."""
    room = span.high - len(ascending) + 1
    if room < span.low:
        raise DeadEndError(f"{span.low}..{span.high} has fewer than {len(ascending)} different values")
    floors = accumulate(map(sub, ascending, range(len(ascending))), max)
    return [(floor if floor < room else room) + index for index, floor in enumerate(floors)]


def _laid(values: list[int], places: Iterable[int]) -> list[int]:
    codes = [0] * len(values)
    for place, value in zip(places, values, strict=True):
        codes[place] = value
    return codes


def fill(
    cells: Cells, pattern: Pattern, dice: Dice, reserved: Iterable[int] = (), earlier: Iterable[Any] = ()
) -> None:
    """`reserved` codes are markers that a rule counts: the pattern keeps off them.

    The shape `pieces` takes from the last of the `earlier` values that is like this field.
    """
    count, span = cells.rows * cells.columns, cells.span
    if not count:
        return
    if span.low > span.high:
        raise DeadEndError("a range is empty")
    free: list[int] = []
    if reserved and span.high - span.low < 64:
        free = sorted(set(range(span.low, span.high + 1)).difference(reserved))
    span = replace(span, low=0, high=len(free) - 1, cells=count) if free else replace(span, cells=count)

    def draw(distribution: str, wanted: int) -> list[int]:
        whole = replace(span, low=-(-span.low // (cells.unit or 1)), high=span.high // (cells.unit or 1))
        if cells.unit and distribution in _WHOLE_DISTRIBUTIONS and whole.low < whole.high:
            return [value * cells.unit for value in distributions.draw(distribution, whole, wanted, dice)]
        values = distributions.draw(distribution, span, wanted, dice)
        return [free[value] for value in values] if free else values

    canvas = Canvas(cells.rows, cells.columns, pattern.density / 100, dice)
    if pattern.background == pattern.foreground and pattern.background != "same":
        codes = draw(pattern.background, count)
    else:
        mask = MASKS[pattern.shape if pattern.shape in MASKS else "noise"](canvas)
        background, foreground = (
            iter(draw(pattern.background, count - sum(mask))),
            iter(draw(pattern.foreground, sum(mask))),
        )
        codes = [next(foreground) if marked else next(background) for marked in mask]
        cells.foreground = mask if pattern.shape in MASKS else []
    if pattern.shape in ORDERINGS:
        codes.sort()
        codes = _spread(codes, span) if cells.distinct else codes
        if pattern.shape != "sorted":
            codes = _laid(codes, sorted(range(count), key=ORDERINGS[pattern.shape](canvas).__getitem__))
    elif pattern.shape in SYMMETRIES:
        codes = [codes[source] for source in SYMMETRIES[pattern.shape](canvas)]
    elif pattern.shape == "pieces":
        source = _last_like(cells, earlier) or own_piece(codes, cells.rows, cells.columns, dice)
        is_grid = cells.form == "grid" and len(set(map(len, source))) == 1
        codes = (pieced_grid if is_grid else pieced_lines)(source, cells.rows, cells.columns, dice)
    elif pattern.shape not in MASKS:
        raise UnknownPickError(pattern.shape)
    if cells.form == "text" and " " in cells.symbols and pattern.shape == "noise":
        _break_into_words(codes, cells.symbols.index(" "), pattern, dice)
    cells.codes = codes
    if pattern.outliers:
        spots = islice(places(cells, pattern.placing, dice, turn=1), pattern.outliers)
        for place, code in zip(spots, draw(pattern.outlier, min(count, pattern.outliers)), strict=False):
            codes[place] = code
    cells.settle(dice)


def _last_like(cells: Cells, values: Iterable[Any]) -> list[list[int]]:
    """Returns the lines of the last text, list or grid with cells of the same type, as codes of `cells`."""
    for value in reversed(list(values)):
        if not isinstance(value, str | list) or len(value) < 2:
            continue
        has_lines = isinstance(value, list) and isinstance(value[0], str | list)
        lines = [line for line in (value if has_lines else [value]) if line]
        if lines and isinstance(lines[0][0], str if cells.symbols else int | float):
            codes = {cell: cells.span.nearest(cells.code(cell) or 0) for cell in set(chain(*lines))}
            return [[codes[cell] for cell in line] for line in lines]
    return []


def _break_into_words(codes: list[int], space: int, pattern: Pattern, dice: Dice) -> None:
    """A space is one symbol among many, so noise alone would seldom look like a sentence."""
    if pattern.background in ("min", "max"):
        return
    longest, place = 2 + pattern.density // 8, -1
    while (place := place + 1 + dice.integer(0 if pattern.density > 60 else 1, longest)) < len(codes):
        codes[place] = space


def places(cells: Cells, placing: str, dice: Dice, turn: int) -> Iterable[int]:
    """Cells in the order that markers take them, the background first. Markers take turns: 0, 1, 2..."""
    count, columns = len(cells.codes), cells.columns
    forward, backward = range(count), range(count - 1, -1, -1)
    middle = cells.rows // 2 * columns + columns // 2
    order: Iterable[int]
    if placing in ("ends", "back") and turn < 2:
        order = forward if turn == (placing == "back") else backward
    elif placing == "core" and turn < 2:
        order = chain(range(middle, count), backward) if turn else forward
    elif placing == "near":
        order = chain(range(middle, count), backward)
    else:
        corners = dice.shuffled((0, columns - 1, count - columns, count - 1)) if placing == "corners" else []
        order = chain(corners, _at_random(count, dice))
    foreground = cells.foreground
    return _once(
        chain((place for place in order if not foreground or not foreground[place]), _at_random(count, dice))
    )


def _at_random(count: int, dice: Dice) -> Iterable[int]:
    yield from dice.integers(0, count - 1, min(count, 40))  # most callers stop before the costly shuffle
    yield from dice.shuffled(range(count))


def _once(places: Iterable[int]) -> Iterable[int]:
    seen = set()
    for place in places:
        if place not in seen:
            seen.add(place)
            yield place
