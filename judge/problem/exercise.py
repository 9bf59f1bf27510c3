"""The keys of problem.yaml that set an exercise: its function, drivers, provided files and languages."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from judge.files.archives import read_files
from judge.files.text import clean_test_data, decode
from judge.files.yaml import Node
from judge.model.checker import Checker
from judge.model.config import Encodings
from judge.model.errors import ProblemError, SubmissionError
from judge.model.exercise import Exercise, LanguageRule, base_language
from judge.model.program import SourceFile
from judge.problem.folder import find_references
from judge.problem.keys import LANGUAGE_RULE_KEYS, LANGUAGE_RULES_HINT, PROMPTS
from judge.problem.options import path_inside, read_words

if TYPE_CHECKING:
    from judge.fields.block import Spec

_FORBIDDEN_NAME = re.compile(r"[\w$]+(?:(?:\.|::|/|-|\+\+\.)[\w$]+)*")
_PRIVATE = ("reference", "tests", "solutions")  # folders of a problem that hold its answers


def read_exercise(
    keys: dict[str, Node], root: Path, spec: "Spec | None", checker: Checker, encodings: Encodings
) -> Exercise:
    drivers = _by_language(keys["driver"]) if "driver" in keys else {}
    languages = _languages(keys["languages"]) if "languages" in keys else {}
    provided = keys["provide"].items() if "provide" in keys else []
    for name, node in drivers.items():
        if languages and name not in languages:
            hint = 'Add it to "languages", or remove its driver.'
            raise ProblemError(f'"{name}" has a driver, but is not allowed', node.key_location, hint)
    for name, node in languages.items():
        if drivers and name not in drivers and base_language(name) not in drivers:
            hint = 'Add one under "driver", or remove the language.'
            raise ProblemError(f'"{name}" is allowed, but has no driver', node.key_location, hint)
    function = None
    if "function" in keys:
        from judge.problem.function import read_function

        function = read_function(keys, spec, checker)
    exercise = Exercise(
        function=function,
        drivers={name: _driver(node, root, encodings) for name, node in drivers.items()},
        provided=_provided(provided, root, encodings),
        languages={name: _language_rule(node) for name, node in languages.items()},
        ignore_prompts="prompts" in keys and keys["prompts"].choice(PROMPTS, "setting") == "ignore",
        packages=_packages(keys["packages"]) if "packages" in keys else (),
        paths=tuple(dict.fromkeys(node.text() for node in (*drivers.values(), *provided))),
        named_at=tuple(
            (name, node.key_location or node.location) for name, node in (drivers | languages).items()
        ),
    )
    for name, driver in exercise.drivers.items():
        if any(file.name == driver.name for file in exercise.provided):
            raise drivers[name].error("this driver is also provided", 'Remove it from "provide".')
    return exercise


def _packages(node: Node) -> tuple[str, ...]:
    for item in node.items():
        if not item.text().isidentifier():
            hint = "Name each as a program imports it, with no version: [numpy, sklearn]."
            raise item.error(f'"{item.text()}" cannot be imported', hint)
    return tuple(dict.fromkeys(name for name in node.texts() if name not in sys.stdlib_module_names))


def _by_language(node: Node) -> dict[str, Node]:
    if not (isinstance(node.value, dict) and node.value):
        raise node.error("a driver is given for each language", "Write {python: driver.py, c: driver.c}.")
    return node.value


def _languages(node: Node) -> dict[str, Node]:
    """A list may mix plain ids with ids that have rules."""
    found: dict[str, Node] = {}
    for item in node.items():
        if isinstance(item.value, str) and "," in item.value:
            raise item.error("a list needs brackets", f"Write [{item.value}].")
        found |= item.value if isinstance(item.value, dict) else {item.text(): _no_rules(item)}
    if not found:
        raise node.error("no language is allowed", "List some, as in [c, python], or remove this key.")
    return found


def _no_rules(item: Node) -> Node:
    return Node(None, item.location, item.location)


def _language_rule(node: Node) -> LanguageRule:
    if isinstance(node.value, str | list):
        raise node.error('expected "flags" or "forbid" here', LANGUAGE_RULES_HINT)
    keys = {key: one for key, one in node.mapping(LANGUAGE_RULE_KEYS).items() if one.value is not None}
    flags = read_words(keys["flags"]) if "flags" in keys else []
    if flags and not flags[0].startswith("-"):
        raise keys["flags"].error(f'"{flags[0]}" is not a flag', "Write [-std=c90, -Wall], with no compiler.")
    forbid = []
    for item in keys["forbid"].items() if "forbid" in keys else []:
        name = item.text().removesuffix("()").strip("<>").removeprefix(".")
        if not _FORBIDDEN_NAME.fullmatch(name):
            hint = "List names one by one, as in [sorted, heapq, Arrays.sort, string.h]."
            raise item.error(f'"{item.text()}" is not a name', hint)
        forbid.append(name)
    return LanguageRule(tuple(flags), tuple(forbid))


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


def _driver(node: Node, root: Path, encodings: Encodings) -> SourceFile:
    if isinstance(node.value, list) or path_inside(node, node.text(), root).is_dir():
        raise node.error("a driver is one source file", 'List the files that it needs under "provide".')
    file = _files(node, root, encodings)[0]
    return SourceFile(file.name, decode(file.data, encodings)[0].encode())


def _provided(nodes: list[Node], root: Path, encodings: Encodings) -> tuple[SourceFile, ...]:
    found: dict[str, SourceFile] = {}
    for node in nodes:
        if _holds_answers(path_inside(node, node.text(), root), root):
            hint = "Students can read what is provided. Put what they need in another folder."
            raise node.error(f'"{node.text()}" would give the answers away', hint)
        for file in _files(node, root, encodings):
            if file.name in found:
                raise node.error(f'two provided files are named "{file.name}"', "Keep one, or rename one.")
            found[file.name] = SourceFile(file.name, _as_saved_anywhere(file.data))
    return tuple(found.values())


def _holds_answers(path: Path, root: Path) -> bool:
    """A header or a data file may lie beside the reference."""
    first, *rest = path.resolve().relative_to(root.resolve()).parts
    if first == "reference" and rest:
        return any(path.samefile(reference.path) for reference in find_references(root))
    return first in _PRIVATE


def _as_saved_anywhere(data: bytes) -> bytes:
    """Text is cleaned as a test is. Other data must keep every byte."""
    is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return clean_test_data(data) if is_utf16 or not re.search(rb"[\0-\x08\x0e-\x1a]", data) else data
