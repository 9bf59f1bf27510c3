"""Taking work from the queue and giving it to the engine, a thread for each submission."""

import logging
import shutil
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from django import db

from judge.engine.scheduler import Priority
from judge.engine.service import Engine
from judge.judging.judge import Judge, Options
from judge.model.config import Config
from judge.model.errors import JudgeError
from judge.model.limits import MIB
from judge.model.verdict import Verdict
from judge.site.course.served import Course, ServedProblem
from judge.site.models import Purpose, Result, Step, Submission
from judge.site.work import queue, steps
from judge.site.work.results import current_result, save_result

_log = logging.getLogger(__name__)
_MAX_RUNNING = 48  # each has a thread, and a connection to the database
_MAX_RUNNING_FOR_ONE = 2  # so a mended program need not wait for its author's endless loop
_LONG_SECONDS = 4.0  # work that has taken this long no longer keeps the next from starting beside it
_MAX_FAULTS = 3
_MAX_INTERRUPTIONS = 25  # the site can die for many reasons, and nearly none is the submission's
_LOOK_SECONDS = 0.5
_NEARLY_FULL_BYTES = 32 * MIB


@dataclass(slots=True)
class _Running:
    submission: Submission
    started: float = field(default_factory=time.monotonic)
    watch: steps.Watch = field(default_factory=steps.Watch)
    judge: Judge | None = None

    @property
    def is_long(self) -> bool:
        """Time that it only waited for a slot does not count, or a rush would start everything at once."""
        if handle := self.watch.handle:
            return handle.busy_seconds > _LONG_SECONDS
        return time.monotonic() - self.started > _LONG_SECONDS


@dataclass(frozen=True, slots=True)
class Waiting:
    """How far a submission that has no verdict has come."""

    place: int = 0  # in the queue, from 1. 0: it is running
    verdicts: tuple[Verdict | None, ...] = ()  # of the tests so far


