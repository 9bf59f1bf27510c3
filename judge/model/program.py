"""Programs: submissions, references, checkers and generators alike."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from judge.model.exercise import Exercise


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str  # relative, with forward slashes
    data: bytes
    digest: str = ""  # of a data file whose bytes are in the store, and not in `data`


@dataclass(frozen=True, slots=True)
class Program:
    """Sources ready to build (UTF-8 with LF, in a known language), and the data files that came with them."""

    path: str  # as the user gave it
    language: str
    files: tuple[SourceFile, ...]
    entry: str  # the file, or Java class, to start from
    notes: tuple[str, ...] = ()
    data_names: frozenset[str] = frozenset()  # those of `files` that are data, not source
    trusted: bool = False  # the teacher's own: it may be in any language, and use forbidden names
    spare_names: frozenset[str] = frozenset()  # sources that it seems not to use: none of them may fail it
    guessed_encoding: str = ""  # of a source that was not in Unicode

    @property
    def sources(self) -> tuple[SourceFile, ...]:
        return tuple(file for file in self.files if file.name not in self.data_names)


@dataclass(frozen=True, slots=True)
class ProgramRef:
    """A program that a problem names, not yet read. Language and entry are detected when empty."""

    path: Path
    args: tuple[str, ...] = ()
    language: str = ""
    entry: str = ""
    constants: tuple[tuple[str, str], ...] = ()  # a package's, to `substitute` in the sources
    trusted: bool = field(default=False, compare=False)  # as in Program
    with_data: bool = field(default=False, compare=False)  # the files that it names, from its folder, go too
    # Its functions or classes are called, so this says which of its files it starts in.
    exercise: Exercise | None = field(default=None, compare=False, repr=False)
    loaded: Program | None = field(default=None, compare=False, repr=False)  # once a suite has read it


@dataclass(frozen=True, slots=True)
class BuildRules:
    """How one build differs from that of a whole program."""

    flags: tuple[str, ...] = ()  # they follow the language's command, and the exercise's flags
    outputs: tuple[str, ...] = ()  # what it makes in place of a program. The first stands for `{binary}`
    needed_to_run: bool = False  # the outputs stay with a program that is built from them, as jars do
    launch: tuple[str, ...] = ()  # these words come before `{entry}` in the command that runs it
    env: tuple[tuple[str, str], ...] = ()
    # For a build with nothing of the student's in it: what to install if it fails. That is never a verdict.
    install_hint: str = ""
    needs: tuple[str, ...] = ()  # files of the system, whose absence the compiler would pass over


def substitute(data: bytes, constants: tuple[tuple[str, str], ...]) -> bytes:
    """Replaces each `{{name}}` that names a constant."""
    for name, value in constants:
        data = data.replace(b"{{%s}}" % name.encode(), value.encode())
    return data
