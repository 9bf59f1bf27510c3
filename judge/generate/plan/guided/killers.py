"""Inputs that tell the reference from those of its mutants that ordinary inputs do not."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from judge.generate.answers import Mutants
from judge.generate.plan.candidates import Candidate

_ORDINARY_INPUTS = 4
_BATCH = 12
_MAX_IN_VAIN = 48  # inputs in a row that kill nothing: the mutants that are left are then likely right
_KILLS_WANTED = 2  # a student's fault is like a mutant's, but seldom the same


def killers(
    mutants: Mutants, ordinary: Sequence[Candidate], likeliest_first: Iterable[Candidate], budget_us: int
) -> Iterator[Candidate]:
    """Yields each candidate that kills a mutant which a few of the `ordinary` ones leave alive."""

    def is_affordable(candidate: Candidate) -> bool:
        return 0 < candidate.trace.steps <= mutants.most_steps

    first = list(islice(filter(is_affordable, ordinary), _ORDINARY_INPUTS))
    alive = set(mutants.numbers()) if first else set()
    for batch in (first[:1], first[1:]):  # the first kills most
        for kills in mutants.kills([one.data for one in batch], alive) if alive else ():
            alive -= kills.killed
            budget_us -= kills.cost_us
    waiting = filter(is_affordable, likeliest_first)
    times_killed: Counter[int] = Counter()
    in_vain = 0
    while alive and budget_us > 0 and in_vain < _MAX_IN_VAIN and (batch := list(islice(waiting, _BATCH))):
        for candidate, kills in zip(batch, mutants.kills([one.data for one in batch], alive), strict=True):
            budget_us -= kills.cost_us
            in_vain += 1
            if killed := kills.killed & alive:
                in_vain = 0
                times_killed.update(killed)
                alive -= {number for number in killed if times_killed[number] == _KILLS_WANTED}
                yield candidate
