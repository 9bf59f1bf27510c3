"""Shapes of polygons. Lock files pin what each one yields: add shapes, never change one.

A shape has exactly `count` vertices within a square from 0 to `width`, or gives up with fewer.
"""

from collections.abc import Callable, Iterable
from itertools import accumulate, islice, pairwise
from math import isqrt

from judge.fields.points import Points
from judge.fields.polygons import Point, doubled_area, shortest_directions, turn, turns
from judge.generate.dice import Dice
from judge.generate.expand.distributions import Span
from judge.generate.expand.shapes.points import made_distinct, square_for
from judge.generate.recipe import DeadEndError, Pattern, UnknownPickError

Shape = Callable[[int, int, Dice], list[Point]]


def _from_sides(sides: Iterable[Point]) -> list[Point]:
    """The convex polygon with these sides, moved to touch both axes. Parallel sides become one."""
    ordered = sorted((side for side in sides if side != (0, 0)), key=_direction)
    xs, ys = (list(accumulate(side[axis] for side in ordered)) for axis in (0, 1))
    left, bottom = min(xs, default=0), min(ys, default=0)
    polygon = [(x - left, y - bottom) for x, y in zip(xs, ys, strict=True)]
    return [vertex for vertex, bend in zip(polygon, turns(polygon), strict=True) if bend] if polygon else []


def _direction(side: Point) -> tuple[bool, int]:
    """Grows with the angle, and is exact for coordinates below 2^64."""
    x, y = side
    is_lower = y < 0 or (y == 0 and x < 0)
    return is_lower, ((x if is_lower else -x) << 132) // (abs(x) + abs(y))


def _some(polygon: list[Point], count: int, dice: Dice) -> list[Point]:
    """Any vertices of a convex polygon make another."""
    if len(polygon) <= count:
        return polygon
    return [polygon[place] for place in sorted(dice.sample(range(len(polygon)), count))]


def _random_convex(count: int, width: int, height: int, dice: Dice) -> list[Point]:
    """Valtr's method: steps that go across and back, paired at random with steps that go up and down."""

    def steps(reach: int, inner: int) -> list[int]:
        stops = sorted(dice.integers(0, reach, inner))
        is_outward = [dice.chance(0.5) for _ in stops]
        out = [stop for stop, outward in zip(stops, is_outward, strict=True) if outward]
        back = [stop for stop, outward in zip(stops, is_outward, strict=True) if not outward]
        return [after - before for before, after in pairwise([0, *out, reach, *reversed(back), 0])]

    inner = count + count // 4  # some sides will be parallel
    sides = zip(steps(width, inner), dice.shuffled(steps(height, inner)), strict=True)
    return _some(_from_sides(sides), count, dice)


