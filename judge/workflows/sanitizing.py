"""Finding the line at fault on a failing input, if need be by running it once more."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from judge.engine.jobs import Case
from judge.judging.findings import crash_finding
from judge.judging.judge import Judge
from judge.judging.reruns import debug_finding, finding_with_values, spin_finding
from judge.judging.timeouts import SHORT_BYTES, timeout_cause
from judge.languages.homes import diagnose, values_script
from judge.languages.language import language_named
from judge.model.cases import Evidence, Finding
from judge.model.diagnosis import Mistake
from judge.model.errors import JudgeError
from judge.model.problem import Suite
from judge.model.program import Program
from judge.model.verdict import Verdict

_MAY_HIDE_A_FAULT = (Verdict.WA, Verdict.RTE, Verdict.TLE)
_MAY_SPIN = (Verdict.TLE, Verdict.MLE, Verdict.OLE)


def with_finding(
    judge: Judge, suite: Suite, program: Program, evidence: Evidence, warnings: Sequence[Finding] = ()
) -> Evidence:
    """The finding travels with the input, so whoever may not see that does not see it either."""
    language, names = language_named(program.language, judge.config), [file.name for file in program.sources]
    reported = diagnose(language, evidence.stderr, names)
    finding = evidence.finding or crash_finding(reported, program, warnings)
    with suppress(JudgeError):  # the counterexample is still worth showing without its line
        if not finding:
            finding = _found_by_running(judge, suite, program, evidence, warnings)
        elif finding.explanation and values_script(language) and (case := _case_of(judge, suite, evidence)):
            finding = finding_with_values(judge, judge.job(suite.problem, program), program, case, finding)
    return replace(evidence, finding=finding)


def _case_of(judge: Judge, suite: Suite, evidence: Evidence) -> Case | None:
    """Returns the run that the evidence shows, unless only an excerpt of its input is known."""
    if test := next((test for test in suite.tests if test.name == evidence.test), None):
        return Case(test.input, test.answer, test.settings)
    if not {"input", "expected"}.isdisjoint(evidence.shortened):
        return None
    given, answer = (judge.store.put(text.encode()) for text in (evidence.input, evidence.expected))
    return Case(given, answer, suite.settings)


def _found_by_running(
    judge: Judge, suite: Suite, program: Program, evidence: Evidence, warnings: Sequence[Finding]
) -> Finding | None:
    if not (case := _case_of(judge, suite, evidence)):
        return None
    job, verdict = judge.job(suite.problem, program), evidence.verdict
    if verdict in _MAY_HIDE_A_FAULT and (
        found := debug_finding(judge, job, program, case, verdict, warnings)
    ):
        return found
    is_waiting = evidence.general_hint in (Mistake.IDLE, Mistake.NO_FLUSH)
    if verdict not in _MAY_SPIN or is_waiting or len(evidence.input) > SHORT_BYTES:
        return None
    if evidence.is_unit_test:  # nobody knows how large its values are
        cause = str(Mistake.ENDLESS_OR_SLOW)
    else:
        cause = evidence.general_hint or timeout_cause(evidence.input.encode(), None)
    return spin_finding(judge, job, program, case, verdict, cause)
