"""How near one test comes to each end of each range and rule of the spec."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from judge.expressions.evaluate import MEMO, bounds, evaluate
from judge.expressions.functions import cell_by_cell, cells
from judge.expressions.terms import Call, Range, Term, Values, names, spelt
from judge.fields.base import Field
from judge.fields.block import Block, Spec
from judge.fields.text import parse_input, parse_output

_MAX_SYMBOLS = 10  # of a larger alphabet, only the first and the last symbol count


@dataclass(frozen=True, slots=True)
class Bound:
    side: str
    text: str


@dataclass(frozen=True, slots=True, order=True)
class Approach:
    gap: float  # 0 when the bound is reached
    value: str = ""


Approaches = Iterator[tuple[str, Approach]]


def measure(spec: Spec, data: bytes, answer: bytes | None) -> dict[Bound, Approach]:
    """Without an answer, only the input's bounds."""
    values = parse_input(spec, data)
    sides = {"input": [*_of_block(spec.input, values, {MEMO: {}}), *_of_size(spec.input, values)]}
    if spec.output and answer is not None:
        printed = parse_output(spec, values, answer)
        sides["output"] = list(_of_block(spec.output, printed, {**values, MEMO: {}}))
    nearest: dict[Bound, Approach] = {}
    for side, approaches in sides.items():
        for text, approach in approaches:
            bound = Bound(side, text)
            nearest[bound] = min(approach, nearest.get(bound, approach))
    return nearest


def _of_block(block: Block, values: Values, scope: Values) -> Approaches:
    for member in block.fields:
        value = values[member.name]
        yield from _of_field(member, value, scope)
        for part in member.parts(value, scope):
            yield from _of_block(*part)
        scope[member.name] = value
    for rule in block.require:
        yield from _of_rule(rule.term, scope)


def _of_field(member: Field, value: Any, scope: Values) -> Approaches:
    if free := member.free_extent():
        yield from _of_range(free.subject, free.range, list(map(len, member.sequences(value))), scope)
    if (domain := member.domain()) and domain.range:
        slack = 0 if domain.decimals is None else 10**-domain.decimals / 2
        yield from _of_range(domain.subject, domain.range, member.cells(value), scope, slack)
    elif domain:
        yield from _of_symbols(domain.subject, domain.symbols, set(member.cells(value)))


def _of_range(subject: str, ends: Range, numbers: list[Any], scope: Values, slack: float = 0) -> Approaches:
    for end, limit, pick in zip((ends.low, ends.high), bounds(ends, scope), (min, max), strict=True):
        if limit in (math.inf, -math.inf):
            continue
        if numbers:
            gap = abs(pick(numbers) - limit)
            yield f"{subject} = {end.text}", Approach(0 if gap <= slack else gap, str(pick(numbers)))
        else:
            yield f"{subject} = {end.text}", Approach(math.inf)


def _of_symbols(subject: str, alphabet: str | tuple[str, ...], present: set[str]) -> Approaches:
    for symbol in alphabet if len(alphabet) <= _MAX_SYMBOLS else (alphabet[0], alphabet[-1]):
        yield f'{subject} = "{symbol}"', Approach(0 if symbol in present else 1)


def _of_rule(term: Term, scope: Values) -> Approaches:
    """An inequality is reached when it only just holds."""
    if not isinstance(term, Call):
        return
    if term.function in ("and", "all"):
        for part in term.operands:
            yield from _of_rule(part, scope)
    elif term.function in ("<", "<=", ">", ">="):
        left, right = term.operands if names(term.operands[0]) else reversed(term.operands)
        step = 0 if "=" in term.function else 1
        sides = [evaluate(left, scope), evaluate(right, scope)]
        if all(isinstance(side, str) for part in sides for side in cells(part)[:1]):
            return
        gap = min(cells(cell_by_cell(lambda a, b: abs(a - b) - step, sides)), default=math.inf)
        relation = "is next to" if step else "="
        value = "" if isinstance(sides[0], list) else str(sides[0])
        yield f"{spelt(left)} {relation} {spelt(right)}", Approach(max(0, gap), value)


def _of_size(block: Block, values: Values) -> Approaches:
    """Tests may reach the top of each size, yet never of all at once."""
    tops = {
        size.name: domain.range.high for size in block.sizes if (domain := size.domain()) and domain.range
    }
    if len(tops) > 1:
        text = " and ".join(f"{name} = {top.text}" for name, top in tops.items())
        gap = sum(evaluate(top, values) - values[name] for name, top in tops.items())
        yield text, Approach(gap, " and ".join(str(values[name]) for name in tops))
