"""Keeping every slot busy with slices of many programs' work, and handing back results in order."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from judge.engine.executor import Executor
from judge.engine.jobs import Job, JobResult
from judge.engine.task import Task
from judge.store.store import Store

_MAX_CASES_A_JOB = 1000


def run_jobs(
    jobs: Iterable[Job], store: Store, executor: Executor, rerun: bool, advance: Callable[[int], None]
) -> Iterator[Task]:
    """Reads `jobs` only a little ahead. `advance` hears how many more cases are settled."""
    upcoming = iter(jobs)
    unreported: deque[Task] = deque()
    active: list[Task] = []
    in_flight: dict[Future[JobResult], tuple[Task, list[int]]] = {}
    exhausted = False

    while unreported or not exhausted:
        if not exhausted and len(active) < 2 * executor.slots:
            if job := next(upcoming, None):
                unreported.append(task := Task(job, store, executor, rerun))
                active += [] if task.finished else [task]
                advance(task.progress)
            else:
                exhausted = True
        else:
            while len(in_flight) < executor.slots and (ready := [task for task in active if task.waiting]):
                # Builds first, so that no slot is left with nothing but a compiler to wait for.
                task = min(ready, key=lambda task: (task.compiled is not None, task.running))
                share = math.ceil(task.waiting * len(active) / executor.slots)
                if task.compiled is None and share < task.waiting:
                    share = 1  # other slots are idle until this build is done
                job, taken = task.take(min(share, _MAX_CASES_A_JOB), executor.slice_ms)
                in_flight[executor.submit(job)] = task, taken
            for future in wait(in_flight, return_when=FIRST_COMPLETED).done:
                task, taken = in_flight.pop(future)
                before = task.progress
                task.settle(taken, future.result())
                advance(task.progress - before)
            active = [task for task in active if not task.finished]
        while unreported and unreported[0].finished:
            yield unreported.popleft()
