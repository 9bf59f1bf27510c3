"""Judging one submission inside Gradescope's container, and keeping the answers from it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.files.archives import gather, list_folder
from judge.formats.gradescope import feedback, refusal
from judge.judging.judge import Judge, Options
from judge.judging.scoring import score, with_score_rule
from judge.judging.submissions import judge_programs
from judge.judging.visibility import shareable
from judge.languages.programs import assemble
from judge.model.cases import CaseResult
from judge.model.codec import from_data, to_json
from judge.model.config import Config
from judge.model.errors import JudgeFaultError, SubmissionError
from judge.model.exercise import ScoreRule
from judge.model.limits import Isolation
from judge.model.problem import Suite
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict
from judge.problem.find import find_problem
from judge.store.keys import PACKAGE
from judge.store.store import Store
from judge.workflows.counterexamples import with_counterexample
from judge.workflows.export.gradescope import Manifest, release_of

_NOBODY = 65534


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
    problem = find_problem(str(private / "problems" / manifest.problem), config)
    try:
        entries = list_folder(root / "submission", encodings=config.encodings)
        program = assemble("submission", gather(entries, config.encodings), config, exercise=problem.exercise)
    except SubmissionError as error:
        return refusal(error)
    suite = Suite(
        replace(problem, limits=manifest.limits, timing=None), manifest.tests, (), manifest.constant_points
    )
    # One job: the container sees all of its host's cores, and gets half of one.
    options = Options(jobs=1, isolation=isolation)
    with Judge(config, options, store=_SealedStore(config, private / "data")) as judge:
        judge.hide(private, root / "results", root / "submission_metadata.json")
        judge.rules(suite.problem)  # reads the checker while that is still allowed
        contained = judge.isolation is not Isolation.NONE
        if contained:
            tell_staff(f"Isolation: {judge.isolation}.")
        elif _leave_root(Path(config.cache)):
            tell_staff("Isolation: none. The submission runs as `nobody`, who cannot read the tests.")
        else:
            tell_staff("Isolation: none, and no other user can run this Python: the tests are NOT protected.")
        result = _judge_in_time(judge, suite, program, deadline)
        if result.score is None:
            private_messages = (case.private_message for case in result.cases if case.verdict is Verdict.JE)
            raise JudgeFaultError(result.message, hint=next(private_messages, ""))
        if contained and time.monotonic() < deadline:  # otherwise the submission could read the reference
            result = with_counterexample(judge, suite, program, result)
    version_notes = _version_notes(manifest, result)
    for note in version_notes:
        tell_staff(note)
    result = replace(result, notes=(*program.notes, *version_notes))
    samples = {test.name for test in suite.tests if test.sample}
    return feedback(shareable(result, samples, show_hidden=False), suite)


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


def _judge_in_time(judge: Judge, suite: Suite, program: Program, deadline: float) -> SubmissionResult:
    """Stops before Gradescope's own timeout, which would give a zero with no explanation."""
    ungrouped = replace(suite.problem, groups=(), scoring=None, score_rule=ScoreRule.SHARE)
    tests = suite.tests
    done = timeouts = 0
    while done < len(tests) and (not done or time.monotonic() < deadline):
        (step,) = judge_programs(judge, Suite(ungrouped, tests[done : done + 1]), [program])
        if step.verdict is Verdict.JE:
            return step
        timeouts += step.verdict is Verdict.TLE
        is_over = step.verdict is Verdict.CE or 0 < suite.problem.max_timeouts <= timeouts
        done = len(tests) if is_over else done + 1
    (result,) = judge_programs(judge, replace(suite, tests=tests[:done]), [program])  # all from the records
    if done == len(tests):
        return result
    if not any(case.verdict is Verdict.TLE for case in result.cases):
        hint = "Raise the autograder's timeout, and --budget in run_autograder."
        raise JudgeFaultError(f"time ran out after {done} of {len(tests)} tests", hint=hint)
    cases = (*result.cases, *(CaseResult(test.name, Verdict.SKIP) for test in tests[done:]))
    points, most, groups = score(suite.problem, tests, cases)
    result = replace(result, cases=cases, score=points, max_score=most, groups=groups, score_note="")
    return with_score_rule(result, suite.problem.score_rule, suite.constant_points)
