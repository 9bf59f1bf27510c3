"""Taking rows, columns, elements, nodes and rounds out of an input.

A size is an integer field that other fields' sizes name. Lowering it removes a slice from every axis that
shrinks with it, so `n`, `n - 1` and `2 * n` need no rules of their own.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any

from judge.expressions.evaluate import bounds, evaluate, names
from judge.expressions.terms import Expression, Name, Range, Values
from judge.fields.block import Block, Field, Float, Graph, Grid, Integer, List, Repeat, String

_RARE = 3  # a grid value this scarce is probably a marker that a rule demands


@dataclass(frozen=True, slots=True)
class Cut:
    """Where the slice starts. Past the end means the last ones."""

    start: int = 10**18
    column: int | None = None  # for a square grid, if not the same as `start`
    rescue: bool = False  # move a grid's rare cells out of the slice, and renumber values that are positions


def axes(member: Field) -> list[Expression]:
    if isinstance(member, List):
        return [member.length, *axes(member.element)]
    if isinstance(member, Grid):
        return [member.rows, member.columns]
    if isinstance(member, Graph):
        return [member.nodes, member.edges]
    if isinstance(member, Repeat):
        return [member.times, *(axis for inner in member.block.fields for axis in axes(inner))]
    return [member.length.high] if isinstance(member, String) else []


def sizes(block: Block) -> list[Integer]:
    used = {name for member in block.fields for axis in axes(member) for name in names(axis)}
    return [member for member in block.fields if isinstance(member, Integer) and member.name in used]


def conform(block: Block, values: Values, before: Values, after: Values, cut: Cut) -> Values:
    """Makes the fields fit again after a scalar was changed. The result may still break a rule.

    `before` is the scope as it was, with this block's old values; `after` holds the fields outside the block.
    """
    result, scope = dict(values), dict(after)
    # Losing nodes loses edges, whose count comes earlier in the input.
    for member in block.fields:
        if isinstance(member, Graph) and not member.tree and isinstance(member.edges.term, Name):
            lost = evaluate(member.nodes, before) - evaluate(member.nodes, after | values)
            if lost > 0 and member.edges.term.name in result:
                result[member.name] = _without_nodes(member, values[member.name], before, lost, cut)
                result[member.edges.term.name] = len(result[member.name])
    for member in block.fields:
        result[member.name] = scope[member.name] = _fitted(member, result[member.name], before, scope, cut)
    return result


def _kept(items: Any, size: Any, start: int) -> Any:
    extra = len(items) - max(0, int(size))
    start = min(start, len(items) - extra)
    return items[:start] + items[start + extra :] if extra > 0 else items


def _clamped(items: list[Any], limits: Range | None, before: Values, scope: Values, cut: Cut) -> list[Any]:
    if limits is None or not (names(limits.low) or names(limits.high)):
        return items
    low, high = bounds(limits, scope)
    lost = bounds(limits, before)[1] - high
    if cut.rescue and lost > 0:
        edge = low + cut.start
        items = [item if item < edge else max(edge, item - lost) for item in items]
    return [max(low, min(high, item)) for item in items]


def _fitted(member: Field, value: Any, before: Values, scope: Values, cut: Cut) -> Any:
    if isinstance(member, (Integer, Float)):
        return _clamped([value], member.range, before, scope, cut)[0]
    if isinstance(member, String):
        return _kept(value, evaluate(member.length.high, scope), cut.start)
    if isinstance(member, List):
        items, element = _kept(value, evaluate(member.length, scope), cut.start), member.element
        if not isinstance(element, (Integer, Float)):
            return [_fitted(element, item, before, scope, cut) for item in items]
        if member.permutation:
            ranks = {item: rank for rank, item in enumerate(sorted(items), bounds(element.range, scope)[0])}
            return [ranks[item] for item in items]
        return _clamped(items, element.range, before, scope, cut)
    if isinstance(member, Grid):
        rows = _cropped(value, evaluate(member.rows, scope), evaluate(member.columns, scope), cut)
        return [_clamped(row, member.range, before, scope, cut) for row in rows]
    if isinstance(member, Graph):
        lost = evaluate(member.nodes, before) - evaluate(member.nodes, scope)
        edges = _without_nodes(member, value, before, lost, cut) if member.tree and lost > 0 else value
        return _kept(edges, evaluate(member.edges, scope), cut.start)
    if isinstance(member, Repeat):
        rounds = _kept(value, evaluate(member.times, scope), cut.start)
        return [conform(member.block, each, before | each, scope, cut) for each in rounds]
    return value


def _cropped(grid: list[list[Any]], height: int, width: int, cut: Cut) -> list[list[Any]]:
    if not grid or (len(grid), len(grid[0])) == (height, width):
        return grid
    left = cut.start if cut.column is None else cut.column
    rows = [list(_kept(row, width, left)) for row in _kept(grid, height, cut.start)]
    if not (cut.rescue and rows and rows[0]):
        return rows
    counts = Counter(chain.from_iterable(grid))
    rare = {cell for cell, count in counts.items() if count <= _RARE}
    kept_rows, kept_columns = (
        set(_kept(list(range(len(grid))), height, cut.start)),
        set(_kept(list(range(len(grid[0]))), width, left)),
    )
    free = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell not in rare]
    lost = [
        (min(y, cut.start), min(x, left), cell)
        for y, row in enumerate(grid)
        for x, cell in enumerate(row)
        if cell in rare and not (y in kept_rows and x in kept_columns)
    ]
    for y, x, cell in lost[: min(len(free), 2 * _RARE)]:
        spot = min(free, key=lambda spot: abs(spot[0] - y) + abs(spot[1] - x))
        free.remove(spot)
        rows[spot[0]][spot[1]] = cell
    return rows


def _without_nodes(
    member: Graph, edges: list[list[int]], before: Values, count: int, cut: Cut
) -> list[list[int]]:
    """Merges each lost node into a neighbour, which keeps a tree a tree and a connected graph connected."""
    first = member.first_node + min(cut.start, evaluate(member.nodes, before) - count)
    lost = range(first, first + count)
    neighbours: dict[int, list[int]] = {}
    for start, end, *_ in edges:
        neighbours.setdefault(start, []).append(end)
        neighbours.setdefault(end, []).append(start)
    home = {node: node - count * (node >= first) for node in neighbours if node not in lost}
    reached = list(home) if member.connected or not cut.rescue else []
    for node in reached:
        for other in neighbours[node]:
            if other not in home:
                home[other] = home[node]
                reached.append(other)
    kept: dict[object, list[int]] = {}
    for index, (start, end, *weight) in enumerate(edges):
        if start in home and end in home and (home[start] != home[end] or start == end):
            pair = home[start], home[end]
            identity = (pair if member.directed else frozenset(pair)) if member.simple else index
            kept.setdefault(identity, [*pair, *weight])
    return list(kept.values())
