"""Finding the matches of a teacher's pattern in an output, in bounded time.

Python's own engine cannot be stopped, and an ordinary pattern takes it hours on a long row of digits.
"""

import time
from collections.abc import Iterator
from itertools import islice
from typing import Any

from judge.files.text import lossless
from judge.model.checker import Comparison

MAX_SECONDS = 10  # of CPU time, for a step of a comparison that can take more than linear time
_BACKTRACKING_SECONDS = 0.2
_SECONDS_FOR_A_CHARACTER = 1e-6


def extracted(comparison: Comparison, data: bytes) -> Iterator[bytes]:
    """Yields each match, or only its groups if the pattern has any. Raises TimeoutError."""
    flags = "(?mi)" if comparison.ignore_case else "(?m)"
    for match in _matches(flags + comparison.extract, lossless(data).replace("\r\n", "\n")):
        if match[0]:
            yield " ".join(filter(None, match.groups() or [match[0]])).encode()


def _matches(pattern: str, text: str) -> Iterator[Any]:
    """`regex` reads a pattern as Python does, and can be stopped. Where it is slow, RE2 takes over."""
    import regex

    seconds, count = _BACKTRACKING_SECONDS + len(text) * _SECONDS_FOR_A_CHARACTER, 0
    try:
        for match in regex.finditer(pattern, text, timeout=seconds, concurrent=True):
            yield match
            count += 1
    except TimeoutError:
        yield from islice(_linear_matches(pattern, text), count, None)


def _linear_matches(pattern: str, text: str) -> Iterator[Any]:
    import re2
    import regex

    options = re2.Options()
    options.log_errors = False
    seconds = MAX_SECONDS + 10 * len(text) * _SECONDS_FOR_A_CHARACTER
    try:
        compiled = re2.compile(regex.sub(r"\\.", _in_re2s_words, pattern), options)
    except re2.error:  # it has no look-around and no back-references
        compiled = None
    if compiled is None or not text.isascii():  # to RE2, `\w` and `\d` mean only ASCII
        yield from regex.finditer(pattern, text, timeout=MAX_SECONDS, concurrent=True)
        return
    deadline = time.thread_time() + seconds
    for match in compiled.finditer(text):
        yield match
        if time.thread_time() > deadline:
            raise TimeoutError


def _in_re2s_words(escape: Any) -> str:
    return r"\z" if escape[0] == r"\Z" else str(escape[0])
