"""Choosing a spec's tests from many candidates, by what the reference answers to them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile

from judge.generate.answers import AnswerInputs, Mutants
from judge.generate.corpus import Corpus
from judge.generate.dice import Dice
from judge.generate.observers import LARGEST_ANSWER, MOST_WORK, SMALLEST_ANSWER
from judge.generate.plan.boundary_tests import PlannedTest, boundary_tests
from judge.generate.plan.building import SharedBuilding
from judge.generate.plan.candidates import Candidate, Candidates
from judge.generate.plan.guided.features import COMMON_SHARE
from judge.generate.plan.guided.literals import Literals
from judge.generate.plan.guided.search import Findings, GuidedSearch
from judge.generate.plan.large_tests import large_tests
from judge.generate.plan.largest_sizes import cost_of, grown, largest_sizes, reduced_sizes
from judge.generate.plan.many_queries import many_queries
from judge.generate.plan.obstacles import Shortfall
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import mutate_recipe, random_recipe
from judge.generate.plan.records import record_trials
from judge.generate.plan.related_fields import near_match_tests, pieces_tests, repeated_row_tests
from judge.generate.plan.sources import SCALES
from judge.generate.plan.varied_tests import varied_tests
from judge.generate.recipe import MAX_VALUES, Recipe
from judge.model.trace import Measure

Progress = Callable[[str, int], None]  # a stage, and how many inputs it has built
Chosen = Callable[[bytes, bytes], None]  # the input and the answer of a test that has just been chosen

# Shares of the quota. Varied small tests take the rest.
_BOUNDARY_SHARE, _LARGE_SHARE = 0.3, 0.25
_GUIDED_SHARE = 0.7  # of what is left after those
_MAX_REFILLS, _FULL_POOL_SHARE = 3, 0.6
_MIN_QUOTA_TO_CLIMB = 20
_COMMON_PENALTY = 12  # an answer that every candidate gets counts as if so many tests had it already
_TRIAL_DISCOUNT = 3  # a small trial only hints at the large test's answer
_MAX_OPTIONS_BUILT = 2  # for one planned test
_MAX_EXTRA_WORK = 16_000_000  # on the planned tests whose rules are hard to meet; see `Effort`
_SIZE_STEP, _MIN_LARGE_VALUES = 6, 100
_ENOUGH_LARGE_SHARE = 0.4
_MAX_WORKERS, _VALUES_PER_WORKER = 3, 700_000  # a worker takes as long to start as 400,000 values to build
_CLIMB_STEPS, _CLIMB_WIDTH = 3, 8
_MAX_CLIMBED_VALUES = 2500  # up to this size, the climb goes on at the largest size
_RECORDS_US_PER_TEST = 5000
_RECORD_NAMES = {Measure.COUNT: "large-rare-path", Measure.MAGNITUDE: "large-growing-values"}


class TestSelection:
    """One spec's tests. Answers and branches decide, never times, so the choice is the same anywhere."""

    def __init__(
        self, parameters: InputParameters, oracle: AnswerInputs, dice: Dice, progress: Progress, tell: Chosen
    ) -> None:
        self.parameters, self.dice, self._progress = parameters, dice, progress
        self._tell = tell
        self._stage, self._built = "", 0
        self.candidates = Candidates(parameters, oracle, self._tick)
        self.shortfall: Shortfall | None = None
        self.chosen: dict[bytes, tuple[str, Candidate]] = {}
        self.pool: dict[bytes, Candidate] = {}  # the small candidates
        self.trials: list[Candidate] = []  # the answers of small trials, each under its large recipe
        self.small_trials: list[Candidate] = []  # the same, as they were run
        self.planned_trials: list[Candidate] = []  # those of the options that were ranked first
        self.chosen_answers: Counter[bytes] = Counter()
        self.pool_answers: Counter[bytes] = Counter()

    def choose(
        self, quota: int, budget: int, literals: Literals, mutants: Mutants | None, cores: int
    ) -> list[tuple[str, Candidate]]:
        """About `quota` tests, whose largest ones hold about `budget` values together."""
        parameters = self.parameters
        quota = min(quota, max(4, budget // (8 * parameters.fewest_values() + 1)))  # if no input is small
        self._start("small inputs")
        self._fill_pool(2 * quota if parameters.collections else quota)
        self._breed_rare_answers(quota)
        self._start("bounds")
        self._take_bounds(quota)
        if mutants:
            mutants.prepare()
        related = [*repeated_row_tests(parameters, self.dice), *near_match_tests(parameters, self.dice)]
        related = related if quota >= _MIN_QUOTA_TO_CLIMB else []
        large_quota = int(quota * _LARGE_SHARE) - len(related)
        large = self._best_first(list(large_tests(parameters, self.dice, large_quota, budget)))
        climbed = self._climbed_tests(quota, large) if quota >= _MIN_QUOTA_TO_CLIMB else []
        search = GuidedSearch(self.candidates, literals, mutants, self.dice, quota)
        with self._building_ahead(climbed + large + related, cores):
            self._start("rare paths of the reference")
            has_room = len(self.chosen) + len(large) + len(related) + 1 < quota
            findings = search.explore(list(self.pool.values())) if has_room else None
            self._start("large inputs")
        self._take_large(large, large_quota, budget)
        self._take_planned(related, _MAX_EXTRA_WORK // 8)
        self._take_planned([] if self.shortfall else climbed, _MAX_EXTRA_WORK // 8)
        self._start("extreme answers")
        if quota >= _MIN_QUOTA_TO_CLIMB:
            for extreme in (LARGEST_ANSWER, SMALLEST_ANSWER):
                self._take_extreme(extreme, budget)
        if findings:
            self._start("subtle faults")
            self._take_guided(quota, search, findings)
        varied = varied_tests(parameters, self.pool, self.chosen.keys(), self._redundancy)
        for name, candidate in islice(varied, max(0, quota - len(self.chosen))):
            self._take(name, candidate)
        return list(self.chosen.values())

    def _start(self, stage: str) -> None:
        self._stage, self._built = stage, 0
        self.candidates.start_stage()
        self._progress(stage, 0)

    def _tick(self) -> None:
        self._built += 1
        self._progress(self._stage, self._built)

    def _fill_pool(self, wanted: int) -> None:
        from judge.generate.plan.seeded_hypothesis import examples
        from judge.generate.plan.strategies import recipes

        drawn = examples(recipes(self.parameters, SCALES), wanted, self.dice.seed())
        # Hypothesis follows each new example with near copies, which keep its seed. Dice replace those.
        unrelated = list({recipe.seed: recipe for recipe in reversed(drawn)}.values())
        scales = self.dice.choices(SCALES, max(0, wanted - len(unrelated)))
        unrelated += (random_recipe(self.parameters, scale, self.dice) for scale in scales)
        self._add_to_pool(replace(recipe, seed=self.dice.seed()) for recipe in unrelated[:wanted])
        self._refill_pool(wanted)

    def _add_to_pool(self, recipes: Iterable[Recipe]) -> None:
        for candidate in filter(None, self.candidates.of_recipes(recipes)):
            if candidate.data not in self.pool:
                self.pool[candidate.data] = candidate
                self.pool_answers[candidate.answer] += 1

    def _refill_pool(self, wanted: int) -> None:
        """Where rules, validators or promises drop many candidates: new ones, and some like those kept."""
        for _ in range(_MAX_REFILLS):
            before = len(self.pool)
            if before >= wanted * _FULL_POOL_SHARE or not self.candidates.obstacles.total():
                return
            if self.candidates.extra_work > _MAX_EXTRA_WORK:
                return
            parents = self.dice.choices(list(self.pool.values()), wanted // 2) if self.pool else []
            scales = self.dice.choices((1, 2, 4, *SCALES), wanted - len(parents))
            self._add_to_pool(self._neighbours(parents))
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
            self._add_to_pool(self._neighbours(parents))

    def _redundancy(self, answer: bytes) -> int:
        """High for an answer that says little: one that many inputs get, or that chosen tests have."""
        return self.chosen_answers[answer] + _COMMON_PENALTY * self.pool_answers[answer] // max(
            1, self.pool_answers.total()
        )

    def _take(self, name: str, candidate: Candidate) -> None:
        if candidate.data not in self.chosen:
            self.chosen[candidate.data] = name, candidate
            self.chosen_answers[candidate.answer] += 1
            self._tell(candidate.data, candidate.answer)

    def _take_bounds(self, quota: int) -> None:
        boundary = sorted(boundary_tests(self.parameters, self.dice), key=lambda test: not test.essential)
        essential = sum(test.essential for test in boundary)
        boundary = boundary[: max(essential, int(quota * _BOUNDARY_SHARE))]
        self._take_planned(self._best_first(boundary), _MAX_EXTRA_WORK)
        if quota >= _MIN_QUOTA_TO_CLIMB:
            self._take_planned(list(many_queries(self.parameters, self.dice)), _MAX_EXTRA_WORK // 8)
            pieces = list(pieces_tests(self.parameters, self.dice))
            self._take_planned(self._best_first(pieces), _MAX_EXTRA_WORK // 8)

    @contextmanager
    def _building_ahead(self, tests: list[PlannedTest], cores: int) -> Iterator[None]:
        """The other cores build the tests' first options meanwhile, if those are large enough to repay it."""
        parameters, recipes = self.parameters, [test.options[0] for test in tests]
        values = sum(parameters.values(dict(one.picks), one.most_values) for one in recipes)
        workers = min(cores - 1, _MAX_WORKERS, values // _VALUES_PER_WORKER)
        with SharedBuilding(parameters.constraints, recipes) as building:
            for _ in range(0 if parameters.spec.input.scripts else workers):  # rules.py stays in this process
                building.start_worker()
            yield
            self.candidates.built_ahead = building.finish(self._tick)

    def _take_large(self, tests: list[PlannedTest], quota: int, budget: int) -> None:
        """What cannot be built is tried at ever smaller sizes."""
        missing = self._take_planned(tests, _MAX_EXTRA_WORK)
        built, obstacles = len(tests) - len(missing), self.candidates.obstacles
        most = wanted = self.parameters.values(largest_sizes(self.parameters), MAX_VALUES)
        reached = 0
        while missing and (most := most // _SIZE_STEP) >= _MIN_LARGE_VALUES:
            smaller = list(large_tests(self.parameters, self.dice, quota, budget, most))
            left = self._take_planned([smaller[place] for place in missing], _MAX_EXTRA_WORK // 8)
            if len(left) < len(missing):
                reached, missing = max(reached, most), [missing[place] for place in left]
        if built < len(tests) * _ENOUGH_LARGE_SHARE and wanted >= _MIN_LARGE_VALUES:
            self.shortfall = Shortfall(built, len(tests), reached, wanted, obstacles)

    def _take_planned(self, tests: list[PlannedTest], most_work: int) -> list[int]:
        """Builds each test's first option, and the next one if that proves invalid. Returns those left."""
        self.candidates.start_stage()
        missing = list(range(len(tests)))
        for rank in range(_MAX_OPTIONS_BUILT):
            waiting = [place for place in missing if rank < len(tests[place].options)]
            recipes = (tests[place].options[rank] for place in waiting)
            affordable = takewhile(lambda _: self.candidates.extra_work < most_work, recipes)
            for place, candidate in zip(waiting, self.candidates.of_recipes(affordable), strict=False):
                if candidate:
                    self._take(tests[place].name, candidate)
                    missing.remove(place)
        return missing

    def _best_first(self, tests: list[PlannedTest]) -> list[PlannedTest]:
        """With their options in order, the one whose trial has the least redundant answer first."""
        trials = iter(
            self.candidates.of_recipes(recipe for test in tests for recipe in test.trials or test.options)
        )
        expected: Counter[bytes] = Counter()  # the answers that the tests before this one will likely have
        rankings = []
        for test in tests:
            tried = {place: trial for place in range(len(test.options)) if (trial := next(trials))}
            answers = {place: trial.answer for place, trial in tried.items()}
            costs = {place: self._redundancy(answer) + expected[answer] for place, answer in answers.items()}
            if test.trials:
                self.trials += [Candidate(test.options[place], b"", answers[place]) for place in answers]
                costs = {place: cost // _TRIAL_DISCOUNT for place, cost in costs.items()}
                if test.essential and 0 in costs:  # the default option is the one that reaches a bound
                    costs[0] = -1
                self.small_trials += tried.values()
            # Of options that are otherwise alike, a large test takes the one that is the most work.
            work = {
                place: (trial.trace.steps**2).bit_length() if test.trials else 0
                for place, trial in tried.items()
            }
            best_first = [place for *_, place in sorted((costs[one], -work[one], one) for one in costs)]
            expected.update(answers[place] for place in best_first[:1])
            self.planned_trials += [tried[place] for place in best_first[:1] if test.trials]
            invalid = [place for place in range(len(test.options)) if place not in costs]
            rankings.append(replace(test, options=tuple(test.options[one] for one in best_first + invalid)))
        return rankings

    def _take_extreme(self, extreme: str, budget: int) -> None:
        """Hill-climbs among small inputs to an extreme answer, then tries that recipe at a large size."""
        corpus = Corpus(Candidate.observed, self.pool.values())
        if extreme not in corpus.best:
            return
        self._take(extreme, corpus.climb(extreme, partial(self._near, _CLIMB_WIDTH), _CLIMB_STEPS))
        if self.shortfall or not (best_trial := Corpus(Candidate.observed, self.trials).best.get(extreme)):
            return
        sizes = largest_sizes(self.parameters)
        cost = cost_of(self.parameters, sizes)
        if cost > budget // 12:
            sizes = reduced_sizes(self.parameters)
        large = self.candidates.of_recipes(
            replace(grown(self.parameters, one.recipe, sizes), edits=())
            for one in (best_trial, corpus.best[extreme])
        )
        corpus = Corpus(Candidate.observed, [*(one for _, one in self.chosen.values()), *filter(None, large)])
        if cost <= _MAX_CLIMBED_VALUES and self.parameters.spec.output:  # which names an end to reach
            corpus.climb(extreme, partial(self._near, _CLIMB_WIDTH // 2), 1)
        self._take(extreme, corpus.best[extreme])

    def _climbed_tests(self, quota: int, large: list[PlannedTest]) -> list[PlannedTest]:
        """Grows the small trials that take the most steps, or that set a record of a branch or a variable."""
        parameters, tests = self.parameters, []
        corpus = Corpus(Candidate.observed, self.small_trials)
        if MOST_WORK in corpus.best:
            best = corpus.climb(MOST_WORK, self._near_at_any_size, _CLIMB_STEPS).recipe
            sizes = largest_sizes(parameters)
            if all(best.but(sizes) != test.options[0] for test in large):
                tests.append(PlannedTest("max-most-work", (grown(parameters, best, sizes),)))
        budget_us, sizes = quota * _RECORDS_US_PER_TEST, reduced_sizes(parameters)
        records = record_trials(self.candidates, self.planned_trials, self.small_trials, budget_us, self.dice)
        for measure, trial in records:
            tests.append(PlannedTest(_RECORD_NAMES[measure], (grown(parameters, trial.recipe, sizes),)))
        return tests

    def _near_at_any_size(self, parent: Candidate) -> list[Candidate | None]:
        recipes = list(self._neighbours([parent] * 2 * _CLIMB_WIDTH))
        return self.candidates.of_recipes(one for one in recipes if not one.edits)  # edits do not scale

    def _neighbours(self, parents: Iterable[Candidate]) -> Iterator[Recipe]:
        return (mutate_recipe(self.parameters, parent.recipe, self.dice) for parent in parents)

    def _near(self, count: int, parent: Candidate) -> list[Candidate | None]:
        return self.candidates.of_recipes(self._neighbours([parent] * count))

    def _take_guided(self, quota: int, search: GuidedSearch, findings: Findings) -> None:
        chosen = [candidate for _, candidate in self.chosen.values()]
        room = int((quota - len(chosen)) * _GUIDED_SHARE)
        for name, candidate in search.tests(findings, chosen, room):
            self._take(name, candidate)
        if common := self._common_answers():  # the varied tests may need more of the other answers
            self.pool |= {one.data: one for one in search.found if one.answer not in common}
