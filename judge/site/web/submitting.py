"""What the three ways to submit share: the browser, the API and the Kattis client."""

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from django.http import HttpResponse

from judge.files.text import clean_test_data
from judge.model.codec import to_json
from judge.model.program import SourceFile
from judge.model.results import StudentView, SubmissionResult
from judge.model.verdict import Verdict
from judge.site.course.served import ServedAssignment, ServedProblem
from judge.site.grades.extensions import is_over
from judge.site.models import Purpose, Result, Step, Submission
from judge.site.refusal import RefusalError
from judge.site.web.polling import Pollers
from judge.site.web.visit import POLLERS_KEY, Visit
from judge.site.work.dispatcher import Waiting
from judge.site.work.intake import Upload, accept
from judge.site.work.results import as_student_sees, current_result, document_of

_MAX_KEY_CHARACTERS = 100


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a submission has come, as one reader may see it."""

    submission: Submission
    status: str  # "queued", "running" or "done"
    place: int = 0  # in the queue
    verdicts: tuple[Verdict | None, ...] = ()  # of the tests so far
    result: Result | None = None
    view: SubmissionResult | StudentView | None = None
    is_searching: bool = False  # for a small failing input


def sent_files(visit: Visit, field: str) -> list[SourceFile]:
    """A form's file keeps only the last part of its name, so a `path` for each may give the whole."""
    uploads = visit.request.FILES.getlist(field)
    names = visit.request.POST.getlist("path") or [upload.name or "" for upload in uploads]
    if len(names) != len(uploads):
        raise RefusalError(HTTPStatus.BAD_REQUEST, 'Give one "path" for each file, or none.')
    return [SourceFile(name, upload.read()) for name, upload in zip(names, uploads, strict=True)]


def submitted(
    visit: Visit,
    found: tuple[ServedAssignment, ServedProblem],
    files: list[SourceFile],
    language: str,
    purpose: Purpose = Purpose.ATTEMPT,
) -> Submission:
    own_input = b""
    if purpose == Purpose.OWN_INPUT:
        own_input = clean_test_data(visit.request.POST.get("input", "").encode()).rstrip(b"\n") + b"\n"
    key = visit.request.headers.get("Idempotency-Key", "")[:_MAX_KEY_CHARACTERS]
    assignment, problem = found
    upload = Upload(
        person=visit.person,
        is_staff=visit.is_staff,
        assignment=assignment,
        problem=problem,
        files=files,
        received=visit.received,
        purpose=purpose,
        language=language,
        own_input=own_input,
        request_key=key,
    )
    submission = accept(upload, visit.site.config)
    visit.site.dispatcher.wake()
    return submission


def link_to(visit: Visit, submission: Submission) -> str:
    return f"{visit.site.url}/attempts/{submission.pk}/"


def progress_of(visit: Visit, submission: Submission) -> Progress:
    result = None if submission.step == Step.JUDGE else current_result(submission)
    if result is None:
        dispatcher = visit.site.dispatcher
        otherwise = Waiting() if submission.lease else Waiting(dispatcher.last_place)
        return _unfinished(submission, dispatcher.waiting(submission.pk) or otherwise)
    if not result.is_searched and submission.step == Step.DONE:
        # A rejudging searches for nobody. Few of its results are ever opened, and this one is.
        visit.site.dispatcher.ask_for_search(submission.pk)
    view: SubmissionResult | StudentView
    if visit.is_staff:
        view = document_of(result)
    else:
        view = as_student_sees(result, is_over(visit.course, submission.problem))
    is_searching = not result.is_searched and submission.step != Step.REJUDGE
    return Progress(submission, "done", result=result, view=view, is_searching=is_searching)


def _unfinished(submission: Submission, waiting: Waiting) -> Progress:
    return Progress(submission, "queued" if waiting.place else "running", waiting.place, waiting.verdicts)


def progress_reply(visit: Visit, number: int, describe: Callable[[Progress], object]) -> HttpResponse:
    """Replies with JSON. For a submission that is waiting, `describe` must not use the database."""
    submission = visit.submission(number)
    progress = progress_of(visit, submission)
    if not progress.view:
        pollers: Pollers = visit.request.META[POLLERS_KEY]
        pollers.remember(
            visit.request.META, number, lambda now: to_json(describe(_unfinished(submission, now)))
        )
    return HttpResponse(to_json(describe(progress)), "application/json")
