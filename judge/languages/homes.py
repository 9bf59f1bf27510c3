"""Finding the part of a language's folder that does a job.

Each folder has a `language.yaml` with the commands, and any of the modules that the protocols below describe.
`generic/advice.py` describes its `advice.yaml`.
They are imported when they are first needed, since most runs need none.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import TYPE_CHECKING, Protocol, cast

from judge.languages.generic.conventions import Conventions
from judge.languages.language import Language, bundled_languages
from judge.model.cases import Finding
from judge.model.diagnosis import Diagnosis, Mistake, Place
from judge.model.exercise import Exercise, Function
from judge.model.program import Program, SourceFile

if TYPE_CHECKING:
    from judge.languages.drivers import Joined, JoinedTests
    from judge.languages.forbidden import Use
    from judge.languages.generic.calls import CallWriter
    from judge.languages.generic.edits import Edit
    from judge.languages.generic.loops import Loops
    from judge.model.calls import Signature, Statement

_MAX_LINE_CHARACTERS = 1000  # of a report. It bounds the work of every pattern
_MAX_FRAMES = 10


@dataclass(frozen=True, slots=True)
class BuildDiagnosis:
    """What a compiler's messages say."""

    findings: tuple[Finding, ...] = ()  # in any file
    error_hint: str = ""  # why it does not compile, where the compiler's own words would mislead
    missing_return: Finding | None = None
    undefined_name: str = ""  # the first that is used, but defined nowhere
    names_in_errors: frozenset[str] = frozenset()  # only where errors name the class that is at fault
    killed_part: str = ""  # how the compiler says that one of its own programs was killed


class Diagnoses(Protocol):
    """`diagnoses.py` reads what the language's runtime and compiler print."""

    def diagnose(self, report: str) -> Diagnosis: ...

    def diagnose_build(self, messages: str) -> BuildDiagnosis: ...


class Names(Protocol):
    """`names.py` asks the syntax tree where the sources use names that are not their own."""

    def find_uses(
        self, files: Sequence[SourceFile], provided: Sequence[SourceFile], names: Sequence[str]
    ) -> Iterable[Use]: ...


class JoinDriver(Protocol):
    """`join` in `driver.py` joins a student's program with the teacher's main program."""

    def __call__(
        self, program: Program, driver: SourceFile, language: Language, exercise: Exercise, end_mark: str
    ) -> Joined: ...


class Launch(Protocol):
    """`launch` in `driver.py` has a program's prompts left out."""

    def __call__(self, program: Program, exercise: Exercise) -> Joined: ...


class Calls(Protocol):
    """`calls.py` has a program's functions and classes called. See `generic/calls.py` for the results."""

    def launch(self, program: Program, language: Language, exercise: Exercise) -> Joined: ...

    def encode(self, statements: Iterable[Statement], function: Function) -> bytes:
        """Returns what the launcher reads."""

    def writer(self, program: Program, language: Language, exercise: Exercise) -> CallWriter:
        """Returns what writes statements so that they can be pasted into this program."""

    def heading(self, signature: Signature, language: Language) -> str:
        """Returns how a definition with this signature starts."""


class UnitTesting(Protocol):
    """`unit_tests.py` joins a program with a teacher's unit tests. See `harnesses/unit_tests.py`."""

    def alone(self, program: Program, language: Language, exercise: Exercise) -> Joined:
        """Returns the build that says whether the student's own files compile."""

    def join(
        self,
        program: Program,
        tests: Sequence[SourceFile],
        helpers: Sequence[SourceFile],
        language: Language,
        exercise: Exercise,
    ) -> JoinedTests:
        """`language` is that of the tests. `helpers` are the teacher's other files."""

    def holds_tests(self, file: SourceFile) -> bool: ...

    def debian_packages(self, exercise: Exercise) -> list[str]:
        """Returns those that the exercise's tests need."""

    def frameworks(self) -> dict[str, SourceFile]:
        """Returns a file with one test that passes, for each framework by its name."""


class Faults(Protocol):
    """`faults.py` lists the small changes that make mutants of a right program."""

    def find_edits(self, source: bytes) -> Iterable[Edit]: ...


