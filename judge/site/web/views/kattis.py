"""The three routes that Kattis's command-line client uses."""

from http import HTTPStatus

from django.http import HttpResponse, HttpResponseRedirect
from django.utils.html import format_html

from judge.files.text import printable
from judge.model.units import show_score
from judge.model.verdict import Verdict
from judge.site.people import find_person
from judge.site.refusal import RefusalError
from judge.site.tokens import digest_of_token, holder_of
from judge.site.web.access import KATTIS_COOKIE
from judge.site.web.submitting import Progress, link_to, progress_reply, sent_files, submitted
from judge.site.web.visit import Visit

_TEXT = "text/plain; charset=utf-8"
_QUEUED, _RUNNING = 1, 5
_STATUSES = {
    Verdict.JE: 6,
    Verdict.CE: 8,
    Verdict.RTE: 9,
    Verdict.MLE: 10,
    Verdict.OLE: 11,
    Verdict.TLE: 12,
    Verdict.WA: 14,
    Verdict.AC: 16,
}


def log_in(visit: Visit) -> HttpResponse:
    """The cookie names the token, so that it ends when the token does."""
    if visit.request.method != "POST":
        return HttpResponseRedirect("/sign-in")
    digest = digest_of_token(visit.field("token"))
    holder = holder_of(digest)
    if holder is None or holder != find_person(visit.field("user")):
        raise RefusalError(HTTPStatus.FORBIDDEN, "The user or the token is wrong.")
    response = HttpResponse("Login successful!", _TEXT)
    is_https = visit.site.url.startswith("https:")
    response.set_signed_cookie(KATTIS_COOKIE, digest, httponly=True, samesite="Strict", secure=is_https)
    return response


def submit(visit: Visit) -> HttpResponse:
    """The client guesses `language` from the files' names, as the judge does. Only PyPy is a choice."""
    found = visit.course.find(visit.field("problem"), visit.is_staff)
    language = "pypy" if "pypy" in visit.field("language").lower() else ""
    accepted = submitted(visit, found, sent_files(visit, "sub_file[]"), language)
    return HttpResponse(
        f"Submission received. Submission ID: {accepted.pk}.\n{link_to(visit, accepted)}", _TEXT
    )


def status(visit: Visit, number: int) -> HttpResponse:
    if "json" not in visit.request.GET:
        return HttpResponseRedirect(f"/attempts/{number}/")
    if visit.signed_in is None:
        raise RefusalError(HTTPStatus.UNAUTHORIZED, "You are not logged in.")
    return progress_reply(visit, number, _described)


def _described(progress: Progress) -> object:
    view = progress.view
    verdicts = [case.verdict for case in view.cases] if view else progress.verdicts
    waiting = _QUEUED if progress.status == "queued" else _RUNNING
    judged = [verdict for verdict in verdicts if verdict not in (None, Verdict.SKIP)]
    icons = ["accepted" if verdict is Verdict.AC else "rejected" for verdict in judged]
    icons += ["is-empty"] * (len(verdicts) - len(judged))
    return {
        "status_id": _STATUSES[view.verdict] if view else waiting,
        "testcase_index": len(judged),
        "row_html": _summary(progress) + "".join(f'<i class="{icon}" title="test"></i>' for icon in icons),
        "feedback_html": format_html("<pre>{}</pre>", printable(view.compiler_output)) if view else "",
    }


def _summary(progress: Progress) -> str:
    """The client takes the first icon for no test. It prints the cell for the time: here, the score."""
    view = progress.view
    score = (
        f"score {show_score(view.score, view.max_score)}" if view and view.score is not None else "no score"
    )
    return f'<span data-type="cpu">{score}</span><i></i>'
