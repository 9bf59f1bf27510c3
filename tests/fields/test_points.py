from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.specs import inputs_of, spec_of, why_invalid

from judge.fields.polygons import convexity_flaw, crossing, doubled_area, most_convex_vertices, turn, turns
from judge.fields.text import parse_input
from judge.generate.expand.blocks import expand
from judge.generate.expand.shapes.points import POINT_SHAPES
from judge.generate.expand.shapes.polygons import CONVEX_SHAPES, SIMPLE_SHAPES
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.recipe import Recipe


def polygon_spec(options, count="3..9", of="-9..9"):
    return spec_of(f"input: [{{n: {count}}}, {{p: {{points: n, of: {of}, {options}}}}}]")


def text(points):
    return "\n".join([str(points.count(",") + 1), *points.split(", "), ""])


@pytest.mark.parametrize(
    ("options", "points", "reason"),
    [
        ("polygon: convex", "0 0, 4 0, 4 4, 0 4", None),
        ("polygon: convex", "0 0, 0 4, 4 4, 4 0", None),
        ("polygon: convex", "0 0, 4 0, 1 1, 0 4", "turns the other way at point 3"),
        ("polygon: convex", "0 5, 3 -4, -5 2, 5 2, -3 -4", "goes round more than once"),
        ("polygon: convex", "0 0, 2 0, 4 0, 0 4", "point 2 is in line with its neighbours"),
        ("polygon: convex, collinear: true", "0 0, 2 0, 4 0, 0 4", None),
        ("polygon: convex, collinear: true", "0 0, 1 1, 2 2", "doubles back"),
        ("polygon: convex, order: clockwise", "0 0, 4 0, 0 4", "runs counterclockwise"),
        ("polygon: simple", "0 0, 4 0, 1 1, 0 4", None),
        ("polygon: simple", "0 0, 4 4, 4 0, 0 4", "sides from points 1 and 3 cross"),
        ("polygon: simple", "0 0, 4 0, 4 4, 2 0, 0 4", "point 4 lies on the side from point 1"),
        ("distinct: true", "0 0, 1 2, 0 0", "point 3 repeats point 1"),
        ("distinct: false", "0 0, 1 2, 0 10", "y of point 3 of p is 10, outside -9..9"),
    ],
)
def test_what_is_valid(options, points, reason):
    found = why_invalid(polygon_spec(options), text(points))
    assert reason in found if reason else found is None


def is_simple(polygon):
    def is_on(point, a, b):
        return turn(a, b, point) == 0 and min(a, b) <= point <= max(a, b)

    sides = list(zip(polygon, [*polygon[1:], polygon[0]], strict=True))
    if any(is_on(point, *side) for side in sides for point in polygon if point not in side):
        return False
    return not any(
        turn(*one, other[0]) * turn(*one, other[1]) < 0 and turn(*other, one[0]) * turn(*other, one[1]) < 0
        for one, other in combinations(sides, 2)
    )


@settings(max_examples=1000, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=7, unique=True))
def test_the_sweep_agrees_with_trying_every_pair_of_sides(polygon):
    assert (crossing(polygon) is None) == is_simple(polygon)
    if doubled_area(polygon):
        turns_one_way = min(turns(polygon)) >= 0 or max(turns(polygon)) <= 0
        assert (convexity_flaw(polygon) is None) == (is_simple(polygon) and turns_one_way)


def built(spec, **picks):
    return expand(SizeConstraints(spec.input), Recipe(1, picks))["p"]


@pytest.mark.parametrize("width", [1, 3, 10, 2000, 10**6])
def test_a_convex_polygon_gets_as_many_vertices_as_fit(width):
    spec = polygon_spec("polygon: convex", "3..10^5", f"0..{width}")
    assert len(built(spec, n="max")) == most_convex_vertices(width) > 3.3 * width ** (2 / 3) - 4


@pytest.mark.parametrize(
    ("options", "shapes"),
    [("distinct: true", POINT_SHAPES), ("polygon: simple", CONVEX_SHAPES | SIMPLE_SHAPES)],
)
def test_each_shape_gives_points_of_its_own(options, shapes):
    spec = polygon_spec(options, "200", "-10^9..10^9")
    made = [built(spec, p=shape) for shape in shapes]
    assert all(made.count(points) == 1 and len(points) == 200 for points in made)


@pytest.mark.parametrize(("order", "signs"), [("", {True, False}), (", order: counterclockwise", {True})])
def test_polygons_run_each_way_that_is_allowed(order, signs):
    spec = polygon_spec(f"polygon: simple{order}")
    assert {doubled_area(parse_input(spec, data)["p"]) > 0 for data in inputs_of(spec)} == signs
