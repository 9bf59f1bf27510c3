"""What the .NET runtime reports."""

from judge.languages.generic.diagnoses import diagnose_build as diagnose_build
from judge.languages.generic.diagnoses import first_match, last_match, mistake_in
from judge.model.diagnosis import Diagnosis, Mistake, ProgramText

_MISTAKES = {r"^Stack overflow\.": Mistake.RECURSION}


def diagnose(report: str) -> Diagnosis:
    fault = last_match(r"^Unhandled exception\. (.+)|^(Stack overflow)\.", report)
    said = ProgramText(
        exception=first_match(r"\A(Stack overflow|[\w.]+)", fault),
        fault=fault,
        missing_file=first_match(r"Could not find file '(.+?)'", report),
    )
    # Its frames are left out: in optimised code, they often name the wrong line.
    return Diagnosis(mistake_in(report, _MISTAKES), said=said)
