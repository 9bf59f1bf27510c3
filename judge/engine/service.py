"""The engine: every run goes through it. It serves many threads, and may stay open for months."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

from judge.engine.cancellation import Cancellation
from judge.engine.executor import Executor, LocalExecutor
from judge.engine.handle import Handle
from judge.engine.jobs import Job
from judge.engine.scheduler import Priority, Scheduler
from judge.engine.session import Session
from judge.engine.task import Task
from judge.engine.worker.worker import Worker, usable_cores
from judge.model.limits import Isolation
from judge.store.store import Store


class Engine:
    def __init__(
        self,
        store: Store,
        slots: int = 0,
        isolation: Isolation | None = None,
        cluster: str = "",
        warn: Callable[[str], None] = lambda message: None,
    ) -> None:
        """Takes over the store. By default it has a slot for each core, and the strongest isolation."""
        self.store = store
        self.local_slots = slots or usable_cores()
        self._closing = Cancellation()
        with ExitStack() as stack:
            stack.callback(store.close)
            self.worker = Worker(store, isolation)
            stack.callback(self.worker.cancel)
            for warning in self.worker.launcher.warnings:
                warn(warning)
            self.executor = self._executor(isolation, cluster, warn)
            stack.callback(self.executor.close)
            stack.callback(self._closing.cancel)
            self._cleanup = stack.pop_all()
        self._for_jobs = Scheduler(lambda: self.executor.slots)
        # Sessions always run here, so they take no slot of a cluster's.
        self._for_sessions = Scheduler(lambda: self.local_slots) if cluster else self._for_jobs

    def _executor(self, isolation: Isolation | None, cluster: str, warn: Callable[[str], None]) -> Executor:
        if not cluster:
            return LocalExecutor(self.worker, self.local_slots)
        from judge.engine.cluster.executor import ClusterExecutor

        return ClusterExecutor(cluster, self.worker, isolation, self.local_slots, warn)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """Cancels whatever is still waiting or running."""
        self._cleanup.close()

    def submit(
        self,
        job: Job,
        *,
        priority: Priority = Priority.NORMAL,
        owner: str = "",
        rerun: bool = False,
        on_change: Callable[[Handle], None] = lambda handle: None,
    ) -> Handle:
        """Queues the cases whose outcomes are not cached, or with `rerun` all of them.

        `on_change` is called on one of the engine's threads after each slice, and must not wait.
        """
        self._closing.check()
        hold = self.store.hold_recent()
        self.store.note_use(job.digests())
        task = Task(job, self.store, self.executor, rerun)
        handle = Handle(task, priority, owner, self._for_jobs, self.executor, hold, on_change)
        return self._closing.watch(handle, Handle.cancel)

    def session(self, *, priority: Priority = Priority.NORMAL, owner: str = "") -> Session:
        return self._closing.watch(Session(self.worker, self._for_sessions, priority, owner), Session.cancel)
