"""Shapes of grids, lists and strings. Lock files pin what each one yields: add shapes, never change one.

Cells are numbered row by row, and a list or a string is a grid of one row. There are three families:
a mask says which cells belong to the foreground, an ordering ranks the cells so that values rise along it,
and a symmetry says which cell each cell copies.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from math import isqrt

from judge.generate.dice import Dice


@dataclass(frozen=True, slots=True)
class Canvas:
    rows: int
    columns: int
    share: float  # of the foreground, from 0 to 1
    dice: Dice

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def each(self, cell: Callable[[int, int], int]) -> list[int]:
        columns = range(self.columns)
        return [cell(row, column) for row in range(self.rows) for column in columns]

    def depth(self, row: int, column: int) -> int:
        """The distance from the border."""
        return min(row, column, self.rows - 1 - row, self.columns - 1 - column)

    def only(self, *cells: int) -> list[int]:
        mask = [0] * self.cells
        for cell in cells:
            mask[cell] = 1
        return mask


Shape = Callable[[Canvas], list[int]]


def _turned(shape: Shape) -> Shape:
    """The shape with rows and columns exchanged."""

    def turned(canvas: Canvas) -> list[int]:
        cells = shape(Canvas(canvas.columns, canvas.rows, canvas.share, canvas.dice))
        return [cell for row in range(canvas.rows) for cell in cells[row :: canvas.rows]]

    return turned


def _walled(shape: Shape) -> Shape:
    """The shape inside a border, with a door below its last cell. Noise gets a second one, on the left."""

    def walled(canvas: Canvas) -> list[int]:
        rows, columns = canvas.rows - 2, canvas.columns - 2
        if min(rows, columns) < 1:
            return shape(canvas)
        inner = shape(Canvas(rows, columns, canvas.share, canvas.dice))
        mask = canvas.each(lambda r, c: inner[(r - 1) * columns + c - 1] if canvas.depth(r, c) else 1)
        mask[-2] = 0
        if shape is _noise:
            mask[canvas.dice.integer(0, canvas.rows - 1) * canvas.columns] = 0
        return mask

    return walled


def _noise(canvas: Canvas) -> list[int]:
    draw, share = canvas.dice.random, canvas.share
    return [draw() < share for _ in range(canvas.cells)]


def _snake(canvas: Canvas) -> list[int]:
    """One corridor through all the rows, from the first cell to the last."""
    mask: list[int] = []
    for row in range(canvas.rows):
        line = [int(row % 2 and row < canvas.rows - 1)] * canvas.columns
        line[-1 if row % 4 == 1 else 0] = 0
        mask += line
    return mask


def _spiral(canvas: Canvas) -> list[int]:
    """One corridor from the first cell to the middle."""
    mask = canvas.each(lambda row, column: canvas.depth(row, column) % 2)
    for ring in range((min(canvas.rows, canvas.columns) - 1) // 2):
        mask[(ring + 1) * canvas.columns + ring] = 1 - ring % 2
    return mask


def _maze(canvas: Canvas) -> list[int]:
    """Long winding corridors that join all cells of even row and column, with more loops when sparse."""
    rows, columns, dice = canvas.rows, canvas.columns, canvas.dice
    mask = [1] * canvas.cells
    mask[0] = 0
    trail = [(0, 0)]
    while trail:
        row, column = trail[-1]
        steps = ((row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2))
        fresh = [(r, c) for r, c in steps if 0 <= r < rows and 0 <= c < columns and mask[r * columns + c]]
        if fresh:
            r, c = dice.choice(fresh)
            mask[r * columns + c] = mask[(r + row) // 2 * columns + (c + column) // 2] = 0
            trail.append((r, c))
        else:
            trail.pop()
    # With even sides, the last cell is off the lattice.
    mask[-1] = mask[max(0, canvas.cells - 1 - columns)] = 0
    for cell in dice.integers(0, canvas.cells - 1, int(canvas.cells * max(0, 0.5 - canvas.share) / 2)):
        mask[cell] = 0
    return mask


def _trail(canvas: Canvas) -> list[int]:
    """Noise, with a clear way right and down from the first cell to the last."""
    mask = _noise(canvas)
    steps = canvas.dice.shuffled([1] * (canvas.columns - 1) + [canvas.columns] * (canvas.rows - 1))
    for cell in accumulate(steps, initial=0):
        mask[cell] = 0
    return mask


def _boxes(canvas: Canvas, hollow: bool = False) -> list[int]:
    """A few rectangles, or their outlines."""
    mask, dice = [0] * canvas.cells, canvas.dice
    for _ in range(1 + int(canvas.share * 6)):
        top, bottom = sorted(dice.integers(0, canvas.rows - 1, 2))
        left, right = sorted(dice.integers(0, canvas.columns - 1, 2))
        for row in range(top, bottom + 1):
            first, last = row * canvas.columns + left, row * canvas.columns + right
            mask[first] = mask[last] = 1
            if not hollow or row in (top, bottom):
                mask[first:last] = [1] * (last - first)
    return mask


def _wall(canvas: Canvas) -> list[int]:
    """A row that cuts the grid in two, or nearly does."""
    wall, gap = canvas.rows // 2, canvas.dice.integer(-canvas.columns, canvas.columns - 1)
    return canvas.each(lambda row, column: row == wall and column != gap)


def _hills(canvas: Canvas) -> list[int]:
    """Smooth terrain: random heights on a coarse lattice, and straight slopes between them."""
    step = canvas.dice.integer(2, 2 + isqrt(max(canvas.rows, canvas.columns)))
    width = canvas.columns // step + 2
    knots = [canvas.dice.integers(0, 999, width) for _ in range(canvas.rows // step + 2)]
    places = [divmod(column, step) for column in range(canvas.columns)]
    heights: list[int] = []
    for row in range(canvas.rows):
        index, down = divmod(row, step)
        line = [a * (step - down) + b * down for a, b in zip(knots[index], knots[index + 1], strict=True)]
        heights += [line[knot] * (step - right) + line[knot + 1] * right for knot, right in places]
    return heights


def _blobs(canvas: Canvas) -> list[int]:
    heights = _hills(canvas)
    shore = sorted(heights)[int((canvas.cells - 1) * (1 - canvas.share))]
    return [height > shore for height in heights]


def _runs(canvas: Canvas) -> list[int]:
    mask: list[int] = []
    longest = 2 + isqrt(canvas.cells)
    while len(mask) < canvas.cells:
        mask += [canvas.dice.chance(canvas.share)] * canvas.dice.integer(1, longest)
    return mask[: canvas.cells]


def _balanced(canvas: Canvas) -> list[int]:
    """Brackets that match, with the background opening and the foreground closing."""
    mask = canvas.dice.shuffled([0, 1] * (canvas.cells // 2))
    heights = list(accumulate((1 - 2 * closing for closing in mask), initial=0))
    start = heights.index(min(heights))
    return mask[start:] + mask[:start] + [0] * (canvas.cells % 2)


def _fibonacci(canvas: Canvas) -> list[int]:
    """The word with the most repeats that is not periodic."""
    shorter, word = [0], [0, 1]
    while len(word) < canvas.cells:
        shorter, word = word, word + shorter
    return word[: canvas.cells]


def _coil(canvas: Canvas) -> list[int]:
    """Rises along a spiral, from the first cell inwards."""

    def rank(row: int, column: int) -> int:
        ring = canvas.depth(row, column)
        outward = row == ring or column == canvas.columns - 1 - ring
        return ring * 2 * length + (row + column if outward else 2 * length - row - column - 1)

    length = canvas.rows + canvas.columns
    return canvas.each(rank)


def _channel(canvas: Canvas) -> list[int]:
    """Rises along a snake whose walls are lowest, so that a climb from the first cell has no short cut."""
    width = canvas.columns
    ranks = canvas.each(lambda row, column: row * width + (column if row % 4 < 2 else width - 1 - column))
    return [-1 if wall else rank for wall, rank in zip(_snake(canvas), ranks, strict=True)]


def _nearly_sorted(canvas: Canvas) -> list[int]:
    ranks = list(range(canvas.cells))
    for _ in range(1 + int(canvas.share * 3)):
        a, b = canvas.dice.integers(0, canvas.cells - 1, 2)
        ranks[a], ranks[b] = ranks[b], ranks[a]
    return ranks


def _rotated(canvas: Canvas) -> list[int]:
    cut = canvas.dice.integer(1, canvas.cells)
    return [*range(cut, canvas.cells), *range(cut)]


def _sawtooth(canvas: Canvas) -> list[int]:
    tooth = canvas.dice.integer(2, 2 + isqrt(canvas.cells))
    return [cell % tooth for cell in range(canvas.cells)]


def _periodic(canvas: Canvas) -> list[int]:
    down, across = (canvas.dice.integer(2, 2 + min(5, side // 3)) for side in (canvas.rows, canvas.columns))
    return canvas.each(lambda row, column: row % down * canvas.columns + column % across)


def _stripes(canvas: Canvas) -> list[int]:
    return canvas.each(lambda row, column: row % 2)


def _checkerboard(canvas: Canvas) -> list[int]:
    return canvas.each(lambda row, column: (row + column) % 2)


MASKS: dict[str, Shape] = {
    "flat": lambda c: c.only(),
    "noise": _noise,
    "single": lambda c: c.only(c.dice.integer(0, c.cells - 1)),
    "first": lambda c: c.only(0),
    "last": lambda c: c.only(-1),
    "middle": lambda c: c.only(c.rows // 2 * c.columns + c.columns // 2),
    "corner": lambda c: c.only(c.dice.choice((c.columns - 1, -c.columns))),
    "corners": lambda c: c.only(0, c.columns - 1, -c.columns, -1),
    "stripes": _stripes,
    "columns": _turned(_stripes),
    "checkerboard": _checkerboard,
    "alternating": _checkerboard,
    "every-third": lambda canvas: [int(place % 3 == 2) for place in range(canvas.cells)],
    "dots": lambda c: c.each(lambda row, column: row % 2 and column % 2),
    "comb": lambda c: c.each(lambda row, column: row < c.rows - 1 and column % 2),
    "snake": _snake,
    "upright-snake": _turned(_snake),
    "walled-snake": _walled(_snake),
    "walled": _walled(_noise),
    "spiral": _spiral,
    "rings": lambda c: c.each(lambda row, column: c.depth(row, column) % 2),
    "border": lambda c: c.each(lambda row, column: c.depth(row, column) == 0),
    "diagonal": lambda c: c.each(lambda row, column: row + column == min(c.rows, c.columns) - 1),
    "triangle": lambda c: c.each(lambda row, column: row * c.columns > column * c.rows),
    "cross": lambda c: c.each(lambda row, column: row == c.rows // 2 or column == c.columns // 2),
    "wall": _wall,
    "upright-wall": _turned(_wall),
    "maze": _maze,
    "trail": _trail,
    "boxes": _boxes,
    "rooms": lambda c: _boxes(c, hollow=True),
    "blobs": _blobs,
    "halves": lambda c: [0] * (c.cells - c.cells // 2) + [1] * (c.cells // 2),
    "runs": _runs,
    "balanced": _balanced,
    "fibonacci": _fibonacci,
    "thue-morse": lambda c: [cell.bit_count() % 2 for cell in range(c.cells)],
}

ORDERINGS: dict[str, Shape] = {
    "sorted": lambda c: list(range(c.cells)),
    "reversed": lambda c: list(range(c.cells, 0, -1)),
    "nearly-sorted": _nearly_sorted,
    "rotated": _rotated,
    "organ-pipe": lambda c: [min(cell, c.cells - 1 - cell) for cell in range(c.cells)],
    "valley": lambda c: [max(cell, c.cells - 1 - cell) for cell in range(c.cells)],
    "zigzag": lambda c: [-cell if cell % 2 else cell for cell in range(c.cells)],
    "sawtooth": _sawtooth,
    "gradient": lambda c: c.each(lambda row, column: row + column),
    "ramp": lambda c: c.each(
        lambda row, column: row * c.columns + (-1 - column if row % 2 else column - c.columns)
    ),
    "descent": lambda c: c.each(
        lambda row, column: (column + 1 if row % 2 else c.columns - column) - row * c.columns
    ),
    "rising-channel": _channel,
    "falling-channel": lambda c: [-rank for rank in _channel(c)],
    "coil": _coil,
    "peak": lambda c: c.each(c.depth),
    "bowl": lambda c: c.each(lambda row, column: -c.depth(row, column)),
    "hills": _hills,
}

SYMMETRIES: dict[str, Shape] = {
    "palindrome": lambda c: [min(cell, c.cells - 1 - cell) for cell in range(c.cells)],
    "symmetric": lambda c: c.each(
        lambda row, column: min(row, c.rows - 1 - row) * c.columns + min(column, c.columns - 1 - column)
    ),
    "transposed": lambda c: c.each(
        lambda row, column: column * c.columns + row if column < row < c.columns else row * c.columns + column
    ),
    "periodic": _periodic,
    "doubled": lambda c: [cell % max(1, c.cells // 2) for cell in range(c.cells)],
}
