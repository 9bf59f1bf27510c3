"""Large numbers that nearly tie, made from small ones that do. Floating point cannot tell them apart."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from math import gcd

from judge.fields.block import Spec
from judge.fields.text import parse_input
from judge.generate.dice import Dice
from judge.generate.plan.guided.places import Place, checked_text, places

_MIN_TOP = 10_000  # of a range whose values are magnified
_MAX_SMALL = 30

# Takes small numbers and the top of their range.
Magnifier = Callable[[list[int], int, Dice], list[int]]


def _scaled(numbers: list[int], top: int, dice: Dice) -> list[int]:
    """Sums, ratios and lines stay as they were, but for one number that moves by 1."""
    factor = top // max(1, *map(abs, numbers))
    factor -= dice.integer(0, factor // 10) if dice.chance(0.5) else 0
    scaled = [number * factor for number in numbers]
    place = dice.integer(0, len(scaled) - 1)
    scaled[place] += -1 if scaled[place] > 0 else 1
    return scaled


def _shifted(numbers: list[int], top: int, dice: Dice) -> list[int]:
    """Differences stay as they were."""
    return [number + top - max(numbers) for number in numbers]


def _sheared(numbers: list[int], top: int, dice: Dice) -> list[int]:
    """Each pair goes through a matrix whose determinant is 1, so cross products stay small."""
    most = max(4, top // (2 * max(1, *map(abs, numbers))))
    a, c = dice.integers(most // 2, most, 2)
    while gcd(a, c) != 1:
        a -= 1
    d = pow(a, -1, c)
    b = (a * d - 1) // c
    odd = len(numbers) % 2
    pairs = zip(numbers[odd::2], numbers[odd + 1 :: 2], strict=True)
    return [*numbers[:odd], *chain.from_iterable((a * x + b * y, c * x + d * y) for x, y in pairs)]


MAGNIFIERS: tuple[Magnifier, ...] = (_sheared, _scaled, _shifted)


def magnified(spec: Spec, data: bytes, magnifier: Magnifier, dice: Dice) -> bytes:
    """Returns the input with the values of its wide ranges near their top, or nothing if that cannot be."""
    values = parse_input(spec, data)
    tops = [(place, place.integer_ends[1]) for place in places(spec, values) if place.integer_ends]
    wide = [(place, top) for place, top in tops if top >= _MIN_TOP]
    if not wide:
        return b""
    if dice.chance(0.5):  # a limit or a count may have to stay as it is
        wide = [(place, top) for place, top in wide if not place.is_single] or wide
    cells = _in_pairs([place for place, _ in wide])
    numbers = [place.cells[position] for place, position in cells]
    if max(map(abs, numbers)) > _MAX_SMALL:
        numbers = _ranks(numbers, dice.integer(3, _MAX_SMALL // 2))
    for (place, position), number in zip(
        cells, magnifier(numbers, min(top for _, top in wide), dice), strict=True
    ):
        place.cells[position] = number
    for place, _ in wide:
        place.holder[place.member.name] = place.member.with_cells(place.value, place.cells)
    return checked_text(spec, partial(dict, values))


def _in_pairs(wide: list[Place]) -> list[tuple[Place, int]]:
    """Returns all cells in the order of the text, except that two lists of one length stand side by side."""
    if len(wide) == 2 and len(wide[0].cells) == len(wide[1].cells) and wide[0].member.family() == "list":
        return [(place, position) for position in range(len(wide[0].cells)) for place in wide]
    return [(place, position) for place in wide for position in range(len(place.cells))]


def _ranks(numbers: list[int], most: int) -> list[int]:
    """Returns numbers from 1 to `most` in the same order."""
    ranks = {number: rank for rank, number in enumerate(sorted(set(numbers)))}
    return [1 + ranks[number] * most // len(ranks) for number in numbers]
