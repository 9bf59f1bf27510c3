"""`pytest solutions/`: each solution variant is a test.

pytest loads this file in every project, so it only looks at path names until it meets a problem.
"""

import glob
import os
from pathlib import Path
from types import ModuleType

import pytest

_DESCRIPTORS = ("problem.yaml", "problem.xml")
_HOMES_IN_PROBLEM = frozenset({"solutions", "submissions", "reference"})


def _problem_of(path: Path) -> Path | None:
    """The folder of the problem whose programs lie at or under `path`."""
    if _HOMES_IN_PROBLEM.isdisjoint(path.parts):
        return None
    for folder in (path, *path.parents):
        parent = folder.parent
        if folder.name in _HOMES_IN_PROBLEM and any((parent / name).is_file() for name in _DESCRIPTORS):
            return parent
        if parent.name == "solutions" and folder.is_dir():
            problems = parent.parent / "problems"
            # Variants under a misspelt name must be an error, not an omission.
            orphan = (folder / "accepted").is_dir() and any(problems.glob("*/problem.yaml"))
            if orphan or (problems / folder.name / "problem.yaml").is_file():
                return problems / folder.name
    return None


def _disarm_conftest(config: pytest.Config, folder: Path) -> None:
    """pytest imports no conftest.py whose path is already the name of a plugin."""
    name = str(folder / "conftest.py")
    if os.access(name, os.F_OK) and not config.pluginmanager.has_plugin(name):
        stand_in = ModuleType(name)
        stand_in.__file__ = name
        config.pluginmanager.register(stand_in, name)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Before collecting, pytest imports the conftest.py of each argument, its parents and its test*/."""
    for argument in early_config.known_args_namespace.file_or_dir or _default_arguments(early_config):
        path = Path(os.path.normpath(early_config.invocation_params.dir / str(argument).partition("::")[0]))
        folders = [path, *path.parents]
        if _problem_of(path / "test"):
            folders += path.glob("test*")
        for folder in folders:
            if _problem_of(folder):
                _disarm_conftest(early_config, folder)


def _default_arguments(config: pytest.Config) -> list[str]:
    patterns = [str(config.rootpath / pattern) for pattern in config.getini("testpaths")]
    return [".", *(path for pattern in patterns for path in glob.glob(pattern, recursive=True))]  # noqa: PTH207


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """A problem's unit tests need a program beside them, so only the judge runs them."""
    is_python = collection_path.suffix == ".py" or collection_path.is_dir()
    folder = _folder_with_unit_tests(collection_path.parent) if is_python else None
    if folder is None or _problem_of(collection_path):
        return None
    from judge.pytest_nodes import is_for_the_judge

    return is_for_the_judge(config, folder, collection_path) or None


def _folder_with_unit_tests(start: Path) -> Path | None:
    specs = (folder / "problem.yaml" for folder in (start, *start.parents))
    spec = next((each for each in specs if os.access(each, os.R_OK)), None)
    return spec.parent if spec and b"unit_tests" in spec.read_bytes().replace(b"\0", b"") else None


@pytest.hookimpl(tryfirst=True, optionalhook=True)  # pytest 7 lacks this hook, and must still start
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not (problem := _problem_of(path)):
        return None
    from judge.pytest_nodes import VariantFolder

    _disarm_conftest(parent.config, path)
    return VariantFolder.from_parent(parent, path=path, problem=problem)
