"""Graphs and trees, as lists of edges."""

from __future__ import annotations

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, islice
from typing import TYPE_CHECKING, Any, ClassVar

from judge.expressions.evaluate import evaluate
from judge.expressions.interval_rules import Interval
from judge.expressions.terms import ONE, ZERO, Expression, Name, Number, Range, Term, Values, call, shown
from judge.expressions.typecheck import ValueType
from judge.fields.base import Extent, Family, Fault, Field, Narrow
from judge.fields.cursor import Cursor
from judge.fields.cut import Cut
from judge.fields.domain import Domain, outside
from judge.files.schema import FLAG, PAIR, Keys, described
from judge.model.errors import ProblemError
from judge.model.packed import Packed, first_repeat, like

if TYPE_CHECKING:
    from judge.fields.builder import Builder
    from judge.fields.declaration import Declaration
    from judge.files.yaml import Node

Edges = list[list[int]]

_FLAGS: Keys = {
    "connected": described("All nodes are joined, ignoring direction.", FLAG),
    "simple": described("No loops and no repeated edges.", FLAG),
    "directed": described("Edges lead from the first node to the second.", FLAG),
    "acyclic": described("No cycles.", FLAG),
}
_NUMBERS: Keys = {
    "weight": described("The range of a third number on each edge."),
    "first_node": described("The number of the first node; 1 by default.", {"type": "integer"}),
}


@dataclass(frozen=True)
class DegreeLimit:
    """What a rule asks of every node, such as `degrees(e) <= 3`. The bound has the rule's text."""

    function: str  # one of DEGREES
    bound: Expression
    is_upper: bool


