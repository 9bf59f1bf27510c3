"""Running a failing input once more under the sanitizers, to find the line at fault."""

from contextlib import suppress
from dataclasses import replace

from judge.engine.jobs import Case
from judge.judging.findings import crash_finding
from judge.judging.judge import Judge, sanitized
from judge.languages.homes import diagnose
from judge.languages.language import language_named
from judge.model.cases import Evidence, Finding
from judge.model.diagnosis import Mistake
from judge.model.errors import JudgeError
from judge.model.problem import Suite
from judge.model.program import Program
from judge.model.verdict import Verdict

_WORTH_A_RUN = (Verdict.WA, Verdict.RTE, Verdict.TLE)


def with_finding(judge: Judge, suite: Suite, program: Program, evidence: Evidence) -> Evidence:
    """The finding travels with the input, so whoever may not see that does not see it either."""
    language, names = language_named(program.language, judge.config), [file.name for file in program.sources]
    finding = evidence.finding or crash_finding(diagnose(language, evidence.stderr, names), program)
    with suppress(JudgeError):  # the counterexample is still worth showing without its line
        finding = finding or _sanitizer_finding(judge, suite, program, evidence)
    return replace(evidence, finding=finding)


def _sanitizer_finding(judge: Judge, suite: Suite, program: Program, evidence: Evidence) -> Finding | None:
    test = next((test for test in suite.tests if test.name == evidence.test), None)
    job = judge.job(suite.problem, program)
    is_whole = test or not {"input", "expected"} & set(evidence.shortened)
    if not (job.code.language.sanitize and evidence.verdict in _WORTH_A_RUN and is_whole):
        return None
    if test:
        case = Case(test.input, test.answer, test.settings)
    else:
        given, answer = (judge.store.put(text.encode()) for text in (evidence.input, evidence.expected))
        case = Case(given, answer, suite.settings)
    # An endless loop gets no more time than it had: its fault comes early, or is not found.
    cpu_ms, job = job.limits.cpu_ms, sanitized(job)
    limits = replace(job.limits, cpu_ms=cpu_ms) if evidence.verdict is Verdict.TLE else job.limits
    (task,) = judge.run([replace(job, limits=limits, cases=(case,), rerun_borderline=False)])
    diagnosis = task.outcomes[0].judgement.diagnosis  # empty if it passes, or the compiler has no sanitizers
    if evidence.verdict is Verdict.WA and diagnosis.mistake is Mistake.RECURSION:
        return None  # only the sanitizer's larger frames did not fit
    return crash_finding(diagnosis, program)
