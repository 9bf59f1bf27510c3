"""Judging one submission inside Gradescope's container, and keeping the answers from it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from judge.engine.service import Engine
from judge.files.archives import gather, list_folder
from judge.formats.gradescope import assignment_feedback, feedback, refusal, submission_times, undecided
from judge.judging.judge import Judge
from judge.judging.own_programs import with_programs_read
from judge.judging.scoring import score, with_score_rule
from judge.judging.submissions import judge_programs
from judge.judging.visibility import student_view
from judge.languages.programs import assemble
from judge.model.cases import CaseResult
from judge.model.classroom import Assignment, HandIn, ProgramChoice
from judge.model.codec import from_data, to_json
from judge.model.config import Config
from judge.model.deadline import Arrival
from judge.model.errors import JudgeFaultError, SubmissionError
from judge.model.exercise import ScoreRule
from judge.model.limits import Isolation
from judge.model.problem import Problem, Suite
from judge.model.program import Program
from judge.model.results import Status, Student, StudentResult, SubmissionResult
from judge.model.verdict import Verdict
from judge.problem.assignment import FILE_NAME, find_assignment
from judge.store.keys import PACKAGE
from judge.store.store import Store
from judge.workflows.counterexamples import with_counterexample
from judge.workflows.export.gradescope import Manifest, release_of
from judge.workflows.grading.choice import Chooser
from judge.workflows.grading.grade import blank_mark, mark_of
from judge.workflows.grading.totals import student_result

_NOBODY = 65534
_TESTS_FOR_CHOOSING = 3


class _SealedStore(Store):
    """Holds the tests, and the records that quote their answers, in memory only."""

    def __init__(self, config: Config, data: Path) -> None:
        super().__init__(config)
        self._tests = {path.name: path.read_bytes() for path in data.glob("*")}
        self._records: dict[str, str] = {}

    def find(self, digest: str) -> bytes | None:
        return self._tests.get(digest) or super().find(digest)

    def remember(self, key: str, value: object) -> None:
        self._records[key] = to_json(value)

    def recall(self, key: str) -> Any:
        return json.loads(self._records.get(key, "null"))


def autograde(
    root: Path,
    config: Config,
    isolation: Isolation | None,
    budget_seconds: float,
    tell_staff: Callable[[str], None],
) -> dict[str, object]:
    """Gradescope's results. Its cache is an empty folder. A fault of the judge's is a JudgeError."""
    deadline, private = time.monotonic() + budget_seconds, root / "source" / "private"
    manifest = from_data(Manifest, json.loads((private / "suite.json").read_bytes()))
    alone = private / "problems" / manifest.suites[0].problem
    assignment = find_assignment(str(private if (private / FILE_NAME).is_file() else alone), config)
    suites = [
        Suite(
            replace(assigned.problem, limits=packed.limits, timing=None),
            packed.tests,
            (),
            packed.constant_points,
        )
        for assigned, packed in zip(assignment.problems, manifest.suites, strict=True)
    ]
    try:
        files = gather(list_folder(root / "submission", encodings=config.encodings), config.encodings)
        if not assignment.path:
            program = assemble("submission", files, config, exercise=suites[0].problem.exercise)
    except SubmissionError as error:
        return refusal(error)
    sent = HandIn(Student("", ""), "submission", files.copy)
    if assignment.deadline.penalises:
        assignment, sent = _with_times(assignment, sent, root / "submission_metadata.json")
    # One job: the container sees all of its host's cores, and gets half of one.
    engine = Engine(_SealedStore(config, private / "data"), 1, isolation)
    with engine, Judge(config, engine=engine) as judge:
        judge.hide(private, root / "results", root / "submission_metadata.json")
        # The checkers are read while that is still allowed.
        suites = [replace(suite, problem=with_programs_read(judge, suite.problem)) for suite in suites]
        tell_staff(_isolate(judge, manifest.trust, Path(config.cache)))
        if assignment.path:
            choices = Chooser(judge, assignment, list(map(_for_choosing, suites)), sent, files, 1).choices()
        else:
            choices = (ProgramChoice(program),)
        results = _results(judge, suites, choices, deadline)
    if doubts := [result.doubt for result in results.values() if result.doubt]:
        return undecided(doubts)
    views = {}
    for index, result in results.items():
        version_notes = _version_notes(manifest, result)
        for note in version_notes:
            tell_staff(note)
        samples = {test.name for test in suites[index].tests if test.sample}
        views[index] = student_view(replace(result, notes=(*result.notes, *version_notes)), samples, False)
    if not assignment.path:
        return feedback(views[0], suites[0])
    return assignment_feedback(_row(assignment, suites, sent, choices, results), assignment, suites, views)


def _isolate(judge: Judge, trust: bool, cache: Path) -> str:
    """Returns what the staff are told. Raises unless the submission is contained, or trusted."""
    if judge.isolation is not Isolation.NONE:
        return f"Isolation: {judge.isolation}."
    if not trust:
        hint = "If you trust every student, export the autograder again with --trust."
        raise JudgeFaultError(
            "this container has no isolation, so a program could read the answers", hint=hint
        )
    if _leave_root(cache):
        return "Isolation: none. The submission runs as `nobody`, who cannot read the problem's folder."
    return "Isolation: none, and no other user can run this Python: the tests are NOT protected."


def _with_times(assignment: Assignment, sent: HandIn, metadata: Path) -> tuple[Assignment, HandIn]:
    """Gradescope's due date comes first, since it knows of extensions. It has an offset, but no zone."""
    time, due = submission_times(metadata)
    own_due, times = assignment.deadline.due, [time] if time else []
    if due and own_due and own_due.tzinfo:
        due = due.astimezone(own_due.tzinfo)
    elif due and time:  # the clocks may have changed between the two, in a zone that nothing names
        by_the_clock = datetime.fromisoformat(time).replace(tzinfo=due.tzinfo)
        if abs(by_the_clock - datetime.fromisoformat(time)) == timedelta(hours=1):
            times.append(by_the_clock.isoformat())
    deadline = replace(assignment.deadline, due=due or own_due)
    return replace(assignment, deadline=deadline), replace(sent, arrival=Arrival(tuple(times)))


