"""Shrinking a failing input within a budget, and confirming the result."""

from collections.abc import Container

from judge.judging.probe import Probe, ProbeRun
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.search.budget import Budget

SHRINK_SECONDS = 3.0
SHRINK_RUNS = 300
QUICK_TO_SHRINK = (Verdict.WA, Verdict.RTE)  # each step towards another verdict costs up to a whole limit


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

    if probe.problem.spec:
        reduce(probe.problem.spec, failure.input, fails, budget.remains, thorough)
    # A second timeout would cost as much again, and this one was no near miss.
    if smallest is failure or failure.verdict is Verdict.TLE:
        return smallest
    confirmed = probe.confirm(program, smallest)
    return confirmed if confirmed.verdict is failure.verdict else failure
