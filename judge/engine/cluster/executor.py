"""Running jobs on Dask distributed. Dask places the jobs; this only feeds it, and watches for its loss."""

import logging
import os
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import CancelledError, Future, InvalidStateError, wait
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from judge.engine.cancellation import Cancellation
from judge.engine.cluster import remote
from judge.engine.cluster.registry import Member, WorkerRegistry
from judge.engine.jobs import Job, JobResult
from judge.engine.worker.worker import Worker
from judge.model.errors import JudgeFaultError, UsageError
from judge.model.limits import MIB, Isolation

_ANSWER_SECONDS = 10  # for the scheduler to answer at all
_WORKER_SECONDS = 20  # to be without any usable worker
_WATCH_SECONDS = 1
_MAX_TRIES = 6
_BATCH_BYTES = 16 * MIB


def _connect(address: str, local_workers: int, stack: ExitStack) -> Any:
    try:
        import dask.config
        import distributed
    except ImportError:
        raise UsageError(
            "--cluster needs Dask", hint="Install it with: pip install 'gridjudge[cluster]'"
        ) from None
    dask_api: Any = distributed
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures are reported in our words
    target: Any = address
    try:
        if address == "local":
            stack.enter_context(dask.config.set({"distributed.worker.profile.enabled": False}))
            target = dask_api.LocalCluster(
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its HTTP server has no off switch
                worker_dashboard_address="127.0.0.1:0",
                n_workers=local_workers,
                threads_per_worker=1,
                memory_limit=0,
                silence_logs=logging.CRITICAL,
            )
            stack.callback(_quietly, target.close)
        client = dask_api.Client(target, timeout=_ANSWER_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as cause:
        hint = "Check the address, such as tcp://HOST:8786. For tls://, see docs/how-to/cluster.md."
        raise JudgeFaultError(f"cannot reach the scheduler at {address}: {cause}", hint=hint) from None
    stack.callback(_quietly, client.close, timeout=2)
    return client


def _quietly(action: Callable[..., object], *args: object, **options: object) -> None:
    """For tidying up, which may fail or hang once the scheduler is gone."""

    def act() -> None:
        with suppress(Exception, CancelledError):
            action(*args, **options)

    thread = threading.Thread(target=act, daemon=True)
    thread.start()
    thread.join(4)


def _reply_or_trouble(call: Any) -> remote.Reply | str:
    try:
        reply: remote.Reply = call.result()
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return reply


class ClusterExecutor:
    slice_ms = 5000.0  # long, since the next slice may go to a worker that must build the program too

    def __init__(
        self, address: str, local: Worker, wanted: Isolation | None, jobs: int, warn: Callable[[str], None]
    ) -> None:
        self._address = address
        self._local = local
        self._session_key = remote.SessionKey(os.urandom(8).hex(), wanted)
        self._fault: JudgeFaultError | None = None  # set once the cluster is lost or closed
        self._open: set[Future[Any]] = set()
        self._calls: set[Any] = set()  # Dask's futures
        with ExitStack() as stack:
            self._client = _connect(address, jobs, stack)
            stack.callback(_quietly, self._client.run, remote.leave, self._session_key.id, on_error="ignore")
            self._registry = WorkerRegistry(self._ask, self._session_key, local.launcher.isolation, warn)
            self._wait_for_workers()
            self.isolation = self._registry.least = self._registry.weakest
            self._cleanup = stack.pop_all()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def slots(self) -> int:
        return max(1, sum(member.slots for member in self._registry.members.values()))

    def _lost(self, cause: object) -> JudgeFaultError:
        hint = "Finished work is kept: the same command continues from here."
        return JudgeFaultError(
            f"lost the scheduler at {self._address}: {str(cause) or 'no answer'}", hint=hint
        )

    def _in_background(self, work: Callable[[], Any]) -> Future[Any]:
        """A call to a lost scheduler can hang for good, so it gets a thread that nobody joins."""
        future: Future[Any] = Future()

        def act() -> None:
            with suppress(InvalidStateError):  # `_end` was first
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error if isinstance(error, JudgeFaultError) else self._lost(error))
            self._open.discard(future)

        self._open.add(future)
        if self._fault:
            raise self._fault
        threading.Thread(target=act, daemon=True).start()
        return future

    def _end(self, fault: JudgeFaultError) -> None:
        self._fault = self._fault or fault
        for future in list(self._open):
            with suppress(InvalidStateError):
                future.set_exception(self._fault)

    def _ask(self, function: Callable[..., Any], *args: object, workers: Collection[str]) -> dict[str, Any]:
        if not workers:
            return {}
        call = partial(self._client.run, function, *args, workers=list(workers), on_error="return")
        answers: dict[str, Any] = self._in_background(call).result()
        return answers

    def _threads_by_address(self) -> dict[str, int]:
        try:
            answer: dict[str, int] = self._in_background(self._client.nthreads).result(_ANSWER_SECONDS)
        except TimeoutError as cause:
            raise self._lost(cause) from None
        return answer

    def _wait_for_workers(self) -> None:
        deadline = time.monotonic() + _WORKER_SECONDS
        while True:
            self._registry.update(self._threads_by_address())
            if self._registry.members:
                return
            if self._registry.refused or time.monotonic() > deadline:
                raise self._no_workers()
            time.sleep(_WATCH_SECONDS / 4)

    def _no_workers(self) -> JudgeFaultError:
        hint = f"Start one with `dask worker {self._address}`, or ask for less with --isolation."
        return JudgeFaultError(
            f"the cluster at {self._address} has no worker that can take the jobs", hint=hint
        )

    def _watch(self) -> None:
        updating: Future[Any] | None = None
        try:
            while not self._fault:
                time.sleep(_WATCH_SECONDS)
                threads = self._threads_by_address()
                if updating is None or updating.done():  # a slow newcomer must not hold up the watch
                    updating = self._in_background(partial(self._registry.update, threads))
        except JudgeFaultError as fault:
            self._end(fault)

    def _able(self, job: Job) -> dict[str, Member]:
        deadline = time.monotonic() + _WORKER_SECONDS
        while not (able := self._registry.able(code.language for code in job.codes)):
            if self._fault or time.monotonic() > deadline:
                self._end(self._no_workers())
                raise self._fault or self._no_workers()
            time.sleep(_WATCH_SECONDS / 4)
        return able

    def conditions(self, job: Job) -> object:
        kinds = {
            (member.processor, member.isolation, *(member.toolchains[code.language] for code in job.codes))
            for member in self._able(job).values()
        }
        return sorted(kinds)

    def submit(self, job: Job, cancellation: Cancellation) -> Future[JobResult]:
        return self._in_background(partial(self._run, job, cancellation))

    def _run(self, job: Job, cancellation: Cancellation) -> JobResult:
        """Asks again when a worker dies or needs files. One reply is returned, so none counts twice."""
        session_key = replace(self._session_key, hidden=tuple(map(str, self._local.hidden)))
        supplied, trouble = "", ""
        for _ in range(_MAX_TRIES):
            cancellation.check()
            able, asked = self._able(job), time.monotonic()
            reply = self._call(session_key, job, [supplied] if supplied in able else list(able), cancellation)
            if isinstance(reply, str):
                supplied, trouble = "", reply
            elif reply.result:
                for data in reply.files:
                    self._local.store.put(data)
                return reply.result
            else:
                supplied = reply.worker
                trouble = self._supply(supplied, able[supplied], reply.needs, asked)
        return JobResult(fault=f"the workers failed {_MAX_TRIES} times on this program: {trouble}")

    def _call(
        self, session_key: remote.SessionKey, job: Job, workers: list[str], cancellation: Cancellation
    ) -> remote.Reply | str:
        """The reply, or why there is none."""
        # Bound into the function, so that Dask does not search every case for its own kinds of argument.
        name = f"judge-{os.urandom(8).hex()}"
        call = self._client.submit(partial(remote.run, session_key, name, job), workers=workers, key=name)
        self._calls.add(call)
        try:
            # Dask's own timeout would cover the download too, and start it afresh each time.
            download = self._in_background(partial(_reply_or_trouble, call))
            while not self._fault and not self._registry.members.keys().isdisjoint(workers):
                if wait([download], _WATCH_SECONDS).done:
                    reply: remote.Reply | str = download.result()
                    if isinstance(reply, str):
                        self._threads_by_address()  # raises if it is the scheduler that has gone
                    return reply
                if cancellation.is_set:
                    _quietly(self._client.run, remote.cancel, name, workers=workers, on_error="ignore")
                    return "it was cancelled"
            return "the worker has gone"
        finally:
            self._calls.discard(call)
            call.release()

    def _supply(self, address: str, member: Member, digests: Collection[str], asked: float) -> str:
        """Sends each file once, however many jobs find it missing. Says what went wrong, if anything."""
        with member.sending:
            now = time.monotonic()
            member.sent = {each: at for each, at in member.sent.items() if now - at < remote.KEPT_SECONDS}
            # What was sent before this job asked, and is missing all the same, has been trimmed since.
            unsent = [digest for digest in digests if member.sent.get(digest, 0) < asked]
            while unsent:
                batch: dict[str, bytes] = {}
                while unsent and sum(map(len, batch.values())) < _BATCH_BYTES:
                    batch[unsent[-1]] = self._local.store.get(unsent[-1])
                    unsent.pop()
                answers = self._ask(
                    remote.receive, self._session_key, list(batch.values()), workers=[address]
                )
                if error := answers.get(address):
                    return str(error)
                member.sent |= dict.fromkeys(batch, time.monotonic())
        return "the worker loses the files that it is sent"

    def close(self) -> None:
        self._end(JudgeFaultError("the engine was closed"))
        if calls := list(self._calls):
            _quietly(self._client.cancel, calls)
        self._cleanup.close()
