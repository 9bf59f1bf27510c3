"""What a testlib checker's exit code and stderr mean.

Exported packages carry this file, so it uses the standard library of Python 3.8 only.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

_WRONG_CODES = (1, 2, 4, 8)  # wrong answer, presentation error, leftover output, early end of output
_POINTS_CODE = 7
_CRASH = re.compile(
    r'(?m)^(Traceback \(most recent call last\)|Exception in thread "|==\d+==ERROR: \w+Sanitizer)'
)
_VERDICT = (
    r"^ok |wrong answer |wrong output format |unexpected eof |FAIL |partially correct \((?P<pc>\d{1,9})\)"
)
_POINTS = r"|points (?P<points>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?)(?!\S)"


class Reading(NamedTuple):
    accepted: bool
    message: str
    debug: str = ""  # what the checker printed before its verdict
    fault: str = ""  # why there is no verdict
    share: float | None = None  # of the test's points, from 0 to 1


def read(
    exit_code: int,
    stderr: str,
    on_answer: Callable[[], tuple[int, str]] | None = None,
    full_points: float | None = None,
) -> Reading:
    """`on_answer` runs the checker with the answer as the output.

    testlib gives points no scale. Without `full_points` they are out of 1, or out of what the answer earns
    if that is more.
    """
    verdict = _last_verdict(exit_code, stderr)
    start = verdict.start() if verdict else 0
    rejected = Reading(False, stderr[start:].strip(), stderr[:start].strip())
    if verdict and verdict["pc"]:  # _pc(n) exits with n, which any other meaning of that code must not hide
        share = int(verdict["pc"]) / 100
        if share > 1:
            return rejected._replace(fault="the checker must give _pc from 0 to 100")
    elif (points := _points(verdict)) is not None and full_points:
        share = min(1, points / full_points)
    elif points is not None:
        full = (_points(_last_verdict(*on_answer())) or 0) if on_answer and points else 0
        if full <= 1 < points:
            return rejected._replace(
                fault=f"the checker gave {points:g} points, but out of how many is unknown: "
                "make it give a share from 0 to 1, or give the answer itself its full points with quitp"
            )
        share = min(1, points / max(1, full))
    elif exit_code == 0:
        return rejected._replace(accepted=True)
    elif exit_code in _WRONG_CODES and not _CRASH.search(stderr):
        return rejected
    else:
        return rejected._replace(fault=f"the checker failed with exit code {exit_code}")
    return rejected._replace(accepted=True, share=share) if share else rejected


def _last_verdict(exit_code: int, stderr: str) -> re.Match[str] | None:
    """The first on its line, since the message after it may quote the program's output."""
    words = _VERDICT + _POINTS if exit_code == _POINTS_CODE else _VERDICT
    found = list(re.finditer(f"(?m)(?:{words}).*", stderr))
    return found[-1] if found else None


def _points(verdict: re.Match[str] | None) -> float | None:
    text = verdict.groupdict().get("points") if verdict else None
    return float(text) if text else None
