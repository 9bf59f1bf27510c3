"""Solution variants, and what a problem expects of them."""

from dataclasses import dataclass

from judge.model.program import ProgramRef
from judge.model.verdict import Verdict

# The folders under solutions/PROBLEM/, and the verdicts that each stands for.
FOLDER_VERDICTS = {
    "accepted": frozenset({Verdict.AC}),
    "wrong_answer": frozenset({Verdict.WA}),
    "time_limit_exceeded": frozenset({Verdict.TLE}),
    "memory_limit_exceeded": frozenset({Verdict.MLE}),
    "run_time_error": frozenset({Verdict.RTE}),
    "rejected": frozenset({Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RTE}),
}


@dataclass(frozen=True, slots=True)
class Variant:
    program: ProgramRef
    folder: str
    verdicts: frozenset[Verdict]  # the submission's verdict must be one of these