@dataclass(frozen=True)
class Graph(Field):
    """Its value is a list of edges, `[u, v]` or `[u, v, weight]`, one to a line."""

    nodes: Expression
    edges: Expression
    weight: Range | None = None
    first_node: int = 1
    connected: bool = False  # ignoring direction
    simple: bool = False
    directed: bool = False
    acyclic: bool = False
    loops: bool | None = None  # if stated
    # These two repeat what the rules say, for the generator.
    degree_limits: tuple[DegreeLimit, ...] = ()
    is_balanced: bool = False  # every degree is even, or as many edges enter each node as leave it

    key = "graph"
    options: ClassVar[Keys] = {
        "graph": described("[nodes, edges], one edge to a line.", PAIR),
        **_FLAGS,
        "loops": described("Whether an edge may join a node to itself; by default, unless `simple`.", FLAG),
        **_NUMBERS,
    }
    example = "{graph: [n, m]}, for n nodes and m edges"
    owns_lines = True
    tree: ClassVar[bool] = False

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        weight, first_node = _read_numbers(declaration)
        flags: dict[str, Any] = {key: declaration.flag(key) for key in _FLAGS}
        nodes, edges = declaration.two_sizes()
        loops = declaration.flag("loops") if declaration.get("loops") else None
        if loops and flags["acyclic"]:
            raise declaration["loops"].error("a loop is a cycle", 'Remove "loops" or "acyclic".')
        return cls(declaration.name, nodes, edges, weight, first_node, **flags, loops=loops)

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        if self.weight is None:
            return super().narrowed(bound, narrow)
        return replace(self, weight=narrow(self.weight, bound, False))

    @property
    def is_forest(self) -> bool:
        return self.acyclic and not self.directed

    @property
    def may_loop(self) -> bool:
        return not (self.simple or self.acyclic) if self.loops is None else self.loops

    @property
    def _pairs_per_edge(self) -> int:
        """How many ordered pairs of nodes one edge of a simple graph uses up."""
        return 1 if self.directed and not self.acyclic else 2

    def check(self, reach: Callable[[Expression], Interval]) -> None:
        nodes, edges, where = reach(self.nodes), reach(self.edges), self.edges.location
        most = math.inf if nodes.high else 0
        if self.is_forest:
            most = max(0, nodes.high - 1)
        elif self.simple and nodes.high != math.inf:
            most = nodes.high * (nodes.high - 1) // self._pairs_per_edge + (nodes.high if self.loops else 0)
        if edges.low > most:
            message = f"{self.name} needs {edges.low} edges, but its {nodes.high} nodes allow only {most}"
            raise ProblemError(message, where, "Lower the number of edges.")
        if self.connected and edges.high < nodes.low - 1:
            message = f"{edges.high} edges cannot connect the {nodes.low} nodes of {self.name}"
            raise ProblemError(message, where, "A connected graph has n-1 edges or more.")

    def value_type(self) -> ValueType:
        return ValueType("integer", 2, directed=self.directed, nodes=(self.nodes.term, self.first_node))

    def extents(self) -> tuple[Extent, ...]:
        return Extent(self.nodes, "nodes", is_axis=False), Extent(self.edges, "edges")

    def domain(self) -> Domain | None:
        return Domain(f"a weight of {self.name}", self.weight) if self.weight else None

    def implied(self) -> Iterable[Expression]:
        nodes, edges = self.nodes.term, self.edges.term
        tree_edges = call("-", nodes, ONE)
        rules: list[Term] = []
        if self.connected and not self.tree:  # read from both sides, so that it narrows both numbers
            rules += [call(">=", edges, tree_edges), call("<=", nodes, call("+", edges, ONE))]
        if self.is_forest:
            rules.append(call("<=", edges, tree_edges))
        elif self.simple:
            most = call("//", call("*", nodes, tree_edges), Number(self._pairs_per_edge))
            rules.append(call("<=", edges, call("+", most, nodes) if self.loops else most))
        else:
            has_ends = call(">=", nodes, Number(1 if self.may_loop else 2))
            rules.append(call("or", has_ends, call("==", edges, ZERO)))
        text = f"{self.edges.text} edges on {self.nodes.text} nodes for {self.name}"
        if self.is_balanced:
            rules += self._sizes_of_tours()
        by_options = [Expression(text, rule, self.edges.location) for rule in rules]
        return [
            *by_options,
            *(replace(one.bound, term=self._sizes_within(one)) for one in self.degree_limits),
        ]

    def _sizes_of_tours(self) -> list[Term]:
        """A balanced graph is made of cycles."""
        nodes, edges = self.nodes.term, self.edges.term
        shortest = 1 if self.may_loop else 3 if self.simple and not self.directed else 2
        rules: list[Term] = [call("or", call("==", edges, ZERO), call(">=", edges, Number(shortest)))]
        if self.connected:
            rules.append(call("or", call("<=", nodes, ONE), call(">=", edges, nodes)))
        return rules

    def _sizes_within(self, limit: DegreeLimit) -> Term:
        """The degrees add up to the number of edges, or to twice that if both ends count."""
        nodes, bound = self.nodes.term, limit.bound.term
        ends = call("*", self.edges.term, Number(2 if limit.function == "degrees" else 1))
        if not limit.is_upper:
            return call(">=", ends, call("*", nodes, bound))
        if not (self.acyclic and self.directed and limit.function != "degrees"):
            return call("<=", ends, call("*", nodes, bound))
        # The last node of an acyclic graph has none to lead to. In a simple one, the one before it has one.
        if not self.simple:
            return call("<=", ends, call("*", call("-", nodes, ONE), bound))
        most = call("min", bound, nodes)
        unused = call("//", call("*", most, call("+", most, ONE)), Number(2))
        return call("<=", ends, call("-", call("*", nodes, most), unused))

    def value_count(self) -> Term:
        return call("+", self.nodes.term, call("*", self.edges.term, Number(2)))

    def family(self) -> Family:
        return "tree" if self.tree else "graph"

    def read(self, cursor: Cursor, scope: Values) -> Edges:
        width, count = 3 if self.weight else 2, cursor.size(self.edges, scope)
        if cursor.for_pictures:
            nodes = cursor.size(self.nodes, scope)
            cursor.figures.append(
                (self.name, self.key, cursor.line, count, nodes, self.first_node, self.directed)
            )
        return cursor.rows(count, "edge", self.name, lambda what: cursor.integers(width, what))

    def write(self, value: Edges) -> Iterable[str]:
        widths = set(map(len, value))
        if len(widths) == 1:  # twice as quick
            return map(" ".join(["%s"] * widths.pop()).__mod__, map(tuple, value))
        return (" ".join(map(str, edge)) for edge in value)

    def fault(self, value: Edges, scope: Values) -> Fault | None:
        if fault := self.size_fault(len(value), "edges", self.edges, scope):
            return fault
        nodes = evaluate(self.nodes, scope)
        first, last = self.first_node, self.first_node + nodes - 1
        for row, edge in enumerate(value):
            if not (first <= edge[0] <= last and first <= edge[1] <= last):
                end = 1 if first <= edge[0] <= last else 0
                message = (
                    f"edge {row + 1} of {self.name} has node {shown(edge[end])}, outside {first}..{last}"
                )
                return Fault(message, row, end)
        if self.weight and (found := outside(self.weight, self.cells(value), scope, "is")):
            return Fault(f"the weight of edge {found[0] + 1} of {self.name} {found[1]}", found[0], 2)
        return self._option_fault(value, nodes) or self._degree_fault(value, scope)

    def _degree_fault(self, edges: Edges, scope: Values) -> Fault | None:
        """The rule itself would find this too, but could not name the node."""
        for limit in self.degree_limits:
            counting = call(limit.function, Name(self.name), self.nodes.term, Number(self.first_node))
            degrees, bound = evaluate(counting, {**scope, self.name: edges}), evaluate(limit.bound, scope)
            worst = (max if limit.is_upper else min)(degrees, default=bound)
            if worst > bound if limit.is_upper else worst < bound:
                node = self.first_node + degrees.index(worst)
                last_row = max((row for row, edge in enumerate(edges) if node in edge[:2]), default=0)
                kind = limit.function.removesuffix("s").replace("_", "-")
                fact = f"node {node} has {kind} {worst}"
                return Fault(
                    f'the rule "{limit.bound.text}" does not hold: {fact}', last_row, rule=limit.bound
                )
        return None

    def _option_fault(self, edges: Edges, nodes: int) -> Fault | None:
        def broken(option: str, reason: str, row: int = 0) -> Fault:
            return Fault(f"{self.name} must be {'a tree' if self.tree else option}, but {reason}", row)

        if (self.simple or self.loops is False) and (flaw := self._loop_or_twin(edges, nodes)):
            return broken(
                "simple" if self.simple else "without loops", f"edge {flaw[0] + 1} {flaw[1]}", flaw[0]
            )
        if self.is_forest or self.connected:
            closing = _closing_edges(edges)
            if self.is_forest and (row := next(closing, None)) is not None:
                return broken("acyclic", f"edge {row + 1} closes a cycle", row)
            if self.connected and (parts := nodes - len(edges) + sum(1 for _ in closing)) > 1:
                return broken("connected", f"has {parts} separate parts")
        if self.acyclic and self.directed and has_directed_cycle(edges):
            return broken("acyclic", "has a cycle")
        return None

    def _loop_or_twin(self, edges: Edges, nodes: int) -> tuple[int, str] | None:
        flaws = []
        if not self.may_loop:
            loops = (row for row, edge in enumerate(edges) if edge[0] == edge[1])
            flaws += [(row, "joins a node to itself") for row in islice(loops, 1)]
        if self.simple:
            directed, span = self.directed, nodes + 1
            pairs = (  # as numbers, which hash more quickly
                edge[0] * span + edge[1] if directed or edge[0] < edge[1] else edge[1] * span + edge[0]
                for edge in edges
            )
            if twins := first_repeat(like(edges, pairs)):
                flaws.append((twins[0], f"repeats edge {twins[1] + 1}"))
        return min(flaws, default=None)

    def build(self, builder: Builder) -> None:
        count = builder.size(self.edges)
        edges = builder.edges(self._with_limits_known(builder, count), builder.size(self.nodes), count)
        if self.weight:
            for edge, weight in zip(edges, builder.draw(self, count)):
                edge.append(weight)
        builder.add_value(self.name, edges)

    def _with_limits_known(self, builder: Builder, edges: int) -> Graph:
        """Returns it with a plain number for each bound on its degrees."""
        limits = []
        for limit in self.degree_limits:
            within_reach = call("max", ZERO, call("min", limit.bound.term, Number(2 * edges + 1)))
            number = Number(builder.size(replace(limit.bound, term=within_reach)))
            limits.append(replace(limit, bound=replace(limit.bound, term=number)))
        return replace(self, degree_limits=tuple(limits)) if limits else self

    def cells(self, value: Edges) -> list[Any]:
        return like(value, (edge[2] for edge in value)) if self.weight else []

    def with_cells(self, value: Edges, cells: list[Any]) -> Edges:
        return [[*edge[:2], weight] for edge, weight in zip(value, cells)]

    def recounted(self, values: Values, cut: Cut, scope: Values) -> Values:
        """Losing nodes loses edges."""
        count = self.edges.term
        if not isinstance(count, Name) or count.name not in values:
            return {}
        edges = self._without_lost_nodes(values[self.name], cut, scope | values)
        return {} if edges is values[self.name] else {self.name: edges, count.name: len(edges)}

    def cut(self, value: Edges, cut: Cut, scope: Values) -> Any:
        count = evaluate(self.edges, scope)
        if self.tree:
            return cut.kept(self._without_lost_nodes(value, cut, scope), count)
        # Where the number of edges cannot follow, the last node takes over those of the lost ones.
        last = self.first_node + evaluate(self.nodes, scope) - 1
        edges = [
            [min(start, last), min(end, last), *weight] for start, end, *weight in cut.kept(value, count)
        ]
        return self._untangled(edges, last) if self.simple or self.loops is False else edges

    def _untangled(self, edges: Edges, last: int) -> Edges:
        """Moves each loop or repeated edge that the options forbid to a pair of nodes that has no edge."""
        taken = {frozenset(edge[:2]) for edge in edges}
        pairs = (combinations_with_replacement if self.may_loop else combinations)(
            range(self.first_node, last + 1), 2
        )
        free = (pair for pair in pairs if not (self.simple and frozenset(pair) in taken))
        seen, moved = set[object](), []
        for start, end, *weight in edges:
            identity = (start, end) if self.directed else frozenset((start, end))
            is_forbidden = (start == end and not self.may_loop) or (self.simple and identity in seen)
            moved.append([*(next(free, (start, end)) if is_forbidden else (start, end)), *weight])
            seen.add(identity)
        return moved

    def _without_lost_nodes(self, edges: Edges, cut: Cut, scope: Values) -> Edges:
        """Merges each into a neighbour, which keeps a tree a tree and a connected graph connected."""
        remaining = evaluate(self.nodes, scope)
        count = evaluate(self.nodes, cut.before) - remaining
        if count <= 0:
            return edges
        first = self.first_node + min(cut.start, remaining)
        lost = range(first, first + count)
        neighbours: dict[int, list[int]] = {}
        for start, end, *_ in edges:
            neighbours.setdefault(start, []).append(end)
            neighbours.setdefault(end, []).append(start)
        home = {node: node if node < first else node - count for node in neighbours if node not in lost}
        reached = list(home) if self.connected or not cut.rescue else []
        for node in reached:
            for other in neighbours[node]:
                if other not in home:
                    home[other] = home[node]
                    reached.append(other)
        kept: dict[object, list[int]] = {}
        for index, (start, end, *weight) in enumerate(edges):
            if start in home and end in home and (home[start] != home[end] or start == end):
                pair = home[start], home[end]
                identity = (pair if self.directed else frozenset(pair)) if self.simple else index
                kept.setdefault(identity, [*pair, *weight])
        return list(kept.values())


