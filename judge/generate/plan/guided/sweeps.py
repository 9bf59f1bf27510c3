"""Every tiny input: of the least sizes, with cells that take their few simplest values."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice
from typing import Any

from judge.expressions.evaluate import EvaluationError
from judge.expressions.terms import Values
from judge.fields.block import Spec
from judge.fields.text import parse_input
from judge.generate.plan.candidates import Candidates
from judge.generate.plan.guided.places import Place, checked_text, places
from judge.generate.plan.parameters import Picks
from judge.generate.recipe import Recipe

_MAX_SIZE = 8


def tiny_inputs(candidates: Candidates, fixed: Picks, most: int) -> list[bytes]:
    """Up to `most`, the smaller first. Each size gets as many values for a cell as its share allows."""
    parameters, spec = candidates.parameters, candidates.parameters.spec
    recipes = (
        Recipe(0, fixed | {one.key: f"~{size}" for one in parameters.sizes if one.key not in fixed})
        for size in range(1, _MAX_SIZE + 1)
    )
    bases = list(dict.fromkeys(filter(None, map(candidates.build, recipes))))
    found: dict[bytes, None] = {}
    for number, base in enumerate(bases):
        values = parse_input(spec, base)
        cells = [
            (index, at) for index, one in enumerate(places(spec, values)) for at in range(len(one.cells))
        ]
        left = most - len(found)
        share = left if number == len(bases) - 1 else left // 2
        if not cells or 2 ** len(cells) > share:
            continue
        width = next(width for width in count(2) if (width + 1) ** len(cells) > share)
        changes = _assignments(spec, values, cells, width)
        found |= dict.fromkeys(checked_text(spec, partial(dict, changed)) for changed in changes)
    return [data for data in found if data]


def _assignments(spec: Spec, values: Values, cells: list[tuple[int, int]], width: int) -> Iterator[Values]:
    """One cell after another, since a cell's range may follow from those before it."""
    if not cells:
        yield values
        return
    (index, position), *rest = cells
    found = places(spec, values)
    if index >= len(found) or position >= len(found[index].cells):  # an earlier number bounds a size
        yield values
        return
    place = found[index]
    for cell in _simplest(place, width) or [place.cells[position]]:
        with suppress(EvaluationError):
            yield from _assignments(spec, place.with_cell(position, cell), rest, width)


def _simplest(place: Place, width: int) -> list[Any]:
    if not place.integer_ends:
        return place.symbols[:width]
    low, high = place.integer_ends
    origin = max(low, min(high, 0))
    near = dict.fromkeys(origin + sign * step for step in range(width) for sign in (1, -1))
    return list(islice((number for number in near if low <= number <= high), width))
