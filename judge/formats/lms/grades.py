"""The grades: grades.csv and copies.csv for Excel and for scripts, and those of the run before."""

import csv
import io
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge.files.text import one_line
from judge.formats.results import read_results
from judge.model.codec import from_data
from judge.model.errors import UsageError
from judge.model.results import Classroom, Identical, Results, Status, Student, StudentResult
from judge.model.units import show_score
from judge.report.student_text import remarks


def _text(value: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    value = one_line(value)
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value


def _note(result: StudentResult) -> str:
    opening = {Status.ATTENTION: "needs attention: ", Status.MISSING: "missing: "}.get(result.status, "")
    attempt = result.attempt and f"attempt: {result.attempt}"
    changes = remarks(result, len(result.marks) > 1)
    parts = (opening + result.reason, "late" if result.late else "", attempt, *changes, *result.notes)
    return "; ".join(filter(None, parts))


def grades_csv(classroom: Classroom) -> bytes:
    """With a byte order mark: without one, Excel reads UTF-8 in the system's legacy encoding."""
    problems = [mark.problem for mark in classroom.roll[0].marks] if classroom.roll else []
    several = len(problems) > 1
    text = io.StringIO()
    writer = csv.writer(text)
    headings = ["id", "name", "score", "max_score", "verdict", "note", "status", "late"]
    writer.writerow(headings + [_text(name) for name in problems if several])
    for result in classroom.roll:
        student = result.student
        row = [
            _text(student.id),
            _text(student.name),
            show_score(result.score),
            show_score(result.max_score),
        ]
        row += [
            result.verdict or "",
            _text(_note(result)),
            result.status,
            "yes" if result.late else "",
        ]
        writer.writerow(row + [show_score(mark.points) for mark in result.marks if several])
    return text.getvalue().encode("utf-8-sig")


def copies_csv(identical: Sequence[Identical], students: Sequence[Student]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["problem", "group", "id"])
    for number, group in enumerate(identical, 1):
        writer.writerows([_text(group.problem), number, _text(students[place].id)] for place in group.places)
    return text.getvalue().encode("utf-8-sig")


def links_csv(invited: Sequence[tuple[Student, str, str]]) -> bytes:
    """Returns a sheet for a mail merge, from each student with their address and their sign-in link."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", "name", "email", "link"])
    writer.writerows(map(_text, (who.id, who.name, email, link)) for who, email, link in invited)
    return text.getvalue().encode("utf-8-sig")


def earlier_classroom(path: Path) -> Classroom | None:
    """Returns None if there are no results of `grade` there."""
    with suppress(OSError, UsageError), path.open("rb") as file:
        try:  # the students are on the first line, before the bulk
            return from_data(Results, json.loads(file.readline() + b"]}")).classroom
        except ValueError:
            return read_results(path).classroom
    return None
