"""A short cut for someone who asks again and again about a submission that is still waiting.

In a rush, a whole class does. Through Django and the database, that would take a core from the judging.
"""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from wsgiref.types import WSGIEnvironment

from judge.site.work.dispatcher import Dispatcher, Waiting

_TRUSTED_SECONDS = 20  # then the guard looks at the credentials again
_MAX_POLLERS = 2000  # each keeps its request in memory
_IDENTITY = ("PATH_INFO", "QUERY_STRING", "HTTP_HOST", "HTTP_AUTHORIZATION", "HTTP_COOKIE")


@dataclass(frozen=True, slots=True)
class _Poller:
    submission: int
    as_json: Callable[[Waiting], str]
    until: float


class Pollers:
    """It answers only the very request that a view has just answered, and never with a result."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._known: dict[bytes, _Poller] = {}

    def remember(self, request: WSGIEnvironment, submission: int, as_json: Callable[[Waiting], str]) -> None:
        now = time.monotonic()
        self._known = {key: poller for key, poller in self._known.copy().items() if poller.until > now}
        if len(self._known) < _MAX_POLLERS:
            self._known[_key(request)] = _Poller(submission, as_json, now + _TRUSTED_SECONDS)

    def reply(self, request: WSGIEnvironment) -> str | None:
        poller = self._known.get(_key(request)) if request["REQUEST_METHOD"] == "GET" else None
        if poller is None or time.monotonic() > poller.until:
            return None
        waiting = self._dispatcher.waiting(poller.submission)
        return poller.as_json(waiting) if waiting else None


def _key(request: WSGIEnvironment) -> bytes:
    return hashlib.sha256(repr([request.get(name) for name in _IDENTITY]).encode()).digest()
