"""Turning a failed test into the smallest input on which the program fails in the same way."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from judge.judging.judge import Judge, load_own
from judge.judging.own_programs import makes_answers
from judge.judging.probe import Attempt, Probe
from judge.judging.submissions import evidence_bytes, judge_programs
from judge.model.cases import Evidence
from judge.model.codec import from_data
from judge.model.errors import JudgeError
from judge.model.problem import Problem, Suite
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict
from judge.store.keys import code_digest, digest_of, key_of

SHRINK_SECONDS = 3.0
SHRINK_RUNS = 300
_SHRINKABLE = (Verdict.WA, Verdict.RTE)


def can_make_inputs(problem: Problem) -> bool:
    return problem.spec is not None and bool(problem.references or not makes_answers(problem))


def shrink(
    probe: Probe,
    problem: Problem,
    program: Program,
    found: Attempt,
    keep_going: Callable[[], bool],
    thorough: bool = True,
) -> Attempt:
    """The smallest attempt reached that has the verdict of `found`."""
    from judge.generate.shrink.reducer import reduce

    best = found

    def fails(data: bytes) -> bool:
        nonlocal best
        attempt = probe.attempt(program, data)
        if attempt is None or attempt.verdict is not found.verdict:
            return False
        if attempt.verdict is Verdict.TLE and attempt.examination.borderline:
            return False
        best = attempt
        return True

    assert problem.spec
    reduce(problem.spec, found.input, fails, keep_going, thorough)
    return best


def with_counterexample(
    judge: Judge, suite: Suite, program: Program, result: SubmissionResult, count: int = 1
) -> SubmissionResult:
    """Adds the smallest failing input, within a short budget. Never changes the verdict, and never raises."""
    problem = suite.problem
    failed = [
        test for test, case in zip(suite.tests, result.cases, strict=True) if case.verdict is result.verdict
    ]
    if result.verdict not in _SHRINKABLE or not failed:
        return result
    test = min(failed, key=lambda test: test.input_bytes)
    most_bytes = evidence_bytes(count)
    key = key_of(
        "counterexample",
        judge.job(problem, program),
        result.machines,
        result.verdict,
        test,
        repr(problem.spec),
        [
            judge.code(load_own(ref))
            for ref in (*problem.references, *(each.program for each in problem.validators))
        ],
        most_bytes,
        code_digest(),
    )
    if known := judge.store.recall(key):
        evidence = from_data(Evidence, known)
    else:
        try:
            with Probe(judge, problem, test.settings) as probe:
                start = probe.compare(program, judge.store.get(test.input), judge.store.get(test.answer))
                if start.verdict is not result.verdict:
                    return _noted(
                        result, f"The failure on {test.name} did not happen again, so it was not shrunk."
                    )
                smallest = _shrink_briefly(probe, problem, program, start)
                evidence = replace(probe.evidence(smallest, most_bytes), test=test.name * (smallest is start))
            judge.store.remember(key, evidence)
        except JudgeError as error:
            return _noted(result, f"No smaller input was looked for: {error.message}")
    digest = digest_of(evidence.input.encode())
    same = next((each.name for each in suite.tests if each.input == digest), evidence.test)
    return replace(result, counterexample=replace(evidence, test=same))


def _shrink_briefly(probe: Probe, problem: Problem, program: Program, start: Attempt) -> Attempt:
    if not can_make_inputs(problem):
        return start
    deadline, last_run = time.monotonic() + SHRINK_SECONDS, probe.runs + SHRINK_RUNS

    def keep_going() -> bool:
        return probe.runs < last_run and time.monotonic() < deadline

    smallest = shrink(probe, problem, program, start, keep_going, thorough=False)
    confirmed = start if smallest is start else probe.confirm(program, smallest)
    return confirmed if confirmed.verdict is start.verdict else start


def _noted(result: SubmissionResult, note: str) -> SubmissionResult:
    return replace(result, notes=(*result.notes, note))


def judge_and_shrink(
    judge: Judge, suite: Suite, programs: Iterable[Program], count: int = 0
) -> Iterator[SubmissionResult]:
    """`judge_programs`, with counterexamples. Earlier programs shrink while later ones are judged."""
    count = len(programs) if isinstance(programs, Sized) else count
    started: deque[Program] = deque()
    shrinking: deque[Future[SubmissionResult]] = deque()

    def noting() -> Iterator[Program]:
        for program in programs:
            started.append(program)
            yield program

    threads = ThreadPoolExecutor(judge.threads)
    try:
        for result in judge_programs(judge, suite, noting(), count=count):
            shrinking.append(
                threads.submit(with_counterexample, judge, suite, started.popleft(), result, count)
            )
            while shrinking and shrinking[0].done():
                yield shrinking.popleft().result()
        for future in shrinking:
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
