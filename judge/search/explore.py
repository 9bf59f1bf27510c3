"""An endless stream of different valid inputs, for those who look for one that tells two programs apart."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from operator import itemgetter

from judge.fields.block import Spec
from judge.generate.corpus import Corpus, Score
from judge.generate.dice import Dice
from judge.generate.expand.blocks import build
from judge.generate.expand.effort import USUAL_PATIENCE, Effort
from judge.generate.plan.boundary_tests import boundary_tests
from judge.generate.plan.large_tests import large_tests
from judge.generate.plan.largest_sizes import largest_sizes
from judge.generate.plan.obstacles import unsatisfiable
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import mutate_recipe, random_recipe
from judge.generate.plan.selection import SCALES
from judge.generate.recipe import MAX_VALUES, GeneratorCall, Recipe
from judge.generate.user_generators import load_generators
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem
from judge.search.budget import Budget

TINY_VALUES = 16
_TINY_SCALES = (1, 2, 3, 4, 4, 6, 6, 8, 9, 9, 12, 12, 16, 16, 16)
_HEAD_START = 300  # tiny inputs before any other, unless they take more than...
_HEAD_START_EFFORT = 0.2
_MAX_MISSES = 2000  # repeats in a row that show a problem to have no more inputs
_TINY_BEFORE_SMALL = 40
_MAX_SMALL_RECIPES = 500

InputSource = Recipe | GeneratorCall
Scores = Mapping[str, Score]


def explore(problem: Problem, seed: int, visit: Callable[[bytes], Scores], budget: Budget) -> None:
    """Calls `visit` with new inputs while the budget remains, or until the problem has no more.

    Inputs meet `input` and `require`. `visit` spends the budget, and returns what an objective makes of
    the input: the search moves towards higher scores. Tiny inputs come first, and then each kind of input
    gets a fixed share of the budget. The same scores and spending give the same stream.
    """
    with suppress(_FinishedError):
        _Search(problem, seed, visit, budget).run()


def small_inputs(spec: Spec, max_bytes: int) -> Iterator[bytes]:
    """Different inputs that owe nothing to the tests or to generators.py: tiny, then on the bounds too."""
    parameters, dice = InputParameters(spec), Dice("small inputs")
    if unsatisfiable(parameters):
        return
    tiny, medium = _tiny(parameters, dice), _medium(parameters, dice)
    mixed = chain(islice(tiny, _TINY_BEFORE_SMALL), chain.from_iterable(zip(medium, tiny, strict=False)))
    seen = {b""}
    for recipe in islice(mixed, _MAX_SMALL_RECIPES):
        data = build(parameters.constraints, recipe, Effort(USUAL_PATIENCE))
        if data not in seen and len(data) <= max_bytes:
            seen.add(data)
            yield data


class _FinishedError(Exception):
    pass


@dataclass(slots=True)
class _Stream:
    sources: Iterator[InputSource]
    share: float  # of the budget, relative to the other streams
    spent: float = 0


class _Search:
    def __init__(self, problem: Problem, seed: int, visit: Callable[[bytes], Scores], budget: Budget) -> None:
        self.visit, self.budget = visit, budget
        self.dice = Dice("search", seed)
        self.generators = load_generators(problem)
        self.parameters = InputParameters(problem.spec) if problem.spec else None
        self.spec = problem.spec
        self.seen: set[bytes] = set()
        self.misses = 0
        self.corpus: Corpus[tuple[Recipe, Scores], str] = Corpus(itemgetter(1))
        self.streams = [_Stream(self._generator_calls(), 2)] if self.generators else []
        if self.parameters:
            if error := unsatisfiable(self.parameters):
                if not self.generators:
                    raise error
                self.parameters = None
        elif not self.generators:
            hint = "Add `input` to problem.yaml, or a generators.py."
            raise ProblemError("the problem has no way to make inputs", Location(str(problem.root)), hint)

    def run(self) -> None:
        guided = _Stream(iter(()), 1)
        if parameters := self.parameters:
            tiny = _Stream(_tiny(parameters, self.dice), 2)
            for _ in range(_HEAD_START):
                if self.budget.effort < _HEAD_START_EFFORT:
                    self._offer(next(tiny.sources), tiny)
            medium, large = _medium(parameters, self.dice), _large(parameters, self.dice)
            neighbours = self._neighbours(parameters)
            self.streams += [tiny, _Stream(medium, 3), _Stream(large, 3), _Stream(neighbours, 1.5)]
        self._catch_up(guided, 0.01)  # most faults show before it is worth loading Hypothesis

        from hypothesis import target

        from judge.generate.plan import seeded_hypothesis, strategies

        def steer(source: InputSource) -> None:
            for label, score in self._offer(source, guided).items():
                target(float(score[0]), label=label)
            self._catch_up(guided)

        sources = strategies.sources(self.parameters, self.generators.values())
        while True:
            seeded_hypothesis.run(sources, steer, 120, self.dice.seed())

    def _catch_up(self, guided: _Stream, lead: float = 0) -> None:
        """Runs the other streams until they have had their share."""
        for _ in range(10_000):
            stream = min(self.streams, key=lambda stream: stream.spent)
            if stream.spent >= guided.spent + lead:
                return
            self._offer(next(stream.sources), stream)

    def _offer(self, source: InputSource, stream: _Stream) -> Scores:
        if self.misses >= _MAX_MISSES or not self.budget.remains():
            raise _FinishedError
        before = self.budget.effort
        scores: Scores = {}
        if isinstance(source, GeneratorCall):
            data = self.generators[source.generator].make(source, self.spec)
        else:
            data = (
                build(self.parameters.constraints, source, Effort(USUAL_PATIENCE)) if self.parameters else b""
            )
        digest = hashlib.blake2b(data, digest_size=12).digest()
        self.misses += 1
        if data and digest not in self.seen:
            self.seen.add(digest)
            self.misses = 0
            scores = self.visit(data)
        if isinstance(source, Recipe):
            # The newer of two equal inputs leads, so that the search can cross a plateau.
            self.corpus.add((source, {label: (score[0], len(self.seen)) for label, score in scores.items()}))
        stream.spent += max(self.budget.effort - before, 1e-4) / stream.share
        return scores

    def _neighbours(self, parameters: InputParameters) -> Iterator[Recipe]:
        """Small changes to the inputs with the best scores so far."""
        while True:
            leaders = [recipe for recipe, _ in self.corpus.best.values()]
            leader = self.dice.choice(leaders) if leaders else _random(parameters, self.dice, 30, "~1")
            yield mutate_recipe(parameters, leader, self.dice)

    def _generator_calls(self) -> Iterator[GeneratorCall]:
        """What the tests get from generators.py, under ever new seeds."""
        while True:
            batches = [
                replace(one, tests=max(2, one.tests)).calls(self.dice) for one in self.generators.values()
            ]
            for turn in range(max(map(len, batches))):
                yield from (batch[turn] for batch in batches if turn < len(batch))


def _random(parameters: InputParameters, dice: Dice, scale: int, rounds: str) -> Recipe:
    return random_recipe(parameters, scale, dice, rounds, shaped=0.25 if scale <= TINY_VALUES else 0.5)


def _tiny(parameters: InputParameters, dice: Dice) -> Iterator[Recipe]:
    """Growing from one cell. Edits change single cells, so that any tiny input can come up."""
    least = parameters.fewest_values()
    most = max(TINY_VALUES, least + least // 2)
    for number in count():
        scale = dice.choice(_TINY_SCALES[: 2 + number // 4])
        recipe = _random(parameters, dice, scale, "~1" if dice.chance(0.7) else "~2")
        edits = tuple(dice.seed() for _ in range(dice.choice((0, 0, 0, 1, 2))))
        yield replace(recipe, edits=edits, most_values=most)


def _medium(parameters: InputParameters, dice: Dice) -> Iterator[Recipe]:
    for test in boundary_tests(parameters, dice):
        yield test.options[0]
        yield _random(parameters, dice, dice.choice(SCALES), "~1:6")
    while True:
        yield _random(parameters, dice, dice.choice((*SCALES, *SCALES, 400, 2500)), "~1:6")


def _large(parameters: InputParameters, dice: Dice) -> Iterator[Recipe]:
    """The planned shapes at the largest size, between random ones that grow to it."""
    largest = largest_sizes(parameters)
    while True:
        planned = list(large_tests(parameters, dice, 60, 100 * MAX_VALUES))
        planned.sort(key=lambda test: not test.name.startswith("max-"))
        for option in range(4):
            for number, test in enumerate(planned):
                yield test.options[option % len(test.options)]
                if number % 3 == 2:
                    grown = _random(parameters, dice, 4 ** dice.integer(4, 8), "~1:3")
                    yield grown.but(largest) if option else grown
        words = ("max", "high", "any", "prime", "square", "power", "below-max")
        picks = {one.key: dice.choice(words) for one in parameters.singles}
        yield _random(parameters, dice, 100, "~1").but(picks)
