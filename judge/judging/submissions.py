"""From programs to verdicts and scores."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import replace
from itertools import tee

from judge.engine.jobs import Case, CaseOutcome, Job
from judge.engine.task import Task
from judge.files.text import lossless
from judge.judging.evidence import FULL_EVIDENCE_BYTES, Failure, RunTexts, evidence_of
from judge.judging.exercise import doubt_about_names
from judge.judging.findings import build_hint, compiler_findings, crash_finding, with_cause
from judge.judging.hints import with_hint
from judge.judging.judge import Judge
from judge.judging.reruns import debug_finding
from judge.judging.scoring import score, vet_scores, with_score_rule
from judge.judging.stopping import with_stop_explained
from judge.judging.suite import cases_of
from judge.judging.timeouts import SHORT_BYTES, cause_of_timeouts
from judge.languages.homes import diagnose_build
from judge.model.cases import CaseResult, Finding, Origin
from judge.model.diagnosis import Diagnosis, Mistake
from judge.model.exercise import NO_EXERCISE, ScoreRule
from judge.model.limits import KIB, MIB
from judge.model.problem import Suite, Test
from judge.model.program import Program
from judge.model.results import Source, SubmissionResult
from judge.model.units import show_score
from judge.model.verdict import Verdict

_MAX_SHOWN_SOURCE_BYTES = 256 * KIB
_ALL_EVIDENCE_BYTES = 16 * MIB  # for a whole run, however many programs it has
_FAILURES_SHOWN = 3
_UNIT_TESTS_SHOWN = 20


def judge_programs(
    judge: Judge,
    suite: Suite,
    programs: Iterable[Program],
    fail_fast: bool | None = None,
    count: int = 0,
    fresh: bool = False,
) -> Iterator[SubmissionResult]:
    """Judges each program on the suite, and yields the results in order.

    Give `count` when `programs` is lazy: it sizes the progress and the excerpts.
    With `fail_fast` given, that alone decides where a program stops, and not the options or the problem.
    """
    count = len(programs) if isinstance(programs, Sized) else count
    cases = cases_of(suite.tests)
    to_run, to_report = tee(programs)
    jobs = (_job(judge, suite, program, cases, fail_fast) for program in to_run)
    if fresh:
        jobs = (replace(job, fresh=True) for job in jobs)
    tasks = judge.run(jobs, f"Judging {suite.problem.name}", count * len(cases), judge.options.rerun)
    for task, program in zip(tasks, to_report, strict=True):
        yield _result(judge, suite, program, task, evidence_bytes(count))


class Submission:
    """One program that has been queued. Its result does not wait for any program before it."""

    def __init__(self, judge: Judge, suite: Suite, program: Program) -> None:
        self._judge, self._suite, self._program = judge, suite, program
        self.handle = judge.submit(_job(judge, suite, program, cases_of(suite.tests)), judge.options.rerun)

    def result(self) -> SubmissionResult:
        """Waits for the verdict. Call it before the Judge is closed. Raises CancelledError."""
        return _result(self._judge, self._suite, self._program, self.handle.result(), evidence_bytes(1))


def _job(
    judge: Judge, suite: Suite, program: Program, cases: Sequence[Case], fail_fast: bool | None = None
) -> Job:
    job = judge.job(suite.problem, program, cases)
    if fail_fast is not None:
        return replace(job, fail_fast=fail_fast)
    fail_fast = suite.fail_fast or judge.options.fail_fast
    return replace(job, fail_fast=fail_fast, max_timeouts=judge.max_timeouts(suite.problem))


def evidence_bytes(programs: int) -> int:
    """How much of each input and output to keep."""
    return max(8 * KIB, min(FULL_EVIDENCE_BYTES, _ALL_EVIDENCE_BYTES // max(programs, 1)))


def sources_of(program: Program) -> tuple[Source, ...]:
    return tuple(Source(file.name, lossless(file.data[:_MAX_SHOWN_SOURCE_BYTES])) for file in program.sources)


def _result(judge: Judge, suite: Suite, program: Program, task: Task, max_bytes: int) -> SubmissionResult:
    outcomes, fault, messages = task.outcomes, task.fault, task.compiler_output
    if suite.problem.exercise != NO_EXERCISE and not fault:
        from judge.judging.blame import with_blame

        outcomes, fault, messages = with_blame(judge, suite, program, task)
    compiled = task.compiled
    if any(outcome.judgement.verdict is Verdict.CE for outcome in outcomes):
        from judge.judging.blame import without_unbuilt_tests

        outcomes, compiled, messages = without_unbuilt_tests(judge, suite, outcomes, messages)
    code = task.job.code
    build = diagnose_build(code.language, messages)
    findings = compiler_findings(
        build, program, is_whole=not (code.driver or code.generated or code.provided)
    )
    explained = _with_causes(judge, suite, program, outcomes)
    cases = _case_results(judge, suite, program, explained, findings, max_bytes)
    points, max_points, groups = score(suite.problem, suite.tests, cases)
    verdict = next((case.verdict for case in cases if case.verdict.failed), Verdict.AC)
    if fault:
        verdict, points = Verdict.JE, None
    elif not compiled:
        verdict, points = Verdict.CE, 0.0
    hint = build_hint(verdict, build) or _signature_hint(judge, suite, program, outcomes)
    if not hint and any(case.general_hint == Mistake.TRY_PYPY for case in cases):
        hint = str(Mistake.SLOW)  # a better method gains more than a faster interpreter
    result = SubmissionResult(
        problem=suite.problem.name,
        path=program.path,
        language=program.language,
        verdict=verdict,
        score=points,
        max_score=max_points,
        cases=tuple(cases),
        groups=groups,
        limits=task.job.limits,
        message=fault or next((case.message for case in cases if case.verdict is Verdict.JE), ""),
        compiler_output=messages,
        findings=findings,
        hint=hint,
        notes=(*program.notes, task.note) if task.note else program.notes,
        sources=sources_of(program),
        machines=tuple(task.machines),
    )
    result = with_score_rule(result, suite, _constant_points(judge, suite, result, outcomes))
    # Without points, it makes no difference whether a name was forbidden.
    if result.score and (doubt := doubt_about_names(suite.problem.exercise, program, task.job.code.language)):
        message = f"{doubt}. If it does not, the tests give {show_score(result.score, result.max_score)}"
        result = replace(result, verdict=Verdict.JE, score=None, message=message, doubt=doubt)
    doubts = (task.job.code.doubt, *(each.doubt for each in task.job.unit_suites))
    if result.verdict.failed and result.score is not None and (doubt := next(filter(None, doubts), "")):
        message = f"{doubt}. As it is, the tests give {show_score(result.score, result.max_score)}"
        result = replace(result, verdict=Verdict.JE, score=None, message=message, doubt=doubt)
    return with_stop_explained(result, suite, task.job.max_timeouts)


def _signature_hint(judge: Judge, suite: Suite, program: Program, outcomes: Sequence[CaseOutcome]) -> str:
    if not suite.problem.exercise.function:
        return ""
    from judge.judging.signatures import signature_hint

    return signature_hint(judge, suite, program, [outcome.judgement.diagnosis for outcome in outcomes])


def _constant_points(
    judge: Judge, suite: Suite, result: SubmissionResult, outcomes: Sequence[CaseOutcome]
) -> float:
    """Returns what a program that ignores its input would score. Only a partial score depends on it."""
    if suite.problem.scoring is not ScoreRule.EARNED or result.score in (None, 0, result.max_score):
        return 0
    from judge.judging.constant_output import best_constant, did_no_better_than_its_constant

    points = suite.constant_points
    if points is None:
        points = best_constant(judge, suite.problem, suite.tests).points
    if result.score and result.score > points and did_no_better_than_its_constant(judge, suite, outcomes):
        return result.score
    return points


def _with_causes(
    judge: Judge, suite: Suite, program: Program, outcomes: Sequence[CaseOutcome]
) -> list[CaseOutcome]:
    """Gives each crash and each timeout its fixed sentence."""
    timeouts = Diagnosis(cause_of_timeouts(judge, suite, program, outcomes))
    explained = list(outcomes)
    for index, outcome in enumerate(outcomes):
        judgement = outcome.judgement
        if judgement.verdict is Verdict.RTE:
            explained[index] = replace(outcome, judgement=with_cause(judgement, program))
        elif judgement.verdict is Verdict.TLE and not judgement.diagnosis.mistake:
            explained[index] = replace(outcome, judgement=replace(judgement, diagnosis=timeouts))
    return explained


def _case_results(
    judge: Judge,
    suite: Suite,
    program: Program,
    outcomes: Sequence[CaseOutcome],
    warnings: Sequence[Finding],
    max_bytes: int,
) -> list[CaseResult]:
    """Only the first few failures keep their evidence."""
    problem = suite.problem
    cases = [_result_on(test, outcome) for test, outcome in zip(suite.tests, outcomes, strict=True)]
    failed = [index for index, case in enumerate(cases) if case.verdict.failed]
    never_right = 2 * len(failed) > sum(case.verdict is not Verdict.SKIP for case in cases)
    for index in _worth_showing(suite.tests, cases, max_bytes):
        test, outcome = suite.tests[index], outcomes[index]
        digests = (
            test.input,
            test.shown_answer or test.answer,
            outcome.output,
            outcome.stderr,
            outcome.dialogue,
        )
        data, answer, output, stderr, dialogue = map(judge.store.get, digests)
        texts = RunTexts(data, answer, output, stderr, dialogue, outcome.output_cut)
        judgement = outcome.judgement
        if not test.is_unit_test:
            judgement = with_hint(judgement, problem, program, texts, never_right, judge.config)
        failure = Failure(program, test.settings, judgement.verdict, judgement.message, texts)
        case = _result_on(test, replace(outcome, judgement=judgement))
        finding = crash_finding(judgement.diagnosis, program, warnings)
        if judgement.diagnosis.has_rough_lines and judgement.diagnosis.frames:
            job, again = judge.job(problem, program), Case(test.input, test.answer, test.settings)
            finding = debug_finding(judge, job, program, again, judgement.verdict)
        evidence = replace(
            evidence_of(judge, problem, failure, max_bytes),
            finding=finding,
            general_hint=case.general_hint,
            general_message=case.general_message,
            test=test.name,
            origin=Origin.PUBLIC if test.public else Origin.HIDDEN,
        )
        cases[index] = replace(case, evidence=evidence)
    return vet_scores(problem, suite.tests, cases)


def _worth_showing(tests: Sequence[Test], cases: Sequence[CaseResult], max_bytes: int) -> list[int]:
    """The first few failures that there is room for; of the public ones, a few and one of each kind."""
    failed = [index for index, case in enumerate(cases) if case.verdict.failed]
    room = max_bytes * _FAILURES_SHOWN if max_bytes == FULL_EVIDENCE_BYTES else max_bytes
    public = [index for index in failed if tests[index].public]
    shown = {index for index in public[:_UNIT_TESTS_SHOWN] if tests[index].is_unit_test}  # each is short
    short = [index for index in public if tests[index].input_bytes <= SHORT_BYTES]
    shown.update({cases[index].kind: index for index in reversed(short)}.values())
    for indexes in (failed, public):
        used = 0
        for index in indexes[:_FAILURES_SHOWN]:
            used += tests[index].input_bytes
            if index == indexes[0] or used <= room:
                shown.add(index)
    return sorted(shown)


def _result_on(test: Test, outcome: CaseOutcome) -> CaseResult:
    case = case_result(test.name, test.full_feedback, outcome)
    if test.description or test.is_unit_test:
        return replace(case, description=test.description, is_unit_test=test.is_unit_test)
    return case


def case_result(name: str, full_feedback: bool | None, outcome: CaseOutcome) -> CaseResult:
    judgement, usage, diagnosis = outcome.judgement, outcome.usage, outcome.judgement.diagnosis
    general_hint = str(diagnosis.mistake or "")
    return CaseResult(
        name=name,
        verdict=judgement.verdict,
        cpu_ms=usage.cpu_ms,
        wall_ms=usage.wall_ms,
        peak_bytes=usage.peak_bytes,
        message=judgement.message,
        hint=judgement.hint or general_hint,
        general_hint=general_hint,
        private_message=judgement.private_message,
        borderline=outcome.borderline,
        score=judgement.score,
        fraction=judgement.fraction,
        full_feedback=full_feedback,
        warm=outcome.warm,
        parts=outcome.parts,
        general_message=diagnosis.crash.name if diagnosis.crash else "",
    )
