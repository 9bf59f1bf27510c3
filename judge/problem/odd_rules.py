"""Warnings for rules that are likely to say something else than their author meant."""

from collections.abc import Iterator
from itertools import permutations

from judge.expressions.functions import MIRRORED
from judge.expressions.terms import LEFT_OUT, Call, Expression, Name, Term, Text, spelt
from judge.fields.block import Block

_JOINS_THE_ROUNDS = "treats the values of all rounds as one list"
_ON_LISTS = {
    "len": "is the number of rounds",
    "[]": "picks a round",
    "[:]": "picks rounds",
    **dict.fromkeys(("count", "distinct", "sorted", "any", "gcd", "lcm"), _JOINS_THE_ROUNDS),
}
# `distinct` and `sorted` are missing: they are the usual way to ask for different or sorted words.
_ON_STRINGS = {
    "len": "is the number of rounds",
    "[]": "picks a round's whole string",
    "[:]": "picks the whole strings of some rounds",
    "count": "counts the rounds whose whole string is that",
}


def odd_rules(input: Block) -> list[str]:
    blocks = [input, *(block for member in input.all_fields() for block in member.blocks())]
    rules = [rule for block in blocks for rule in block.require]
    return [*_on_all_rounds(input, rules), *_on_shifted_strings(input, rules)]


def _on_shifted_strings(input: Block, rules: list[Expression]) -> Iterator[str]:
    """`a[1:] != a[:-1]` compares the neighbours of a list, but two strings are compared whole."""
    strings = {one.name for one in input.all_fields() if one.free_extent() and not one.value_type().depth}
    for rule in rules:
        slices = [(call, name) for call, name in _calls_on_fields(rule.term) if call.function == "[:]"]
        for (one, name), (other, _) in permutations(slices, 2):
            is_shift = (
                one.operands[2] == other.operands[1] == LEFT_OUT and one.operands[0] == other.operands[0]
            )
            if name.name in strings and not name.within and is_shift and _is_compared(rule.term, one, other):
                yield (
                    f"{rule.location}: {spelt(one)} and {spelt(other)} are compared as whole strings, not "
                    f"character by character. For a rule on neighbours, use a `pattern` or rules.py."
                )


def _is_compared(term: Term, one: Call, other: Call) -> bool:
    """By anything but `==`, which means the same either way."""
    if not isinstance(term, Call):
        return False
    if term.function in MIRRORED and term.operands in ((one, other), (other, one)):
        return term.function != "=="
    return any(_is_compared(operand, one, other) for operand in term.operands)


def _on_all_rounds(input: Block, rules: list[Expression]) -> list[str]:
    """Rules that seem to speak of one round, but stand after the repeat."""
    fields = list(input.all_fields())
    repeats = {member.name for member in fields if member.blocks() and member.extents()}
    readings = {member.name: _ON_STRINGS for member in fields if member.free_extent()}
    readings |= {one.name: _ON_LISTS for one in fields if one.value_type().depth and not one.blocks()}
    warnings = {}
    for rule in (rule for rule in rules if not rule.on_all_rounds):
        for call, subject in _calls_on_fields(rule.term):
            repeat = next((name for name in reversed(subject.within) if name in repeats), None)
            reading = readings.get(subject.name, {}).get(call.function)
            is_total = _is_total(call) and readings.get(subject.name) is _ON_LISTS
            if is_total and any(repeat in name.within for name in _outside_totals(rule.term)):
                reading = _JOINS_THE_ROUNDS  # as in `max(a) >= k`, where k is each round's own
            if reading and repeat and not _counts_a_word(call):
                warnings[rule.text] = (
                    f"{rule.location}: after the repeat, {spelt(call)} {reading}. To mean each round, move "
                    f"the rule under `require` of {repeat}; to mean all, write `- all_rounds: {rule.text}`."
                )
    return list(warnings.values())


def _calls_on_fields(term: Term) -> Iterator[tuple[Call, Name]]:
    """Each call whose first operand is a field."""
    if isinstance(term, Call):
        if isinstance(term.operands[0], Name):
            yield term, term.operands[0]
        for operand in term.operands:
            yield from _calls_on_fields(operand)


def _is_total(call: Call) -> bool:
    return call.function in ("sum", "min", "max") and len(call.operands) == 1


def _outside_totals(term: Term) -> Iterator[Name]:
    if isinstance(term, Name):
        yield term
    elif isinstance(term, Call) and not _is_total(term):
        for operand in term.operands:
            yield from _outside_totals(operand)


def _counts_a_word(call: Call) -> bool:
    wanted = call.operands[-1]
    return call.function == "count" and isinstance(wanted, Text) and len(wanted.value) != 1
