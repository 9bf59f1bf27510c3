"""Finds, as a spec loads, the bounds and rules that nothing can satisfy."""

import math
from dataclasses import replace

from judge.expressions.evaluate import names
from judge.expressions.intervals import Interval, Known, assume, estimate
from judge.expressions.terms import Call, Expression, Name, Number, Range
from judge.fields.block import Block, Choice, Field, Float, Graph, Grid, Integer, List, Repeat, Spec, String
from judge.model.errors import ProblemError

MAX_VALUES = 10**8  # in one field


def check_spec(spec: Spec) -> Known:
    """Raises ProblemError, or returns what the input's fields can be."""
    known = _check_block(spec.input, {})
    _check_sizes(spec.input, known, _tied(spec.input))
    if spec.output:
        _check_block(spec.output, known)
    return known


def _check_block(block: Block, outer: Known) -> Known:
    known = dict(outer)
    for member in block.fields:
        known[Name(member.name)] = _interval(member, known)
        if isinstance(member, Repeat):
            rounds = known[Name(member.name)].sizes
            inside = _check_block(member.block, {} if member.follows else known)
            for term, interval in inside.items():
                if isinstance(term, Name):
                    known.setdefault(term, replace(interval, sizes=rounds + interval.sizes))
    narrowed = dict(known)
    for rule in block.require * 2:  # twice, so that the order of the rules does not matter
        for member in block.fields:
            if isinstance(member, List | Grid):
                name = Name(member.name)
                narrowed[name] = replace(narrowed[name], sizes=_shape(member, narrowed))
        if not assume(rule.term, narrowed):
            alone = not assume(rule.term, dict(known))
            hint = _reach(rule, known) if alone else "It contradicts the other rules. Loosen one of them."
            raise ProblemError(f'no input can satisfy the rule "{rule.text}"', rule.location, hint)
    return known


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
        message = f"the range {limits.low.text}..{limits.high.text} of {name} is empty"
        raise ProblemError(message, limits.low.location, hint)
    return Interval(low, high)


def _size(size: Expression, known: Known) -> Interval:
    interval = estimate(size.term, known)
    if interval.high < 0:
        raise ProblemError(f'the size "{size.text}" is always negative', size.location)
    return Interval(max(0, interval.low), interval.high)


def _shape(member: List | Grid, known: Known) -> tuple[Interval, ...]:
    sizes = [member.length] if isinstance(member, List) else [member.rows, member.columns]
    return tuple(_size(size, known) for size in sizes)


def _interval(member: Field, known: Known) -> Interval:
    """What a field can be. Raises ProblemError if that is nothing."""
    match member:
        case Integer():
            return _range(member.range, member.name, known)
        case Float(decimals=decimals):
            ends = _range(member.range, member.name, known)
            nearest = round(ends.low, decimals)
            if nearest > ends.high or (
                nearest < ends.low and round(nearest + 10**-decimals, decimals) > ends.high
            ):
                message = f"the range of {member.name} holds no number with {decimals} decimals"
                raise ProblemError(message, member.range.low.location, 'Raise "decimals".')
            return ends
        case String():
            length = _range(member.length, member.name, known)
            if length.high < 0:
                raise ProblemError(f"the length of {member.name} is negative", member.length.high.location)
        case List() if _size(member.length, known).high > 0:
            values = replace(_interval(member.element, known), sizes=_shape(member, known))
            _check_list(member, values)
            return values
        case Grid():
            cell = _range(member.range, member.name, known) if member.range else Interval()
            return replace(cell, sizes=_shape(member, known))
        case Graph():
            _check_graph(member, known)
            return Interval(sizes=(_size(member.edges, known), Interval(2, 3)))
        case Repeat():
            return Interval(sizes=(_size(member.times, known),))
    return Interval()


def _check_list(member: List, values: Interval) -> None:
    element, length, where = member.element, values.sizes[0], member.length.location
    if isinstance(element, Integer):
        choices = values.high - values.low + 1
        is_fixed = not names(element.range.low) | names(element.range.high)
        if member.permutation and is_fixed and (length.low, length.high) != (choices, choices):
            hint = f"Write `of: 1..{member.length.text}`, or use `distinct: true` instead."
            message = f"a permutation of {values.low}..{values.high} always has {choices} values"
            raise ProblemError(message, where, hint)
    else:
        choices = len(element.words) if isinstance(element, Choice) else math.inf
    if (member.distinct or member.permutation) and length.low > choices:
        message = f"{member.name} needs {length.low} distinct values, but has only {choices} to choose from"
        raise ProblemError(message, where, "Widen the range, or shorten the list.")


def _check_graph(member: Graph, known: Known) -> None:
    nodes, edges = _size(member.nodes, known), _size(member.edges, known)
    if member.weight:
        _range(member.weight, f"the weights of {member.name}", known)
    most = math.inf if nodes.high else 0
    if member.acyclic and not member.directed:
        most = max(0, nodes.high - 1)
    elif member.simple and nodes.high != math.inf:
        most = nodes.high * (nodes.high - 1) // (1 if member.directed and not member.acyclic else 2)
    if edges.low > most:
        message = f"{member.name} needs {edges.low} edges, but its {nodes.high} nodes allow only {most}"
        raise ProblemError(message, member.edges.location, "Lower the number of edges.")
    if member.connected and edges.high < nodes.low - 1:
        message = f"{edges.high} edges cannot connect the {nodes.low} nodes of {member.name}"
        raise ProblemError(message, member.edges.location, "A connected graph has n-1 edges or more.")


def _tied(block: Block) -> frozenset[str]:
    """The fields whose largest value may depend on others."""
    tied = frozenset[str]().union(*map(names, block.require))
    for member in block.fields:
        if isinstance(member, Repeat):
            tied |= _tied(member.block)
        elif isinstance(member, Integer) and not isinstance(member.range.high.term, Number):
            tied |= {member.name}
    return tied


def _check_sizes(block: Block, known: Known, tied: frozenset[str]) -> None:
    for member in block.fields:
        match member:
            case List(length=size) | Graph(edges=size) | Repeat(times=size):
                term = size.term
            case Grid(rows=size):
                term = Call("*", (size.term, member.columns.term))
            case String(length=Range(high=size)):
                term = size.term
            case _:
                continue
        most = estimate(term, known).high
        if MAX_VALUES < most < math.inf and tied.isdisjoint({member.name, *names(term)}):
            hint = 'Lower the bounds, or limit the size under "require", as in n * m <= 10^6.'
            message = f"{member.name} can hold {most:,} values, but tests can hold at most {MAX_VALUES:,}"
            raise ProblemError(message, size.location, hint)
        if isinstance(member, Repeat):
            _check_sizes(member.block, known, tied)
