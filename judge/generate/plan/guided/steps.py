"""Steps in the answer: two inputs that differ by 1 in one number, and get different answers."""

import re
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from functools import partial
from math import isqrt
from typing import NamedTuple

from judge.fields.text import parse_input
from judge.generate.dice import Dice
from judge.generate.plan.candidates import Candidate, Candidates
from judge.generate.plan.guided.places import Place, checked_text, places

_MIN_WIDTH = 8  # chance finds the steps of a narrower range
_RUNS_PER_STEP = 35
_MAX_AT_ONCE = 8
_MAX_STARTS = 120
_MAX_IN_VAIN = 16  # bisections, if not one finds a step: the answer then changes with every number
_FRACTION = re.compile(rb"[0-9]\.[0-9]")

Kind = Callable[[Candidate], Hashable]


class Step(NamedTuple):
    field: str
    number: int  # the lower of the two
    below: Candidate
    above: Candidate


Bisection = Generator[bytes, Candidate | None, Step | None]  # asks for inputs, and is sent their candidates


def find_steps(
    candidates: Candidates, starts: Sequence[Candidate], kind: Kind, budget_us: int, dice: Dice
) -> list[Step]:
    """Bisections share each batch of runs. None begins after the budget, and all end by twice that."""
    began = candidates.spent_us
    at_once = max(1, min(_MAX_AT_ONCE, budget_us // (_RUNS_PER_STEP * candidates.usual_cost_us)))
    waiting = _bisections(candidates, starts, kind, dice)
    running: dict[Bisection, Candidate | None] = {}
    steps: list[Step] = []
    ended = 0
    while candidates.spent_us - began < 2 * budget_us:
        while (
            len(running) < at_once
            and candidates.spent_us - began < budget_us
            and (steps or ended < _MAX_IN_VAIN)
            and (new := next(waiting, None))
        ):
            running[new] = None
        if not running:
            break
        asked = {}
        for bisection, reply in running.items():
            try:
                asked[bisection] = bisection.send(reply)
            except StopIteration as end:
                steps += [end.value] if end.value else []
                ended += 1
        running = dict(zip(asked, candidates.of_texts(asked.values()), strict=True))
    return steps


def _bisections(
    candidates: Candidates, starts: Sequence[Candidate], kind: Kind, dice: Dice
) -> Iterator[Bisection]:
    """From each kind of answer in turn, and every other time from large numbers, where precision runs out."""
    spec = candidates.parameters.spec
    kinds: dict[Hashable, list[Candidate]] = {}
    for start in starts:
        kinds.setdefault(kind(start), []).append(start)
    groups = sorted(kinds.values(), key=lambda group: -len(group))
    for turn in range(_MAX_STARTS):
        drawn = dice.choices(groups[turn // 2 % len(groups)], 1 if turn % 2 else 12)
        start = max(drawn, key=lambda one: max(map(len, one.data.split()), default=0))
        wide = [
            place
            for place in places(spec, parse_input(spec, start.data))
            if place.integer_ends and place.integer_ends[1] - place.integer_ends[0] >= _MIN_WIDTH
        ]
        singles = [place for place in wide if place.is_single]
        if wide and (singles or len(groups) > 1):
            place = dice.choice(singles if singles and (len(groups) == 1 or dice.chance(0.8)) else wide)
            position = dice.integer(0, len(place.cells) - 1)
            yield _bisect(partial(_text, candidates, place, position), place, position, start, kind, dice)


def _text(candidates: Candidates, place: Place, position: int, number: int) -> bytes:
    return checked_text(candidates.parameters.spec, partial(place.with_cell, position, number))


def _bisect(
    text: Callable[[int], bytes], place: Place, position: int, start: Candidate, kind: Kind, dice: Dice
) -> Bisection:
    """Looks for another kind of answer, or failing that, for a step that has level answers beside it."""
    assert place.integer_ends
    origin = place.cells[position]
    ends = []
    for end in dice.shuffled(place.integer_ends):
        if (found := (yield text(end))) and found.answer != start.answer:
            ends.append((end, found))
    other_kinds = [(end, found) for end, found in ends if kind(found) != kind(start)]
    # Right programs may round a fraction either way at its step.
    any_step = place.is_single and not _FRACTION.search(start.answer)
    if not (other_kinds or (ends and any_step)):
        return None
    end, far = (other_kinds or ends)[0]
    sign, near, inside, outside = 1 if end > origin else -1, start, 0, abs(end - origin)
    by_kind = bool(other_kinds) and (not any_step or dice.chance(0.5) or len(ends) == len(other_kinds) == 2)
    if not by_kind:
        beside = yield text(origin + sign)
        if not beside or beside.answer != start.answer:
            return None
        inside, near = 1, beside
    while outside - inside > 1:
        # The geometric middle finds the distance's size in a few runs.
        middle = max(1, isqrt(inside * outside)) if outside > 4 * inside else (inside + outside) // 2
        if not (found := (yield text(origin + sign * middle))):
            return None
        if kind(found) == kind(start) if by_kind else found.answer == start.answer:
            inside, near = middle, found
        else:
            outside, far = middle, found
    if outside == 1 and kind(far) == kind(start):
        return None
    below, above = (near, far) if sign > 0 else (far, near)
    return Step(place.member.name, origin + min(sign * inside, sign * outside), below, above)
