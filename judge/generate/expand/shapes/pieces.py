"""A field made of pieces of another, so that one occurs in the other, overlaps itself, and almost fits."""

from collections.abc import Sequence

from judge.generate.dice import Dice

_MAX_OWN_PIECE = 7


def _piece(length: int, dice: Dice) -> range:
    """Returns the whole of a line, its start, or its end."""
    cut = dice.integer(1, length)
    return dice.choice((range(length), range(length), range(cut), range(cut), range(length - cut, length)))


def _positions(wanted: int, length: int, dice: Dice) -> list[int]:
    """Returns places in a line of this length: a stretch of it if that is enough, and else pieces."""
    if length >= wanted:
        start = dice.integer(0, length - wanted)
        return list(range(start, start + wanted))
    positions: list[int] = []
    while len(positions) < wanted:
        positions += _piece(length, dice)
    return positions[:wanted]


def pieced_lines(source: Sequence[Sequence[int]], rows: int, columns: int, dice: Dice) -> list[int]:
    """Each row is made by itself, of one line of the source or of several."""
    codes: list[int] = []
    for row in range(1, rows + 1):
        while (left := row * columns - len(codes)) > 0:
            line = dice.choice(source)
            is_first_and_last = left == columns <= len(line)
            places = (
                _positions(left, len(line), dice) if is_first_and_last else _piece(len(line), dice)[:left]
            )
            codes += (line[place] for place in places)
    return codes


def pieced_grid(source: Sequence[Sequence[int]], rows: int, columns: int, dice: Dice) -> list[int]:
    across = _positions(columns, len(source[0]), dice)
    return [source[row][column] for row in _positions(rows, len(source), dice) for column in across]


def own_piece(codes: list[int], rows: int, columns: int, dice: Dice) -> list[list[int]]:
    """Returns a corner of the field's own cells, for a field that has no other to take pieces from."""
    height, width = (min(side, dice.integer(2, _MAX_OWN_PIECE)) for side in (rows, columns))
    return [codes[row * columns : row * columns + width] for row in range(height)]
