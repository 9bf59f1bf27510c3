"""The planned small tests: each bound at both ends, thin grids, and cells that are all alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from judge.generate.dice import Dice
from judge.generate.plan.parameters import InputParameters, Picks
from judge.generate.plan.random_recipes import plain_shape, random_recipe
from judge.generate.recipe import Pattern, Recipe

# So many numbers get tests of their own. Any more reach their bounds only together with the others.
MAX_APART = 8


@dataclass(frozen=True, slots=True)
class PlannedTest:
    """One test to have, and the recipes that could make it."""

    name: str
    options: tuple[Recipe, ...]
    trials: tuple[Recipe, ...] = ()  # each option at a small size, if the options are large
    essential: bool = False  # it reaches a bound, so no quota may drop it


def boundary_tests(parameters: InputParameters, dice: Dice) -> Iterator[PlannedTest]:
    def planned(name: str, picks: Picks, options: int = 1, essential: bool = False) -> PlannedTest:
        bases = (random_recipe(parameters, dice.choice((12, 20, 30)), dice, shaped=0) for _ in range(options))
        return PlannedTest(name, tuple(base.but(picks) for base in bases), essential=essential)

    def sizes(word: str) -> Picks:
        return {size.key: word for size in parameters.sizes}

    def singles(word: str) -> Picks:
        return {single.key: word for single in parameters.singles}

    def cells(values: str) -> Picks:
        return {one.key: str(Pattern(plain_shape(one), values, values)) for one in parameters.collections}

    yield planned("min-all-min", sizes("min") | singles("min") | cells("min"), essential=True)
    yield planned("min-all-max", sizes("~1") | singles("max") | cells("max"), essential=True)
    yield planned("min-random", sizes("~1"), 3, essential=True)
    for key in list(singles(""))[:MAX_APART] + parameters.counts[:MAX_APART]:
        for end in ("min", "max"):
            yield planned(f"{key}-{end}", {key: end}, 3, essential=True)
    if len(parameters.sizes) > 1:
        for size in parameters.sizes[:MAX_APART]:
            yield planned(f"{size.key}-min", {size.key: "min"}, 4, essential=True)
    yield planned("min-all-min", sizes("~1") | singles("max") | cells("min"))
    yield planned("min-all-max", sizes("~1") | singles("min") | cells("max"))
    yield planned("min-all-zero", sizes("~1") | singles("~0") | cells("zero"))
    yield planned("min-random", sizes("min") | cells("small"), 3)
    yield planned("pair", sizes("~2"), 4)
    sides = parameters.keys("side")
    for side in sides:
        if others := [other for other in sides if other != side]:
            yield planned(f"{side}-min", {side: "min"} | dict.fromkeys(others, "~7:12"), 5)
            yield planned(f"{side}-two", {side: "~2"} | dict.fromkeys(others, "~5:9"), 4)
    if not parameters.collections:
        for word in ("max", "below-max", "above-min", "half", "prime", "square", "power"):
            yield planned(word, sizes(word) | singles(word), essential=True)
        for key in list(singles(""))[1:MAX_APART]:  # these differ from `max` where a rule ties the numbers
            yield planned(f"corner-{key}", {key: "max"} | singles("max"), essential=True)
        return
    uniform = ["min", "max", *(parameters.collections[0].symbols[2:] or ["same"])]
    if any(one.signed for one in parameters.collections):
        uniform += ["zero", "negative"]
    for values in uniform:
        yield planned(f"small-all-{values}", cells(values), 2, essential=values in ("min", "max"))
    yield planned("pair", sizes("~2"), 4)
    yield planned("triple", sizes("~3"), 4)
