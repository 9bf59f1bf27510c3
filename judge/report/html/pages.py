"""The report of `run`, `check` and `stress`."""

from collections.abc import Iterator
from pathlib import Path

from judge.files.output_folder import OutputFolder
from judge.model.results import Results
from judge.report.html.classroom import STUDENTS, class_pages
from judge.report.html.environment import render
from judge.report.html.folder import page_names
from judge.report.html.overview import tables

SUBMISSIONS = "submissions"
STATEMENTS = "statements"


def write_report(results: Results, folder: Path, force: bool = False) -> Path:
    """Writes every page, removes those of an older report, and returns the path of the first page."""
    if results.classroom:
        pages, swept = class_pages(results, results.classroom), [STUDENTS]
    else:
        pages, swept = _pages(results), [SUBMISSIONS, STATEMENTS]
    with OutputFolder(folder, force).writing(f"{name}/*.html" for name in swept) as draft:
        for name, html in pages:
            draft.write(name, html)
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
