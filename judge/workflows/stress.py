"""Searching for an input on which a program and the reference differ."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from judge.generate.shrink.reducer import size_of
from judge.judging.evidence import hint_for
from judge.judging.judge import Judge
from judge.judging.probe import Attempt, Probe
from judge.judging.submissions import evidence_bytes, judge_programs
from judge.model.cases import CaseResult
from judge.model.errors import JudgeFaultError
from judge.model.problem import Suite
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.units import counted
from judge.model.verdict import Verdict
from judge.search.explore import TINY_VALUES, Feedback, explore
from judge.workflows.counterexamples import can_make_inputs, shrink

DEFAULT_BUDGET_SECONDS = 30.0
_TESTS_AFTER = 0.25  # of the budget: small inputs come first, but the problem's own tests must get a turn
_SHRINK_SECONDS = 6.0
_TINY_SHRINK_SECONDS = 3.0
_SECOND_LOOK_SECONDS = 3.0
_GRACE_SECONDS = 1.0  # to shrink a failure that was found at the last moment


def _until(deadline: float) -> Callable[[], bool]:
    return lambda: time.monotonic() < deadline


class _Hunt:
    def __init__(
        self, judge: Judge, probe: Probe, suite: Suite, program: Program, budget_seconds: float
    ) -> None:
        self.found: Attempt | None = None
        self.tried = 0
        self._judge, self._probe, self._suite, self._program = judge, probe, suite, program
        self._problem = suite.problem
        self._budget_seconds = budget_seconds
        self._deadline = math.inf  # the clock starts after the first input, which pays for the builds
        self._untried_tests = sorted(suite.tests, key=lambda test: -test.input_bytes)

    def run(self, seed: int) -> None:
        def searching() -> bool:
            return not self.found and time.monotonic() < self._deadline

        if not can_make_inputs(self._problem):
            self._try_tests(searching)
            return

        def visit(data: bytes) -> Feedback | None:
            feedback = self._try(data)
            if self._effort() > _TESTS_AFTER:
                self._try_tests(searching)
            return feedback

        explore(self._problem, seed, visit, searching, self._effort)
        self._try_tests(searching)
        if self.found:
            self.found = self._shrunk(self.found)
            self._look_for_smaller(seed + 1)

    def _effort(self) -> float:
        return max(0, 1 - (self._deadline - time.monotonic()) / self._budget_seconds)

    def _try(self, data: bytes) -> Feedback | None:
        attempt = self._probe.attempt(self._program, data)
        if attempt is None:
            self._deadline = min(self._deadline, time.monotonic() + 2 * self._budget_seconds)
            return None
        self._consider(attempt)
        return Feedback(attempt.usage.cpu_ms, attempt.usage.peak_bytes, attempt.expected)

    def _try_tests(self, keep_going: Callable[[], bool]) -> None:
        while self._untried_tests and keep_going():
            test = self._untried_tests.pop()
            data, answer = self._judge.store.get(test.input), self._judge.store.get(test.answer)
            attempt = self._probe.compare(self._program, data, answer, settings=test.settings)
            self._count()
            if _is_failure(attempt):
                self.found = attempt

    def _count(self) -> None:
        self.tried += 1
        self._deadline = min(self._deadline, time.monotonic() + self._budget_seconds)
        self._judge.progress(f"Searching for an input that fails {self._program.path}", self.tried, 0)

    def _consider(self, attempt: Attempt) -> None:
        self._count()
        if _is_failure(attempt):
            # A second timeout would cost as much again, and this one was no near miss.
            again = attempt if attempt.verdict is Verdict.TLE else self._probe.confirm(self._program, attempt)
            self.found = again if _is_failure(again) else attempt

    def _size(self, data: bytes) -> int:
        assert self._problem.spec
        return size_of(self._problem.spec, data)

    def _shrunk(self, found: Attempt) -> Attempt:
        now = time.monotonic()
        is_tiny = self._size(found.input) <= TINY_VALUES
        if found.verdict is Verdict.TLE and is_tiny:
            return found
        self._judge.progress(f"Shrinking the input that fails {self._program.path}", 0, 0)
        end = now + (_TINY_SHRINK_SECONDS if is_tiny else _SHRINK_SECONDS)
        keep_going = _until(max(now + _GRACE_SECONDS, min(end, self._deadline)))
        smallest = shrink(self._probe, self._problem, self._program, found, keep_going, thorough=not is_tiny)
        if smallest is found or found.verdict is Verdict.TLE:
            return smallest
        confirmed = self._probe.confirm(self._program, smallest)
        return confirmed if confirmed.verdict is found.verdict else found

    def _look_for_smaller(self, seed: int) -> None:
        """The reducer stops at a local minimum; another start may end lower."""
        start = time.monotonic()
        in_time = _until(min(self._deadline, start + _SECOND_LOOK_SECONDS))

        def worthwhile() -> bool:
            assert self.found
            size = self._size(self.found.input) if len(self.found.input) < 2000 else 0
            return in_time() and self.found.verdict in (Verdict.WA, Verdict.RTE) and size > TINY_VALUES

        def visit(data: bytes) -> None:
            assert self.found
            attempt = (
                self._probe.attempt(self._program, data) if len(data) < 4 * len(self.found.input) else None
            )
            if attempt and attempt.verdict is self.found.verdict:
                other = shrink(self._probe, self._problem, self._program, attempt, in_time, thorough=False)
                if self._size(other.input) < self._size(self.found.input):
                    confirmed = self._probe.confirm(self._program, other)
                    self.found = confirmed if confirmed.verdict is attempt.verdict else self.found

        if worthwhile():
            explore(
                self._problem,
                seed,
                visit,
                worthwhile,
                lambda: (time.monotonic() - start) / _SECOND_LOOK_SECONDS,
            )


def _is_failure(attempt: Attempt) -> bool:
    return attempt.verdict.failed and not (attempt.verdict is Verdict.TLE and attempt.examination.borderline)


def stress(
    judge: Judge, suite: Suite, programs: Sequence[Program], budget_seconds: float, seed: int = 0
) -> Iterator[tuple[SubmissionResult, Attempt | None]]:
    """For each program in order, its result and the failure found. AC means that none was found.

    Each program has the whole budget. Nothing is scored.
    """
    built = list(judge_programs(judge, replace(suite, tests=()), programs))

    def search(program: Program, result: SubmissionResult) -> tuple[SubmissionResult, Attempt | None]:
        result = replace(result, score=None, max_score=None, groups=())
        if result.verdict is not Verdict.AC:
            return result, None
        with Probe(judge, suite.problem) as probe:
            hunt = _Hunt(judge, probe, suite, program, budget_seconds)
            try:
                hunt.run(seed)
            except JudgeFaultError as fault:
                return replace(result, verdict=Verdict.JE, message=str(fault)), None
            result = replace(result, notes=(*result.notes, f"Tried {counted(hunt.tried, 'input')}."))
            if not (found := hunt.found):
                return result, None
            evidence = probe.evidence(found, evidence_bytes(len(programs)))
        seen, usage = found.examination, found.usage
        hint = hint_for(
            program, found.verdict, found.expected, seen.outcome.stdout, seen.outcome.stderr, hunt.tried < 3
        )
        case = CaseResult(
            "stress",
            found.verdict,
            usage.cpu_ms,
            usage.wall_ms,
            usage.peak_bytes,
            evidence.message,
            hint or seen.hint,
            seen.judgement.private_message,
        )
        return replace(result, verdict=found.verdict, cases=(case,), counterexample=evidence), found

    threads = ThreadPoolExecutor(judge.threads)
    try:
        yield from threads.map(search, programs, built)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
