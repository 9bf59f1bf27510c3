"""Meeting a rule that compares cells of one field with each other, such as `abs(a[1:] - a[:-1]) <= k`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from judge.expressions.functions import FUNCTIONS, MIRRORED
from judge.expressions.terms import Call, Term
from judge.generate.expand.cells import Cells

_AtPlace = Callable[[int], Any]
_MAX_STRANDED = 3  # cells that no value suits, before the sweep gives up


def sweep(cells: Cells, rule: Term, positions: Mapping[Term, list[int]], others: Mapping[Term, Any]) -> None:
    """`positions` has the cells that each slice selects, and `others` the values of the rule's other fields.

    An order is met by sorting, which keeps the values. Otherwise the later cell of each failing pair moves.
    """
    if isinstance(rule, Call) and rule.function in MIRRORED and rule.function[0] in "<>":
        left, right = (positions.get(side) for side in rule.operands)
        if left and right:
            rises = (left[0] < right[0]) == (rule.function[0] == "<")
            cells.order = "ascending" if rises else "descending"
            cells.distinct |= "=" not in rule.function
            return
    holds, codes = _compiled(rule, cells, positions, others), cells.codes
    places = list(zip(*positions.values(), strict=False))
    step, stranded = cells.span.high - cells.span.low, 0
    for place in sorted(range(len(places)), key=lambda place: max(places[place])):
        if holds(place):
            continue
        moved, anchor = max(places[place]), codes[min(places[place])]
        wish = codes[moved]
        for code in _towards(anchor, wish, step):
            codes[moved] = cells.span.nearest(code)
            if holds(place):
                step = 2 * abs(codes[moved] - anchor) + 1
                break
        else:
            codes[moved], stranded = wish, stranded + 1
            if stranded == _MAX_STRANDED:
                return


def _towards(anchor: int, wish: int, step: int) -> Iterator[int]:
    """Ever nearer to the other cell, from the side of `wish`; and then ever farther, on both sides."""
    sign, distance = 1 if wish >= anchor else -1, min(step, abs(wish - anchor))
    while distance:
        distance = distance * 2 // 3
        yield anchor + sign * distance
    for bits in range(64):
        yield from (anchor + sign * (1 << bits), anchor - sign * (1 << bits))


def _compiled(
    term: Term, cells: Cells, positions: Mapping[Term, list[int]], others: Mapping[Term, Any]
) -> Callable[[int], bool]:
    codes, symbols, unit = cells.codes, cells.symbols, cells.unit

    def part(term: Term) -> _AtPlace:
        if term in positions:
            own = positions[term]
            if symbols:
                return lambda place: symbols[codes[own[place]]]
            return lambda place: codes[own[place]] / unit if unit else codes[own[place]]
        if term in others or not isinstance(term, Call):
            value = others[term] if term in others else getattr(term, "value", None)
            return value.__getitem__ if isinstance(value, list) else lambda place: value
        function, operands = FUNCTIONS[term.function].value, [part(one) for one in term.operands]
        return lambda place: function(*[operand(place) for operand in operands])

    whole = part(term)

    def holds(place: int) -> bool:
        try:
            return bool(whole(place))
        except (ArithmeticError, ValueError, TypeError, IndexError):  # the finished input is checked in full
            return False

    return holds
