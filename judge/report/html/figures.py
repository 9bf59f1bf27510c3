"""The trees, graphs and points of an input, laid out to be drawn in a square of 100 by 100."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from judge.expressions.functions import reached
from judge.model.cases import Evidence, FigureSpan
from judge.model.units import counted

MAX_NODES = 24
MAX_EDGES = 80
MAX_POINTS = 1000
MAX_LABELLED_POINTS = 12
MAX_FIGURES = 4
NODE_RADIUS = 4.5
_MARGIN = 9

Place = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Edge:
    path: str  # SVG's
    label: str
    label_at: Place
    arrow: str  # the points of its head, if it is directed


@dataclass(frozen=True, slots=True)
class Figure:
    span: FigureSpan
    dots: list[tuple[Place, str]]  # nodes or points, with their labels
    edges: list[Edge]
    caption: str


def figures(evidence: Evidence, lines_shown: range | None) -> list[Figure]:
    """Those that are small enough to read."""
    lines = evidence.input.split("\n")
    found: list[Figure] = []
    for span in evidence.input_figures:
        is_graph = span.kind in ("tree", "graph")
        fits = span.nodes <= MAX_NODES and span.rows <= MAX_EDGES if is_graph else 0 < span.rows <= MAX_POINTS
        is_shown = lines_shown is None or lines_shown.start < span.line + span.rows <= lines_shown.stop
        if fits and is_shown and len(found) < MAX_FIGURES:
            rows = [line.split() for line in lines[span.line : span.line + span.rows]]
            found.append(_graph(span, rows) if is_graph else _points(span, rows))
    return found


def _points(span: FigureSpan, rows: list[list[str]]) -> Figure:
    xs, ys = ([float(row[axis]) for row in rows] for axis in (0, 1))
    scale = (100 - 2 * _MARGIN) / (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
    middle_x, middle_y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    places = [
        _rounded(50 + (x - middle_x) * scale, 50 - (y - middle_y) * scale)
        for x, y in zip(xs, ys, strict=True)
    ]
    labels = [str(number) if len(rows) <= MAX_LABELLED_POINTS else "" for number in range(1, len(rows) + 1)]
    outline = "M" + "L".join(f"{x} {y}" for x, y in places) + "Z"
    edges = [Edge(outline, "", (0, 0), "")] if span.kind == "polygon" else []
    caption = f"x from {min(xs):.15g} to {max(xs):.15g}, y from {min(ys):.15g} to {max(ys):.15g}"
    return Figure(span, list(zip(places, labels, strict=True)), edges, caption)


def _graph(span: FigureSpan, rows: list[list[str]]) -> Figure:
    nodes = range(span.first_node, span.first_node + span.nodes)
    pairs = [[int(row[0]), int(row[1])] for row in rows]
    places = _in_layers(pairs, nodes) if span.kind == "tree" else _on_a_circle(nodes)
    edges = []
    for index, ((start, end), row) in enumerate(zip(pairs, rows, strict=True)):
        twins = sum({start, end} == set(pair) for pair in pairs[:index])
        if start in places and end in places:
            bend = (twins + 1) // 2 * (1 if twins % 2 == (start < end) else -1)
            edges.append(_edge(places[start], places[end], bend, " ".join(row[2:]), span.directed))
    dots = [(place, str(node)) for node, place in places.items()]
    return Figure(span, dots, edges, f"{counted(span.nodes, 'node')}, {counted(span.rows, 'edge')}")


def _on_a_circle(nodes: range) -> dict[int, Place]:
    angles = (2 * math.pi * index / len(nodes) for index in range(len(nodes)))
    radius = 50 - _MARGIN - NODE_RADIUS
    places = (_rounded(50 + radius * math.sin(angle), 50 - radius * math.cos(angle)) for angle in angles)
    return dict(zip(nodes, places, strict=True))


def _in_layers(pairs: list[list[int]], nodes: range) -> dict[int, Place]:
    """The first node on top. A breadth-first order keeps the edges from crossing."""
    depths: dict[int, int] = {}
    for node, parent in reached(pairs, nodes.start, False).items():
        depths[node] = depths.get(parent, -1) + 1
    layers = [[node for node in depths if depths[node] == depth] for depth in range(max(depths.values()) + 1)]
    if max(len(layers), *map(len, layers)) * 2 * NODE_RADIUS > 100 - _MARGIN:
        return _on_a_circle(nodes)
    return {
        node: _rounded(100 * (index + 0.5) / len(layer), 100 * (depth + 0.5) / len(layers))
        for depth, layer in enumerate(layers)
        for index, node in enumerate(layer)
    }


def _edge(start: Place, end: Place, bend: int, label: str, directed: bool) -> Edge:
    """`bend` sets an edge apart from others between the same nodes."""
    if start == end:
        x, y, size = start[0], start[1] - NODE_RADIUS, 7 + 2 * abs(bend)
        return Edge(f"M{x} {y}c{-size} {-size} {size} {-size} 0 0", label, (x + size / 2, y - size / 2), "")
    tail, head = complex(*start), complex(*end)
    control = (tail + head) / 2 + 14j * bend * (head - tail) / abs(head - tail)
    towards = (head - control) / abs(head - control)
    tip = head - NODE_RADIUS * towards
    corners = (tip, tip - towards * (4 + 1.6j), tip - towards * (4 - 1.6j)) if directed else ()
    middle = (tail + head) / 4 + control / 2
    return Edge(
        f"M{_text([tail])}Q{_text([control, head])}",
        label,
        _rounded(middle.real, middle.imag),
        _text(corners),
    )


def _text(points: Sequence[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def _rounded(x: float, y: float) -> Place:
    return round(x, 1), round(y, 1)
