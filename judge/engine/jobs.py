"""Work as plain data. A job names its files by digest, so it runs in a local thread or on any worker."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.harnesses.streams import Harness
from judge.languages.language import Language
from judge.model.cases import Part
from judge.model.checker import Checker, Comparison, Judgement, Protocol
from judge.model.limits import Limits, Usage
from judge.model.problem import Settings
from judge.model.program import BuildRules
from judge.model.results import Machine


@dataclass(frozen=True, slots=True)
class Code:
    """A program whose files are in the store."""

    language: Language
    files: tuple[tuple[str, str], ...]  # name and digest
    entry: str
    sanitize: bool = False
    flags: tuple[str, ...] = ()  # the exercise's, for the compiler
    start: str = ""  # the file to start from, where that is a driver or a launcher and not `entry`
    driver: str = ""  # this and the next name the teacher's files among `files`
    provided: tuple[str, ...] = ()
    end_mark: str = ""  # what its driver writes to standard error once it has run to its end
    refusal: str = ""  # how it breaks the exercise's rules. It is then not built
    spare: tuple[str, ...] = ()  # sources to leave out if it does not build with them
    parts: tuple[Code, ...] = ()  # built first, each once for all who share it. Their outputs join its files
    rules: BuildRules = BuildRules()  # noqa: RUF009
    generated: tuple[str, ...] = ()  # the files that the judge wrote for this program
    doubt: str = ""  # how the way it is joined could fail a right program

    def with_parts(self) -> Iterator[Code]:
        yield self
        for part in self.parts:
            yield from part.with_parts()


@dataclass(frozen=True, slots=True)
class UnitSuite:
    """A program together with unit tests. Hidden tests have their own, so no public test can read them."""

    name: str  # as in `Settings.unit_suite`
    code: Code
    # Where these are given, `code` is only the framework, and the same for every student. It gets the
    # files with each request, so one runtime serves the whole class.
    sent_files: tuple[tuple[str, str], ...] = ()
    targets: tuple[str, ...] = ()  # the files or classes in which the framework is to look for tests
    renamed: tuple[tuple[str, str], ...] = ()  # a student's file as the tests know it, and as it was sent
    each_file: tuple[Code, ...] = ()  # with each test file alone, to try if they do not build together
    doubt: str = ""  # as in Code


@dataclass(frozen=True, slots=True)
class CheckerCode:
    """A checker or an interactor."""

    code: Code
    protocol: Protocol
    args: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Rules:
    """A problem's Checker, with its programs in the store."""

    comparison: Comparison
    checkers: tuple[CheckerCode, ...] = ()
    interactor: CheckerCode | None = None
    passes: int = 1
    cpu_ms: float = Checker().cpu_ms

    @property
    def programs(self) -> tuple[CheckerCode, ...]:
        return (*self.checkers, self.interactor) if self.interactor else self.checkers


@dataclass(frozen=True, slots=True)
class Case:
    input: str
    answer: str = ""
    settings: Settings = Settings()


@dataclass(frozen=True, slots=True)
class Job:
    """One program on some cases. Without rules nothing is checked, and every output is kept."""

    code: Code
    limits: Limits
    rules: Rules | None
    cases: tuple[Case, ...]
    fail_fast: bool = False
    rerun_borderline: bool = True  # False where the time limit is not the one that students are held to
    slice_ms: float = 0  # a worker returns what it has after this long, but runs at least one case
    harness: Harness = Harness()  # noqa: RUF009
    stream_files: tuple[tuple[str, str], ...] = ()  # as in Problem
    fresh: bool = False  # a new process for every case, and for the build
    keeps_outputs: bool = False  # although it has rules. After a dialogue, the output is the interactor's
    in_full: bool = False  # all that each run prints is kept, on both streams, up to the output limit
    max_timeouts: int = 0  # the cases after that many are skipped; 0: none are
    unit_suites: tuple[UnitSuite, ...] = ()

    @property
    def codes(self) -> tuple[Code, ...]:
        checkers = self.rules.programs if self.rules else ()
        suites = (code for suite in self.unit_suites for code in (suite.code, *suite.each_file))
        whole = (self.code, *(checker.code for checker in checkers), *suites)
        return tuple(part for code in whole for part in code.with_parts())

    def with_sanitizers(self, sanitize: bool = True) -> Job:
        def changed(code: Code) -> Code:
            return replace(code, sanitize=sanitize and bool(code.language.sanitize))

        suites = (
            replace(suite, code=changed(suite.code), each_file=tuple(map(changed, suite.each_file)))
            for suite in self.unit_suites
        )
        return replace(self, code=changed(self.code), unit_suites=tuple(suites))

    def digests(self) -> Iterator[str]:
        for code in self.codes:
            yield from (digest for _, digest in code.files)
        for suite in self.unit_suites:
            yield from (digest for _, digest in suite.sent_files)
        for case in self.cases:
            yield from filter(None, (case.input, case.answer))
            yield from (digest for _, digest in case.settings.files)


@dataclass(frozen=True, slots=True)
class CaseOutcome:
    judgement: Judgement
    usage: Usage = Usage()  # noqa: RUF009
    exit_code: int | None = 0
    borderline: bool = False
    warm: bool = False
    output: str = ""  # this and the next two are digests, kept for failures and for jobs without rules
    stderr: str = ""
    dialogue: str = ""
    output_cut: bool = False
    repeatable: bool = True  # False where the machine may have had a part in it: it is not cached
    parts: tuple[Part, ...] = ()  # where the run gave several results

    def digests(self) -> Iterator[str]:
        return filter(None, (self.output, self.stderr, self.dialogue))


@dataclass(frozen=True, slots=True)
class JobResult:
    """Outcomes for the first so many of the job's cases."""

    outcomes: tuple[CaseOutcome, ...] = ()
    machine: Machine | None = None
    compiled: bool = True
    compiler_output: str = ""
    repeatable: bool = True  # False for a build that ran out of time, which is not cached
    fault: str = ""  # why the judge could not go on with this program
    note: str = ""  # what it took to build it
