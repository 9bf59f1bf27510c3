"""The pages that everyone has: the assignments, a problem with its editor, and an attempt."""

import io
from functools import partial
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse, HttpResponseRedirect, JsonResponse

from judge.formats.lms.feedback import write_zip
from judge.judging.feedback import own_row
from judge.model.program import SourceFile
from judge.site.course.served import ServedAssignment, ServedProblem
from judge.site.grades.attempts import attempts_used
from judge.site.grades.overview import orphaned_work
from judge.site.grades.rows import own_grade
from judge.site.models import Purpose, ResultState
from judge.site.refusal import RefusalError
from judge.site.web.access import wants_json
from judge.site.web.editor import editor_state
from judge.site.web.given_files import listed_files
from judge.site.web.pages import download, fragment, page
from judge.site.web.submitting import Progress, progress_of, progress_reply, sent_files, submitted
from judge.site.web.visit import Visit, not_found
from judge.site.work import practice
from judge.site.work.steps import files_of
from judge.workflows.given_away import given_files


def home(visit: Visit) -> HttpResponse:
    grades = [(each, own_grade(each, visit.person)) for each in visit.course.visible(visit.is_staff)]
    orphans = orphaned_work(visit.course) if visit.is_staff else []
    return page(
        visit, "home.html", grades=grades, orphans=orphans, own_row=own_row, attempts_used=attempts_used
    )


def _own_work(visit: Visit, assignment: ServedAssignment, problem: ServedProblem) -> dict[str, Any]:
    grade = own_grade(assignment, visit.person)
    used = attempts_used(grade.attempts[problem.name])
    return {"assignment": assignment, "problem": problem, "grade": grade, "used": used}


def problem_page(visit: Visit, assignment: str, problem: str) -> HttpResponse:
    served, shown = visit.problem(assignment, problem)
    statements = shown.suite.problem.statements
    return page(
        visit,
        "problem.html",
        editor=editor_state(visit, served, shown),
        has_samples=bool(practice.public_tests(shown.suite)),
        takes_input=practice.takes_own_input(shown.suite),
        input_fields=practice.fields_to_type(shown.suite.problem),
        given=listed_files(shown.suite.problem),
        given_count=len(given_files(shown.suite.problem)),
        pdfs=[language for language, path in statements.items() if path.suffix.lower() == ".pdf"],
        **_own_work(visit, served, shown),
    )


def statement_pdf(visit: Visit, assignment: str, problem: str, language: str) -> HttpResponse:
    path = visit.problem(assignment, problem)[1].suite.problem.statements.get(language)
    if not (path and path.suffix.lower() == ".pdf" and path.is_file()):
        raise not_found("statement")
    return download(path.read_bytes(), f"{problem}.pdf", "application/pdf")


def download_given_files(visit: Visit, assignment: str, problem: str) -> HttpResponse:
    files = given_files(visit.problem(assignment, problem)[1].suite.problem)
    write_zip(packed := io.BytesIO(), list(files.items()))
    return download(packed.getvalue(), f"{problem}.zip", "application/zip")


def submit(visit: Visit, assignment: str, problem: str) -> HttpResponse:
    """Without a script, the form has one text, which any chosen files replace."""
    found, files = visit.problem(assignment, problem), sent_files(visit, "file")
    language, purpose = visit.field("language"), visit.field("purpose") or Purpose.ATTEMPT
    if purpose not in Purpose.values:
        raise RefusalError(HTTPStatus.BAD_REQUEST, f"The purpose is one of {', '.join(Purpose.values)}.")
    chosen = next((each for each in found[1].languages if each.id == language), None)
    if not files and chosen and visit.field("source"):
        files = [SourceFile(chosen.example_file.name, visit.request.POST["source"].encode())]
    accepted = submitted(visit, found, files, language, Purpose(purpose))
    if wants_json(visit.request):
        return JsonResponse({"id": accepted.pk}, status=HTTPStatus.CREATED)
    return HttpResponseRedirect(f"/attempts/{accepted.pk}/")


def attempt_page(visit: Visit, number: int) -> HttpResponse:
    submission = visit.submission(number)
    assignment = visit.course.assignments.get(submission.assignment)
    earlier = submission.results.filter(state=ResultState.REPLACED).defer("document").order_by("id")
    problem = assignment.problems.get(submission.problem) if assignment else None
    found, run_arguments = progress_of(visit, submission), []
    if problem and found.view and visit.is_staff and submission.purpose == Purpose.ATTEMPT:
        run_arguments = [str(problem.suite.problem.root.absolute()), _zip_name(number)]
        run_arguments += ["--language", found.view.language] if submission.language else []
    return page(
        visit,
        "attempt.html",
        progress=found,
        assignment=assignment,
        problem=problem,
        run_arguments=run_arguments,
        earlier=list(earlier.filter(is_judges_fault=False)),
    )


def progress(visit: Visit, number: int) -> HttpResponse:
    """Returns what the problem's page shows beside the editor."""
    return progress_reply(visit, number, partial(_beside_editor, visit))


def _beside_editor(visit: Visit, found: Progress) -> object:
    submission = found.submission
    findings = found.view.all_findings if found.view else ()
    reply = {
        "status": found.status,
        "place": found.place,
        "searching": found.is_searching,
        "result": fragment(visit, "result.html", progress=found, beside_editor=True),
        "findings": [{"file": f.file, "line": f.line, "kind": f.kind, "text": f.text} for f in findings],
    }
    assignment = visit.course.assignments.get(submission.assignment)
    if found.view and assignment and (problem := assignment.problems.get(submission.problem)):
        reply["attempts"] = fragment(visit, "own_attempts.html", **_own_work(visit, assignment, problem))
    return reply


def _zip_name(number: int) -> str:
    return f"attempt-{number}.zip"


def download_files(visit: Visit, number: int) -> HttpResponse:
    files = files_of(visit.submission(number))
    write_zip(packed := io.BytesIO(), [(file.name, file.data) for file in files])
    return download(packed.getvalue(), _zip_name(number), "application/zip")
