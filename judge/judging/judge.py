"""One caller's use of the engine: its options, and the jobs that it makes of problems and programs."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from judge.checkers.protocols import with_python_driver
from judge.engine.batches import map_in_threads, run_batch
from judge.engine.cancellation import Cancellation
from judge.engine.handle import Handle
from judge.engine.jobs import Case, CheckerCode, Code, Job, Rules, UnitSuite
from judge.engine.scheduler import Priority
from judge.engine.service import Engine
from judge.engine.session import Session
from judge.engine.task import Task
from judge.harnesses import harness_of
from judge.harnesses.streams import Harness
from judge.judging.exercise import refusal, without_forbidden_spares
from judge.languages.drivers import Joined
from judge.languages.homes import conventions_of, unit_testing_of
from judge.languages.language import Language, language_named
from judge.languages.programs import load_program
from judge.model.checker import OutsideProgram, Protocol
from judge.model.config import Config
from judge.model.errors import Location, ProblemError, SubmissionError
from judge.model.exercise import NO_EXERCISE, Exercise
from judge.model.limits import MIB, Allowance, Isolation
from judge.model.problem import Problem
from judge.model.program import Program, ProgramRef, SourceFile
from judge.store.store import Store

Item = TypeVar("Item")
Found = TypeVar("Found")
# What is being done, how much of it is done, and out of how much (0: unknown).
Progress = Callable[[str, int, int], None]

_DRIVER_STEMS = ("__main__", "main", "Main")  # an included file of such a name starts the program
_RELATIVE_STREAM = re.compile(rb"""["'`](?:\./)?dev/(stdin|stdout)["'`]""")
SANITIZER_ALLOWANCE = Allowance(time_factor=5, extra_ms=1000, extra_bytes=512 * MIB)


@dataclass(frozen=True, slots=True)
class Options:
    # These three only set up the engine of a Judge that opens its own.
    jobs: int = 0  # 0: one for each core
    isolation: Isolation | None = None  # None: the strongest that works
    cluster: str = ""

    rerun: bool = False
    fail_fast: bool = False
    sanitize: bool = False
    fresh: bool = False  # no warm runtime
    max_timeouts: int = 0  # 0: as the problem says
    priority: Priority = Priority.NORMAL
    owner: str = ""  # owners of equal priority take turns


class Judge:
    """A command has one Judge, with an engine of its own. A service has one for each request, on one engine.

    Whatever a Judge reads from the cache or writes to it stays there until the Judge is closed.
    """

    def __init__(
        self,
        config: Config,
        options: Options | None = None,
        progress: Progress | None = None,
        warn: Callable[[str], None] | None = None,
        engine: Engine | None = None,
    ) -> None:
        self.config = config
        self.options = options = options or Options()
        self.progress: Progress = progress or (lambda label, done, total: None)
        self.warn: Callable[[str], None] = warn or (lambda message: None)
        self.warned_places: set[Location | None] = set()  # where a fault that recurs has had its warning
        self._owns_engine = engine is None
        self.engine = engine or Engine(
            Store(config), options.jobs, options.isolation, options.cluster, self.warn
        )
        self.store = self.engine.store
        self._hold = self.store.hold_recent()
        self._cancellation = Cancellation()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.cancel()
        self._hold.release()
        if self._owns_engine:
            self.engine.__exit__()
        else:
            self.store.trim()

    def cancel(self) -> None:
        """Ends this Judge's jobs and searches, from any thread. They raise CancelledError."""
        self._cancellation.cancel()

    @property
    def isolation(self) -> Isolation:
        return self.engine.executor.isolation

    def max_timeouts(self, problem: Problem) -> int:
        return self.options.max_timeouts or problem.max_timeouts

    def hide(self, *paths: Path) -> None:
        """Keeps files from programs even where they lie in a folder that programs may read, such as /usr."""
        self._hold.hidden += [path.resolve() for path in paths]

    def submit(
        self, job: Job, rerun: bool = False, on_change: Callable[[Handle], None] = lambda handle: None
    ) -> Handle:
        self._cancellation.check()
        priority, owner = self.options.priority, self.options.owner
        handle = self.engine.submit(job, priority=priority, owner=owner, rerun=rerun, on_change=on_change)
        return self._cancellation.watch(handle, Handle.cancel)

    def session(self) -> Session:
        session = self.engine.session(priority=self.options.priority, owner=self.options.owner)
        return self._cancellation.watch(session, Session.cancel)

    def run(
        self, jobs: Iterable[Job], label: str = "", total: int = 0, rerun: bool = False
    ) -> Iterator[Task]:
        """Runs jobs in parallel, reusing cached outcomes, and yields them in order. `total` counts cases."""

        def report(done: int) -> None:
            if label:
                self.progress(label, done, total)

        return run_batch(jobs, partial(self.submit, rerun=rerun), self.engine.executor, report)

    def in_parallel(self, search: Callable[[Item], Found], items: Iterable[Item]) -> Iterator[Found]:
        """Calls `search` on a thread for each slot, and yields what it returns in the order of `items`."""
        return map_in_threads(search, items, self.engine.local_slots)

    def load(self, ref: ProgramRef) -> Program:
        """Returns one of a problem's own programs: as it was when the suite was prepared, if it has been."""
        try:
            return ref.loaded or load_program(ref, self.config)
        except SubmissionError as error:
            raise ProblemError(error.message, error.location, error.hint) from None

    def code(self, program: Program, sanitize: bool = False) -> Code:
        language = language_named(program.language, self.config)
        files = self._stored(program.files)
        spare = () if language.imports else tuple(sorted(program.spare_names))
        return Code(language, files, program.entry, sanitize and bool(language.sanitize), spare=spare)

    def _stored(self, files: Iterable[SourceFile]) -> tuple[tuple[str, str], ...]:
        return tuple((file.name, file.digest or self.store.put(file.data)) for file in files)

    def rules(self, problem: Problem) -> Rules:
        checker = problem.checker
        interactor = self._checker_code(checker.interactor) if checker.interactor else None
        checkers = tuple(map(self._checker_code, checker.programs))
        return Rules(checker.comparison, checkers, interactor, checker.passes, checker.cpu_ms)

    def _checker_code(self, outside: OutsideProgram) -> CheckerCode:
        program = self.load(outside.program)
        if outside.protocol is Protocol.PYTHON:
            return CheckerCode(self.code(with_python_driver(program)), Protocol.ICPC)
        return CheckerCode(self.code(program), outside.protocol, outside.program.args)

    def job(self, problem: Problem, program: Program, cases: Iterable[Case] = ()) -> Job:
        """A submission's job: the problem's checker, and its limits with the language's allowance."""
        harness, exercise = self.harness(problem, program), problem.exercise
        program = _with_included(problem, program)
        code = self.code(program)
        suites: tuple[UnitSuite, ...] = ()
        if exercise != NO_EXERCISE:
            program = without_forbidden_spares(exercise, program, code.language)
            code = self._exercise_code(harness, problem, program)
            suites = () if code.refusal else self._unit_suites(exercise, program)
        allowances = problem.allowances
        allowance = allowances.get(program.language) or allowances.get("*") or code.language.allowance
        job = Job(
            code,
            allowance.apply(problem.limits),
            self.rules(problem),
            tuple(cases),
            self.options.fail_fast,
            harness=harness,
            stream_files=problem.stream_files + _relative_streams(program),
            fresh=self.options.fresh,
            unit_suites=suites,
        )
        return sanitized(job) if self.options.sanitize or exercise.sanitize else job

    def harness(self, problem: Problem, program: Program) -> Harness:
        """Returns the way to run this program on the tests that have an input."""
        harness = harness_of(problem)
        if not problem.exercise.function:
            return harness
        reference = self.load(problem.references[0]).language if problem.references else ""
        return harness.for_language(language_named(program.language, self.config), reference)

    def _exercise_code(self, harness: Harness, problem: Problem, program: Program) -> Code:
        exercise, language = problem.exercise, language_named(program.language, self.config)
        if refused := refusal(exercise, program, language, self.config):
            return replace(self.code(program), refusal=refused)
        if problem.has_inputs or not exercise.unit_tests:
            joined = harness.assemble(program, language, exercise)
        else:
            joined = unit_testing_of(language).alone(program, language, exercise)
        if exercise.packages:
            language = conventions_of(language).with_packages(language, exercise.packages)
        return self._joined_code(joined, exercise, language)

    def _joined_code(self, joined: Joined, exercise: Exercise, language: Language | None = None) -> Code:
        code = self.code(joined.program)
        names = {name for name, _ in code.files}
        return replace(
            code,
            language=language or code.language,
            flags=exercise.rule_for(code.language.id).flags if joined.flags is None else joined.flags,
            start=joined.start,
            driver=joined.driver,
            end_mark=joined.end_mark,
            provided=tuple(file.name for file in exercise.provided if file.name in names),
            parts=tuple(self._joined_code(part, exercise) for part in joined.parts),
            rules=joined.rules,
            generated=joined.generated,
            doubt=joined.doubt,
        )

    def _unit_suites(self, exercise: Exercise, program: Program) -> tuple[UnitSuite, ...]:
        if not exercise.unit_tests:
            return ()
        from judge.harnesses.unit_tests import assemble

        language, suites = language_named(exercise.unit_tests.language, self.config), []
        for name in ("public", "hidden"):
            if builds := assemble(program, language, exercise, name):
                code, *each_file = (
                    self._joined_code(each.joined, exercise, each.language) for each in builds
                )
                whole = builds[0]
                sent_files = self._stored(whole.sent_files)
                suites.append(
                    UnitSuite(
                        name, code, sent_files, whole.targets, whole.renamed, tuple(each_file), whole.doubt
                    )
                )
        return tuple(suites)


def sanitized(job: Job) -> Job:
    """Returns the job under the sanitizers, with the room that they need, if its language has any."""
    if job.code.sanitize or not job.code.language.sanitize:
        return job
    return replace(job.with_sanitizers(), limits=SANITIZER_ALLOWANCE.apply(job.limits))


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
