"""ICPC (Kattis) problem packages: legacy, 2023-07 and 2025-09."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from judge.model.config import Config
    from judge.model.problem import Problem

_PACKAGE_MARKS = ("data/sample", "problem_statement", "statement", "submissions/accepted")
_NATIVE_MARKS = ("samples", "reference", "tests")


def is_package(path: Path) -> bool:
    """Tells a package from a native problem by its layout alone, as both have a problem.yaml."""
    if path.is_file():
        return path.suffix.lower() in (".zip", ".kpp")
    if (path / "data/secret").is_dir():
        return True
    return any((path / name).is_dir() for name in _PACKAGE_MARKS) and not any(
        (path / name).is_dir() for name in _NATIVE_MARKS
    )


def load_package(path: Path, unpack_folder: Path, config: Config) -> Problem:
    """Reads a folder, zip or kpp. Archives are unpacked under `unpack_folder`, once for each content."""
    from judge.formats.icpc.reader import read_package

    return read_package(path, unpack_folder, config)
