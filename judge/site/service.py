"""The running site behind its pages: the course, and the threads that judge and that watch the files."""

import logging
import threading
import time
from pathlib import Path
from typing import Self

from django import db

from judge.engine.service import Engine
from judge.model.config import Config
from judge.site.course.loader import CourseLoader
from judge.site.course.served import Course
from judge.site.data_folder import DataFolder, SiteSettings
from judge.site.grades.record import record_new_rules
from judge.site.work import queue
from judge.site.work.dispatcher import Dispatcher
from judge.site.work.second_opinion import SecondOpinion

_log = logging.getLogger(__name__)
_LOOK_SECONDS = 1.0
_RETRY_SECONDS = 60


class Site:
    def __init__(
        self, course: Path, config: Config, engine: Engine, data: DataFolder, settings: SiteSettings
    ) -> None:
        self.config, self.url = config, settings.url
        self.course = Course()
        self.store = engine.store
        self.is_ready = False
        self.second_opinion = SecondOpinion(config, engine, lambda: self.course)
        self.dispatcher = Dispatcher(
            config, engine, settings.site_id, lambda: self.course, self.second_opinion.ask
        )
        self._loader = CourseLoader(course, config, engine, data, record_new_rules)
        self._hidden = engine.store.hold([], [course if course.is_dir() else course.parent, data.path])
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        """Prepares every problem, which takes a while the first time."""
        self._load()
        self.dispatcher.start()
        self.second_opinion.start()
        threading.Thread(target=self._watch, name="course", daemon=True).start()
        self.is_ready = True
        return self

    def __exit__(self, *exception: object) -> None:
        self.is_ready = False
        self._stopping.set()
        self.second_opinion.stop()
        self.dispatcher.stop()

    def _load(self) -> None:
        earlier, self.course = self.course, self._loader.load()
        for error in self.course.errors:
            if error not in earlier.errors:
                _log.warning("%s", error)
        if earlier.assignments and (changed := _versions(self.course) - _versions(earlier)):
            queue.retry_faults({name for name, _ in changed})
        self.dispatcher.wake()
        self.compare_every_problem()

    def compare_every_problem(self) -> None:
        """Asks for a second opinion after a change that is no attempt: to the rules, or to the class."""
        for name, assignment in self.course.assignments.items():
            for problem in assignment.problems:
                self.second_opinion.ask(name, problem)

    def _watch(self) -> None:
        """Loads the files once they have stopped changing, so that half of a `git pull` is never served."""
        seen = loaded = None
        retried = time.monotonic()
        while True:
            began = time.thread_time()
            try:
                db.close_old_connections()
                earlier, seen = seen, self._loader.stamp()
                is_due = time.monotonic() - retried > _RETRY_SECONDS and self._loader.may_mend_itself
                if seen == earlier and (seen != loaded or is_due):
                    self._load()
                    loaded, retried, began = seen, time.monotonic(), time.thread_time()
            except Exception as error:
                if not self._stopping.is_set():
                    _log.warning("cannot read the course again: %r", error)
            # However many files there are, looking takes a fiftieth of the time at most.
            if self._stopping.wait(max(_LOOK_SECONDS, 50 * (time.thread_time() - began))):
                return


def _versions(course: Course) -> set[tuple[str, str]]:
    served = (problem for each in course.assignments.values() for problem in each.problems.values())
    return {(problem.name, problem.version) for problem in served}
