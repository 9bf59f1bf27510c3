"""What javac and the JVM report."""

import re
from dataclasses import replace

from judge.languages.generic import diagnoses as generic
from judge.languages.generic.diagnoses import first_match, frames_in, last_match, mistake_in
from judge.languages.homes import BuildDiagnosis
from judge.model.diagnosis import Diagnosis, Mistake, ProgramText

_MISTAKES = {
    "StackOverflowError": Mistake.RECURSION,
    r"NoSuchElementException.*\n\s+at .*\b(Scanner|StringTokenizer)\b": Mistake.READS_TOO_MUCH,
}


def diagnose(report: str) -> Diagnosis:
    fault = last_match(r'^(?:Exception in thread "[^"\n]*" )?([\w.$]*(?:Error|Exception)\b.*)', report)
    said = ProgramText(
        exception=first_match(r"\A([\w.$]+)", fault),
        fault=fault,
        details=" ".join(re.findall(r"(?m)^\s+at (?:java\.base/|kotlin\.)([^(]+)", report)[:6]),
        missing_file=first_match(r"(?:FileNotFound|NoSuchFile)Exception: (.+?)(?: \([^()]*\))?$", report),
    )
    in_thread = re.search(r"(?m)^Exception in thread ", report) is not None
    return Diagnosis(mistake_in(report, _MISTAKES), frames_in(report), said, in_thread=in_thread)


def diagnose_build(messages: str) -> BuildDiagnosis:
    # What javac's first line leaves out comes after the line that it quotes, and the mark under that.
    joined = re.sub(r"(?m)^(.+: error: .+)\n.*\n *\^\n +(?:symbol|required): +(.+)", r"\1: \2", messages)
    return replace(
        generic.diagnose_build(joined),
        undefined_name=first_match(r"symbol: +(?:method|class|variable) (\w+)", messages),
        # javac names the class whose method is missing, or quotes the call.
        names_in_errors=frozenset(re.findall(r"[\w$]+", messages)),
    )
