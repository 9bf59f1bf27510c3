"""Stress-testing a class's accepted programs. It marks rows, and changes no grade."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.files.atomic import write_atomic
from judge.judging.judge import Judge, load_own
from judge.judging.submissions import judge_programs
from judge.model.cases import Evidence
from judge.model.classroom import Assignment, HandIn
from judge.model.codec import from_data
from judge.model.problem import Suite, Test
from judge.model.program import Program
from judge.model.results import StudentResult
from judge.model.verdict import Verdict
from judge.store.keys import code_digest, key_of
from judge.workflows.counterexamples import can_make_inputs
from judge.workflows.grading.grade import program_for


@dataclass(frozen=True, slots=True)
class _Catch:
    test: Test
    evidence: Evidence


def hunt(
    judge: Judge,
    assignment: Assignment,
    suites: Sequence[Suite],
    hand_ins: Sequence[HandIn],
    roll: Sequence[StudentResult],
    budget_seconds: float,
    out: Path,
) -> tuple[list[StudentResult], list[str]]:
    """The roll with what was found, and notes for the teacher. The inputs are saved under `out`."""
    rows, notes = list(roll), []
    for index, suite in enumerate(suites):
        name = suite.problem.name
        if not can_make_inputs(suite.problem):
            notes.append(f"{name} was not hunted: new inputs need `input:` and a reference")
            continue
        accepted: dict[Program, list[int]] = {}  # identical programs are searched once
        for place, row in enumerate(rows):
            if row.marks[index].verdict is Verdict.AC and (
                sent := program_for(assignment, index, hand_ins[place])
            ):
                accepted.setdefault(replace(sent, path=name, notes=()), []).append(place)
        catches, faults = _search(judge, suite, list(accepted), budget_seconds)
        notes += [f"the hunt on {name} was cut short: {fault}" for fault in faults]
        for program, catch in (catches | _spread(judge, suite, list(accepted), catches)).items():
            file = f"hunt/{name}/{catch.test.name}.in"
            write_atomic(out / file, judge.store.get(catch.test.input))
            for place in accepted[program]:
                marks = list(rows[place].marks)
                marks[index] = replace(marks[index], hunted=catch.evidence, hunted_file=file)
                rows[place] = replace(rows[place], marks=tuple(marks))
    return rows, notes


def _search(
    judge: Judge, suite: Suite, programs: list[Program], budget_seconds: float
) -> tuple[dict[Program, _Catch], set[str]]:
    """Each program's search is cached, whether or not it found anything, so that a hunt can be resumed."""
    from judge.workflows.stress import stress

    problem = suite.problem
    references = [judge.code(load_own(ref)) for ref in problem.references]
    setting = repr(problem.spec), references, budget_seconds, code_digest()
    keys = {program: key_of("hunt", judge.job(problem, program), setting) for program in programs}
    catches, faults, unsearched = {}, set(), []
    for program, key in keys.items():
        known = None if judge.options.rerun else judge.store.recall(key)
        catch = from_data(_Catch, known) if known else None
        if catch and judge.store.has(catch.test.input) and judge.store.has(catch.test.answer):
            catches[program] = catch
        elif known != {}:
            unsearched.append(program)
    for program, (result, found) in zip(
        unsearched, stress(judge, suite, unsearched, budget_seconds), strict=True
    ):
        if found and result.counterexample:
            name = f"hunt-{hashlib.sha256(found.input).hexdigest()[:8]}"
            digests = judge.store.put(found.input), judge.store.put(found.expected)
            test = Test(name, *digests, len(found.input), settings=suite.tests[-1].settings)
            catches[program] = _Catch(test, result.counterexample)
        if result.verdict is Verdict.JE:
            faults.add(result.message)
        else:
            judge.store.remember(keys[program], catches.get(program, {}))
    return catches, faults


def _spread(
    judge: Judge, suite: Suite, programs: list[Program], catches: dict[Program, _Catch]
) -> dict[Program, _Catch]:
    """What fails one program often fails others, so every input found is tried on the rest."""
    tests = sorted({catch.test for catch in catches.values()}, key=lambda test: (test.input_bytes, test.name))
    rest = [program for program in programs if tests and program not in catches]
    trial = Suite(replace(suite.problem, groups=(), scoring=None), tuple(tests))
    more = {}
    for program, result in zip(rest, judge_programs(judge, trial, rest, fail_fast=True), strict=True):
        case = result.first_failure
        if case and case.evidence and case.verdict is not Verdict.JE:
            more[program] = _Catch(tests[result.cases.index(case)], replace(case.evidence, test=""))
    return more
