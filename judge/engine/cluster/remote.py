"""What runs inside a stock Dask worker. Each client has a session there, with its own Worker."""

import os
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from judge.engine.cancellation import Cancellation, CancelledError
from judge.engine.jobs import Job, JobResult
from judge.engine.worker.worker import Worker, usable_cores
from judge.languages.language import Language
from judge.model.config import Config
from judge.model.errors import JudgeError
from judge.model.limits import Isolation
from judge.model.version import VERSION
from judge.store.keys import code_digest
from judge.store.store import Store

KEPT_SECONDS = 600  # a file that was sent is not trimmed before the job that needs it has come back
_IDLE_SECONDS = 1800  # a killed client never says goodbye
_cores = threading.Semaphore(usable_cores())  # however many threads the worker was started with
_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class SessionKey:
    """Names a client's session, and holds all that is needed to open it."""

    id: str
    isolation: Isolation | None
    hidden: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reply:
    worker: str
    needs: tuple[str, ...] = ()  # digests to send before asking again
    result: JobResult | None = None
    files: tuple[bytes, ...] = ()  # what the result names


@dataclass(slots=True)
class _Session:
    worker: Worker
    used_at: float = field(default_factory=time.monotonic)


_sessions: dict[str, _Session] = {}
_left: deque[str] = deque(maxlen=100)
_running: dict[str, Cancellation] = {}  # by the name of the call


def version() -> str:
    """Two checkouts can share a version number, so the code that judges counts too."""
    return f"{VERSION} ({code_digest()[:8]})"


def _worker(session_key: SessionKey) -> Worker:
    for other, session in list(_sessions.items()):
        if other != session_key.id and time.monotonic() - session.used_at > _IDLE_SECONDS:
            _close(other)
    with _lock:
        if session_key.id in _left:  # the call was on its way when its client left
            raise CancelledError
        if session_key.id not in _sessions:
            _sessions[session_key.id] = _Session(
                Worker(Store(Config.read(os.environ)), session_key.isolation)
            )
        session = _sessions[session_key.id]
    session.used_at = time.monotonic()
    return session.worker


def describe(session_key: SessionKey) -> tuple[Isolation, str, int] | str:
    """The isolation, processor and cores, or why nothing can run here."""
    try:
        worker = _worker(session_key)
    except JudgeError as error:
        return error.message
    return worker.launcher.isolation, worker.processor, usable_cores()


def toolchain(session_key: SessionKey, language: Language) -> str | None:
    try:
        return _worker(session_key).machine(language).toolchain
    except JudgeError:
        return None


def receive(session_key: SessionKey, files: list[bytes]) -> None:
    for data in files:
        _worker(session_key).store.put(data)


def run(session_key: SessionKey, name: str, job: Job) -> Reply:
    from distributed import get_worker

    here = get_worker()  # type: ignore[no-untyped-call,unused-ignore]
    worker = _worker(session_key)
    worker.name = str(here.address if isinstance(here.name, int) else here.name)
    hold = worker.store.hold_recent(KEPT_SECONDS)
    hold.hidden += map(Path, session_key.hidden)  # the client's folders may be mounted here too
    cancellation = _running[name] = Cancellation()
    try:
        return _reply(worker, here.address, job, cancellation)
    finally:
        _running.pop(name, None)
        worker.store.trim()
        hold.release()


def cancel(name: str) -> None:
    if cancellation := _running.get(name):
        cancellation.cancel()


def _reply(worker: Worker, address: str, job: Job, cancellation: Cancellation) -> Reply:
    if needs := tuple(digest for digest in dict.fromkeys(job.digests()) if not worker.store.has(digest)):
        return Reply(address, needs)
    with _cores:
        result = worker.run(job, cancellation)
    digests = {digest for outcome in result.outcomes for digest in outcome.digests()}
    return Reply(address, (), result, tuple(map(worker.store.get, digests)))


def leave(session_id: str) -> None:
    _left.append(session_id)
    _close(session_id)


def _close(session_id: str) -> None:
    """Ends the session's runs, and lets go of the cache."""
    with _lock:
        session = _sessions.pop(session_id, None)
    if session:
        session.worker.cancel()
        session.worker.store.close()
