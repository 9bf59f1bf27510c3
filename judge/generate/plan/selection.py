"""Choosing a spec's tests from many candidates, by what the reference answers to them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from judge.generate.answers import AnswerInputs
from judge.generate.corpus import LARGEST_ANSWER, SMALLEST_ANSWER, Corpus
from judge.generate.dice import Dice
from judge.generate.expand.blocks import expand
from judge.generate.plan.boundary_tests import PlannedTest, boundary_tests
from judge.generate.plan.candidates import Candidate, Candidates
from judge.generate.plan.guided.features import COMMON_SHARE
from judge.generate.plan.guided.literals import Literals
from judge.generate.plan.guided.search import GuidedSearch
from judge.generate.plan.large_tests import large_tests
from judge.generate.plan.largest_sizes import cost_of, largest_sizes, reduced_sizes
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import mutate_recipe, random_recipe
from judge.generate.recipe import DeadEndError, Pattern, Recipe
from judge.model.errors import ProblemError

SCALES = (6, 9, 12, 16, 25, 30, 40, 50, 70, 100, 200, 900)  # cells in a small candidate

# Shares of the quota. Varied small tests take the rest.
_BOUNDARY_SHARE, _LARGE_SHARE = 0.3, 0.25
_GUIDED_SHARE = 0.65  # of what is left after those
_DRAWS_PER_RECIPE = 4  # Hypothesis follows each new example with near copies, which keep its seed
_MAX_REFILLS, _FULL_POOL_SHARE = 3, 0.6
_MIN_QUOTA_TO_CLIMB = 20
_COMMON_PENALTY = 12  # an answer that every candidate gets counts as if so many tests had it already
_TRIAL_DISCOUNT = 3  # a small trial only hints at the large test's answer
_MAX_OPTIONS_BUILT = 2  # for one planned test
_CLIMB_STEPS, _CLIMB_WIDTH = 3, 8
_MAX_CLIMBED_VALUES = 2500  # up to this size, the climb goes on at the largest size
_MAX_SMALL_BYTES = 150  # a test is named `small-` up to here, then `medium-`
# What each earlier test with the same trait costs a candidate, where one with the same answer costs 0.5.
_TRAIT_COSTS = {"size": 0.25, "shape": 1.5, "noise": 0.05, "distributions": 0.3, "density": 0.1}


def check_satisfiable(parameters: InputParameters) -> None:
    """Raises ProblemError, at the rule that is in the way, if no input can be built."""
    errors = []
    singles = {single.key: "magnitude" for single in parameters.singles}
    for seed, word in enumerate(("~6", "min", "~40", "magnitude")):
        try:
            expand(
                parameters.constraints, Recipe(seed, {size.key: word for size in parameters.sizes} | singles)
            )
        except DeadEndError as error:
            errors.append(error)
        else:
            return
    rules = [error.rule for error in errors if error.rule] or parameters.constraints.rules
    raise ProblemError(
        f"found no input that meets the spec: {errors[0]}",
        rules[0].location if rules else None,
        "Check this against the ranges and the other rules. "
        "If such inputs exist but are rare, build them in generators.py.",
    )


class TestSelection:
    """One spec's tests. Answers and branches decide, never times, so the choice is the same anywhere."""

    def __init__(self, parameters: InputParameters, oracle: AnswerInputs, dice: Dice) -> None:
        self.parameters, self.dice = parameters, dice
        self.candidates = Candidates(parameters, oracle)
        self.chosen: dict[bytes, tuple[str, Candidate]] = {}
        self.pool: dict[bytes, Candidate] = {}  # the small candidates
        self.trials: list[Candidate] = []  # the answers of small trials, each under its large recipe
        self.chosen_answers: Counter[bytes] = Counter()
        self.pool_answers: Counter[bytes] = Counter()

    def choose(self, quota: int, budget: int, literals: Literals) -> list[tuple[str, Candidate]]:
        """About `quota` tests, whose largest ones hold about `budget` values together."""
        from judge.generate.plan.seeded_hypothesis import examples
        from judge.generate.plan.strategies import recipes

        parameters = self.parameters
        quota = min(quota, max(4, budget // (8 * parameters.fewest_values() + 1)))  # if no input is small
        wanted = 2 * quota if parameters.collections else quota
        drawn = examples(recipes(parameters, SCALES), _DRAWS_PER_RECIPE * wanted, self.dice.seed())
        unrelated = list({recipe.seed: recipe for recipe in reversed(drawn)}.values())
        self._add_to_pool(replace(recipe, seed=self.dice.seed()) for recipe in unrelated[:wanted])
        self._refill_pool(wanted)
        self._breed_rare_answers(quota)
        boundary = sorted(boundary_tests(parameters, self.dice), key=lambda test: not test.essential)
        essential = sum(test.essential for test in boundary)
        self._take_planned(boundary[: max(essential, int(quota * _BOUNDARY_SHARE))])
        self._take_planned(list(large_tests(parameters, self.dice, int(quota * _LARGE_SHARE), budget)))
        if quota >= _MIN_QUOTA_TO_CLIMB:
            for extreme in (LARGEST_ANSWER, SMALLEST_ANSWER):
                self._take_extreme(extreme, budget)
        self._take_guided(quota, literals)
        self._take_varied(quota)
        return list(self.chosen.values())

    def _add_to_pool(self, recipes: Iterable[Recipe]) -> None:
        for candidate in filter(None, self.candidates.of_recipes(recipes)):
            if candidate.data not in self.pool:
                self.pool[candidate.data] = candidate
                self.pool_answers[candidate.answer] += 1

    def _refill_pool(self, wanted: int) -> None:
        """Where rules, validators or promises drop many candidates: new ones, and some like those kept."""
        for _ in range(_MAX_REFILLS):
            before = len(self.pool)
            if before >= wanted * _FULL_POOL_SHARE or not self.candidates.dropped:
                return
            parents = self.dice.choices(list(self.pool.values()), wanted // 2) if self.pool else []
            scales = self.dice.choices((1, 2, 4, *SCALES), wanted - len(parents))
            self._add_to_pool(mutate_recipe(self.parameters, one.recipe, self.dice) for one in parents)
            self._add_to_pool(random_recipe(self.parameters, scale, self.dice, "~1:6") for scale in scales)
            if len(self.pool) == before:
                return

    def _common_answers(self) -> set[bytes]:
        enough = COMMON_SHARE * self.pool_answers.total()
        return {answer for answer, count in self.pool_answers.most_common(1) if count > enough}

    def _breed_rare_answers(self, quota: int) -> None:
        """Where one answer is common, looks for more inputs like the larger ones that get another."""
        common = self._common_answers()
        rare = [one for one in self.pool.values() if one.answer not in common]
        if common and rare:
            larger = sorted(rare, key=lambda one: -len(one.data))[: 1 + len(rare) * 2 // 3]
            parents = self.dice.choices(larger, quota * 2 // 3)
            self._add_to_pool(mutate_recipe(self.parameters, parent.recipe, self.dice) for parent in parents)

    def _redundancy(self, answer: bytes) -> int:
        """High for an answer that says little: one that many inputs get, or that chosen tests have."""
        return self.chosen_answers[answer] + _COMMON_PENALTY * self.pool_answers[answer] // max(
            1, self.pool_answers.total()
        )

    def _take(self, name: str, candidate: Candidate) -> None:
        if candidate.data not in self.chosen:
            self.chosen[candidate.data] = name, candidate
            self.chosen_answers[candidate.answer] += 1

    def _take_planned(self, tests: list[PlannedTest]) -> None:
        """Builds each test's best option, and the next one if that proves invalid."""
        waiting = list(zip(tests, self._ranked_options(tests), strict=True))
        for rank in range(_MAX_OPTIONS_BUILT):
            waiting = [(test, options) for test, options in waiting if rank < len(options)]
            built = self.candidates.of_recipes(options[rank] for _, options in waiting)
            for (test, _), candidate in zip(waiting, built, strict=True):
                if candidate:
                    self._take(test.name, candidate)
            waiting = [pair for pair, candidate in zip(waiting, built, strict=True) if not candidate]

    def _ranked_options(self, tests: list[PlannedTest]) -> list[list[Recipe]]:
        """For each test, its options, the one whose trial has the least redundant answer first."""
        trials = iter(
            self.candidates.of_recipes(recipe for test in tests for recipe in test.trials or test.options)
        )
        expected: Counter[bytes] = Counter()  # the answers that the tests before this one will likely have
        rankings = []
        for test in tests:
            answers = {place: trial.answer for place in range(len(test.options)) if (trial := next(trials))}
            costs = {place: self._redundancy(answer) + expected[answer] for place, answer in answers.items()}
            if test.trials:
                self.trials += [Candidate(test.options[place], b"", answers[place]) for place in answers]
                costs = {place: cost // _TRIAL_DISCOUNT for place, cost in costs.items()}
                if test.essential and 0 in costs:  # the default option is the one that reaches a bound
                    costs[0] = -1
            best_first = sorted(costs, key=costs.__getitem__)
            expected.update(answers[place] for place in best_first[:1])
            invalid = [place for place in range(len(test.options)) if place not in costs]
            rankings.append([test.options[place] for place in best_first + invalid])
        return rankings

    def _take_extreme(self, extreme: str, budget: int) -> None:
        """Hill-climbs among small inputs to an extreme answer, then tries that recipe at a large size."""
        corpus = Corpus(Candidate.extremes, self.pool.values())
        if extreme not in corpus.best:
            return
        for _ in range(_CLIMB_STEPS):
            self._climb(corpus, extreme, _CLIMB_WIDTH)
        self._take(extreme, corpus.best[extreme])
        if not (best_trial := Corpus(Candidate.extremes, self.trials).best.get(extreme)):
            return
        sizes = largest_sizes(self.parameters)
        cost = cost_of(self.parameters, sizes)
        if cost > budget // 12:
            sizes = reduced_sizes(self.parameters)
        grown = self.candidates.of_recipes(
            replace(one.recipe.but(sizes), edits=()) for one in (best_trial, corpus.best[extreme])
        )
        corpus = Corpus(Candidate.extremes, [*(one for _, one in self.chosen.values()), *filter(None, grown)])
        if cost <= _MAX_CLIMBED_VALUES and self.parameters.spec.output:  # which names an end to reach
            self._climb(corpus, extreme, _CLIMB_WIDTH // 2)
        self._take(extreme, corpus.best[extreme])

    def _climb(self, corpus: Corpus[Candidate, str], extreme: str, width: int) -> None:
        start = corpus.best[extreme].recipe
        neighbours = self.candidates.of_recipes(
            mutate_recipe(self.parameters, start, self.dice) for _ in range(width)
        )
        for neighbour in filter(None, neighbours):
            corpus.add(neighbour)

    def _take_guided(self, quota: int, literals: Literals) -> None:
        search = GuidedSearch(self.candidates, literals, self.dice, quota)
        chosen = [candidate for _, candidate in self.chosen.values()]
        room = int((quota - len(chosen)) * _GUIDED_SHARE)
        for name, candidate in search.tests(list(self.pool.values()), chosen, room):
            self._take(name, candidate)
        if common := self._common_answers():  # the varied tests may need more of the other answers
            self.pool |= {one.data: one for one in search.found if one.answer not in common}

    def _take_varied(self, quota: int) -> None:
        """Fills the quota with the small candidates that are least like the tests so far."""
        traits = {data: self._traits(candidate) for data, candidate in self.pool.items()}
        seen: Counter[tuple[str, object]] = Counter()

        def cost(data: bytes) -> float:
            likeness = sum(seen[name, value] * _TRAIT_COSTS[name] for name, value in traits[data].items())
            return self._redundancy(self.pool[data].answer) / 2 + likeness

        while len(self.chosen) < quota and (left := [data for data in traits if data not in self.chosen]):
            data = min(left, key=cost)
            size = "small" if len(data) < _MAX_SMALL_BYTES else "medium"
            self._take(f"{size}-{traits[data].get('shape', 'random')}", self.pool[data])
            seen.update(traits[data].items())

    def _traits(self, candidate: Candidate) -> dict[str, object]:
        collections = self.parameters.collections
        pattern = candidate.recipe.pattern(collections[0].key) if collections else Pattern()
        return {
            "size": len(candidate.data).bit_length(),
            "noise" if pattern.shape in ("noise", "scattered") else "shape": pattern.shape,
            "distributions": (pattern.background, pattern.foreground),
            "density": pattern.density,
        }
