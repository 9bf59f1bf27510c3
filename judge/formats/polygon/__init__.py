"""Packages from Polygon, where Codeforces problems are prepared."""

from pathlib import Path

# Archives of olympiads keep Polygon's file under the first name, beside another judge's problem.xml.
DESCRIPTORS = ("problem.xml.polygon", "problem.xml")


def descriptor(folder: Path) -> Path | None:
    return next((folder / name for name in DESCRIPTORS if (folder / name).is_file()), None)


def is_package(folder: Path) -> bool:
    """A problem.yaml comes first: its folder was converted."""
    return not (folder / "problem.yaml").exists() and descriptor(folder) is not None
