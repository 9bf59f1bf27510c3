"""A grid of integers or of characters."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar

from judge.expressions.evaluate import evaluate
from judge.expressions.terms import Expression, Range, Values, shown
from judge.expressions.typecheck import ValueType
from judge.fields.base import Extent, Family, Fault, Field, Narrow
from judge.fields.cursor import Cursor, decoded
from judge.fields.cut import Cut
from judge.fields.domain import Domain
from judge.fields.number import Integer
from judge.fields.word import CHARS, fewer_chars, read_chars
from judge.files.schema import FIELD, PAIR, TEXT, Keys, by_name, described
from judge.model.errors import ProblemError

if TYPE_CHECKING:
    from judge.fields.builder import Builder
    from judge.fields.declaration import Declaration
    from judge.files.yaml import Node

Rows = list[list[Any]]

_RARE = 3  # a value this scarce is probably a marker that a rule demands


@dataclass(frozen=True)
class Grid(Field):
    """Its value is a list of rows, each a list: of ints with `range`, of single characters with `chars`."""

    rows: Expression
    columns: Expression
    range: Range | None = None
    chars: str = ""
    legend: tuple[tuple[str, str], ...] = ()  # cell text and its meaning, for pictures

    key = "grid"
    options: ClassVar[Keys] = {
        "grid": described("[rows, columns]", PAIR),
        "of": described("What each value is, such as 0..100.", FIELD),
        "chars": CHARS,
        "legend": described("What the cells mean, for pictures.", by_name(TEXT)),
    }
    example = '{grid: [n, m], of: 0..9} or {grid: [n, m], chars: ".#"}'
    owns_lines = True

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        rows, columns = declaration.two_sizes()
        of, chars = declaration.get("of"), declaration.get("chars")
        if chars and not of:
            grid = cls(declaration.name, rows, columns, chars=read_chars(chars))
        elif of and not chars:
            grid = cls(declaration.name, rows, columns, _read_range(declaration, of))
        else:
            raise declaration.node.error('a grid needs either "of" or "chars"', f"Write {cls.example}.")
        legend = declaration["legend"].mapping(tuple(grid.chars) or None) if declaration.get("legend") else {}
        for cell, meaning in legend.items():
            if grid.range and not re.fullmatch(r"0|-?[1-9][0-9]*", cell):
                hint = "Write `legend: {0: empty, 1: wall}`."
                raise ProblemError(f'"{cell}" is not a value of this grid', meaning.key_location, hint)
        return replace(grid, legend=tuple((cell, meaning.text()) for cell, meaning in legend.items()))

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        if self.range:
            return replace(self, range=narrow(self.range, bound, False))
        return replace(self, chars=fewer_chars(bound, self.chars))

    def value_type(self) -> ValueType:
        return ValueType("integer" if self.range else "text", 2, tuple(self.chars))

    def extents(self) -> tuple[Extent, ...]:
        return Extent(self.rows, "side"), Extent(self.columns, "side")

    def domain(self) -> Domain:
        return Domain(f"a cell of {self.name}", self.range, symbols=self.chars)

    def family(self) -> Family:
        return "grid"

    def read(self, cursor: Cursor, scope: Values) -> Rows:
        height, width = cursor.size(self.rows, scope), cursor.size(self.columns, scope)
        if not width:
            cursor.count_blank(height)
        line, token = cursor.position()

        def read_row(what: str) -> list[Any]:
            return cursor.integers(width, what) if self.range else _characters(cursor, width, what)

        rows = cursor.rows(height, "row", self.name, read_row)
        last_line = cursor.line if cursor.is_answer else cursor.line - 1
        if height and width and not token and last_line - line + 1 == height:
            cursor.grids.append((self.name, line, height, width, self.range is not None, self.legend))
        return rows

    def write(self, value: Rows) -> Iterable[str]:
        return (" ".join(map(str, row)) for row in value) if self.range else map("".join, value)

    def fault(self, value: Rows, scope: Values) -> Fault | None:
        if fault := self.size_fault(len(value), "rows", self.rows, scope):
            return fault
        columns, domain = evaluate(self.columns, scope), self.domain()
        for top, row in enumerate(value):
            if len(row) != columns:
                return Fault(f"row {top + 1} of {self.name} has {len(row)} cells, but needs {columns}", top)
            if found := domain.misfit(row, scope):
                place = f"row {top + 1}, column {found[0] + 1} of {self.name}"
                return Fault(f"{place} {found[1]}", top, found[0] if self.range else 0)
        return None

    def build(self, builder: Builder) -> None:
        builder.add_grid(self, builder.size(self.rows), builder.size(self.columns))

    def cells(self, value: Rows) -> list[Any]:
        return list(chain.from_iterable(value))

    def with_cells(self, value: Rows, cells: list[Any]) -> Rows:
        width = len(value[0])
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    def cut(self, value: Rows, cut: Cut, scope: Values) -> Rows:
        rows = _cropped(value, evaluate(self.rows, scope), evaluate(self.columns, scope), cut)
        return [cut.clamped(row, self.range, scope) for row in rows]


def _read_range(declaration: Declaration, of: Node) -> Range:
    is_picture = isinstance(of.value, str) and re.match(r"\.(?!\.)|[#*@]", of.value)
    cell = None if is_picture else declaration.field(of)
    if not isinstance(cell, Integer):
        hint = 'Use "chars" for characters, or a repeat of lists for floats and words.'
        raise of.error('"of" in a grid is a range of integers', hint)
    return cell.range


def _characters(cursor: Cursor, count: int, what: str) -> list[str]:
    line, token = cursor.position()
    row = decoded(cursor.take(1, what)[0]) if count else ""
    if len(row) != count:
        hint = "A grid of characters has no spaces between its cells." if len(row) == 1 else ""
        raise cursor.error(f"{what} has length {len(row)}, but needs {shown(count)}", line, token, hint)
    return list(row)


def _cropped(grid: Rows, height: int, width: int, cut: Cut) -> Rows:
    if not grid or (len(grid), len(grid[0])) == (height, width):
        return grid
    across = cut if cut.column is None else cut._replace(start=cut.column)
    rows = [list(across.kept(row, width)) for row in cut.kept(grid, height)]
    if not (cut.rescue and rows and rows[0]):
        return rows
    counts = Counter(chain.from_iterable(grid))
    rare = {cell for cell, count in counts.items() if count <= _RARE}
    kept_rows = set(cut.kept(list(range(len(grid))), height))
    kept_columns = set(across.kept(list(range(len(grid[0]))), width))
    free = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell not in rare]
    lost = [
        (min(y, cut.start), min(x, across.start), cell)
        for y, row in enumerate(grid)
        for x, cell in enumerate(row)
        if cell in rare and not (y in kept_rows and x in kept_columns)
    ]
    for y, x, cell in lost[: min(len(free), 2 * _RARE)]:
        spot = min(free, key=lambda spot: abs(spot[0] - y) + abs(spot[1] - x))
        free.remove(spot)
        rows[spot[0]][spot[1]] = cell
    return rows
