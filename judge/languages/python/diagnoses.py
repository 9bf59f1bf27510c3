"""What CPython and PyPy report."""

import re

from judge.languages.generic import diagnoses as generic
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

_MISSING_FUNCTION = (
    r"^(?:AttributeError: module 'solution' has no attribute '(\w+)'"
    r"|ImportError: cannot import name '(\w+)' from 'solution')"
)
_WRONG_PARAMETERS = r"^TypeError: (?:\w+\.)*(\w+)\(\) (?:takes|missing|got) .*argument"
_MISTAKES = {
    _MISSING_FUNCTION: Mistake.NO_FUNCTION,
    _WRONG_PARAMETERS: Mistake.WRONG_PARAMETERS,
    r"^RecursionError": Mistake.RECURSION_LIMIT,
    r"^ModuleNotFoundError": Mistake.NO_MODULE,
    r"^OSError: .Errno 9.": Mistake.FUNCTION_READS_INPUT,
    r"^EOFError": Mistake.READS_TOO_MUCH,
}


def diagnose(report: str) -> Diagnosis:
    _, has_traceback, traceback = report.rpartition("Traceback (most recent call last):\n")
    # A syntax error has no heading.
    fault = (
        first_match(r"^(\w.{0,200})", traceback) if has_traceback else last_match(r"^(\w+Error\b.*)", report)
    )
    said = ProgramText(
        exception=first_match(r"\A([\w.]+)", fault),
        fault=fault,
        values=values_in(report),  # see `commands/values.py`
        missing_function=first_match(f"{_MISSING_FUNCTION}|{_WRONG_PARAMETERS}", fault),
        missing_module=first_match(r"No module named '([\w.]+)'", report).rpartition(".")[2],
        missing_file=first_match(r"""No such file or directory: ["'](.+?)["']""", report),
    )
    return Diagnosis(
        mistake_in(report, _MISTAKES),
        frames_in(traceback, r'^  File "(.+)", line (\d{1,9})')[::-1],
        said,
        in_thread=re.search(r"(?m)^Exception (ignored )?in thread ", report) is not None,
        at_top_level=traceback.partition("\n")[0].endswith("in <module>"),
    )


def diagnose_build(messages: str) -> BuildDiagnosis:
    errors = errors_in(messages, r'^ *File "(.+)", line (\d{1,9})\n(?:    .*\n)*(\w+Error: .*)')
    return BuildDiagnosis(errors.findings + generic.diagnose_build(messages).findings)
