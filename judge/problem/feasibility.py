"""Finds, as a spec loads, the bounds and rules that nothing can satisfy."""

import math

from judge.expressions.interval_rules import Interval
from judge.expressions.intervals import Known, assume, estimate
from judge.expressions.terms import Expression, Name, Number, Range, chained, names
from judge.fields.base import Field
from judge.fields.block import Block, Spec
from judge.model.errors import ProblemError

MAX_VALUES = 10**8  # in one field


def check_spec(spec: Spec) -> Known:
    """Raises ProblemError, or returns what the input's fields can be."""
    known = _check_block(spec.input, {})
    _check_sizes(spec.input, known, _tied(spec.input))
    if spec.output:
        _check_block(spec.output, known, is_output=True)
    return known


def _check_block(block: Block, outer: Known, is_output: bool = False) -> Known:
    known = dict(outer)
    if block.index:
        known[Name(block.index.name)] = _interval(block.index, known)
    for member in block.fields:
        known[Name(member.name)] = _interval(member, known)
        for name, interval in _inner_intervals(member, known, is_output).items():
            known.setdefault(name, interval)
    narrowed = dict(known)
    for rule in block.require * 2:  # twice, so that the order of the rules does not matter
        for member in block.fields:
            name, shape = Name(member.name), _shape(member, narrowed)
            narrowed[name] = narrowed[name]._replace(sizes=shape + narrowed[name].sizes[len(shape) :])
        if not assume(rule.term, narrowed):
            alone = not assume(rule.term, dict(known))
            hint = _reach(rule, known) if alone else "It contradicts the other rules. Loosen one of them."
            raise ProblemError(f'no input can satisfy the rule "{rule.text}"', rule.location, hint)
    return known


def _inner_intervals(member: Field, known: Known, is_output: bool) -> Known:
    """What the names inside a field can be, seen from after it."""
    # An output's round may see one of the input's, whose names then mean something other than in `known`.
    checked = [_check_block(block, {} if is_output else known, is_output) for block in member.blocks()]
    if not (checked and member.extents()):  # of blocks that may be absent, nothing is certain
        return {}
    rounds = _shape(member, known)
    return {term: one._replace(sizes=rounds + one.sizes) for term, one in checked[0].items()}


def _reach(rule: Expression, known: Known) -> str:
    facts = []
    for name in sorted(names(rule)):
        interval = known.get(Name(name), Interval())
        if math.inf not in (interval.high, -interval.low):
            facts.append(f"{name} lies in {interval.low}..{interval.high}")
        if interval.cells.high != math.inf:
            facts.append(f"{name} has at most {interval.cells.high} values")
    return f"By the bounds, {' and '.join(facts)}." if facts else "Loosen the rule or the bounds."


def _range(limits: Range, name: str, known: Known) -> Interval:
    low, high = estimate(limits.low.term, known).low, estimate(limits.high.term, known).high
    if low > high:
        hint = f"It starts at {low} or more, and ends at {high} or less. Write the lower end first."
        message = f"the range {limits} of {name} is empty"
        raise ProblemError(message, limits.low.location, hint)
    return Interval(low, high)


def _size(size: Expression, known: Known) -> Interval:
    interval = estimate(size.term, known)
    if interval.high < 0:
        raise ProblemError(f'the size "{size.text}" is always negative', size.location)
    return Interval(max(0, interval.low), interval.high)


def _shape(member: Field, known: Known) -> tuple[Interval, ...]:
    return tuple(_size(size, known) for size in member.axes())


def _interval(member: Field, known: Known) -> Interval:
    """What a field can be. Raises ProblemError if that is nothing."""
    sizes = [_size(extent.size, known) for extent in member.extents()]
    shape, domain, free = _shape(member, known), member.domain(), member.free_extent()
    if len(sizes) == 1 and sizes[0].high == 0:  # an empty list may have an empty range
        return Interval(sizes=shape)
    if free and _range(free.range, member.name, known).high < 0:
        raise ProblemError(f"the length of {member.name} is negative", free.range.high.location)
    holds_positions = len(shape) < len(sizes)
    cell = Interval()
    if domain and domain.range:
        cell = _range(domain.range, domain.subject, known)
        if domain.decimals is not None and not _holds_decimal(cell, domain.decimals):
            message = f"the range of {member.name} holds no number with {domain.decimals} decimals"
            raise ProblemError(message, domain.range.low.location, 'Raise "decimals".')
    member.check(lambda expression: estimate(expression.term, known))
    return Interval(sizes=(*shape, Interval(0))) if holds_positions else cell._replace(sizes=shape)


def _holds_decimal(ends: Interval, decimals: int) -> bool:
    nearest = round(ends.low, decimals)
    first = nearest if nearest >= ends.low else round(nearest + 10**-decimals, decimals)
    return bool(first <= ends.high)


def _tied(block: Block) -> frozenset[str]:
    """The fields whose largest value may depend on others."""
    tied = frozenset[str]().union(*map(names, block.require), block.types() if block.scripts else ())
    for member in block.fields:
        tied = tied.union(*map(_tied, member.blocks()))
        domain = member.domain()
        if (
            domain
            and domain.range
            and not member.extents()
            and not isinstance(domain.range.high.term, Number)
        ):
            tied |= {member.name}
    return tied


def _check_sizes(block: Block, known: Known, tied: frozenset[str]) -> None:
    for member in block.all_fields():
        free = member.free_extent()
        sizes = member.axes() or ([free.range.high] if free else [])
        if not sizes:
            continue
        term = chained("*", [size.term for size in sizes])
        most = estimate(term, known).high
        if MAX_VALUES < most < math.inf and tied.isdisjoint({member.name, *names(term)}):
            hint = 'Lower the bounds, or limit the size under "require", as in n * m <= 10^6.'
            message = f"{member.name} can hold {most:,} values, but tests can hold at most {MAX_VALUES:,}"
            raise ProblemError(message, sizes[0].location, hint)
