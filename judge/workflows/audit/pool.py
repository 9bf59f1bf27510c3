"""New valid inputs, with their answers, that all survivors and all unreached bounds share."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, groupby, zip_longest

from judge.generate.dice import Dice
from judge.judging.judge import Judge, load_own
from judge.judging.probe import Probe
from judge.judging.sources import generate, generation_key
from judge.model.codec import from_data
from judge.model.errors import ProblemError
from judge.model.limits import KIB
from judge.model.problem import Problem, Suite, Test
from judge.search.explore import Feedback, explore
from judge.store.keys import code_digest, key_of
from judge.workflows.audit.trial import cost_of

_STREAMS = 2  # not the number of cores: the pool is the same on every machine
_STREAM_COST = 600
_MAX_STREAM_SECONDS = 25  # only a slow reference gets this far
_MAX_REARRANGED_BYTES = 20 * KIB

Answered = tuple[bytes, bytes]


def pool_for(judge: Judge, suite: Suite, seed: int) -> list[Test]:
    """In an order whose every prefix mixes all sizes and shapes."""
    problem = suite.problem
    validators = [judge.code(load_own(each.program)) for each in problem.validators]
    parents = [] if problem.spec else [test.input for test in suite.tests]
    key = key_of("pool", generation_key(judge, problem, seed), validators, parents, code_digest())
    known = [from_data(tuple[str, str, int], each) for each in judge.store.recall(key) or ()]
    if not known or not all(judge.store.has(data) and judge.store.has(answer) for data, answer, _ in known):
        pairs = _explored(judge, problem, seed) if problem.spec else _rearranged(judge, suite, seed)
        known = [
            (judge.store.put(data), judge.store.put(answer), len(data))
            for data, answer in dict(pairs).items()
        ]
        judge.store.remember(key, known)
    return [Test("search", *each, settings=suite.tests[-1].settings) for each in known]


def _explored(judge: Judge, problem: Problem, seed: int) -> list[Answered]:
    """A whole suite from another seed, mixed with what `judge stress` would try."""
    fresh = [test.data for test in generate(judge, problem, seed + 1)]
    with ThreadPoolExecutor(min(judge.threads, _STREAMS)) as threads:
        shares = [(_STREAMS * seed + index, fresh[index::_STREAMS]) for index in range(_STREAMS)]
        streams = list(threads.map(lambda share: _stream(judge, problem, *share), shares))
    dice = Dice("pool", seed)
    planned, found = (dice.shuffled(chain.from_iterable(part)) for part in zip(*streams, strict=True))
    return list(filter(None, chain.from_iterable(zip_longest(planned, found[::2], found[1::2]))))


def _stream(
    judge: Judge, problem: Problem, seed: int, planned: Sequence[bytes]
) -> tuple[list[Answered], list[Answered]]:
    found: list[Answered] = []
    cost = 0.0

    def visit(data: bytes) -> Feedback | None:
        nonlocal cost
        cost += cost_of(len(data))
        judge.progress(f"Making new inputs for {problem.name}", round(cost), _STREAM_COST)
        if (answer := probe.answer(data)) is None:
            return None
        found.append((data, answer))
        return Feedback(answer=answer)

    with Probe(judge, problem) as probe:
        answered = [(data, answer) for data in planned if (answer := probe.answer(data)) is not None]
        deadline = time.monotonic() + _MAX_STREAM_SECONDS
        explore(
            problem,
            seed,
            visit,
            lambda: cost < _STREAM_COST and time.monotonic() < deadline,
            lambda: cost / _STREAM_COST,
        )
    return answered, found


def _rearranged(judge: Judge, suite: Suite, seed: int) -> Iterator[Answered]:
    """Without a spec, the safest new input is an old one whose values have changed places."""
    dice = Dice("pool", seed)
    parents = [
        judge.store.get(test.input) for test in suite.tests if test.input_bytes <= _MAX_REARRANGED_BYTES
    ]
    children = dict.fromkeys(
        rearrange(parent, dice) for parent in dice.choices(parents, _STREAM_COST * bool(parents))
    )
    deadline = time.monotonic() + _MAX_STREAM_SECONDS
    with Probe(judge, suite.problem) as probe:
        for data in children:
            with suppress(ProblemError):  # the reference fails: most likely the input is invalid
                if time.monotonic() < deadline and (answer := probe.answer(data)) is not None:
                    yield data, answer


def rearrange(data: bytes, dice: Dice) -> bytes:
    """Swaps values within blocks of like lines. The first line and short lone ones hold sizes, and stay."""
    lines = [line.split() for line in data.decode("latin-1").splitlines()]
    result = lines[:1] if len(lines) > 1 else []

    def shape(words: list[str]) -> tuple[int, int]:
        return len(words), len(words[0]) * (not words[0].lstrip("-").isdigit()) if len(words) == 1 else 0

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
