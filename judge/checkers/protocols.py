"""What an outside checker's exit code and files mean.

The protocol is always explicit: exit 0 is AC for testlib and a fault for ICPC.
"""

import math
import re
from collections.abc import Mapping
from pathlib import Path

from judge.checkers import python_driver
from judge.model.checker import Judgement, Protocol
from judge.model.program import Program, SourceFile
from judge.model.verdict import Verdict

ICPC_ACCEPT, ICPC_REJECT = 42, 43
FEEDBACK_FILES = (
    "judgemessage.txt",
    "teammessage.txt",
    "judgeerror.txt",
    "score.txt",
    "score_multiplier.txt",
)
_TESTLIB_WRONG = (1, 2, 4, 8)  # wrong answer, presentation error, leftover output, early end of output
_TESTLIB_POINTS = 7
_CRASH = re.compile(r'Traceback \(most recent call last\)|Exception in thread "|ERROR: \w+Sanitizer')


def with_python_driver(checker: Program) -> Program:
    """A program that speaks the ICPC protocol for a Python `check` function."""
    files = [
        SourceFile(python_driver.CHECKER if file.name == checker.entry else file.name, file.data)
        for file in checker.files
    ]
    driver = SourceFile("__main__.py", Path(python_driver.__file__).read_bytes())
    return Program(checker.path, checker.language, (*files, driver), driver.name)


def accepts_input(protocol: Protocol, exit_code: int | None) -> bool:
    return exit_code == (ICPC_ACCEPT if protocol is Protocol.ICPC else 0)


def _fault(message: str, detail: str = "") -> Judgement:
    return Judgement(Verdict.JE, message, private_message=detail)


def _number(text: str | None, most: float) -> float | None:
    if text is None:
        return None
    if not (math.isfinite(value := float(text)) and 0 <= value <= most):
        raise ValueError(text)
    return value


def read_icpc(exit_code: int, feedback: Mapping[str, str], stderr: str) -> Judgement:
    if exit_code not in (ICPC_ACCEPT, ICPC_REJECT):
        detail = feedback.get("judgeerror.txt") or feedback.get("judgemessage.txt") or stderr
        return _fault(f"the checker exited with code {exit_code}, not 42 or 43", detail)
    message, private = feedback.get("teammessage.txt", ""), feedback.get("judgemessage.txt", "")
    if exit_code == ICPC_REJECT:
        return Judgement(Verdict.WA, message, private_message=private)
    try:
        score = _number(feedback.get("score.txt"), math.inf)
        fraction = _number(feedback.get("score_multiplier.txt"), 1)
    except ValueError as cause:
        return _fault(f"the checker gave an impossible score: {cause}")
    if score is not None and fraction is not None:
        return _fault("the checker wrote both score.txt and score_multiplier.txt")
    return Judgement(Verdict.AC, message, score, fraction, private)


def read_testlib(exit_code: int, stderr: str) -> Judgement:
    # _pc(n) exits with n, which any other meaning of that code must not hide.
    partial = re.match(r"partially correct \((\d+)\)", stderr)
    points = re.match(r"points (\S+)", stderr) if exit_code == _TESTLIB_POINTS else None
    try:
        fraction = _number(str(int(partial[1]) / 100) if partial else points[1] if points else None, 1)
    except ValueError:
        return _fault("the checker must give points from 0 to 1, or _pc from 0 to 100", stderr)
    if fraction is not None:
        return Judgement(Verdict.AC, stderr, fraction=fraction) if fraction else Judgement(Verdict.WA, stderr)
    if exit_code == 0:
        return Judgement(Verdict.AC, stderr)
    if exit_code in _TESTLIB_WRONG and not _CRASH.search(stderr):
        return Judgement(Verdict.WA, stderr)
    return _fault(f"the checker failed with exit code {exit_code}", stderr)
