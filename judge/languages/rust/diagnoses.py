"""What a Rust program reports when it panics."""

from judge.languages.generic.diagnoses import diagnose_build as diagnose_build
from judge.languages.generic.diagnoses import first_match, frames_in, mistake_in
from judge.model.diagnosis import Diagnosis, Mistake, ProgramText

# Before version 1.73, the message stood in quotes before the place. Now it has the next line.
_PANIC = r"^thread '.*'.* panicked at "
_MISTAKES = {"has overflowed its stack": Mistake.RECURSION}


def diagnose(report: str) -> Diagnosis:
    fault = first_match(rf"{_PANIC}(?:'(.*)', |.*:\n(.*))", report)
    frames = frames_in(report, rf"{_PANIC}(?:'.*', )?(.+?\.rs):(\d{{1,9}})")
    return Diagnosis(mistake_in(report, _MISTAKES), frames, ProgramText(fault=fault), in_thread=bool(fault))
