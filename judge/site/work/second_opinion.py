"""Comparing the class's attempts in the background, to notice an expected answer that may be wrong."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from django import db
from django.db.models import Max

from judge.engine.scheduler import Priority
from judge.engine.service import Engine
from judge.judging.judge import Judge, Options
from judge.model.classroom import Counted
from judge.model.config import Config
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict
from judge.site.course.served import Course, ServedAssignment, ServedProblem
from judge.site.grades.disputes import save_disputes, witnesses_so_far
from judge.site.models import Purpose, Result, ResultState, Submission
from judge.site.people import students
from judge.site.work.results import document_of
from judge.site.work.steps import program_of
from judge.workflows.grading.second_opinion import MIN_WITNESSES, Dispute, Judged, disputes_among, may_dispute

_log = logging.getLogger(__name__)
_MAX_ATTEMPTS_EACH = 5  # that are compared, of a student who has not solved the problem
_REST_PER_CPU_SECOND = 20  # so a busy class is compared less often, and costs no more than a quiet one
_RETRY_SECONDS = 30


class _Attempt(NamedTuple):
    result: int
    submission: int
    person: int
    verdict: str
    failure: str
    score: float | None


_ATTEMPT_COLUMNS = ("pk", "submission", "submission__person", "verdict", "failure", "score")


class SecondOpinion:
    """One thread compares each problem whose results have changed. At a start, that is every problem."""

    def __init__(self, config: Config, engine: Engine, course: Callable[[], Course]) -> None:
        self._config, self._engine, self._course = config, engine, course
        self._due: dict[tuple[str, str], None] = {}  # assignments and problems, in their turn
        self._changed, self._stopping = threading.Condition(), threading.Event()
        self._judge: Judge | None = None
        self._thread = threading.Thread(target=self._work, name="second opinion", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping.set()
            self._changed.notify()
        if judge := self._judge:
            judge.cancel()
        self._thread.join()

    def ask(self, assignment: str, problem: str) -> None:
        """Has the problem's attempts compared soon. Call it once their results are saved."""
        with self._changed:
            self._due[assignment, problem] = None
            self._changed.notify()

    def _next(self) -> tuple[str, str] | None:
        """Waits for a problem that is due. Returns None when the site stops."""
        with self._changed:
            self._changed.wait_for(lambda: self._due or self._stopping.is_set())
            if self._stopping.is_set():
                return None
            names = next(iter(self._due))
            del self._due[names]
            return names

    def _work(self) -> None:
        logged: set[tuple[str, str]] = set()
        while names := self._next():
            began = time.thread_time()
            try:
                db.close_old_connections()
                self._compare(*names)
            except Exception as error:  # this thread must outlive a full disk and a lost connection
                db.connection.close()
                if not (self._stopping.is_set() or names in logged):
                    _log.warning("cannot compare the answers to %s yet: %r", "/".join(names), error)
                logged.add(names)
                self.ask(*names)
                self._stopping.wait(_RETRY_SECONDS)
            else:
                logged.discard(names)
                self._stopping.wait(_REST_PER_CPU_SECOND * (time.thread_time() - began))

    def _compare(self, assignment_name: str, problem_name: str) -> None:
        assignment = self._course().assignments.get(assignment_name)
        if not (assignment and (problem := assignment.problems.get(problem_name))):
            return
        options = Options(priority=Priority.BACKGROUND, owner="second opinion")
        with Judge(self._config, options, engine=self._engine) as self._judge:
            if self._stopping.is_set():
                self._judge.cancel()
            last_result = Result.objects.aggregate(last=Max("pk"))["last"] or 0
            disputes = _disputes(self._judge, assignment, problem)
            save_disputes(self._judge, assignment, problem, disputes, last_result)


def _disputes(judge: Judge, assignment: ServedAssignment, problem: ServedProblem) -> list[Dispute]:
    """Returns disputes whose places are the keys of results. It reads no more programs than it must."""
    standing = set(_standing_attempts(assignment, problem))
    rows = Result.objects.filter(pk__in=witnesses_so_far(assignment, problem)).values_list(*_ATTEMPT_COLUMNS)
    witnesses = set(map(_Attempt._make, rows))  # even if their students have since changed their answers
    accepted, by_failure = [], defaultdict[str, list[_Attempt]](list)
    for attempt in sorted(standing | witnesses):
        if attempt.verdict == Verdict.AC:
            accepted.append(attempt)
        elif attempt.failure:
            by_failure[attempt.failure].append(attempt)

    @cache
    def document(result: int) -> SubmissionResult:
        return document_of(Result.objects.get(pk=result))

    def judged(attempts: Iterable[_Attempt]) -> Iterator[Judged]:
        for attempt in attempts:
            if program := program_of(judge, problem, Submission.objects.get(pk=attempt.submission)):
                # Only the failed tests are read from a result, so one stands for all that fail alike.
                example = by_failure[attempt.failure][0] if attempt.failure else attempt
                yield Judged(
                    attempt.result, attempt.person, program, document(example.result), attempt in witnesses
                )

    suspects, others = list[_Attempt](), list[_Attempt]()
    for alike in by_failure.values():
        are_several = len({attempt.person for attempt in alike}) >= MIN_WITNESSES
        if are_several and may_dispute(problem.suite, document(alike[0].result)):
            suspects += alike
        else:
            others += alike
    found = disputes_among(judge, problem.suite, list(judged(suspects)), judged(accepted), judged(others))
    withdrawn = {attempt.result for attempt in witnesses - standing}
    return [replace(each, places=tuple(sorted(set(each.places) - withdrawn))) for each in found]


def _standing_attempts(assignment: ServedAssignment, problem: ServedProblem) -> Iterator[_Attempt]:
    """Yields the attempts that speak for each student, on this version of the problem.

    Whoever has solved it has taken back their earlier answers. Whoever has not may have been right before
    they began to guess, so their best few attempts all count.
    """
    results = Result.objects.filter(
        submission__person__in=students(),
        submission__assignment=assignment.name,
        submission__problem=problem.name,
        submission__purpose=Purpose.ATTEMPT,
        state=ResultState.CURRENT,
        version=problem.version,
        is_free=False,
    )
    rows = results.order_by("-submission__received", "-submission").values_list(*_ATTEMPT_COLUMNS)
    latest_first = defaultdict[int, list[_Attempt]](list)
    for attempt in map(_Attempt._make, rows):
        latest_first[attempt.person].append(attempt)
    for own in latest_first.values():
        if assignment.rules.admission.counts is Counted.LAST:
            yield own[0]
        elif solving := [attempt for attempt in own if attempt.verdict == Verdict.AC]:
            yield solving[0]
        else:
            yield from sorted(own, key=lambda attempt: -(attempt.score or 0))[:_MAX_ATTEMPTS_EACH]
