"""The grids of a failing test as pictures: a table of cells, and for a large grid a map above it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.model.cases import Evidence, GridSpan
from judge.report.html.lines import NO_STRAY_LINES, FailingCase, StrayLines, lined_up
from judge.report.html.palette import DIFFERENT, Palette, choose, png_url

MAX_TABLE_SIDE = 20
ZOOM_SIDE = 8
MAX_PICTURES = 4  # of one text: a repeated block may hold thousands of grids
MAX_CELL_CHARACTERS = 20
TINY_SIDE = 6  # up to this, cells are drawn larger
# On a phone each output has half the screen. These sizes, in pixels, follow evidence.css.
_PHONE_ROOM = 140
_PHONE_CHARACTER, _PHONE_PADDING, _PHONE_LEAST_CELL = 6.7, 3.3, 12.3
_TINY_CHARACTER, _TINY_PADDING, _TINY_LEAST_CELL = 7.9, 6, 22
_PHONE_NUMBER_DIGIT = 5.2  # of a column's number

CellTexts = Sequence[Sequence[str]]
Place = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Picture:
    span: GridSpan
    cells: CellTexts  # the rows that the text holds; "" is a cell that the program left out
    first_row: int  # above 0 when the text is an excerpt
    palette: Palette
    marked: frozenset[Place] = frozenset()
    focus: Place = (0, 0)
    overlong_rows: int = 0  # rows with more cells than the grid is wide
    phone_window: tuple[range, range] | None = None  # the part of `window` that a phone shows, if not all

    @property
    def large(self) -> bool:
        return max(len(self.cells), self.span.columns) > MAX_TABLE_SIDE

    @property
    def window(self) -> tuple[range, range]:
        """The rows and columns that the table shows."""
        side = ZOOM_SIDE if self.large else MAX_TABLE_SIDE
        return _around(self.focus[0], len(self.cells), side), _around(self.focus[1], self.span.columns, side)

    @property
    def tiny(self) -> bool:
        return max(map(len, self.window)) <= TINY_SIDE

    @property
    def missing_cells(self) -> int:
        return sum(row.count("") for row in self.cells)

    def text(self, row: int, column: int) -> str:
        cell = self.cells[row][column]
        return cell if len(cell) <= MAX_CELL_CHARACTERS else cell[: MAX_CELL_CHARACTERS - 1] + "…"

    def map_url(self, mark: bool) -> str:
        rows = [bytearray(map(self.palette.colour, row)) for row in self.cells]
        if mark:
            for row, column in self.marked:
                rows[row][column] = DIFFERENT
        return png_url([bytes(row) for row in rows])


@dataclass(frozen=True, slots=True)
class Drawing:
    inputs: list[Picture]
    expected: list[Picture]
    outputs: list[Picture]
    left_out: int  # grids that are not drawn

    @property
    def cells_out_of_sight(self) -> list[str]:
        """Every differing cell of the grids that some screen shows only in part, with both values."""
        wanted = {picture.span: picture for picture in self.expected}
        return [
            f"{found.span.name}, row {found.first_row + row + 1}, column {column + 1}: "
            f"expected {wanted[found.span].text(row, column)}, found {found.text(row, column) or '∅'}"
            for found in self.outputs
            if found.large or found.phone_window
            for row, column in sorted(found.marked)
        ]

    @property
    def tells_all(self) -> bool:
        """Whether the pictures show how the output is wrong, without its text."""
        clean = not any(picture.missing_cells or picture.overlong_rows for picture in self.outputs)
        return clean and any(picture.marked for picture in self.outputs)


def draw(
    evidence: Evidence, mark: bool, stray: StrayLines = NO_STRAY_LINES, case: FailingCase | None = None
) -> Drawing:
    """With `mark`, the cells where the output differs are marked, and large grids zoom in on the first.

    Of several cases, only the failing one is drawn.
    """
    input_grids, output_grids = evidence.input_grids, evidence.output_grids
    if case:
        input_grids = tuple(span for span in input_grids if span.line in case.input_lines)
        output_grids = tuple(span for span in output_grids if span.line in case.output_lines)
    expected_lines = evidence.expected.split("\n")
    output_lines = _aligned(lined_up(evidence.output, stray), expected_lines)
    pairs = []
    for span in output_grids:
        first_row = max(0, evidence.skipped_lines - span.line)
        start = span.line + first_row - evidence.skipped_lines
        if wanted := _whole_rows(expected_lines[start : start + max(0, span.rows - first_row)], span):
            found = [_cells(line, span) for line in output_lines[start : start + len(wanted)]]
            if "output" in evidence.shortened:  # what an excerpt leaves out is not missing
                found = found[: len(output_lines) - 1 - start]
                wanted = wanted[: len(found)] or wanted
            pairs.append(_pair(span, first_row, wanted, found, mark))
    pairs = sorted(pairs, key=lambda pair: not pair[0].marked)[:MAX_PICTURES]

    input_lines = evidence.input.split("\n")
    inputs = []
    for span in input_grids[:MAX_PICTURES]:
        if cells := _whole_rows(input_lines[span.line : span.line + span.rows], span):
            alike = (p for p, _ in pairs if (p.span.rows, p.span.columns) == (span.rows, span.columns))
            focus = next(((p.first_row + p.focus[0], p.focus[1]) for p in alike), (0, 0))
            inputs.append(Picture(span, cells, 0, _palette(span, cells), focus=focus))
    left_out = len(input_grids) + len(output_grids) - len(inputs) - len(pairs)
    return Drawing(inputs, [pair[0] for pair in pairs], [pair[1] for pair in pairs if pair[1]], left_out)


def _pair(
    span: GridSpan, first_row: int, wanted: CellTexts, found: CellTexts, mark: bool
) -> tuple[Picture, Picture | None]:
    palette = _palette(span, wanted)
    if not any(found):
        alone = Picture(span, wanted, first_row, palette)
        return replace(alone, phone_window=_phone_window([alone])), None
    overlong = sum(len(row) > span.columns for row in found)
    padded = [[*row, *[""] * span.columns][: span.columns] for row in [*found, *[[]] * len(wanted)]]
    found = padded[: len(wanted)]
    marked = frozenset(
        (row, column)
        for row, (left, right) in enumerate(zip(wanted, found, strict=True))
        if mark and left != right
        for column in range(span.columns)
        if left[column] != right[column]
    )
    if any(cell not in palette.colours for row in found for cell in row) and palette.extremes:
        palette = _palette(span, [*wanted, *found])
    focus = min(marked, default=(0, 0))
    expected = Picture(span, wanted, first_row, palette, marked, focus)
    actual = Picture(span, found, first_row, palette, marked, focus, overlong)
    window = _phone_window([expected, actual])
    return replace(expected, phone_window=window), replace(actual, phone_window=window)


def _phone_window(pictures: Sequence[Picture]) -> tuple[range, range] | None:
    """Returns the rows and columns round the first difference that fit side by side, or None if all do."""
    first = pictures[0]
    (rows, columns), (focus_row, focus_column) = first.window, first.focus

    def width(column: int, is_tiny: bool) -> float:
        characters = max(len(each.text(row, column)) for each in pictures for row in rows)
        if is_tiny:
            return max(_TINY_LEAST_CELL, characters * _TINY_CHARACTER + _TINY_PADDING)
        heading = len(str(column + 1)) * _PHONE_NUMBER_DIGIT
        return max(_PHONE_LEAST_CELL, heading, characters * _PHONE_CHARACTER + _PHONE_PADDING)

    if sum(width(column, first.tiny) for column in columns) <= _PHONE_ROOM:
        return None
    for count in range(len(columns), 0, -1):
        kept = _around(focus_column - columns.start, len(columns), count)
        shown = columns[kept.start : kept.stop]
        if sum(width(column, False) for column in shown) <= _PHONE_ROOM:
            break
    return _around(focus_row, len(first.cells), ZOOM_SIDE), shown


def _aligned(output: str, expected_lines: list[str]) -> list[str]:
    """The output's lines. Where only the line breaks are out of place, they are put where expected."""
    tokens = output.split()
    widths = [len(line.split()) for line in expected_lines]
    if len(tokens) != sum(widths):
        return output.split("\n")
    remaining = iter(tokens)
    return [" ".join(next(remaining) for _ in range(width)) for width in widths]


def _cells(line: str, span: GridSpan) -> Sequence[str]:
    return line.split() if span.spaced else list(line.strip())


def _whole_rows(lines: list[str], span: GridSpan) -> CellTexts:
    """The rows up to the first that an excerpt cut short."""
    rows = []
    for line in lines:
        if not 0 < len(cells := _cells(line, span)) == span.columns:
            break
        rows.append(cells)
    return rows


def _palette(span: GridSpan, rows: CellTexts) -> Palette:
    return choose({cell for row in rows for cell in row}, dict(span.legend), span.spaced)


def _around(centre: int, count: int, side: int) -> range:
    start = max(0, min(centre - (side - 1) // 2, count - side))
    return range(start, min(count, start + side))
