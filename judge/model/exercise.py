"""What a course asks of a program, beyond the right answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from judge.model.errors import Location
from judge.model.program import SourceFile

# What a call may put round a field.
CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    kind.__name__: kind for kind in (tuple, list, set, frozenset, dict, str, int, float, bool)
}


def base_language(language: str) -> str:
    """What an exercise says of Python holds for PyPy."""
    return "python" if language == "pypy" else language


class ScoreRule(StrEnum):
    """How the tests that a program passes become its score."""

    SHARE = "share"
    PASS_FAIL = "pass-fail"
    EARNED = "earned"  # the share beyond what the best constant output passes


@dataclass(frozen=True, slots=True)
class Function:
    """The Python functions that a student writes, and how a test calls them."""

    names: tuple[str, ...]
    calls: tuple[str, ...] = ()  # such as "top_k(a, k)", over the fields; without any, a test lists its own
    compare_arguments: bool = False  # what a call leaves in its arguments is part of its result


@dataclass(frozen=True, slots=True)
class LanguageRule:
    flags: tuple[str, ...] = ()  # for the compiler
    forbid: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Exercise:
    function: Function | None = None
    drivers: Mapping[str, SourceFile] = field(default_factory=dict)  # the teacher's main, by language
    provided: tuple[SourceFile, ...] = ()  # named as a program finds them
    languages: Mapping[str, LanguageRule] = field(default_factory=dict)  # if any, no other is accepted
    ignore_prompts: bool = False
    packages: tuple[str, ...] = ()  # installed ones that Python programs may import
    paths: tuple[str, ...] = ()  # of the drivers and of what is provided, in the problem folder
    # Where problem.yaml names each language. Only a judge knows which languages there are.
    named_at: tuple[tuple[str, Location], ...] = field(default=(), compare=False)

    @property
    def accepted(self) -> tuple[str, ...]:
        """The languages that a program may be in. None: any."""
        return tuple(self.languages or self.drivers or (["python"] if self.function else []))

    def accepts(self, language: str) -> bool:
        return not self.accepted or language in self.accepted or base_language(language) in self.accepted

    def driver_for(self, language: str) -> SourceFile | None:
        return self.drivers.get(language) or self.drivers.get(base_language(language))

    def rule_for(self, language: str) -> LanguageRule:
        return self.languages.get(language) or self.languages.get(base_language(language)) or LanguageRule()


NO_EXERCISE = Exercise()