def _for_choosing(suite: Suite) -> Suite:
    """A few tests tell a student's programs apart. All of them could use up the autograder's time."""
    tests = [test for test in suite.tests if test.sample] or suite.tests[:_TESTS_FOR_CHOOSING]
    return Suite(_scored_by_share(suite.problem), tuple(tests))


def _scored_by_share(problem: Problem) -> Problem:
    return replace(problem, groups=(), package_scoring=None, scoring=ScoreRule.SHARE)


def _results(
    judge: Judge, suites: Sequence[Suite], choices: Sequence[ProgramChoice], deadline: float
) -> dict[int, SubmissionResult]:
    """By the problem's place, for those that have a program."""
    programs = {index: choice.program for index, choice in enumerate(choices) if choice.program}
    results: dict[int, SubmissionResult] = {}
    for index, program in programs.items():
        now = time.monotonic()
        share_ends = now + (deadline - now) / (len(programs) - len(results))
        results[index] = result = _judge_in_time(judge, suites[index], program, share_ends, deadline)
        if result.score is None and not result.doubt:
            private_messages = (case.private_message for case in result.cases if case.verdict is Verdict.JE)
            raise JudgeFaultError(result.message, hint=next(private_messages, ""))
    for index, program in programs.items():
        # Without isolation, the submission could read the reference.
        if judge.isolation is not Isolation.NONE and time.monotonic() < deadline:
            results[index] = with_counterexample(
                judge, suites[index], program, results[index], deadline=deadline
            )
        results[index] = replace(results[index], notes=program.notes)
    return results


def _row(
    assignment: Assignment,
    suites: Sequence[Suite],
    sent: HandIn,
    choices: Sequence[ProgramChoice],
    results: Mapping[int, SubmissionResult],
) -> StudentResult:
    """Files that make no program add nothing, with the reason, since the student can submit again."""
    marks = []
    for index, (assigned, suite, choice) in enumerate(zip(assignment.problems, suites, choices, strict=True)):
        blank = blank_mark(assigned, suite)
        marks.append(
            mark_of(blank, results[index])
            if index in results
            else replace(blank, students_reason=choice.trouble)
        )
    row = student_result(sent, marks, (), assignment.deadline)
    if row.status is Status.ATTENTION:
        hint = "Set the due date in Gradescope, and give `due` its zone, such as Europe/Berlin."
        raise JudgeFaultError(row.reason.partition(". Give")[0], hint=hint)
    return row


def _version_notes(manifest: Manifest, result: SubmissionResult) -> list[str]:
    teachers = dict(manifest.toolchains).get(result.language)
    return [
        f"This was judged with {machine.toolchain}, but the problem was prepared with {teachers}."
        for machine in result.machines
        if teachers and release_of(teachers) != release_of(machine.toolchain)
    ]


def _leave_root(cache: Path) -> bool:
    """Becomes `nobody` for good. The kernel then closes this process's memory and files to that user too."""
    try:
        probe = [sys.executable, "-c", "import sys, yaml; open(sys.argv[1])", str(PACKAGE / "__init__.py")]
        subprocess.run(probe, user=_NOBODY, group=_NOBODY, extra_groups=[], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        return False
    for path in (cache, *cache.rglob("*")):
        os.chown(path, _NOBODY, _NOBODY, follow_symlinks=False)
    os.setgroups([])
    os.setgid(_NOBODY)
    os.setuid(_NOBODY)
    return True


def _judge_in_time(
    judge: Judge, suite: Suite, program: Program, share_ends: float, deadline: float
) -> SubmissionResult:
    """Stops before Gradescope's own timeout, which would give a zero with no explanation.

    Once a test has timed out, it stops at `share_ends`, which leaves time for the other problems.
    """
    ungrouped, tests = _scored_by_share(suite.problem), suite.tests
    done = timeouts = 0
    while done < len(tests) and (not done or time.monotonic() < deadline):
        # Unit tests of one suite share a process, as they do everywhere else.
        unit_suite = tests[done].settings.unit_suite
        count = sum(test.settings.unit_suite == unit_suite for test in tests) if unit_suite else 1
        (step,) = judge_programs(judge, Suite(ungrouped, tests[done : done + count]), [program])
        if step.verdict is Verdict.JE and not step.doubt:
            return step
        timeouts += sum(case.verdict is Verdict.TLE for case in step.cases)
        is_over = step.verdict is Verdict.CE or 0 < suite.problem.max_timeouts <= timeouts
        done = len(tests) if is_over else done + count
        deadline = share_ends if step.verdict is Verdict.TLE else deadline
    (result,) = judge_programs(judge, replace(suite, tests=tests[:done]), [program])  # all from the records
    if done == len(tests) or result.doubt:
        return result
    if not any(case.verdict is Verdict.TLE for case in result.cases):
        hint = "Raise the autograder's timeout, and --budget in run_autograder."
        raise JudgeFaultError(f"time ran out after {done} of {len(tests)} tests", hint=hint)
    cases = (*result.cases, *(CaseResult(test.name, Verdict.SKIP) for test in tests[done:]))
    points, most, groups = score(suite.problem, tests, cases)
    result = replace(result, cases=cases, score=points, max_score=most, groups=groups, score_note="")
    return with_score_rule(result, suite, suite.constant_points or 0)
