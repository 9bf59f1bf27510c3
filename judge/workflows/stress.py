"""Searching for an input on which a program and the reference differ."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from judge.engine.jobs import CaseOutcome
from judge.generate.observers import observe_answer, observe_usage
from judge.generate.plan.sources import TINY_VALUES
from judge.generate.shrink.reducer import size_of
from judge.judging.broken_reference import naming_the_input
from judge.judging.hints import with_hint
from judge.judging.judge import Judge
from judge.judging.own_programs import can_make_inputs
from judge.judging.probe import Probe, ProbeRun
from judge.judging.submissions import case_result, evidence_bytes, judge_programs
from judge.model.errors import JudgeFaultError, UsageError
from judge.model.problem import Suite
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.units import counted
from judge.model.verdict import Verdict
from judge.search.budget import Budget
from judge.search.explore import Scores, explore
from judge.search.minimise import QUICK_TO_SHRINK, SHRINK_SECONDS, minimise, seconds_to_shrink
from judge.search.suspect import CopyRun, Suspect
from judge.workflows.sanitizing import with_finding

DEFAULT_BUDGET_SECONDS = 30.0
_TESTS_AFTER = 0.25  # of the budget: small inputs come first, but the problem's own tests must get a turn
_PROBES_AFTER = 0.05  # of the budget: most faults show before a second build is worth its time
_LARGE_SHRINK_SECONDS = 6.0
_SECOND_SEARCH_SECONDS = 3.0
_MAX_SECOND_SEARCH_BYTES = 2000
_GRACE_SECONDS = 1.0  # to shrink a failure that was found at the last moment


class FailureSearch:
    """One program's search."""

    def __init__(self, probe: Probe, suite: Suite, program: Program, budget_seconds: float) -> None:
        self.tried = 0
        self._found: ProbeRun | None = None
        self._probe, self._program, self._problem = probe, program, suite.problem
        self._budget = Budget(budget_seconds)
        self._untried_tests = sorted(suite.input_tests, key=lambda test: -test.input_bytes)

    def run(self, seed: int) -> ProbeRun | None:
        """The smallest failure found."""
        if self._problem.spec and can_make_inputs(self._problem):
            suspect = Suspect(self._probe, self._problem.spec, self._program, seed)
            visit, edited = partial(self._visit, suspect), suspect.edited_inputs()
            explore(self._problem, seed, visit, self._budget, edited, seeks_slow_inputs=True)
        self._try_tests()
        if self._found and self._found.settings != self._found.settings.for_new_inputs():
            return self._found
        if self._found and can_make_inputs(self._problem):
            return self._smaller_elsewhere(self._shrunk(self._found), seed + 1)
        return self._found

    def _visit(self, suspect: Suspect, data: bytes) -> Scores:
        answered = self._probe.answered(data)
        if answered is None:
            self._budget.spend(0)
            return {}
        scores = observe_answer(answered[1])
        with self._budget.overhead() if suspect.is_untried else nullcontext():
            copy = suspect.run_copy(*answered) if self._budget.effort > _PROBES_AFTER else CopyRun()
        if copy.passed:
            self._count_a_try()
        else:
            scores |= observe_usage(self._run(*answered).usage)
        if self._budget.effort > _TESTS_AFTER:
            with self._budget.overhead():
                self._try_tests()
        return scores | suspect.note(*answered, copy.trace)

    def _run(self, data: bytes, answer: bytes) -> ProbeRun:
        run = self._probe.compare(self._program, data, answer, record=False)
        # A second timeout would cost as much again.
        if run.clearly_failed and run.verdict is not Verdict.TLE:
            again = self._probe.confirm(self._program, run)
            run = again if again.clearly_failed else run
        self._record(run)
        return run

    def _try_tests(self) -> None:
        store = self._probe.judge.store
        while self._untried_tests and self._budget.remains():
            test = self._untried_tests.pop()
            data, answer = store.get(test.input), store.get(test.answer)
            self._record(self._probe.compare(self._program, data, answer, settings=test.settings))

    def _count_a_try(self) -> None:
        self.tried += 1
        self._budget.spend()
        self._probe.judge.progress(f"Searching for an input that fails {self._program.path}", self.tried, 0)

    def _record(self, run: ProbeRun) -> None:
        self._count_a_try()
        if run.clearly_failed:
            self._found = run
            self._budget.stop()

    def _size(self, run: ProbeRun) -> int:
        assert self._problem.spec
        fields = self._probe.harness.as_fields(run.input, run.settings)
        return run.input.count(b"\n") if fields is None else size_of(self._problem.spec, fields)

    def _shrunk(self, found: ProbeRun) -> ProbeRun:
        is_tiny = self._size(found) <= TINY_VALUES
        self._probe.judge.progress(f"Shrinking the input that fails {self._program.path}", 0, 0)
        seconds = min(SHRINK_SECONDS if is_tiny else _LARGE_SHRINK_SECONDS, self._budget.seconds_left)
        budget = Budget(seconds_to_shrink(found, max(seconds, _GRACE_SECONDS)))
        return minimise(self._probe, self._program, found, budget, not is_tiny)

    def _smaller_elsewhere(self, best: ProbeRun, seed: int) -> ProbeRun:
        """The reducer stops at a local minimum; another start may end lower."""
        if best.verdict not in QUICK_TO_SHRINK or len(best.input) >= _MAX_SECOND_SEARCH_BYTES:
            return best
        budget = Budget(min(_SECOND_SEARCH_SECONDS, self._budget.seconds_left))

        def visit(data: bytes) -> Scores:
            nonlocal best
            budget.spend()
            run = self._probe.attempt(self._program, data) if len(data) < 4 * len(best.input) else None
            if run and run.verdict is best.verdict:
                best = min(best, minimise(self._probe, self._program, run, budget), key=self._size)
                if self._size(best) <= TINY_VALUES:
                    budget.stop()
            return {}

        if self._size(best) > TINY_VALUES and budget.remains():
            explore(self._problem, seed, visit, budget)
        return best


