"""Copies of a program that report which ways they take."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from judge.generate.coverage import c_probes, python_probes
from judge.model.program import Program


class Prober(NamedTuple):
    instrument: Callable[[bytes, int, int, bool], bytes]  # source, file number, most steps, with comparisons
    most_steps: int  # a copy gives up after passing so many probes, which takes it about FULL_RUN_US


FULL_RUN_US = 150_000
_PYTHON, _C = Prober(python_probes.instrument, 300_000), Prober(c_probes.instrument, 30_000_000)
PROBERS = {"python": _PYTHON, "pypy": _PYTHON, "c": _C, "cpp": _C}

_HEADER = re.compile(r"\.(h\w*|inc|[ti]pp)$")
_CHANCE_OR_CLOCK = re.compile(
    rb"\b(random|random_device|random_shuffle|urandom|secrets|chrono|perf_counter)\b"
    rb"|\b(s?rand|shuffle|clock|time)\s*\("
)
_HASH_TABLE = re.compile(rb"\bunordered_\w+\s*<[^;(]*>\s*&?\s*(\w+)")
_COMMENT = re.compile(rb"//.*|/\*(?s:.*?)\*/|#(?!\s*define).*")  # or a directive, such as `#include <random>`


def traced_copies(program: Program) -> Iterator[Program]:
    """The one with the most probes first. Nothing for a program whose way may differ between machines."""
    prober = PROBERS.get(program.language)
    if prober is None or any(_may_vary(file.data) for file in program.sources):
        return
    for comparisons in (True, False):  # a few comparisons, as of a pointer with 0, do not compile in a probe
        files = [
            replace(file, data=prober.instrument(file.data, number, prober.most_steps, comparisons))
            if file in program.sources and not _HEADER.search(file.name)
            else file
            for number, file in enumerate(program.files)
        ]
        yield replace(program, files=tuple(files))


def _may_vary(source: bytes) -> bool:
    """Whether it draws random numbers, reads a clock, or goes through a hash table in the library's order."""
    code = _COMMENT.sub(b"", source)
    walks = (rb":\s*%s\b|\b%s\W+begin\b" % (name, name) for name in _HASH_TABLE.findall(code))
    return bool(_CHANCE_OR_CLOCK.search(code)) or any(re.search(walk, code) for walk in walks)
