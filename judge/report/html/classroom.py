"""The pages of `grade`: one for the teacher, and one to hand to each student."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from judge.judging.feedback import feedback_for, own_row
from judge.model.results import Classroom, Feedback, Results, StudentResult, SubmissionResult
from judge.report.html import class_figures
from judge.report.html.environment import render
from judge.report.html.folder import student_page_names
from judge.report.search import student_entry
from judge.report.student_text import losses, remarks

STUDENTS = "students"


def student_pages(classroom: Classroom) -> list[str]:
    """Returns their paths in the report's folder."""
    return [f"{STUDENTS}/{name}" for name in student_page_names([row.student.id for row in classroom.roll])]


def student_page(results: Results, classroom: Classroom, row: StudentResult) -> tuple[str, str]:
    """Returns the HTML, and the kind of error if the page could hold no more than the score."""

    def page(feedback: Feedback) -> str:
        return render("student.html", feedback=feedback, losses=losses(feedback))

    try:
        return page(feedback_for(results, classroom, row)), ""
    except Exception as error:
        return page(Feedback(classroom.title, own_row(row), ())), type(error).__name__


def _submissions_of(results: Results, row: StudentResult) -> list[SubmissionResult]:
    return [results.submissions[mark.submission] for mark in row.marks if mark.submission is not None]


def class_pages(
    results: Results, classroom: Classroom, warn: Callable[[str], None] = lambda message: None
) -> Iterator[tuple[str, str]]:
    """Yields each page's path and HTML. The teacher's comes last, and lists whatever `warn` is told."""
    pages = student_pages(classroom)
    notes = list(classroom.notes)
    for row, page in zip(classroom.roll, pages, strict=True):
        html, error = student_page(results, classroom, row)
        if error:
            notes.append(f"{page} shows only the score: the rest could not be drawn ({error})")
            warn(notes[-1])
        yield page, html
    teacher = render(
        "teacher.html",
        results=results,
        classroom=replace(classroom, notes=tuple(notes)),
        pages=pages,
        titles={problem.name: problem.title for problem in results.problems},
        entries=[student_entry(row, _submissions_of(results, row)) for row in classroom.roll],
        remarks=[remarks(row, len(row.marks) > 1) for row in classroom.roll],
        scores=class_figures.scores(classroom.roll),
        failures=[class_figures.failures(results, classroom, problem) for problem in results.problems],
    )
    yield "index.html", teacher
