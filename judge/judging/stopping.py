"""Stopping a program that has little left to gain, and what it costs not to."""

from collections.abc import Sequence
from dataclasses import replace

from judge.model.exercise import ScoreRule
from judge.model.problem import Suite
from judge.model.results import SubmissionResult
from judge.model.units import counted, show_ms
from judge.model.verdict import Verdict

_SUGGESTED_TIMEOUTS = 3


def with_stop_explained(result: SubmissionResult, suite: Suite, max_timeouts: int) -> SubmissionResult:
    """Where a rule of the course left tests out, the score is final, and its note says so."""
    skipped = sum(case.verdict is Verdict.SKIP for case in result.cases)
    if not result.stopped_early or result.score is None:
        return result
    if max_timeouts and _timeouts(result) >= max_timeouts:
        cause = counted(max_timeouts, "timeout")
    elif suite.fail_fast:
        cause = "the first failure"
    else:
        return result
    note = f"Judging stopped after {cause}, so {counted(skipped, 'test')} did not run and scored nothing."
    return replace(result, skips_count_as_failed=True, score_note=f"{note} {result.score_note}".strip())


def stopping_notes(suite: Suite, max_timeouts: int, results: Sequence[SubmissionResult]) -> list[str]:
    """For the teacher: what stopping early did to the grades, or what time it would have saved."""
    name = suite.problem.name
    own = [result for result in results if result.problem == name]
    if suite.fail_fast:
        stopped = sum(result.skips_count_as_failed for result in own)
        if not stopped or suite.problem.scoring is ScoreRule.PASS_FAIL:
            return []
        return [
            f"{name}: --fail-fast stopped {counted(stopped, 'submission')}, and the tests that did not run "
            "count as failed. Grade without it to give credit for them."
        ]
    slow = [result for result in own if _timeouts(result) > _SUGGESTED_TIMEOUTS]
    if max_timeouts or not slow:
        return []
    spent_ms = sum(_timeouts(result) * result.limits.cpu_ms for result in slow if result.limits)
    capped_ms = sum(_SUGGESTED_TIMEOUTS * result.limits.cpu_ms for result in slow if result.limits)
    return [
        f"{name}: {counted(len(slow), 'submission')} ran to the time limit on {sum(map(_timeouts, slow))} "
        f"tests, which costs {show_ms(spent_ms)}. With --max-timeouts {_SUGGESTED_TIMEOUTS}, or "
        f"`limits: {{timeouts: {_SUGGESTED_TIMEOUTS}}}` in problem.yaml, it would cost {show_ms(capped_ms)}, "
        "and their remaining tests would count as failed."
    ]


def _timeouts(result: SubmissionResult) -> int:
    return sum(case.verdict is Verdict.TLE for case in result.cases)
