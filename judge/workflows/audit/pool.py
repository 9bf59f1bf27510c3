"""New valid inputs, with their answers, that all survivors and all unreached bounds share."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, zip_longest

from judge.generate.dice import Dice
from judge.generate.observers import observe_answer
from judge.judging.fingerprint import cached, generators_read_outside
from judge.judging.judge import Judge
from judge.judging.probe import Probe
from judge.judging.sources import generate
from judge.model.errors import ProblemError
from judge.model.limits import KIB
from judge.model.problem import Problem, Settings, Suite, Test
from judge.search.budget import Budget
from judge.search.explore import Scores, explore
from judge.workflows.audit.runner import cost_of

_STREAMS = 2  # not the number of cores: the pool is the same on every machine
_STREAM_COST = 600
_MAX_STREAM_SECONDS = 25  # only a slow reference gets this far
_MAX_REARRANGED_BYTES = 20 * KIB

Answered = tuple[bytes, bytes]


def pool_for(judge: Judge, suite: Suite, seed: int) -> list[Test]:
    """In an order whose every prefix mixes all sizes and shapes."""
    problem = suite.problem
    parents = (
        []
        if problem.spec
        else [test for test in suite.input_tests if test.input_bytes <= _MAX_REARRANGED_BYTES]
    )
    rerun = generators_read_outside(judge, problem)
    return list(cached(_pool, judge, problem, suite.settings, parents, seed, rerun=rerun))


def _pool(
    judge: Judge, problem: Problem, settings: Settings, parents: Sequence[Test], seed: int
) -> tuple[Test, ...]:
    if problem.spec:
        answers = dict(_explored(judge, problem, settings, seed))
    else:
        with Probe(judge, problem, settings) as probe:
            answers = dict(_rearranged(probe, parents, seed))
    return tuple(
        Test("search", judge.store.put(data), judge.store.put(answer), len(data), settings=settings)
        for data, answer in answers.items()
    )


def _explored(judge: Judge, problem: Problem, settings: Settings, seed: int) -> list[Answered]:
    """A whole suite from another seed, mixed with what `judge stress` would try."""
    fresh = [test.data for test in generate(judge, problem, seed + 1, note=lambda message: None)]
    shares = [(_STREAMS * seed + index, fresh[index::_STREAMS]) for index in range(_STREAMS)]
    streams = list(judge.in_parallel(lambda share: _stream(judge, problem, settings, *share), shares))
    dice = Dice("pool", seed)
    planned, found = (dice.shuffled(chain.from_iterable(part)) for part in zip(*streams, strict=True))
    return list(filter(None, chain.from_iterable(zip_longest(planned, found[::2], found[1::2]))))


def _stream(
    judge: Judge, problem: Problem, settings: Settings, seed: int, planned: Sequence[bytes]
) -> tuple[list[Answered], list[Answered]]:
    found: list[Answered] = []
    budget = Budget(_MAX_STREAM_SECONDS, _STREAM_COST)

    def visit(data: bytes) -> Scores:
        budget.spend(cost_of(len(data)))
        judge.progress(f"Making new inputs for {problem.name}", round(budget.spent_runs), _STREAM_COST)
        if (pair := probe.answered(data)) is None:
            return {}
        found.append(pair)
        # Nothing is timed here. Under this constant score the newest input leads too, which keeps variety.
        return {"newest": (0,), **observe_answer(pair[1])}

    with Probe(judge, problem, settings) as probe:
        answered = list(filter(None, map(probe.answered, planned)))
        explore(problem, seed, visit, budget)
    return answered, found


def _rearranged(probe: Probe, parents: Sequence[Test], seed: int) -> Iterator[Answered]:
    """Without a spec, the safest new input is an old one whose values have changed places."""
    if not parents:
        return
    dice, budget = Dice("pool", seed), Budget(_MAX_STREAM_SECONDS)
    chosen = dice.choices([probe.judge.store.get(test.input) for test in parents], _STREAM_COST)
    for data in dict.fromkeys(rearrange(parent, dice) for parent in chosen):
        budget.spend()
        with suppress(ProblemError):  # the reference fails: most likely the input is invalid
            if budget.remains() and (pair := probe.answered(data)):
                yield pair


def rearrange(data: bytes, dice: Dice) -> bytes:
    """Swaps values within blocks of like lines. The first line and short lone ones hold sizes, and stay."""
    lines = [line.split() for line in data.decode("latin-1").splitlines()]
    result = lines[:1] if len(lines) > 1 else []

    def shape(words: list[str]) -> tuple[int, int]:
        """How many words the line has, and how many letters if it is a row of characters."""
        is_row = len(words) == 1 and not words[0].lstrip("-").isdigit()
        return len(words), len(words[0]) if is_row else 0

    for (width, letters), run in groupby(lines[len(result) :], shape):
        block = list(run)
        values = [value for words in block for value in (words[0] if letters else words)]
        if len(values) > 2:
            for _ in range(dice.magnitude(1, len(values))):
                a, b = dice.integers(0, len(values) - 1, 2)
                values[a], values[b] = values[b], values[a]
            step = letters or width
            rows = [values[start : start + step] for start in range(0, len(values), step)]
            block = [["".join(row)] if letters else row for row in rows]
        result += block
    return "".join(" ".join(words) + "\n" for words in result).encode("latin-1")
