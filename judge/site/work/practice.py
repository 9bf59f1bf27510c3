"""Runs that cost no attempt: on the public tests, or on an input of the student's own."""

from dataclasses import replace
from types import NoneType

from judge.harnesses import harness_of
from judge.harnesses.statements import statements_of
from judge.judging.findings import crash_finding, with_cause
from judge.judging.judge import Judge
from judge.judging.oracle import Input
from judge.judging.own_programs import can_make_inputs, makes_answers
from judge.judging.probe import Probe
from judge.judging.submissions import judge_programs
from judge.judging.timeouts import timeout_cause
from judge.model.calls import Call, Variable, members_of
from judge.model.cases import CaseResult, Origin
from judge.model.checker import Checker
from judge.model.errors import InvalidInputError, ProblemError, SubmissionError, UsageError
from judge.model.exercise import Function, ScoreRule
from judge.model.limits import KIB
from judge.model.problem import Problem, Suite, Test
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict
from judge.store.store import Store
from judge.workflows.sanitizing import with_finding

OWN_INPUT = "your input"
_SHOWN_BYTES = 64 * KIB
_MAX_EXAMPLE_BYTES = 4 * KIB
_MAX_DEPTH = 50
_TOO_DEEP = f"calls or values are chained or nested more than {_MAX_DEPTH} deep"
_MAX_DIGITS = 4000  # Python refuses to write a number that is much longer
_TOO_LARGE = 10**_MAX_DIGITS
_PASSED_TYPES = (NoneType, float, str, bytes, list, tuple, set, frozenset, dict, Variable)


def public_tests(suite: Suite) -> list[Test]:
    return [test for test in suite.tests if test.public]


def takes_own_input(suite: Suite) -> bool:
    """Says whether a test is a text that a student could type: by a spec, or with nothing beside it."""
    problem, bring_more = suite.problem, [_brings_more(test, suite) for test in suite.input_tests]
    if can_make_inputs(problem):
        return bool(fields_to_type(problem)) or not all(bring_more)
    needs_more = problem.exercise.command_line or any(bring_more) or not makes_answers(problem)
    return problem.has_inputs and not needs_more


def _brings_more(test: Test, suite: Suite) -> bool:
    """Says whether it has arguments or files that a run on a new input would lack."""
    return bool(test.settings.files) or test.settings.program_args != suite.settings.program_args


def fields_to_type(problem: Problem) -> list[str]:
    """Returns the names of the spec's fields if some become arguments or files, and else none."""
    command_line = problem.exercise.command_line
    if problem.spec and command_line and (command_line.arguments or command_line.reads):
        return [member.name for member in problem.spec.input.written]
    return []


def example_input(suite: Suite, store: Store) -> bytes:
    """Returns the first short sample that could be run as it is typed, or nothing."""
    problem, harness = suite.problem, harness_of(suite.problem)
    for test in suite.input_tests:
        if test.sample and test.input_bytes <= _MAX_EXAMPLE_BYTES and not _brings_more(test, suite):
            data = store.get(test.input)
            # Calls that are written out are whole. Any other free form is only a part of the fields.
            if problem.exercise.function or not harness.is_free_form(data, test.settings):
                return data
    return b""


def practice_suite(suite: Suite, tests: list[Test]) -> Suite:
    """Groups and the rule for scores need all the tests."""
    problem = replace(suite.problem, groups=(), package_scoring=None, scoring=ScoreRule.SHARE)
    return Suite(problem, tuple(tests))


