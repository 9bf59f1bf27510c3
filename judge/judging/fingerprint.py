"""Caching work that rests on problems and programs, by what their files hold now."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from judge.engine.jobs import Code, Job
from judge.files.text import read_limited
from judge.judging.judge import Judge
from judge.judging.own_programs import TOOL_LIMITS
from judge.languages.toolchain import MissingToolchainError
from judge.model.checker import Checker
from judge.model.errors import ProblemError
from judge.model.exercise import ScoreRule
from judge.model.limits import MIB
from judge.model.problem import Problem
from judge.model.program import Program, ProgramRef

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# Code that imports nothing but these, and uses none of the names below, cannot read a file.
_PURE_MODULES = frozenset(
    """
    __future__ array bisect collections copy dataclasses decimal enum fractions functools heapq hypothesis
    hypothesis.strategies itertools json judge.generate math operator random re statistics string textwrap
    typing collections.abc
    """.split()
)
_READING_NAMES = frozenset(
    "open input eval exec getattr globals vars __import__ __builtins__ __file__".split()
)


def cached(
    function: Callable[[Judge, *Arguments], T],
    judge: Judge,
    *arguments: *Arguments,
    rerun: bool = False,
    reusable: Callable[[T], bool] = lambda result: True,
    otherwise: Callable[[], T] | None = None,
) -> T:
    """`Store.cached`, where a problem or a program among the arguments counts as its fingerprint."""
    describe = partial(_fingerprint, judge)
    return judge.store.cached(
        function, judge, *arguments, rerun=rerun, reusable=reusable, otherwise=otherwise, describe=describe
    )


def generators_read_outside(judge: Judge, problem: Problem) -> bool:
    """Whether generators.py or a rules.py may depend on more than its text. If so, no input is reused.

    Watching what it opens would miss what other programs and compiled libraries read for it.
    """
    specs = filter(None, (problem.spec, *(group.spec for group in problem.groups)))
    scripts = [script.source.encode() for spec in specs for script in spec.input.scripts]
    sources = filter(None, (problem.generators_py, *scripts))
    return any(judge.store.cached(_may_read_files, source) for source in sources)


def _may_read_files(source: bytes) -> bool:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):  # loading the file says what is wrong, or decodes it otherwise
        return True
    imported = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    imported |= {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return bool(imported - _PURE_MODULES or names & _READING_NAMES)


def _fingerprint(judge: Judge, value: object) -> object:
    if value is judge:
        return judge.isolation
    if isinstance(value, Program):
        return [value.trusted, _with_toolchain(judge, judge.code(value, judge.options.sanitize))]
    if isinstance(value, ProgramRef):
        return [value.path.name, value.args, _with_toolchain(judge, judge.code(judge.load(value)))]
    if isinstance(value, Problem):
        return _of_problem(judge, value)
    return value


def _of_problem(judge: Judge, problem: Problem) -> object:
    """All but its prose, place, scoring, stored tests and variants: work on those takes them as arguments.

    What is left out is named here, so that a new part of a problem counts without further ado.
    """
    rest = replace(problem, name="", title="", source="", statements={}, notes=(), doubts=(), root=Path())
    rest = replace(rest, tests=(), variants=(), invalid_inputs=(), checker=Checker(), scoring=ScoreRule.SHARE)
    rest = replace(rest, max_timeouts=0, starter=(), checker_tests=())
    rules, lock = judge.rules(problem), problem.root / "tests.lock.yaml"
    return [
        [getattr(rest, name) for name in rest.__dataclass_fields__],
        rules,
        [_with_toolchain(judge, checker.code) for checker in rules.programs],
        read_limited(lock, 64 * MIB, ProblemError) if lock.is_file() else None,
    ]


def _with_toolchain(judge: Judge, code: Code) -> object:
    """Tests may run on a cluster, but searches always run here, so both toolchains count."""
    found: list[object] = [code]
    try:
        found.append(judge.engine.executor.conditions(Job(code, TOOL_LIMITS, None, ())))
        found.append(judge.engine.worker.machine(code.language))
    except MissingToolchainError:
        found.append("missing")
    return found
