"""A job that has been submitted: its events, its result, and cancelling it."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from judge.engine.cancellation import Cancellation, CancelledError
from judge.engine.executor import Executor
from judge.engine.jobs import CaseOutcome, JobResult
from judge.engine.scheduler import Priority, Scheduler
from judge.engine.session import lend_slot
from judge.engine.task import Task
from judge.store.holds import Hold

_MAX_CASES_A_SLICE = 1000


@dataclass(frozen=True, slots=True)
class Started:
    """The job has left the queue."""


@dataclass(frozen=True, slots=True)
class Built:
    compiled: bool


@dataclass(frozen=True, slots=True)
class CaseJudged:
    """Cases are judged in any order. One that comes after a failure may still count as skipped."""

    index: int
    outcome: CaseOutcome


Event = Started | Built | CaseJudged


class Handle:
    """The job runs in slices, each in one slot. Any thread may call `events`, `result` and `cancel`."""

    def __init__(
        self,
        task: Task,
        priority: Priority,
        owner: str,
        scheduler: Scheduler,
        executor: Executor,
        hold: Hold,
        on_change: Callable[["Handle"], None],
    ) -> None:
        self.priority, self.owner = priority, owner
        self._task, self._scheduler, self._executor = task, scheduler, executor
        self._hold = hold
        self._on_change = on_change
        self._changed = threading.Condition(scheduler.lock)
        self._slices: dict[Cancellation, float] = {}  # those that are running, and when each began
        self._past_seconds = 0.0
        self._error: BaseException | None = None
        self._has_started = task.finished
        if task.finished:
            hold.release()
        else:
            scheduler.add(self)

    @property
    def done(self) -> bool:
        with self._changed:
            return self._error is not None or self._task.finished

    @property
    def settled_cases(self) -> int:
        with self._changed:
            return self._task.progress

    @property
    def busy_seconds(self) -> float:
        """How long it has had slots, as against waiting for them."""
        with self._changed:
            return self._past_seconds + sum(time.monotonic() - began for began in self._slices.values())

    def result(self) -> Task:
        """Waits for the job to finish. Raises CancelledError, or whatever stopped the executor."""
        if not self.done:
            lend_slot()
            with self._changed:
                self._changed.wait_for(lambda: self.done)
        if self._error:
            raise self._error
        return self._task

    def events(self) -> Iterator[Event]:
        """Yields all that has happened and then all that happens, until the job is done."""
        told = 0
        while True:
            lend_slot()
            with self._changed:
                while not (news := self._events()[told:]) and not self.done:
                    self._changed.wait()
            if not news:
                return
            told += len(news)
            yield from news

    def _events(self) -> list[Event]:
        events: list[Event] = [Started()] if self._has_started else []
        if self._task.compiled is not None:
            events.append(Built(self._task.compiled))
            events += [CaseJudged(index, outcome) for index, outcome in self._task.known.items()]
        return events

    def cancel(self) -> None:
        """Ends the job's runs at once. A job that has finished keeps its result."""
        with self._changed:
            if not self.done:
                self._fail(CancelledError())
                self._report()

    @property
    def wants_slot(self) -> bool:
        return self._task.waiting > 0

    def start(self, free_share: float) -> None:
        task = self._task
        count = math.ceil(task.waiting / free_share)
        if task.compiled is None and count < task.waiting:
            count = 1  # other slots are idle until this build is done
        job, taken = task.take(min(count, _MAX_CASES_A_SLICE), self._executor.slice_ms)
        self._has_started = True
        self._changed.notify_all()
        self._slices[cancellation := Cancellation()] = time.monotonic()
        try:
            future = self._executor.submit(job, cancellation)
        except Exception as error:  # the cluster is lost, or the engine closed
            future = Future()
            future.set_exception(error)
        future.add_done_callback(partial(self._settle, taken, cancellation))

    def preempt(self) -> bool:
        running = next((each for each in self._slices if not each.is_set), None)
        if running:
            running.cancel()
        return running is not None

    def _settle(self, taken: list[int], cancellation: Cancellation, future: Future[JobResult]) -> None:
        with self._changed:
            self._task.running -= 1
            self._past_seconds += time.monotonic() - self._slices.pop(cancellation)
            try:  # an interrupted slice says nothing about the program, so its cases wait again
                self._task.settle(taken, JobResult() if cancellation.is_set else future.result())
            except BaseException as error:
                self._fail(error)
            self._report()
            self._scheduler.end_turn(self)
            self._scheduler.release()

    def _fail(self, error: BaseException) -> None:
        """The error is raised to whoever asks for the result."""
        self._error = self._error or error
        for running in self._slices:
            running.cancel()

    def _report(self) -> None:
        try:
            self._on_change(self)
        except Exception as error:
            self._fail(error)
        if self.done:
            self._scheduler.remove(self)
            if not self._task.running:
                self._hold.release()
        self._changed.notify_all()
