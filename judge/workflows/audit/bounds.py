"""How near one test comes to each end of each range and rule of the spec."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from judge.expressions.evaluate import MEMO, bounds, evaluate, names
from judge.expressions.functions import cell_by_cell, cells
from judge.expressions.terms import Call, Expression, Name, Number, Range, Term, Values
from judge.fields.block import (
    Block,
    Choice,
    Field,
    Float,
    Graph,
    Grid,
    Integer,
    List,
    Repeat,
    Spec,
    String,
    round_scope,
)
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
        if isinstance(member, Repeat):
            for index, one in enumerate(value):
                yield from _of_block(member.block, one, round_scope(member, index, scope))
        else:
            yield from _of_field(member, member.name, [value], scope)
        scope[member.name] = value
    for rule in block.require:
        yield from _of_rule(rule.term, scope)


def _of_field(member: Field, subject: str, values: list[Any], scope: Values) -> Approaches:
    match member:
        case Integer():
            yield from _of_range(subject, member.range, values, scope)
        case Float():
            yield from _of_range(subject, member.range, values, scope, 10**-member.decimals / 2)
        case String():
            yield from _of_range(f"the length of {subject}", member.length, list(map(len, values)), scope)
            yield from _of_symbols(f"a character of {subject}", member.chars, set("".join(values)))
        case Choice():
            yield from _of_symbols(subject, member.words, set(values))
        case List():
            yield from _of_field(member.element, f"a value of {subject}", cells(values), scope)
        case Grid() if member.range:
            yield from _of_range(f"a cell of {subject}", member.range, cells(values), scope)
        case Grid():
            yield from _of_symbols(f"a cell of {subject}", member.chars, set(cells(values)))
        case Graph() if member.weight:
            yield from _of_range(f"a weight of {subject}", member.weight, [e[2] for e in values[0]], scope)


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
        yield f'{subject} = "{symbol}"', Approach(symbol not in present)


def _of_rule(term: Term, scope: Values) -> Approaches:
    """An inequality is reached when it only just holds."""
    if not isinstance(term, Call):
        return
    if term.function in ("and", "all"):
        for part in term.operands:
            yield from _of_rule(part, scope)
    elif term.function in ("<", "<=", ">", ">="):
        left, right = term.operands if names(term.operands[0]) else reversed(term.operands)
        strict = "=" not in term.function
        sides = [evaluate(left, scope), evaluate(right, scope)]
        if all(isinstance(side, str) for part in sides for side in cells(part)[:1]):
            return
        gap = min(cells(cell_by_cell(lambda a, b: abs(a - b) - strict, sides)), default=math.inf)
        relation = "is next to" if strict else "="
        value = "" if isinstance(sides[0], list) else str(sides[0])
        yield f"{_spelt(left)} {relation} {_spelt(right)}", Approach(max(0, gap), value)


def _spelt(term: Term, nested: bool = False) -> str:
    if not isinstance(term, Call):
        if isinstance(term, Name):
            return term.name
        return str(term.value) if isinstance(term, Number) else f'"{term.value}"'
    if term.function == "neg":
        return f"-{_spelt(term.operands[0], True)}"
    if term.function == "[]":
        return f"{_spelt(term.operands[0])}[{_spelt(term.operands[1])}]"
    if term.function.isidentifier() and term.function not in ("and", "or"):
        return f"{term.function}({', '.join(map(_spelt, term.operands))})"
    text = f" {term.function} ".join(_spelt(operand, True) for operand in term.operands)
    return f"({text})" if nested else text


def _extents(member: Field) -> tuple[Expression, ...]:
    match member:
        case List():
            return (member.length,)
        case Grid():
            return member.rows, member.columns
        case Graph():
            return member.nodes, member.edges
        case Repeat():
            return (member.times,)
    return ()


def _of_size(block: Block, values: Values) -> Approaches:
    """Tests may reach the top of each size, yet never of all at once."""
    used = {name for member in block.fields for extent in _extents(member) for name in names(extent)}
    sizes = [member for member in block.fields if isinstance(member, Integer) and member.name in used]
    if len(sizes) > 1:
        text = " and ".join(f"{size.name} = {size.range.high.text}" for size in sizes)
        gap = sum(evaluate(size.range.high, values) - values[size.name] for size in sizes)
        yield text, Approach(gap, " and ".join(str(values[size.name]) for size in sizes))
