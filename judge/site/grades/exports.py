"""What a teacher takes away: the grades, the filled gradebook, and the sources."""

import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from judge.formats.lms.course import Course, gradebook_for, rows_in_gradebook
from judge.formats.lms.grades import grades_csv
from judge.model.classroom import Enrolled
from judge.model.config import Encodings
from judge.model.results import Classroom, Status
from judge.report.html.folder import student_page_names
from judge.site.course.served import ServedAssignment
from judge.site.database import writing
from judge.site.grades.rows import grades
from judge.site.models import ExportedScore, SubmittedFile
from judge.site.people import students
from judge.workflows.grading.upload import with_foreign_grades


@dataclass(frozen=True, slots=True)
class FilledGradebook:
    data: bytes
    heading: str
    notes: Sequence[str]


def grades_file(assignment: ServedAssignment) -> bytes:
    roll = tuple(grade.row for grade in grades(assignment, list(students())))
    return grades_csv(Classroom(assignment.title, "site", roll))


def fill_gradebook(
    assignment: ServedAssignment, path: Path, column: str, encodings: Encodings
) -> FilledGradebook:
    """A grade there that this site did not put there stays as it is. Raises UsageError."""
    book, people = gradebook_for(path, column or None, assignment.rules, encodings), list(students())
    exported = defaultdict(list)
    for earlier in ExportedScore.objects.filter(assignment=assignment.name):
        exported[earlier.person_id].append(earlier.score)
    rows = [
        replace(grade.row, earlier_scores=tuple(exported[grade.person.pk]))
        for grade in grades(assignment, people)
    ]
    places = rows_in_gradebook([Enrolled(each.student, tuple(each.aliases)) for each in people], book.people)
    rows = with_foreign_grades(Course(book.lms, [], [], book, places), rows)
    data, notes = book.fill(rows, places)
    notes += [
        f"{row.student.name} is left out: {row.reason}" for row in rows if row.status is Status.ATTENTION
    ]
    scores = [
        ExportedScore(person=person, assignment=assignment.name, score=row.score)
        for person, row in zip(people, rows, strict=True)
        if row.score is not None
    ]
    with writing():
        ExportedScore.objects.bulk_create(scores, ignore_conflicts=True)
    return FilledGradebook(data, book.heading, notes)


def sources_zip(assignment: ServedAssignment) -> IO[bytes]:
    """Returns an open file with the attempts that count, as ID/PROBLEM/FILE, which `judge grade` reads."""
    people = list(students())
    folders = [name.removesuffix(".html") for name in student_page_names([each.login for each in people])]
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder, grade in zip(folders, grades(assignment, people), strict=True):
            for problem, attempt in grade.counted.items():
                for sent in SubmittedFile.objects.filter(submission=attempt.id):
                    archive.writestr(f"{folder}/{problem}/{sent.name}", bytes(sent.data))
    file.seek(0)
    return file
