import hashlib
from itertools import pairwise
from pathlib import Path

import pytest
import yaml
from support.specs import EVERY_KIND, inputs_of, spec_of

from judge.expressions.functions import FUNCTIONS
from judge.fields.text import parse_input
from judge.generate.dice import Dice
from judge.generate.expand.blocks import build, expand
from judge.generate.expand.cells import PLACINGS
from judge.generate.expand.distributions import DISTRIBUTIONS
from judge.generate.expand.shapes.graphs import GRAPHS, TREES
from judge.generate.expand.shapes.grids import MASKS, ORDERINGS, SYMMETRIES
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.expand.size_solver import PICKS, TIES
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import random_recipe
from judge.generate.recipe import Pattern, Recipe

FIXTURES = Path(__file__).parent / "fixtures"
SPECS = yaml.safe_load((FIXTURES / "specs.yaml").read_text())
GRID = "input: [{n: 1..30, m: 1..30}, {g: {grid: [n, m], of: -50..1000}}]"
LIST = "input: [{n: 1..50, k: -9..10^12}, {a: {list: n, of: -10^9..10^9}}]"


def values(text, seed=1, **picks):
    return expand(SizeConstraints(spec_of(text).input), Recipe(seed, picks))


def digest(text, recipes):
    parameters = InputParameters(spec_of(text))
    return hashlib.sha256(b"|".join(build(parameters.constraints, recipe) for recipe in recipes)).hexdigest()[
        :12
    ]


def expansions():
    """A digest for every word that a lock file can hold, and for every way of meeting a rule."""
    found = {}
    for shape in (*MASKS, *ORDERINGS, *SYMMETRIES):
        sizes = ((1, 1), (1, 17), (2, 9), (11, 14), (12, 3))
        recipes = [Recipe(7, {"n": f"~{n}", "m": f"~{m}", "g": f"{shape}/low/any/30"}) for n, m in sizes]
        found[f"shape {shape}"] = digest(GRID, recipes)
    for distribution in (*DISTRIBUTIONS, "s1"):
        found[f"distribution {distribution}"] = digest(
            LIST, [Recipe(7, {"n": "~20", "k": "~90", "a": f"noise/{distribution}/{distribution}"})]
        )
    for word in (*PICKS, *TIES, "~5:50"):
        found[f"pick {word}"] = digest(
            LIST, [Recipe(7, {"n": "~20", "k": word, "a": "noise/positive/positive"})]
        )
    for shape in (*TREES, *GRAPHS):
        recipes = [Recipe(7, {"n": "~20", "m": "~30", "g": f"{shape}/any/any/50/{one}"}) for one in PLACINGS]
        found[f"graph {shape}"] = digest(SPECS["multigraph"], recipes)
    for placing in PLACINGS:
        recipe = Recipe(7, {"n": "~7", "m": "~9", "g": f"noise/s0/s1/30/{placing}/s1/2"})
        found[f"placing {placing}"] = digest(SPECS["markers"], [recipe])
    for style in ("even", "big-first", "big-last"):
        found[f"rounds {style}"] = digest(
            SPECS["rounds"], [Recipe(7, {"t": "~450", "n": "max|~1", "cases": style})]
        )
    for name, text in SPECS.items():
        found[f"spec {name}"] = digest(text, [Recipe(seed, edits=(seed,) * (seed % 2)) for seed in range(4)])
    return found


def test_recipes_expand_as_they_did_when_locks_were_written():
    # Users' lock files depend on these. Add lines for new words; a changed line needs a new lock format.
    assert expansions() == yaml.safe_load((FIXTURES / "expansions.yaml").read_text())


@pytest.mark.parametrize("text", [*SPECS.values(), EVERY_KIND], ids=[*SPECS, "every-kind"])
def test_every_random_recipe_gives_an_input_that_the_reader_accepts(text):
    spec = spec_of(text)
    parameters = InputParameters(spec)
    for number in range(25):
        data = build(parameters.constraints, random_recipe(parameters, 1 + 2 * number, Dice(number), "~1:3"))
        assert data
        parse_input(spec, data)


def test_the_earlier_pick_wins_under_a_limit_on_a_product():
    tall, wide = values(SPECS["product"], n="max", m="max"), values(SPECS["product"], m="max", n="max")
    assert (tall["n"], tall["m"], wide["n"], wide["m"]) == (3000, 1, 1, 3000)


def test_a_number_keeps_off_values_that_would_empty_a_later_range():
    assert values(SPECS["sometimes-empty-range"], n="min")["n"] == 7
    assert values(SPECS["sometimes-empty-range"], k="max")["k"] == 20


def test_the_smallest_grid_grows_just_enough_for_its_markers():
    assert sorted(*values(SPECS["markers"], n="min", m="min")["g"]) == ["E", "S"]


def test_an_empty_list_may_have_an_empty_range():
    assert values(SPECS["list-options"], n="min")["p"] == []


def test_a_tie_takes_its_number_from_the_cells():
    found = values(LIST, n="~9", k="sum", a="noise/positive/positive")
    assert found["k"] == sum(found["a"])


@pytest.mark.parametrize("shape", ["snake", "upright-snake", "spiral", "maze", "walled-snake", "comb"])
@pytest.mark.parametrize("n, m", [(9, 9), (8, 13), (12, 6), (1, 5)])
def test_corridors_are_one_region(shape, n, m):
    grid = values(GRID, n=f"~{n}", m=f"~{m}", g=f"{shape}/zero/one")["g"]
    assert FUNCTIONS["regions"].value(grid, 0) == 1


@pytest.mark.parametrize("shape", ["ramp", "descent", "coil"])
def test_orderings_make_one_path_through_every_cell(shape):
    grid = values(GRID, n="~6", m="~9", g=f"{shape}/steps/steps")["g"]
    cells = sorted((value, r, c) for r, row in enumerate(grid) for c, value in enumerate(row))
    steps = {(b[0] - a[0], abs(b[1] - a[1]) + abs(b[2] - a[2])) for a, b in pairwise(cells)}
    assert steps == {(1, 1)}


def test_one_big_round_leaves_just_enough_for_the_rest():
    rounds = values(SPECS["rounds"], t="~10", n="max", cases="big-first")["cases"]
    assert [one["n"] for one in rounds] == [991] + [1] * 9


def test_a_pattern_is_spelt_without_its_defaults_and_read_back():
    pattern = Pattern("snake", "min", "max", 30)
    assert (str(pattern), Pattern.parse(str(pattern))) == ("snake/min/max/30", pattern)


def test_dice_reach_the_low_bits_of_a_wide_range():
    assert {number % 4 for number in Dice(1).integers(0, 10**18, 50)} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    "field", ["p: {list: n-1, index: i, of: 1..i+1}", "rows: {repeat: n-1, index: i, of: [p: 1..i+1]}"]
)
def test_a_list_of_parents_takes_the_shapes_of_trees(field):
    trees = [list(map(int, data.split()[1:])) for data in inputs_of(spec_of(f"input: [n: 2..200, {field}]"))]
    nodes = range(2, 201)
    assert [node - 1 for node in nodes] in trees and [node // 2 for node in nodes] in trees
    assert [max(1, node - 2) for node in nodes] in trees
