"""The report of `run`, `check` and `stress`."""

from collections.abc import Iterator
from pathlib import Path

from judge.model.results import Results
from judge.report.html.classroom import write_class_report
from judge.report.html.environment import render
from judge.report.html.folder import page_names, write_pages
from judge.report.html.overview import tables

SUBMISSIONS = "submissions"
STATEMENTS = "statements"


def write_report(results: Results, folder: Path) -> Path:
    """Writes an overview, whose path is returned, and a page for each submission and each statement."""
    if results.classroom:
        return write_class_report(results, results.classroom, folder)
    write_pages(folder, _pages(results), swept=(SUBMISSIONS, STATEMENTS))
    return folder / "index.html"


def _pages(results: Results) -> Iterator[tuple[str, str]]:
    labels = ["/".join(entry.path.rstrip("/").split("/")[-2:]) for entry in results.submissions]
    pages = [f"{SUBMISSIONS}/{name}" for name in page_names(labels)]
    problems = {problem.name: problem for problem in results.problems}
    described = [name for name, problem in problems.items() if problem.statements or problem.samples]
    statements = {
        name: f"{STATEMENTS}/{page}" for name, page in zip(described, page_names(described), strict=True)
    }
    shared = {"results": results, "statements": statements}
    yield "index.html", render("overview.html", tables=tables(results, pages), **shared)
    for name, page in statements.items():
        yield page, render("statement.html", problem=problems[name], **shared)
    for submission, page in zip(results.submissions, pages, strict=True):
        problem = problems.get(submission.problem)
        yield page, render("submission.html", submission=submission, problem=problem, **shared)
