"""The operators and functions of expressions, one record each.

A grid is a list of rows, and counts as all its cells.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, islice, repeat
from typing import Any

from judge.expressions.interval_rules import (
    ANYTHING,
    Ends,
    Interval,
    IntervalRule,
    anything,
    at_most,
    divide,
    equal,
    least,
    less,
    most,
    multiply,
    negated,
)
from judge.expressions.terms import LEFT_OUT, Number
from judge.expressions.typecheck import CONDITION, INTEGER, ExpressionError, Operands, Typed, ValueType
from judge.model.packed import LISTS, Packed, first_repeat, in_chunks, like, pack

# Each comparison, with its sides swapped.
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
MANY = 99
MAX_BITS = 4096
MAX_PRIME = 10**24  # the witnesses below are exact up to here
_MAX_NODES_WITH_DEGREES = 10**7
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_WITNESS_PRODUCT = math.prod(_WITNESSES)
_MAX_FOR_FOUR_WITNESSES = 3_215_031_751  # the first composite that passes them


@dataclass(frozen=True)
class Function:
    name: str
    value: Callable[..., Any]
    type: Callable[[Operands], ValueType]  # raises if the operands do not suit
    interval: IntervalRule = anything
    usage: str = ""  # how it is written; an operator has none
    arity: tuple[int, int] = (1, 1)  # the fewest and the most operands of a function with a name
    cellwise: bool = False  # `value` takes single values, and is applied to each cell of a list or a grid
    combines: bool = False  # given several operands, `value` itself works cell by cell


# Values


def cells(value: Any) -> list[Any]:
    """The single values in a list, however deep it is nested."""
    flat: Any = value if isinstance(value, LISTS) else [value]
    while flat and isinstance(flat[0], LISTS):
        inner = chain.from_iterable(flat)
        is_large = isinstance(flat, Packed) or isinstance(flat[0], Packed)
        flat = pack(in_chunks(inner)) if is_large else list(inner)
    found: list[Any] = flat
    return found


def cell_by_cell(function: Callable[..., Any], operands: list[Any]) -> Any:
    """`function` on each position of the lists among `operands`. A single value stands at every position."""
    lists = [operand for operand in operands if isinstance(operand, LISTS)]
    if not lists:
        return function(*operands)
    if any(len(other) != len(lists[0]) for other in lists):
        raise ValueError("the lists differ in length")
    columns = [operand if isinstance(operand, LISTS) else repeat(operand) for operand in operands]
    if lists[0] and any(isinstance(other[0], LISTS) for other in lists):
        return like(lists[0], map(lambda *inner: cell_by_cell(function, list(inner)), *columns))
    return like(lists[0], map(function, *columns))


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


def _floor(value: Any) -> int:
    """1.1 * 100 is 110, although the float is a little more."""
    return math.floor(round(value, 9) if isinstance(value, float) else value)


def _ceil(value: Any) -> int:
    return -_floor(-value)


def _square_root(value: Any) -> Any:
    if value < 0:
        raise ValueError("the square root of a negative number")
    if isinstance(value, int) and math.isqrt(value) ** 2 == value:
        return math.isqrt(value)
    return math.sqrt(value)


@lru_cache(maxsize=1 << 18, typed=True)  # the generator checks the same cells many times
def is_prime(number: int) -> bool:
    if number > MAX_PRIME:
        raise OverflowError
    if number < 2 or math.gcd(number, _WITNESS_PRODUCT) > 1:
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in _WITNESSES[:4] if number < _MAX_FOR_FOUR_WITNESSES else _WITNESSES:
        powers = [pow(witness, (number - 1) >> twos, number)]
        for _ in range(1, twos):
            powers.append(powers[-1] ** 2 % number)
        if powers[0] != 1 and number - 1 not in powers:
            return False
    return True


def _parts(value: Any) -> Any:
    """A list's cells, or a string's characters."""
    return value if isinstance(value, str) else cells(value)


def _count(value: Any, wanted: Any = True) -> int:
    found: int = _parts(value).count(wanted)
    return found


def _index(value: Any, position: Any) -> Any:
    if isinstance(position, LISTS):  # a list's `index`, in the bounds of all its cells
        return [_index(value, one) for one in position]
    if not -len(value) <= position < len(value):
        raise ValueError(f"index {position} is outside a length of {len(value)}")
    return value[position]


def _slice(value: Any, *parts: Any) -> Any:
    return value[slice(*(None if part == "" else part for part in parts))]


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
    elif any(isinstance(operand, LISTS) for operand in operands):
        values = cells(cell_by_cell(lambda *point: point, list(operands)))
    else:
        values = operands
    return first_repeat(values) is None


def _is_sorted(value: Any) -> bool:
    values = _parts(value)
    return all(map(operator.le, values, islice(values, 1, None)))


def _border(grid: list[list[Any]]) -> list[Any]:
    last = len(grid) - 1
    return cells([row if top in (0, last) else [*row[:1], *row[1:][-1:]] for top, row in enumerate(grid)])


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


def _is_symmetric(grid: list[list[Any]]) -> bool:
    return not grid or list(map(list, grid)) == [list(column) for column in zip(*grid)]


def _diagonal(grid: list[list[Any]]) -> list[Any]:
    return [row[top] for top, row in enumerate(grid) if top < len(row)]


def _column(grid: list[list[Any]], position: int) -> list[Any]:
    return like(grid, (_index(row, position) for row in grid))


def _reachable(edges: list[list[int]], directed: int, start: int, *goal: Any) -> Any:
    found = set(reached(edges, start, bool(directed)))
    return cell_by_cell(found.__contains__, list(goal)) if goal else len(found)


def _degrees(ends: tuple[int, ...], edges: list[list[int]], nodes: int, first: int) -> list[int]:
    """Returns for each node how often it is at one of these `ends` of an edge."""
    if nodes > _MAX_NODES_WITH_DEGREES:
        raise ValueError(f"degrees are counted for at most {_MAX_NODES_WITH_DEGREES:,} nodes")
    counts = [0] * nodes
    for edge in edges:
        for end in ends:
            if not first <= edge[end] < first + nodes:  # an answer's faults are reported only at its end
                raise ValueError(f"there is no node {edge[end]}")
            counts[edge[end] - first] += 1
    return counts


def reached(edges: list[list[int]], start: int, directed: bool) -> dict[int, int]:
    """The nodes that can be reached from `start`, nearest first, each with the node before it."""
    neighbours: dict[int, list[int]] = {}
    for edge in edges:
        neighbours.setdefault(edge[0], []).append(edge[1])
        if not directed:
            neighbours.setdefault(edge[1], []).append(edge[0])
    before, queue = {start: start}, [start]
    for node in queue:
        for other in neighbours.get(node, ()):
            if other not in before:
                before[other] = node
                queue.append(other)
    return before


# Types


def _gives(result: ValueType, *demands: Callable[[Operands], object]) -> Callable[[Operands], ValueType]:
    def check(operands: Operands) -> ValueType:
        for demand in demands:
            demand(operands)
        return result

    return check


def _fraction_type(operands: Operands) -> ValueType:
    return operands.numbers("fraction")


def _rounded_type(operands: Operands) -> ValueType:
    return replace(operands.numbers(), base="integer")


def _prime_type(operands: Operands) -> ValueType:
    operands.integers()
    return ValueType("condition", operands.depth)


def _comparison_type(operands: Operands, is_equality: bool = False) -> ValueType:
    operands.convert(1, like=0, must_occur=is_equality)
    operands.convert(0, like=1, must_occur=is_equality)
    bases = {one.type.base for one in operands.typed}
    if bases != {"text"} and not (is_equality and "mixed" in bases):
        operands.numbers()
    return ValueType("condition", operands.depth)


def _equality_type(operands: Operands) -> ValueType:
    return _comparison_type(operands, is_equality=True)


def _element_type(operands: Operands) -> ValueType:
    operands.cells()
    operands.need(1, operands.typed[1].type == INTEGER, "an integer")
    first = operands.first
    return replace(first, depth=first.depth - 1) if first.depth else ValueType("text", 0, tuple(first.chars))


def _slice_type(operands: Operands) -> ValueType:
    operands.cells()
    for index, one in enumerate(operands.typed[1:], 1):
        operands.need(index, one.type == INTEGER or one.term == LEFT_OUT, "an integer")
    return replace(operands.first, options=operands.first.options if operands.first.depth else ())


def _reachable_type(operands: Operands) -> ValueType:
    graph, typed = operands.first, operands.typed
    operands.need(0, graph.directed is not None and graph.depth == 2, "a graph or a tree")
    operands.need(1, typed[1].type == INTEGER, "one node")
    operands.need(-1, typed[-1].type.base == "integer", "a node")
    result = ValueType("condition", typed[2].type.depth) if len(typed) > 2 else INTEGER
    # A graph's value is only its edges, so the call itself must say which way they lead.
    typed.insert(1, Typed(Number(int(bool(graph.directed))), INTEGER, 0))
    return result


def _degrees_type(operands: Operands, needs_direction: bool = False) -> ValueType:
    graph, offset = operands.first, operands.typed[0].offset
    if graph.within and graph.depth > 2:
        hint = f"Move the rule under `require` of {graph.within[-1]}."
        raise ExpressionError(f"{operands.label} needs the graph of one round", offset, hint)
    operands.need(0, graph.nodes is not None and graph.depth == 2, "a graph or a tree")
    if needs_direction and not graph.directed:
        hint = "Give the graph `directed: true`, or count all of a node's edges with degrees(e)."
        raise ExpressionError(f"{operands.label} needs a directed graph", offset, hint)
    assert graph.nodes
    # A node without edges is not in the graph's value, so the call itself must say which nodes there are.
    count, first = graph.nodes
    operands.typed += [Typed(count, INTEGER, offset), Typed(Number(first), INTEGER, offset)]
    return ValueType("integer", 1)


def _one_sided_degrees_type(operands: Operands) -> ValueType:
    return _degrees_type(operands, needs_direction=True)


def _column_type(operands: Operands) -> ValueType:
    operands.grid()
    return _element_type(operands)


def _line_type(operands: Operands) -> ValueType:
    operands.grid()
    return ValueType(operands.first.base, 1, operands.first.options)


def _count_type(operands: Operands) -> ValueType:
    if len(operands.typed) == 1:
        operands.conditions()
    else:
        operands.values_of_first()
        operands.cells()
    return INTEGER


def _sum_type(operands: Operands) -> ValueType:
    operands.cells()
    return ValueType(operands.numbers().base)


def _ordered(operands: Operands) -> None:
    operands.cells()
    operands.need(0, operands.first.base != "mixed", "numbers or texts")


def _extreme_type(operands: Operands) -> ValueType:
    if len(operands.typed) > 1:
        return operands.numbers()
    _ordered(operands)
    return ValueType(operands.first.base, 0, operands.first.options)


def _common_type(operands: Operands) -> ValueType:
    operands.integers()
    return operands.numbers() if len(operands.typed) > 1 else _sum_type(operands)


def _distinct_type(operands: Operands) -> ValueType:
    if len(operands.typed) == 1:
        operands.cells()
    for index, one in enumerate(operands.typed):
        operands.need(index, one.type.base != "round", "numbers or texts")
    return CONDITION


def _lengths_type(operands: Operands) -> ValueType:
    operands.cells()
    first = operands.first
    operands.need(0, first.depth > 1 or (first.depth, first.base) == (1, "text"), "lists or strings")
    return ValueType("integer", 1)


# Intervals


def _count_interval(subject: Interval, wanted: Ends = ANYTHING) -> Ends:
    may_occur = equal(subject, wanted)[1]
    return 0, subject.cells.high if may_occur else 0


def _slice_interval(subject: Interval, *parts: Ends) -> Ends:
    return subject.low, subject.high, tuple(Interval(0, size.high) for size in subject.sizes)


def _degrees_interval(edges: Interval, nodes: Interval, first: Ends) -> Ends:
    return 0, 2 * edges.sizes[0].high if edges.sizes else math.inf, (Interval(nodes.low, nodes.high),)


def _all_interval(conditions: Interval) -> Ends:
    return 0, conditions.high if conditions.cells.low > 0 else 1  # it holds for an empty list


# The table

_operator = partial(Function, cellwise=True)
_numbers, _conditions = Operands.numbers, Operands.conditions

FUNCTIONS = {
    function.name: function
    for function in (
        _operator("+", operator.add, _numbers, lambda a, b: (a[0] + b[0], a[1] + b[1])),
        _operator("-", operator.sub, _numbers, lambda a, b: (a[0] - b[1], a[1] - b[0])),
        _operator("*", lambda left, right: _bounded(left * right), _numbers, multiply),
        _operator("/", _divide, _fraction_type, divide),
        _operator("//", operator.floordiv, _numbers, partial(divide, rounded_by=1)),
        _operator("%", operator.mod, _numbers, lambda a, b: (0, b[1]) if b[0] > 0 else ANYTHING),
        _operator("^", _power, _numbers),
        _operator("neg", operator.neg, _numbers, lambda a: (-a[1], -a[0])),
        _operator("<", operator.lt, _comparison_type, less),
        _operator("<=", operator.le, _comparison_type, at_most),
        _operator(">", operator.gt, _comparison_type, lambda a, b: less(b, a)),
        _operator(">=", operator.ge, _comparison_type, lambda a, b: at_most(b, a)),
        _operator("==", operator.eq, _equality_type, equal),
        _operator("!=", operator.ne, _equality_type, lambda a, b: negated(equal(a, b))),
        _operator("and", operator.and_, _conditions, least),
        _operator("or", operator.or_, _conditions, most),
        _operator("not", operator.not_, _conditions, negated),
        Function("[]", _index, _element_type, lambda a, position: (a.low, a.high, a.sizes[1:])),
        Function("[:]", _slice, _slice_type, _slice_interval),
        # No spec names these three. A list with an `index` states its bounds in them.
        Function("indexes", lambda n: list(range(n)), _numbers, lambda n: (0, max(0, n[1] - 1))),
        Function("lowest", lambda a: min(cells(a), default=0), _numbers, least),
        Function("highest", lambda a: max(cells(a), default=0), _numbers, most),
        Function("count", _count, _count_type, _count_interval, "count(a, 0) or count(a > 0)", (1, 2)),
        Function("sum", lambda a: sum(cells(a)), _sum_type, lambda a: multiply(a.cells, a), "sum(a)"),
        Function("min", _extreme(min), _extreme_type, least, "min(a) or min(n, m)", (1, MANY), combines=True),
        Function("max", _extreme(max), _extreme_type, most, "max(a) or max(n, m)", (1, MANY), combines=True),
        Function(
            "len",
            len,
            _gives(INTEGER, Operands.sized),
            lambda a: a.sizes[0] if a.sizes else Interval(0),
            "len(a)",
        ),
        Function("lengths", lambda a: like(a, map(len, a)), _lengths_type, usage="lengths(words)"),
        Function(
            "abs", abs, _numbers, lambda a: (max(0, a[0], -a[1]), max(a[1], -a[0])), "abs(x)", cellwise=True
        ),
        Function(
            "floor", _floor, _rounded_type, lambda a: (_floor(a[0]), _floor(a[1])), "floor(x)", cellwise=True
        ),
        Function(
            "ceil", _ceil, _rounded_type, lambda a: (_ceil(a[0]), _ceil(a[1])), "ceil(x)", cellwise=True
        ),
        Function("sqrt", _square_root, _fraction_type, usage="sqrt(x)", cellwise=True),
        Function(
            "gcd",
            _common(math.gcd, 0),
            _common_type,
            anything,
            "gcd(a) or gcd(n, m)",
            (1, MANY),
            combines=True,
        ),
        Function(
            "lcm",
            _common(math.lcm, 1),
            _common_type,
            anything,
            "lcm(a) or lcm(n, m)",
            (1, MANY),
            combines=True,
        ),
        Function("prime", is_prime, _prime_type, usage="prime(n)", cellwise=True),
        Function("all", lambda a: all(cells(a)), _gives(CONDITION, _conditions), _all_interval, "all(a > 0)"),
        Function(
            "any", lambda a: any(cells(a)), _gives(CONDITION, _conditions), lambda a: (0, a[1]), "any(a > 0)"
        ),
        Function("distinct", _distinct, _distinct_type, anything, "distinct(a) or distinct(x, y)", (1, MANY)),
        Function("sorted", _is_sorted, _gives(CONDITION, _ordered), usage="sorted(a)"),
        Function("column", _column, _column_type, usage="column(grid, 0)", arity=(2, 2)),
        Function("diagonal", _diagonal, _line_type, usage="diagonal(grid)"),
        Function("border", _border, _line_type, usage="border(grid)"),
        Function("symmetric", _is_symmetric, _gives(CONDITION, Operands.grid), usage="symmetric(grid)"),
        Function(
            "regions",
            _regions,
            _gives(INTEGER, Operands.values_of_first, Operands.grid),
            usage='regions(grid, ".")',
            arity=(2, MANY),
        ),
        Function("reachable", _reachable, _reachable_type, usage="reachable(e, 1, n)", arity=(2, 3)),
        Function("degrees", partial(_degrees, (0, 1)), _degrees_type, _degrees_interval, "degrees(e)"),
        Function(
            "out_degrees",
            partial(_degrees, (0,)),
            _one_sided_degrees_type,
            _degrees_interval,
            "out_degrees(e)",
        ),
        Function(
            "in_degrees", partial(_degrees, (1,)), _one_sided_degrees_type, _degrees_interval, "in_degrees(e)"
        ),
    )
}
NAMED = [name for name, function in FUNCTIONS.items() if function.usage]
