"""The keys of problem.yaml that set an exercise: its function, drivers, provided files and languages."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from judge.files.yaml import Node
from judge.model.checker import Checker
from judge.model.config import Encodings
from judge.model.errors import ProblemError
from judge.model.exercise import Exercise, Function, LanguageRule, UnitTests, base_language
from judge.model.problem import StoredTest
from judge.problem.command_line import read_command_line
from judge.problem.keys import LANGUAGE_RULE_KEYS, LANGUAGE_RULES_HINT, LEAKS, PROMPTS
from judge.problem.named_files import read_driver, read_libraries, read_provided
from judge.problem.options import is_set_to, read_words

if TYPE_CHECKING:
    from judge.fields.block import Spec

_FORBIDDEN_NAME = re.compile(r"[\w$]+(?:(?:\.|::|/|-|\+\+\.)[\w$]+)*")


def read_exercise(
    keys: dict[str, Node],
    root: Path,
    spec: "Spec | None",
    checker: Checker,
    tests: Sequence[StoredTest],
    unit_tests: UnitTests | None,
    encodings: Encodings,
) -> Exercise:
    drivers = _by_language(keys["driver"]) if "driver" in keys else {}
    languages = _languages(keys["languages"]) if "languages" in keys else {}
    provided = keys["provide"].items() if "provide" in keys else []
    _check_each_has_a_driver(languages, drivers)
    libraries, jar_paths = read_libraries(keys["libraries"].items() if "libraries" in keys else [], root)
    exercise = Exercise(
        function=_function(keys, spec, checker, tests),
        drivers={name: read_driver(node, root, encodings) for name, node in drivers.items()},
        provided=read_provided(provided, root, unit_tests.hidden_paths if unit_tests else (), encodings),
        languages={name: _language_rule(node) for name, node in languages.items()},
        ignore_prompts=is_set_to(keys, "prompts", PROMPTS),
        packages=_packages(keys["packages"]) if "packages" in keys else (),
        paths=(*dict.fromkeys(node.text() for node in (*drivers.values(), *provided)), *jar_paths),
        command_line=read_command_line(keys, spec),
        has_test_files=any(test.files for test in tests),
        unit_tests=unit_tests,
        libraries=libraries,
        named_at=tuple(
            (name, node.key_location or node.location) for name, node in (drivers | languages).items()
        ),
    )
    for name, driver in exercise.drivers.items():
        if any(file.name == driver.name for file in exercise.provided):
            raise drivers[name].error("this driver is also provided", 'Remove it from "provide".')
    if exercise.has_test_files and (checker.interactor or checker.passes > 1):
        key = "interactor" if checker.interactor else "passes"
        hint = 'List files that every test needs under "provide".'
        raise ProblemError(
            f'a test with a folder NAME.files does not go with "{key}"', keys[key].key_location, hint
        )
    return _with_memory_rules(exercise, keys)


def _check_each_has_a_driver(languages: dict[str, Node], drivers: dict[str, Node]) -> None:
    for name, node in drivers.items():
        if languages and name not in languages:
            hint = 'Add it to "languages", or remove its driver.'
            raise ProblemError(f'"{name}" has a driver, but is not allowed', node.key_location, hint)
    for name, node in languages.items():
        if drivers and name not in drivers and base_language(name) not in drivers:
            hint = 'Add one under "driver", or remove the language.'
            raise ProblemError(f'"{name}" is allowed, but has no driver', node.key_location, hint)


def _function(
    keys: dict[str, Node], spec: "Spec | None", checker: Checker, tests: Sequence[StoredTest]
) -> Function | None:
    if "function" in keys or "class" in keys:
        from judge.problem.function import read_function

        return read_function(keys, spec, checker, tests)
    for key in ("raises", "prints"):
        if key in keys:
            raise ProblemError(
                f'"{key}" needs "function" or "class"', keys[key].key_location, "Add one, or remove this key."
            )
    return None


def _with_memory_rules(exercise: Exercise, keys: dict[str, Node]) -> Exercise:
    """Only a sanitizer sees a leak."""
    forbid_leaks = is_set_to(keys, "leaks", LEAKS)
    sanitize = keys["sanitize"].boolean() if "sanitize" in keys else forbid_leaks
    if forbid_leaks and not sanitize:
        raise keys["sanitize"].error("leaks are found by the sanitizers", 'Remove "sanitize", or "leaks".')
    if sanitize and not (exercise.accepts("c") or exercise.accepts("cpp")):
        key = "leaks" if forbid_leaks else "sanitize"
        raise ProblemError(
            f'"{key}" is for C and C++, and neither is allowed', keys[key].key_location, "Remove it."
        )
    return replace(exercise, sanitize=sanitize, forbid_leaks=forbid_leaks)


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
