"""Copies of a program that report which ways they take."""

import re
from collections.abc import Iterator
from dataclasses import replace

from judge.languages.homes import probes_of
from judge.model.program import Program

FULL_RUN_US = 150_000  # about what a copy takes before it gives up
_HEADER = re.compile(r"\.(h\w*|inc|[ti]pp)$")
_CHANCE_OR_CLOCK = re.compile(
    rb"\b(random|random_device|random_shuffle|urandom|secrets|chrono|perf_counter)\b"
    rb"|\b(s?rand|shuffle|clock|time)\s*\("
)
_HASH_TABLE = re.compile(rb"\bunordered_\w+\s*<[^;(]*>\s*&?\s*(\w+)")
_COMMENT = re.compile(rb"//.*|/\*(?s:.*?)\*/|#(?!\s*define).*")  # or a directive, such as `#include <random>`


def traced_copies(program: Program) -> Iterator[Program]:
    """The one with the most probes first. Nothing if the language has no probes."""
    prober = probes_of(program.language)
    if prober is None:
        return
    for comparisons in (True, False):  # a few comparisons, as of a pointer with 0, do not compile in a probe
        files = [
            replace(file, data=prober.instrument(file.data, number, prober.MOST_STEPS, comparisons))
            if file in program.sources and not _HEADER.search(file.name)
            else file
            for number, file in enumerate(program.files)
        ]
        yield replace(program, files=tuple(files), trusted=True)  # the probes may use forbidden names


def runs_alike_everywhere(program: Program) -> bool:
    """Says whether a copy reports the same on every machine, as it must if it is to choose tests."""
    if any(_may_vary(file.data) for file in program.sources):
        return False
    may_vary = getattr(probes_of(program.language), "may_vary", None)
    return not (may_vary and may_vary(b"\n".join(file.data for file in program.sources)))


def _may_vary(source: bytes) -> bool:
    """Whether it draws random numbers, reads a clock, or goes through a hash table in the library's order."""
    code = _COMMENT.sub(b"", source)
    walks = (rb":\s*%s\b|\b%s\W+begin\b" % (name, name) for name in _HASH_TABLE.findall(code))
    return bool(_CHANCE_OR_CLOCK.search(code)) or any(re.search(walk, code) for walk in walks)
