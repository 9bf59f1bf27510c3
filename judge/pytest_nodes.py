"""What the pytest plugin collects. It is imported only in a project that has problems."""

import os
import warnings
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Self

import pytest

from judge.engine.worker.worker import usable_cores
from judge.files.text import printable
from judge.formats.ci.github import guarded
from judge.judging.constant_output import constant_warnings
from judge.judging.judge import Judge, Options
from judge.judging.oracle import Oracle
from judge.judging.suite import prepare
from judge.model.config import Config
from judge.model.errors import JudgeError, Location, ProblemError
from judge.model.problem import Problem, Suite
from judge.model.results import SubmissionResult
from judge.model.variant import Variant
from judge.problem.find import find_problem
from judge.report.text import explain
from judge.workflows.check import check_and_explain, variants_of
from judge.workflows.validate import check_invalid_inputs


class PytestSession:
    """What one pytest process shares between its tests: the problems, their suites, and a judge."""

    KEY: pytest.StashKey["PytestSession"] = pytest.StashKey()

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.judge_config = Config.read(os.environ)
        self.problems: dict[Path, Problem] = {}
        self.suites: dict[Path, Suite | JudgeError] = {}
        self.judge: Judge | None = None

    @classmethod
    def of(cls, config: pytest.Config) -> "PytestSession":
        if cls.KEY not in config.stash:
            config.stash[cls.KEY] = cls(config)
        return config.stash[cls.KEY]

    def problem(self, folder: Path) -> Problem:
        if not folder.is_dir():
            raise ProblemError("there are solutions for this problem, but no problem", Location(str(folder)))
        if folder not in self.problems:
            self.problems[folder] = find_problem(str(folder), self.judge_config)
        return self.problems[folder]

    def check(self, item: "VariantTest") -> SubmissionResult:
        if self.judge is None:
            workers = getattr(self.config, "workerinput", {}).get("workercount", 1)  # xdist's share the cores
            options = Options(jobs=max(1, usable_cores() // workers))
            self.judge = Judge(
                self.judge_config, options, warn=lambda message: item.warn(pytest.PytestWarning(message))
            )
            self.config.add_cleanup(self.judge.__exit__)
        root = item.problem.root
        if root not in self.suites:
            try:
                self.suites[root] = prepared = prepare(self.judge, item.problem)
                check_invalid_inputs(Oracle(self.judge, item.problem))
                with warnings.catch_warnings(action="always"):  # advice, so `-W error` must not fail on it
                    for warning in constant_warnings(self.judge, prepared):
                        item.warn(pytest.PytestWarning(printable(warning)))
            except JudgeError as error:
                self.suites[root] = error
        if isinstance(suite := self.suites[root], JudgeError):
            raise suite
        (result,) = check_and_explain(self.judge, suite, [item.variant])
        return result


def is_for_the_judge(config: pytest.Config, folder: Path, path: Path) -> bool:
    """Says whether `path` is among the unit tests or the starter files of the problem in `folder`."""
    try:
        unit_tests = PytestSession.of(config).problem(folder).exercise.unit_tests
    except JudgeError:  # its reference's test reports that
        return True
    names = (*unit_tests.public_paths, *unit_tests.hidden_paths, "starter") if unit_tests else ()
    return any(path.is_relative_to(folder / name) for name in names)


class VariantFolder(pytest.Directory):
    """Lists the variants in a folder from the problem, so that pytest never takes them for Python modules."""

    problem: Path

    @classmethod
    def from_parent(cls, parent: pytest.Collector, *, path: Path, problem: Path) -> Self:  # type: ignore[override]
        folder = super().from_parent(parent, path=path)
        folder.problem = problem
        return folder

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        try:
            problem = PytestSession.of(self.config).problem(self.problem)
        except JudgeError as error:
            raise self.CollectError(printable(str(error))) from None
        variants = {variant.program.path: variant for variant in variants_of(problem)}
        if self.path in variants:  # reference/ may be one program
            yield self._test(problem, variants[self.path])
        inside = (path.relative_to(self.path) for path in variants if self.path in path.parents)
        for name in dict.fromkeys(relative.parts[0] for relative in inside):
            path = self.path / name
            if self._ignored(path):
                continue
            if path in variants:
                yield self._test(problem, variants[path])
            else:
                yield self.ihook.pytest_collect_directory(path=path, parent=self)

    def _test(self, problem: Problem, variant: Variant) -> "VariantTest":
        path = variant.program.path
        nodeid = printable(Path(os.path.relpath(path, self.config.rootpath)).as_posix())
        return VariantTest.from_parent(
            self, name=path.name, path=path, nodeid=nodeid, problem=problem, variant=variant
        )

    def _ignored(self, path: Path) -> bool:
        """By --ignore and --ignore-glob. Not by norecursedirs: a variant may be called build or dist."""
        option, start = self.config.getoption, self.config.invocation_params.dir
        named = any(path == Path(os.path.normpath(start / each)) for each in option("ignore") or ())
        return named or any(fnmatch(str(path), str(start / each)) for each in option("ignore_glob") or ())


class VariantTest(pytest.Item):
    def __init__(self, *, problem: Problem, variant: Variant, **node: Any) -> None:
        super().__init__(**node)
        self.problem = problem
        self.variant = variant

    def runtest(self) -> None:
        try:
            result = PytestSession.of(self.config).check(self)
            failure = "" if result.as_expected else explain(result)
        except JudgeError as error:
            failure = printable(str(error))
        if failure:
            on_github = os.environ.get("GITHUB_ACTIONS") == "true"
            pytest.fail(guarded(failure) if on_github else failure, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"[{self.variant.folder}] {printable(self.name)}"
