"""How near the right solutions come to the limits, and how far the slow ones pass them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from judge.engine.jobs import CaseOutcome
from judge.model.audit import CLEARANCE, Margin
from judge.model.problem import Test
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.workflows.audit.runner import AuditRunner, WrongProgram

HEADROOM = 3  # a suggested limit is this many times what the slowest right solution needs
_WATCHED = 2  # times the limit: a slow solution is stopped here
_MIN_MS = 1000
_STEP_MS = 500
_TIMED_AFRESH = 3  # of the slowest tests


def right_margin(
    runner: AuditRunner, program: Program, tests: Sequence[Test], outcomes: Sequence[CaseOutcome]
) -> Margin:
    """A warm run needs less than the limits must allow for, so the costliest tests run again afresh."""
    if any(outcome.warm for outcome in outcomes):
        usage = {test: outcome.usage for test, outcome in zip(tests, outcomes, strict=True)}
        costliest = (
            *sorted(tests, key=lambda test: -usage[test].cpu_ms)[:_TIMED_AFRESH],
            max(tests, key=lambda test: usage[test].peak_bytes),
            max(tests, key=lambda test: test.input_bytes),
        )
        tests = list(dict.fromkeys(costliest))
        (task,) = runner.run([replace(runner.job(program, tests), fresh=True, fail_fast=False)])
        outcomes = task.outcomes
    return _margin_of(runner, program, tests, outcomes)


def _margin_of(
    runner: AuditRunner,
    program: Program,
    tests: Sequence[Test],
    outcomes: Sequence[CaseOutcome],
    slow: bool = False,
) -> Margin:
    test, worst = max(zip(tests, outcomes, strict=True), key=lambda pair: pair[1].usage.cpu_ms)
    return Margin(
        path=program.path,
        slow=slow,
        test=test.name,
        cpu_ms=worst.usage.cpu_ms,
        peak_bytes=max(outcome.usage.peak_bytes for outcome in outcomes),
        limits=runner.job(program, ()).limits,
        stopped=worst.judgement.verdict is Verdict.TLE,
    )


def slow_margins(
    runner: AuditRunner, wrong_programs: Sequence[WrongProgram], tests: Sequence[Test]
) -> list[Margin]:
    test_lists = [
        list(dict.fromkeys([*(kill.test for kill in each.kills), *tests])) for each in wrong_programs
    ]
    jobs = [
        runner.job(each.program, own_tests, _WATCHED * runner.job(each.program, ()).limits.cpu_ms)
        for each, own_tests in zip(wrong_programs, test_lists, strict=True)
    ]
    return [
        _margin_of(runner, each.program, own_tests, task.outcomes, slow=True)
        for each, own_tests, task in zip(
            wrong_programs, test_lists, runner.run(jobs, "Timing the slow solutions"), strict=True
        )
    ]


def suggested_limit(runner: AuditRunner, timed: Sequence[tuple[Program, Margin]]) -> float | None:
    """None if nothing was timed, or if no limit parts the right solutions from the slow ones."""
    problem = runner.problem

    def limit_giving(program: Program, margin: Margin, cpu_ms: float) -> float:
        """The problem's limit at which this program's language gets `cpu_ms`."""
        nothing = replace(problem, limits=replace(problem.limits, cpu_ms=0))
        extra_ms = runner.judge.job(nothing, program).limits.cpu_ms
        return (cpu_ms - extra_ms) * problem.limits.cpu_ms / (margin.limits.cpu_ms - extra_ms)

    floors = [limit_giving(program, one, HEADROOM * one.cpu_ms) for program, one in timed if not one.slow]
    ceilings = [limit_giving(program, one, one.cpu_ms / CLEARANCE) for program, one in timed if one.slow]
    if not floors:
        return None
    ceiling = min(ceilings, default=math.inf)
    roundest = max(_MIN_MS, math.ceil(max(floors) / _STEP_MS) * _STEP_MS)
    tightest = max(1, math.ceil(max(floors) / 100)) * 100
    return next((limit for limit in (roundest, tightest) if limit <= ceiling), None)
