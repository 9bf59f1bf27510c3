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

CALLED_LANGUAGES = ("python", "java", "cpp", "c", "javascript")  # in which the judge can call functions
UNIT_TEST_LANGUAGES = ("python", "java", "cpp")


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
    """The functions or classes that a student writes, and how a test calls them."""

    names: tuple[str, ...]  # of functions and classes
    calls: tuple[str, ...] = ()  # such as "top_k(a, k)", over the fields; without any, a test lists its own
    compare_arguments: bool = False  # what a call leaves in its arguments is part of its result
    compare_prints: bool = False  # and so is what it prints
    raises: tuple[str, ...] = ()  # the exceptions that are results
    class_name: str = ""  # of the class that the exercise is about. `calls` then holds its constructor's
    methods: tuple[str, ...] = ()  # the names of all that tests call on an object
    method_calls: tuple[str, ...] = ()  # such as "push(x)", over the fields of one generated call
    # For each name, whether each argument holds "int", "float" or "str". A C++ template is made of those.
    item_types: tuple[tuple[str, tuple[str, ...]], ...] = ()


@dataclass(frozen=True, slots=True)
class CommandLine:
    """What a program gets beside its standard input, and what counts beside its standard output."""

    arguments: tuple[str, ...] = ()  # fields
    reads: tuple[tuple[str, tuple[str, ...]], ...] = ()  # each file's name, and the fields that it holds
    writes: tuple[str, ...] = ()  # names, or patterns
    compare_exit: bool = False


@dataclass(frozen=True, slots=True)
class ListedTest:
    """A unit test, as a run on the reference finds it."""

    key: str  # its framework's id for it
    name: str
    parameters: str = ""  # what tells it from other runs of the same method
    file: str = ""
    weight: float | None = None
    is_hidden: bool = False  # it says so itself
    failure: str = ""
    is_skipped: bool = False


@dataclass(frozen=True, slots=True)
class UnitTests:
    """The teacher's own test files, with the helpers and data that are listed among them."""

    language: str
    public: tuple[SourceFile, ...] = ()
    hidden: tuple[SourceFile, ...] = ()
    expected_files: tuple[str, ...] = ()  # the reference's, which the tests import or include
    run_disabled: bool = False
    public_paths: tuple[str, ...] = ()  # in the problem folder
    hidden_paths: tuple[str, ...] = ()
    listed: tuple[ListedTest, ...] = ()  # a handout's public tests: it has no reference to list them


@dataclass(frozen=True, slots=True)
class Libraries:
    jars: tuple[SourceFile, ...] = ()
    system: tuple[str, ...] = ()  # `gmp` is libgmp in C and C++, and the system's gmp.jar in Java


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
    paths: tuple[str, ...] = ()  # of the drivers, the jars and what is provided, in the problem folder
    command_line: CommandLine | None = None
    has_test_files: bool = False  # some stored test brings files for the working folder
    unit_tests: UnitTests | None = None
    libraries: Libraries = Libraries()
    sanitize: bool = False
    forbid_leaks: bool = False
    # Where problem.yaml names each language. Only a judge knows which languages there are.
    named_at: tuple[tuple[str, Location], ...] = field(default=(), compare=False)

    @property
    def accepted(self) -> tuple[str, ...]:
        """The languages that a program may be in. None: any."""
        if self.languages or self.drivers:
            return tuple(self.languages or self.drivers)
        if self.unit_tests:
            is_c = any(name.endswith(".c") for name in self.unit_tests.expected_files)
            return ("c" if is_c else self.unit_tests.language,)
        if self.function and self.function.class_name:
            return tuple(language for language in CALLED_LANGUAGES if language != "c")
        return CALLED_LANGUAGES if self.function else ()

    @property
    def calls_the_program(self) -> bool:
        """Says whether a student writes parts for others to call, and so needs no main program."""
        return bool(self.function or self.drivers or self.unit_tests)

    def accepts(self, language: str) -> bool:
        return not self.accepted or language in self.accepted or base_language(language) in self.accepted

    def driver_for(self, language: str) -> SourceFile | None:
        return self.drivers.get(language) or self.drivers.get(base_language(language))

    def rule_for(self, language: str) -> LanguageRule:
        return self.languages.get(language) or self.languages.get(base_language(language)) or LanguageRule()


NO_EXERCISE = Exercise()
