"""What Ruby reports."""

import re

from judge.languages.generic.diagnoses import diagnose_build as diagnose_build
from judge.languages.generic.diagnoses import first_match, frames_in, last_match, mistake_in
from judge.model.diagnosis import Diagnosis, Mistake, ProgramText

_MISTAKES = {"SystemStackError": Mistake.RECURSION, r"\(LoadError\)": Mistake.NO_MODULE}


def diagnose(report: str) -> Diagnosis:
    fault = last_match(r"^\S.*\.rb\S*:\d+:in .*?': (.* \([A-Z][\w:]*\))$", report)
    said = ProgramText(
        exception=first_match(r"\(([\w:]+)\)$", fault),
        fault=fault,
        missing_file=first_match(r"No such file or directory @ \w+ - (.+?) \(Errno", report),
    )
    frames = frames_in(report, r"^(?:\tfrom )?(.+?\.rb):(\d{1,9}):in ")
    in_thread = re.search(r"(?m)^#<Thread:.* terminated with exception", report) is not None
    return Diagnosis(mistake_in(report, _MISTAKES), frames, said, in_thread=in_thread)
