"""Where jobs run."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from judge.engine.cancellation import Cancellation
from judge.engine.jobs import Job, JobResult
from judge.engine.worker.worker import Worker
from judge.model.limits import Isolation


class Executor(Protocol):
    slice_ms: float  # how long a job runs before it reports back

    @property
    def isolation(self) -> Isolation:
        """The weakest that any job gets."""

    @property
    def slots(self) -> int:
        """How many jobs to keep in flight."""

    def conditions(self, job: Job) -> object:
        """All else that its outcomes depend on, for a cache key. May raise MissingToolchainError."""

    def submit(self, job: Job, cancellation: Cancellation) -> Future[JobResult]:
        """By the time the result is ready, the files that it names are in the local store."""

    def close(self) -> None:
        """Cancels whatever is still running."""


class LocalExecutor:
    """Threads are enough: the work happens in other processes."""

    slice_ms = 1000.0  # hides a sandbox's set-up, yet keeps the progress moving and the slots balanced

    def __init__(self, worker: Worker, slots: int) -> None:
        self.isolation = worker.launcher.isolation
        self.slots = slots
        self._worker = worker
        self._threads = ThreadPoolExecutor(slots)

    def conditions(self, job: Job) -> object:
        return self._worker.processor, [self._worker.machine(code.language) for code in job.codes]

    def submit(self, job: Job, cancellation: Cancellation) -> Future[JobResult]:
        return self._threads.submit(self._worker.run, job, cancellation)

    def close(self) -> None:
        self._worker.cancel()
        self._threads.shutdown(cancel_futures=True)
