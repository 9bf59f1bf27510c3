"""The operators and functions of expressions. A grid is a list of rows, and counts as all its cells."""

import math
import operator
from collections.abc import Callable
from itertools import chain, repeat
from typing import Any

MAX_BITS = 4096
MAX_PRIME = 10**24  # the witnesses below are exact up to here
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


def cells(value: Any) -> list[Any]:
    """The single values in a list, however deep it is nested."""
    flat = value if isinstance(value, list) else [value]
    while flat and isinstance(flat[0], list):
        flat = list(chain.from_iterable(flat))
    return flat


def cell_by_cell(function: Callable[..., Any], operands: list[Any]) -> Any:
    """`function` on each position of the lists among `operands`. A single value stands at every position."""
    lists = [operand for operand in operands if isinstance(operand, list)]
    if not lists:
        return function(*operands)
    if any(len(other) != len(lists[0]) for other in lists):
        raise ValueError("the lists differ in length")
    columns = [operand if isinstance(operand, list) else repeat(operand) for operand in operands]
    if lists[0] and any(isinstance(other[0], list) for other in lists):
        return list(map(lambda *inner: cell_by_cell(function, list(inner)), *columns))
    return list(map(function, *columns))


def _bounded(value: Any) -> Any:
    if isinstance(value, int) and value.bit_length() > MAX_BITS:
        raise OverflowError
    return value


def _divide(left: Any, right: Any) -> Any:
    if isinstance(left, int) and isinstance(right, int):
        if left % right == 0:
            return left // right
        from fractions import Fraction  # a float would be wrong for 10^18 / 3

        return Fraction(left, right)
    return left / right


def _power(base: Any, exponent: Any) -> Any:
    if not isinstance(base, int) or not isinstance(exponent, int) or exponent < 0:
        return math.pow(base, exponent)
    if (base.bit_length() - 1) * exponent > MAX_BITS:
        raise OverflowError
    return _bounded(base**exponent)


def _settled(value: Any) -> Any:
    """1.1 * 100 is 110, although the float is a little more."""
    return round(value, 9) if isinstance(value, float) else value


def _square_root(value: Any) -> Any:
    if value < 0:
        raise ValueError("the square root of a negative number")
    if isinstance(value, int) and math.isqrt(value) ** 2 == value:
        return math.isqrt(value)
    return math.sqrt(value)


def _is_prime(number: int) -> bool:
    if number > MAX_PRIME:
        raise OverflowError
    if number < 2 or any(number % witness == 0 for witness in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in _WITNESSES:
        powers = [pow(witness, (number - 1) >> twos, number)]
        powers += [pow(powers[0], 1 << step, number) for step in range(1, twos)]
        if powers[0] != 1 and number - 1 not in powers:
            return False
    return True


def _parts(value: Any) -> Any:
    """A list's cells, or a string's characters."""
    return value if isinstance(value, str) else cells(value)


def _count(value: Any, wanted: Any = True) -> int:
    found: int = _parts(value).count(wanted)
    return found


def _index(value: Any, position: int) -> Any:
    if not -len(value) <= position < len(value):
        raise ValueError(f"index {position} is outside a length of {len(value)}")
    return value[position]


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    def extreme(*operands: Any) -> Any:
        if len(operands) > 1:
            return cell_by_cell(pick, list(operands))
        if not (values := _parts(operands[0])):
            raise ValueError(f"{pick.__name__} of an empty list")
        return pick(values)

    return extreme


def _common(combine: Callable[..., int], start: int) -> Callable[..., Any]:
    def common(*operands: Any) -> Any:
        if len(operands) > 1:
            return cell_by_cell(lambda *numbers: _bounded(combine(*numbers)), list(operands))
        result = start
        for number in cells(operands[0]):
            result = _bounded(combine(result, number))
        return result

    return common


def _distinct(*operands: Any) -> bool:
    """With several lists, their tuples must differ: `distinct(x, y)` for points."""
    if len(operands) == 1:
        values = _parts(operands[0])
    elif any(isinstance(operand, list) for operand in operands):
        values = cells(cell_by_cell(lambda *point: point, list(operands)))
    else:
        values = operands
    return len(set(values)) == len(values)


def _is_sorted(value: Any) -> bool:
    values = list(_parts(value))
    return values == sorted(values)


def _border(grid: list[list[Any]]) -> list[Any]:
    last = len(grid) - 1
    return cells([row if top in (0, last) else row[:1] + row[1:][-1:] for top, row in enumerate(grid)])


def _regions(grid: list[list[Any]], *wanted: Any) -> int:
    """How many areas the cells with a wanted value make, joined by their sides."""
    left = {(y, x) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell in wanted}
    found = 0
    while left:
        found += 1
        area = [left.pop()]
        for y, x in area:
            for side in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
                if side in left:
                    left.remove(side)
                    area.append(side)
    return found


# On a list or a grid, these work cell by cell.
ON_CELLS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: _bounded(left * right),
    "/": _divide,
    "//": operator.floordiv,
    "%": operator.mod,
    "^": _power,
    "neg": operator.neg,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    "abs": abs,
    "floor": lambda value: math.floor(_settled(value)),
    "ceil": lambda value: math.ceil(_settled(value)),
    "sqrt": _square_root,
    "prime": _is_prime,
}

ON_WHOLES: dict[str, Callable[..., Any]] = {
    "[]": _index,
    "len": len,
    "count": _count,
    "sum": lambda value: sum(cells(value)),
    "min": _extreme(min),
    "max": _extreme(max),
    "gcd": _common(math.gcd, 0),
    "lcm": _common(math.lcm, 1),
    "all": lambda value: all(cells(value)),
    "any": lambda value: any(cells(value)),
    "distinct": _distinct,
    "sorted": _is_sorted,
    "lengths": lambda value: list(map(len, value)),
    "column": lambda grid, position: [_index(row, position) for row in grid],
    "diagonal": lambda grid: [row[top] for top, row in enumerate(grid) if top < len(row)],
    "border": _border,
    "symmetric": lambda grid: grid == list(map(lambda *column: list(column), *grid)) if grid else True,
    "regions": _regions,
}
