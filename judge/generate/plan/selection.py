"""Choosing a spec's tests from many candidates, by what the reference answers to them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from judge.fields.text import render
from judge.generate.dice import Dice
from judge.generate.expand.blocks import expand
from judge.generate.plan.boundary_tests import PlannedTest, boundary_tests
from judge.generate.plan.large_tests import affordable, large_tests
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import mutate_recipe
from judge.generate.recipe import DeadEndError, Pattern, Recipe
from judge.model.errors import ProblemError

# The reference's answers; None where one breaks a promise of `output`, which makes the input invalid.
Oracle = Callable[[Sequence[bytes]], list[bytes | None]]

SCALES = (30, 16, 50, 9, 100, 25, 200, 40, 70, 6, 12, 900)
_NUMBER = re.compile(rb"(?<!\S)-?[0-9]{1,40}(?:\.[0-9]{1,40})?(?!\S)")


def build(survey: InputParameters, recipe: Recipe) -> bytes:
    """The recipe's input, or nothing if the rules leave it none."""
    try:
        return render(survey.spec.input, expand(survey.layout, recipe))
    except DeadEndError:
        return b""


def check_satisfiable(survey: InputParameters) -> None:
    """Raises ProblemError, at the rule that is in the way, if no input can be built."""
    errors = []
    for seed, word in enumerate(("~6", "min", "~40", "magnitude")):
        picks = {size.key: word for size in survey.sizes} | {
            one.key: "magnitude" for one in survey.parameters
        }
        try:
            expand(survey.layout, Recipe(seed, picks))
        except DeadEndError as error:
            errors.append(error)
        else:
            return
    rules = [error.rule for error in errors if error.rule] or list(survey.layout.rules)
    raise ProblemError(
        f"found no input that meets the spec: {errors[0]}",
        rules[0].location if rules else None,
        "Check this against the ranges and the other rules. "
        "If such inputs exist but are rare, build them in generators.py.",
    )


def numbers_in(answer: bytes) -> list[float]:
    """The first numbers of an answer."""
    return [float(token) for token in _NUMBER.findall(answer[:20_000])]


@dataclass(frozen=True, slots=True)
class Candidate:
    recipe: Recipe
    data: bytes
    answer: bytes

    def height(self, sign: int) -> tuple[float, float]:
        """How far the answer goes in one direction."""
        numbers = [sign * number for number in numbers_in(self.answer)]
        return (max(numbers), sum(numbers)) if numbers else (-float("inf"), 0)


