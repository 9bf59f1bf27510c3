"""What a problem keeps in files: statements, references and starter files."""

import os
import re
from enum import Enum, auto
from pathlib import Path, PurePosixPath

from judge.files.archives import is_junk, read_files
from judge.files.text import natural_key
from judge.model.config import Encodings
from judge.model.errors import Location, ProblemError, SubmissionError
from judge.model.program import ProgramRef, SourceFile

# Files that may lie among programs without being one.
_NOT_PROGRAMS = frozenset(".md .txt .pdf .yaml .yml .in .ans .out .h .hpp .o .class .pyc .exe .bak".split())
_MISPLACED = {
    r"samples?|examples?": "samples/",
    r"tests?|test[-_]?(cases|data)|secret|.*\.in": "tests/",
    r"references?(\.\w+)?": "reference/",
}
_HEADERS = (".h", ".hpp")


class ProgramKind(Enum):
    """What a solution is, which decides which files in a folder belong together."""

    WHOLE = auto()
    FUNCTION = auto()
    CLASS = auto()
    UNDER_UNIT_TESTS = auto()


def entries_of(folder: Path) -> list[os.DirEntry[str]]:
    """Directory entries know their kind, which saves several system calls for each test."""
    try:
        entries = list(os.scandir(folder)) if folder.is_dir() else []
    except OSError as cause:
        raise ProblemError(f"cannot list this folder: {cause.strerror}", Location(str(folder))) from None
    return [entry for entry in entries if not is_junk(entry.name) and not entry.name.endswith("~")]


def _children(folder: Path) -> list[Path]:
    names = [entry.name for entry in entries_of(folder)]
    return [folder / name for name in sorted(names, key=lambda name: (natural_key(name), name))]


def checked_link(path: Path, root: Path) -> Path:
    """Reports show these files, so a link must not bring in one from elsewhere."""
    if path.is_symlink() and not (path.exists() and path.resolve().is_relative_to(root.resolve())):
        hint = "Copy the file into the problem folder."
        raise ProblemError(
            "this link does not lead to a file in the problem folder", Location(str(path)), hint
        )
    return path


def misplaced(root: Path) -> dict[str, Path]:
    """Returns what looks meant for the judge but is not where it looks, each under a note that says so."""
    notes = {}
    for path in _children(root):
        name = path.name.lower()
        for pattern, place in _MISPLACED.items():
            if re.fullmatch(pattern, name) and f"{path.name}/" != place:
                notes[f'"{path.name}" is not used: the judge looks in {place}'] = path
    return notes


def find_statements(root: Path) -> dict[str, Path]:
    """By language, English first. `statement.md` counts as English, and Markdown comes before LaTeX."""
    found: dict[str, Path] = {}
    for path in sorted(_children(root), key=lambda path: path.suffix.lower() != ".md"):
        if match := re.fullmatch(
            r"(?:statement|problem(?=.*\.tex))(?:\.([\w-]+))?\.(?:md|tex)", path.name, re.IGNORECASE
        ):
            found.setdefault(match[1] or "en", checked_link(path, root))
    return dict(sorted(found.items(), key=lambda pair: pair[0] != "en"))


def read_starter(root: Path, encodings: Encodings) -> tuple[SourceFile, ...]:
    folder = checked_link(root / "starter", root)
    try:
        return tuple(read_files(folder, encodings)) if _children(folder) else ()
    except SubmissionError as error:
        raise ProblemError(error.message, Location(str(folder)), error.hint) from None


def programs_in(folder: Path, with_headers: bool = False) -> list[Path]:
    """With `with_headers`, a header is a program too, unless a source has its name."""

    def is_program(path: Path) -> bool:
        if path.is_dir():
            return bool(_children(path))
        name = PurePosixPath(path.name.lower())
        suffix = PurePosixPath(name.stem).suffix if name.suffix == ".txt" else name.suffix  # main.cpp.txt
        return bool(suffix) and suffix not in _NOT_PROGRAMS

    paths = _children(folder)
    stems = {path.stem for path in paths if is_program(path)}
    return [
        path
        for path in paths
        if is_program(path) or (with_headers and path.suffix in _HEADERS and path.stem not in stems)
    ]


def find_references(root: Path, kind: ProgramKind) -> tuple[ProgramRef, ...]:
    """The one that makes the answers comes first."""
    folder = checked_link(root / "reference", root)
    paths = [checked_link(path, root) for path in programs_in(folder)]
    paths.sort(key=lambda path: not _is_main(path))
    if programs_in(folder, with_headers=True) and _is_one_program(paths, kind):
        return (ProgramRef(folder, trusted=True),)
    if len(paths) > 1 and not _is_main(paths[0]):
        hint = f'Rename one, say "{paths[0].name}" to "main{paths[0].suffix}". The others must agree.'
        raise ProblemError("it is not clear which reference makes the answers", Location(str(folder)), hint)
    return tuple(ProgramRef(path, trusted=True) for path in paths)


def _is_main(path: Path) -> bool:
    return path.name.lower().partition(".")[0] == "main"


def _is_one_program(paths: list[Path], kind: ProgramKind) -> bool:
    """Says whether reference/ itself is the reference. Its files then keep the names that others import."""
    if kind is ProgramKind.UNDER_UNIT_TESTS:
        return not (paths and paths[0].is_dir() and _is_main(paths[0]))
    if kind is ProgramKind.CLASS and len(paths) > 1:
        return not _is_main(paths[0]) and len({path.suffix for path in paths}) == 1
    return kind is not ProgramKind.WHOLE and not paths
