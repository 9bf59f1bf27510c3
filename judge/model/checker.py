"""How a problem decides whether an output is right."""

from dataclasses import dataclass
from enum import StrEnum

from judge.model.diagnosis import Diagnosis
from judge.model.program import ProgramRef
from judge.model.verdict import Verdict


class Protocol(StrEnum):
    """How an outside program is called, and what its exit code means."""

    PYTHON = "python"  # a file that defines check(input, output, answer)
    TESTLIB = "testlib"
    ICPC = "icpc"
    EXIT_CODE = "exit-code"  # input validators only: 0 is valid


@dataclass(frozen=True, slots=True)
class Comparison:
    """A built-in checker. By default it compares whitespace-separated tokens."""

    exact: bool = False  # whitespace counts too
    ignore_case: bool = False
    unordered_lines: bool = False
    absolute: float | None = None
    relative: float | None = None
    lines: bool = False  # only spaces at a line's end, and blank last lines, may differ
    extract: str = ""  # a pattern: only what it matches is compared
    values: bool = False  # the texts are what functions returned, as Python literals
    exact_integers: bool = False  # a tolerance does not apply between two integers
    across_languages: bool = False  # the values are from two languages, so a tuple may stand for a list


@dataclass(frozen=True, slots=True)
class OutsideProgram:
    """A checker, interactor or input validator that the problem brings."""

    program: ProgramRef
    protocol: Protocol


@dataclass(frozen=True, slots=True)
class Checker:
    comparison: Comparison = Comparison()  # used when no program decides
    programs: tuple[OutsideProgram, ...] = ()  # all must accept
    interactor: OutsideProgram | None = None
    passes: int = 1  # the most passes of a multi-pass problem
    cpu_ms: float = 60_000  # for each run of a checker or the interactor

    @property
    def judges_outputs(self) -> bool:
        """Says whether an input, an answer and an output are all that a verdict needs."""
        return self.passes == 1 and bool(self.programs or not self.interactor)


@dataclass(frozen=True, slots=True)
class Judgement:
    """The verdict on one run, and its reasons. A checker gives only AC, WA or JE."""

    verdict: Verdict
    message: str = ""
    score: float | None = None  # points, where the checker gives them
    fraction: float | None = None  # the share of the test's points, from 0 to 1
    private_message: str = ""  # for the teacher, not the student
    diagnosis: Diagnosis = Diagnosis()  # noqa: RUF009
    hint: str = ""  # the diagnosis's hint with details, which may quote the run


@dataclass(frozen=True, slots=True)
class NamedJudgement:
    """One of a run's results. A run that has only one gives it no name."""

    name: str
    judgement: Judgement
