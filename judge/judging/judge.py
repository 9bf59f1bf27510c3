"""The judge at work: a cache, a way to run jobs, and the user's options."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from judge.checkers.protocols import with_python_driver
from judge.engine.executor import Executor, LocalExecutor
from judge.engine.jobs import Case, CheckerCode, Code, Job, Rules
from judge.engine.schedule import run_jobs
from judge.engine.task import Task
from judge.engine.worker.worker import Worker, usable_cores
from judge.harnesses import harness_of
from judge.harnesses.streams import Harness
from judge.judging.exercise import refusal, without_forbidden_spares
from judge.languages.language import language_named
from judge.languages.programs import load_program
from judge.model.checker import Checker, OutsideProgram, Protocol
from judge.model.config import Config
from judge.model.errors import ProblemError, SubmissionError
from judge.model.exercise import NO_EXERCISE, Exercise
from judge.model.limits import MIB, Allowance, Isolation
from judge.model.problem import Problem
from judge.model.program import Program, ProgramRef
from judge.store.store import Store

# What is being done, how much of it is done, and out of how much (0: unknown).
Progress = Callable[[str, int, int], None]

_DRIVER_STEMS = ("__main__", "main", "Main")  # an included file of such a name starts the program
_RELATIVE_STREAM = re.compile(rb"""["'`](?:\./)?dev/(stdin|stdout)["'`]""")
SANITIZER_ALLOWANCE = Allowance(time_factor=5, extra_ms=1000, extra_bytes=512 * MIB)


@dataclass(frozen=True, slots=True)
class Options:
    jobs: int = 0  # 0: one for each core
    isolation: Isolation | None = None  # None: the strongest that works
    rerun: bool = False
    fail_fast: bool = False
    sanitize: bool = False
    cluster: str = ""
    fresh: bool = False  # no warm runtime
    max_timeouts: int = 0  # 0: as the problem says


class Judge:
    def __init__(
        self,
        config: Config,
        options: Options | None = None,
        progress: Progress | None = None,
        warn: Callable[[str], None] | None = None,
        store: Store | None = None,
    ) -> None:
        self.config = config
        self.options = options or Options()
        self.progress: Progress = progress or (lambda label, done, total: None)
        self.threads = self.options.jobs or usable_cores()
        self.warn: Callable[[str], None] = warn or (lambda message: None)
        self._rules: dict[Checker, Rules] = {}
        with ExitStack() as stack:
            self.store = store or Store(config)
            stack.callback(self.store.close)
            self.worker = Worker(self.store, self.options.isolation)
            stack.callback(self.worker.cancel)
            self.executor = self._executor()
            stack.callback(self.executor.close)
            self._cleanup = stack.pop_all()

    def _executor(self) -> Executor:
        for warning in self.worker.launcher.warnings:
            self.warn(warning)
        if not self.options.cluster:
            return LocalExecutor(self.worker, self.threads)
        from judge.engine.cluster.executor import ClusterExecutor

        return ClusterExecutor(
            self.options.cluster, self.worker, self.options.isolation, self.threads, self.warn
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @property
    def isolation(self) -> Isolation:
        return self.executor.isolation

    def max_timeouts(self, problem: Problem) -> int:
        return self.options.max_timeouts or problem.max_timeouts

    def hide(self, *paths: Path) -> None:
        """Keeps files from programs even where they lie in a folder that programs may read, such as /usr."""
        for path in paths:
            self.worker.hide(path)

    def run(
        self, jobs: Iterable[Job], label: str = "", total: int = 0, rerun: bool = False
    ) -> Iterator[Task]:
        """Runs jobs in parallel, reusing cached outcomes, and yields them in order. `total` counts cases."""
        done = 0

        def advance(cases: int) -> None:
            nonlocal done
            done += cases
            if label:
                self.progress(label, done, total)

        return run_jobs(jobs, self.store, self.executor, rerun, advance)

    def load(self, ref: ProgramRef) -> Program:
        """One of a problem's own programs."""
        try:
            return load_program(ref, self.config)
        except SubmissionError as error:
            raise ProblemError(error.message, error.location, error.hint) from None

    def code(self, program: Program, sanitize: bool = False) -> Code:
        language = language_named(program.language, self.config)
        files = tuple((file.name, file.digest or self.store.put(file.data)) for file in program.files)
        spare = () if language.imports else tuple(sorted(program.spare_names))
        return Code(language, files, program.entry, sanitize and bool(language.sanitize), spare=spare)

    def rules(self, problem: Problem, reload: bool = False) -> Rules:
        """The checker is read when a problem is prepared, so that one version of it judges a whole class."""
        checker = problem.checker
        if reload or checker not in self._rules:
            interactor = self._checker_code(checker.interactor) if checker.interactor else None
            checkers = tuple(map(self._checker_code, checker.programs))
            self._rules[checker] = Rules(
                checker.comparison, checkers, interactor, checker.passes, checker.cpu_ms
            )
        return self._rules[checker]

    def _checker_code(self, outside: OutsideProgram) -> CheckerCode:
        program = self.load(outside.program)
        if outside.protocol is Protocol.PYTHON:
            return CheckerCode(self.code(with_python_driver(program)), Protocol.ICPC)
        return CheckerCode(self.code(program), outside.protocol, outside.program.args)

    def job(self, problem: Problem, program: Program, cases: Iterable[Case] = ()) -> Job:
        """A submission's job: the problem's checker, and its limits with the language's allowance."""
        harness = harness_of(problem)
        code = self._exercise_code(harness, problem.exercise, _with_included(problem, program))
        allowances = problem.allowances
        allowance = allowances.get(program.language) or allowances.get("*") or code.language.allowance
        limits = allowance.apply(problem.limits)
        limits = SANITIZER_ALLOWANCE.apply(limits) if code.sanitize else limits
        job = Job(code, limits, self.rules(problem), tuple(cases), self.options.fail_fast, harness=harness)
        return replace(
            job, fresh=self.options.fresh, stream_files=problem.stream_files + _relative_streams(program)
        )

    def _exercise_code(self, harness: Harness, exercise: Exercise, program: Program) -> Code:
        if exercise == NO_EXERCISE:
            return self.code(program, self.options.sanitize)
        language = language_named(program.language, self.config)
        program = without_forbidden_spares(exercise, program, language)
        joined = harness.assemble(program, language, exercise)
        if exercise.packages and language.id == "python":
            from judge.languages.packages import with_packages

            language = with_packages(language, exercise.packages)
        return replace(
            self.code(joined.program, self.options.sanitize),
            language=language,
            flags=exercise.rule_for(language.id).flags,
            start=joined.start,
            driver=joined.driver,
            end_mark=joined.end_mark,
            provided=tuple(file.name for file in exercise.provided),
            refusal=refusal(exercise, program, language, self.config),
        )


def _relative_streams(program: Program) -> tuple[tuple[str, str], ...]:
    """`./dev/stdin` works on judges that run programs in the root folder. A link costs every run time."""
    named = {name for file in program.sources for name in _RELATIVE_STREAM.findall(file.data)}
    return tuple((f"dev/{name.decode()}", name.decode()) for name in sorted(named))


def _with_included(problem: Problem, program: Program) -> Program:
    included = problem.included.get(program.language) or problem.included.get("*")
    if not included:
        return program
    files = {file.name: file for file in (*program.files, *included)}
    suffix = Path(program.entry).suffix
    drivers = [file.name for file in included if file.name in (f"{stem}{suffix}" for stem in _DRIVER_STEMS)]
    entry, spare = (
        drivers[0] if drivers else program.entry,
        program.spare_names - {file.name for file in included},
    )
    return replace(program, files=tuple(files.values()), entry=entry, spare_names=spare)
