"""The web server: waitress, on threads of this process."""

import json
import resource
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from judge.model.limits import GIB
from judge.site.address import Listener, is_loopback
from judge.site.limits import MAX_REQUEST_BYTES
from judge.site.service import Site
from judge.site.web.polling import Pollers
from judge.site.web.visit import POLLERS_KEY, RECEIVED_HEADER, SITE_KEY

_THREADS = 8
_OPEN_FILES = 8192
_IDLE_SECONDS = 30
_JSON_HEADERS = [
    ("Content-Type", "application/json"),
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
]


class _CappedBuffer(OverflowableBuffer):
    """Drops what is past the limit: a large upload fills no disk, and its sender still gets a reply."""

    def append(self, data: bytes) -> None:
        if len(self) <= MAX_REQUEST_BYTES:
            super().append(data)


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv:
            self.body_rcv.buf = _CappedBuffer(self.adj.inbuf_overflow)
        if self.content_length > MAX_REQUEST_BYTES and self.expect_continue:
            self.body_rcv, self.expect_continue, self.connection_close = (
                None,
                False,
                True,
            )  # it has not sent it

    def received(self, data: bytes) -> int:
        """Work arrives with its last byte, however long it then waits for a thread."""
        count = super().received(data)
        self.headers = {**self.headers, RECEIVED_HEADER: str(time.time())}
        return count


class _Channel(HTTPChannel):
    parser_class = _Parser


@contextmanager
def serving(site: Site, listener: Listener) -> Iterator[None]:
    handler, pollers = WSGIHandler(), Pollers(site.dispatcher)

    def application(environment: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if reply := pollers.reply(environment):
            start_response("200 OK", _JSON_HEADERS.copy())
            return [reply.encode()]
        if site.is_ready:
            response = handler(environment | {SITE_KEY: site, POLLERS_KEY: pollers}, start_response)
            if environment["REQUEST_METHOD"] != "HEAD":
                return response
            response.close()  # neither Django nor waitress leaves the body out
            return []
        status = HTTPStatus.SERVICE_UNAVAILABLE
        headers = [*_JSON_HEADERS, ("Retry-After", "2"), ("Refresh", "2")]
        start_response(f"{status.value} {status.phrase}", headers)
        return [json.dumps({"error": "The site is starting. Try again in a moment."}).encode()]

    server: Any = create_server(
        application,
        sockets=[listener.socket],
        threads=_THREADS,
        backlog=2048,
        connection_limit=_more_open_files() // 4,
        asyncore_use_poll=True,
        channel_timeout=_IDLE_SECONDS,
        cleanup_interval=_IDLE_SECONDS // 3,
        max_request_body_size=GIB,
        ident="gridjudge",
        **_proxy_settings(listener),
    )
    server.channel_class = _Channel
    threading.Thread(target=server.run, name="http", daemon=True).start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown(cancel_pending=False)


def _proxy_settings(listener: Listener) -> dict[str, Any]:
    """The proxy says whose request it is, which the throttle on signing in goes by."""
    if not listener.is_behind_proxy:
        return {}
    host = listener.socket.getsockname()[0]
    return {
        "url_scheme": listener.url.partition(":")[0],
        "trusted_proxy": host if is_loopback(host) else "*",
        "trusted_proxy_headers": {"x-forwarded-for"},
    }


def _more_open_files() -> int:
    """Returns the new limit. The usual 1024 is too few for a class whose browsers each keep a connection."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted
