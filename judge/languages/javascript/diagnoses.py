"""What Node.js reports."""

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
    r"^(?:SyntaxError: .*(?:an export named|Named export) '([\w$]+)'"
    r"|TypeError: (?:[\w$]+\.)?([\w$]+) is not a (?:function|constructor))"
)
_MISTAKES = {
    _MISSING_FUNCTION: Mistake.NO_FUNCTION,
    "Maximum call stack": Mistake.RECURSION,
    "Cannot find module": Mistake.NO_MODULE,
}


def diagnose(report: str) -> Diagnosis:
    fault = last_match(r"^([\w$]*Error\b.*)", report)
    said = ProgramText(
        exception=first_match(r"\A([\w$]+)", fault),
        fault=fault,
        values=values_in(report),  # see `values.cjs`
        missing_function=first_match(_MISSING_FUNCTION, report),
        missing_module=first_match(r"Cannot find module '(.+?)'", report),
        missing_file=first_match(r"""ENOENT: .*? ["'](.+?)["']""", report),
    )
    return Diagnosis(mistake_in(report, _MISTAKES), frames_in(report), said)


def diagnose_build(messages: str) -> BuildDiagnosis:
    return errors_in(messages, r"^(?:.*/program/)?(.+\.[cm]?js):(\d{1,9})\n(?:.*\n){1,4}?(SyntaxError: .*)")
