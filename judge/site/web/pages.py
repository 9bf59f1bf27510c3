"""Rendering the site's templates. They draw evidence with the same macros as the reports do."""

import secrets
from functools import cache
from http import HTTPStatus
from urllib.parse import quote

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.http import content_disposition_header
from jinja2 import ChoiceLoader, Environment, PackageLoader

from judge.files.text import printable
from judge.report.html.environment import report_environment
from judge.site.times import show_days, show_time
from judge.site.web.assets import asset_url
from judge.site.web.visit import Visit

# The editor adds a style sheet, which has the nonce. A browser puts style="" on text as it is edited.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; "
    "style-src-attr 'unsafe-inline'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def address(*parts: object) -> str:
    """Returns the path of a page, which ends in a slash."""
    return "/" + "".join(f"{quote(str(part), safe='')}/" for part in parts)


@cache
def _environment() -> Environment:
    reports = report_environment()
    assert reports.loader
    environment = reports.overlay(loader=ChoiceLoader([PackageLoader("judge.site.web"), reports.loader]))
    environment.filters = reports.filters | {"time": show_time, "days": show_days}
    environment.globals = reports.globals | {"address": address, "asset": asset_url, "now": timezone.now}
    return environment


def fragment(visit: Visit, template: str, **context: object) -> str:
    """Values are escaped, and control characters anywhere are spelt out."""
    return printable(_environment().get_template(template).render(context, visit=visit))


def page(visit: Visit, template: str, status: int = HTTPStatus.OK, **context: object) -> HttpResponse:
    request, nonce = visit.request, secrets.token_urlsafe(16)
    told = list(messages.get_messages(request))
    html = fragment(visit, template, nonce=nonce, csrf=get_token(request), told=told, **context)
    return HttpResponse(html, status=status, headers={"Content-Security-Policy": _POLICY.format(nonce=nonce)})


def done(visit: Visit, message: str, path: str) -> HttpResponse:
    """Ends a form: goes to a page, which shows the message once."""
    messages.success(visit.request, message)
    return HttpResponseRedirect(path)


def download(data: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name) or ""
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})
