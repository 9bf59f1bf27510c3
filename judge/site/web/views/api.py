"""The JSON API."""

import json
from dataclasses import fields, replace
from functools import partial
from http import HTTPStatus

from django.db import connection
from django.http import HttpResponse, JsonResponse

from judge.model.cases import CaseResult, HiddenCase
from judge.model.codec import to_json
from judge.model.results import StudentView, SubmissionResult
from judge.model.verdict import Verdict
from judge.site.models import Submission
from judge.site.refusal import RefusalError
from judge.site.web.submitting import Progress, link_to, progress_reply, sent_files, submitted
from judge.site.web.visit import Visit

_NO_SCORE = "The judge could not give this a score. It cost no attempt, and your teacher can see why."


def health(visit: Visit) -> HttpResponse:
    connection.cursor().execute("SELECT 1")
    return JsonResponse({"status": "ok"})


def me(visit: Visit) -> HttpResponse:
    return JsonResponse({"id": visit.person.login, "name": visit.person.name, "role": visit.role})


def submit(visit: Visit) -> HttpResponse:
    if not visit.field("problem"):
        raise RefusalError(
            HTTPStatus.BAD_REQUEST, 'Send a multipart form with "problem", and a "file" or more.'
        )
    found = visit.course.find(visit.field("problem"), visit.is_staff)
    accepted = submitted(visit, found, sent_files(visit, "file"), visit.field("language"))
    return JsonResponse({"id": accepted.pk, "url": link_to(visit, accepted)}, status=HTTPStatus.CREATED)


def submission(visit: Visit, number: int) -> HttpResponse:
    return progress_reply(visit, number, partial(_described, visit))


def _described(visit: Visit, progress: Progress) -> object:
    found = progress.submission
    result: object = None
    if isinstance(progress.view, SubmissionResult):
        result = replace(progress.view, student=found.person.student)
    elif progress.view:
        result = _for_student(progress.view, found, visit)
    return {
        "id": found.pk,
        "status": progress.status,
        "place": progress.place or None,
        "tests": progress.verdicts,
        "searching": progress.is_searching,
        "result": result,
    }


def _for_student(view: StudentView, found: Submission, visit: Visit) -> dict[str, object]:
    """Returns a submission of the results JSON that holds nothing but the view."""
    document: dict[str, object] = json.loads(to_json(replace(view, cases=())))
    del document["has_secret_counterexample"]
    return document | {
        "problem": found.problem,
        "path": view.sources[0].name if view.sources else "",
        "student": visit.person.student,
        "message": (view.doubt or _NO_SCORE) if view.verdict is Verdict.JE else "",
        "cases": list(map(_case, view.cases)),
    }


def _case(case: CaseResult | HiddenCase) -> object:
    """A hidden case has only some of a case's keys."""
    return {
        field.name: getattr(case, field.name) for field in fields(CaseResult) if hasattr(case, field.name)
    }
