"""The tests that a problem keeps in samples/ and tests/, and its invalid inputs."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from judge.files.text import natural_key
from judge.files.yaml import Node, read_yaml
from judge.model.config import Encodings
from judge.model.errors import Errors, Location, ProblemError, closest
from judge.model.problem import InvalidInput, Settings, StoredTest
from judge.problem.folder import checked_link, entries_of
from judge.problem.options import read_words

_NOTES = (".md", ".pdf", ".png", ".jpg", ".svg", ".desc", ".hint", ".interaction")
_ROLES = dict.fromkeys(("in", "input", "inputs"), "input")
_ROLES |= dict.fromkeys(("ans", "answer", "answers", "out", "output", "outputs", "expected", "sol"), "answer")
_ROLE_WORD = re.compile(rf"(?<![a-z])({'|'.join(_ROLES)})(?![a-z])", re.IGNORECASE)
_ROLE_PREFIX = re.compile(r"(?i)^(?:input|output)[-_]?(?=[0-9])")
_PAIRS = "Name a test NAME.in with NAME.ans or NAME.out, or input1.txt with output1.txt."
_EXTRA_ROLES = {".yaml": "NAME.yaml", ".yml": "NAME.yaml", ".files": "NAME.files"}
_SETTING_KEYS = ("args", "description", "checker_args", "checker_points")


def files_under(folder: Path, root: Path, skipped: Collection[Path] = ()) -> list[tuple[str, Path]]:
    """Returns each file's name under `folder`, and its path. A test's own folder of files counts as one."""
    if folder in skipped:
        return []
    files = []
    for entry in sorted(entries_of(checked_link(folder, root)), key=lambda entry: entry.name):
        path, name = folder / entry.name, entry.name.lower()
        if path in skipped:
            continue
        is_folder = checked_link(path, root).is_dir() if entry.is_symlink() else entry.is_dir()
        if is_folder and not name.endswith(".files"):
            if entry.is_symlink() and any(path.samefile(parent) for parent in path.parents):
                raise ProblemError("this link leads back to a folder that holds it", Location(str(path)))
            files += [(f"{entry.name}/{inner}", file) for inner, file in files_under(path, root, skipped)]
        elif not name.endswith(_NOTES) and not name.startswith("readme"):
            files.append((entry.name, path))
    return files


def _role_and_name(relative: str) -> tuple[str, str]:
    """Returns what a file is to its test, and the name that it shares with the test's other files."""
    stem, dot, suffix = relative.rpartition(".")
    if extra_role := _EXTRA_ROLES.get(dot + suffix.lower()):
        return extra_role, _role_and_name(f"{stem}.in")[1]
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
    folders = [entry for entry in entries_of(root / "tests") if entry.is_dir() and entries_of(Path(entry))]
    return sorted((entry.name for entry in folders), key=natural_key)


def find_invalid_inputs(root: Path) -> tuple[InvalidInput, ...]:
    """The second name is that of ICPC packages."""
    files = [file for name in ("invalid", "invalid_input") for file in files_under(root / name, root)]
    return tuple(InvalidInput(path) for name, path in files if _role_and_name(name)[0] in ("input", ""))


def find_tests(
    root: Path,
    groups: Collection[str],
    needs_answers: bool,
    unit_test_paths: Collection[Path],
    encodings: Encodings,
) -> tuple[StoredTest, ...]:
    """Samples first, each folder in natural order. A test under tests/GROUP/ belongs to that group."""
    tests = []
    with Errors() as errors:
        for folder, prefix in ((root / "samples", "sample"), (root / "tests", "tests")):
            files_by_test = _files_by_test(files_under(folder, root, unit_test_paths), errors)
            for name in sorted(files_by_test, key=natural_key):
                with errors.noting():
                    if test := _test(f"{prefix}/{name}", files_by_test[name], needs_answers, encodings):
                        homes = tuple(group for group in groups if name.startswith(f"{group}/"))
                        tests.append(replace(test, sample=prefix == "sample", groups=homes))
    return tuple(tests)


def _test(name: str, files: dict[str, Path], needs_answers: bool, encodings: Encodings) -> StoredTest | None:
    """One with arguments or files of its own needs no standard input. A YAML file with neither is a note."""
    keys = settings_in(files["NAME.yaml"], encodings) if "NAME.yaml" in files else {}
    answer, own_files = files.get("answer"), files.get("NAME.files")
    input = files.get("input") or (files["NAME.yaml"] if "args" in keys else own_files)
    if input is None and (answer or keys):
        lone = "answer" if answer else "description"
        raise ProblemError(f"this {lone} has no input", Location(str(answer or files["NAME.yaml"])), _PAIRS)
    if input is None:
        return None
    if answer is None and needs_answers:
        hint = f"Add a reference solution as reference/main.py, or the answer. {_PAIRS}"
        raise ProblemError("this input has no answer", Location(str(input)), hint)
    if own_files and not own_files.is_dir():
        hint = "Make it a folder, with the files that the program is to find."
        raise ProblemError("this is not a folder", Location(str(own_files)), hint)
    arguments = read_words(keys["args"]) if "args" in keys and keys["args"].value else []
    return StoredTest(
        name,
        input,
        answer,
        settings=replace(
            checker_settings(keys), program_args=tuple(arguments), has_own_arguments="args" in keys
        ),
        description=" ".join(keys["description"].text().split()) if "description" in keys else "",
        files=own_files,
        has_input="input" in files,
    )


def checker_settings(keys: dict[str, Node]) -> Settings:
    points = keys.get("checker_points")
    if points and points.number() <= 0:
        raise points.error("this must be more than 0")
    arguments = read_words(keys["checker_args"]) if "checker_args" in keys else []
    return Settings(checker_args=tuple(arguments), full_points=points.number() if points else None)


def settings_in(path: Path, encodings: Encodings) -> dict[str, Node]:
    """The ICPC format has more keys here, and a teacher may keep notes, so only a misspelling is refused."""
    document = read_yaml(path, encodings)
    keys = document.value if isinstance(document.value, dict) else {}
    for key, node in keys.items():
        meant = "args" if key == "arguments" else closest(key, ("args", "description"))
        if meant and key not in _SETTING_KEYS and not key.endswith("_args"):
            raise ProblemError(f'unknown key "{key}"', node.key_location, f'Did you mean "{meant}"?')
    return {key: keys[key] for key in _SETTING_KEYS if key in keys and (keys[key].value or key == "args")}


def _files_by_test(files: list[tuple[str, Path]], errors: Errors) -> dict[str, dict[str, Path]]:
    """Returns each test's files, by their role."""
    found: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    for relative, path in files:
        role, name = _role_and_name(relative)
        if not role:
            message = "cannot tell whether this is an input or an answer"
            hint = f'{_PAIRS} List a file of unit tests, or its folder, under "unit_tests".'
            errors.add(ProblemError(message, Location(str(path)), hint))
        elif (rival := found[name].setdefault(role, path)) is not path:
            hint = f'The other is "{rival.name}". Keep one.'
            errors.add(ProblemError(f'the test "{name}" has two {role}s', Location(str(path)), hint))
    return found
