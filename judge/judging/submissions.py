"""From programs to verdicts and scores."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import replace

from judge.engine.jobs import Job
from judge.engine.task import Task
from judge.files.text import lossless
from judge.judging.causes import general_message, program_hint
from judge.judging.evidence import FULL_EVIDENCE_BYTES, RunTexts, evidence_of, with_hint, with_pypy_hint
from judge.judging.findings import compiler_findings, crash_finding
from judge.judging.judge import Judge
from judge.judging.scoring import score, vet_scores, with_score_rule
from judge.judging.stopping import with_stop_explained
from judge.judging.suite import cases_of
from judge.model.cases import CaseResult, Origin
from judge.model.checker import Judgement
from judge.model.exercise import NO_EXERCISE, ScoreRule
from judge.model.limits import KIB, MIB, Usage
from judge.model.problem import Suite, Test
from judge.model.program import Program
from judge.model.results import Source, SubmissionResult
from judge.model.verdict import Verdict

_MAX_SHOWN_SOURCE_BYTES = 256 * KIB
_ALL_EVIDENCE_BYTES = 16 * MIB  # for a whole run, however many programs it has
_FAILURES_SHOWN = 3


def judge_programs(
    judge: Judge,
    suite: Suite,
    programs: Iterable[Program],
    fail_fast: bool | None = None,
    count: int = 0,
    fresh: bool = False,
) -> Iterator[SubmissionResult]:
    """In order. Give `count` when `programs` is lazy: it sizes the progress and the excerpts.

    With `fail_fast` given, that alone decides where a program stops, and not the options or the problem.
    """
    max_timeouts = judge.max_timeouts(suite.problem) if fail_fast is None else 0
    if fail_fast is None:
        fail_fast = suite.fail_fast or judge.options.fail_fast
    count = len(programs) if isinstance(programs, Sized) else count
    cases = cases_of(suite.tests)
    started: deque[Program] = deque()

    def jobs() -> Iterator[Job]:
        for program in programs:
            started.append(program)
            job = judge.job(suite.problem, program, cases)
            job = replace(job, fresh=True) if fresh else job
            yield replace(job, fail_fast=fail_fast, max_timeouts=max_timeouts)

    for task in judge.run(jobs(), f"Judging {suite.problem.name}", count * len(cases), judge.options.rerun):
        result = _result(judge, suite, started.popleft(), task, evidence_bytes(count))
        yield with_stop_explained(result, suite, max_timeouts)


def evidence_bytes(programs: int) -> int:
    """How much of each input and output to keep."""
    return max(8 * KIB, min(FULL_EVIDENCE_BYTES, _ALL_EVIDENCE_BYTES // max(programs, 1)))


def sources_of(program: Program) -> tuple[Source, ...]:
    return tuple(Source(file.name, lossless(file.data[:_MAX_SHOWN_SOURCE_BYTES])) for file in program.sources)


def _result(judge: Judge, suite: Suite, program: Program, task: Task, max_bytes: int) -> SubmissionResult:
    outcomes, fault, messages = task.outcomes, task.fault, task.compiler_output
    if suite.problem.exercise != NO_EXERCISE and not fault:
        from judge.judging.blame import with_blame

        outcomes, fault, messages = with_blame(judge, suite.problem, program, task)
    cases = [
        case_result(
            test.name, outcome.judgement, outcome.usage, outcome.borderline, test.full_feedback, outcome.warm
        )
        for test, outcome in zip(suite.tests, outcomes, strict=True)
    ]
    cases = vet_scores(suite.problem, suite.tests, cases)
    failed = [index for index, outcome in enumerate(outcomes) if outcome.judgement.verdict.failed]
    never_right = 2 * len(failed) > sum(outcome.judgement.verdict is not Verdict.SKIP for outcome in outcomes)
    for index in _worth_showing(suite.tests, failed, max_bytes):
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
        evidence = evidence_of(
            suite.problem,
            test.settings,
            outcome.judgement.verdict,
            outcome.judgement.message,
            texts,
            max_bytes,
        )
        evidence = replace(evidence, finding=crash_finding(lossless(stderr), program))
        evidence = replace(evidence, test=test.name, origin=Origin.PUBLIC if test.public else Origin.HIDDEN)
        cases[index] = with_hint(
            suite.problem, replace(cases[index], evidence=evidence), program, texts, never_right
        )
        cases[index] = with_pypy_hint(cases[index], suite.problem, program, judge.config)

    points, max_points, groups = score(suite.problem, suite.tests, cases)
    verdict = next((case.verdict for case in cases if case.verdict.failed), Verdict.AC)
    if fault:
        verdict, points = Verdict.JE, None
    elif not task.compiled:
        verdict, points = Verdict.CE, 0.0
    findings = compiler_findings(messages, program)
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
        hint=program_hint(verdict, messages, findings),
        notes=(*program.notes, task.note) if task.note else program.notes,
        sources=sources_of(program),
        machines=tuple(task.machines),
    )
    constant_points = suite.constant_points
    if suite.problem.score_rule is ScoreRule.EARNED and points and points > constant_points:
        from judge.judging.constant_output import did_no_better_than_its_constant

        if did_no_better_than_its_constant(judge, suite, outcomes):
            constant_points = points
    return with_score_rule(result, suite.problem.score_rule, constant_points)


def _worth_showing(tests: Sequence[Test], failed: list[int], max_bytes: int) -> list[int]:
    """The first few failures that there is room for, and the first few that a student may see."""
    room = max_bytes * _FAILURES_SHOWN if max_bytes == FULL_EVIDENCE_BYTES else max_bytes
    public = [index for index in failed if tests[index].public]
    shown = set()
    for indexes in (failed, public):
        used = 0
        for index in indexes[:_FAILURES_SHOWN]:
            used += tests[index].input_bytes
            if index == indexes[0] or used <= room:
                shown.add(index)
    return sorted(shown)


def case_result(
    name: str,
    judgement: Judgement,
    usage: Usage,
    borderline: bool,
    full_feedback: bool | None = None,
    warm: bool = False,
) -> CaseResult:
    return CaseResult(
        name=name,
        verdict=judgement.verdict,
        cpu_ms=usage.cpu_ms,
        wall_ms=usage.wall_ms,
        peak_bytes=usage.peak_bytes,
        message=judgement.message,
        hint=judgement.hint,
        general_hint=judgement.hint,  # the engine's hints are fixed sentences
        private_message=judgement.private_message,
        borderline=borderline,
        score=judgement.score,
        fraction=judgement.fraction,
        full_feedback=full_feedback,
        warm=warm,
        general_message=general_message(judgement.verdict, judgement.message),
    )
