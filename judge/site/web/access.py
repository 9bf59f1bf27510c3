"""The guard before every view: it finds out who is asking, and lets in only the route's roles."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from http import HTTPStatus
from itertools import chain
from urllib.parse import urlencode

from django import db
from django.contrib import auth
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.views.decorators.csrf import csrf_exempt

from judge.model.errors import UsageError
from judge.model.units import show_bytes
from judge.site import limits
from judge.site.models import Person, Role
from judge.site.refusal import RefusalError
from judge.site.tokens import digest_of_token, holder_of
from judge.site.web.pages import page
from judge.site.web.visit import SITE_KEY, Visit

_log = logging.getLogger(__name__)
KATTIS_COOKIE = "kattis"
VIEWED_KEY = "viewed"  # in the session
View = Callable[..., HttpResponseBase]
_TOO_LARGE = (
    f"An upload may have {show_bytes(limits.MAX_UPLOAD_BYTES)} and {limits.MAX_FILES} files at most. "
    "Send only your source files."
)


class Credential(Enum):
    """Each route takes one kind, so a cookie that came without a CSRF token opens no page."""

    SESSION = auto()
    BEARER_TOKEN = auto()
    KATTIS_COOKIE = auto()


@dataclass(frozen=True, slots=True)
class Route:
    method: str  # "GET", "POST", or both with a space between
    path: str
    view: View
    roles: frozenset[str] | None  # None: also those who are not signed in
    credential: Credential = Credential.SESSION
    while_viewing: bool = False  # it may be posted to while the course is seen as a student sees it


def guarded(route: Route) -> View:
    def view(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        site = request.META[SITE_KEY]
        visit = Visit(request, site, site.course)
        try:
            _check_form(request, route)
            visit = _identified(visit, route.credential)
            _check_allowed(visit, route)
            response = route.view(visit, **arguments)
        except RefusalError as refusal:
            response = _refused(visit, refusal, route.credential)
        except UsageError as error:
            text = str(error) if error.location and error.location.path else f"{error.message}. {error.hint}"
            response = _refused(visit, RefusalError(HTTPStatus.BAD_REQUEST, text.strip()), route.credential)
        except (db.OperationalError, db.InterfaceError) as error:
            _log.warning("the database failed: %s", error)
            db.connection.close()
            message = "The site cannot use its database just now. Try again in a moment."
            failure = RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, message)
            response = _refused(Visit(request, site, site.course), failure, route.credential)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return view if route.credential is Credential.SESSION else csrf_exempt(view)


def _check_form(request: HttpRequest, route: Route) -> None:
    if request.method not in route.method.replace("GET", "GET HEAD").split():
        raise RefusalError(HTTPStatus.METHOD_NOT_ALLOWED, f"This address takes {route.method}.")
    try:
        values = [values for form in (request.GET, request.POST) for _, values in form.lists()]
    except MultiPartParserError as error:
        raise RefusalError(HTTPStatus.BAD_REQUEST, f"The form cannot be read: {error}") from None
    except SuspiciousOperation:  # too many files or fields
        raise RefusalError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _TOO_LARGE) from None
    if any("\0" in text for text in chain([request.path], *values)):  # PostgreSQL cannot store one
        raise RefusalError(HTTPStatus.BAD_REQUEST, "A text has a null character in it.")


def _identified(visit: Visit, credential: Credential) -> Visit:
    request, viewed = visit.request, None
    if credential is Credential.BEARER_TOKEN:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        person = holder_of(digest_of_token(secret.strip())) if scheme.lower() == "bearer" else None
    elif credential is Credential.KATTIS_COOKIE:
        digest = request.get_signed_cookie(KATTIS_COOKIE, "")
        person = holder_of(digest) if digest else None
    else:
        user = auth.get_user(request)
        person = user if isinstance(user, Person) else None
        if person and person.role != Role.STUDENT and VIEWED_KEY in request.session:
            viewed = Person.objects.filter(pk=request.session[VIEWED_KEY]).first()
    return Visit(request, visit.site, visit.course, person, viewed)


def _check_allowed(visit: Visit, route: Route) -> None:
    if route.roles is None:
        return
    if visit.signed_in is None:
        message = "You are not signed in."
        if route.credential is Credential.BEARER_TOKEN:
            message = "The token is missing, or no longer valid. Make one on your account's page."
        raise RefusalError(HTTPStatus.UNAUTHORIZED, message)
    if visit.role not in route.roles:
        who = "the staff" if Role.ASSISTANT in route.roles else "teachers"
        raise RefusalError(HTTPStatus.FORBIDDEN, f"This is for {who} only.")
    if visit.request.method == "POST" and visit.person != visit.signed_in and not route.while_viewing:
        message = f"You are only looking at the pages of {visit.person.name}, and can change nothing."
        raise RefusalError(HTTPStatus.FORBIDDEN, message)


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def _refused(
    visit: Visit, refusal: RefusalError, credential: Credential = Credential.SESSION
) -> HttpResponse:
    request, status = visit.request, refusal.status
    response: HttpResponse
    if credential is Credential.KATTIS_COOKIE:  # the client knows 403, and not 401
        status = HTTPStatus.FORBIDDEN if status is HTTPStatus.UNAUTHORIZED else status
        response = HttpResponse(refusal.message, "text/plain; charset=utf-8", status)
    elif wants_json(request):
        response = JsonResponse({"error": refusal.message}, status=status)
    elif status is HTTPStatus.UNAUTHORIZED:
        wanted = request.get_full_path() if request.method == "GET" else "/"
        response = HttpResponseRedirect(f"/sign-in?{urlencode({'next': wanted})}")
    else:
        response = page(visit, "refused.html", status=status, refusal=refusal)
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response["Retry-After"] = "5"
    if status is HTTPStatus.UNAUTHORIZED and credential is Credential.BEARER_TOKEN:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _refused_early(request: HttpRequest, status: HTTPStatus, message: str) -> HttpResponse:
    site = request.META[SITE_KEY]
    return _refused(Visit(request, site, site.course), RefusalError(status, message))


def refusing_large_requests(respond: View) -> View:
    """Middleware, since the check for CSRF would read the form before any view."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if int(request.META.get("CONTENT_LENGTH") or 0) > limits.MAX_REQUEST_BYTES:
            return _refused_early(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _TOO_LARGE)
        return respond(request)

    return middleware


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This form is out of date, or came from another site. Load the page again."
    return _refused_early(request, HTTPStatus.FORBIDDEN, message)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = f"The site cannot read this request. Its address is {request.META[SITE_KEY].url}/"
    return _refused_early(request, HTTPStatus.BAD_REQUEST, message)


def no_such_page(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refused_early(request, HTTPStatus.NOT_FOUND, "There is no such page.")


def own_fault(request: HttpRequest) -> HttpResponse:
    message = "The site failed. Whoever runs it will find the cause in its log."
    return _refused_early(request, HTTPStatus.INTERNAL_SERVER_ERROR, message)
