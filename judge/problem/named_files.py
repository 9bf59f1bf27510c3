"""The files that problem.yaml names for a program's working folder: provided ones, drivers and libraries."""

import re
import zipfile
from collections.abc import Collection, Sequence
from io import BytesIO
from pathlib import Path

from judge.files.archives import read_files
from judge.files.text import clean_if_text, decode, read_limited
from judge.files.yaml import Node
from judge.model.config import Encodings
from judge.model.errors import ProblemError, SubmissionError
from judge.model.exercise import Libraries
from judge.model.limits import MIB
from judge.model.program import SourceFile
from judge.problem.folder import programs_in
from judge.problem.options import path_inside

_PRIVATE = ("reference", "tests", "solutions")  # folders of a problem that hold its answers
_MAX_JAR_BYTES = 32 * MIB


def _files(node: Node, root: Path, encodings: Encodings) -> list[SourceFile]:
    """Named as they would be after a copy of the file, or of the whole folder, to the working folder."""
    path = path_inside(node, node.text(), root)
    try:
        files = read_files(path, encodings)
    except SubmissionError as error:
        raise node.error(error.message, error.hint) from None
    if not files:
        raise node.error(f'there are no files in "{node.text()}"')
    return [SourceFile(f"{path.name}/{file.name}", file.data) for file in files] if path.is_dir() else files


def read_named_files(nodes: Sequence[Node], root: Path, encodings: Encodings) -> tuple[SourceFile, ...]:
    found: dict[str, SourceFile] = {}
    for node in nodes:
        for file in _files(node, root, encodings):
            if file.name in found:
                raise node.error(f'two of these files are named "{file.name}"', "Keep one, or rename one.")
            found[file.name] = SourceFile(file.name, clean_if_text(file.data))
    return tuple(found.values())


def read_driver(node: Node, root: Path, encodings: Encodings) -> SourceFile:
    if isinstance(node.value, list) or path_inside(node, node.text(), root).is_dir():
        raise node.error("a driver is one source file", 'List the files that it needs under "provide".')
    file = _files(node, root, encodings)[0]
    return SourceFile(file.name, decode(file.data, encodings)[0].encode())


def read_provided(
    nodes: Sequence[Node], root: Path, hidden_tests: Collection[str], encodings: Encodings
) -> tuple[SourceFile, ...]:
    for node in nodes:
        path = path_inside(node, node.text(), root).resolve()
        hidden = [(root / name).resolve() for name in hidden_tests]
        if _holds_answers(path, root) or any(
            path.is_relative_to(each) or each.is_relative_to(path) for each in hidden
        ):
            hint = "Students can read what is provided. Put what they need in another folder."
            raise node.error(f'"{node.text()}" would give the answers away', hint)
    return read_named_files(nodes, root, encodings)


def _holds_answers(path: Path, root: Path) -> bool:
    """A header or a data file may lie beside the reference."""
    first, *rest = path.relative_to(root.resolve()).parts
    if first == "reference" and rest:
        programs = programs_in(root / first) or programs_in(root / first, with_headers=True)
        return any(map(path.samefile, programs))
    return first in _PRIVATE


def read_libraries(nodes: Sequence[Node], root: Path) -> tuple[Libraries, tuple[str, ...]]:
    """Returns them, and the path of each jar in the problem folder."""
    jars, system = dict[str, SourceFile](), []
    for node in nodes:
        name = node.text()
        if (
            re.fullmatch(r"(-l)?\w[\w+.-]*", name)
            and not name.endswith(".jar")
            and not (root / name).is_dir()
        ):
            system.append(name.removeprefix("-l"))
            continue
        path = path_inside(node, name.removesuffix("/*.jar").removesuffix("/*"), root)
        paths = sorted(path.glob("*.jar")) if path.is_dir() else [path]
        if not paths:
            raise node.error(
                f'there is no jar in "{name}"', "List jars, folders of jars, or names such as gmp."
            )
        jars |= {each.relative_to(root).as_posix(): _jar(node, each, root) for each in paths}
    return Libraries(tuple(jars.values()), tuple(dict.fromkeys(system))), tuple(jars)


def _jar(node: Node, path: Path, root: Path) -> SourceFile:
    data = read_limited(path_inside(node, str(path.relative_to(root)), root), _MAX_JAR_BYTES, ProblemError)
    try:
        zipfile.ZipFile(BytesIO(data))
    except zipfile.BadZipFile:
        hint = 'Download it again. List a source or a header under "provide".'
        raise node.error(f'"{path.name}" is not a jar', hint) from None
    return SourceFile(path.name, data)
