"""Inputs that close no hole, but that `--fix` keeps for the wrong programs that no mutant resembles."""

from collections.abc import Iterator, Sequence

from judge.generate.corpus import Corpus, Score
from judge.generate.observers import LARGEST_ANSWER, SMALLEST_ANSWER, observe_answer
from judge.model.problem import Test
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.workflows.audit.holes import search
from judge.workflows.audit.runner import AuditRunner, WrongProgram

_RECORD = 1.5  # times the tests' best
_NOISE_MS = 50


def second_killers(
    runner: AuditRunner, wrong_programs: Sequence[WrongProgram], pool: Sequence[Test], budget_ms: float
) -> Iterator[tuple[Test, str]]:
    """A fault that only one test shows is caught by luck, and a fault much like it may not be."""
    lucky = [wrong for wrong in wrong_programs if wrong.mutant and len(wrong.kills) == 1]
    for wrong, failure in search(runner, lucky, pool, budget_ms).items():
        yield failure.test, f"a second test against {wrong.description}"


def extreme_answers(
    runner: AuditRunner, tests: Sequence[Test], pool: Sequence[Test]
) -> Iterator[tuple[Test, str]]:
    def objective(test: Test) -> dict[str, Score]:
        return observe_answer(runner.judge.store.get(test.answer))

    known, new = Corpus(objective, tests), Corpus(objective, pool)
    for feature, word in ((LARGEST_ANSWER, "larger"), (SMALLEST_ANSWER, "more negative")):
        record = known.scores.get(feature, (0,))[0]
        if feature in new.best and new.scores[feature][0] > max(0, _RECORD * record):
            yield new.best[feature], f"a far {word} answer than any test had"


def longest_runs(
    runner: AuditRunner, program: Program, tests: Sequence[Test], pool: Sequence[Test]
) -> Iterator[tuple[Test, str]]:
    """What slows a right program most is likely to be the worst case of the slow ones too."""
    record_ms = max(outcome.usage.cpu_ms for outcome in runner.baselines([program], tests)[0])
    outcomes = runner.baselines([program], pool, "Timing the new inputs")[0]
    times = {
        test: one.usage.cpu_ms
        for test, one in zip(pool, outcomes, strict=True)
        if one.judgement.verdict is Verdict.AC
    }
    best = max(times, key=times.__getitem__, default=None)
    if best and times[best] > _RECORD * record_ms + _NOISE_MS:
        yield best, f"a far longer run of {program.path} than any test had"