class Switches(Protocol):
    """`switches.py` puts many edits into one file, which tries them all. See `generic/switches.py`."""

    MOST_STEPS: int  # of one mutant
    START_US: int  # what a run costs without any mutant
    FORK_US: int  # and for each that it tries
    FLAGS: tuple[str, ...]

    def with_switches(
        self, source: bytes, edits: Sequence[Edit], only_safe: bool, /
    ) -> tuple[bytes, list[int]]: ...


class Probes(Protocol):
    """`probes.py` makes a file report which way each of its conditions goes.

    It may have a `may_vary(source)` too, for the language's own ways in which two runs can differ.
    """

    MOST_STEPS: int  # a program gives up after passing so many probes, which takes about 150 ms

    def instrument(self, source: bytes, number: int, most_steps: int, comparisons: bool, /) -> bytes: ...


@cache
def _part(home: str, name: str) -> ModuleType | None:
    module = f"judge.languages.{home}.{name}"
    return import_module(module) if find_spec(module) else None


def _diagnoses_of(language: Language) -> Diagnoses:
    return cast(Diagnoses, _part(language.home, "diagnoses") or _part("generic", "diagnoses"))


def conventions_of(language: Language) -> Conventions:
    """`conventions.py` has a subclass of the generic one."""
    return cast(Conventions, getattr(_part(language.home, "conventions"), "Conventions", Conventions)())


def faults_of(language_id: str) -> Faults | None:
    return cast(Faults | None, _bundled_part(language_id, "faults"))


def switches_of(language_id: str) -> Switches | None:
    return cast(Switches | None, _bundled_part(language_id, "switches"))


def probes_of(language_id: str) -> Probes | None:
    return cast(Probes | None, _bundled_part(language_id, "probes"))


def _bundled_part(language_id: str, name: str) -> ModuleType | None:
    """A changed program must still build, which is known only of the bundled commands."""
    language = bundled_languages().get(language_id)
    return _part(language.home, name) if language else None


def loops_of(language: Language) -> Loops | None:
    """`loops.py` has a subclass of the generic one."""
    part = _part(language.home, "loops") if language.home != "generic" else None
    return cast("Loops", part.Loops()) if part else None


def values_script(language: Language) -> Path | None:
    """Returns a script that the runtime loads with `-r`, to print the values on the line that fails."""
    folder = Path(__file__).parent / language.home
    scripts = (folder / f"values{extension}" for extension in language.extensions)
    return next(filter(Path.exists, scripts), None)


def names_of(language: Language) -> Names:
    return cast(Names, _part(language.home, "names") or _part("generic", "names"))


def driver_joiner(language: Language) -> JoinDriver | None:
    return getattr(_part(language.home, "driver"), "join", None)


def launcher_of(language: Language) -> Launch | None:
    return getattr(_part(language.home, "driver"), "launch", None)


def calls_of(language: Language) -> Calls | None:
    return calls_in_home(language.home)


def calls_in_home(home: str) -> Calls | None:
    return cast(Calls | None, _part(home, "calls") if home != "generic" else None)


def unit_testing_of(language: Language) -> UnitTesting:
    return cast(UnitTesting, _part(language.home, "unit_tests"))


def diagnose(language: Language, report: str, files: Collection[str] = ()) -> Diagnosis:
    """Reads a runtime's report of a crash. Only the frames that lie in `files` are kept."""
    lines = (line[:_MAX_LINE_CHARACTERS] for line in report.split("\n"))
    diagnosis = _diagnoses_of(language).diagnose("\n".join(lines))
    by_base_name = {PurePosixPath(name).name: name for name in files}
    counts = Counter(diagnosis.frames)
    # The stack may run out on any line. The call that recurs is the one that fills it.
    is_recursion = diagnosis.mistake in (Mistake.RECURSION, Mistake.RECURSION_LIMIT)
    frames = []
    for frame in [each for each, _ in counts.most_common()] if is_recursion else counts:
        # Some reports put a function's name and a space before the file's.
        spellings = (frame.file.rpartition("/")[2], frame.file.rpartition(" ")[2])
        if name := next(filter(None, map(by_base_name.get, spellings)), None):
            frames.append(Place(name, frame.line))
    return replace(diagnosis, frames=tuple(frames[:_MAX_FRAMES]))


def diagnose_build(language: Language, messages: str) -> BuildDiagnosis:
    return _diagnoses_of(language).diagnose_build(messages) if messages else BuildDiagnosis()
