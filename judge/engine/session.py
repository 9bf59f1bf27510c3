"""Runs whose inputs are made up as they go, as a search needs. They are local, and never cached."""

import threading
import time
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from typing import Self

from judge.engine.cancellation import Cancellation
from judge.engine.jobs import Job
from judge.engine.scheduler import Priority, Scheduler
from judge.engine.worker.case_runner import CaseRunner
from judge.engine.worker.worker import Worker
from judge.model.errors import JudgeFaultError

_MAX_OPEN_PROGRAMS = 24
_TURN_SECONDS = 1.0


class NotCompiledError(JudgeFaultError):
    """Its message is the compiler's."""


class _ThisThread(threading.local):
    holder: "Session | None" = None  # a thread does one thing at a time, so it holds one slot at most
    waited_seconds = 0.0


_this_thread = _ThisThread()


def working_seconds() -> float:
    """Returns a clock that stands still while this thread waits for a slot, to measure a search's budget."""
    return time.monotonic() - _this_thread.waited_seconds


def lend_slot() -> None:
    """Gives up this thread's slot before it waits for other work, which may need that slot."""
    if _this_thread.holder:
        _this_thread.holder.give_up_slot()


class Session:
    """Keeps programs' sandboxes open, and holds a slot. Use it on one thread; any thread may cancel it."""

    def __init__(self, worker: Worker, scheduler: Scheduler, priority: Priority, owner: str) -> None:
        self.priority, self.owner = priority, owner
        self.wants_slot = False
        self._worker, self._scheduler = worker, scheduler
        self._hold = worker.store.hold_recent()
        self._cancellation = Cancellation()
        self._changed = threading.Condition(scheduler.lock)
        self._turn_began: float | None = None  # None: it has no slot
        self._runners: dict[Hashable, tuple[CaseRunner, ExitStack]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        while self._runners:
            self._close_oldest()
        self.give_up_slot()
        self._hold.release()
        if KeyboardInterrupt not in exception:
            self._cancellation.check()  # what was found from interrupted runs must not be kept

    def runner(self, key: Hashable, make_job: Callable[[], Job]) -> CaseRunner:
        """Returns the runner for `key`, once it is this session's turn. Ask again before each run.

        Raises NotCompiledError. The job's cases are not looked at.
        """
        self._take_turn()
        if key not in self._runners:
            job = make_job()
            build = self._worker.builder.build(job.code, warm=not job.fresh)
            if build.folder is None:
                raise NotCompiledError(build.messages)
            if len(self._runners) >= _MAX_OPEN_PROGRAMS:
                self._close_oldest()
            stack = ExitStack()
            runner = stack.enter_context(self._worker.case_runner(job, build, self._cancellation))
            self._runners[key] = runner, stack
        self._runners[key] = self._runners.pop(key)  # the most recently used goes last
        return self._runners[key][0]

    def cancel(self) -> None:
        self._cancellation.cancel()
        with self._changed:
            self._changed.notify_all()

    def start(self, free_share: float) -> None:
        self.wants_slot, self._turn_began = False, time.monotonic()
        self._changed.notify_all()

    def preempt(self) -> bool:
        return False  # it gives way by itself, between runs

    def give_up_slot(self) -> None:
        with self._changed:
            self._scheduler.remove(self)
            if self._turn_began is not None:
                self._turn_began = None
                self._scheduler.release()
        if _this_thread.holder is self:
            _this_thread.holder = None

    def _take_turn(self) -> None:
        self._cancellation.check()
        if self._turn_began is not None and not self._must_yield(time.monotonic() - self._turn_began):
            return
        lend_slot()
        _this_thread.holder, asked = self, time.monotonic()
        with self._changed:
            self.wants_slot = True
            self._scheduler.add(self)
            self._changed.wait_for(lambda: not self.wants_slot or self._cancellation.is_set)
        _this_thread.waited_seconds += time.monotonic() - asked
        self._cancellation.check()

    def _must_yield(self, held_seconds: float) -> bool:
        other = self._scheduler.next_claim()
        if other is None or other.priority > self.priority:
            return False
        return other.priority < self.priority or held_seconds > _TURN_SECONDS

    def _close_oldest(self) -> None:
        _, stack = self._runners.pop(next(iter(self._runners)))
        stack.close()