class Selection:
    """One spec's tests. Only answers decide, never running times, so the choice is the same everywhere."""

    def __init__(self, survey: InputParameters, oracle: Oracle, dice: Dice) -> None:
        self.survey = survey
        self.oracle = oracle
        self.dice = dice
        self.chosen: dict[bytes, tuple[str, Candidate]] = {}
        self.answers: dict[bytes, bytes | None] = {}
        self.pool: dict[bytes, Candidate] = {}  # the small candidates
        self.trials: list[tuple[Candidate, Recipe]] = []  # all of one size, each with its large version
        self.taken: Counter[object] = Counter()  # how many chosen tests have each answer and each trait
        self.shares: Counter[bytes] = Counter()  # how many small candidates have each answer

    def choose(self, quota: int, budget: int) -> list[tuple[str, Candidate]]:
        """About `quota` tests, whose largest ones hold about `budget` values together."""
        from judge.generate.plan.seeded_hypothesis import examples
        from judge.generate.plan.strategies import recipes

        quota = min(quota, max(4, budget // (8 * self.survey.fewest_values() + 1)))  # if no input is small
        drawn = examples(
            recipes(self.survey, SCALES), quota * (2 if self.survey.collections else 1), self.dice.seed()
        )
        self._stock(replace(recipe, seed=self.dice.seed()) for recipe in drawn)
        self._breed_rare_answers(quota)
        small = list(boundary_tests(self.survey, self.dice))
        spare = quota * 3 // 10 - sum(slot.essential for slot in small)
        optional = [slot for slot in small if not slot.essential][: max(0, spare)]
        self._fill([slot for slot in small if slot.essential] + optional)
        self._fill(list(large_tests(self.survey, self.dice, quota // 4, budget)))
        for sign, name in ((1, "largest-answer"), (-1, "smallest-answer")) if quota >= 20 else ():
            self._climb(sign, name, budget)
        self._add_varied(quota)
        return list(self.chosen.values())

    def _answered(self, recipes: Iterable[Recipe]) -> list[Candidate | None]:
        built = [(recipe, build(self.survey, recipe)) for recipe in recipes]
        new = list(dict.fromkeys(data for _, data in built if data and data not in self.answers))
        self.answers.update(zip(new, self.oracle(new) if new else [], strict=True))
        answers = [self.answers.get(data) for _, data in built]
        return [
            None if answer is None else Candidate(recipe, data, answer)
            for (recipe, data), answer in zip(built, answers, strict=True)
        ]

    def _stock(self, recipes: Iterable[Recipe]) -> None:
        for candidate in filter(None, self._answered(recipes)):
            if self.pool.setdefault(candidate.data, candidate) is candidate:
                self.shares[candidate.answer] += 1

    def _breed_rare_answers(self, quota: int) -> None:
        """Where most answers are one -1 or NO, looks for more inputs like those that get another."""
        for answer, count in self.shares.most_common(1):
            rare = [one.recipe for one in self.pool.values() if one.answer != answer]
            rare.sort(key=lambda recipe: -len(build(self.survey, recipe)))
            if rare and 5 * count > 2 * len(self.pool):
                parents = self.dice.choices(rare[: 1 + len(rare) * 2 // 3], quota * 2 // 3)
                self._stock(mutate_recipe(self.survey, parent, self.dice) for parent in parents)

    def _redundancy(self, answer: bytes) -> int:
        """High for an answer that says little: one that many inputs get, or that chosen tests have."""
        return self.taken[answer] + 12 * self.shares[answer] // max(1, len(self.pool))

    def _take(self, name: str, candidate: Candidate) -> None:
        if candidate.data not in self.chosen:
            self.chosen[candidate.data] = name, candidate
            self.taken[candidate.answer] += 1

    def _fill(self, slots: list[PlannedTest]) -> None:
        """Gives each slot the option whose trial has the least stale answer, and that proves valid."""
        trials = iter(self._answered(one for slot in slots for one in slot.trials or slot.options))
        queues: list[tuple[str, list[Recipe]]] = []
        planned: Counter[bytes] = Counter()
        for slot in slots:
            tried = [(next(trials), option) for option in slot.options]
            self.trials += [(trial, option) for trial, option in tried if trial and slot.trials]
            costs = [
                (self._redundancy(trial.answer) + planned[trial.answer]) // (3 if slot.trials else 1)
                if trial
                else 999
                for trial, _ in tried
            ]
            if slot.trials and slot.essential and tried[0][0]:
                costs[0] = -1
            order = sorted(range(len(tried)), key=costs.__getitem__)
            planned.update(trial.answer for trial in [tried[order[0]][0]] if trial)
            queues.append((slot.name, [slot.options[index] for index in order]))
        for _ in range(2):
            results = self._answered(options.pop(0) for _, options in queues)
            for (name, _), candidate in zip(queues, results, strict=True):
                if candidate:
                    self._take(name, candidate)
            queues = [
                queue for queue, candidate in zip(queues, results, strict=True) if queue[1] and not candidate
            ]

    def _climb(self, sign: int, name: str, budget: int) -> None:
        """A short climb among small inputs, and then its summit at the largest size that is affordable."""
        best = max(self.pool.values(), key=lambda one: one.height(sign), default=None)
        if best is None or not numbers_in(best.answer):
            return
        for _ in range(3):
            neighbours = self._answered(mutate_recipe(self.survey, best.recipe, self.dice) for _ in range(8))
            best = max([best, *filter(None, neighbours)], key=lambda one: one.height(sign))
        self._take(name, best)
        if not self.trials:
            return
        sizes, cost = affordable(self.survey, budget // 12)
        shaped = max(self.trials, key=lambda pair: pair[0].height(sign))[1]
        grown = [replace(recipe.but(sizes), edits=()) for recipe in (shaped, best.recipe)]
        rivals = [one for _, one in self.chosen.values()] + list(filter(None, self._answered(grown)))
        best = max(rivals, key=lambda one: one.height(sign))
        if cost <= 2500 and self.survey.spec.output:  # worth a few more steps: `output` names the ends
            neighbours = self._answered(mutate_recipe(self.survey, best.recipe, self.dice) for _ in range(4))
            best = max([best, *filter(None, neighbours)], key=lambda one: one.height(sign))
        self._take(name, best)

    def _pattern(self, candidate: Candidate) -> Pattern:
        keys = [one.key for one in self.survey.collections]
        return Pattern.parse(candidate.recipe.picks[keys[0]].split("|")[0]) if keys else Pattern()

    def _add_varied(self, quota: int) -> None:
        """Fills the quota with the small candidates that are least like the tests so far."""
        traits: dict[bytes, list[tuple[object, float]]] = {}
        for data, candidate in self.pool.items():
            pattern = self._pattern(candidate)
            noise = pattern.shape in ("noise", "scattered")
            traits[data] = [
                (("size", len(data.split()).bit_length() if len(data) < 9 else len(data).bit_length()), 0.25),
                (("shape", pattern.shape), 0.05 if noise else 1.5),
                (("palette", pattern.ground, pattern.figure), 0.3),
                (("density", pattern.density), 0.1),
            ]

        def cost(data: bytes) -> float:
            likeness = sum(self.taken[trait] * weight for trait, weight in traits[data])
            return self._redundancy(self.pool[data].answer) / 2 + likeness

        while len(self.chosen) < quota and (left := [data for data in traits if data not in self.chosen]):
            data = min(left, key=cost)
            shape = self._pattern(self.pool[data]).shape
            size = "small" if len(data) < 150 else "medium"
            self._take(f"{size}-{'random' if shape in ('noise', 'scattered') else shape}", self.pool[data])
            self.taken.update(trait for trait, _ in traits[data])