@dataclass(frozen=True)
class Tree(Graph):
    """A connected, simple, acyclic graph whose `edges` is `nodes - 1`."""

    key = "tree"
    options: ClassVar[Keys] = {
        "tree": described("A tree with this many nodes, one edge to a line."),
        **_NUMBERS,
    }
    tree = True

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        weight, first_node = _read_numbers(declaration)
        nodes = declaration.size(declaration["tree"], "the tree's size")
        edges = Expression(f"{nodes.text} - 1", call("-", nodes.term, ONE), nodes.location)
        return cls(
            declaration.name, nodes, edges, weight, first_node, connected=True, simple=True, acyclic=True
        )


def _read_numbers(declaration: Declaration) -> tuple[Range | None, int]:
    weight = declaration.range("weight", "the weights") if declaration.get("weight") else None
    return weight, declaration["first_node"].integer() if declaration.get("first_node") else 1


def _zeros_by_node(edges: Edges) -> Any:
    """For a large graph an array, unless its nodes are few among their numbers."""
    if isinstance(edges, Packed):
        ends = {pick(chunk_ends) for chunk_ends in map(_ends, edges.chunks()) for pick in (min, max)}
        if min(ends) >= 0 and max(ends) <= 4 * len(edges):
            return array("i", [0]) * (max(ends) + 1)
    return defaultdict(int)


