"""What runs inside a stock Dask worker. Each client has a sitting there, with its own Worker."""

import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from judge.engine.jobs import Job, JobResult
from judge.engine.worker.worker import Worker, usable_cores
from judge.languages.language import Language
from judge.model.errors import JudgeError
from judge.model.limits import Isolation
from judge.model.version import VERSION
from judge.store.keys import code_digest
from judge.store.store import Store

_IDLE_SECONDS = 1800  # a killed client never says goodbye
_cores = threading.Semaphore(usable_cores())  # however many threads the worker was started with
_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class SessionKey:
    """Names a client's sitting, and holds all that is needed to open it."""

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
class _Sitting:
    worker: Worker
    used_at: float = field(default_factory=time.monotonic)


_sittings: dict[str, _Sitting] = {}


def version() -> str:
    """Two checkouts can share a version number, so the code that judges counts too."""
    return f"{VERSION} ({code_digest()[:8]})"


def _worker(ticket: SessionKey) -> Worker:
    for other, sitting in list(_sittings.items()):
        if other != ticket.id and time.monotonic() - sitting.used_at > _IDLE_SECONDS:
            leave(other)
    with _lock:
        if ticket.id not in _sittings:
            _sittings[ticket.id] = _Sitting(Worker(Store(), ticket.isolation))
        sitting = _sittings[ticket.id]
    sitting.used_at = time.monotonic()
    return sitting.worker


def describe(ticket: SessionKey) -> tuple[Isolation, str, int] | str:
    """The isolation, processor and cores, or why nothing can run here."""
    try:
        worker = _worker(ticket)
    except JudgeError as error:
        return error.message
    return worker.launcher.isolation, worker.processor, usable_cores()


def toolchain(ticket: SessionKey, language: Language) -> str | None:
    try:
        return _worker(ticket).machine(language).toolchain
    except JudgeError:
        return None


def receive(ticket: SessionKey, files: list[bytes]) -> None:
    for data in files:
        _worker(ticket).store.put(data)


def run(ticket: SessionKey, job: Job) -> Reply:
    from distributed import get_worker

    here = get_worker()  # type: ignore[no-untyped-call,unused-ignore]
    worker = _worker(ticket)
    worker.name = str(here.address if isinstance(here.name, int) else here.name)
    if needs := tuple(digest for digest in dict.fromkeys(job.digests()) if not worker.store.has(digest)):
        return Reply(here.address, needs)
    for path in ticket.hidden:  # the client's folders may be mounted here too
        worker.hide(Path(path))
    with _cores:
        result = worker.run(job)
    digests = {digest for outcome in result.outcomes for digest in outcome.digests()}
    return Reply(here.address, (), result, tuple(map(worker.store.get, digests)))


def leave(sitting_id: str) -> None:
    """Ends the sitting's runs, and lets go of the cache."""
    with _lock:
        sitting = _sittings.pop(sitting_id, None)
    if sitting:
        sitting.worker.cancel()
        sitting.worker.store.close()