def _round(count: int, width: int, dice: Dice) -> list[Point]:
    """Has the most vertices for its size, and is then stretched to fill the square."""
    quarter = list(islice(shortest_directions(), (count + 3) // 4))
    scale = width // sum(x + y for x, y in quarter)
    sides = [side for x, y in quarter for side in ((x, y), (-y, x), (-x, -y), (y, -x))]
    return _some(_from_sides((x * scale, y * scale) for x, y in sides), count, dice)


def _parabola(count: int, width: int, dice: Dice) -> list[Point]:
    last = count - 1
    if last * last > width:
        return []
    return [(at * (width // last), at * at * (width // (last * last))) for at in range(count)]


def _box(count: int, width: int, dice: Dice) -> list[Point]:
    """A square with more vertices along its sides, or half of it."""
    corners = [0, width, 2 * width, 3 * width][:count]
    others = dice.sample(range(min(4 * width, 2**62)), min(count + 4, 4 * width))
    polygon = []
    for place in sorted(list(dict.fromkeys([*corners, *others]))[:count]):
        side, at = divmod(place, width)
        polygon.append(((at, 0), (width, at), (width - at, width), (0, width - at))[side])
    return polygon


def _scattered(count: int, width: int, dice: Dice) -> list[Point]:
    cells = made_distinct(Span(0, width), dice.integers(0, width, 2 * count))
    return sorted(zip(cells[::2], cells[1::2], strict=True))


def _monotone(count: int, width: int, dice: Dice) -> list[Point]:
    """From left to right along the bottom, and back along the top."""
    first, *between, last = _scattered(count, width, dice)
    heights = [turn(first, last, point) for point in between]
    least_upper = 1 if max(heights) > 0 else 0  # points on the dividing line join the side that has no others
    upper = [point for point, height in zip(between, heights, strict=True) if height >= least_upper]
    lower = [point for point, height in zip(between, heights, strict=True) if height < least_upper]
    return [first, *lower, last, *reversed(upper)] if any(heights) else []


def _fan(count: int, width: int, dice: Dice) -> list[Point]:
    """Spikes that one vertex can all see."""
    (left, low), *others = _scattered(count, width, dice)
    others.sort(key=lambda point: _direction((low - point[1], point[0] - left)))
    last_ray = [point for point in others if turn((left, low), point, others[-1]) == 0]
    if len(last_ray) == len(others):
        return []
    return [(left, low), *others[: -len(last_ray)], *reversed(last_ray)]


def _zigzag(count: int, width: int, dice: Dice) -> list[Point]:
    """A saw, whose teeth a level line cuts all at once."""
    teeth = count - 2
    if teeth < 2 or width < max(2, teeth):
        return []
    top = [(at * width // (teeth - 1), width if at % 2 else 1) for at in range(teeth)]
    return [(0, 0), (width, 0), *reversed(top)]


CONVEX_SHAPES: dict[str, Shape] = {
    "oval": lambda count, width, dice: _random_convex(count, width, width, dice),
    "thin": lambda count, width, dice: _random_convex(count, width, min(width, count * count), dice),
    "round": _round,
    "parabola": _parabola,
    "box": _box,
}
SIMPLE_SHAPES: dict[str, Shape] = {"monotone": _monotone, "fan": _fan, "zigzag": _zigzag}


def build_polygon(field: Points, count: int, span: Span, pattern: Pattern, dice: Dice) -> list[Point]:
    """In the pattern's shape, or else in the next that fits. The placing `back` makes it run clockwise."""
    if pattern.shape not in (*CONVEX_SHAPES, *SIMPLE_SHAPES, "noise"):
        raise UnknownPickError(pattern.shape)
    shapes = CONVEX_SHAPES if field.polygon == "convex" else SIMPLE_SHAPES | CONVEX_SHAPES
    tried = [pattern.shape] if pattern.shape in shapes else []
    tried += ["oval", "round", "box"] if field.polygon == "convex" else ["monotone", "fan", "round"]
    least_width = 2 + count * isqrt(count) if field.polygon == "convex" else 2 + count
    start, width = square_for(span, pattern, least_width, dice)
    for name in tried if count >= 3 and width >= 1 else ():
        polygon = shapes[name](count, width, dice)
        if len(polygon) == count and (field.collinear or all(turns(polygon))):
            return _placed(polygon, field, start, width, pattern.placing, dice)
    raise DeadEndError(f"{count} points of {field.name} make no such polygon in its range", field.count)


def _placed(
    polygon: list[Point], field: Points, start: int, width: int, placing: str, dice: Dice
) -> list[Point]:
    """Unless the placing is `ends`, it is mirrored at random and starts at any vertex."""
    is_clockwise = placing == "back"
    if placing not in ("ends", "back"):
        polygon = [(y, x) for x, y in polygon] if dice.chance(0.5) else polygon
        polygon = [(x, width - y) for x, y in polygon] if dice.chance(0.5) else polygon
        first, is_clockwise = dice.integer(0, len(polygon) - 1), dice.chance(0.5)
        polygon = polygon[first:] + polygon[:first]
    if field.order:
        is_clockwise = field.order == "clockwise"
    if (doubled_area(polygon) < 0) != is_clockwise:
        polygon.reverse()
    return [(start + x, start + y) for x, y in polygon]
