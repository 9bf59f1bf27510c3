"""Hypothesis strategies. They draw recipes, not cells: a 200×200 grid would not fit in Hypothesis' buffer."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import TypeVar

from hypothesis import strategies as st

from judge.generate.dice import MAX_SEED, Dice
from judge.generate.expand.blocks import build
from judge.generate.plan.largest_sizes import largest_sizes
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import random_recipe
from judge.generate.recipe import MAX_VALUES, GeneratorCall, Recipe
from judge.generate.user_generators import Generator
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem

T = TypeVar("T")

_MAX_DRAWS = 500  # for one recipe; a spec with very many fields would overflow the buffer too


@lru_cache(maxsize=1024)
def _below(count: int) -> st.SearchStrategy[int]:
    """Kept, since Hypothesis takes longer to validate a new strategy than to draw from it."""
    return st.sampled_from(range(count))


class _DrawnDice(Dice):
    """Has Hypothesis draw each choice, so that it can steer and shrink every size, shape and distribution."""

    def __init__(self, draw: st.DrawFn) -> None:
        super().__init__(draw(st.integers(0, MAX_SEED)))
        self._draw, self._draws_left = draw, _MAX_DRAWS

    def integer(self, low: int, high: int) -> int:
        self._draws_left -= 1
        if self._draws_left < 0:
            return super().integer(low, high)
        return low + self._draw(_below(high - low + 1))

    def chance(self, probability: float) -> bool:
        return self.integer(1, 20) > 20 * (1 - probability)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(len(left))]


@st.composite
def recipes(
    draw: st.DrawFn, parameters: InputParameters, scales: Sequence[int], rounds: str = "~4:12"
) -> Recipe:
    """Recipes of about `scales` cells. Half are noise, which catches the most faults of logic."""
    dice = _DrawnDice(draw)
    return random_recipe(parameters, dice.choice(scales), dice, rounds)


def sources(
    parameters: InputParameters | None, generators: Iterable[Generator]
) -> st.SearchStrategy[Recipe | GeneratorCall]:
    """Recipes of any size up to the largest, and calls of generators.py."""
    own = [generator.strategy() for generator in generators]
    if parameters is None:
        return st.one_of(own)
    largest = largest_sizes(parameters)
    most_bits = max(5, parameters.values(largest, MAX_VALUES).bit_length())

    @st.composite
    def sized(draw: st.DrawFn) -> Recipe:
        bits = draw(st.integers(4, most_bits))
        recipe = random_recipe(parameters, 1 << bits, _DrawnDice(draw), "~1:3", shaped=0.9)
        return recipe.but(largest) if bits == most_bits else recipe

    return st.one_of(sized(), *own)


def valid_inputs(problem: Problem, most_cells: int = 400) -> st.SearchStrategy[str]:
    """Inputs that meet the problem's `input` and `require`, of up to about `most_cells` cells to a field.

    They shrink towards small sizes and values.
    The promises of `output` take the reference, and are not checked.
    """
    if problem.spec is None:
        hint = "Add `input` to problem.yaml."
        raise ProblemError("the problem does not describe its input", Location(str(problem.root)), hint)
    parameters = InputParameters(problem.spec)
    scales = [cells for cells in (1, 2, 4, 6, 9, 16, 36, 100, 400, 2500, 40_000) if cells < most_cells]
    built = recipes(parameters, [*scales, most_cells], "~1:4").map(partial(build, parameters.constraints))
    return built.filter(bool).map(bytes.decode)
