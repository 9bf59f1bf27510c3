"""Sizes that a rule such as `n * m <= X` ties together: their region's corners, and moves on its edge."""

from dataclasses import replace

from judge.generate.dice import Dice
from judge.generate.plan.boundary_tests import MAX_APART
from judge.generate.plan.largest_sizes import even_sizes, largest_sizes
from judge.generate.plan.parameters import InputParameters, Picks
from judge.generate.recipe import MAX_VALUES, Recipe

_MAX_CORNERS = 6
_UNLIMITED_VALUES = 10**6 * MAX_VALUES  # so that only the spec's own rules tie sizes


def _free_sizes(parameters: InputParameters) -> list[str]:
    return [size.key for size in parameters.sizes if size.role != "rounds"]


def _first_then_largest(parameters: InputParameters, key: str, word: str, others: list[str]) -> Picks:
    one_round = dict.fromkeys(parameters.keys("rounds"), "~1")
    return {**one_round, key: word} | {other: "max" for other in others if other != key}


def corners(parameters: InputParameters) -> list[tuple[str, Picks]]:
    """Returns each number at its largest, with the sizes as large as the rules then allow, and a name for it.

    There are none unless that gives several sets of sizes.
    """
    sizes = _free_sizes(parameters)
    found: dict[tuple[int, ...], tuple[str, Picks]] = {}
    for others in (sizes, sizes[::-1]):
        for key in [*sizes[:MAX_APART], *(single.key for single in parameters.singles[:MAX_APART])]:
            picks = _first_then_largest(parameters, key, "max", others)
            if solved := parameters.solved_sizes(picks, _UNLIMITED_VALUES):
                found.setdefault(tuple(solved.values()), (f"corner-{key}", picks))
    if len(found) < 2:
        return []
    even = even_sizes(parameters)
    found.setdefault(tuple(parameters.solved_sizes(even).values()), ("corner-even", even))
    found.pop(tuple(parameters.solved_sizes(largest_sizes(parameters)).values()), None)
    return list(found.values())[:_MAX_CORNERS]


def along_the_edge(parameters: InputParameters, recipe: Recipe, dice: Dice) -> Recipe:
    """Returns the recipe with one size changed, and the others as large as the rules then allow."""
    sizes = _free_sizes(parameters)
    if not sizes:
        return recipe
    key = dice.choice(sizes)
    now = max(1, parameters.solved_sizes(dict(recipe.picks), recipe.most_values).get(key, 1))
    word = dice.choice(("max", "magnitude", f"~{2 * now}", f"~{8 * now}", f"~{now // 2}", f"~{now // 8}"))
    moved = recipe.but(_first_then_largest(parameters, key, word, dice.shuffled(sizes)))
    return replace(moved, most_values=MAX_VALUES)
