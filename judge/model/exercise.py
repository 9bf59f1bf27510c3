"""What a course asks of a program, beyond the right answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from judge.model.errors import Location
from judge.model.program import SourceFile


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
    paths: tuple[str, ...] = ()  # of the drivers and of what is provided, in the problem folder
    # Where problem.yaml names each language. Only a judge knows which languages there are.
    named_at: tuple[tuple[str, Location], ...] = field(default=(), compare=False)
