"""Hypothesis strategies. They draw recipes, not cells: a 200×200 grid would not fit in Hypothesis' buffer."""

from collections.abc import Iterable, Sequence
from functools import partial

from hypothesis import strategies as st

from judge.generate.plan.large_tests import largest_sizes
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import DENSITIES, random_recipe
from judge.generate.plan.selection import build
from judge.generate.recipe import MAX_VALUES, GeneratorCall, Recipe
from judge.generate.user_generators import Generator
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem


def recipes(
    survey: InputParameters, scales: Sequence[int], rounds: str = "~4:12"
) -> st.SearchStrategy[Recipe]:
    """Recipes of about `scales` cells. Half are noise, which catches the most faults of logic."""
    shapes = st.just(0) | st.integers(1, 120)
    knobs = st.sampled_from(scales), shapes, st.sampled_from(DENSITIES), st.integers(0, 999_999)
    return st.builds(partial(random_recipe, survey, rounds=rounds), *knobs)


def sources(
    survey: InputParameters | None, generators: Iterable[Generator]
) -> st.SearchStrategy[Recipe | GeneratorCall]:
    """Recipes of any size, and orders for generators.py. Size is one integer, which `target` can climb."""
    own = [generator.strategy() for generator in generators]
    if survey is None:
        return st.one_of(own)
    largest = largest_sizes(survey)
    most_bits = max(5, survey.values(largest, MAX_VALUES).bit_length())

    def sized(bits: int, shape: int, density: int, seed: int) -> Recipe:
        recipe = random_recipe(survey, 1 << bits, shape, density, seed, "~1:3")
        return recipe.but(largest) if bits == most_bits else recipe

    knobs = st.integers(4, most_bits), st.integers(0, 60), st.integers(1, 99), st.integers(0, 999_999)
    return st.one_of(st.builds(sized, *knobs), *own)


def valid_inputs(problem: Problem, most_cells: int = 400) -> st.SearchStrategy[str]:
    """Inputs that meet the problem's `input` and `require`, of up to about `most_cells` cells to a field.

    They shrink towards small sizes. The promises of `output` are not checked: that takes the reference.
    """
    if problem.spec is None:
        raise ProblemError(
            "the problem does not describe its input",
            Location(str(problem.root)),
            "Add `input` to problem.yaml.",
        )
    survey = InputParameters(problem.spec)
    scales = [side * side for side in (1, 2, 3, 4, 6, 10, 20, 50, 200, 1000) if side * side < most_cells]
    built = recipes(survey, [*scales, most_cells], "~1:4").map(partial(build, survey))
    return built.filter(bool).map(bytes.decode)
