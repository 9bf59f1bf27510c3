"""`judge run --test`: a few tests, each with all its details."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from judge.engine.jobs import CaseOutcome
from judge.judging.evidence import FULL_EVIDENCE_BYTES, Failure, RunTexts, evidence_of
from judge.judging.judge import Judge
from judge.judging.submissions import judge_programs
from judge.judging.suite import cases_of
from judge.model.cases import CaseResult, Finding, Origin
from judge.model.errors import UsageError, closest
from judge.model.exercise import ScoreRule
from judge.model.limits import MIB
from judge.model.problem import Suite, Test
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict
from judge.workflows.sanitizing import with_finding

_NAMES_LISTED = 12
_ALL_TEXTS_BYTES = 64 * MIB  # for one program, shared among the chosen tests


def with_chosen_tests(suites: Sequence[Suite], patterns: Sequence[str]) -> list[Suite]:
    """Returns each suite with only the tests that are named. Raises UsageError if a pattern names none."""
    names = list(dict.fromkeys(test.name for suite in suites for test in suite.tests))
    chosen = {name for pattern in patterns for name in _named_by(pattern, names)}
    return [_with_only(suite, [test for test in suite.tests if test.name in chosen]) for suite in suites]


def _named_by(pattern: str, names: Sequence[str]) -> list[str]:
    """A whole name comes first, since a unit test's may hold brackets. Then a pattern, a folder or an end."""
    if pattern in names:
        return [pattern]
    stem = pattern.removesuffix(".in").rstrip("/")
    for wanted in (pattern, stem, f"{stem}/*", f"*/{stem}", f"*[.:]{stem}"):
        if found := [name for name in names if fnmatchcase(name, wanted)]:
            return found
    hint = f"The tests are {', '.join(names[:_NAMES_LISTED])}" + (", ..." if names[_NAMES_LISTED:] else ".")
    if close := closest(pattern, names):
        hint = f'Did you mean "{close}"?'
    raise UsageError(f'no test is named "{pattern}"', hint=hint)


def _with_only(suite: Suite, tests: Sequence[Test]) -> Suite:
    """Groups and the rule for scores need all the tests."""
    problem = replace(suite.problem, groups=(), package_scoring=None, scoring=ScoreRule.SHARE)
    return replace(suite, problem=problem, tests=tuple(tests))


def judge_in_full(judge: Judge, suite: Suite, program: Program) -> SubmissionResult:
    """Returns a result in which every test that ran has its evidence. A part of the tests gives no score."""
    (result,) = judge_programs(judge, suite, [program], fail_fast=judge.options.fail_fast)
    result = replace(result, score=None, max_score=None, score_note="")
    if result.verdict is Verdict.CE:
        return result
    ran = [
        (test, case)
        for test, case in zip(suite.tests, result.cases, strict=True)
        if case.verdict not in (Verdict.SKIP, Verdict.JE)
    ]
    if not ran:
        return result
    job = judge.job(suite.problem, program, cases_of([test for test, _ in ran]))
    (task,) = judge.run([replace(job, in_full=True, fail_fast=False)])
    max_bytes = max(FULL_EVIDENCE_BYTES, max(_ALL_TEXTS_BYTES, job.limits.output_bytes) // len(ran))
    detailed = {
        test.name: _in_full(
            judge, _with_only(suite, [test]), program, case, outcome, max_bytes, result.findings
        )
        for (test, case), outcome in zip(ran, task.outcomes, strict=False)
    }
    return replace(result, cases=tuple(detailed.get(case.name, case) for case in result.cases))


def _in_full(
    judge: Judge,
    alone: Suite,
    program: Program,
    case: CaseResult,
    outcome: CaseOutcome,
    max_bytes: int,
    warnings: Sequence[Finding],
) -> CaseResult:
    """Returns the case with whole texts. `alone` is a suite of its one test."""
    (test,) = alone.tests
    if test.is_unit_test and not case.verdict.failed:  # it has no input, and its runner reports nothing
        return case
    if case.verdict.failed and not case.evidence:  # only the first few failures get a hint and a line
        (result,) = judge_programs(judge, alone, [program])
        case = result.cases[0] if result.cases[0].verdict is case.verdict else case
    evidence = case.evidence
    if evidence is None and not outcome.output:  # the second run was lost, as when the judge failed on it
        return case
    if evidence and case.verdict.failed:  # the line is sought in the excerpt, which is quicker to read
        evidence = with_finding(judge, alone, program, evidence, warnings)
    if evidence is None or (evidence.shortened and outcome.output):
        digests = (test.input, test.shown_answer or test.answer, outcome.output, outcome.stderr)
        data, answer, output, stderr, dialogue = map(judge.store.get, (*digests, outcome.dialogue))
        texts = RunTexts(data, answer, output, stderr, dialogue, outcome.output_cut)
        failure = Failure(program, test.settings, case.verdict, case.message, texts)
        whole = evidence_of(judge, alone.problem, failure, max_bytes, max_stderr_bytes=max_bytes)
        origin = Origin.PUBLIC if test.public else Origin.HIDDEN
        finding = evidence.finding if evidence else None
        evidence = replace(whole, finding=finding, test=test.name, origin=origin)
    return replace(case, evidence=evidence)