def stress(
    judge: Judge, suite: Suite, programs: Sequence[Program], budget_seconds: float, seed: int = 0
) -> Iterator[tuple[SubmissionResult, ProbeRun | None]]:
    """For each program in order, its result and the failure found. AC means that none was found.

    Each program has the whole budget. Nothing is scored.
    """
    if not suite.problem.has_inputs:
        hint = 'Describe the input under "input". To measure the unit tests, use `judge audit`.'
        raise UsageError("the problem has only unit tests, so there are no inputs to search", hint=hint)
    built = list(judge_programs(judge, replace(suite, tests=()), programs))

    def search(program: Program, result: SubmissionResult) -> tuple[SubmissionResult, ProbeRun | None]:
        result = replace(result, score=None, max_score=None, groups=())
        if result.verdict is not Verdict.AC:
            return result, None
        with naming_the_input(judge, suite.problem), Probe(judge, suite.problem, suite.settings) as probe:
            searcher = FailureSearch(probe, suite, program, budget_seconds)
            try:
                found = searcher.run(seed)
            except JudgeFaultError as fault:
                return replace(result, verdict=Verdict.JE, message=str(fault)), None
        result = replace(result, notes=(*result.notes, f"Tried {counted(searcher.tried, 'input')}."))
        if not found:
            return result, None
        seen = found.case_run
        never_right = searcher.tried < 3
        judgement = with_hint(seen.judgement, suite.problem, program, found.texts, never_right, judge.config)
        outcome = CaseOutcome(judgement, found.usage, borderline=seen.borderline, warm=seen.outcome.warm)
        case = case_result("stress", None, outcome)
        evidence = probe.evidence(found, evidence_bytes(len(programs)))
        evidence = with_finding(judge, suite, program, evidence, result.findings)
        return replace(result, verdict=found.verdict, cases=(case,), counterexample=evidence), found

    return judge.in_parallel(lambda pair: search(*pair), zip(programs, built, strict=True))
