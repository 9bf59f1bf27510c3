"""The trees, graphs and points of an input, laid out so that no label covers a label or a node.

A figure is about 100 units wide, and grows when its labels need room. A place is a complex number.
"""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.expressions.functions import reached
from judge.model.cases import Evidence, FigureSpan
from judge.model.units import counted
from judge.report.html.labels import Box, Sheet, text_box

MAX_NODES = 24
MAX_EDGES = 80
MAX_POINTS = 1000
MAX_LABELLED_POINTS = 12
MAX_FIGURES = 4
_NODE_RADIUS = 4.5
_POINT_RADIUS = 1.2
_NAME_FONT_SIZE = 5  # this and the next are also in evidence.css
_WEIGHT_FONT_SIZE = 4
_PIXELS_PER_UNIT = 3
_POINTS_SIDE = 82
_MAX_LAYERS = 10  # a tree that is deeper or wider is drawn on a circle
_SPREADS = (1, 1.4, 1.9, 2.5)  # tried in turn, until each weight fits on its edge
_PLAIN_GAP = 2.5  # a label that is further than this from what it names gets a line to it
# Where a weight may stand along its edge, the middle first.
_SHARES = sorted((step / 40 for step in range(5, 36)), key=lambda share: abs(share - 0.5))


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    x: float
    y: float
    leader: str = ""  # an SVG path to what it names, if it could not stand beside that


@dataclass(frozen=True, slots=True)
class Edge:
    path: str  # SVG's
    arrow: str = ""  # the points of its head, if it is directed


@dataclass(frozen=True, slots=True)
class Figure:
    span: FigureSpan
    dots: list[tuple[float, float]]  # nodes or points
    radius: float  # of each dot
    names: list[Label]  # of the dots
    edges: list[Edge]
    weights: list[Label]
    caption: str
    frame: Box

    @property
    def view_box(self) -> str:
        corner = self.frame.corners[0]
        return f"{corner.real:.1f} {corner.imag:.1f} {self.frame.width:.1f} {self.frame.height:.1f}"

    @property
    def width_in_pixels(self) -> int:
        return round(self.frame.width * _PIXELS_PER_UNIT)


@dataclass(frozen=True, slots=True)
class _Curve:
    """A cubic Bézier curve."""

    start: complex
    first_control: complex
    second_control: complex
    end: complex

    def at(self, share: float) -> complex:
        rest = 1 - share
        controls = 3 * rest * share * (rest * self.first_control + share * self.second_control)
        return rest**3 * self.start + controls + share**3 * self.end

    def places(self) -> list[complex]:
        """Returns places along it, about a unit apart."""
        length = abs(self.first_control - self.start) + abs(self.second_control - self.first_control)
        steps = math.ceil(length + abs(self.end - self.second_control))
        return [self.at(step / steps) for step in range(steps + 1)]

    @property
    def path(self) -> str:
        return f"M{_text([self.start])}C{_text([self.first_control, self.second_control, self.end])}"


def figures(evidence: Evidence, lines_shown: range | None) -> list[Figure]:
    """Returns those that are small enough to read."""
    lines = evidence.input.split("\n")
    found: list[Figure] = []
    for span in evidence.input_figures:
        is_graph = span.kind in ("tree", "graph")
        if is_graph:
            fits = 0 < span.nodes <= MAX_NODES and span.rows <= MAX_EDGES
        else:
            fits = 0 < span.rows <= MAX_POINTS
        is_shown = lines_shown is None or lines_shown.start < span.line + span.rows <= lines_shown.stop
        if fits and is_shown and len(found) < MAX_FIGURES:
            rows = [line.split() for line in lines[span.line : span.line + span.rows]]
            found.append(_graph(span, rows) if is_graph else _points(span, rows))
    return found


