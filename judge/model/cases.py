"""The result of one test, and what a failure shows. Field names are keys of the results JSON."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NewType

from judge.model.checker import Comparison
from judge.model.diagnosis import LINE_MISTAKES, CrashName, Mistake
from judge.model.verdict import Verdict

TeachersText = NewType("TeachersText", str)  # it was fixed before any student's program ran
_NO_TEXT = TeachersText("")


# One fault in memory ends in any of these, by chance.
_MEMORY_SIGNALS = ("SIGSEGV", "SIGBUS", "SIGABRT", "SIGILL")

FailureKind = tuple[Verdict, str]  # failures of one kind are taken to have one cause


def failure_kind(verdict: Verdict, crash: str, general_hint: str) -> FailureKind:
    """Crashes differ by their standard names, or else by their fixed sentences."""
    if verdict is not Verdict.RTE:
        return verdict, ""
    if crash in _MEMORY_SIGNALS:
        return verdict, _MEMORY_SIGNALS[0]
    is_own_kind = (
        general_hint in LINE_MISTAKES and general_hint != Mistake.BARE_EXIT
    )  # it may become EXIT_CODE
    return verdict, crash or (general_hint if is_own_kind else "")


@dataclass(frozen=True, slots=True)
class GridSpan:
    """Where a grid lies in a text."""

    name: str
    line: int  # of its first row, from 0
    rows: int
    columns: int
    spaced: bool  # False: one character to a cell
    legend: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class FigureSpan:
    """Where the edges of a graph, or some points, lie in a text: one to a line."""

    name: str
    kind: str  # "tree", "graph", "points" or "polygon"
    line: int  # of its first row, from 0
    rows: int
    nodes: int = 0
    first_node: int = 1
    directed: bool = False


class Origin(StrEnum):
    """Where an input came from, which decides whether a student may see it."""

    PUBLIC = "public"  # a sample or a test with full feedback, or shrunk from one
    SEARCH = "search"  # found without the hidden tests
    SHRUNK = "shrunk"  # from a generated test, of which little is left
    HIDDEN = "hidden"  # a hidden test, or much of one
    UNKNOWN = "unknown"  # not recorded: shown only if it is a sample


class FindingKind(StrEnum):
    WARNING = "warning"  # this and the next are the compiler's
    ERROR = "error"
    FAULT = "fault"  # an exception, or what a sanitizer found


@dataclass(frozen=True, slots=True)
class Finding:
    """What is said of one line of a program."""

    file: str
    line: int  # from 1
    kind: FindingKind
    text: str  # in the tool's own words
    explanation: str = ""  # what happened, in plain words. This and the next are empty rather than a guess
    advice: str = ""  # what to try


@dataclass(frozen=True, slots=True)
class Evidence:
    """An input, the right answer, and what the program did."""

    input: str
    expected: str
    output: str
    verdict: Verdict = Verdict.WA
    message: str = ""
    stderr: str = ""
    dialogue: str = ""  # interactive: "<" starts the judge's lines, ">" the program's, "---" a new pass
    input_grids: tuple[GridSpan, ...] = ()
    output_grids: tuple[GridSpan, ...] = ()  # in `expected`
    shortened: tuple[str, ...] = ()  # which of the texts above are excerpts
    skipped_lines: int = 0  # lines left out before the excerpts of `expected` and `output`
    test: str = ""  # the test that has exactly this input, if there is one
    origin: Origin = Origin.UNKNOWN
    comparison: Comparison | None = None  # the built-in checker, if that is what judged it
    call: str = ""  # in a function exercise: the input as calls, one to a line. `stderr` is all it printed
    finding: Finding | None = None  # where the program goes wrong on this input
    input_figures: tuple[FigureSpan, ...] = ()
    input_cases: tuple[
        int, ...
    ] = ()  # the line where each round of its last repeat starts, and where they end
    output_cases: tuple[int, ...] = ()  # the same in `expected`
    given: tuple[tuple[str, str], ...] = ()  # titles and texts that show `input` as a command line and files
    is_unit_test: bool = False  # `stderr` is its framework's report, and `output` what was printed
    general_hint: str = ""  # this and the next as in CaseResult
    general_message: str = ""

    @property
    def kind(self) -> FailureKind:
        return failure_kind(self.verdict, self.general_message, self.general_hint)


@dataclass(frozen=True, slots=True)
class Part:
    """One of several results of a test, such as a call. Its name may quote the test."""

    name: str
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class CaseResult:
    name: str
    verdict: Verdict
    cpu_ms: float = 0
    wall_ms: float = 0
    peak_bytes: int = 0
    message: str = ""
    hint: str = ""
    private_message: str = ""  # the checker's, for the teacher alone
    borderline: bool = False
    score: float | None = None  # as in Judgement
    fraction: float | None = None
    evidence: Evidence | None = None  # kept for the first few failures
    general_hint: str = ""  # the fixed sentence that stands for the hint
    full_feedback: bool | None = None  # whether a student who fails it may see it; None: if it is a sample
    warm: bool = False  # its runtime was already running, so the figures leave out the start
    general_message: str = ""  # the standard name of its exception or signal
    parts: tuple[Part, ...] = ()  # of a failed test that gave several results
    description: str = ""  # the teacher's
    is_unit_test: bool = False  # so its name is the teacher's, for students to see

    @property
    def kind(self) -> FailureKind:
        return failure_kind(self.verdict, self.general_message, self.general_hint)

    @property
    def is_partial(self) -> bool:
        return self.verdict is Verdict.AC and self.share < 1

    @property
    def share(self) -> float:
        """Of the test's points, from 0 to 1."""
        return float(self.verdict is Verdict.AC) if self.fraction is None else self.fraction


@dataclass(frozen=True, slots=True)
class HiddenCase:
    """What a student learns of a test that they may not see.

    A program chooses its words, its time and its memory, and could spell the test with any of them. So no
    field here can hold a measurement, or any text but the teacher's.
    """

    number: int  # its place among the tests, from 1
    verdict: Verdict
    crash: CrashName | None = None
    mistake: Mistake | None = None
    is_partial: bool = False  # it was accepted for only part of its points
    borderline: bool = False
    title: TeachersText = _NO_TEXT  # the name of a unit test
    description: TeachersText = _NO_TEXT

    @property
    def name(self) -> str:
        return self.title or f"hidden test {self.number}"

    @property
    def message(self) -> str:
        if self.is_partial:
            return "Only part of the points"
        return self.crash.name if self.crash else ""

    @property
    def cause(self) -> str:
        """Returns what a crash was, in a few words."""
        return self.mistake.summary if self.mistake and self.verdict is Verdict.RTE else ""

    @property
    def hint(self) -> str:
        return str(self.mistake or "")

    @property
    def evidence(self) -> None:
        return None
