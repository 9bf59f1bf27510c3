"""Turning failed tests into small inputs on which the program fails, and that its author may see."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import replace
from itertools import tee
from typing import TYPE_CHECKING

from judge.judging.broken_reference import warn_of_broken_reference
from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.judging.own_programs import BrokenReferenceError, can_make_inputs
from judge.judging.submissions import evidence_bytes, judge_programs
from judge.judging.timeouts import FINISHED, SHORT_BYTES, timeout_cause
from judge.model.cases import Evidence, FailureKind, Origin
from judge.model.diagnosis import Mistake
from judge.model.errors import JudgeError
from judge.model.limits import KIB
from judge.model.problem import Problem, Suite, Test
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict
from judge.store.keys import digest_of
from judge.workflows.sanitizing import with_finding

if TYPE_CHECKING:
    from judge.search.showable import FailedProgram

_MAX_KINDS = 5
_MAY_BE_SLOW = (Mistake.SLOW, Mistake.TRY_PYPY, Mistake.ENDLESS_OR_SLOW)
_MAX_SECOND_START_BYTES = 32 * KIB  # a larger test seldom shrinks far enough within the budget
_SHRINKABLE = (Verdict.WA, Verdict.RTE, Verdict.TLE, Verdict.MLE, Verdict.OLE)


def with_counterexample(
    judge: Judge,
    suite: Suite,
    program: Program,
    result: SubmissionResult,
    count: int = 1,
    for_student: bool = True,
    deadline: float = math.inf,
) -> SubmissionResult:
    """Adds a small input for each kind of failure, within a budget. Never changes the verdict, or raises.

    A student gets inputs that may be shown, where such are found. Anyone else gets the smallest. Each comes
    with the line at fault, and a slow program learns how its time grows. After the `deadline`, a time of
    `time.monotonic`, no further search starts.
    """
    if result.verdict not in _SHRINKABLE:
        return result
    by_kind: dict[FailureKind, list[Test]] = {}
    for test, case in zip(suite.tests, result.cases, strict=True):
        if case.verdict in _SHRINKABLE and not test.is_unit_test:
            by_kind.setdefault(case.kind, []).append(test)
    if by_kind:
        result = _with_small_inputs(judge, suite, program, result, by_kind, count, for_student, deadline)
    result = _with_timeouts_settled(suite, result)
    for step in (with_fault_lines, _with_growth):
        if time.monotonic() < deadline:
            result = step(judge, suite, program, result, for_student)
    return result


def _with_small_inputs(
    judge: Judge,
    suite: Suite,
    program: Program,
    result: SubmissionResult,
    by_kind: Mapping[FailureKind, list[Test]],
    count: int,
    for_student: bool,
    deadline: float,
) -> SubmissionResult:
    from judge.search.showable import SMALL_BYTES, FailedProgram  # not at start-up: it takes long to import

    secrets = teachers_small_tests(suite, SMALL_BYTES) if for_student else ()
    first = next(iter(by_kind))
    # A failure of any kind that may be shown is better than none. But with several, each keeps to its own.
    wanted = first if len(by_kind) > 1 else None
    has_timeouts = any(verdict is Verdict.TLE for verdict, _ in by_kind)
    request = FailedProgram(
        suite.problem, program, first[0], secrets, evidence_bytes(count), wanted, has_timeouts
    )
    found, note = _smallest(judge, suite, request, by_kind[first], for_student)
    others: list[Evidence] = []
    for kind in list(by_kind)[:_MAX_KINDS]:
        if time.monotonic() >= deadline:
            break
        known = [*filter(None, [found]), *others]
        if any(each.kind == kind for each in known) or (kind == first and not found):
            continue
        request = replace(request, verdict=kind[0], kind=kind)
        other, _ = _smallest(judge, suite, request, by_kind[kind], for_student)
        other = other or _short_public_failure(result, kind)
        if other and all((each.input, each.given) != (other.input, other.given) for each in known):
            others.append(other)
    notes = (*result.notes, note) if note else result.notes
    return replace(result, counterexample=found, other_counterexamples=tuple(others), notes=notes)


def _smallest(
    judge: Judge, suite: Suite, request: "FailedProgram", failed: Sequence[Test], for_student: bool
) -> tuple[Evidence | None, str]:
    """Returns the best input that is found, and a note if none may be shown and a step went wrong."""
    failed = sorted(failed, key=lambda test: (for_student and _secrecy(test), test.input_bytes))
    hidden, note = None, ""
    for step, test in _steps(suite.problem, failed, request.verdict, for_student):
        try:
            found = cached(step, judge, request, test, rerun=judge.options.rerun)
        except JudgeError as error:
            if isinstance(error, BrokenReferenceError):
                warn_of_broken_reference(judge, suite.problem, error)
            note = f"The failure on {test.name} was not shrunk: {error.message}"
            continue
        found = found and _named(found, suite)
        if found and found.origin is not Origin.HIDDEN:
            return found, ""
        hidden = hidden or found
    return hidden, note


def _short_public_failure(result: SubmissionResult, kind: FailureKind) -> Evidence | None:
    kept = (case.evidence for case in result.cases if case.evidence and case.kind == kind)
    short = [each for each in kept if each.origin is Origin.PUBLIC and len(each.input) <= SHORT_BYTES]
    return min(short, key=lambda each: len(each.input), default=None)


def _changed_counterexamples(
    result: SubmissionResult, change: Callable[[Evidence], Evidence]
) -> SubmissionResult:
    return replace(
        result,
        counterexample=result.counterexample and change(result.counterexample),
        other_counterexamples=tuple(map(change, result.other_counterexamples)),
    )


def _with_timeouts_settled(suite: Suite, result: SubmissionResult) -> SubmissionResult:
    """A program that seemed slow on the large tests does not end, if a tiny input keeps it busy too."""
    runs = zip(suite.tests, result.cases, strict=True)
    longest = max((test.input_bytes for test, case in runs if case.verdict in FINISHED), default=None)

    def with_cause(found: Evidence) -> Evidence:
        if found.verdict is not Verdict.TLE or found.general_hint:
            return found
        return replace(found, general_hint=str(timeout_cause(found.input.encode(), longest)))

    result = _changed_counterexamples(result, with_cause)
    found = (result.counterexample, *result.other_counterexamples)
    if not any(each and each.general_hint == Mistake.ENDLESS for each in found):
        return result
    endless = str(Mistake.ENDLESS)
    cases = tuple(
        replace(case, hint=endless, general_hint=endless) if case.general_hint in _MAY_BE_SLOW else case
        for case in result.cases
    )
    return replace(result, cases=cases, hint="" if result.hint == Mistake.SLOW else result.hint)


def with_fault_lines(
    judge: Judge, suite: Suite, program: Program, result: SubmissionResult, for_student: bool
) -> SubmissionResult:
    """Finds the line at fault for each kind of failure: on its counterexample, or else on a test."""
    located: set[FailureKind] = set()

    def with_line(found: Evidence) -> Evidence:
        if for_student and found.origin is Origin.HIDDEN:
            return found
        located.add(found.kind)
        return with_finding(judge, suite, program, found, result.findings)

    result = _changed_counterexamples(result, with_line)
    cases = list(result.cases)
    for index, case in enumerate(cases):
        has_run = case.general_hint != Mistake.TESTS_DO_NOT_BUILD
        if case.evidence and case.verdict is not Verdict.WA and case.kind not in located and has_run:
            cases[index] = replace(case, evidence=with_line(case.evidence))
    return replace(result, cases=tuple(cases))


def _with_growth(
    judge: Judge, suite: Suite, program: Program, result: SubmissionResult, for_student: bool
) -> SubmissionResult:
    is_slow = any(case.general_hint in _MAY_BE_SLOW for case in result.cases)
    if not (is_slow and any(case.verdict in FINISHED for case in result.cases)):
        return result
    from judge.search.growth import measure_growth

    try:
        return replace(result, growth=measure_growth(judge, suite, program, for_student))
    except JudgeError:  # the verdict stands without its plot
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
