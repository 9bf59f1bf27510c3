"""Tests that ask thousands of queries of a small structure. Nearly every range and state then comes up."""

from collections.abc import Iterator

from judge.generate.dice import Dice
from judge.generate.plan.boundary_tests import PlannedTest
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import random_recipe
from judge.generate.recipe import Pattern

# The structure's cells, and the distribution of its values and of those that the queries bring.
_STRUCTURES = ((30, "low"), (9, "small"), (120, "tiny"), (60, "modest"))
_QUERIES = "~3000"


def many_queries(parameters: InputParameters, dice: Dice) -> Iterator[PlannedTest]:
    key = parameters.last_table_size
    if not key or all(size.key == key or size.role in ("word", "rounds") for size in parameters.sizes):
        return
    for scale, values in _STRUCTURES:
        picks = {key: _QUERIES}
        for one in parameters.collections:
            if one.is_column and (one.symbols or one.holds_positions):
                picks[one.key] = str(Pattern())
            elif one.family == "list" and not (one.symbols or one.holds_positions):
                picks[one.key] = str(Pattern("noise", values, values))
        options = (random_recipe(parameters, scale, dice, "~1").but(picks) for _ in range(2))
        yield PlannedTest("many-queries", tuple(options))
