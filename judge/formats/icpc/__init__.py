"""ICPC (Kattis) problem packages: legacy, 2023-07 and 2025-09."""

from pathlib import Path

_PACKAGE_MARKS = ("data/sample", "problem_statement", "statement", "submissions/accepted")
_NATIVE_MARKS = ("samples", "reference", "tests")


def is_package(folder: Path) -> bool:
    """Tells a package from a native problem by its layout alone, as both have a problem.yaml."""
    if (folder / "data/secret").is_dir():
        return True
    return any((folder / name).is_dir() for name in _PACKAGE_MARKS) and not any(
        (folder / name).is_dir() for name in _NATIVE_MARKS
    )
