"""The public Python API. Import it from `judge`."""

from __future__ import annotations

import os
import warnings
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from judge.judging.judge import Judge, Options
from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.languages.programs import load_program
from judge.model.config import Config
from judge.model.errors import JudgeError as JudgeError
from judge.model.problem import Problem as Problem
from judge.model.results import SubmissionResult as SubmissionResult
from judge.model.verdict import Verdict as Verdict
from judge.problem.find import find_problem
from judge.workflows.counterexamples import with_counterexample

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def load_problem(problem: str | os.PathLike[str]) -> Problem:
    """Reads a folder, an ICPC package, a name under problems/ or a bundled name. Nothing is run."""
    return find_problem(os.fspath(problem), Config.read(os.environ))


def judge_file(
    problem: Problem | str | os.PathLike[str],
    path: str | os.PathLike[str],
    *,
    language: str = "",
    fail_fast: bool = False,
    shrink: bool = True,
    jobs: int = 0,
    max_timeouts: int = 0,
    fresh: bool = False,
) -> SubmissionResult:
    """Judges a file, folder or zip as `judge run` does. A failing program is a verdict, not an exception."""
    config, loaded = Config.read(os.environ), _loaded(problem)
    program = replace(load_program(Path(path), config, language, loaded.exercise), path=os.fspath(path))
    warn = partial(warnings.warn, category=RuntimeWarning)
    options = Options(jobs=jobs, fail_fast=fail_fast, max_timeouts=max(0, max_timeouts), fresh=fresh)
    with Judge(config, options, warn=warn) as judge:
        judge.hide(Path(path))
        suite = prepare(judge, loaded)
        (result,) = judge_programs(judge, suite, [program])
        if shrink:
            result = with_counterexample(judge, suite, program, result, for_student=False)
    return result


def valid_inputs(problem: Problem | str | os.PathLike[str]) -> SearchStrategy[str]:
    """A Hypothesis strategy of input texts that meet the problem's `input` and `require`."""
    from judge.generate.plan import strategies

    return strategies.valid_inputs(_loaded(problem))


def _loaded(problem: Problem | str | os.PathLike[str]) -> Problem:
    return problem if isinstance(problem, Problem) else load_problem(problem)
