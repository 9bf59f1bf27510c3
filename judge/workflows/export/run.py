"""Exporting a problem or an assignment, in any format."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from judge.files.output_folder import OutputFolder
from judge.formats.icpc.export import Format
from judge.formats.icpc.export.destination import check_destination, write_package
from judge.formats.icpc.export.draft import Draft
from judge.judging.judge import Judge
from judge.judging.suite import prepare as prepare_suite
from judge.model.classroom import Assignment
from judge.model.errors import UsageError
from judge.model.problem import Problem, Suite
from judge.workflows.export import gradescope, student
from judge.workflows.export.icpc import draft_package, short_name

FORMATS = (*(each.value for each in Format), "gradescope", "student")


@dataclass(frozen=True, slots=True)
class ExportRequest:
    assignment: Assignment
    format: str
    out: Path
    force: bool = False
    with_checker: bool = False  # for students
    trust: bool = False  # for Gradescope


@dataclass(frozen=True, slots=True)
class Exported:
    tests: int
    notes: list[str]  # what the user should know before using it
    uploads: tuple[Path, ...] = ()  # the zips, for a system that takes them


def export(judge: Judge, request: ExportRequest, prepare: Callable[[Judge, Problem], Suite]) -> Exported:
    """`prepare` makes the tests, which may be slow, so the destination is checked first."""
    assignment, out = request.assignment, request.out
    problems = [assigned.problem for assigned in assignment.problems]
    if request.format == "gradescope":
        folder = OutputFolder(out, request.force)
        folder.check([gradescope.zip_name(assignment)])
        suites = [prepare(judge, problem) for problem in problems]
        path = gradescope.export(judge, assignment, suites, folder, request.trust)
        notes = gradescope.notes(judge, assignment, suites)
        return Exported(sum(len(suite.tests) for suite in suites), notes, (path,))
    if request.format == "student":
        student.check_destination(out, request.force)
        suites = [prepare_suite(judge, problem, quick=True) for problem in problems]  # only samples go
        notes = student.export(judge, assignment, suites, out, request.with_checker)
        return Exported(sum(test.sample for suite in suites for test in suite.tests), notes)
    folders = [out / short_name(problem.name) for problem in problems] if assignment.path else [out]
    if len(set(folders)) < len(folders):
        hint = "A package's name has only a-z and 0-9. Export those problems one by one."
        raise UsageError("two of the problems would get the same name", hint=hint)
    for problem, place in zip(problems, folders, strict=True):
        check_destination(place, problem, request.force)
    drafts = [
        (suite := prepare(judge, problem), draft_package(judge, suite, Format(request.format)))
        for problem in problems
    ]
    parts = [_write(suite, draft, folder) for (suite, draft), folder in zip(drafts, folders, strict=True)]
    if not assignment.path:
        return parts[0]
    notes = [
        f"{problem.name}: {note}"
        for problem, part in zip(problems, parts, strict=True)
        for note in part.notes
    ]
    notes.append(
        "each package holds one problem, without the assignment's points, due date and late penalties"
    )
    return Exported(
        sum(part.tests for part in parts), notes, tuple(path for part in parts for path in part.uploads)
    )


def _write(suite: Suite, draft: Draft, out: Path) -> Exported:
    write_package(out, draft.files)
    if draft.format is Format.DOMJUDGE:
        return Exported(len(suite.tests), draft.notes, (out / f"{short_name(suite.problem.name)}.zip",))
    if (name := out.resolve().name) != short_name(name):
        draft.notes.append(
            f'other tools want only a-z and 0-9 in the name of the folder, as in "{short_name(name)}"'
        )
    return Exported(len(suite.tests), draft.notes)
