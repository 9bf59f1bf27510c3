"""What Ruby reports."""

import re

from judge.languages.generic.diagnoses import (
    errors_in,
    first_match,
    frames_in,
    last_match,
    mistake_in,
    values_in,
)
from judge.languages.homes import BuildDiagnosis
from judge.model.diagnosis import Diagnosis, Mistake, ProgramText

_MISTAKES = {"SystemStackError": Mistake.RECURSION, r"\(LoadError\)": Mistake.NO_MODULE}


def diagnose(report: str) -> Diagnosis:
    fault = last_match(r"^\S.*\.rb\S*:\d+:in .*?': (.* \([A-Z][\w:]*\))$", report)
    said = ProgramText(
        exception=first_match(r"\(([\w:]+)\)$", fault),
        fault=fault,
        values=values_in(report),  # see `values.rb`
        missing_file=first_match(r"No such file or directory @ \w+ - (.+?) \(Errno", report),
    )
    frames = frames_in(report, r"^(?:\tfrom )?(.+?\.rb):(\d{1,9}):in ")
    in_thread = re.search(r"(?m)^#<Thread:.* terminated with exception", report) is not None
    return Diagnosis(mistake_in(report, _MISTAKES), frames, said, in_thread=in_thread)


def diagnose_build(messages: str) -> BuildDiagnosis:
    # From version 3.4 on, the error's text stands under a quotation of its line.
    quoted = errors_in(
        messages,
        r"([^:\s][^:\n]*\.rb):\d+: syntax errors? found.*\n(?:.*\n)*?> *(\d{1,9}) \|.*\n *\| *\^~* (.+)",
    )
    plain = errors_in(messages, r"^(?:\S+: )?(?:\./)?([^:\n]+\.rb):(\d{1,9}): (?!warning)(.+)")
    return quoted if quoted.findings else plain
