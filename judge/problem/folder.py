"""What a problem keeps in files: statements, references and tests."""

import os
import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from judge.files.archives import is_junk, read_files
from judge.files.text import natural_key
from judge.model.config import Encodings
from judge.model.errors import Errors, Location, ProblemError, SubmissionError
from judge.model.problem import InvalidInput, StoredTest
from judge.model.program import ProgramRef, SourceFile

# Files that may lie among programs without being one.
_NOT_PROGRAMS = frozenset(".md .txt .pdf .yaml .yml .in .ans .out .h .hpp .o .class .pyc .exe .bak".split())
_NOTES = (".md", ".pdf", ".yaml", ".yml", ".png", ".jpg", ".svg", ".desc", ".hint", ".interaction")
_ROLES = dict.fromkeys(("in", "input", "inputs"), "input")
_ROLES |= dict.fromkeys(("ans", "answer", "answers", "out", "output", "outputs", "expected", "sol"), "answer")
_ROLE_WORD = re.compile(rf"(?<![a-z])({'|'.join(_ROLES)})(?![a-z])", re.IGNORECASE)
_ROLE_PREFIX = re.compile(r"(?i)^(?:input|output)[-_]?(?=[0-9])")
_MISPLACED = {
    r"samples?|examples?": "samples/",
    r"tests?|test[-_]?(cases|data)|secret|.*\.in": "tests/",
    r"references?(\.\w+)?": "reference/",
}
_PAIRS = "Name a test NAME.in with NAME.ans or NAME.out, or input1.txt with output1.txt."


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    """Directory entries know their kind, which saves several system calls for each test."""
    try:
        entries = list(os.scandir(folder)) if folder.is_dir() else []
    except OSError as cause:
        raise ProblemError(f"cannot list this folder: {cause.strerror}", Location(str(folder))) from None
    return [entry for entry in entries if not is_junk(entry.name) and not entry.name.endswith("~")]


def _children(folder: Path) -> list[Path]:
    names = [entry.name for entry in _entries(folder)]
    return [folder / name for name in sorted(names, key=lambda name: (natural_key(name), name))]


def _inside(path: Path, root: Path) -> Path:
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
            found.setdefault(match[1] or "en", _inside(path, root))
    return dict(sorted(found.items(), key=lambda pair: pair[0] != "en"))


def read_starter(root: Path, encodings: Encodings) -> tuple[SourceFile, ...]:
    folder = _inside(root / "starter", root)
    try:
        return tuple(read_files(folder, encodings)) if _children(folder) else ()
    except SubmissionError as error:
        raise ProblemError(error.message, Location(str(folder)), error.hint) from None


def programs_in(folder: Path) -> list[Path]:
    def is_program(path: Path) -> bool:
        if path.is_dir():
            return bool(_children(path))
        name = PurePosixPath(path.name.lower())
        suffix = PurePosixPath(name.stem).suffix if name.suffix == ".txt" else name.suffix  # main.cpp.txt
        return bool(suffix) and suffix not in _NOT_PROGRAMS

    return list(filter(is_program, _children(folder)))


def find_references(root: Path) -> tuple[ProgramRef, ...]:
    """The one that makes the answers comes first."""
    folder = _inside(root / "reference", root)
    paths = [_inside(path, root) for path in programs_in(folder)]
    paths.sort(key=lambda path: path.name.lower().partition(".")[0] != "main")
    if len(paths) > 1 and paths[0].name.lower().partition(".")[0] != "main":
        hint = f'Rename one, say "{paths[0].name}" to "main{paths[0].suffix}". The others must agree.'
        raise ProblemError("it is not clear which reference makes the answers", Location(str(folder)), hint)
    return tuple(ProgramRef(path, trusted=True) for path in paths)


