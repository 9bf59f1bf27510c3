"""Runs that cost no attempt: on the public tests, or on an input of the student's own."""

from dataclasses import replace

from judge.harnesses import harness_of
from judge.harnesses.streams import Harness
from judge.judging.findings import crash_finding
from judge.judging.judge import Judge
from judge.judging.oracle import Input
from judge.judging.own_programs import can_make_inputs, makes_answers
from judge.judging.probe import Probe
from judge.judging.submissions import judge_programs
from judge.model.cases import CaseResult, Origin
from judge.model.checker import Checker
from judge.model.errors import InvalidInputError, ProblemError, SubmissionError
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
    """Says whether a test is a text that a student could type: one with a spec, or a program's input."""
    reads_only_its_input = type(harness_of(problem)) is Harness and makes_answers(problem)
    return can_make_inputs(problem) or (reads_only_its_input and bool(problem.tests))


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
    problem, is_compared = suite.problem, can_make_inputs(suite.problem)
    with Probe(judge, problem if is_compared else _unchecked(problem), suite.settings) as probe:
        one = _answered(probe, Input(data, OWN_INPUT, OWN_INPUT, settings=suite.settings), is_compared)
        run = probe.compare(program, one.data, one.answer or b"")
        evidence = probe.evidence(run, _SHOWN_BYTES)
    judgement, usage = run.case_run.judgement, run.usage
    verdict, message = run.verdict, judgement.message
    if not is_compared and verdict in (Verdict.AC, Verdict.WA):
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


def _answered(probe: Probe, one: Input, is_compared: bool) -> Input:
    try:
        if is_compared:
            probe.check([one])
    except InvalidInputError as error:
        line = f" on line {error.location.line}" if error.location and error.location.line else ""
        raise SubmissionError(f"Your input is not valid{line}: {error.message}") from None
    except ProblemError:  # its message may quote the reference
        raise SubmissionError("The teacher's solution has no answer for this input.") from None
    if one.objection:  # it may quote a validator, or the answer
        raise SubmissionError("Your input breaks a rule of the statement.")
    return one
