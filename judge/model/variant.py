"""Solution variants, and what a problem expects of them."""

import re
from dataclasses import dataclass
from pathlib import Path

from judge.model.groups import Scoring
from judge.model.program import ProgramRef
from judge.model.verdict import Verdict

PARTIAL = "partially_accepted"
_FAILURES = frozenset({Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RTE})
# The folders under solutions/PROBLEM/, and the verdicts that each stands for.
FOLDER_VERDICTS = {
    "accepted": frozenset({Verdict.AC}),
    "wrong_answer": frozenset({Verdict.WA}),
    "time_limit_exceeded": frozenset({Verdict.TLE}),
    "memory_limit_exceeded": frozenset({Verdict.MLE}),
    "run_time_error": frozenset({Verdict.RTE}),
    "rejected": _FAILURES,
    PARTIAL: _FAILURES | {Verdict.AC},  # a checker may accept an output with part of its points
}


@dataclass(frozen=True, slots=True)
class Rule:
    """What a package asks of a variant on some of its tests. An empty set asks nothing."""

    scope: str = ""  # a glob for tests and groups, as the package spells it; "" is every test
    pattern: str = ".*"  # the same, as a regular expression
    permitted: frozenset[Verdict] = frozenset()  # every test has one of these
    required: frozenset[Verdict] = frozenset()  # at least one test has one of these
    score: tuple[float, float] | None = None  # both ends are included
    message: str = ""  # part of some test's private message
    bounds_time: bool = True  # whether a derived time limit must respect it

    def covers(self, name: str) -> bool:
        """Whether the scope matches this test, or a folder that holds it."""
        return re.fullmatch(f"(?:{self.pattern})(?:/.*)?", name) is not None


@dataclass(frozen=True, slots=True)
class Variant:
    program: ProgramRef
    folder: str
    verdicts: frozenset[Verdict]  # the submission's verdict must be one of these
    rules: tuple[Rule, ...] = ()  # all must hold too
    alternative: Rule | None = None  # if it holds, any verdict will do
    graded_by: Scoring | None = None  # legacy graders, which can accept a submission that fails some tests
    best_score: float | None = None  # a score that it must not reach
    peer_language: str = ""  # what other tools would run it with (PyPy): tried if its own language misses
    partial: bool = False  # it must earn some points, but not all
    groups: tuple[tuple[str, frozenset[Verdict]], ...] = ()  # the verdicts that each group may get
    expected_in: Path | None = None  # the file that says what it expects, beyond its folder
