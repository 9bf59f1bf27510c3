"""An endless stream of different valid inputs, for those who look for one that tells two programs apart."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from judge.generate.dice import Dice
from judge.generate.plan.boundary_tests import boundary_tests
from judge.generate.plan.large_tests import large_tests, largest_sizes
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import DENSITIES, mutate_recipe, random_recipe
from judge.generate.plan.selection import SCALES, build, check_satisfiable, numbers_in
from judge.generate.recipe import MAX_VALUES, GeneratorCall, Recipe
from judge.generate.user_generators import load_generators
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem

TINY_VALUES = 16
_TINY_SCALES = (1, 2, 3, 4, 4, 6, 6, 8, 9, 9, 12, 12, 16, 16, 16)
_HEAD_START = 300  # tiny inputs before any other, unless they take more than...
_HEAD_START_EFFORT = 0.2
_MAX_MISSES = 2000  # repeats in a row that show a problem to have no more inputs

Source = Recipe | GeneratorCall


@dataclass(frozen=True, slots=True)
class Feedback:
    """What an input did. The search moves towards more time, more memory, and extreme answers."""

    cpu_ms: float = 0
    peak_bytes: int = 0
    answer: bytes = b""

    def scores(self) -> dict[str, float]:
        numbers = numbers_in(self.answer)
        scores = {"time": float(self.cpu_ms), "memory": float(self.peak_bytes)}
        return scores | ({"high": max(numbers), "low": -min(numbers)} if numbers else {})


def explore(
    problem: Problem,
    seed: int,
    visit: Callable[[bytes], Feedback | None],
    keep_going: Callable[[], bool],
    effort: Callable[[], float],
) -> None:
    """Calls `visit` with new inputs until `keep_going` is false, or until the problem has no more.

    Inputs meet `input` and `require`; `visit` returns None for one that breaks a promise of `output`.
    `effort` is the part of the caller's budget that is spent, from 0 to 1. Tiny inputs come first, and
    then each kind of input gets a fixed share of the effort. The same calls back give the same stream.
    """
    try:
        _Search(problem, seed, visit, keep_going, effort).run()
    except _FinishedError:
        return


class _FinishedError(Exception):
    pass


@dataclass(slots=True)
class _Stream:
    sources: Iterator[Source]
    share: float
    spent: float = 0


class _Search:
    def __init__(
        self,
        problem: Problem,
        seed: int,
        visit: Callable[[bytes], Feedback | None],
        keep_going: Callable[[], bool],
        effort: Callable[[], float],
    ) -> None:
        self.visit, self.keep_going, self.effort = visit, keep_going, effort
        self.dice = Dice("search", seed)
        self.generators = load_generators(problem)
        self.survey = InputParameters(problem.spec) if problem.spec else None
        self.spec = problem.spec
        self.seen: set[bytes] = set()
        self.misses = 0
        self.best: dict[str, tuple[float, Recipe]] = {}
        self.streams = [_Stream(self._orders(), 2)] if self.generators else []
        if self.survey:
            try:
                check_satisfiable(self.survey)
            except ProblemError:
                if not self.generators:
                    raise
                self.survey = None
        elif not self.generators:
            hint = "Add `input` to problem.yaml, or a generators.py."
            raise ProblemError("the problem has no way to make inputs", Location(str(problem.root)), hint)

    def run(self) -> None:
        guided = _Stream(iter(()), 1)
        if survey := self.survey:
            tiny = _Stream(self._tiny(survey), 2)
            for _ in range(_HEAD_START):
                if self.effort() < _HEAD_START_EFFORT:
                    self._offer(next(tiny.sources), tiny)
            self.streams += [tiny, _Stream(self._medium(survey), 3), _Stream(self._large(survey), 3)]
            self.streams.append(_Stream(self._neighbours(survey), 1.5))
        self._catch_up(guided, 0.01)  # most faults show before it is worth loading Hypothesis

        from hypothesis import target

        from judge.generate.plan import seeded_hypothesis, strategies

        def steer(source: Source) -> None:
            for label, score in self._offer(source, guided).items():
                target(score, label=label)
            self._catch_up(guided)

        sources = strategies.sources(self.survey, self.generators.values())
        while True:
            seeded_hypothesis.run(sources, steer, 120, self.dice.seed())

    def _catch_up(self, guided: _Stream, lead: float = 0) -> None:
        """Runs the other streams until they have had their share."""
        for _ in range(10_000):
            stream = min(self.streams, key=lambda stream: stream.spent)
            if stream.spent >= guided.spent + lead:
                return
            self._offer(next(stream.sources), stream)

    def _offer(self, source: Source, stream: _Stream) -> dict[str, float]:
        if self.misses >= _MAX_MISSES or not self.keep_going():
            raise _FinishedError
        before, scores = self.effort(), {}
        if isinstance(source, GeneratorCall):
            data = self.generators[source.generator].make(source, self.spec)
        else:
            data = build(self.survey, source) if self.survey else b""
        digest = hashlib.blake2b(data, digest_size=12).digest()
        self.misses += 1
        if data and digest not in self.seen:
            self.seen.add(digest)
            self.misses = 0
            feedback = self.visit(data)
            scores = feedback.scores() if feedback else {}
        for label, score in scores.items():
            if isinstance(source, Recipe) and (label not in self.best or score >= self.best[label][0]):
                self.best[label] = score, source
        stream.spent += max(self.effort() - before, 1e-4) / stream.share
        return scores

    def _sketch(self, survey: InputParameters, scale: int, rounds: str) -> Recipe:
        shape = self.dice.integer(1, 120) if self.dice.chance(0.25 if scale <= TINY_VALUES else 0.5) else 0
        return random_recipe(survey, scale, shape, self.dice.choice(DENSITIES), self.dice.seed(), rounds)

    def _tiny(self, survey: InputParameters) -> Iterator[Recipe]:
        """Growing from one cell. Edits change single cells, so that any tiny input can come up."""
        least = survey.fewest_values()
        most = max(TINY_VALUES, least + least // 2)
        for number in count():
            scale = self.dice.choice(_TINY_SCALES[: 2 + number // 4])
            recipe = self._sketch(survey, scale, "~1" if self.dice.chance(0.7) else "~2")
            edits = tuple(self.dice.seed() for _ in range(self.dice.choice((0, 0, 0, 1, 2))))
            yield replace(recipe, edits=edits, most_values=most)

    def _medium(self, survey: InputParameters) -> Iterator[Recipe]:
        for slot in boundary_tests(survey, self.dice):
            yield slot.options[0]
            yield self._sketch(survey, self.dice.choice(SCALES), "~1:6")
        while True:
            yield self._sketch(survey, self.dice.choice((*SCALES, *SCALES, 400, 2500)), "~1:6")

    def _large(self, survey: InputParameters) -> Iterator[Recipe]:
        """The planned shapes at the largest size, between random ones that grow to it."""
        largest = largest_sizes(survey)
        while True:
            slots = list(large_tests(survey, self.dice, 60, 100 * MAX_VALUES))
            slots.sort(key=lambda slot: not slot.name.startswith("max-"))
            for option in range(4):
                for number, slot in enumerate(slots):
                    yield slot.options[option % len(slot.options)]
                    if number % 3 == 2:
                        grown = self._sketch(survey, 4 ** self.dice.integer(4, 8), "~1:3")
                        yield grown.but(largest) if option else grown
            words = ("max", "high", "any", "prime", "square", "power", "below-max")
            picks = {one.key: self.dice.choice(words) for one in survey.parameters}
            yield self._sketch(survey, 100, "~1").but(picks)

    def _neighbours(self, survey: InputParameters) -> Iterator[Recipe]:
        """Small changes to the inputs with the best feedback so far."""
        while True:
            leaders = [recipe for _, recipe in self.best.values()]
            leader = self.dice.choice(leaders) if leaders else self._sketch(survey, 30, "~1")
            yield mutate_recipe(survey, leader, self.dice)

    def _orders(self) -> Iterator[GeneratorCall]:
        """What the tests get from generators.py, under ever new seeds."""
        while True:
            batches = [
                replace(one, tests=max(2, one.tests)).orders(self.dice) for one in self.generators.values()
            ]
            for turn in range(max(map(len, batches))):
                yield from (batch[turn] for batch in batches if turn < len(batch))
