"""What a language's programs are like, unless the `conventions.py` in its own folder says otherwise."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from judge.languages.language import Language, Words
from judge.model.config import Config
from judge.model.exercise import Exercise
from judge.model.program import Program, SourceFile

if TYPE_CHECKING:
    from judge.languages.drivers import Joined
    from judge.languages.source_text import SourceText

_SCRIPT_DECLARATION = re.compile(
    r"(?m)(?:^[ \t]*(?:export\s+(?:default\s+)?)?(?:async\s+)?(?:def|class|function\*?)\s+"
    r"|^(?:export\s+)?(?:const|let|var)\s+|^(?=\w+ *= *lambda\b))([\w$]+)"
)
_DECLARATION = re.compile(r"\b(?:class|interface|enum|record|struct|fn|func?)\s+(\w+)")


@dataclass(frozen=True, slots=True)
class Outline:
    """What one file defines."""

    declared: frozenset[str] = frozenset()  # its functions and classes, whether or not others can use them
    offered: frozenset[str] = frozenset()  # the names by which other files use it
    exclusive: frozenset[str] = frozenset()  # what no other file of the same program may define
    variables: frozenset[str] = frozenset()  # outside any function


@dataclass(frozen=True, slots=True)
class Layout:
    """Where a program's files go, if it cannot start from its main file as that lies."""

    folders: tuple[PurePosixPath, ...] = ()  # of the submission, to import from
    package: str = ""  # that the main file is in
    outer_package: str = ""  # a folder to put everything in, where the submission itself is the package


class Conventions:
    links_by_type_names = (
        False  # files find each other by the types that they define, and any may have `main`
    )
    package_main = ""  # the stem of the file that a folder starts from
    package_file = ""  # the stem of the file that stands for its folder
    least_address_space_bytes = 0  # other judges limit that, and not the memory in use

    def outline(self, source: SourceText) -> Outline:
        pattern = _SCRIPT_DECLARATION if source.is_script else _DECLARATION
        return Outline(frozenset(pattern.findall(source.code)) - {"main"})

    def imported_modules(self, text: str) -> list[str]:
        """Returns those that are not the standard library's."""
        return []

    def asks_for(self, user: SourceText, source: SourceText) -> bool:
        """Says whether `user` needs `source` to have just the file name that it has."""
        return user.uses(source)

    def as_utf8(self, text: str) -> str:
        """Corrects what the text says of its own encoding."""
        return text

    def files_nearby(self, text: str, folder: Path, config: Config) -> Iterator[Path]:
        """Yields the files outside a setter's program that this text of it names."""
        return iter(())

    def layout(self, start: SourceText, sources: Sequence[SourceText], own_name: str) -> Layout | None:
        """`own_name` is that of the folder or zip that holds the submission."""
        return None

    def built_stem(self, source: SourceText, is_start: bool) -> str:
        """Returns the name, without its extension, under which the file can be built."""
        return source.path.stem

    def with_includes_found(
        self, sources: list[SourceText], names: Mapping[PurePosixPath, str]
    ) -> list[SourceText]:
        """`names` has each file's name in the build."""
        return sources

    def starting(
        self, entry: str, sources: Sequence[SourceText], layout: Layout | None, root: PurePosixPath
    ) -> tuple[str, list[SourceFile]]:
        """Returns the file to start from, and the judge's own files that the program needs."""
        return entry, []

    def before_build(self, files: list[SourceFile], entry: str) -> tuple[list[SourceFile], str]:
        """Returns the files and the entry under names that the compiler takes."""
        return files, entry

    def build_folders(self, command: Words) -> Words:
        """Returns the folders that must exist before the command runs."""
        return ()

    def built_entry(self, folder: Path, entry: str, command: Words) -> str:
        """Returns what `{entry}` is after the build. Raises LookupError, with a message for the student."""
        return entry

    def with_packages(self, language: Language, packages: Sequence[str]) -> Language:
        """Returns the language with the libraries that a problem allows, if they are this language's."""
        return language

    def linked(self, joined: Joined, program: Program, exercise: Exercise) -> Joined:
        """Adds the exercise's libraries, and whatever checks the student's `program` for leaks."""
        return joined

    def warm_server(self) -> tuple[list[SourceFile], str]:
        """Returns the sources, and the entry, of what keeps a runtime running for many tests."""
        return [], ""

    def may_reuse_runtime(self, build: Path) -> bool:
        """Says whether a built program surely acts in a reused runtime as it does in a fresh one."""
        return False

    def screening_program(self, program: Program) -> Program | None:
        """Returns a program that tries this one on many inputs in one process, if that saves time."""
        return None

    def portable_commands(self, program: Program, language: Language) -> tuple[str, list[str]] | None:
        """Returns shell text that builds it, and the words that run it from `$here`, on another judge."""
        return None

    def for_other_judges(self, files: dict[str, bytes], entry: str) -> tuple[dict[str, bytes], str]:
        """Returns the sources, and the name that the entry needs for other tools to find it."""
        return files, entry
