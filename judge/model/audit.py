"""What `judge audit` found. Its field names are the JSON keys."""

from dataclasses import dataclass, field
from enum import StrEnum

from judge.model.cases import Evidence
from judge.model.limits import Limits
from judge.model.units import show_ms
from judge.model.verdict import Verdict

SCHEMA = 1
WHAT_A_HOLE_IS = (
    "A hole is a gap in the tests: a wrong program that passes them all, or a bound that none reaches. "
    "For each, the audit found an input that closes it."
)
CLEARANCE = 1.5  # a solution that is meant to be too slow should need this many times the limit


class MutantStatus(StrEnum):
    KILLED = "killed"  # a test rejects it
    HOLE = "hole"  # it passes every test, and search found a valid input on which it fails
    SURVIVED = "survived"  # it passes every test, and search could not tell it from the reference
    UNBUILT = "unbuilt"  # it does not compile, so it says nothing about the tests


@dataclass(frozen=True, slots=True)
class BoundResult:
    """One end of a range or of a rule, or one symbol of an alphabet."""

    side: str  # "input" or "output"
    bound: str  # "n = 200"
    reached_by: str | None  # the first test that reaches it
    nearest: str = ""  # if none does, the nearest value in any test
    hole: bool = False  # no test reaches it, but search did
    input: str = ""  # the start of what search found
    whole_input: str = ""  # its key in `Audit.inputs`


@dataclass(frozen=True, slots=True)
class MutantResult:
    """A mutant, or one of the problem's own variants that must be rejected."""

    path: str
    kind: str  # "operator", "loop cap"...; "variant" for the problem's own
    change: str
    fate: MutantStatus
    line: int = 0
    code: str = ""  # that line, before the change
    verdict: Verdict | None = None
    killed_by: tuple[str, ...] = ()  # at most two: the second shows that the first is not the only one
    searched: int = 0  # inputs tried beyond the tests
    counterexample: Evidence | None = None
    whole_input: str = ""  # its key in `Audit.inputs`

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


@dataclass(frozen=True, slots=True)
class Margin:
    """The worst test of a solution that is meant to pass, or meant to be too slow."""

    path: str
    slow: bool
    test: str
    cpu_ms: float
    peak_bytes: int
    limits: Limits  # with the language's allowance
    stopped: bool = False  # it needs more than `cpu_ms`

    @property
    def time_share(self) -> float:
        return self.cpu_ms / self.limits.cpu_ms

    @property
    def close(self) -> bool:
        """Whether another machine may well give another verdict."""
        if self.slow:
            return self.time_share < CLEARANCE and not self.stopped
        return self.time_share > 1 / 2 or self.peak_bytes > 0.8 * self.limits.memory_bytes


@dataclass(frozen=True, slots=True)
class Contribution:
    """What one test contributes."""

    test: str
    kills: int  # among the first two tests to reject a mutant
    only_kills: int  # mutants that no other test rejects
    only_bounds: int  # bounds that no other test reaches

    @property
    def needed(self) -> bool:
        return bool(self.only_kills or self.only_bounds)


@dataclass(frozen=True, slots=True)
class KeptTest:
    path: str
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Audit:
    """With `--fix`, the state after it."""

    problem: str
    title: str
    holes: int
    bounds: tuple[BoundResult, ...]
    mutants: tuple[MutantResult, ...]
    possible_mutants: int
    margins: tuple[Margin, ...]
    time_limit_ms: float
    suggested_time_limit_ms: float | None
    tests: tuple[Contribution, ...]
    kept: tuple[KeptTest, ...] = ()
    notes: tuple[str, ...] = ()
    inputs: dict[str, str] = field(default_factory=dict)  # those that close the holes, whole
    fix_command: str = ""  # adds them to the tests; empty where that must be done by hand
    undecided: str = ""  # why finding no hole would say nothing
    created: str = ""  # ISO 8601, UTC
    judge_version: str = ""
    schema: int = SCHEMA

    def with_status(self, *statuses: MutantStatus) -> list[MutantResult]:
        return [mutant for mutant in self.mutants if mutant.fate in statuses]

    @property
    def time_advice(self) -> str:
        current = f"time limit is {show_ms(self.time_limit_ms)}"
        if self.suggested_time_limit_ms:
            return f"{current}; these solutions suggest {show_ms(self.suggested_time_limit_ms)}"
        if any(not margin.slow for margin in self.margins):
            return f"{current}; no limit safely parts the right solutions from the slow ones"
        return f"{current}; there is no right solution to time"
