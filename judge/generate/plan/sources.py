"""Sources propose inputs, as recipes or calls of generators.py. Generating and searching share them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, count, islice

from judge.fields.block import Spec
from judge.generate.dice import Dice
from judge.generate.expand.blocks import build
from judge.generate.expand.effort import USUAL_PATIENCE, Effort
from judge.generate.plan.boundary_tests import boundary_tests
from judge.generate.plan.corners import along_the_edge
from judge.generate.plan.large_tests import large_tests
from judge.generate.plan.largest_sizes import largest_sizes
from judge.generate.plan.obstacles import unsatisfiable
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import random_recipe
from judge.generate.plan.related_fields import near_match_tests, repeated_row_tests
from judge.generate.recipe import MAX_VALUES, GeneratorCall, Recipe
from judge.generate.user_generators import Generator

TINY_VALUES = 16
SCALES = (6, 9, 12, 16, 25, 30, 40, 50, 70, 100, 200, 900)  # cells in a small input
_TINY_SCALES = (1, 2, 3, 4, 4, 6, 6, 8, 9, 9, 12, 12, 16, 16, 16)
_TINY_BEFORE_SMALL = 40
_MAX_TESTS_FIRST = 6
_MAX_SMALL_RECIPES = 500


def small_inputs(spec: Spec, max_bytes: int) -> Iterator[bytes]:
    """Different inputs that owe nothing to the tests or to generators.py: tiny, then on the bounds too."""
    parameters, dice = InputParameters(spec), Dice("small inputs")
    if unsatisfiable(parameters):
        return
    tiny, medium = tiny_recipes(parameters, dice), medium_recipes(parameters, dice)
    mixed = chain(islice(tiny, _TINY_BEFORE_SMALL), chain.from_iterable(zip(medium, tiny, strict=False)))
    seen = {b""}
    for recipe in islice(mixed, _MAX_SMALL_RECIPES):
        data = build(parameters.constraints, recipe, Effort(USUAL_PATIENCE))
        if data not in seen and len(data) <= max_bytes:
            seen.add(data)
            yield data


def random_of_scale(parameters: InputParameters, dice: Dice, scale: int, rounds: str) -> Recipe:
    return random_recipe(parameters, scale, dice, rounds, shaped=0.25 if scale <= TINY_VALUES else 0.5)


def tiny_recipes(parameters: InputParameters, dice: Dice) -> Iterator[Recipe]:
    """Growing from one cell. Edits change single cells, so that any tiny input can come up."""
    least = parameters.fewest_values()
    most = max(TINY_VALUES, least + least // 2)
    for number in count():
        scale = dice.choice(_TINY_SCALES[: 2 + number // 4])
        recipe = random_of_scale(parameters, dice, scale, "~1" if dice.chance(0.7) else "~2")
        edits = tuple(dice.seed() for _ in range(dice.choice((0, 0, 0, 1, 2))))
        yield replace(recipe, edits=edits, most_values=most)


def medium_recipes(parameters: InputParameters, dice: Dice) -> Iterator[Recipe]:
    for test in boundary_tests(parameters, dice):
        yield test.options[0]
        yield random_of_scale(parameters, dice, dice.choice(SCALES), "~1:6")
    while True:
        yield random_of_scale(parameters, dice, dice.choice((*SCALES, *SCALES, 400, 2500)), "~1:6")


def large_recipes(parameters: InputParameters, dice: Dice) -> Iterator[Recipe]:
    """The planned shapes at the largest size, between random ones that grow to it."""
    largest = largest_sizes(parameters)
    while True:
        planned = list(large_tests(parameters, dice, 60, 100 * MAX_VALUES))
        planned.sort(key=lambda test: not test.name.startswith(("max-", "corner-")))
        planned[_MAX_TESTS_FIRST:_MAX_TESTS_FIRST] = [
            *repeated_row_tests(parameters, dice),
            *near_match_tests(parameters, dice),
        ]
        for option in range(4):
            for number, test in enumerate(planned):
                yield test.options[option % len(test.options)]
                if number % 3 == 2:
                    grown = random_of_scale(parameters, dice, 4 ** dice.integer(4, 8), "~1:3")
                    yield along_the_edge(parameters, grown.but(largest), dice) if option else grown
        words = ("max", "high", "any", "prime", "square", "power", "below-max")
        picks = {one.key: dice.choice(words) for one in parameters.singles}
        yield random_of_scale(parameters, dice, 100, "~1").but(picks)


def generator_calls(generators: Collection[Generator], dice: Dice) -> Iterator[GeneratorCall]:
    """Yields what the tests get from generators.py, under ever new seeds."""
    while True:
        batches = [replace(one, tests=max(2, one.tests)).calls(dice) for one in generators]
        for turn in range(max(map(len, batches))):
            yield from (batch[turn] for batch in batches if turn < len(batch))
