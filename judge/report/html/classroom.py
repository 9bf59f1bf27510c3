"""The pages of `grade`: one for the teacher, and one to hand to each student."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from judge.formats.lms.feedback import remarks
from judge.judging.visibility import shareable
from judge.model.results import Classroom, Mark, Results, StudentResult, SubmissionResult
from judge.model.verdict import Verdict
from judge.report.html import class_figures
from judge.report.html.environment import render
from judge.report.html.folder import student_page_names, write_pages
from judge.report.html.losses import losses

STUDENTS = "students"


def write_class_report(
    results: Results, classroom: Classroom, folder: Path, warn: Callable[[str], None] = lambda message: None
) -> Path:
    """Returns the teacher's page, which lists whatever `warn` is told."""
    write_pages(folder, _pages(results, classroom, warn), swept=(STUDENTS,))
    return folder / "index.html"


def student_pages(classroom: Classroom) -> list[str]:
    """Their paths in the report's folder."""
    return [f"{STUDENTS}/{name}" for name in student_page_names([row.student.id for row in classroom.roll])]


def student_page(results: Results, classroom: Classroom, row: StudentResult) -> tuple[str, str]:
    """The HTML, and the kind of error if the page could hold no more than the score."""
    # A student's template is given only what they may see, so no later edit of it can leak the rest.
    faulty = any(mark.verdict is Verdict.JE for mark in row.marks)
    reason = "the grader could not judge this submission" if faulty else row.reason
    if row.matched_by is None:  # the reason may name a classmate
        reason = "it is not certain which submission is yours"
    own = replace(row, marks=(), reason=reason, notes=(), sent_as="", matched_by="")
    titles = {problem.name: problem.title for problem in results.problems} if row.marks[1:] else {}
    page = partial(render, "student.html", title=classroom.title, row=own, titles=titles)
    try:
        parts = _parts(results, classroom, row)
        return page(parts=parts, losses=losses(own, [part[:3] for part in parts])), ""
    except Exception as error:
        return page(parts=[], losses=""), type(error).__name__


def _pages(results: Results, classroom: Classroom, warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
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
        failure_words=class_figures.failure_words,
        remarks=list(map(remarks, classroom.roll)),
        scores=class_figures.scores(classroom.roll),
        failures=[class_figures.failures(results, classroom, problem) for problem in results.problems],
    )
    yield "index.html", teacher


def _parts(
    results: Results, classroom: Classroom, row: StudentResult
) -> list[tuple[str, Mark, SubmissionResult | None, bool]]:
    """For each problem: its title, the mark, what may be shown, and whether a counterexample is withheld."""
    problems = {problem.name: problem for problem in results.problems}
    parts = []
    for mark in row.marks:
        problem = problems.get(mark.problem)
        judged = None if mark.submission is None else results.submissions[mark.submission]
        samples = {sample.name for sample in problem.samples} if problem else set()
        shown = judged and shareable(judged, samples, classroom.show_hidden)
        withheld = bool(judged and shown and judged.counterexample and not shown.counterexample)
        title = problem.title if problem else mark.problem
        parts.append((title, replace(mark, hunted=None, reason=""), shown, withheld))
    return parts
