"""What the languages share in joining a student's program with a driver or a launcher."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from judge.languages.source_text import code_only
from judge.model.program import Program, SourceFile


@dataclass(frozen=True, slots=True)
class Joined:
    program: Program  # its entry is still the student's file
    start: str = ""  # the file to start from instead
    driver: str = ""  # the driver's name among the files
    end_mark: str = ""  # what the driver writes to standard error once it has run to its end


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
