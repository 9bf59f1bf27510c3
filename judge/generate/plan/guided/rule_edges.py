"""Inputs that a rule only just allows, as `d <= 29 or month != "FEB"` allows 29 February."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from judge.expressions.evaluate import EvaluationError
from judge.fields.block import Block, Spec, violation
from judge.fields.text import parse_input
from judge.generate.dice import Dice
from judge.generate.plan.guided.places import Place, checked_text, places

_TRIES = 150
_MAX_START_BYTES = 300
_MAX_EACH = 8  # inputs for one rule


def rule_edges(spec: Spec, starts: Sequence[bytes], dice: Dice) -> list[list[bytes]]:
    """Returns for each rule some inputs that it would refuse if one number went one further."""
    blocks = [spec.input, *(block for member in spec.input.all_fields() for block in member.blocks())]
    small = [data for data in starts if len(data) <= _MAX_START_BYTES]
    if not (small and any(block.require for block in blocks)):
        return []
    unscripted = replace(spec, input=replace(spec.input, scripts=()))  # rules.py is too slow to bisect
    found: defaultdict[str, dict[bytes, None]] = defaultdict(dict)
    for data in dice.choices(small, _TRIES):
        numbers = [place for place in places(unscripted, parse_input(unscripted, data)) if place.integer_ends]
        if not numbers:
            continue
        place = dice.choice(numbers)
        assert place.integer_ends
        position, end = dice.integer(0, len(place.cells) - 1), dice.choice(place.integer_ends)
        rule = _broken_rule(unscripted.input, place, position, end)
        if rule and len(found[rule]) < _MAX_EACH:
            number = _last_allowed(unscripted.input, place, position, end)
            found[rule][checked_text(spec, partial(place.with_cell, position, number))] = None
    return [[data for data in inputs if data] for inputs in found.values()]


def _broken_rule(block: Block, place: Place, position: int, number: int) -> str:
    with suppress(EvaluationError):
        fault = violation(block, place.with_cell(position, number))
        return fault.rule.text if fault and fault.rule else ""
    return ""


def _last_allowed(block: Block, place: Place, position: int, refused: int) -> int:
    allowed: int = place.cells[position]
    while abs(refused - allowed) > 1:
        middle = (allowed + refused) // 2
        if _broken_rule(block, place, position, middle):
            refused = middle
        else:
            allowed = middle
    return allowed
