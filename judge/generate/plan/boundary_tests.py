"""The planned small tests: each bound at both ends, thin grids, and cells that are all alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from judge.generate.dice import Dice
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import DENSITIES, random_recipe
from judge.generate.recipe import Pattern, Recipe

# So many numbers get tests of their own. Any more reach their bounds only together with the others.
MAX_APART = 8


@dataclass(frozen=True, slots=True)
class PlannedTest:
    """One planned test, and the recipes that could fill it."""

    name: str
    options: tuple[Recipe, ...]
    trials: tuple[Recipe, ...] = ()  # each option at a small size, if the options are large
    essential: bool = False  # it reaches a bound, so no quota may drop it


def _uniform(survey: InputParameters, tone: str) -> dict[str, str]:
    shapes = {"graph": "scattered", "tree": "noise"}
    return {one.key: str(Pattern(shapes.get(one.kind, "noise"), tone, tone)) for one in survey.collections}


def _all(survey: InputParameters, size: str, parameter: str) -> dict[str, str]:
    return {one.key: size for one in survey.sizes} | {one.key: parameter for one in survey.parameters}


def boundary_tests(survey: InputParameters, dice: Dice) -> Iterator[PlannedTest]:
    def slot(name: str, picks: dict[str, str], options: int = 1, essential: bool = False) -> PlannedTest:
        bases = (
            random_recipe(survey, dice.choice((12, 20, 30)), 0, dice.choice(DENSITIES), dice.seed())
            for _ in range(options)
        )
        return PlannedTest(name, tuple(base.but(picks) for base in bases), essential=essential)

    least = {size.key: "min" for size in survey.sizes}
    single = {size.key: "~1" for size in survey.sizes}
    yield slot("min-all-min", _all(survey, "min", "min") | _uniform(survey, "min"), essential=True)
    yield slot("min-all-max", _all(survey, "~1", "max") | _uniform(survey, "max"), essential=True)
    yield slot("min-random", single, 3, essential=True)
    for key in [one.key for one in survey.parameters[:MAX_APART]] + survey.counts[:MAX_APART]:
        for end in ("min", "max"):
            yield slot(f"{key}-{end}", {key: end}, 3, essential=True)
    for size in survey.sizes[:MAX_APART] if len(survey.sizes) > 1 else ():
        yield slot(f"{size.key}-min", {size.key: "min"}, 4, essential=True)
    yield slot("min-all-min", _all(survey, "~1", "max") | _uniform(survey, "min"))
    yield slot("min-all-max", _all(survey, "~1", "min") | _uniform(survey, "max"))
    yield slot("min-all-zero", _all(survey, "~1", "~0") | _uniform(survey, "zero"))
    yield slot("min-random", least | _uniform(survey, "small"), 3)
    yield slot("pair", dict.fromkeys(least, "~2"), 4)
    sides = [size.key for size in survey.sizes if size.role == "side"]
    for side in sides if len(sides) > 1 else ():
        yield slot(f"{side}-min", {side: "min"} | {other: "~7:12" for other in sides if other != side}, 5)
        yield slot(f"{side}-two", {side: "~2"} | {other: "~5:9" for other in sides if other != side}, 4)
    if not survey.collections:
        for word in "max below-max above-min half prime square power".split():
            yield slot(word, _all(survey, word, word), essential=True)
        return
    tones = ["min", "max", *(survey.collections[0].symbols[2:] or ["same"])]
    tones += ["zero", "negative"] * any(one.signed for one in survey.collections)
    for tone in tones:
        yield slot(f"small-all-{tone}", _uniform(survey, tone), 2, essential=tone in ("min", "max"))
    yield slot("pair", dict.fromkeys(least, "~2"), 4)
    yield slot("triple", dict.fromkeys(least, "~3"), 4)