def _files(folder: Path, root: Path) -> list[tuple[str, Path]]:
    """Each file's name under `folder`, and its path."""
    files = []
    for entry in sorted(_entries(_inside(folder, root)), key=lambda entry: entry.name):
        path, name = folder / entry.name, entry.name.lower()
        if _inside(path, root).is_dir() if entry.is_symlink() else entry.is_dir():
            if entry.is_symlink() and any(path.samefile(parent) for parent in path.parents):
                raise ProblemError("this link leads back to a folder that holds it", Location(str(path)))
            files += [(f"{entry.name}/{inner}", file) for inner, file in _files(path, root)]
        elif not name.endswith(_NOTES) and not name.startswith("readme"):
            files.append((entry.name, path))
    return files


def _role_and_name(relative: str) -> tuple[str, str]:
    """Whether a file is an input or an answer, and the name that it shares with its partner."""
    *folders, name = relative.split("/")
    role = next((_ROLES[part.lower()] for part in folders if part.lower() in _ROLES), "")
    folders = [part for part in folders if part.lower() not in _ROLES]
    name = name[:-4] if name.lower().endswith(".txt") else name
    stem, dot, suffix = name.rpartition(".")
    if dot and (suffix.lower() in _ROLES or suffix == "a"):
        role, name = _ROLES.get(suffix.lower(), "answer"), stem
        name = _ROLE_PREFIX.sub("", name)  # input1.in with output1.out
    elif word := _ROLE_WORD.search(name):
        role = _ROLES[word[1].lower()]
        name = (name[: word.start()].rstrip("-_. ") + name[word.end() :]).strip("-_. ")
    elif name.isdigit():  # Polygon's 01 and 01.a
        role = role or "input"
    return role, "/".join(filter(None, [*folders, name])) or "1"


def folders_of_tests(root: Path) -> list[str]:
    folders = [entry for entry in _entries(root / "tests") if entry.is_dir() and _entries(Path(entry))]
    return sorted((entry.name for entry in folders), key=natural_key)


def find_invalid_inputs(root: Path) -> tuple[InvalidInput, ...]:
    """The second name is that of ICPC packages."""
    files = [file for name in ("invalid", "invalid_input") for file in _files(root / name, root)]
    return tuple(InvalidInput(path) for name, path in files if _role_and_name(name)[0] != "answer")


def find_tests(root: Path, groups: Collection[str], needs_answers: bool) -> tuple[StoredTest, ...]:
    """Samples first, each folder in natural order. A test under tests/GROUP/ belongs to that group."""
    tests = []
    with Errors() as errors:
        for folder, prefix in ((root / "samples", "sample"), (root / "tests", "tests")):
            pairs = _pairs(folder, root, errors)
            for name in sorted(pairs, key=natural_key):
                input, answer = pairs[name].get("input"), pairs[name].get("answer")
                homes = tuple(group for group in groups if name.startswith(f"{group}/"))
                if input is None:
                    errors.add(ProblemError("this answer has no input", Location(str(answer)), _PAIRS))
                elif answer is None and needs_answers:
                    hint = f"Add a reference solution as reference/main.py, or the answer. {_PAIRS}"
                    errors.add(ProblemError("this input has no answer", Location(str(input)), hint))
                else:
                    tests.append(StoredTest(f"{prefix}/{name}", input, answer, prefix == "sample", homes))
    return tuple(tests)


def _pairs(folder: Path, root: Path, errors: Errors) -> dict[str, dict[str, Path]]:
    """Each test's files, by their role."""
    pairs: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    for relative, path in _files(folder, root):
        role, name = _role_and_name(relative)
        if not role:
            message = "cannot tell whether this is an input or an answer"
            errors.add(ProblemError(message, Location(str(path)), _PAIRS))
        elif (rival := pairs[name].setdefault(role, path)) is not path:
            hint = f'The other is "{rival.name}". Keep one.'
            errors.add(ProblemError(f'the test "{name}" has two {role}s', Location(str(path)), hint))
    return pairs
