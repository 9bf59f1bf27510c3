"""What stands in the way of valid inputs: an error where there are none, and a note where few are large."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.expressions.terms import Expression
from judge.generate.dice import Dice
from judge.generate.expand.blocks import expand_to_text
from judge.generate.expand.effort import USUAL_PATIENCE, Effort
from judge.generate.plan.largest_sizes import largest_sizes
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import random_recipe
from judge.generate.recipe import MAX_VALUES, DeadEndError, Recipe
from judge.model.errors import ProblemError

_MAX_TRIES, _MAX_WORK = 60, 12_000_000  # to find a first input
_USUAL_VALUES = 400_000
SCRIPT_SECONDS = 30  # in rules.py, for all the tests of a spec with up to so many values


@dataclass(slots=True)
class Obstacles:
    """Why some recipes gave no test."""

    rules: Counter[Expression | None] = field(default_factory=Counter)
    rejected: int = 0  # by a validator, or for their answers
    costly: Expression | None = None  # it was met, but with work that later recipes then lacked

    def total(self) -> int:
        return self.rules.total() + self.rejected

    def explanation(self, rejection: str) -> str:
        """The most common one, and the remedy. `rejection` says what the oracle objects to."""
        if self.rejected > self.rules.total():
            return (
                f"The others were dropped: each {rejection}. "
                "State the promise under `require`, or build such inputs in generators.py."
            )
        rule = next((rule for rule, _ in self.rules.most_common() if rule), self.costly)
        if rule is None:
            return "The generator cannot meet the spec at that size. Build such inputs in generators.py."
        if _is_script(rule):
            return f"{rule.text} rejects the others. {_remedy(rule)}"
        return f'The generator cannot meet the rule "{rule.text}" at that size. {_remedy(rule)}'


class Shortfall(NamedTuple):
    """Most large tests could not be built at their size."""

    built: int
    planned: int
    largest_values: int  # in the largest that could be built, roughly; 0 if none
    wanted_values: int
    obstacles: Obstacles

    def message(self, rejection: str) -> str:
        if self.built:
            fact = f"only {self.built} of {self.planned} large tests could be built at full size"
        else:
            size = f", of up to about {self.largest_values:,} values" if self.largest_values else ""
            fact = f"only small tests could be built{size}; the spec allows {self.wanted_values:,} values"
        return f"{fact}. Slow programs may pass. {self.obstacles.explanation(rejection)}"


def _is_script(rule: Expression) -> bool:
    return rule.location is not None and rule.location.path.endswith(".py")


def _remedy(rule: Expression) -> str:
    if _is_script(rule):
        return "Give it a function repair(fields, dice) that makes an input valid, or use generators.py."
    return "Build such inputs in generators.py, or move the rule to rules.py and add a repair function."


def unsatisfiable(parameters: InputParameters) -> ProblemError | None:
    """An error at the rule that is in the way, if no input can be built."""
    errors, work = [], 0
    for recipe in _first_recipes(parameters):
        effort = Effort(2 * USUAL_PATIENCE)
        try:
            expand_to_text(parameters.constraints, recipe, effort)
        except DeadEndError as error:
            errors.append(error)
        else:
            return None
        work += effort.extra(is_built=False)
        if work > _MAX_WORK:
            break
    rules = [error.rule for error in errors if error.rule] or parameters.constraints.rules
    hint = "Check this against the ranges and the other rules. "
    if rules and _is_script(rules[0]):
        hint += _remedy(rules[0])
    else:
        hint += "If such inputs exist but are rare, build them in generators.py."
    place = rules[0].location if rules else None
    return ProblemError(f"found no input that meets the spec: {errors[0]}", place, hint)


def _first_recipes(parameters: InputParameters) -> Iterator[Recipe]:
    singles = {single.key: "magnitude" for single in parameters.singles}
    for seed, word in enumerate(("~6", "min", "~40", "magnitude")):
        yield Recipe(seed, {size.key: word for size in parameters.sizes} | singles)
    dice = Dice("first input")
    for _ in range(_MAX_TRIES):
        yield random_recipe(parameters, dice.choice((2, 4, 9, 16, 50)), dice, "~1")


@contextmanager
def scripts_timed(parameters: InputParameters) -> Iterator[None]:
    """A slow rules.py is an error. To make do with fewer tests would tie the choice to the machine."""
    watches = [script.stopwatch for script in parameters.spec.input.scripts]
    for watch in watches:
        values = parameters.values(largest_sizes(parameters), MAX_VALUES)
        watch.most_seconds = watch.seconds + SCRIPT_SECONDS * max(1, values // _USUAL_VALUES)
    try:
        yield
    finally:
        for watch in watches:
            watch.most_seconds = math.inf
