"""Formats of problems that the judge knows by sight, and does not read."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path

from judge.model.errors import Location, ProblemError

_CONVERT = (
    "The judge reads its own problems, ICPC packages and Polygon packages. "
    "Start one with `judge new NAME`, and copy the tests to its tests/ folder."
)
# Each format, and the files that together mark it. The first that fits is named.
_FORMATS = (
    ("a CMS task", ("task.yaml",)),
    ("a DMOJ problem", ("init.yml",)),
    ("a Library Checker problem", ("info.toml",)),
    ("an rbx problem", ("problem.rbx.yml",)),
    ("a TPS task", ("problem.json", "subtasks.json")),
    ("a QDUOJ problem", ("problem.json", "testcase/*")),
    ("a UOJ problem", ("problem.conf",)),
    ("a Hydro problem", ("testdata/config.yaml",)),
    ("a SYZOJ problem", ("data.yml",)),
    ("a Sinol (SIO2) package", ("config.yml", "prog/*")),
    ("a BOCA package", ("description/problem.info",)),
    ("a Rime problem", ("PROBLEM",)),
    ("an ejudge contest", ("conf/serve.cfg",)),
    ("an Exercism exercise", (".meta/config.json",)),
    ("a Gradescope autograder", ("run_autograder",)),
    ("a Free Problem Set (FPS) file", ("fps*.xml",)),
)


def refuse_other_format(names: Collection[str], path: Path) -> None:
    """`names` are the files of a folder or an archive, relative to it."""
    if "contest.xml" in names:
        hint = "Unpack it if need be, and name one of the folders in its problems/."
        raise ProblemError("this is a whole Polygon contest, not one problem", Location(str(path)), hint)
    for what, marks in _FORMATS:
        if all(any(fnmatchcase(name, mark) for name in names) for mark in marks):
            raise ProblemError(
                f"this is {what}, which the judge does not read", Location(str(path)), _CONVERT
            )


def names_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for depth in ("*", "*/*") for path in folder.glob(depth)]