class Dispatcher:
    def __init__(
        self,
        config: Config,
        engine: Engine,
        site_id: str,
        course: Callable[[], Course],
        on_attempt: Callable[[str, str], None],
    ) -> None:
        """`on_attempt` gets the assignment and the problem of each attempt whose verdict has been saved."""
        self._on_attempt = on_attempt
        self._config, self._engine, self._site_id, self._course = config, engine, site_id, course
        self._running: dict[int, _Running] = {}
        self._places: dict[int, int] = {}  # as they were a moment ago
        self._to_search: set[int] = set()
        self._threads = ThreadPoolExecutor(_MAX_RUNNING, "submission")
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._loop = threading.Thread(target=self._dispatch, name="dispatcher", daemon=True)

    def start(self) -> None:
        self._loop.start()

    def stop(self) -> None:
        """What was interrupted goes back to the queue."""
        self._stopping.set()
        self.wake()
        self._loop.join()
        for running in self._running.copy().values():
            if running.judge:
                running.judge.cancel()
        self._threads.shutdown()
        try:
            queue.take_back_leases(self._site_id, was_interrupted=False)
        except db.Error as error:
            _log.warning("the next start will take back the work that was running: %s", error)

    def wake(self) -> None:
        self._woken.set()

    def ask_for_search(self, submission: int) -> None:
        """Has a small failing input looked for, if the submission's result still lacks that."""
        self._to_search.add(submission)
        self.wake()

    def waiting(self, submission: int) -> Waiting | None:
        """Returns what is known without the database: nothing, if it is judged or has just come."""
        running = self._running.get(submission)
        if running and running.submission.step == Step.JUDGE:
            return Waiting(verdicts=tuple(running.watch.verdicts))
        return Waiting(place) if (place := self._places.get(submission)) else None

    @property
    def last_place(self) -> int:
        return max(self._places.copy().values(), default=0) + 1

    def _dispatch(self) -> None:
        renewed = placed = time.monotonic()
        has_recovered, trouble = False, ""
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                if not has_recovered:
                    queue.take_back_leases(self._site_id, was_interrupted=True)
                    queue.retry_faults()
                    has_recovered = True
                if time.monotonic() - renewed > queue.LEASE.total_seconds() / 3:
                    queue.renew(running.submission for running in self._running.copy().values())
                    renewed = time.monotonic()
                while self._to_search:
                    queue.search(self._to_search.pop())
                while self._start_next():
                    pass
                if time.monotonic() - placed > _LOOK_SECONDS:
                    self._places, placed = queue.places(), time.monotonic()
                trouble = ""
            except Exception as error:  # this thread must outlive a full disk and a lost connection
                db.connection.close()
                if str(error) != trouble:  # the same one is logged only once
                    _log.warning("judging waits for the database: %s", error)
                trouble = str(error)
            self._woken.wait(_LOOK_SECONDS)

    def _start_next(self) -> bool:
        """Returns whether there may be more to start. A step waits while a more urgent one has work."""
        course, running = self._course(), self._running.copy()
        if len(running) >= _MAX_RUNNING or self._stopping.is_set():
            return False
        for step in (Step.JUDGE, Step.SEARCH, Step.REJUDGE):
            alike = [each for each in running.values() if each.submission.step == step]
            has_room = self._has_room(step, alike)
            if not has_room and step == Step.JUDGE:
                return False
            counts = Counter(each.submission.person_id for each in alike)
            busy = [person for person, count in counts.items() if count >= _MAX_RUNNING_FOR_ONE]
            waiting = queue.claimable(step, course).exclude(pk__in=running).exclude(person__in=busy)
            if has_room and (submission := waiting.first()):
                if queue.claim(submission, self._site_id):
                    problem = course.assignments[submission.assignment].problems[submission.problem]
                    self._running[submission.pk] = _Running(submission)
                    self._places.pop(submission.pk, None)
                    self._threads.submit(self._work, self._running[submission.pk], problem)
                return True
        return False

    def _has_room(self, step: Step, alike: list[_Running]) -> bool:
        """Starting little more than the slots can take gives the first in the queue the soonest verdicts."""
        if step == Step.SEARCH:
            return len(alike) < min(self._engine.local_slots, _MAX_RUNNING // 4)
        if step == Step.REJUDGE:
            return len(alike) < min(self._engine.executor.slots + 1, _MAX_RUNNING // 4)
        recent = [each for each in alike if not each.is_long]
        return len(recent) < self._engine.executor.slots + _MAX_RUNNING_FOR_ONE

    def _work(self, running: _Running, problem: ServedProblem) -> None:
        submission = running.submission
        try:
            db.close_old_connections()
            try:
                result = self._result(running, problem)
            except Exception as error:
                if not self._stopping.is_set():
                    self._after_fault(submission, problem, error)
            else:
                self._persist(partial(save_result, submission, result))
                if submission.step == Step.JUDGE and submission.purpose == Purpose.ATTEMPT:
                    self._on_attempt(submission.assignment, submission.problem)
        except Exception:  # its lease will end, and it will be claimed again
            _log.exception("submission %s could not be saved", submission.pk)
        finally:
            del self._running[submission.pk]
            self.wake()

    def _result(self, running: _Running, problem: ServedProblem) -> Result | None:
        submission = running.submission
        if submission.interruptions >= _MAX_INTERRUPTIONS:
            raise JudgeError(f"the site stopped {submission.interruptions} times while it judged this")
        priority = Priority.BACKGROUND if submission.step == Step.REJUDGE else Priority.NORMAL
        options = Options(priority=priority, owner=str(submission.person_id))
        with Judge(self._config, options, engine=self._engine) as running.judge:
            if self._stopping.is_set():
                running.judge.cancel()
            if submission.step != Step.SEARCH:
                return steps.judged(running.judge, problem, submission, running.watch)
            result = current_result(submission)
            return result and steps.searched(running.judge, problem, submission, result)

    def _after_fault(self, submission: Submission, problem: ServedProblem, error: Exception) -> None:
        """Tries again a few times, and then asks for attention. A fault that meets everyone is waited out."""
        meets_everyone = isinstance(error, db.Error) or self._disk_is_full()
        if meets_everyone or submission.faults + 1 < _MAX_FAULTS:
            delay = timedelta(seconds=2 if meets_everyone else 0.5 * 4**submission.faults)
            self._persist(partial(queue.retry, submission, delay, is_counted=not meets_everyone))
            return
        cause = f"{error.message} {error.hint}" if isinstance(error, JudgeError) else repr(error)
        _log.warning("the judge failed on submission %s: %s", submission.pk, cause)
        if submission.step == Step.SEARCH:
            self._persist(lambda: save_result(submission, current_result(submission)))
        else:
            reason = f"judge error: {' '.join(cause.split())[:2000]}"
            self._persist(partial(save_result, submission, steps.unjudged(problem, submission, reason)))

    def _disk_is_full(self) -> bool:
        folders = (self._engine.store.root, tempfile.gettempdir())
        return any(shutil.disk_usage(folder).free < _NEARLY_FULL_BYTES for folder in folders)

    def _persist(self, write: Callable[[], None]) -> None:
        """Writes as soon as the database is back."""
        while True:
            try:
                return write()
            except (db.OperationalError, db.InterfaceError):
                db.connection.close()
                if self._stopping.wait(1):
                    return None
