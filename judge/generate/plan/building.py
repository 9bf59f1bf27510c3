"""Building recipes, and sharing the large ones among processes, since Python builds on one core."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import IO, NamedTuple

from judge.expressions.terms import Expression
from judge.generate.expand.blocks import expand_to_text
from judge.generate.expand.effort import USUAL_PATIENCE, Effort
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.recipe import DeadEndError, Recipe

EXTRA_WORK_PER_HALVING = 8_000_000  # of the patience
_MAX_SHARED = 256  # a recipe's number is one byte
_WORKER = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import work; work(int(sys.argv[1]))"


class Built(NamedTuple):
    data: bytes  # empty at a dead end
    extra_work: int
    rule: Expression | None  # the one that was in the way


def build(constraints: SizeConstraints, recipe: Recipe, patience: int = USUAL_PATIENCE) -> Built:
    effort = Effort(patience)
    try:
        data = expand_to_text(constraints, recipe, effort)
    except DeadEndError as error:
        return Built(b"", effort.extra(is_built=False), error.rule)
    return Built(data, effort.extra(is_built=True), effort.rule)


class SharedBuilding(ExitStack):
    """Workers start on the recipes at once, and the caller joins in when it wants the inputs.

    They take the recipes' numbers from one pipe. They are plain subprocesses, since `multiprocessing`
    would run the script of a program that uses the API again in each.
    """

    def __init__(self, constraints: SizeConstraints, recipes: Sequence[Recipe]) -> None:
        super().__init__()
        self._constraints, self._recipes = constraints, recipes[:_MAX_SHARED]
        self._workers: list[tuple[subprocess.Popen[bytes], IO[bytes]]] = []
        self._queue, writer = os.pipe()
        self.callback(os.close, self._queue)
        os.write(writer, bytes(range(len(self._recipes))))
        os.close(writer)

    def start_worker(self) -> None:
        with tempfile.TemporaryFile() as order:
            pickle.dump((self._constraints.block, self._recipes), order)
            order.seek(0)
            results = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            words = [sys.executable, "-I", "-c", _WORKER, str(self._queue), *sys.path]
            worker = subprocess.Popen(
                words, stdin=order, stdout=results, stderr=subprocess.DEVNULL, pass_fds=[self._queue]
            )
        self.enter_context(worker)
        self.callback(worker.kill)
        self._workers.append((worker, results))

    def finish(self, tick: Callable[[], None]) -> list[tuple[Recipe, Built]]:
        """Returns what was built. The caller builds the rest, such as the share of a worker that died."""
        if not self._workers:
            return []
        found = {}
        for number, built in _built_in_turn(self._constraints, self._recipes, self._queue):
            found[number] = built
            tick()
        for worker, results in self._workers:
            if worker.wait() == 0:
                results.seek(0)
                found |= pickle.load(results)
        return [(self._recipes[number], built) for number, built in found.items()]


def work(queue: int) -> None:
    """Runs as a worker."""
    block, recipes = pickle.load(sys.stdin.buffer)
    pickle.dump(dict(_built_in_turn(SizeConstraints(block), recipes, queue)), sys.stdout.buffer)


def _built_in_turn(
    constraints: SizeConstraints, recipes: Sequence[Recipe], queue: int
) -> Iterator[tuple[int, Built]]:
    """Stops where hard rules would have cost the caller its patience, since it would build the rest anew."""
    extra_work = 0
    while extra_work < EXTRA_WORK_PER_HALVING and (taken := os.read(queue, 1)):
        built = build(constraints, recipes[taken[0]])
        extra_work += built.extra_work
        yield taken[0], built
