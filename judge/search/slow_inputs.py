"""Climbing to a slow input at a size where trials are cheap, and then building it at the largest size."""

import sys
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import median

from judge.generate.answers import MAX_TRACED_BYTES
from judge.generate.corpus import Score
from judge.generate.dice import Dice
from judge.generate.observers import MOST_WORK
from judge.generate.plan.large_tests import large_tests
from judge.generate.plan.largest_sizes import largest_sizes
from judge.generate.plan.parameters import Collection, InputParameters, Picks
from judge.generate.plan.random_recipes import mutate_recipe
from judge.generate.recipe import MAX_VALUES, Pattern, Recipe

_STARTS = 8
_PLANNED_TESTS = 40
_MIN_GROWTH = 2  # a largest input that is no larger than this, against a trial, can be searched directly
_GAIN = 1.25  # a smaller one is not worth another input of the largest size
_RESTART_CHANCE = 0.3
# These words mean the same at every size, which `~100` would not.
_NUMBER_PICKS = ("min", "max", "half", "low", "high", "above-min", "below-max")
_SHARES = (1.0, 1.0, 0.5, 0.5, 0.1, 0.0)


@dataclass(frozen=True, slots=True)
class Yardstick:
    """A measure of work, and the trials on which it can be read."""

    label: str  # of the observers' score
    values: int  # in a trial, at most
    unusual: float  # so many times the usual work is worth an input of the largest size
    noise: float  # a difference up to here says nothing
    patience: int  # trials without a gain, after which a climb has ended
    most_bytes: int = sys.maxsize  # of a trial on which it can be read


# Steps are exact even on a small input, but only time shows the work that a library does.
YARDSTICKS = (
    Yardstick(MOST_WORK, 600, unusual=4, noise=0, patience=25, most_bytes=MAX_TRACED_BYTES),
    Yardstick("time", 16_000, unusual=2, noise=15, patience=12),
)


@dataclass(frozen=True, slots=True)
class _Plan:
    """An input of no particular size."""

    contents: Picks
    shares: Mapping[str, float]  # for each size, a part of the largest that it could have


