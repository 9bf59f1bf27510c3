"""The numbers and words that the reference's source spells out. They mark its special cases."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from judge.model.program import ProgramRef

_MAX_SOURCE_BYTES = 200_000
_MAX_EACH = 60
_NUMBER = re.compile(r"(?<![\w.])([0-9]{1,19})(?:e([0-9]{1,2}))?(?![0-9.])")
_WORD = re.compile(r"""(["'])([^"'\\\n]{2,20})\1""")


class Literals(NamedTuple):
    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()


def literals_of(reference: ProgramRef) -> Literals:
    files = [reference.path] if reference.path.is_file() else list(reference.path.glob("[!.]*.*"))
    return literals_in(path.read_bytes() for path in files if path.is_file())


def literals_in(sources: Iterable[bytes]) -> Literals:
    """In any language."""
    text = b"\n".join(sorted(sources))[:_MAX_SOURCE_BYTES].decode(errors="replace")
    numbers = {int(digits) * 10 ** int(power or 0) for digits, power in _NUMBER.findall(text)} - {0, 1, 2}
    words = {word for _, word in _WORD.findall(text)}
    return Literals(tuple(sorted(numbers)[:_MAX_EACH]), tuple(sorted(words)[:_MAX_EACH]))
