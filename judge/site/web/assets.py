"""The style sheet and the scripts. Their addresses change with their contents, so browsers keep them."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from django.http import HttpResponse

from judge.report.html.environment import render
from judge.site.web.visit import Visit, not_found

_FOLDER = Path(__file__).with_name("static")
_TYPES = {"site.css": "text/css", "editor-licences.txt": "text/plain", "icon.svg": "image/svg+xml"}
_TYPES |= dict.fromkeys(("editor.js", "problem.js", "live.js"), "text/javascript")


@cache
def _contents(name: str) -> bytes:
    """The site's styles come on top of those of the reports, whose parts it shows."""
    shared = render("base.css") + render("evidence.css") if name == "site.css" else ""
    return shared.encode() + (_FOLDER / name).read_bytes()


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_contents(name))


@cache
def asset_url(name: str) -> str:
    return f"/static/{name}?{hashlib.sha256(_contents(name)).hexdigest()[:12]}"


def asset(visit: Visit, name: str) -> HttpResponse:
    if name not in _TYPES:
        raise not_found("file")
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    data = _contents(name)
    if "gzip" in visit.request.headers.get("Accept-Encoding", ""):
        data, headers["Content-Encoding"] = _compressed(name), "gzip"
    return HttpResponse(data, f"{_TYPES[name]}; charset=utf-8", headers=headers)