class SlowInputs:
    """Proposes recipes one at a time. The caller gives each one's scores to `note`, before it asks again."""

    def __init__(
        self, parameters: InputParameters, yardstick: Yardstick, dice: Dice, leads: list[_Plan]
    ) -> None:
        self._yardstick = yardstick
        self.is_at_full_size = False  # the last recipe was not a trial
        self._last_work = 0.0  # 0 if it was not measured
        self._parameters, self._dice = parameters, dice
        self._leads = leads  # the plans that any climber has grown
        self._seed = dice.seed()
        self._trial_values = min(yardstick.values, yardstick.most_bytes // parameters.widest_cell_bytes)
        self._trial_sizes = largest_sizes(parameters, self._trial_values)
        self._full_sizes = largest_sizes(parameters)
        self._known: dict[str, float] = {}
        self._planned: list[Picks] = []

    @property
    def can_grow(self) -> bool:
        largest = self._parameters.values(self._full_sizes, MAX_VALUES)
        return bool(self._parameters.collections) and largest > _MIN_GROWTH * self._trial_values

    def note(self, scores: Mapping[str, Score]) -> None:
        self._last_work = scores.get(self._yardstick.label, (0,))[0]

    def recipes(self) -> Iterator[Recipe | bytes]:
        """Yields trials, and the best of a climb at full size if it took far more work than is usual.

        Empty bytes stand for a trial that has been run before.
        """
        tests = large_tests(self._parameters, self._dice, _PLANNED_TESTS, 100 * MAX_VALUES)
        self._planned = [self._contents(recipe) for test in tests for recipe in test.options]
        usual: list[float] = []
        best, most, most_grown = _Plan({}, {}), 0.0, 0.0
        leads_tried = 0
        while True:
            if len(self._leads) > leads_tried:  # what gets a program far by one measure may help the other
                best, leads_tried = self._leads[-1], len(self._leads)
                most = (yield from self._tried(best)) if usual else 0
            elif not most or self._dice.chance(_RESTART_CHANCE):
                most = 0
                for contents in self._dice.choices(self._planned, _STARTS):
                    work = yield from self._tried(_Plan(contents, {}))
                    usual += [work] if work else []
                    if work > most:
                        best, most = _Plan(contents, {}), work
            if most:
                best, most = yield from self._climbed(best, most)
                if (
                    most
                    > max(self._yardstick.unusual * median(usual), _GAIN * most_grown) + self._yardstick.noise
                ):
                    self._leads.append(best)
                    leads_tried = len(self._leads)
                    most_grown, self.is_at_full_size = most, True
                    yield self._recipe(best, self._full_sizes)
                    self.is_at_full_size = False

    def _climbed(self, best: _Plan, most: float) -> Generator[Recipe | bytes, None, tuple[_Plan, float]]:
        in_vain = 0
        while in_vain < self._yardstick.patience:
            plan = self._changed(best)
            if self._dice.chance(0.25):  # some changes pay only together
                plan = self._changed(plan)
            work = yield from self._tried(plan)
            in_vain = 0 if work > _GAIN * most + self._yardstick.noise else in_vain + 1
            if work >= most:
                best, most = plan, work
        return best, most

    def _tried(self, plan: _Plan) -> Generator[Recipe | bytes, None, float]:
        recipe = self._recipe(plan, self._trial_sizes)
        key = repr(sorted(recipe.picks.items()))
        if self._known.get(key):
            yield b""
        else:
            yield recipe
            self._known[key] = self._last_work
        return self._known[key]

    def _recipe(self, plan: _Plan, largest: Picks) -> Recipe:
        sizes = dict(largest)
        if plan.shares:
            solved = self._parameters.solved_sizes(largest)
            sizes |= {
                key: f"~{max(1, round(share * solved.get(key, 1)))}"
                for key, share in plan.shares.items()
                if share < 1
            }
        return Recipe(self._seed, sizes | plan.contents)

    def _contents(self, recipe: Recipe) -> Picks:
        left_out = {size.key for size in self._parameters.sizes} | set(self._parameters.repeats)
        return {key: word for key, word in recipe.picks.items() if key not in left_out}

    def _changed(self, plan: _Plan) -> _Plan:
        sizes = [size.key for size in self._parameters.sizes if size.role != "rounds"]
        if len(sizes) > 1 and self._dice.chance(0.15):
            share = {self._dice.choice(sizes): self._dice.choice(_SHARES)}
            return replace(plan, shares={**plan.shares, **share})
        return replace(plan, contents=plan.contents | self._other_contents(plan))

    def _other_contents(self, plan: _Plan) -> Picks:
        parameters, dice = self._parameters, self._dice
        numbers = [single.key for single in parameters.singles] + parameters.counts
        lists = [one for one in parameters.collections if one.family in ("list", "text")]
        move = dice.choice(("number", "end", "end", "order", "order", "planned", "planned", "random"))
        if move == "number" and numbers:
            return {dice.choice(numbers): dice.choice(_NUMBER_PICKS)}
        if move == "end" and lists:  # an amount at its end often keeps a program from stopping early
            one = dice.choice(lists)
            end = dice.choice(one.symbols or ("min", "max"))
            return {one.key: str(Pattern("flat", end, end))}
        if move == "order" and lists:  # a search of one list for the values of another depends on both orders
            return {one.key: self._in_order(one) for one in dice.sample(lists, min(2, len(lists)))}
        if move == "random":
            return self._contents(mutate_recipe(parameters, Recipe(0, plan.contents), dice))
        planned = dice.choice(self._planned)
        return {key: word for key, word in planned.items() if dice.chance(0.5)}

    def _in_order(self, collection: Collection) -> str:
        values = "any" if collection.symbols or collection.family == "text" else "steps"
        return str(Pattern(self._dice.choice(("sorted", "sorted", "reversed")), values, values))


def climbers(parameters: InputParameters, dice: Dice) -> list[SlowInputs]:
    """Returns one for each yardstick whose trials are well below the largest size."""
    leads: list[_Plan] = []
    every = (SlowInputs(parameters, yardstick, dice, leads) for yardstick in YARDSTICKS)
    return [climber for climber in every if climber.can_grow]