def _points(span: FigureSpan, rows: list[list[str]]) -> Figure:
    xs, ys = ([float(row[axis]) for row in rows] for axis in (0, 1))
    scale = _POINTS_SIDE / (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
    places = [complex(x - min(xs), max(ys) - y) * scale for x, y in zip(xs, ys, strict=True)]
    sheet, names = Sheet(), []
    sheet.boxes += (Box(place, 2 * _POINT_RADIUS, 2 * _POINT_RADIUS) for place in places)
    if len(places) <= MAX_LABELLED_POINTS:
        for number, place in enumerate(places, 1):
            is_crowded = sum(abs(place - other) < 2 * _NAME_FONT_SIZE for other in places) > 1
            names.append(_label_near(sheet, str(number), _NAME_FONT_SIZE, place, is_crowded))
    edges = [Edge(f"M{_text(places)}Z")] if span.kind == "polygon" else []
    caption = f"x from {min(xs):.15g} to {max(xs):.15g}, y from {min(ys):.15g} to {max(ys):.15g}"
    return Figure(span, list(map(_rounded, places)), _POINT_RADIUS, names, edges, [], caption, _frame(sheet))


def _graph(span: FigureSpan, rows: list[list[str]]) -> Figure:
    nodes = range(span.first_node, span.first_node + span.nodes)
    rows = [row for row in rows if int(row[0]) in nodes and int(row[1]) in nodes]
    widest_name = max(text_box(str(node), _NAME_FONT_SIZE).width for node in nodes)
    radius = max(_NODE_RADIUS, widest_name / 2 + 0.8)
    pairs = [[int(row[0]), int(row[1])] for row in rows]
    places = _in_layers(pairs, nodes, radius) if span.kind == "tree" else _on_a_circle(nodes, radius)
    for spread in _SPREADS:
        figure = _drawn(span, rows, {node: place * spread for node, place in places.items()}, radius)
        if not any(weight.leader for weight in figure.weights):
            break
    return figure


def _on_a_circle(nodes: range, node_radius: float) -> dict[int, complex]:
    """Returns each node's place, the first on top."""
    radius = max(min(36, 8 * len(nodes)), 3 * node_radius, 2.6 * node_radius * len(nodes) / (2 * math.pi))
    angles = {node: 2 * math.pi * index / len(nodes) - math.pi / 2 for index, node in enumerate(nodes)}
    return {node: complex(radius, radius) + cmath.rect(radius, angle) for node, angle in angles.items()}


def _in_layers(pairs: list[list[int]], nodes: range, node_radius: float) -> dict[int, complex]:
    """Puts the first node on top. A breadth-first order keeps the edges from crossing."""
    depths: dict[int, int] = {}
    for node, parent in reached(pairs, nodes.start, False).items():
        depths[node] = depths.get(parent, -1) + 1
    layers = [[node for node in depths if depths[node] == depth] for depth in range(max(depths.values()) + 1)]
    widest = max(map(len, layers))
    if max(len(layers), widest) > _MAX_LAYERS or len(depths) < len(nodes):
        return _on_a_circle(nodes, node_radius)
    width = max(min(90, 24 * widest), 2.3 * node_radius * widest)
    step = max(min(22, 100 / len(layers)), 2 * node_radius + 4)
    return {
        node: complex(width * (index + 0.5) / len(layer), step * depth)
        for depth, layer in enumerate(layers)
        for index, node in enumerate(layer)
    }


def _drawn(span: FigureSpan, rows: list[list[str]], places: dict[int, complex], radius: float) -> Figure:
    sheet, edges = Sheet(), []
    sheet.boxes += (Box(place, 2 * radius, 2 * radius) for place in places.values())
    curves = _curves([(int(row[0]), int(row[1])) for row in rows], places, radius)
    traces = [curve.places() for curve in curves]
    for number, (curve, trace) in enumerate(zip(curves, traces, strict=True)):
        sheet.add_line(number, trace)
        edges.append(Edge(curve.path, _arrow(sheet, trace, radius) if span.directed else ""))
    weighted = [(curve, " ".join(row[2:])) for curve, row in zip(curves, rows, strict=True) if row[2:]]
    # A short edge has the fewest places to offer, so it chooses first.
    weighted.sort(key=lambda each: abs(each[0].end - each[0].start))
    weights = [_weight(sheet, text, curve) for curve, text in weighted]
    names = [Label(str(node), *_rounded(place)) for node, place in places.items()]
    caption = f"{counted(span.nodes, 'node')}, {counted(span.rows, 'edge')}"
    frame = _frame(sheet, [place for trace in traces for place in trace])
    return Figure(span, list(map(_rounded, places.values())), radius, names, edges, weights, caption, frame)


def _curves(pairs: list[tuple[int, int]], places: dict[int, complex], radius: float) -> list[_Curve]:
    """Edges between the same nodes bend apart, and loops point away from the middle."""
    twins = Counter(map(frozenset, pairs))
    seen: Counter[frozenset[int]] = Counter()
    curves, middle = [], sum(places.values()) / len(places)
    for start, end in pairs:
        ends, tail, head = frozenset((start, end)), places[start], places[end]
        if start == end:
            outward = (tail - middle) / abs(tail - middle) if tail != middle else -1j
            reach = outward * (3 * radius + 3 + seen[ends] * min(9, 60 / twins[ends]))
            curves.append(_Curve(tail, tail + reach * (1 + 0.7j), tail + reach * (1 - 0.7j), head))
        else:
            bend = (seen[ends] - (twins[ends] - 1) / 2) * min(11, 90 / twins[ends])
            sideways = 1j * (head - tail) / abs(head - tail) * (bend if start < end else -bend)
            third = (head - tail) / 3
            curves.append(_Curve(tail, tail + third + sideways, head - third + sideways, head))
        seen[ends] += 1
    return curves


def _arrow(sheet: Sheet, trace: list[complex], radius: float) -> str:
    """Returns the corners of an arrowhead where an edge meets its last node, and keeps labels off it."""
    end = trace[-1]
    outside = next(place for place in reversed(trace) if abs(place - end) > radius + 1)
    away = (outside - end) / abs(outside - end)
    tip = end + radius * away
    sheet.boxes.append(Box(tip + 2 * away, 3, 3))
    return _text([tip, tip + away * (4 + 1.6j), tip + away * (4 - 1.6j)])


def _weight(sheet: Sheet, text: str, curve: _Curve) -> Label:
    """Puts a weight on its edge, where the fewest other edges could be taken for its own."""
    size = text_box(text, _WEIGHT_FONT_SIZE)
    boxes = (Box(curve.at(share), size.width, size.height) for share in _SHARES)
    box = min(filter(sheet.is_free, boxes), key=lambda box: len(sheet.lines_under(box)), default=None)
    if box is None:
        return _label_near(sheet, text, _WEIGHT_FONT_SIZE, curve.at(0.5), needs_leader=True)
    sheet.boxes.append(box)
    return Label(text, *_rounded(box.centre))


def _label_near(sheet: Sheet, text: str, font_size: float, anchor: complex, needs_leader: bool) -> Label:
    box = sheet.free_box_near(anchor, text_box(text, font_size))
    sheet.boxes.append(box)
    label, (low, high) = Label(text, *_rounded(box.centre)), box.corners
    nearest = complex(min(max(anchor.real, low.real), high.real), min(max(anchor.imag, low.imag), high.imag))
    if needs_leader or abs(nearest - anchor) > _PLAIN_GAP:
        return replace(label, leader=f"M{_text([anchor, nearest])}")
    return label


def _frame(sheet: Sheet, other_places: Sequence[complex] = ()) -> Box:
    """Returns a box round all that is drawn, with a margin."""
    places = [*other_places, *(corner for box in sheet.boxes for corner in box.corners)]
    xs, ys = [place.real for place in places], [place.imag for place in places]
    return Box(
        complex(min(xs) + max(xs), min(ys) + max(ys)) / 2, max(xs) - min(xs) + 4, max(ys) - min(ys) + 4
    )


def _text(places: Sequence[complex]) -> str:
    return " ".join(f"{place.real:.1f},{place.imag:.1f}" for place in places)


def _rounded(place: complex) -> tuple[float, float]:
    return round(place.real, 1), round(place.imag, 1)
