"""Shapes of sets of points. Lock files pin what each one yields: add shapes, never change one.

All arithmetic is on integers, since sines differ from one machine to another.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from math import isqrt

from judge.fields.points import Points
from judge.fields.polygons import Point
from judge.generate.dice import Dice
from judge.generate.expand import distributions
from judge.generate.expand.distributions import Span
from judge.generate.recipe import DeadEndError, Pattern, UnknownPickError


def _circle(count: int, width: int, dice: Dice) -> list[Point]:
    radius, points = width // 2, []
    for along in dice.integers(-radius, radius, count):
        across = isqrt(radius**2 - along**2) * dice.choice((1, -1))
        x, y = (along, across) if dice.chance(0.5) else (across, along)
        points.append((radius + x, radius + y))
    return points


def _lattice(count: int, width: int, dice: Dice) -> list[Point]:
    side = isqrt(max(0, count - 1)) + 1
    step = width // max(1, side - 1)
    return [(index // side * step, index % side * step) for index in range(count)]


def _clusters(count: int, width: int, dice: Dice) -> list[Point]:
    spread = min(width, isqrt(count) + 1)
    centres = [dice.integers(0, width - spread, 2) for _ in range(dice.integer(2, 4))]
    return [
        (x + dice.integer(0, spread), y + dice.integer(0, spread)) for x, y in dice.choices(centres, count)
    ]


def _along(count: int, width: int, dice: Dice) -> list[int]:
    """Places on a line, all different if there is room."""
    return (
        dice.sample(range(width + 1), count) if count <= width + 1 < 2**62 else dice.integers(0, width, count)
    )


def _border(count: int, width: int, dice: Dice) -> list[Point]:
    return [dice.choice(((at, 0), (at, width), (0, at), (width, at))) for at in _along(count, width, dice)]


def _cross(count: int, width: int, dice: Dice) -> list[Point]:
    return [dice.choice(((at, width // 2), (width // 2, at))) for at in _along(count, width, dice)]


# Each fills a square from 0 to `width`.
POINT_SHAPES: dict[str, Callable[[int, int, Dice], list[Point]]] = {
    "diagonal": lambda count, width, dice: [(at, at) for at in _along(count, width, dice)],
    "level": lambda count, width, dice: [(at, width // 2) for at in _along(count, width, dice)],
    "upright": lambda count, width, dice: [(width // 2, at) for at in _along(count, width, dice)],
    "parabola": lambda count, width, dice: [
        (at, at * at // max(1, width)) for at in _along(count, width, dice)
    ],
    "circle": _circle,
    "lattice": _lattice,
    "clusters": _clusters,
    "border": _border,
    "cross": _cross,
}


def square_for(span: Span, pattern: Pattern, least_width: int, dice: Dice) -> tuple[int, int]:
    """The start and the width of the part of the range that the pattern's distribution covers."""
    if pattern.foreground in ("any", "ends"):
        return span.low, span.high - span.low
    drawn = distributions.draw(pattern.foreground, replace(span, cells=least_width + 1), 40, dice)
    width = min(span.high - span.low, max(least_width, max(drawn) - min(drawn)))
    return min(min(drawn), span.high - width), width


def build_points(field: Points, count: int, span: Span, pattern: Pattern, dice: Dice) -> list[Point]:
    """The placing `ends` sorts them, and `back` does so in reverse."""
    if not count:
        return []
    if span.low > span.high:
        raise DeadEndError(f"the range of {field.name} is empty")
    if pattern.shape == "noise":
        cells = distributions.draw(pattern.foreground, replace(span, cells=2 * count), 2 * count, dice)
    elif pattern.shape in POINT_SHAPES:
        start, width = square_for(span, pattern, isqrt(count) + 1, dice)
        cells = [start + one for one in chain(*POINT_SHAPES[pattern.shape](count, width, dice))]
    else:
        raise UnknownPickError(pattern.shape)
    cells = made_distinct(span, cells) if field.distinct else cells
    points = list(zip(cells[::2], cells[1::2], strict=True))
    if pattern.placing in ("ends", "back"):
        return sorted(points, reverse=pattern.placing == "back")
    return dice.shuffled(points)


def made_distinct(span: Span, cells: list[int]) -> list[int]:
    """Moves each repeated point to the next free place: up its column, and then on to the next."""
    side = span.high - span.low + 1
    if len(cells) > 2 * side * side:
        raise DeadEndError(f"{span.low}..{span.high} has fewer than {len(cells) // 2} different points")
    next_to_try: dict[int, int] = {}  # for each place that is taken
    moved: list[int] = []
    for x, y in zip(cells[::2], cells[1::2], strict=True):
        place, passed = (x - span.low) * side + y - span.low, []
        while place in next_to_try:
            passed.append(place)
            place = next_to_try[place]
        next_to_try.update(dict.fromkeys([*passed, place], (place + 1) % (side * side)))
        moved += (span.low + place // side, span.low + place % side)
    return moved