def _ends(edges: Edges) -> list[int]:
    return [node for edge in edges for node in edge[:2]]


def _closing_edges(edges: Edges) -> Iterator[int]:
    """The edges whose ends the earlier edges already join."""
    steps = _zeros_by_node(edges)  # a node's parent, less the node: 0 at a root

    def root(node: int) -> int:
        while step := steps[node]:
            steps[node] = step = step + steps[node + step]
            node += step
        return node

    for row, edge in enumerate(edges):
        start, end = root(edge[0]), root(edge[1])
        if start == end:
            yield row
        else:
            steps[start] = end - start


def has_directed_cycle(edges: Edges) -> bool:
    """Takes away the edges of each node that none leads to. Edges count from 1, so that 0 is none."""
    waiting, last_edge = _zeros_by_node(edges), _zeros_by_node(edges)
    is_dense = isinstance(waiting, array)
    ends: Any = array("i", [0]) if is_dense else [0]
    edge_before = array("i", [0])  # from the same node
    for number, edge in enumerate(edges, 1):
        ends.append(edge[1])
        edge_before.append(last_edge[edge[0]])
        last_edge[edge[0]] = number
        waiting[edge[1]] += 1
    sources = (node for node in (range(len(waiting)) if is_dense else last_edge) if not waiting[node])
    ready = array("i", sources) if is_dense else list(sources)
    left = len(edges)
    for node in ready:
        number = last_edge[node]
        while number:
            left -= 1
            waiting[ends[number]] -= 1
            if not waiting[ends[number]]:
                ready.append(ends[number])
            number = edge_before[number]
    return left > 0
