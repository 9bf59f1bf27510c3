"""What must be found by running a package's submissions: its time limit, and a reference that builds."""

import math
from collections.abc import Sequence
from dataclasses import replace

from judge.engine.jobs import Case, Job
from judge.engine.task import Task
from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.model.problem import Problem, Test, Timing
from judge.model.units import show_ms
from judge.model.variant import Variant
from judge.model.verdict import Verdict

FALLBACK_MS = 10_000
_ROOM_FOR_WRONG_ONES = 10  # times the limit that the accepted submissions need
_UNTIMED = (Verdict.TLE, Verdict.SKIP, Verdict.JE, Verdict.CE)


def with_working_reference(judge: Judge, problem: Problem) -> Problem:
    """A package offers all its accepted submissions as references. The first that builds is kept."""
    paths = {variant.program.path for variant in problem.variants}
    if len(problem.references) < 2 or problem.references[0].path not in paths:
        return problem
    for ref in problem.references:
        (task,) = judge.run([replace(judge.job(problem, judge.load(ref)), rules=None)])
        if task.compiled and not task.fault:
            return replace(problem, references=(ref,))
    return replace(problem, references=problem.references[:1])


def with_time_limit(judge: Judge, problem: Problem, tests: Sequence[Test]) -> Problem:
    """The limit is remembered, even through --rerun, so that everyone is judged by the same one."""
    timing = problem.timing
    if timing is None:
        return problem
    timed = [(variant, own) for variant in problem.variants if (own := _bounding_tests(variant, tests))]
    slowest_ms = cached(_slowest_ms, judge, problem, timed, reusable=lambda found: found is not None)
    if slowest_ms is None:
        note = f"no submission could be timed, so the time limit is {show_ms(FALLBACK_MS)}"
        return replace(_limited(problem, FALLBACK_MS), notes=(*problem.notes, note))
    return _limited(problem, limit_for(slowest_ms, timing))


def _slowest_ms(judge: Judge, problem: Problem, timed: list[tuple[Variant, list[Test]]]) -> float | None:
    assert problem.timing
    right = [(variant, tests) for variant, tests in timed if variant.verdicts == {Verdict.AC}]
    times = _times(judge, problem, right)
    # A wrong submission runs on past its failures, so one that hangs must not get the whole ceiling.
    room_ms = _ROOM_FOR_WRONG_ONES * limit_for(max(times, default=0), problem.timing)
    limited = _limited(problem, min(problem.limits.cpu_ms, room_ms))
    times += _times(judge, limited, [each for each in timed if each not in right])
    return max(times, default=None)


def limit_for(slowest_ms: float, timing: Timing) -> float:
    steps = math.ceil(round(slowest_ms * timing.multiplier / timing.resolution_ms, 9))
    return max(1, steps) * timing.resolution_ms


def _limited(problem: Problem, cpu_ms: float) -> Problem:
    return replace(problem, limits=replace(problem.limits, cpu_ms=cpu_ms), timing=None)


def _bounding_tests(variant: Variant, tests: Sequence[Test]) -> list[Test]:
    """Those on which the variant is not allowed to run out of time."""
    rules = [rule for rule in variant.rules if rule.bounds_time and rule.permitted]
    rules = [rule for rule in rules if Verdict.TLE not in rule.permitted]
    return [test for test in tests if any(rule.covers(test.name) for rule in rules)]


def _job(judge: Judge, problem: Problem, variant: Variant, tests: Sequence[Test]) -> Job:
    program = judge.load(variant.program)
    program = replace(program, language=variant.peer_language or program.language)
    job = judge.job(problem, program, (Case(test.input, test.answer, test.settings) for test in tests))
    code = replace(job.code, sanitize=False)
    return replace(
        job, code=code, fail_fast=variant.verdicts == {Verdict.AC}, rerun_borderline=False, fresh=True
    )


def _times(judge: Judge, problem: Problem, timed: list[tuple[Variant, list[Test]]]) -> list[float]:
    jobs = [_job(judge, problem, variant, tests) for variant, tests in timed]
    tasks = list(
        judge.run(jobs, f"Timing the submissions of {problem.name}", sum(len(job.cases) for job in jobs))
    )
    again = [
        (replace(variant, peer_language=""), tests)
        for (variant, tests), task in zip(timed, tasks, strict=True)
        if variant.peer_language and _crashed(task)
    ]
    times = [
        outcome.usage.cpu_ms
        for task in tasks
        for outcome in task.outcomes
        if outcome.judgement.verdict not in _UNTIMED
    ]
    return times + (_times(judge, problem, again) if again else [])


def _crashed(task: Task) -> bool:
    return not task.compiled or any(outcome.judgement.verdict is Verdict.RTE for outcome in task.outcomes)
