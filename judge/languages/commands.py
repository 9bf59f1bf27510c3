"""Filling in the placeholders of a language's commands."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from judge.languages.language import Language, Words
from judge.languages.toolchain import Toolchain
from judge.model.limits import MIB, Limits

BINARY = ".main"  # no submitted file starts with a dot


@cache
def _python_code(name: str) -> str:
    return (Path(__file__).parent / "python" / "commands" / name).read_text(encoding="utf-8")


def memory_placeholders(language: Language, limits: Limits) -> dict[str, str]:
    heap_mib = max(32, (limits.memory_bytes - language.runtime_memory) // MIB)
    stack_mib = min(256, heap_mib)  # more only makes endless recursion slow to fail
    return {
        "heap_mib": str(heap_mib),
        "heap_hex": hex(heap_mib * MIB),
        "stack_mib": str(stack_mib),
        "stack_kib": str(stack_mib * 1000),
    }


def fill(command: Words, toolchain: Toolchain, values: Mapping[str, str | Sequence[str]]) -> Words:
    """A value is put in once and never split, so a file's name cannot add words or placeholders."""
    tools = dict(toolchain.tools)
    known = {
        "binary": BINARY,
        "python_check": _python_code("check.py"),
        "python_start": _python_code("start.py"),
        "python_fork": _python_code("fork.py") + _python_code("start.py"),
        **tools,
        **values,
    }
    words: list[str] = []
    for word in (*(tools.get(program, program) for program in command[:1]), *command[1:]):
        value = known.get(word[1:-1]) if word.startswith("{") else None
        if value is None or isinstance(value, str):
            words.append(re.sub(r"\{(\w+)\}", lambda match: str(known.get(match[1], match[0])), word))
        else:
            words += value
    return tuple(words)
