"""Planned tests in which fields work together: one is sought in another, or one row is repeated."""

from collections.abc import Iterator
from itertools import islice, product

from judge.generate.dice import Dice
from judge.generate.plan.boundary_tests import PlannedTest
from judge.generate.plan.largest_sizes import largest_sizes, reduced_sizes
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import from_pieces, random_recipe
from judge.generate.recipe import Pattern, Recipe

_PIECES_SCALES = (16, 40, 100, 900)
_MAX_HALVED_VALUES = 1_000_000
_MAX_REPEATED = 4


def pieces_tests(parameters: InputParameters, dice: Dice) -> Iterator[PlannedTest]:
    """Fields that occur in each other several times, overlapping and almost matching."""
    if not parameters.sequences:
        return
    for scale in _PIECES_SCALES:
        options = (
            random_recipe(parameters, scale, dice, "~1:6").but(from_pieces(parameters, dice))
            for _ in range(3)
        )
        yield PlannedTest("pieces", tuple(options))


def near_match_tests(parameters: InputParameters, dice: Dice) -> Iterator[PlannedTest]:
    """Long texts that differ only at their ends, one half as long as the other: a plain search is slowest."""
    texts = [one.key for one in parameters.sequences if one.family == "text" and not one.is_column]
    if len(texts) < 2:
        return
    full = parameters.solved_sizes(largest_sizes(parameters, _MAX_HALVED_VALUES))
    contents = dict.fromkeys(texts, str(Pattern("last", "s0", "s1")))
    for halved in parameters.keys("length")[:2]:
        sizes = {key: f"~{size // 2 if key == halved else size}" for key, size in full.items()}
        yield PlannedTest("large-near-match", (Recipe(dice.seed(), sizes | contents),))


def repeated_row_tests(parameters: InputParameters, dice: Dice) -> Iterator[PlannedTest]:
    """Thousands of times one operation, with an extreme value, on the same place. A few rows ask about it."""
    columns = [one for one in parameters.collections if one.is_column]
    kinds = next((one.symbols for one in columns if one.symbols), ("",))
    amounts = [one for one in columns if not (one.symbols or one.holds_positions)]
    if not amounts or len(amounts) == len(columns):  # then the shapes of a list have such rows already
        return
    extremes = ("max", "min") if any(one.signed for one in amounts) else ("max",)
    for extreme, kind in islice(product(extremes, kinds), _MAX_REPEATED):
        picks = reduced_sizes(parameters) | {single.key: "max" for single in parameters.singles}
        for one in columns:
            value = extreme if one in amounts else "max"
            if one.leads:  # so that a range holds the place
                value = "min"
            picks[one.key] = str(
                Pattern("noise", kind, "any", 3) if one.symbols else Pattern("flat", value, value)
            )
        yield PlannedTest("large-repeated-row", (Recipe(dice.seed(), picks),))
