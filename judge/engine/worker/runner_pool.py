"""Runners for unit tests. One that holds only a framework stays open for the next student."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from judge.engine.cancellation import Cancellation
from judge.engine.jobs import Job
from judge.engine.worker.building import ProgramBuilder
from judge.engine.worker.compiler import Build
from judge.engine.worker.running import Runner
from judge.engine.worker.warm import warm_mount
from judge.sandbox import Launcher, Sandbox, View
from judge.store.holds import Hold
from judge.store.store import Store

_MAX_IDLE = 8


@dataclass(eq=False)
class _Loan:
    """A cancellation watches this, and not the runner, which by then may serve someone else."""

    runner: Runner | None

    def interrupt(self) -> None:
        if runner := self.runner:
            runner.interrupt()


class RunnerPool:
    def __init__(
        self,
        store: Store,
        launcher: Launcher,
        builder: ProgramBuilder,
        open_sandbox: Callable[[View], Sandbox],
    ) -> None:
        self._store, self._launcher, self._builder, self._open_sandbox = (
            store,
            launcher,
            builder,
            open_sandbox,
        )
        self._idle: list[tuple[Hashable, Runner, Hold]] = []  # the oldest first
        self._lock = threading.Lock()

    @contextmanager
    def runner(self, job: Job, build: Build, cancellation: Cancellation, is_shared: bool) -> Iterator[Runner]:
        """A shared runner forks a new process for each run, so no run leaves anything in it."""
        assert build.folder
        key = job.code, job.limits, job.fresh, job.in_full, frozenset(self._store.holds.hidden())
        with self._lock:
            kept = next((each for each in self._idle if is_shared and each[0] == key), None)
            self._idle = [each for each in self._idle if each is not kept]
        if kept is None:
            warm = warm_mount(self._launcher, self._builder, job, build) if is_shared else None
            runner = Runner(
                self._builder,
                self._open_sandbox,
                job.code,
                build,
                job.limits,
                warm_mount=warm,
                keeps_stderr=job.in_full,
            )
            kept = key, runner, self._store.hold([build.folder.parent.name])
        loan = cancellation.watch(_Loan(kept[1]), _Loan.interrupt)
        is_sound = False
        try:
            yield kept[1]
            is_sound = True
        finally:
            loan.runner = None
            self._give_back(kept, is_sound and not cancellation.is_set and kept[1].is_warm)

    def _give_back(self, kept: tuple[Hashable, Runner, Hold], is_worth_keeping: bool) -> None:
        with self._lock:
            idle = [*self._idle, kept] if is_worth_keeping else [kept, *self._idle]
            count = min(_MAX_IDLE, len(idle) - (not is_worth_keeping))
            closing, self._idle = idle[: len(idle) - count], idle[len(idle) - count :]
        for _, runner, _ in closing:
            runner.__exit__()

    def close(self) -> None:
        with self._lock:
            closing, self._idle = self._idle, []
        for _, runner, _ in closing:
            runner.__exit__()
