"""The pages of `grade`: one for the teacher, and one to hand to each student."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge.judging.visibility import shareable
from judge.model.results import Classroom, Results
from judge.model.verdict import Verdict
from judge.report.html import class_figures
from judge.report.html.environment import render
from judge.report.html.folder import page_names, write_pages

STUDENTS = "students"


def write_class_report(results: Results, classroom: Classroom, folder: Path) -> Path:
    """Returns the teacher's page."""
    write_pages(folder, _pages(results, classroom), swept=(STUDENTS,))
    return folder / "index.html"


def _pages(results: Results, classroom: Classroom) -> Iterator[tuple[str, str]]:
    pages = [f"{STUDENTS}/{name}" for name in page_names(row.student.id for row in classroom.roll)]
    problems = {problem.name: problem for problem in results.problems}
    teacher = render(
        "teacher.html",
        results=results,
        classroom=classroom,
        problems=problems,
        pages=pages,
        scores=class_figures.scores(classroom.roll),
        failures=[class_figures.failures(results, classroom, problem) for problem in results.problems],
    )
    yield "index.html", teacher
    # A student's template is given only what they may see, so no later edit of it can leak the rest.
    for standing, page in zip(classroom.roll, pages, strict=True):
        parts = []
        for mark in standing.marks:
            problem = problems.get(mark.problem)
            judged = None if mark.submission is None else results.submissions[mark.submission]
            samples = {sample.name for sample in problem.samples} if problem else set()
            shown = judged and shareable(judged, samples, classroom.show_hidden)
            withheld = bool(judged and shown and judged.counterexample and not shown.counterexample)
            title = problem.title if problem else mark.problem
            parts.append((title, replace(mark, hunted=None, reason=""), shown, withheld))
        faulty = any(mark.verdict is Verdict.JE for mark in standing.marks)
        reason = "the grader could not judge this submission" if faulty else standing.reason
        own = replace(standing, marks=(), reason=reason, notes=())
        yield page, render("student.html", title=classroom.title, standing=own, parts=parts)
