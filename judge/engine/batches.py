"""Many jobs or searches for one caller, with the results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import TypeVar

from judge.engine.executor import Executor
from judge.engine.handle import Handle
from judge.engine.jobs import Job
from judge.engine.session import lend_slot
from judge.engine.task import Task

Item = TypeVar("Item")
Found = TypeVar("Found")


def run_batch(
    jobs: Iterable[Job], submit: Callable[..., Handle], executor: Executor, report: Callable[[int], None]
) -> Iterator[Task]:
    """Reads `jobs` only a little ahead of the slots. `report` hears how many cases are settled in all."""
    upcoming = iter(jobs)
    changed: SimpleQueue[Handle] = SimpleQueue()
    unreported: deque[Handle] = deque()
    counted: dict[Handle, int] = {}  # the settled cases of each job that is not done
    total = 0
    try:
        while True:
            if len(counted) < 2 * executor.slots and (job := next(upcoming, None)):
                unreported.append(handle := submit(job, on_change=changed.put))
                counted[handle] = 0
            elif counted:
                lend_slot()
                handle = changed.get()
            else:
                return
            if handle in counted:
                is_done, settled = handle.done, handle.settled_cases
                total += settled - counted[handle]
                counted[handle] = settled
                report(total)
                if is_done:
                    del counted[handle]
            while unreported and unreported[0] not in counted:
                yield unreported.popleft().result()
    finally:
        for handle in unreported:
            handle.cancel()


def map_in_threads(function: Callable[[Item], Found], items: Iterable[Item], count: int) -> Iterator[Found]:
    """Yields each result as soon as those before it are in, even while `items` is still being read."""
    threads = ThreadPoolExecutor(count)
    pending: deque[Future[Found]] = deque()
    try:
        for item in items:
            pending.append(threads.submit(function, item))
            while pending and pending[0].done():
                yield pending.popleft().result()
        while pending:
            lend_slot()
            yield pending.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
