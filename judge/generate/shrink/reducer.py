"""Shrinking a failing input while it stays valid and still fails. Deterministic.

Every step that is kept either removes something or makes a value simpler, so it always ends.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from judge.expressions.evaluate import EvaluationError, evaluate, names
from judge.expressions.terms import Values
from judge.fields.block import Block, Field, Grid, Integer, List, Repeat, Spec, String, violation
from judge.fields.text import parse_input, render
from judge.generate.shrink.cuts import Cut, axes, conform, sizes
from judge.generate.shrink.values import cells_of, scale_of, simplify, with_cells

_MAX_PLACES = 32  # where to try one width of cut; a large input that resists is not worth more
_MAX_SQUARE_SIDE = 12  # up to here, a square grid tries every row with every column
_MAX_NUDGED_CELLS = 48


class _OutOfBudgetError(Exception):
    pass


def reduce(
    spec: Spec,
    data: bytes,
    fails: Callable[[bytes], bool],
    keep_going: Callable[[], bool],
    thorough: bool = True,
) -> bytes:
    """`data` must be valid and fail. `fails` sees only inputs that fit the spec, each at most once.

    `thorough` adds a costly last resort: a cut together with a change to one cell.
    """
    best = data
    seen = {hashlib.sha1(data, usedforsecurity=False).digest()}

    def accept(values: Values) -> bool:
        nonlocal best
        if not keep_going():
            raise _OutOfBudgetError
        if violation(spec.input, values):
            return False
        candidate = render(spec.input, values)
        mark = hashlib.sha1(candidate, usedforsecurity=False).digest()
        if mark in seen:
            return False
        seen.add(mark)
        if not fails(candidate):
            return False
        best = candidate
        return True

    with suppress(_OutOfBudgetError):
        level = _Level(spec.input, parse_input(spec, data), {}, accept)
        previous = None
        while previous != best:
            previous = best
            level.reduce()
            if thorough and previous == best:
                level.cut_and_nudge()
    return best


def size_of(spec: Spec, data: bytes) -> int:
    """How many cells, elements, characters and edges a valid input has."""

    def count(block: Block, values: Values) -> int:
        total = 0
        for member in block.fields:
            value = values[member.name]
            if isinstance(member, Repeat):
                total += sum(max(1, count(member.block, each)) for each in value)
            elif isinstance(member, Grid):
                total += sum(map(len, value))
            elif axes(member):
                total += len(value)
        return total

    return count(spec.input, parse_input(spec, data))


def _slices(length: int) -> Iterator[tuple[int, int]]:
    """Widths and starts: most of the length, a half, a quarter, down to single places. Ends first."""
    widths = [length - 1, length - 2, length - 3, length - length // 8, (length + 1) // 2]
    while widths[-1] > 1:
        widths.append((widths[-1] + 1) // 2)
    for width in sorted({width for width in (length, *widths, 2) if 0 < width <= length}, reverse=True):
        starts = [length - width, 0, *range(width, length - width, width)]
        yield from ((width, start) for start in list(dict.fromkeys(starts))[:_MAX_PLACES])


class _Level:
    """One block's values: the whole input, or one round of a repeat."""

    def __init__(self, block: Block, values: Values, outer: Values, accept: Callable[[Values], bool]) -> None:
        self.block = block
        self.values = values
        self.outer = outer
        self._accept = accept
        self._sizes = sizes(block)

    @property
    def scope(self) -> Values:
        return self.outer | self.values

    def offer(self, values: Values | None) -> bool:
        if values is None or values == self.values or not self._accept(values):
            return False
        self.values = values
        return True

    def _with(self, name: str, value: Any, cut: Cut) -> Values | None:
        try:
            return conform(self.block, self.values | {name: value}, self.scope, self.outer, cut)
        except EvaluationError:
            return None

    def reduce(self) -> None:
        previous = None
        while previous is not self.values:
            previous = self.values
            for size in self._sizes:
                while any(map(self.offer, self._cuts(size))):
                    pass
        for member in self.block.fields:
            if isinstance(member, Repeat):
                self._reduce_rounds(member)
            elif member not in self._sizes:
                self._shorten_strings(member)
                self._simplify(member)

    def _cuts(self, size: Integer, most_width: int = 10**18) -> Iterator[Values | None]:
        length = self.values[size.name]
        spare = min(most_width, length - max(0, evaluate(size.range.low, self.scope)))
        square = any(
            isinstance(member, Grid) and size.name in names(member.rows) & names(member.columns)
            for member in self.block.fields
        )
        for width, start in [(spare, length - spare), (spare, 0), *_slices(length)]:
            if not 0 < width <= spare:
                continue
            columns = [start, 0, length - width] if square else [start]
            columns += range(length) if square and width == 1 and length <= _MAX_SQUARE_SIDE else []
            for column in dict.fromkeys(columns):
                for rescue in (False, True):
                    yield self._with(size.name, length - width, Cut(start, column, rescue))

    def _reduce_rounds(self, member: Repeat) -> None:
        for index in range(len(self.values[member.name])):

            def accept(values: Values, index: int = index) -> bool:
                rounds = self.values[member.name]
                return self.offer(
                    self.values | {member.name: [*rounds[:index], values, *rounds[index + 1 :]]}
                )

            _Level(member.block, self.values[member.name][index], self.scope, accept).reduce()

    def _shorten_strings(self, member: Field) -> None:
        """A string's length is free, or a list's strings are each a level of their own."""
        if isinstance(member, String):
            while any(
                self.offer(self.values | {member.name: text[:start] + text[start + width :]})
                for text in [self.values[member.name]]
                for width, start in _slices(len(text))
            ):
                pass
        elif isinstance(member, List) and isinstance(member.element, String):
            element = member.element
            for index, text in enumerate(self.values[member.name]):

                def accept(values: Values, index: int = index) -> bool:
                    texts = self.values[member.name]
                    changed = [*texts[:index], values[element.name], *texts[index + 1 :]]
                    return self.offer(self.values | {member.name: changed})

                _Level(Block(((element,),)), {element.name: text}, self.scope, accept).reduce()

    def _simplify(self, member: Field) -> None:
        scale = scale_of(member, self.scope)
        if scale is None or not cells_of(member, self.values[member.name]):
            return

        def current() -> list[Any]:
            return cells_of(member, self.values[member.name])

        def accept(cells: list[Any]) -> bool:
            return self.offer(
                self._with(member.name, with_cells(member, self.values[member.name], cells), Cut())
            )

        width = len(self.values[member.name][0]) if isinstance(member, Grid) else len(current())
        simplify(scale, current, width, accept)

    def cut_and_nudge(self) -> bool:
        """A fault often survives a smaller size only if a cell changes too."""
        cuts = (cut for size in self._sizes for cut in self._cuts(size, most_width=1) if cut)
        return any(self.offer(nudged) for cut in cuts for nudged in self._nudges(cut))

    def _nudges(self, values: Values) -> Iterator[Values]:
        for member in self.block.fields:
            scale = None if member in self._sizes else scale_of(member, self.outer | values)
            cells = cells_of(member, values[member.name]) if scale else []
            if scale and len(cells) <= _MAX_NUDGED_CELLS:
                for value in list(dict.fromkeys([*scale.first(3), *cells]))[:5]:
                    for position in range(len(cells)):
                        changed = [*cells[:position], value, *cells[position + 1 :]]
                        yield values | {member.name: with_cells(member, values[member.name], changed)}
