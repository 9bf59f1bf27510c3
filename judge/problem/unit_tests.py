"""The `unit_tests` of problem.yaml, and the list of them that a handout has in place of a reference."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from judge.files.archives import list_folder
from judge.files.text import decode
from judge.files.yaml import Node, read_yaml, to_yaml
from judge.languages.homes import unit_testing_of
from judge.languages.language import Language, bundled_languages
from judge.model.config import Encodings
from judge.model.errors import ProblemError
from judge.model.exercise import UNIT_TEST_LANGUAGES, ListedTest, UnitTests
from judge.model.program import ProgramRef, SourceFile
from judge.problem.keys import DISABLED, UNIT_TEST_KEYS
from judge.problem.named_files import read_named_files
from judge.problem.options import is_set_to, path_inside

LIST_FILE = "unit_tests.lock.yaml"
_EXAMPLE = "Write `unit_tests: {public: [test_basic.py], hidden: [test_more.py]}`."


def read_unit_tests(
    node: Node, root: Path, references: Sequence[ProgramRef], encodings: Encodings
) -> UnitTests:
    if not isinstance(node.value, dict):
        raise node.error("it is not clear whether these tests are public or hidden", _EXAMPLE)
    keys = {key: one for key, one in node.mapping(UNIT_TEST_KEYS).items() if one.value is not None}
    public, hidden = (keys[key].items() if key in keys else [] for key in ("public", "hidden"))
    if not (public or hidden):
        raise node.error("no file of tests is listed", _EXAMPLE)
    _check_apart(public, hidden, root)
    public_files, hidden_files = (_files(nodes, root, encodings) for nodes in (public, hidden))
    language = _language(node, (*public_files, *hidden_files))
    for key, files in (("public", public_files), ("hidden", hidden_files)):
        if files and not any(map(unit_testing_of(language).holds_tests, files)):
            raise keys[key].error("none of these files holds a test", 'List other files under "provide".')
    if shared := {file.name for file in public_files} & {file.name for file in hidden_files}:
        raise keys["hidden"].error(f'a public file is also named "{min(shared)}"', "Rename one.")
    listed: tuple[ListedTest, ...] = ()
    if references:
        expected = _expected_files(references[0].path, (*public_files, *hidden_files))
    elif (root / LIST_FILE).is_file() and not hidden:
        expected, listed = _read_list(read_yaml(root / LIST_FILE, encodings))
    else:
        hint = "Put a solution in reference/, in files with the names that the tests import."
        raise ProblemError("unit tests need a reference", node.key_location, hint)
    return UnitTests(
        language.id,
        public_files,
        hidden_files,
        expected,
        run_disabled=is_set_to(keys, "disabled", DISABLED),
        public_paths=tuple(item.text() for item in public),
        hidden_paths=tuple(item.text() for item in hidden),
        listed=listed,
    )


def _check_apart(public: Sequence[Node], hidden: Sequence[Node], root: Path) -> None:
    """Students get what is public, so it may hold neither a hidden test nor a solution."""
    private = {path_inside(node, node.text(), root).resolve(): node.text() for node in hidden}
    private |= {(root / name).resolve(): f"{name}/" for name in ("reference", "solutions")}
    for node in public:
        path = path_inside(node, node.text(), root).resolve()
        for other, name in private.items():
            if path.is_relative_to(other) or other.is_relative_to(path):
                hint = "List the public files one by one, or give them a folder of their own."
                raise node.error(f'"{node.text()}" is public, and would give "{name}" away', hint)


def _files(nodes: Sequence[Node], root: Path, encodings: Encodings) -> tuple[SourceFile, ...]:
    suffixes = tuple(suffix for each in _languages() for suffix in (*each.extensions, *each.headers))
    return tuple(
        SourceFile(file.name, decode(file.data, encodings)[0].encode())
        if file.name.endswith(suffixes)
        else file
        for file in read_named_files(nodes, root, encodings)
    )


def _languages() -> list[Language]:
    return [bundled_languages()[name] for name in UNIT_TEST_LANGUAGES]


def _language(node: Node, files: Sequence[SourceFile]) -> Language:
    found = [each for each in _languages() if any(map(unit_testing_of(each).holds_tests, files))]
    if not found:
        hint = "The judge runs pytest, unittest, JUnit 4 and 5, Catch2 and GoogleTest."
        raise node.error("none of these files holds a test", hint)
    if len(found) > 1:
        names = " and ".join(each.name for each in found)
        raise node.error(f"there are tests in {names}", "Make a problem for each language.")
    return found[0]


def _expected_files(reference: Path, tests: Sequence[SourceFile]) -> tuple[str, ...]:
    """Returns the reference's files that the tests name, or all if they name none."""
    names = [entry.name for entry in list_folder(reference)] if reference.is_dir() else [reference.name]
    words = {word for file in tests for word in re.findall(r"\w+", file.data.decode(errors="replace"))}

    def is_named(name: str) -> bool:
        path = PurePosixPath(name)
        return words.issuperset(
            re.findall(r"\w+", path.parent.name if path.stem == "__init__" else path.stem)
        )

    return tuple(filter(is_named, names)) or tuple(names)


def list_as_yaml(expected_files: Iterable[str], tests: Iterable[ListedTest]) -> str:
    listed = [{"key": test.key, "name": test.name, "weight": f"{test.weight:g}"} for test in tests]
    return to_yaml({"files": list(expected_files), "tests": listed})


def _read_list(document: Node) -> tuple[tuple[str, ...], tuple[ListedTest, ...]]:
    keys = document.mapping(required=("files", "tests"))
    tests = (item.mapping(required=("key", "name", "weight")) for item in keys["tests"].items())
    return keys["files"].texts(), tuple(
        ListedTest(test["key"].text(), test["name"].text(), weight=test["weight"].number()) for test in tests
    )
