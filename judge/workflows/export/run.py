"""Exporting a problem, in any format."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from judge.formats.icpc.export import Format
from judge.formats.icpc.export.destination import check_destination, write_package
from judge.judging.judge import Judge
from judge.model.problem import Problem, Suite
from judge.workflows.export import gradescope
from judge.workflows.export.icpc import draft_package, short_name

FORMATS = (*(each.value for each in Format), "gradescope")


@dataclass(frozen=True, slots=True)
class Exported:
    tests: int
    notes: list[str]  # what the user should know before using it
    upload: Path | None = None  # the zip, for a system that takes one


def export(
    judge: Judge,
    problem: Problem,
    format: str,
    out: Path,
    force: bool,
    prepare: Callable[[Judge, Problem], Suite],
) -> Exported:
    """`prepare` makes the tests, which may be slow, so `out` is checked first."""
    if format == "gradescope":
        suite = prepare(judge, problem)
        path = gradescope.export(judge, problem, suite, out)
        return Exported(len(suite.tests), gradescope.memory_notes(judge, suite), path)
    check_destination(out, problem, force)
    suite = prepare(judge, problem)
    draft = draft_package(judge, suite, Format(format))
    write_package(out, draft.files)
    if draft.format is Format.DOMJUDGE:
        return Exported(len(suite.tests), draft.notes, out / f"{short_name(problem.name)}.zip")
    if (name := out.resolve().name) != short_name(name):
        draft.notes.append(
            f'other tools want only a-z and 0-9 in the name of the folder, as in "{short_name(name)}"'
        )
    return Exported(len(suite.tests), draft.notes)
