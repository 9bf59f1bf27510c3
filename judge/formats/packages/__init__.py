"""Telling the formats of problem packages apart, and what their readers share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from judge.formats import icpc, polygon

if TYPE_CHECKING:
    from judge.model.config import Config
    from judge.model.problem import Problem

ARCHIVE_SUFFIXES = (".zip", ".kpp")


def is_package(path: Path) -> bool:
    if path.is_file():
        return path.suffix.lower() in ARCHIVE_SUFFIXES
    return polygon.is_package(path) or icpc.is_package(path)


def load_package(path: Path, unpack_folder: Path, config: Config) -> Problem:
    """Reads a folder or an archive. Archives are unpacked under `unpack_folder`, once for each content."""
    if path.is_file():
        from judge.formats.packages.archive import unpack

        path = unpack(path, unpack_folder, config.encodings)
    if polygon.is_package(path):
        from judge.formats.polygon.reader import read_polygon_package

        return read_polygon_package(path, config)
    from judge.formats.icpc.reader import read_package

    return read_package(path, unpack_folder, config)
