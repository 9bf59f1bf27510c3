"""What Go's compiler and runtime report."""

from judge.languages.generic.diagnoses import errors_in, first_match, frames_in, mistake_in
from judge.languages.homes import BuildDiagnosis
from judge.model.diagnosis import Diagnosis, Mistake, ProgramText

_KIND_OF_PANIC = (
    r"^(?:panic|fatal error): (?:runtime error: )?(index out of range|slice bounds out of range"
    r"|integer divide by zero|assignment to entry in nil map|all goroutines are asleep|stack overflow)"
    r"|^(panic): "
)
_MISTAKES = {"^fatal error: stack overflow": Mistake.RECURSION}


def diagnose(report: str) -> Diagnosis:
    said = ProgramText(
        exception=first_match(_KIND_OF_PANIC, report),
        fault=first_match(r"^(?:panic|fatal error): (?:runtime error: )?(.+)", report),
        missing_file=first_match(r"open (.+?): no such file or directory", report),
    )
    return Diagnosis(mistake_in(report, _MISTAKES), frames_in(report, r"^\t(.+\.go):(\d{1,9})"), said)


def diagnose_build(messages: str) -> BuildDiagnosis:
    return errors_in(messages, r"^([^:\n]+\.go):(\d{1,9}):(?:\d+:)? (.+)")
