"""Inputs that close no hole, but that `--fix` keeps for the wrong programs that no mutant resembles."""

from collections.abc import Iterator, Sequence

from judge.generate.plan.selection import numbers_in
from judge.model.problem import Test
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.workflows.audit.holes import search
from judge.workflows.audit.trial import Trial, WrongProgram

_RECORD = 1.5  # times the tests' best
_NOISE_MS = 50


def second_killers(
    trial: Trial, suspects: Sequence[WrongProgram], pool: Sequence[Test], budget_ms: float
) -> Iterator[tuple[Test, str]]:
    """A fault that only one test shows is caught by luck, and a fault much like it may not be."""
    lucky = [suspect for suspect in suspects if suspect.mutant and len(suspect.kills) == 1]
    for suspect, failure in search(trial, lucky, pool, budget_ms).items():
        yield failure.test, f"a second test against {suspect.description}"


def extreme_answers(trial: Trial, tests: Sequence[Test], pool: Sequence[Test]) -> Iterator[tuple[Test, str]]:
    numbers = {test: numbers_in(trial.judge.store.get(test.answer)) for test in (*tests, *pool)}
    for sign, word in ((1, "larger"), (-1, "more negative")):
        height = {test: max((sign * each for each in found), default=0) for test, found in numbers.items()}
        best = max(pool, key=height.__getitem__, default=None)
        if best and height[best] > max(0, _RECORD * max(height[test] for test in tests)):
            yield best, f"a far {word} answer than any test had"


def longest_runs(
    trial: Trial, program: Program, tests: Sequence[Test], pool: Sequence[Test]
) -> Iterator[tuple[Test, str]]:
    """What slows a right program most is likely to be the worst case of the slow ones too."""
    record_ms = max(outcome.cpu_ms for outcome in trial.baselines([program], tests)[0])
    outcomes = trial.baselines([program], pool, "Timing the new inputs")[0]
    times = {test: one.cpu_ms for test, one in zip(pool, outcomes, strict=True) if one.verdict is Verdict.AC}
    best = max(times, key=times.__getitem__, default=None)
    if best and times[best] > _RECORD * record_ms + _NOISE_MS:
        yield best, f"a far longer run of {program.path} than any test had"
