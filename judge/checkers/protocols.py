"""What an outside checker's exit code and files mean.

The protocol is always explicit: exit 0 is AC for testlib and a fault for ICPC.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from judge.checkers import python_driver, testlib_protocol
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
MAX_MESSAGE_CHARACTERS = 4000
_MISSING_FILE_ADVICE = (
    "It cannot find a file: put the checker in a folder with its data, and name that folder in problem.yaml"
)


def with_python_driver(checker: Program) -> Program:
    """A program that speaks the ICPC protocol for a Python `check` function."""
    files = [
        SourceFile(python_driver.CHECKER if file.name == checker.entry else file.name, file.data)
        for file in checker.files
    ]
    driver = SourceFile("__main__.py", Path(python_driver.__file__).read_bytes())
    return replace(checker, files=(*files, driver), entry=driver.name)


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
        advice = f". {_MISSING_FILE_ADVICE}" if "No such file" in stderr else ""
        return _fault(f"the checker exited with code {exit_code}, not 42 or 43{advice}", detail)
    message, private = feedback.get("teammessage.txt", ""), feedback.get("judgemessage.txt", stderr)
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


def read_testlib(
    exit_code: int,
    stderr: str,
    on_answer: Callable[[], tuple[int, str]] | None = None,
    full_points: float | None = None,
) -> Judgement:
    reading = testlib_protocol.read(exit_code, stderr, on_answer, full_points)
    if reading.fault:
        return _fault(reading.fault, stderr[-MAX_MESSAGE_CHARACTERS:].strip())
    return Judgement(
        Verdict.AC if reading.accepted else Verdict.WA,
        reading.message[:MAX_MESSAGE_CHARACTERS],
        fraction=reading.share,
        private_message=reading.debug[-MAX_MESSAGE_CHARACTERS:],
    )
