"""The planned large tests: the largest sizes in telling shapes, and sizes that are large in one way only.

Each test has a few options, which differ in the roles of the symbols and in the other numbers. The
reference's answers to small trials of them decide which one is built.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from judge.fields.base import SizeRole
from judge.generate.dice import Dice
from judge.generate.plan import catalogue
from judge.generate.plan.boundary_tests import MAX_APART, PlannedTest
from judge.generate.plan.catalogue import A, B, LargeTest
from judge.generate.plan.corners import corners
from judge.generate.plan.largest_sizes import cost_of, largest_sizes, reduced_sizes
from judge.generate.plan.parameters import Collection, InputParameters, Picks
from judge.generate.recipe import MAX_VALUES, Pattern, Recipe

_MIN_FULL_TESTS = 3  # of the largest size, whatever they cost
_SHARED_SHAPES = 5  # all collections take the first few shapes together, so that their extremes meet
_MIN_CORNER_VALUES = 500_000  # what the second test of a corner may hold when the budget is spent
_MAX_SHORT_RANGE = 24  # the trial of a size up to here is half of its range
_TRIAL_SIZES: dict[SizeRole, str] = {
    "side": "~13",
    "length": "~41",
    "word": "~5",
    "nodes": "~21",
    "edges": "~40",
    "rounds": "~1",
}
_SPARSE_SHAPES = ("path", "star", "cycle", "broom", "binary")  # more edges would hide these
# Options take these in turn.
_SINGLE_PICKS = ("half", "any", "max", "min", "part", "magnitude", "~2", "pair", "below-max")
_COUNT_PICKS = ("min", "any", "max")
_PLACINGS = ("ends", "ends", "back", "any")
# Shapes take these kinds of query in turn. In a tree or a graph, a low and a high node are seldom far apart.
_RANGE_QUERIES = ("random", "wide", "wide")
_NODE_QUERIES = ("random", "wide", "random")
# The catalogue's shapes that the tests with one large size choose among. They alternate between these orders.
_UNEVEN_SHAPES = ((3, 0, 1), (0, 1, 3))


class _Option(NamedTuple):
    shape: int  # its place in the catalogue
    number: int  # 0 is the default


def trial_sizes(parameters: InputParameters) -> Picks:
    return {
        size.key: _TRIAL_SIZES[size.role] if size.high > _MAX_SHORT_RANGE else "half"
        for size in parameters.sizes
    }


def large_tests(
    parameters: InputParameters, dice: Dice, quota: int, budget: int, most_values: int = MAX_VALUES
) -> Iterator[PlannedTest]:
    """Of the largest size while `budget` values last, and then of a reduced size.

    A lower `most_values` gives the same tests in the same order, but smaller.
    """
    if not parameters.collections:
        return

    def planned(name: str, sizes: Picks, options: list[_Option], most: int, essential: bool) -> PlannedTest:
        recipes = [
            Recipe(dice.seed(), sizes | _contents(parameters, one) | sizes, most_values=most)
            for one in options
        ]
        small = trial_sizes(parameters) | {key: word for key, word in sizes.items() if word == "~1"}
        return PlannedTest(name, tuple(recipes), tuple(recipe.but(small) for recipe in recipes), essential)

    largest = largest_sizes(parameters)
    full, reduced = largest_sizes(parameters, most_values), reduced_sizes(parameters, most_values)
    full_cost = cost_of(parameters, full)
    uneven = list(_one_size_large(parameters))
    for number, (name, sizes, essential) in enumerate(uneven):
        most = MAX_VALUES if essential else max(full_cost, budget // 4)
        budget -= parameters.values(sizes, most)
        if essential or number < quota // 2:
            options = [_Option(shape, 0) for shape in _UNEVEN_SHAPES[number % 2]]
            yield planned(
                name if full == largest else "large", sizes, options, min(most, most_values), essential
            )

    lead = _by_importance(parameters)[0]
    shapes, tied = _shapes(lead), corners(parameters)
    at_random = next((index for index, shape in enumerate(shapes) if shape.name == "random"), 0)
    for name, sizes in tied:
        yield planned(
            f"{name}-random", sizes, [_Option(at_random, 0), _Option(at_random, 1)], most_values, True
        )
        options = [_Option(index, 0) for index in range(_SHARED_SHAPES) if index != at_random]
        yield planned(name, sizes, options, min(most_values, max(budget // 4, _MIN_CORNER_VALUES)), False)
        budget -= cost_of(parameters, sizes)

    for index, shape in enumerate(shapes[: max(_MIN_FULL_TESTS, quota - len(uneven) - len(tied))]):
        essential = index < _MIN_FULL_TESTS
        sizes = full if essential or budget >= full_cost else reduced
        name = f"{'max' if sizes == largest else 'large'}-{shape.name}"
        budget -= full_cost
        if lead.family == "graph" and shape.patterns[0].shape in _SPARSE_SHAPES:
            nodes = parameters.number(sizes, "nodes")
            edges = nodes if shape.patterns[0].shape == "cycle" else nodes - 1
            sizes = sizes | dict.fromkeys(parameters.keys("edges"), f"~{edges}")
        option_count = _option_count(parameters, lead) if shape.has_options else 1
        options = [_Option(index, number) for number in range(option_count)]
        yield planned(name, sizes, options, MAX_VALUES, essential)


def _one_size_large(parameters: InputParameters) -> Iterator[tuple[str, Picks, bool]]:
    """Names, sizes, and whether each is essential. Earlier picks win where sizes share a limit."""
    if len(parameters.sizes) > 1:
        for size in parameters.sizes[:MAX_APART]:
            small = "~1:6" if size.role == "rounds" else "~1"
            others = {other.key: small for other in parameters.sizes if other is not size}
            yield f"{size.key}-max", {size.key: "max"} | others, True
    sides = parameters.keys("side")
    for side in sides:
        if narrow := {other: "~3:7" for other in sides if other != side}:
            yield f"{side}-long", narrow | {side: "max"}, False
    for repeat in parameters.repeats:
        most_rounds = dict.fromkeys(
            [*parameters.keys("rounds"), *(one.key for one in parameters.sizes)], "max"
        )
        yield "max-rounds", most_rounds, False
        yield "big-then-small", most_rounds | {repeat: "big-first"}, False


def _by_importance(parameters: InputParameters) -> list[Collection]:
    """The first is the one whose shape matters most: a tree, grid or graph, then a list, then a column."""
    return sorted(
        parameters.collections,
        key=lambda one: (
            one.family != "calls",
            not one.holds_parents,
            one.is_column and bool(one.symbols),
            one.is_column,
            one.family in ("list", "text"),
        ),
    )


def _option_count(parameters: InputParameters, lead: Collection) -> int:
    if lead.symbols:
        return 6 if len(lead.symbols) > 2 else 4
    return 3 if parameters.singles else 2


def _shapes(collection: Collection) -> list[LargeTest]:
    if collection.holds_parents:
        return catalogue.PARENTS
    shapes = {
        "list": catalogue.TEXT if collection.symbols else catalogue.LIST,
        "grid": catalogue.SYMBOL_GRID if collection.symbols else catalogue.GRID,
        "text": catalogue.TEXT,
        "tree": catalogue.TREE,
        "graph": catalogue.GRAPH,
        "points": catalogue.POINTS,
        "polygon": catalogue.POLYGON,
        "calls": catalogue.CALLS,
    }[collection.family]
    return [shape for shape in shapes if collection.signed or shape.name != "negative"]


def _shape(collection: Collection, option: _Option) -> LargeTest:
    shapes = _shapes(collection)
    return shapes[option.shape % len(shapes)]


def _contents(parameters: InputParameters, option: _Option) -> Picks:
    """The picks for all but the sizes."""
    lead, *others = _by_importance(parameters)
    picks = {lead.key: str(_with_symbols(lead, option))}
    picks |= {other.key: str(_beside(lead, other, option)) for other in others}
    stated = _shape(lead, option).singles if option.number == 0 else ""
    for place, single in enumerate(parameters.singles):
        turn = option.shape + 2 * option.number + 4 * place  # so that shapes, options and fields all differ
        picks[single.key] = stated or _SINGLE_PICKS[turn % len(_SINGLE_PICKS)]
    positions = [single.key for single in parameters.singles if single.is_position]
    if len(positions) > 1 and option.number == 0 and option.shape % 2 == 0:  # a start and a goal, far apart
        picks |= {key: "min" if 2 * place < len(positions) else "max" for place, key in enumerate(positions)}
    if option.shape >= _MIN_FULL_TESTS and option.number % 2:
        picks |= dict.fromkeys(parameters.counts, _COUNT_PICKS[option.shape % len(_COUNT_PICKS)])
    return picks


def _beside(lead: Collection, other: Collection, option: _Option) -> Pattern:
    """The pattern of a collection that does not lead."""
    if lead.family == "calls" and other.symbols:
        return Pattern()
    if other.is_column and other.symbols:
        first, *rest = other.symbols
        turn = option.number + option.shape // len(catalogue.MIXES)
        second = rest[turn % len(rest)] if rest else first
        return _in_roles(catalogue.MIXES[option.shape % len(catalogue.MIXES)], first, second)
    is_query = other.is_column and not lead.is_column and lead.family != "calls"
    if is_query and other.is_lone_position:
        return catalogue.POSITIONS[option.shape % len(catalogue.POSITIONS)]
    kinds = _NODE_QUERIES if lead.has_edges or lead.holds_parents else _RANGE_QUERIES
    if is_query and kinds[option.shape % len(kinds)] == "random":
        return Pattern()
    if is_query:  # wide ranges cost a program the most
        end = "low" if other.leads else "high"
        return Pattern("noise", end, end)
    if _shape(lead, option).name == _shape(other, option).name == "reversed":
        return Pattern("sorted")  # then no row outdoes another in both fields, and none can be left out
    differs_from_lead = option.shape >= _SHARED_SHAPES and (option.shape + option.number) % 2 == 1
    return _with_symbols(
        other, option._replace(shape=option.shape + 1 + option.number) if differs_from_lead else option
    )


def _with_symbols(collection: Collection, option: _Option) -> Pattern:
    """The catalogue's pattern in the collection's symbols. Odd options give B's role to another symbol."""
    is_odd = option.number % 2 == 1
    symbols = collection.symbols or ("min", "s1" if is_odd else "max")
    if collection.family != "grid":  # a list's symbols are more often amounts than walls: take both ends
        symbols = (symbols[0], *reversed(symbols[1:]))
    first, second, others = symbols[0], symbols[1 % len(symbols)], symbols[2:]
    outlier, turn = "any", option.number
    if others:
        turn = option.number // 2
        outlier = others[(option.shape + turn) % len(others)]
        if is_odd:
            second, outlier = outlier, second
    patterns = _shape(collection, option).patterns
    pattern = _in_roles(patterns[turn % len(patterns)], first, second)
    if collection.has_edges:
        return pattern
    placing = "core" if pattern.shape == "spiral" else _PLACINGS[option.number % len(_PLACINGS)]
    if others and collection.family == "grid" and option.number < len(_PLACINGS):
        return replace(pattern, placing=placing, outlier=outlier, outliers=1)
    return replace(pattern, placing=placing)


def _in_roles(pattern: Pattern, first: str, second: str) -> Pattern:
    roles = {A: first, B: second}
    background, foreground = (roles.get(one, one) for one in (pattern.background, pattern.foreground))
    return replace(pattern, background=background, foreground=foreground)
