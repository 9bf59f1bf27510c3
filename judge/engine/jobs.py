"""Work as plain data. A job names its files by digest, so it runs in a local thread or on any worker."""

from collections.abc import Iterator
from dataclasses import dataclass

from judge.languages.language import Language
from judge.model.checker import Comparison, Judgement, Protocol
from judge.model.limits import Limits, Usage
from judge.model.problem import Settings
from judge.model.results import Machine
from judge.model.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Code:
    """A program whose files are in the store."""

    language: Language
    files: tuple[tuple[str, str], ...]  # name and digest
    entry: str
    sanitize: bool = False


@dataclass(frozen=True, slots=True)
class Referee:
    """A checker or an interactor."""

    code: Code
    protocol: Protocol
    args: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Rules:
    """A problem's Checker, with its programs in the store."""

    comparison: Comparison
    checkers: tuple[Referee, ...] = ()
    interactor: Referee | None = None
    passes: int = 1

    @property
    def referees(self) -> tuple[Referee, ...]:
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

    @property
    def codes(self) -> tuple[Code, ...]:
        return (self.code, *(referee.code for referee in (self.rules.referees if self.rules else ())))

    def digests(self) -> Iterator[str]:
        for code in self.codes:
            yield from (digest for _, digest in code.files)
        for case in self.cases:
            yield from filter(None, (case.input, case.answer))


@dataclass(frozen=True, slots=True)
class CaseOutcome:
    judgement: Judgement
    usage: Usage = Usage()  # noqa: RUF009
    exit_code: int | None = 0
    borderline: bool = False
    output: str = ""  # this and the next two are digests, kept for failures and for jobs without rules
    stderr: str = ""
    dialogue: str = ""
    output_cut: bool = False
    repeatable: bool = True  # False where the machine may have had a part in it: it is not cached

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def message(self) -> str:
        return self.judgement.message

    @property
    def hint(self) -> str:
        return self.judgement.hint

    @property
    def private_message(self) -> str:
        return self.judgement.private_message

    @property
    def score(self) -> float | None:
        return self.judgement.score

    @property
    def fraction(self) -> float | None:
        return self.judgement.fraction

    @property
    def cpu_ms(self) -> float:
        return self.usage.cpu_ms

    @property
    def wall_ms(self) -> float:
        return self.usage.wall_ms

    @property
    def peak_bytes(self) -> int:
        return self.usage.peak_bytes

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
