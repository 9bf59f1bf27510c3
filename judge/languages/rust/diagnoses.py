"""What rustc reports, and a Rust program when it panics."""

import re

from judge.languages.generic.diagnoses import first_match, frames_in, mistake_in
from judge.languages.homes import BuildDiagnosis
from judge.model.cases import Finding, FindingKind
from judge.model.diagnosis import Diagnosis, Mistake, ProgramText

# Before version 1.73, the message stood in quotes before the place. Now it has the next line.
_PANIC = r"^thread '.*'.* panicked at "
_MISTAKES = {"has overflowed its stack": Mistake.RECURSION}


def diagnose(report: str) -> Diagnosis:
    fault = first_match(rf"{_PANIC}(?:'(.*)', |.*:\n(.*))", report)
    frames = frames_in(report, rf"{_PANIC}(?:'.*', )?(.+?\.rs):(\d{{1,9}})")
    return Diagnosis(mistake_in(report, _MISTAKES), frames, ProgramText(fault=fault), in_thread=bool(fault))


def diagnose_build(messages: str) -> BuildDiagnosis:
    findings = []
    for error in re.split(r"(?m)^(?=error|warning)", messages):
        if found := re.match(r"error(?:\[\w+\])?: (.+)\n *--> (?:\./)?(.+?):(\d{1,9}):", error):
            label = first_match(
                r"^[ |]*\|[ |_-]*\^+[ -]* (\w.*)", error
            )  # it stands after the marks under the line
            text = f"{found[1]}: {label}" if label else found[1]
            findings.append(Finding(found[2], int(found[3]), FindingKind.ERROR, text))
    return BuildDiagnosis(tuple(findings))
