"""What the C# compiler and the .NET runtime report."""

import re

from judge.languages.generic.diagnoses import errors_in, first_match, frames_in, last_match, mistake_in
from judge.languages.homes import BuildDiagnosis
from judge.model.diagnosis import Diagnosis, Mistake, ProgramText

_MISTAKES = {r"^Stack overflow\.": Mistake.RECURSION}


def diagnose(report: str) -> Diagnosis:
    fault = last_match(r"^Unhandled exception\. (.+)|^(Stack overflow)\.", report)
    said = ProgramText(
        exception=first_match(r"\A(Stack overflow|[\w.]+)", fault),
        fault=fault,
        details=" ".join(re.findall(r"(?m)^ +at (System\.[^(]+)", report)[-3:]),
        missing_file=first_match(r"Could not find file '(.+?)'", report),
    )
    frames = frames_in(report, r"^ +at .* in (.+\.cs):line (\d{1,9})")
    return Diagnosis(mistake_in(report, _MISTAKES), frames, said, has_rough_lines=True)


def diagnose_build(messages: str) -> BuildDiagnosis:
    return errors_in(messages, r"^(.+\.cs)\((\d{1,9}),\d+\): error (CS\d+: .+)")
