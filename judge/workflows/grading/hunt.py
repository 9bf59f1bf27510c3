"""Stress-testing a class's accepted programs. It marks rows, and changes no grade."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.files.output_folder import Draft
from judge.harnesses import harness_of
from judge.judging.broken_reference import naming_the_input
from judge.judging.fingerprint import cached, generators_read_outside
from judge.judging.judge import Judge
from judge.judging.own_programs import BrokenReferenceError, can_make_inputs
from judge.judging.probe import Probe
from judge.judging.submissions import judge_programs
from judge.model.cases import Evidence
from judge.model.classroom import HandIn
from judge.model.errors import JudgeFaultError, ProblemError
from judge.model.limits import KIB
from judge.model.problem import Suite, Test
from judge.model.program import Program
from judge.model.results import StudentResult
from judge.model.verdict import Verdict
from judge.workflows.save_test import keep_input

_EVIDENCE_BYTES = 64 * KIB


@dataclass(frozen=True, slots=True)
class _Finding:
    test: Test
    evidence: Evidence


def hunt(
    judge: Judge,
    suites: Sequence[Suite],
    hand_ins: Sequence[HandIn],
    students: Sequence[StudentResult],
    budget_seconds: float,
    draft: Draft,
) -> tuple[list[StudentResult], list[str]]:
    """Returns the rows with what was found, and alerts for the teacher. The inputs go into the draft."""
    rows, alerts = list(students), []
    for index, suite in enumerate(suites):
        name = suite.problem.name
        if not can_make_inputs(suite.problem):
            continue
        accepted: dict[Program, list[int]] = {}  # identical programs are searched once
        for place, row in enumerate(rows):
            sent = hand_ins[place].choices[index].program
            if sent and row.marks[index].verdict is Verdict.AC:
                accepted.setdefault(replace(sent, path=name, notes=()), []).append(place)
        findings, faults = _search(judge, suite, list(accepted), budget_seconds)
        alerts += [f"the hunt on {name} was cut short: {fault}" for fault in faults]
        for program, finding in (findings | _spread(judge, suite, list(accepted), findings)).items():
            file = f"hunt/{name}/{finding.test.name}.in"
            draft.write(file, harness_of(suite.problem).as_stored(judge.store.get(finding.test.input)))
            for place in accepted[program]:
                marks = list(rows[place].marks)
                marks[index] = replace(marks[index], hunted=finding.evidence, hunted_file=file)
                rows[place] = replace(rows[place], marks=tuple(marks))
    return rows, alerts


def not_hunted(suites: Sequence[Suite]) -> list[str]:
    names = [suite.problem.name for suite in suites if not can_make_inputs(suite.problem)]
    return [f"{name} was not hunted: new inputs need `input:` and a reference" for name in names]


def keep_found_inputs(suites: Sequence[Suite], students: Sequence[StudentResult], out: Path) -> list[Path]:
    """Adds each input that the hunt saved in `out` to its problem's tests, and returns the new files."""
    kept = []
    for index, suite in enumerate(suites):
        files = sorted({row.marks[index].hunted_file for row in students} - {""})
        kept += [keep_input(suite.problem, (out / file).read_bytes(), "hunt") for file in files]
    return kept


def _search(
    judge: Judge, suite: Suite, programs: list[Program], budget_seconds: float
) -> tuple[dict[Program, _Finding], list[str]]:
    """Each program's search is cached, whether or not it found anything, so that a hunt can be resumed."""
    rerun = judge.options.rerun or generators_read_outside(judge, suite.problem)
    faults = set()
    broken: list[BrokenReferenceError] = []

    def search(program: Program) -> _Finding | None:
        try:
            return cached(_search_one, judge, suite, program, budget_seconds, rerun=rerun)
        except BrokenReferenceError as error:
            broken.append(error)
        except (JudgeFaultError, ProblemError) as fault:
            faults.add(str(fault))
        return None

    found = zip(programs, judge.in_parallel(search, programs), strict=True)
    findings = {program: finding for program, finding in found if finding}
    alerts = [_with_smallest_input(judge, suite, broken)] if broken else []
    return findings, alerts + sorted(faults)[:1]


def _with_smallest_input(judge: Judge, suite: Suite, errors: Sequence[BrokenReferenceError]) -> str:
    """Every student's search may break the reference, but only one input is shrunk, saved and shown."""
    try:
        with naming_the_input(judge, suite.problem):
            raise min(errors, key=lambda error: (len(error.data), error.data))
    except BrokenReferenceError as shrunk:
        return str(shrunk)


def _search_one(judge: Judge, suite: Suite, program: Program, budget_seconds: float) -> _Finding | None:
    from judge.workflows.stress import FailureSearch

    with Probe(judge, suite.problem, suite.settings) as probe:
        found = FailureSearch(probe, suite, program, budget_seconds).run(seed=0)
    if found is None:
        return None
    name = f"hunt-{hashlib.sha256(found.input).hexdigest()[:8]}"
    digests = judge.store.put(found.input), judge.store.put(found.expected)
    test = Test(name, *digests, len(found.input), settings=found.settings)
    return _Finding(test, probe.evidence(found, _EVIDENCE_BYTES))


def _spread(
    judge: Judge, suite: Suite, programs: list[Program], findings: dict[Program, _Finding]
) -> dict[Program, _Finding]:
    """What fails one program often fails others, so every input found is tried on the rest."""
    tests = sorted(
        {finding.test for finding in findings.values()}, key=lambda test: (test.input_bytes, test.name)
    )
    rest = [program for program in programs if tests and program not in findings]
    found_tests = Suite(replace(suite.problem, groups=(), package_scoring=None), tuple(tests))
    more = {}
    for program, result in zip(rest, judge_programs(judge, found_tests, rest, fail_fast=True), strict=True):
        case = result.first_failure
        if case and case.evidence and case.verdict is not Verdict.JE:
            more[program] = _Finding(tests[result.cases.index(case)], replace(case.evidence, test=""))
    return more
