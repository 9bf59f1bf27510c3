"""Shrinking a failing input while it stays valid and still fails. Deterministic.

Every step that is kept either removes something or makes a value simpler, so it always ends.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from judge.expressions.evaluate import EvaluationError, evaluate
from judge.expressions.terms import Values, names
from judge.fields.base import Field
from judge.fields.block import Block, Spec, violation
from judge.fields.cut import Cut
from judge.fields.text import parse_input, render
from judge.generate.expand.scripts import repaired_text
from judge.generate.shrink.numbers import ladder
from judge.generate.shrink.twins import shrink_twins
from judge.generate.shrink.values import Scale, simplify

_MAX_PLACES = 32  # where to try one width of cut; a large input that resists is not worth more
_MAX_SQUARE_SIDE = 12  # up to here, a square grid tries every row with every column
_MAX_NUDGED_CELLS = 48
_MAX_FEW_CELLS = 8  # with no more left to lower, each gets the costlier tries
_SWEPT_VALUES = 240  # shared among those cells
_SIZE_BISECTIONS = 2  # after doubling, so that a size ends within a quarter of the least that fails


class _OutOfBudgetError(Exception):
    pass


def reduce(
    spec: Spec,
    data: bytes,
    fails: Callable[[bytes], bool],
    keep_going: Callable[[], bool],
    thorough: bool = True,
    sizes_first: bool = False,
) -> bytes:
    """`data` must be valid and fail. `fails` sees only inputs that fit the spec, each at most once.

    `thorough` adds a costly last resort: a cut together with a change to one cell.
    `sizes_first` is for a timeout, where a failure costs far more than a pass: it grows each size from its
    least value until the input fails.
    """
    best = data
    seen = {hashlib.sha1(data, usedforsecurity=False).digest()}

    def accept(values: Values) -> bool:
        nonlocal best
        if not keep_going():
            raise _OutOfBudgetError
        # What rules.py rejects stands for its repair. The values go on shrinking, and the repair follows.
        fault = violation(spec.input, values)
        candidate = repaired_text(spec.input, values, fault) if fault else render(spec.input, values)
        if fault and not 0 < len(candidate) <= len(best):
            return False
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
        if sizes_first:
            level.reduce_sizes()
        previous = None
        while previous != best:
            previous = best
            level.reduce()
            if previous == best:
                shrink_twins(spec.input, lambda: level.values, level.offer)
            if previous == best:
                level.lower_few_cells()
            if thorough and previous == best:
                level.cut_and_nudge()
    return best


def size_of(spec: Spec, data: bytes) -> int:
    """How many cells, elements, characters and edges a valid input has."""

    def count(block: Block, values: Values) -> int:
        total = 0
        for member in block.fields:
            value = values[member.name]
            axes = len(member.axes()) + (1 if member.free_extent() else 0)
            if member.blocks():
                total += sum(max(1, count(part.block, part.values)) for part in member.parts(value, {}))
            elif axes:
                total += len(value) if axes == 1 else sum(map(len, value))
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


def _least_failing(low: int, high: int, fails: Callable[[int], bool]) -> None:
    """Nears the least number that fails from below, which takes few failures. `high` is known to fail."""
    passing = low - 1
    for number in ladder(low, high):
        if fails(number):
            high = number
            break
        passing = number
    for _ in range(_SIZE_BISECTIONS):
        middle = (passing + high) // 2
        if middle > passing:
            passing, high = (passing, middle) if fails(middle) else (middle, high)


class _Cell(NamedTuple):
    member: Field
    position: int
    scale: Scale


class _Level:
    """One block's values: the whole input, or one round of a repeat."""

    def __init__(self, block: Block, values: Values, outer: Values, accept: Callable[[Values], bool]) -> None:
        self.block = block
        self.values = values
        self.outer = outer
        self._accept = accept

    @property
    def scope(self) -> Values:
        return self.outer | self.values

    def offer(self, values: Values | None) -> bool:
        if values is None or values == self.values or not self._accept(values):
            return False
        self.values = values
        return True

    def _offer_value(self, member: Field, value: Any) -> bool:
        return self.offer(self.values | {member.name: value})

    def _fitted(self, member: Field, value: Any, cut: Cut) -> Values | None:
        """With this value, and the later fields made to fit it."""
        try:
            return self.block.cut(self.values | {member.name: value}, cut, self.outer)
        except EvaluationError:
            return None

    def reduce(self) -> None:
        previous = None
        while previous is not self.values:
            previous = self.values
            for size in self.block.sizes:
                while any(map(self.offer, self._cuts(size))):
                    pass
        for member in self.block.fields:
            if member.blocks():
                for level in self._parts(member):
                    level.reduce()
            elif member not in self.block.sizes:
                self._shorten(member)
                self._simplify(member)

    def _cuts(self, size: Field, most_width: int = 10**18) -> Iterator[Values | None]:
        length, domain, before = self.values[size.name], size.domain(), self.scope
        assert domain and domain.range
        spare = min(most_width, length - max(0, evaluate(domain.range.low, before)))
        is_square = any(
            sum(size.name in names(axis) for axis in member.axes()) > 1 for member in self.block.fields
        )
        for width, start in [(spare, length - spare), (spare, 0), *_slices(length)]:
            if not 0 < width <= spare:
                continue
            columns = [start, 0, length - width] if is_square else [start]
            if is_square and width == 1 and length <= _MAX_SQUARE_SIDE:
                columns += range(length)
            for column in dict.fromkeys(columns):
                for rescue in (False, True):
                    yield self._fitted(size, length - width, Cut(before, start, column, rescue))

    def _parts(self, member: Field) -> Iterator["_Level"]:
        def accept(index: int, values: Values) -> bool:
            return self._offer_value(member, member.with_part(self.values[member.name], index, values))

        for index, part in enumerate(member.parts(self.values[member.name], self.scope)):
            yield _Level(part.block, part.values, part.scope, partial(accept, index))

    def reduce_sizes(self) -> None:
        """Cuts the end off each size and each string, and lowers each single number, in few failures."""
        for member in (*self.block.sizes, *(one for one in self.block.fields if one not in self.block.sizes)):
            value, domain = self.values[member.name], member.domain()
            if member.blocks():
                for level in self._parts(member):
                    level.reduce_sizes()
            elif pieces := member.sequences(value):
                _least_failing(0, max(map(len, pieces)), partial(self._offer_length, member, pieces))
            elif isinstance(value, int) and domain and domain.range:
                least = Scale(domain, self.scope).simplest
                _least_failing(least, value, partial(self._offer_number, member))

    def _offer_length(self, member: Field, pieces: Sequence[Any], length: int) -> bool:
        return self._offer_value(member, member.with_sequences([piece[:length] for piece in pieces]))

    def _offer_number(self, member: Field, number: int) -> bool:
        return self.offer(self._fitted(member, number, Cut(self.scope)))

    def _shorten(self, member: Field) -> None:
        """Takes slices out of the pieces whose length is free, such as strings."""

        def drop_a_slice(index: int) -> bool:
            pieces = list(member.sequences(self.values[member.name]))
            whole = pieces[index]
            for width, start in _slices(len(whole)):
                shorter = [*pieces[:index], whole[:start] + whole[start + width :], *pieces[index + 1 :]]
                if self._offer_value(member, member.with_sequences(shorter)):
                    return True
            return False

        for index in range(len(member.sequences(self.values[member.name]))):
            while drop_a_slice(index):
                pass

    def _simplify(self, member: Field) -> None:
        def current() -> list[Any]:
            return member.cells(self.values[member.name])

        def accept(cells: list[Any]) -> bool:
            value = member.with_cells(self.values[member.name], cells)
            return self.offer(self._fitted(member, value, Cut(self.scope)))

        if (domain := member.domain()) and current():
            width = len(self.values[member.name][0]) if len(member.axes()) == 2 else len(current())
            simplify(Scale(domain, self.scope), current, width, accept)

    def lower_few_cells(self) -> None:
        """Where bisection has stopped: drops digits, lowers two numbers together, and sweeps small values."""
        before, cells = self.values, self._unlowered_integers()
        if 0 < len(cells) <= _MAX_FEW_CELLS:
            for cell in cells:
                cell.scale.lower_digits(self._value(cell), partial(self._offer_cells, [cell]))
            for pair in combinations(cells, 2):
                if self.values is before:
                    pair[0].scale.lower(self._value(pair[0]), partial(self._offer_cells, pair))
            for cell in cells:
                if self.values is before:
                    small = cell.scale.first(_SWEPT_VALUES // len(cells))
                    any(map(partial(self._offer_cells, [cell]), cell.scale.simpler(self._value(cell), small)))
        for member in self.block.fields:
            for level in self._parts(member):
                level.lower_few_cells()

    def _unlowered_integers(self) -> list[_Cell]:
        found = []
        for member in self.block.fields:
            domain = member.domain()
            if member not in self.block.sizes and domain and domain.range and domain.decimals is None:
                scale, cells = Scale(domain, self.scope), member.cells(self.values[member.name])
                found += [_Cell(member, at, scale) for at, one in enumerate(cells) if one != scale.simplest]
        return found

    def _value(self, cell: _Cell) -> Any:
        return cell.member.cells(self.values[cell.member.name])[cell.position]

    def _offer_cells(self, moved: Sequence[_Cell], value: Any) -> bool:
        """Gives the first cell this value, and moves the others by as much."""
        shift, values = value - self._value(moved[0]), dict(self.values)
        for cell in moved:
            cells = list(cell.member.cells(values[cell.member.name]))
            cells[cell.position] += shift
            if cell.scale.distance(cells[cell.position]) >= cell.scale.distance(self._value(cell)):
                return False
            values[cell.member.name] = cell.member.with_cells(values[cell.member.name], cells)
        return self.offer(values)

    def cut_and_nudge(self) -> bool:
        """A fault often survives a smaller size only if a cell changes too."""
        cuts = (cut for size in self.block.sizes for cut in self._cuts(size, most_width=1) if cut)
        return any(self.offer(nudged) for cut in cuts for nudged in self._nudges(cut))

    def _nudges(self, values: Values) -> Iterator[Values]:
        for member in self.block.fields:
            domain, cells = member.domain(), member.cells(values[member.name])
            if member in self.block.sizes or not domain or not 0 < len(cells) <= _MAX_NUDGED_CELLS:
                continue
            simplest = Scale(domain, self.outer | values).first(3)
            for value in list(dict.fromkeys([*simplest, *cells]))[:5]:
                for position in range(len(cells)):
                    changed = [*cells[:position], value, *cells[position + 1 :]]
                    yield values | {member.name: member.with_cells(values[member.name], changed)}
