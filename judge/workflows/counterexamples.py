"""Turning a failed test into a small input on which the program fails, and that its author may see."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

from judge.fields.text import parse_input, render
from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.judging.own_programs import can_make_inputs
from judge.judging.probe import Probe, ProbeRun
from judge.judging.submissions import evidence_bytes, judge_programs
from judge.judging.visibility import little_is_left
from judge.model.cases import Evidence, Origin
from judge.model.errors import JudgeError
from judge.model.limits import KIB
from judge.model.problem import Problem, Settings, Suite, Test
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict
from judge.search.budget import Budget
from judge.search.minimise import QUICK_TO_SHRINK, SHRINK_RUNS, SHRINK_SECONDS, minimise
from judge.store.keys import digest_of

_SEARCH_SECONDS = 2.0  # for each program
_SMALL_INPUTS = 200
_SMALL_INPUTS_SECONDS = 6.0  # to answer them, once for each problem
_SMALL_BYTES = 4 * KIB
_MAX_SECOND_START_BYTES = 32 * KIB  # a larger test seldom shrinks far enough within the budget
_OVER_A_LIMIT = (Verdict.TLE, Verdict.MLE, Verdict.OLE)


def with_counterexample(
    judge: Judge,
    suite: Suite,
    program: Program,
    result: SubmissionResult,
    count: int = 1,
    for_student: bool = True,
) -> SubmissionResult:
    """Adds a small failing input, within a short budget. Never changes the verdict, and never raises.

    A student gets one that may be shown, if one is found. Anyone else gets the smallest.
    """
    failed = [
        test for test, case in zip(suite.tests, result.cases, strict=True) if case.verdict is result.verdict
    ]
    failed.sort(key=lambda test: (for_student and not test.public, test.input_bytes))
    if not failed or result.verdict not in (*QUICK_TO_SHRINK, *_OVER_A_LIMIT):
        return result
    problem, max_bytes, rerun = suite.problem, evidence_bytes(count), judge.options.rerun
    secrets = _teachers_small_tests(suite) if for_student else ()

    def shrunk(test: Test) -> Evidence:
        arguments = problem, program, test, result.verdict, secrets, max_bytes
        return cached(_shrunk_test, judge, *arguments, rerun=rerun)

    def candidates() -> Iterator[Evidence | None]:
        if result.verdict in QUICK_TO_SHRINK:
            yield shrunk(failed[0])
        if not (for_student and can_make_inputs(problem)):
            return
        if not failed[0].public:  # a public test shows its own failure
            yield cached(
                _searched, judge, problem, program, failed[0].settings, secrets, max_bytes, rerun=rerun
            )
        # Less is left of a larger test.
        others = [test for test in failed[1:] if test.input_bytes <= _MAX_SECOND_START_BYTES]
        if others and result.verdict in QUICK_TO_SHRINK:
            yield shrunk(others[-1])

    found = None
    try:
        for candidate in filter(None, candidates()):
            if candidate.origin is not Origin.HIDDEN:
                found = candidate
                break
            found = found or candidate
    except JudgeError as error:
        result = replace(result, notes=(*result.notes, f"No smaller input was looked for: {error.message}"))
    return replace(result, counterexample=_named(found, suite) if found else None)


def _teachers_small_tests(suite: Suite) -> tuple[str, ...]:
    """The digests of the hidden tests that a search could hit on, but must not show."""
    public = {test.input for test in suite.tests if test.public}
    return tuple(
        test.input
        for test in suite.tests
        if not test.from_spec and test.input not in public and test.input_bytes <= _SMALL_BYTES
    )


def _named(found: Evidence, suite: Suite) -> Evidence:
    """With the name of the test that has the same input, if there is one."""
    digest = digest_of(found.input.encode())
    same = [test for test in suite.tests if test.input == digest]
    if found.test or not same:
        return found
    if public := [test for test in same if test.public]:
        return replace(found, test=public[0].name, origin=Origin.PUBLIC)
    if not all(test.from_spec for test in same):
        return replace(found, test=same[0].name, origin=Origin.HIDDEN)
    origin = Origin.SEARCH if found.origin is Origin.PUBLIC else found.origin
    return replace(found, test=same[0].name, origin=origin)


def _as_rendered(judge: Judge, problem: Problem, digests: Sequence[str]) -> set[bytes]:
    """The inputs as a search would spell them: a teacher may write 1.5 for 1.500."""
    spec = problem.spec
    assert spec
    return {render(spec.input, parse_input(spec, judge.store.get(digest))) for digest in digests}


def _shrunk_test(
    judge: Judge,
    problem: Problem,
    program: Program,
    test: Test,
    verdict: Verdict,
    secrets: Sequence[str],
    max_bytes: int,
) -> Evidence:
    with Probe(judge, problem, test.settings) as probe:
        start = probe.compare(program, judge.store.get(test.input), judge.store.get(test.answer))
        if start.verdict is not verdict:
            raise JudgeError(f"the failure on {test.name} did not happen again")
        smallest = start
        if can_make_inputs(problem):
            avoid = _as_rendered(judge, problem, secrets)
            smallest = minimise(probe, program, start, Budget(SHRINK_SECONDS, SHRINK_RUNS), avoid=avoid)
        origin = Origin.PUBLIC if test.public else Origin.HIDDEN
        if smallest is start:
            shown = replace(start, expected=judge.store.get(test.shown_answer or test.answer))
            return replace(probe.evidence(shown, max_bytes), test=test.name, origin=origin)
        if not test.public and problem.spec and little_is_left(problem.spec, start.input, smallest.input):
            origin = Origin.SHRUNK
        return replace(probe.evidence(smallest, max_bytes), origin=origin)


def _searched(
    judge: Judge,
    problem: Problem,
    program: Program,
    settings: Settings,
    secrets: Sequence[str],
    max_bytes: int,
) -> Evidence | None:
    """A failure among inputs that come from the spec alone. The whole class shares them and their answers."""
    avoid, budget = _as_rendered(judge, problem, secrets), Budget(_SEARCH_SECONDS)
    with Probe(judge, problem, settings) as probe:
        for digests in cached(_answered_small_inputs, judge, problem, settings):
            data, answer = map(judge.store.get, digests)
            if data in avoid or not budget.remains():
                continue
            run = probe.compare(program, data, answer)
            budget.spend()
            if run.clearly_failed and (smallest := _confirmed_minimum(probe, program, run, avoid)):
                return replace(probe.evidence(smallest, max_bytes), origin=Origin.SEARCH)
    return None


def _confirmed_minimum(probe: Probe, program: Program, run: ProbeRun, avoid: set[bytes]) -> ProbeRun | None:
    if run.verdict not in QUICK_TO_SHRINK:
        return run
    run = probe.confirm(program, run)
    if run.verdict not in QUICK_TO_SHRINK:
        return None
    return minimise(probe, program, run, Budget(SHRINK_SECONDS, SHRINK_RUNS), avoid=avoid)


def _answered_small_inputs(judge: Judge, problem: Problem, settings: Settings) -> tuple[tuple[str, str], ...]:
    from judge.search.explore import small_inputs

    assert problem.spec
    budget, pairs = Budget(_SMALL_INPUTS_SECONDS), []
    with Probe(judge, problem, settings) as probe:
        for data in islice(small_inputs(problem.spec, _SMALL_BYTES), _SMALL_INPUTS):
            if (answer := probe.answer(data)) is not None:
                pairs.append((judge.store.put(data), judge.store.put(answer)))
            budget.spend()
            if not budget.remains():
                break
    return tuple(pairs)


def judge_and_shrink(
    judge: Judge, suite: Suite, programs: Iterable[Program], count: int = 0, for_student: bool = True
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
                threads.submit(
                    with_counterexample, judge, suite, started.popleft(), result, count, for_student
                )
            )
            while shrinking and shrinking[0].done():
                yield shrinking.popleft().result()
        for future in shrinking:
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
