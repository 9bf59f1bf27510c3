"""Putting a package on disk without harming what is there."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from judge.formats.icpc import is_package
from judge.model.errors import Location, UsageError
from judge.model.problem import Problem

# What an export in any format may have written. Left in place, it would mix with the new package.
_PARTS = """
    data submissions statement problem_statement include input_validators output_validator output_validators
    answer_validators problem.yaml domjudge-problem.ini .timelimit
""".split()


def check_destination(folder: Path, problem: Problem, force: bool) -> None:
    where = Location(str(folder))
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    if not (is_package(folder)):
        hint = "The package's files go straight into --out, so name a new folder for them."
        raise UsageError("this is neither an empty folder nor a package", where, hint)
    if problem.root.resolve().is_relative_to(folder.resolve()):
        raise UsageError("the export would replace the problem itself", where, "Name another folder.")
    if not force:
        hint = "Give --force to replace its tests, statements, validators, submissions and settings."
        raise UsageError("there is a package here already", where, hint)


def is_executable(name: str) -> bool:
    return name.rpartition("/")[2] in ("build", "run")


def write_package(folder: Path, files: Mapping[str, bytes]) -> None:
    """The old package goes only once the new one is written."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".export-", dir=folder) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        old.mkdir()
        for name, data in files.items():
            path = new / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o777 if is_executable(name) else 0o666)
            path.write_bytes(data)
        for name in {*_PARTS, *(path.name for path in new.iterdir())}:
            if (folder / name).exists() or (folder / name).is_symlink():
                (folder / name).rename(old / name)
            if (new / name).exists():
                (new / name).rename(folder / name)
