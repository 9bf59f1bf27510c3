"""Shapes of trees and graphs. Lock files pin what each one yields: add shapes, never change one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from math import isqrt

from judge.fields.graph import Graph
from judge.generate.dice import Dice
from judge.generate.expand.shapes.degrees import Edge, LimitedGraph
from judge.generate.recipe import DeadEndError, Pattern, UnknownPickError

_OFFERS_PER_EDGE = 3  # a clique has far more edges to offer than limited degrees can take

# The parent of each node after the first, always an earlier node.
TREES: dict[str, Callable[[int, int, Dice], int]] = {
    "noise": lambda node, nodes, dice: dice.integer(0, node - 1),
    "path": lambda node, nodes, dice: node - 1,
    "star": lambda node, nodes, dice: 0,
    "binary": lambda node, nodes, dice: (node - 1) // 2,
    "caterpillar": lambda node, nodes, dice: node - 1 if node % 2 else node - 2,
    "broom": lambda node, nodes, dice: min(node - 1, nodes // 2),
    "spider": lambda node, nodes, dice: max(0, node - 1 - isqrt(nodes)),
    "fork": lambda node, nodes, dice: max(0, node - 2),
    "deep": lambda node, nodes, dice: dice.integer(max(0, node - 3), node - 1),
    "bushy": lambda node, nodes, dice: dice.integer(0, min(node - 1, isqrt(nodes))),
}


def _tree(shape: str, nodes: int, dice: Dice) -> Iterator[Edge]:
    return ((TREES[shape](node, nodes, dice), node) for node in range(1, nodes))


def _band(nodes: int, edges: int, dice: Dice) -> Iterator[Edge]:
    """A path with short cuts that keep it long."""
    return ((node, node + reach) for reach in range(1, nodes) for node in range(nodes - reach))


def _lattice(nodes: int, edges: int, dice: Dice) -> Iterator[Edge]:
    width = max(2, isqrt(nodes))
    down = ((node - width, node) for node in range(width, nodes))
    return chain(((node - 1, node) for node in range(nodes) if node % width), down)


def _split(nodes: int, edges: int, dice: Dice) -> Iterator[Edge]:
    """Two or three parts with no edge between them."""
    parts = dice.integer(2, 3)
    for _ in range(6 * edges):
        u, v = dice.integers(0, nodes - 1, 2)
        yield u, v - (v - u) % parts if v >= parts else u


def _bipartite(nodes: int, edges: int, dice: Dice) -> Iterator[Edge]:
    pairs = (dice.integers(0, nodes - 1, 2) for _ in range(8 * edges))
    return ((u, v) for u, v in pairs if (u + v) % 2)


def _dag(nodes: int, edges: int, dice: Dice) -> Iterator[Edge]:
    pairs = (sorted(dice.integers(0, nodes - 1, 2)) for _ in range(8 * edges))
    return ((u, v) for u, v in pairs if u != v)


def _parallel(nodes: int, edges: int, dice: Dice) -> Iterator[Edge]:
    """A thin graph whose edges come twice or more, in both directions, and loops."""
    for u, v in _tree("deep", nodes, dice):
        yield from ((u, v), dice.choice(((u, v), (u, v), (v, u), (u, u))))


def _composed(nodes: int, edges: int, dice: Dice, connected: bool = False) -> Iterator[Edge]:
    """Small cycles, paths and stars, each joined to an earlier node by an edge, sharing one, or apart."""
    cycles = edges - nodes + 1  # how many the edges pay for; each part that stays apart pays for one more
    first = 0
    while first < nodes:
        piece = list(range(first, min(nodes, first + dice.integer(1, max(3, min(7, nodes // 2))))))
        old, first = dice.choice((first - 1, dice.integer(0, max(0, first - 1)))), first + len(piece)
        if piece[0] and not connected and dice.chance(0.8 if cycles <= 0 else 0.25):
            cycles += 1
        elif piece[0] and dice.chance(0.4):
            piece.insert(0, old)
        elif piece[0]:
            yield dice.choice(((old, piece[0]), (piece[-1], old)))
        if cycles > 0 and len(piece) > 2 and dice.chance(0.8):
            cycles -= 1
            yield from pairwise([*piece, piece[0]])
        elif dice.chance(0.7):
            yield from pairwise(piece)
        else:
            yield from ((piece[0], node) for node in piece[1:])


# The edges that a graph takes first. Random ones make up the rest.
GRAPHS: dict[str, Callable[[int, int, Dice], Iterable[Edge]]] = {
    "scattered": lambda nodes, edges, dice: (),
    "cycle": lambda nodes, edges, dice: ((node, (node + 1) % nodes) for node in range(nodes)),
    "clique": lambda nodes, edges, dice: ((u, v) for v in range(nodes) for u in range(v)),
    "band": _band,
    "lattice": _lattice,
    "split": _split,
    "bipartite": _bipartite,
    "dag": _dag,
    "parallel": _parallel,
    "composed": _composed,
}


def _any_edges(nodes: int, edges: int, dice: Dice) -> Iterator[Edge]:
    if nodes * nodes <= 6 * edges:  # in a dense graph, chance would be slow to find the last free pairs
        yield from (divmod(pair, nodes) for pair in dice.shuffled(range(nodes * nodes)))
    if not nodes:
        return
    for _ in range(20 + edges // 50):
        yield from zip(dice.integers(0, nodes - 1, 256), dice.integers(0, nodes - 1, 256), strict=True)


def build_edges(graph: Graph, nodes: int, edges: int, pattern: Pattern, dice: Dice) -> list[list[int]]:
    """The edges of a graph that has the pattern's shape as far as the field's options allow."""
    shape = pattern.shape
    if graph.degree_limits or graph.is_balanced:
        return _relabelled(
            graph, _within_limits(graph, nodes, edges, shape, dice), nodes, pattern.placing, dice
        )
    forest, may_loop = graph.is_forest, graph.may_loop
    smaller_first = graph.acyclic or not graph.directed
    wanted: Iterable[Edge]
    if shape == "composed" and not forest:
        wanted = _composed(nodes, edges, dice, graph.connected)
    elif shape in TREES or forest:
        wanted = _tree(shape if shape in TREES else "noise", nodes, dice)
    elif shape not in GRAPHS:
        raise UnknownPickError(shape)
    else:
        wanted = GRAPHS[shape](nodes, edges, dice)
        if graph.connected:
            wanted = chain(_tree("noise" if shape in ("scattered", "dag") else "path", nodes, dice), wanted)
    taken: list[Edge] = []
    seen: set[int] = set()  # numbers hash more quickly than pairs
    is_simple = graph.simple
    for u, v in chain(wanted, () if forest else _any_edges(nodes, edges, dice)):
        if len(taken) == edges:
            break
        if u > v and smaller_first:
            u, v = v, u
        if (may_loop or u != v) and (key := u * nodes + v) not in seen:
            taken.append((u, v))
            if is_simple:
                seen.add(key)
    if len(taken) < edges:
        raise DeadEndError(f"{graph.name} cannot have {edges} edges on {nodes} nodes", graph.edges)
    return _relabelled(graph, taken, nodes, pattern.placing, dice)


def _within_limits(graph: Graph, nodes: int, edges: int, shape: str, dice: Dice) -> list[Edge]:
    """Keeps as much of the shape as the rules on degrees allow. If that fails, tries the most even shape."""
    if shape not in TREES and shape not in GRAPHS:
        raise UnknownPickError(shape)
    for is_even in (False, True):
        draft = LimitedGraph(graph, nodes, edges, dice)
        if graph.is_balanced:
            length = min(nodes, edges)
            is_short = length > 3 and not (graph.connected or is_even or shape == "cycle")
            draft.tour(list(range(dice.integer(3, length) if is_short else length)))
        else:
            tree = "path" if is_even else _spanning_shape(shape)
            if graph.connected:
                draft.span(_tree(tree, nodes, dice))
            if is_even:
                even = _band(nodes, edges, dice) if graph.acyclic else _ring(nodes)
                draft.take(islice(even, _OFFERS_PER_EDGE * (nodes + edges)))
            elif shape in GRAPHS and not graph.is_forest:
                draft.take(islice(GRAPHS[shape](nodes, edges, dice), _OFFERS_PER_EDGE * edges))
            elif not graph.connected:
                draft.take(_tree(tree, nodes, dice))
            if nodes * nodes <= 6 * edges:
                draft.take(_any_edges(nodes, edges, dice))
            draft.fill()
        if (finished := draft.finished()) is not None:
            return finished
    rule = graph.degree_limits[0].bound if graph.degree_limits else graph.edges
    raise DeadEndError(f"{graph.name} cannot have {edges} edges on {nodes} nodes with these degrees", rule)


def _spanning_shape(shape: str) -> str:
    if shape in TREES:
        return shape
    return "path" if shape in ("cycle", "band", "lattice") else "noise"


def _ring(nodes: int) -> Iterator[Edge]:
    """Each node in turn leads to the next, then to the one after, so that all degrees stay alike."""
    return ((node, (node + reach) % nodes) for reach in range(1, nodes + 1) for node in range(nodes))


def _relabelled(graph: Graph, edges: list[Edge], nodes: int, placing: str, dice: Dice) -> list[list[int]]:
    """`ends` keeps numbers and order, and `back` reverses both. `core` keeps the first and last node."""
    labels = list(range(graph.first_node, graph.first_node + nodes))
    if placing == "back":
        labels.reverse()
        edges.reverse()
    elif placing != "ends":
        moved = slice(1, -1) if placing == "core" else slice(None)
        labels[moved] = dice.shuffled(labels[moved])
        edges = dice.shuffled(edges)
        if not graph.directed:
            draw = dice.random
            return [[labels[v], labels[u]] if draw() < 0.5 else [labels[u], labels[v]] for u, v in edges]
    return [[labels[u], labels[v]] for u, v in edges]
