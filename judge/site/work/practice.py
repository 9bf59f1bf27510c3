"""Runs that cost no attempt: on the public tests, or on an input of the student's own."""

from dataclasses import replace

from judge.harnesses import harness_of
from judge.judging.findings import crash_finding
from judge.judging.judge import Judge
from judge.judging.oracle import Input
from judge.judging.own_programs import can_make_inputs, makes_answers
from judge.judging.probe import Probe
from judge.judging.submissions import judge_programs
from judge.model.cases import CaseResult, Origin
from judge.model.checker import Checker
from judge.model.errors import InvalidInputError, ProblemError, SubmissionError, UsageError
from judge.model.exercise import ScoreRule
from judge.model.limits import KIB
from judge.model.problem import Problem, Suite, Test
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict

OWN_INPUT = "your input"
_SHOWN_BYTES = 64 * KIB


def public_tests(suite: Suite) -> list[Test]:
    return [test for test in suite.tests if test.public]


def takes_own_input(problem: Problem) -> bool:
    """Says whether a test is a text that a student could type: by a spec, or with nothing beside it."""
    exercise = problem.exercise
    needs_more = exercise.command_line or exercise.has_test_files or not makes_answers(problem)
    return can_make_inputs(problem) or (problem.has_inputs and not needs_more)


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
    judgement, usage = run.case_run.judgement, run.usage
    verdict, message = run.verdict, judgement.message
    if fields is None and verdict in (Verdict.AC, Verdict.WA):
        verdict, message = Verdict.SKIP, ""
    evidence = replace(
        evidence,
        verdict=verdict,
        message=message,
        finding=crash_finding(judgement.diagnosis, program),
        test=OWN_INPUT,
        origin=Origin.PUBLIC,
    )
    case = CaseResult(OWN_INPUT, verdict, usage.cpu_ms, usage.wall_ms, usage.peak_bytes, evidence=evidence)
    return replace(
        result, verdict=verdict, cases=(replace(case, hint=str(judgement.diagnosis.mistake or "")),)
    )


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
            harness.check_test(problem, data, OWN_INPUT, None, "")
        fields = harness.as_fields(data, suite.settings) if can_make_inputs(problem) else None
    except UsageError as error:
        raise _not_valid(error) from None
    return None if fields is None or harness.is_free_form(fields, suite.settings) else fields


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
