"""Turning a failed test into a small input on which the program fails, and that its author may see."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import replace
from itertools import tee

from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.judging.own_programs import can_make_inputs
from judge.judging.submissions import evidence_bytes, judge_programs
from judge.model.cases import Evidence, Origin
from judge.model.diagnosis import Mistake
from judge.model.errors import JudgeError
from judge.model.limits import KIB
from judge.model.problem import Problem, Suite, Test
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict
from judge.store.keys import digest_of
from judge.workflows.sanitizing import with_finding

_MAX_SECOND_START_BYTES = 32 * KIB  # a larger test seldom shrinks far enough within the budget
_SHRINKABLE = (Verdict.WA, Verdict.RTE, Verdict.TLE, Verdict.MLE, Verdict.OLE)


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
    result = _with_unit_tests_line(judge, suite, program, result)
    verdicts = {
        test: case.verdict
        for test, case in zip(suite.tests, result.cases, strict=True)
        if not test.is_unit_test
    }
    verdict = next((each for each in verdicts.values() if each.failed), result.verdict)
    failed = [test for test, own in verdicts.items() if own is verdict]
    failed.sort(key=lambda test: (for_student and _secrecy(test), test.input_bytes))
    if not failed or result.verdict not in _SHRINKABLE or verdict not in _SHRINKABLE:
        return result
    from judge.search.showable import SMALL_BYTES, FailedProgram  # not at start-up: it takes long to import

    secrets = teachers_small_tests(suite, SMALL_BYTES) if for_student else ()
    request = FailedProgram(suite.problem, program, verdict, secrets, evidence_bytes(count))
    hidden, notes = None, result.notes
    for step, test in _steps(suite.problem, failed, verdict, for_student):
        try:
            found = cached(step, judge, request, test, rerun=judge.options.rerun)
        except JudgeError as error:
            notes = (*result.notes, f"The failure on {test.name} was not shrunk: {error.message}")
            continue
        found = found and _named(found, suite)
        if found and found.origin is not Origin.HIDDEN:
            return replace(result, counterexample=with_finding(judge, suite, program, found))
        hidden = hidden or found
    if hidden and not for_student:
        hidden = with_finding(judge, suite, program, hidden)
    return replace(result, counterexample=hidden, notes=notes)


def _with_unit_tests_line(
    judge: Judge, suite: Suite, program: Program, result: SubmissionResult
) -> SubmissionResult:
    """Finds the line at which the first public unit test crashes, if its report has none."""
    for index, case in enumerate(result.cases):
        if case.is_unit_test and case.full_feedback and case.evidence and case.verdict is Verdict.RTE:
            if case.general_hint != Mistake.TESTS_DO_NOT_BUILD:
                case = replace(case, evidence=with_finding(judge, suite, program, case.evidence))
            return replace(result, cases=(*result.cases[:index], case, *result.cases[index + 1 :]))
    return result


def _secrecy(test: Test) -> int:
    """All of a public test may be shown, a little of a generated one, and nothing of the teacher's own."""
    if test.public:
        return 0
    return 1 if test.from_spec else 2


def _steps(
    problem: Problem, failed: Sequence[Test], verdict: Verdict, for_student: bool
) -> Iterator[tuple[Callable[..., Evidence | None], Test]]:
    """The ways to a counterexample, to be tried until one gives an input that may be shown."""
    from judge.search.minimise import QUICK_TO_SHRINK
    from judge.search.showable import search_small_inputs, shrink_test

    first, *others = failed
    # A class has too many timeouts to wait for, and what is left of a large test could seldom be shown.
    if verdict in QUICK_TO_SHRINK or (
        verdict is Verdict.TLE and not for_student and can_make_inputs(problem)
    ):
        yield shrink_test, first
    if not (for_student and can_make_inputs(problem)):
        return
    if verdict in QUICK_TO_SHRINK or not first.public:  # else the test shows its own failure
        yield search_small_inputs, first
    larger = [test for test in others if test.from_spec and test.input_bytes <= _MAX_SECOND_START_BYTES]
    if larger and verdict in QUICK_TO_SHRINK:
        yield shrink_test, larger[-1]  # the same few values are a smaller share of it


def teachers_small_tests(suite: Suite, max_bytes: int) -> tuple[str, ...]:
    """The digests of the hidden tests that a search could hit on, but must not show."""
    public = {test.input for test in suite.tests if test.public}
    return tuple(
        test.input
        for test in suite.input_tests
        if not (test.from_spec or test.settings.has_own_arguments or test.settings.files)
        and test.input not in public
        and test.input_bytes <= max_bytes
    )


def _named(found: Evidence, suite: Suite) -> Evidence:
    """With the name of the test that has the same input, if there is one."""
    digest = digest_of(found.input.encode())
    same = next(
        (
            test
            for test in suite.input_tests
            if (test.input, test.settings.files) == (digest, ()) and not test.settings.has_own_arguments
        ),
        None,
    )
    if found.test or same is None:
        return found
    if same.from_spec:
        return replace(found, test=same.name)
    return replace(found, test=same.name, origin=Origin.PUBLIC if same.public else Origin.HIDDEN)


def judge_and_shrink(
    judge: Judge, suite: Suite, programs: Iterable[Program], count: int = 0, for_student: bool = True
) -> Iterator[SubmissionResult]:
    """`judge_programs`, with counterexamples. Earlier programs shrink while later ones are judged."""
    count = len(programs) if isinstance(programs, Sized) else count
    to_judge, to_shrink = tee(programs)
    results = judge_programs(judge, suite, to_judge, count=count)

    def shrink(judged: tuple[SubmissionResult, Program]) -> SubmissionResult:
        result, program = judged
        return with_counterexample(judge, suite, program, result, count, for_student)

    return judge.in_parallel(shrink, zip(results, to_shrink, strict=True))
