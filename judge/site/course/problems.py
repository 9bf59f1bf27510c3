"""The last sound version of each problem. A copy of its files outlives a restart."""

import hashlib
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judge.engine.cancellation import CancelledError
from judge.engine.service import Engine
from judge.files.atomic import new_folder_atomically
from judge.judging.judge import Judge
from judge.judging.suite import prepare
from judge.judging.summary import results_of, statement_images
from judge.languages.language import Language, languages
from judge.languages.toolchain import MissingToolchainError, find_tools
from judge.model.config import Config
from judge.model.errors import JudgeError
from judge.model.problem import Problem
from judge.problem.find import find_problem
from judge.site.course.layout import Stamp, files_under, stamp_of
from judge.site.course.served import ServedProblem
from judge.site.data_folder import DataFolder
from judge.store.keys import key_of
from judge.workflows.given_away import check_nothing_is_given_away, given_files
from judge.workflows.grading.grade import ready_to_grade


@dataclass(frozen=True, slots=True)
class Loaded:
    served: ServedProblem | None  # None: it has never been sound
    stamp: Stamp
    error: JudgeError | None = None  # of its files as they are now


class Problems:
    def __init__(self, config: Config, engine: Engine, data: DataFolder) -> None:
        self._config, self._engine, self._data = config, engine, data
        self.loaded: dict[Path, Loaded] = {}

    def stamp(self, path: Path) -> Stamp:
        served = self.loaded[path].served if path in self.loaded else None
        return stamp_of(self._files(path, served.suite.problem if served else None))

    def load(self, path: Path) -> Loaded:
        """Reads the problem again if its files have changed, or if the judge itself failed on them."""
        earlier, stamp = self.loaded.get(path), self.stamp(path)
        if earlier and earlier.stamp == stamp and not is_judges_fault(earlier.error):
            return earlier
        try:
            served = self._prepare(path)
        except CancelledError:
            raise
        except Exception as cause:
            error = cause if isinstance(cause, JudgeError) else JudgeError(f"{path}: {cause!r}")
            self.loaded[path] = Loaded(earlier.served if earlier else self._from_copy(path), stamp, error)
        else:
            is_unchanged = self.stamp(path) == stamp
            self.loaded[path] = Loaded(served, stamp)
            if is_unchanged:  # and now it is known which files outside its folder count too
                self.loaded[path] = Loaded(served, self.stamp(path))
                with suppress(OSError):  # a full disk must not keep a sound problem from being served
                    self._keep_copy(path)
        return self.loaded[path]

    def _prepare(self, path: Path) -> ServedProblem:
        problem = find_problem(str(path), self._config)
        version = self._digest(path, problem)
        with Judge(self._config, engine=self._engine) as judge:
            suite = ready_to_grade(judge, prepare(judge, problem))
            (summary,) = results_of(judge, [suite], []).problems
        check_nothing_is_given_away(suite, given_files(problem))
        accepted = (each for each in languages(self._config).values() if problem.exercise.accepts(each.id))
        # Without a lock file, an upgrade may generate other tests from the same files.
        tests = [(test.name, test.input, test.answer) for test in suite.tests]
        return ServedProblem(suite, key_of(version, tests)[:16], summary, tuple(filter(_is_usable, accepted)))

    def _files(self, path: Path, problem: Problem | None) -> list[Path]:
        """Its own, and the programs that it shares with other problems."""
        places = [path]
        if problem:
            checker = problem.checker
            outside = filter(None, (*checker.programs, checker.interactor, *problem.validators))
            refs = (*problem.references, *problem.generators, *(each.program for each in outside))
            root = problem.root.resolve()
            places += [ref.path for ref in refs if not ref.path.resolve().is_relative_to(root)]
        return [file for place in places for file in files_under(place, self._data.path)]

    def _digest(self, path: Path, problem: Problem) -> str:
        """Mending a typo in the statement, or a starter file, makes no new version."""
        prose = {statement.resolve() for statement in problem.statements.values()}
        prose |= {image for each in prose for image in statement_images(each, problem).values()}
        files = self._files(path, problem)
        files = [
            file for file in files if file.resolve() not in prose and path / "starter" not in file.parents
        ]
        return _digest_of_files(files, path)

    def _copies(self, path: Path) -> Path:
        return self._data.course_copies / "problems" / key_of(path)[:16]

    def _keep_copy(self, path: Path) -> None:
        files = files_under(path, self._data.path)
        folder = self._copies(path) / _digest_of_files(files, path)[:16]
        if not folder.exists():
            with new_folder_atomically(folder) as draft:
                for file in files:
                    (target := draft / file.relative_to(path.parent)).parent.mkdir(
                        parents=True, exist_ok=True
                    )
                    shutil.copy(file, target)
        for other in set(folder.parent.iterdir()) - {folder}:
            shutil.rmtree(other)

    def _from_copy(self, path: Path) -> ServedProblem | None:
        for copy in self._copies(path).glob("[!.]*/*"):
            with suppress(JudgeError):
                return self._prepare(copy)
        return None


def is_judges_fault(error: JudgeError | None) -> bool:
    """Such as a full disk, which may pass without any change to the problem."""
    return error is not None and error.exit_status == JudgeError.exit_status


def _digest_of_files(files: list[Path], root: Path) -> str:
    digests = []
    for path in filter(Path.is_file, files):
        with path.open("rb") as file:
            name = path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name
            digests.append((name, hashlib.file_digest(file, "sha256").hexdigest()))
    return key_of(digests)


def _is_usable(language: Language) -> bool:
    try:
        find_tools(language)
    except MissingToolchainError:
        return False
    return bool(language.extensions)
