"""A problem, whichever format it was loaded from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from judge.model.checker import Checker, Comparison, OutsideProgram
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.exercise import NO_EXERCISE, Exercise, ScoreRule
from judge.model.groups import Group, Scoring
from judge.model.limits import Allowance, Limits
from judge.model.program import ProgramRef, SourceFile
from judge.model.variant import Variant
from judge.model.verdict import Verdict

if TYPE_CHECKING:
    from judge.fields.block import Spec


@dataclass(frozen=True, slots=True)
class Settings:
    """What one test may set differently from the rest of its problem."""

    comparison: Comparison | None = None
    checker_args: tuple[str, ...] = ()
    program_args: tuple[str, ...] = ()
    full_points: float | None = None  # what a testlib checker's points are out of, where a package says
    has_own_arguments: bool = False  # its NAME.yaml gives `program_args`, so no field does
    files: tuple[tuple[str, str], ...] = ()  # for the working folder: each one's name and digest
    unit_suite: str = (
        ""  # "public" or "hidden": it is a unit test, and its input is its framework's id for it
    )

    def for_new_inputs(self) -> Settings:
        """Returns them without what belongs to one stored test."""
        arguments = () if self.has_own_arguments else self.program_args
        return replace(self, program_args=arguments, has_own_arguments=False, files=())


@dataclass(frozen=True, slots=True)
class Generation:
    """How a package makes an input that it does not store."""

    pipeline: tuple[ProgramRef, ...]  # each reads what the one before it printed
    file: str = ""  # the last one writes the input to this file; without a name, it prints it


@dataclass(frozen=True, slots=True)
class StoredTest:
    """A test on disk. Without an answer file, the reference makes the answer."""

    name: str  # "sample/1", "tests/corner"
    input: Path
    answer: Path | None = None
    sample: bool = False
    groups: tuple[str, ...] = ()
    settings: Settings = Settings()
    validator_args: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by file stem; "" is all
    shown_answer: Path | None = None  # for people, where `answer` is for the checker
    full_feedback: bool | None = None  # whether a student who fails it may see it; None: if it is a sample
    generation: Generation | None = None  # with this, there is no file at `input`
    description: str = ""
    files: Path | None = None  # a folder whose files the program finds in its working folder
    has_input: bool = True  # False: `input` is its NAME.yaml, and the standard input is empty


@dataclass(frozen=True, slots=True)
class InvalidInput:
    """A file that the spec or a validator must reject."""

    path: Path
    data: bytes | None = None  # exactly what the validators get; None: the file, tidied as a test would be
    validator_args: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CheckerTest:
    """An output, and what the checker must say of it."""

    name: str
    input: Path
    answer: Path
    output: Path
    expected: Verdict  # AC or WA; or JE, where the checker must find fault with the answer
    settings: Settings = Settings()


@dataclass(frozen=True, slots=True)
class Timing:
    """How a package that states no time limit gets one from its slowest submission."""

    multiplier: float
    resolution_ms: float = 1000


@dataclass(frozen=True, slots=True)
class Problem:
    name: str  # the folder's name
    title: str
    root: Path
    limits: Limits
    source: str = ""
    allowances: Mapping[str, Allowance] = field(default_factory=dict)  # by language; "*" is every other
    statements: Mapping[str, Path] = field(default_factory=dict)  # by language code
    spec: Spec | None = None
    references: tuple[ProgramRef, ...] = ()  # the first makes the answers
    tests: tuple[StoredTest, ...] = ()  # samples first
    checker: Checker = Checker()
    groups: tuple[Group, ...] = ()
    generators: tuple[ProgramRef, ...] = ()  # outside programs; each prints one input
    generators_py: bytes | None = None  # the text of that file, if there is one
    validators: tuple[OutsideProgram, ...] = ()
    variants: tuple[Variant, ...] = ()
    invalid_inputs: tuple[InvalidInput, ...] = ()
    checker_tests: tuple[CheckerTest, ...] = ()
    included: Mapping[str, tuple[SourceFile, ...]] = field(default_factory=dict)  # added to submissions
    notes: tuple[str, ...] = ()  # what the loader met and does not support
    doubts: tuple[str, ...] = ()  # those of the notes that could make a grade wrong
    package_scoring: Scoring | None = None  # a scoring package's; without it, the groups' points add up
    timing: Timing | None = None  # while set, `limits.cpu_ms` is only a ceiling: see judging.time_limit
    encodings: Encodings = DEFAULT_ENCODINGS  # of its statements and its generators.py
    stream_files: tuple[
        tuple[str, str], ...
    ] = ()  # such as ("input.txt", "stdin"): a program may open either
    exercise: Exercise = NO_EXERCISE
    scoring: ScoreRule = ScoreRule.SHARE
    max_timeouts: int = 0  # a submission's tests after that many are skipped; 0: none are
    starter: tuple[SourceFile, ...] = ()  # what a student starts from

    @property
    def generates(self) -> bool:
        return self.spec is not None or self.generators_py is not None

    @property
    def may_mark_by_kinds(self) -> bool:
        """Says whether it does so once it has generated tests."""
        has_own_points = bool(self.groups or self.package_scoring)
        return self.scoring is ScoreRule.EARNED and self.spec is not None and not has_own_points

    @property
    def has_inputs(self) -> bool:
        """Says whether it has any tests but unit tests."""
        return bool(self.tests or self.generates or self.generators)


class InputKind(StrEnum):
    """What a test counts as in a mark. Students see these words."""

    ORDINARY = "ordinary inputs"
    CORNER = "corner cases"
    LARGE = "large inputs"
    UNIT = "unit tests"


@dataclass(frozen=True, slots=True)
class Test:
    """A test that is ready to run. `input` and `answer` are digests in the store."""

    name: str
    input: str
    answer: str
    input_bytes: int
    sample: bool = False
    groups: tuple[str, ...] = ()
    settings: Settings = Settings()
    shown_answer: str = ""  # this and the next as in StoredTest
    full_feedback: bool | None = None
    from_spec: bool = False  # the judge made it up, so it holds nothing of the teacher's
    description: str = ""  # the teacher's words, which students see even if the test is hidden
    weight: float = 1
    kind: InputKind | None = None  # None unless the problem is marked by kinds

    @property
    def is_unit_test(self) -> bool:
        return bool(self.settings.unit_suite)

    @property
    def digests(self) -> tuple[str, ...]:
        return (self.input, self.answer, *(digest for _, digest in self.settings.files))

    @property
    def public(self) -> bool:
        return self.sample if self.full_feedback is None else self.full_feedback


@dataclass(frozen=True, slots=True)
class Suite:
    """A problem with all its tests, in test order: valid, answered, and agreed by the references.

    Its programs have been read, so editing the problem's files does not change it.
    """

    problem: Problem
    tests: tuple[Test, ...]
    notes: tuple[str, ...] = ()
    # With `scoring: earned`: what the best constant output would get as its share. None: not yet measured.
    constant_points: float | None = 0
    fail_fast: bool = False  # the tests after a submission's first failure are skipped, and count as failed
    hold: object = field(default=None, compare=False)  # keeps the tests in the cache while the suite lives

    @property
    def settings(self) -> Settings:
        """For new inputs. A package's checker flags are set on its tests."""
        return self.input_tests[-1].settings.for_new_inputs() if self.input_tests else Settings()

    @property
    def input_tests(self) -> tuple[Test, ...]:
        """Returns those that have an input and an answer, as unit tests do not."""
        return tuple(test for test in self.tests if not test.is_unit_test)
