"""Exact geometry on points with integer coordinates."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

Point = tuple[int, int]
Flaw = tuple[int, str]  # a vertex, from 0, and what is wrong there

_MAX_SIDE_NORM = 2500  # sides up to here make more vertices than an input may have


def turn(a: Point, b: Point, c: Point) -> int:
    """Positive if the way from a through b to c turns left, and 0 if they lie on one line."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def turns(polygon: Sequence[Point]) -> list[int]:
    """At each vertex."""
    return list(map(turn, [polygon[-1], *polygon[:-1]], polygon, [*polygon[1:], polygon[0]]))


def doubled_area(polygon: Sequence[Point]) -> int:
    """Positive for a polygon that runs counterclockwise."""
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(polygon, [*polygon[1:], polygon[0]]))


def convexity_flaw(polygon: Sequence[Point]) -> Flaw | None:
    """For distinct points that enclose some area. Vertices may lie on a side."""
    side = 1 if doubled_area(polygon) > 0 else -1
    for vertex, one in enumerate(turns(polygon)):
        if one * side < 0:
            return vertex, f"it turns the other way at point {vertex + 1}"
    # A star always turns one way too, but changes between left and right more than twice.
    rises = [a < b for a, b in zip(polygon, [*polygon[1:], polygon[0]])]
    changes = [vertex for vertex in range(len(polygon)) if rises[vertex] != rises[vertex - 1]]
    return (changes[2], "it goes round more than once") if len(changes) > 2 else None


def crossing(polygon: Sequence[Point]) -> Flaw | None:
    """Where sides meet other than at a shared vertex, for distinct points: Shamos and Hoey's sweep."""
    count = len(polygon)
    sides = [(min(a, b), max(a, b)) for a, b in zip(polygon, [*polygon[1:], polygon[0]])]
    cut: list[int] = []  # the sides that the sweep line cuts, from the bottom up

    for vertex in sorted(range(count), key=polygon.__getitem__):
        point, own = polygon[vertex], ((vertex - 1) % count, vertex)
        first, high = 0, len(cut)
        while first < high:
            middle = (first + high) // 2
            if turn(*sides[cut[middle]], point) > 0:
                first = middle + 1
            else:
                high = middle
        last = first
        while last < len(cut) and turn(*sides[cut[last]], point) == 0:
            if cut[last] not in own:
                return vertex, f"point {vertex + 1} lies on the side from point {cut[last] + 1}"
            last += 1
        starting = [side for side in own if sides[side][0] == point]
        if len(starting) == 2:
            between = turn(point, sides[starting[0]][1], sides[starting[1]][1])
            if between == 0:
                return vertex, f"it doubles back at point {vertex + 1}"
            if between < 0:
                starting.reverse()
        cut[first:last] = starting
        for place in {first, first + len(starting)}:
            if 0 < place < len(cut) and _cross(sides[cut[place - 1]], sides[cut[place]]):
                one, other = sorted(cut[place - 1 : place + 1])
                return other, f"the sides from points {one + 1} and {other + 1} cross"
    return None


def _cross(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    """Within both. The sweep finds sides that only touch when it comes to that vertex."""
    return turn(*one, other[0]) * turn(*one, other[1]) < 0 and turn(*other, one[0]) * turn(*other, one[1]) < 0


def shortest_directions() -> Iterator[Point]:
    """Each direction of a quarter turn once, the shortest first. Turned four ways, they close a polygon."""
    for norm in range(1, _MAX_SIDE_NORM):
        yield from ((norm - y, y) for y in range(norm) if math.gcd(norm, y) == 1)


@lru_cache(maxsize=64)
def most_convex_vertices(width: int) -> int:
    """How many vertices the shortest directions give a strictly convex polygon in a square this wide."""
    directions = list(range(_MAX_SIDE_NORM))  # by norm, once the sieve has made this Euler's totient
    vertices = 0
    for norm in range(1, _MAX_SIDE_NORM):
        for multiple in range(2 * norm, _MAX_SIDE_NORM, norm):
            directions[multiple] -= directions[norm]
        taken = min(directions[norm], width // norm)
        vertices, width = vertices + 4 * taken, width - taken * norm
    return vertices
