"""Shrinking a failing input within a budget, and confirming the result."""

from collections.abc import Callable, Container
from contextlib import suppress

from judge.judging.findings import with_cause
from judge.judging.probe import Probe, ProbeRun
from judge.model.cases import FailureKind, failure_kind
from judge.model.errors import ProblemError
from judge.model.limits import MIB
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.search.budget import Budget

SHRINK_SECONDS = 3.0
SHRINK_RUNS = 300
QUICK_TO_SHRINK = (Verdict.WA, Verdict.RTE)  # each step towards another verdict costs up to a whole limit
_TIMEOUTS_TO_SHRINK = 3
_MAX_INPUT_BYTES = 8 * MIB  # reading a larger one uses up the budget, and twenty times its size in memory


def general_words(run: ProbeRun) -> tuple[str, str]:
    """Returns the standard name of a run's crash, and the fixed sentence that stands for its failure."""
    diagnosis = with_cause(run.case_run.judgement, run.program).diagnosis
    return diagnosis.crash.name if diagnosis.crash else "", str(diagnosis.mistake or "")


def kind_of(run: ProbeRun) -> FailureKind:
    return failure_kind(run.verdict, *general_words(run))


def seconds_to_shrink(failure: ProbeRun, seconds: float = SHRINK_SECONDS) -> float:
    """For a timeout, enough to see a few more of them."""
    is_timeout = failure.verdict is Verdict.TLE
    return max(seconds, _TIMEOUTS_TO_SHRINK * failure.usage.wall_ms / 1000) if is_timeout else seconds


def minimise(
    probe: Probe,
    program: Program,
    failure: ProbeRun,
    budget: Budget,
    thorough: bool = False,
    avoid: Container[bytes] = (),
) -> ProbeRun:
    """The smallest run reached that fails in the same way, twice. Otherwise `failure` itself."""
    from judge.generate.shrink.reducer import reduce

    smallest, kind = failure, kind_of(failure)

    def fails(data: bytes) -> bool:
        nonlocal smallest
        if data in avoid:
            return False
        run = probe.attempt(program, data)
        budget.spend(1 if run else 0)
        if not (run and kind_of(run) == kind and run.clearly_failed) or run.input in avoid:
            return False
        smallest = run
        return True

    is_timeout = failure.verdict is Verdict.TLE
    spec, is_small = probe.problem.spec, len(failure.input) <= _MAX_INPUT_BYTES
    fields = probe.harness.as_fields(failure.input, failure.settings) if spec and is_small else None
    if spec and fields is not None:
        reduce(spec, fields, fails, budget.remains, thorough, sizes_first=is_timeout)
    elif probe.problem.exercise.function and is_small:
        _drop_statements(failure.input.splitlines(keepends=True), fails, budget)
    # A second timeout would cost as much again, and this one was no near miss.
    if smallest is failure or is_timeout:
        return smallest
    confirmed = probe.confirm(program, smallest)
    return confirmed if kind_of(confirmed) == kind else failure


def _drop_statements(lines: list[bytes], fails: Callable[[bytes], bool], budget: Budget) -> None:
    """Shrinks a test that no spec describes: drops halves, then quarters, and so on down to single lines."""
    width = len(lines)
    while width > 1:
        width = (width + 1) // 2
        for start in reversed(range(0, len(lines), width)):
            shorter = lines[:start] + lines[start + width :]
            with suppress(
                ProblemError
            ):  # what is left may use a variable that it lacks, or break the reference
                if budget.remains() and fails(b"".join(shorter)):
                    lines = shorter
