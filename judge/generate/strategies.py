"""Hypothesis strategies. They draw recipes, not cells: a 200×200 grid would not fit in Hypothesis' buffer."""

from collections.abc import Sequence
from functools import partial

from hypothesis import strategies as st

from judge.generate.candidates import build
from judge.generate.recipe import Recipe
from judge.generate.sketch import DENSITIES, sketch
from judge.generate.survey import Survey
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem


def recipes(survey: Survey, scales: Sequence[int], rounds: str = "~4:12") -> st.SearchStrategy[Recipe]:
    """Recipes of about `scales` cells. Half are noise, which catches the most faults of logic."""
    shapes = st.just(0) | st.integers(1, 120)
    knobs = st.sampled_from(scales), shapes, st.sampled_from(DENSITIES), st.integers(0, 999_999)
    return st.builds(partial(sketch, survey, rounds=rounds), *knobs)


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
    survey = Survey(problem.spec)
    scales = [side * side for side in (1, 2, 3, 4, 6, 10, 20, 50, 200, 1000) if side * side < most_cells]
    built = recipes(survey, [*scales, most_cells], "~1:4").map(partial(build, survey))
    return built.filter(bool).map(bytes.decode)
