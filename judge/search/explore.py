"""An endless stream of different valid inputs, for those who look for one that tells two programs apart."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import itemgetter

from judge.generate.corpus import Corpus, Score
from judge.generate.dice import Dice
from judge.generate.expand.blocks import build
from judge.generate.expand.effort import USUAL_PATIENCE, Effort
from judge.generate.plan.corners import along_the_edge
from judge.generate.plan.largest_sizes import largest_sizes, reduced_sizes
from judge.generate.plan.obstacles import unsatisfiable
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import held_still, mutate_recipe
from judge.generate.plan.sources import (
    generator_calls,
    large_recipes,
    medium_recipes,
    random_of_scale,
    tiny_recipes,
)
from judge.generate.recipe import MAX_VALUES, GeneratorCall, Recipe
from judge.generate.user_generators import load_generators
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem
from judge.search.budget import Budget
from judge.search.slow_inputs import SlowInputs, climbers

_HEAD_START = 300  # tiny inputs before any other, unless they take more than...
_HEAD_START_EFFORT = 0.2
_MAX_MISSES = 2000  # repeats in a row that show a problem to have no more inputs

InputSource = Recipe | GeneratorCall | bytes
Scores = Mapping[str, Score]


def explore(
    problem: Problem,
    seed: int,
    visit: Callable[[bytes], Scores],
    budget: Budget,
    edited: Iterator[bytes] | None = None,
    seeks_slow_inputs: bool = False,
) -> None:
    """Calls `visit` with new inputs while the budget remains, or until the problem has no more.

    Inputs meet `input` and `require`. `visit` spends the budget, and returns what the observers make of
    the input: the search moves towards higher scores. Tiny inputs come first, and then each kind of input
    gets a fixed share of the budget. The same scores and spending give the same stream.
    `edited` is one more kind: inputs that the caller makes from what it has seen. With
    `seeks_slow_inputs`, a share goes to those on which `visit` reports the most steps or time.
    """
    with suppress(_FinishedError):
        _Search(problem, seed, visit, budget).run(edited, seeks_slow_inputs)


class _FinishedError(Exception):
    pass


@dataclass(slots=True)
class _Stream:
    sources: Iterator[InputSource]
    share: float  # of the budget, relative to the other streams
    spent: float = 0
    climber: SlowInputs | None = None  # it hears the scores of its inputs


class _Search:
    def __init__(self, problem: Problem, seed: int, visit: Callable[[bytes], Scores], budget: Budget) -> None:
        self.visit, self.budget = visit, budget
        self.dice = Dice("search", seed)
        self.generators = load_generators(problem)
        self.parameters = InputParameters(problem.spec) if problem.spec else None
        self.spec = problem.spec
        self.seen: set[bytes] = set()
        self.misses = 0
        self.large = _Stream(iter(()), 4)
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

    def run(self, edited: Iterator[bytes] | None, seeks_slow_inputs: bool) -> None:
        guided = _Stream(iter(()), 1)
        if parameters := self.parameters:
            tiny = _Stream(tiny_recipes(parameters, self.dice), 2)
            for _ in range(_HEAD_START):
                if self.budget.effort < _HEAD_START_EFFORT:
                    self._offer(next(tiny.sources), tiny)
            self.large.sources = large_recipes(parameters, self.dice)
            self.streams += [
                tiny,
                _Stream(medium_recipes(parameters, self.dice), 3),
                self.large,
                _Stream(self._near_best(parameters), 3),
            ]
            self.streams += [_Stream(edited, 4)] if edited else []
            for climber in climbers(parameters, self.dice) if seeks_slow_inputs else ():
                self.streams.append(_Stream(climber.recipes(), 2, climber=climber))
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
        before = self.budget.effort - self.budget.overhead_effort
        scores: Scores = {}
        if isinstance(source, bytes):
            data = source
        elif isinstance(source, GeneratorCall):
            data = self.generators[source.generator].make(source, self.spec)
        else:
            data = (
                build(self.parameters.constraints, source, Effort(USUAL_PATIENCE)) if self.parameters else b""
            )
        digest = hashlib.blake2b(data, digest_size=12).digest()
        self.misses += not isinstance(source, bytes)  # edits run dry long before the inputs do
        if data and digest not in self.seen:
            self.seen.add(digest)
            self.misses = 0
            scores = self.visit(data)
        if isinstance(source, Recipe):
            # The newer of two equal inputs leads, so that the search can cross a plateau.
            self.corpus.add((source, {label: (score[0], len(self.seen)) for label, score in scores.items()}))
        if stream.climber:
            stream.climber.note(scores)
            if stream.climber.is_at_full_size:  # one such input could use up the share of all its trials
                stream = self.large
        effort = self.budget.effort - self.budget.overhead_effort - before
        stream.spent += max(effort, 1e-4) / stream.share
        return scores

    def _near_best(self, parameters: InputParameters) -> Iterator[Recipe]:
        """Yields changes to the inputs with the best scores so far: to their content, or to their sizes."""
        dice, largest = self.dice, largest_sizes(parameters)
        # One size alone may keep what made the input slow, where all of them together would not.
        alone = [{key: word} for key, word in largest.items()]
        large_sizes = [reduced_sizes(parameters), largest, *alone, *alone]
        changes = [mutate_recipe] * 12 + [held_still] * 2 + [along_the_edge]
        while True:
            best = [recipe for recipe, _ in self.corpus.best.values()]
            leader = dice.choice(best) if best else random_of_scale(parameters, dice, 30, "~1")
            if dice.chance(0.15):  # probes see only small inputs, but a slow program needs a large one
                yield replace(leader.but(dice.choice(large_sizes)), edits=(), most_values=MAX_VALUES)
            else:
                yield dice.choice(changes)(parameters, leader, dice)
