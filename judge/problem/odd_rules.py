"""Warnings for rules that seem to speak of one round, but stand after the repeat and so speak of all."""

from collections.abc import Iterator

from judge.expressions.terms import Call, Name, Term, Text, spelt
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
    fields = list(input.all_fields())
    repeats = {member.name for member in fields if member.blocks() and member.extents()}
    readings = {member.name: _ON_STRINGS for member in fields if member.free_extent()}
    readings |= {one.name: _ON_LISTS for one in fields if one.value_type().depth and not one.blocks()}
    blocks = [input, *(block for member in fields for block in member.blocks())]
    warnings = {}
    for rule in (rule for block in blocks for rule in block.require if not rule.on_all_rounds):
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