def run_own_input(judge: Judge, suite: Suite, program: Program, data: bytes) -> SubmissionResult:
    """Returns a result with one case, which keeps its evidence. Raises SubmissionError for an invalid input.

    Where there is nothing to compare the output with, a run that ends well has the verdict SKIP.
    """
    (result,) = judge_programs(judge, practice_suite(suite, []), [program])  # only builds it
    if result.verdict.failed:
        return result
    problem = suite.problem
    fields = _as_fields(suite, data)
    with Probe(judge, _unchecked(problem) if fields is None else problem, suite.settings) as probe:
        given, answer = (data, b"") if fields is None else _answered(probe, fields)
        run = probe.compare(program, given, answer)
        evidence = probe.evidence(run, _SHOWN_BYTES)
    judgement, usage = with_cause(run.case_run.judgement, program), run.usage
    cause = judgement.diagnosis.mistake
    if run.verdict is Verdict.TLE and not cause:
        cause = timeout_cause(given, None)
    verdict, message = run.verdict, judgement.message
    if fields is None and verdict in (Verdict.AC, Verdict.WA):
        verdict, message = Verdict.SKIP, ""
    evidence = replace(
        evidence,
        verdict=verdict,
        message=message,
        finding=crash_finding(judgement.diagnosis, program, result.findings),
        general_hint=str(cause or ""),
        test=OWN_INPUT,
        origin=Origin.PUBLIC,
    )
    if verdict.failed and verdict is not Verdict.WA:
        checked = suite if fields is not None else replace(suite, problem=_unchecked(problem))
        evidence = with_finding(judge, checked, program, evidence, result.findings)
    case = CaseResult(OWN_INPUT, verdict, usage.cpu_ms, usage.wall_ms, usage.peak_bytes, evidence=evidence)
    return replace(result, verdict=verdict, cases=(replace(case, hint=evidence.general_hint),))


def _unchecked(problem: Problem) -> Problem:
    """A checker's program could not do without the answer."""
    return replace(problem, checker=Checker())


def _as_fields(suite: Suite, data: bytes) -> bytes | None:
    """Returns the input in the form that the spec checks, or None if the reference must not be given it.

    Calls that are written out can go past the spec's bounds, to where only the teacher's tests go.
    """
    problem, harness = suite.problem, harness_of(suite.problem)
    try:
        if harness.is_free_form(data, suite.settings):
            _check_calls(problem, data)
        fields = harness.as_fields(data, suite.settings) if can_make_inputs(problem) else None
    except UsageError as error:
        raise _not_valid(error) from None
    return None if fields is None or harness.is_free_form(fields, suite.settings) else fields


def _check_calls(problem: Problem, data: bytes) -> None:
    """Raises UsageError for written calls that the judge could not pass to a program."""
    if not (function := problem.exercise.function):
        return
    try:
        for statement in statements_of(function, problem.spec, data, OWN_INPUT):
            _check_value(statement.value, function)
    except (RecursionError, MemoryError):  # Python's parser raises the second for deep nesting
        raise UsageError(_TOO_DEEP) from None


def _check_value(value: object, function: Function, depth: int = 0) -> None:
    if depth > _MAX_DEPTH:
        raise UsageError(_TOO_DEEP)
    if isinstance(value, Call):
        if value.name not in (function.methods if value.receiver else function.names):
            raise UsageError(f'the exercise has no "{value.name[:100]}" to call')
    elif isinstance(value, int):
        if abs(value) >= _TOO_LARGE:
            raise UsageError(f"a number has more than {_MAX_DIGITS} digits")
    elif not isinstance(value, _PASSED_TYPES):
        raise UsageError(f"a value of the type {type(value).__name__} cannot be passed")
    for member in members_of(value):
        _check_value(member, function, depth + 1)


def _answered(probe: Probe, fields: bytes) -> tuple[bytes, bytes]:
    """Returns the input tidied, and the reference's answer."""
    one = Input(fields, OWN_INPUT, OWN_INPUT, settings=probe.settings)
    try:
        probe.check([one])
    except InvalidInputError as error:
        raise _not_valid(error) from None
    except ProblemError:  # its message may quote the reference
        raise SubmissionError("The teacher's solution has no answer for this input.") from None
    if one.objection:  # it may quote a validator, or the answer
        raise SubmissionError("Your input breaks a rule of the statement.")
    return one.data, one.answer or b""


def _not_valid(error: UsageError) -> SubmissionError:
    line = f" on line {error.location.line}" if error.location and error.location.line else ""
    return SubmissionError(f"Your input is not valid{line}: {error.message}")
