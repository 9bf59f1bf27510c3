"""A problem folder while it is being written from a package."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge.judging.judge import Judge
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem

KEPT = "package"  # the folder for the package's files that have no place of their own


@dataclass
class Draft:
    """`folder` becomes the problem's. Its solutions/ may then move elsewhere."""

    judge: Judge
    package: Problem
    folder: Path
    keys: dict[str, Any] = field(default_factory=dict)  # of problem.yaml
    notes: list[str] = field(default_factory=list)  # what works otherwise than in the package
    used: set[Path] = field(default_factory=set)  # the package's files and folders that have a place

    def write(self, name: str, data: bytes) -> None:
        self._path(name).write_bytes(data)

    def copy(self, name: str, source: Path) -> None:
        shutil.copyfile(source, self._path(name))
        self.used.add(source)

    def _path(self, name: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def refusal(self, reason: str) -> ProblemError:
        hint = "Nothing was written. The package itself works wherever a PROBLEM goes."
        message = f"a folder of our own would grade otherwise than this package: {reason}"
        return ProblemError(message, Location(str(self.package.root)), hint)
