"""An endless stream of different valid inputs, for those who look for one that tells two programs apart."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter

from judge.generate.corpus import Corpus, Score
from judge.generate.dice import Dice
from judge.generate.expand.blocks import build
from judge.generate.expand.effort import USUAL_PATIENCE, Effort
from judge.generate.plan.obstacles import unsatisfiable
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.sources import (
    generator_calls,
    large_recipes,
    medium_recipes,
    neighbours,
    random_of_scale,
    tiny_recipes,
)
from judge.generate.recipe import GeneratorCall, Recipe
from judge.generate.user_generators import load_generators
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem
from judge.search.budget import Budget

_HEAD_START = 300  # tiny inputs before any other, unless they take more than...
_HEAD_START_EFFORT = 0.2
_MAX_MISSES = 2000  # repeats in a row that show a problem to have no more inputs

InputSource = Recipe | GeneratorCall
Scores = Mapping[str, Score]


def explore(problem: Problem, seed: int, visit: Callable[[bytes], Scores], budget: Budget) -> None:
    """Calls `visit` with new inputs while the budget remains, or until the problem has no more.

    Inputs meet `input` and `require`. `visit` spends the budget, and returns what the observers make of
    the input: the search moves towards higher scores. Tiny inputs come first, and then each kind of input
    gets a fixed share of the budget. The same scores and spending give the same stream.
    """
    with suppress(_FinishedError):
        _Search(problem, seed, visit, budget).run()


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
        self.streams = (
            [_Stream(generator_calls(self.generators.values(), self.dice), 2)] if self.generators else []
        )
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
            tiny = _Stream(tiny_recipes(parameters, self.dice), 2)
            for _ in range(_HEAD_START):
                if self.budget.effort < _HEAD_START_EFFORT:
                    self._offer(next(tiny.sources), tiny)
            medium, large = medium_recipes(parameters, self.dice), large_recipes(parameters, self.dice)
            near_best = neighbours(parameters, self.dice, self._leaders(parameters))
            self.streams += [tiny, _Stream(medium, 3), _Stream(large, 3), _Stream(near_best, 1.5)]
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

    def _leaders(self, parameters: InputParameters) -> Iterator[Recipe]:
        """Yields inputs with the best scores so far."""
        while True:
            best = [recipe for recipe, _ in self.corpus.best.values()]
            yield self.dice.choice(best) if best else random_of_scale(parameters, self.dice, 30, "~1")
