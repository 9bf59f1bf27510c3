"""Shrinking a failing input within a budget, and confirming the result."""

from collections.abc import Container

from judge.judging.probe import Probe, ProbeRun
from judge.model.limits import MIB
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.search.budget import Budget

SHRINK_SECONDS = 3.0
SHRINK_RUNS = 300
QUICK_TO_SHRINK = (Verdict.WA, Verdict.RTE)  # each step towards another verdict costs up to a whole limit
_TIMEOUTS_TO_SHRINK = 3
_MAX_INPUT_BYTES = 8 * MIB  # reading a larger one uses up the budget, and twenty times its size in memory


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

    smallest = failure

    def fails(data: bytes) -> bool:
        nonlocal smallest
        if data in avoid:
            return False
        run = probe.attempt(program, data)
        budget.spend(1 if run else 0)
        if not (run and run.verdict is failure.verdict and run.clearly_failed):
            return False
        smallest = run
        return True

    is_timeout = failure.verdict is Verdict.TLE
    if probe.problem.spec and len(failure.input) <= _MAX_INPUT_BYTES:
        reduce(probe.problem.spec, failure.input, fails, budget.remains, thorough, sizes_first=is_timeout)
    # A second timeout would cost as much again, and this one was no near miss.
    if smallest is failure or is_timeout:
        return smallest
    confirmed = probe.confirm(program, smallest)
    return confirmed if confirmed.verdict is failure.verdict else failure
