"""What the languages share in joining a student's program with a driver or a launcher."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath

from judge.languages.language import Language
from judge.languages.source_text import code_only
from judge.model.exercise import Exercise
from judge.model.program import BuildRules, Program, SourceFile


@dataclass(frozen=True, slots=True)
class Joined:
    program: Program  # its entry is still the student's file
    start: str = ""  # the file to start from instead
    driver: str = ""  # the driver's name among the files
    end_mark: str = ""  # what the driver writes to standard error once it has run to its end
    parts: tuple[Joined, ...] = ()  # built first, each by itself
    rules: BuildRules = BuildRules()  # noqa: RUF009
    flags: tuple[str, ...] | None = None  # None: the exercise's
    generated: tuple[str, ...] = ()  # the files that the judge wrote for this program
    doubt: str = ""  # how the way it is joined could fail a right program


@dataclass(frozen=True, slots=True)
class JoinedTests:
    """A program with unit tests, and what runs them. The rest is as in `UnitSuite`."""

    joined: Joined
    language: Language
    targets: tuple[str, ...] = ()
    sent_files: tuple[SourceFile, ...] = ()
    renamed: tuple[tuple[str, str], ...] = ()
    doubt: str = ""


def part_of(
    language: str, files: Sequence[SourceFile], rules: BuildRules, flags: Sequence[str] = ()
) -> Joined:
    """Returns a build of just these files, which starts in the first."""
    entry = files[0].name if files else ""
    return Joined(Program(entry, language, tuple(files), entry), rules=rules, flags=tuple(flags))


@cache
def bundled_file(path: Path, name: str = "") -> SourceFile:
    return SourceFile(name or path.name, path.read_bytes())


def free_name(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name = str(PurePosixPath(name).with_stem(PurePosixPath(name).stem + "_"))
    return name


def with_free_name(driver: SourceFile, program: Program) -> SourceFile:
    return replace(driver, name=free_name(driver.name, {file.name for file in program.files}))


def with_entry_named(program: Program, name: str) -> Program:
    files = (replace(file, name=name) if file.name == program.entry else file for file in program.files)
    return replace(program, files=tuple(files), entry=name)


def with_files(program: Program, *files: SourceFile) -> Program:
    """Adds the files, each in place of any that has its name."""
    return replace(program, files=tuple({file.name: file for file in (*program.files, *files)}.values()))


def without_provided(program: Program, exercise: Exercise) -> Program:
    """Each provided file replaces a student's of its name, unless that is the program."""
    given = {file.name for file in exercise.provided}
    if program.entry in given:
        program = with_entry_named(program, free_name(program.entry, given))
    files = tuple(file for file in program.files if file.name not in given)
    return replace(program, files=files, spare_names=program.spare_names - given)


def launcher_file(name: str, source: Path, last_line: str) -> SourceFile:
    return SourceFile(name, source.read_bytes() + f"\n{last_line}\n".encode())


def inserted(text: str, additions: dict[int, str]) -> str:
    """Puts each addition at its offset. None may hold a line break, so that every line keeps its number."""
    for offset in sorted(additions, reverse=True):
        text = text[:offset] + additions[offset] + text[offset:]
    return text


def renamed(text: str, name: str, new_name: str) -> str:
    """Changes a name everywhere but in comments and literals."""
    for found in reversed(list(re.finditer(rf"(?<![\w$]){re.escape(name)}(?![\w$])", code_only(text)))):
        text = text[: found.start()] + new_name + text[found.end() :]
    return text


def end_of_block(code: str, start: int) -> int:
    """Returns the offset of the brace that closes the one just before `start`."""
    depth = 1
    for brace in re.finditer(r"[{}]", code[start:]):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return start + brace.start()
    return len(code)
