"""Graphs whose degrees are limited by rules. Lock files pin what this yields."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from judge.expressions.evaluate import evaluate
from judge.fields.graph import Graph
from judge.generate.dice import Dice

Edge = tuple[int, int]

_DRAWS = 24  # of two nodes, before other edges must make way
_SWITCHES = 300
_MAX_FAILURES = 40


@dataclass(slots=True)
class _Tally:
    """One kind of degree: each node's, and its limits."""

    counts: list[int]
    least: int
    most: float
    lacking: int  # over all nodes

    @staticmethod
    def of(graph: Graph, function: str, nodes: int) -> "_Tally":
        limits = [limit for limit in graph.degree_limits if limit.function == function]
        least = max((evaluate(limit.bound, {}) for limit in limits if not limit.is_upper), default=0)
        most = min((evaluate(limit.bound, {}) for limit in limits if limit.is_upper), default=math.inf)
        return _Tally([0] * nodes, least, most, least * nodes)

    def add(self, node: int) -> None:
        self.lacking -= self.counts[node] < self.least
        self.counts[node] += 1


class LimitedGraph:
    """A graph that grows by edges, and never breaks an option of its field or an upper limit.

    The nodes count from 0. In an acyclic graph, each edge leads to a higher node.
    """

    def __init__(self, graph: Graph, nodes: int, count: int, dice: Dice) -> None:
        self._graph, self._nodes, self._count, self._dice = graph, nodes, count, dice
        self._all, self._out, self._in = (
            _Tally.of(graph, function, nodes) for function in ("degrees", "out_degrees", "in_degrees")
        )
        # Shapes lead from a parent to its many children, so the tighter limit goes to the edges that enter.
        self._is_transposed = self._out.most < self._in.most
        if self._is_transposed:
            self._out, self._in = self._in, self._out
        self._edges: list[Edge] = []
        self._present: set[Edge] = set()
        self._is_broken = False  # an edge that it cannot do without did not fit
        self._spanning = 0  # so many of the first edges keep it connected
        self._parents = list(range(nodes if graph.is_forest else 0))

    def finished(self) -> list[Edge] | None:
        """Returns the edges, or None if some are missing or a lower limit is not met."""
        if self._is_broken or len(self._edges) < self._count or self._edges_needed():
            return None
        return [(head, tail) for tail, head in self._edges] if self._is_transposed else self._edges

    def span(self, tree: Iterable[Edge]) -> None:
        """Joins each node to its parent, or if that is full, to the first node that is not."""
        spare = 0
        for parent, child in tree:
            while spare < child - 1 and not self._has_room(spare, self._out):
                spare += 1
            if not (self._offer(parent, child, is_needed=True) or self._offer(spare, child, is_needed=True)):
                self._is_broken = True
                return
        self._spanning = len(self._edges)

    def take(self, wanted: Iterable[Edge]) -> None:
        """Adds those that fit, as long as enough edges are left for the lower limits."""
        for tail, head in wanted:
            if len(self._edges) >= self._count:
                return
            self._offer(tail, head)

    def fill(self) -> None:
        """Adds random edges, first to the nodes that lack some."""
        tails, heads = self._chooser(self._out), self._chooser(self._in)
        failures = 0
        while len(self._edges) < self._count and failures < _MAX_FAILURES:
            for draw in range(_DRAWS):
                # Nodes that lack edges may be unable to take each other.
                tail, head = tails(draw % 4 != 2), heads(draw % 4 != 3)
                if tail is None or head is None:
                    return
                if self._offer(tail, head):
                    break
            else:
                failures += not self._switch(tails(True), heads(True))

    def tour(self, order: list[int]) -> None:
        """Builds it from closed walks, so that as many edges enter each node as leave it.

        The first walk goes through `order`. Each further edge comes from a detour through one more node.
        """
        for tail, head in zip(order, order[1:] + order[:1], strict=True):
            self._is_broken |= not self._offer(tail, head, is_needed=True)
        stops, failures = self._chooser(self._in), 0
        while 0 < len(self._edges) < self._count and failures < _SWITCHES:
            stop = stops(True)
            if stop is None:
                return
            is_added = self._fits_ends(stop, stop) and self._reroute(stop, stop)
            failures = 0 if is_added else failures + 1

    def _edges_needed(self) -> int:
        return max(self._out.lacking, self._in.lacking, (self._all.lacking + 1) // 2)

    def _has_room(self, node: int, side: _Tally) -> bool:
        return side.counts[node] < side.most and self._all.counts[node] < self._all.most

    def _lacks(self, node: int, side: _Tally) -> bool:
        is_short = side.counts[node] < side.least or self._all.counts[node] < self._all.least
        return is_short and self._has_room(node, side)

    def _chooser(self, side: _Tally) -> Callable[[bool], int | None]:
        """Returns a function that draws a node with room, and if told to, one that lacks an edge."""
        lacking, roomy = list(range(self._nodes if self._edges_needed() else 0)), list(range(self._nodes))

        def draw(pool: list[int], suits: Callable[[int, _Tally], bool]) -> int | None:
            while pool:
                place = self._dice.integer(0, len(pool) - 1)
                if suits(pool[place], side):
                    return pool[place]
                pool[place] = pool[-1]  # degrees only grow, so it never suits again
                pool.pop()
            return None

        def choose(prefers_lacking: bool) -> int | None:
            node = draw(lacking, self._lacks) if prefers_lacking else None
            return draw(roomy, self._has_room) if node is None else node

        return choose

    def _key(self, tail: int, head: int) -> Edge:
        return (tail, head) if self._graph.directed or tail < head else (head, tail)

    def _is_allowed(self, tail: int, head: int) -> bool:
        """Says whether the field's options allow this edge."""
        if tail == head and not self._graph.may_loop:
            return False
        if self._graph.is_forest:
            return self._root(tail) != self._root(head)
        return self._key(tail, head) not in self._present and not (self._graph.acyclic and tail > head)

    def _root(self, node: int) -> int:
        parents = self._parents
        while parents[node] != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    def _fits_ends(self, tail: int, head: int) -> bool:
        if tail == head and self._all.counts[tail] + 2 > self._all.most:
            return False
        return self._has_room(tail, self._out) and self._has_room(head, self._in)

    def _leaves_enough(self, tail: int, head: int) -> bool:
        """Says whether the edges after this one can still meet the lower limits."""
        left, total = self._count - len(self._edges) - 1, self._all
        met = (total.counts[tail] < total.least) + (total.counts[head] + (tail == head) < total.least)
        return (
            total.lacking - met <= 2 * left
            and self._out.lacking - (self._out.counts[tail] < self._out.least) <= left
            and self._in.lacking - (self._in.counts[head] < self._in.least) <= left
        )

    def _offer(self, tail: int, head: int, is_needed: bool = False) -> bool:
        """Adds the edge if it fits, and says whether it did."""
        if self._graph.acyclic and tail > head:
            tail, head = head, tail
        if len(self._edges) >= self._count or not (
            self._fits_ends(tail, head) and self._is_allowed(tail, head)
        ):
            return False
        if not is_needed and not self._leaves_enough(tail, head):
            return False
        self._count_ends(tail, head)
        self._edges.append((tail, head))
        if self._graph.is_forest:
            self._parents[self._root(head)] = self._root(tail)
        elif self._graph.simple:
            self._present.add(self._key(tail, head))
        return True

    def _count_ends(self, tail: int, head: int) -> None:
        self._out.add(tail)
        self._in.add(head)
        self._all.add(tail)
        self._all.add(head)

    def _switch(self, tail: int | None, head: int | None) -> bool:
        """Gives an edge each to two nodes that cannot be joined to each other."""
        if tail is None or head is None or self._graph.is_forest or len(self._edges) <= self._spanning:
            return False
        return self._fits_ends(tail, head) and any(self._reroute(tail, head) for _ in range(_SWITCHES))

    def _reroute(self, tail: int, head: int) -> bool:
        """Replaces a random edge by one from its start to `head`, and one from `tail` to its end."""
        place = self._dice.integer(self._spanning, len(self._edges) - 1)
        start, end = self._edges[place]
        keys = {self._key(start, head), self._key(tail, end)}
        if not (self._is_allowed(start, head) and self._is_allowed(tail, end)):
            return False
        if self._graph.simple:
            if len(keys) < 2:
                return False
            self._present.remove(self._key(start, end))
            self._present |= keys
        self._edges[place] = start, head
        self._edges.append((tail, end))
        self._count_ends(tail, head)
        return True
