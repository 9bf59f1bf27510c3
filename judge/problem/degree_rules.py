"""Telling each graph what the rules ask of its degrees, so that it is built to meet them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from judge.expressions.functions import MIRRORED
from judge.expressions.terms import DEGREES, ONE, ZERO, Call, Expression, Name, Number, Term, call, names
from judge.fields.base import Field
from judge.fields.block import Block
from judge.fields.graph import DegreeLimit, Graph


def with_degree_limits(block: Block) -> Block:
    """The rules stay as they are, and still decide what is valid."""
    changed: dict[str, Field] = {}
    unknown = set(block.types())  # when the graph is built
    for member in block.fields:
        if isinstance(member, Graph):
            parts = [(rule, part) for rule in block.require for part in _parts(rule.term)]
            limits = [limit for rule, part in parts for limit in _limits(member, rule, part)]
            changed[member.name] = replace(
                member,
                degree_limits=tuple(limit for limit in limits if not names(limit.bound) & unknown),
                is_balanced=any(_asks_for_balance(member, part) for _, part in parts),
            )
        elif not member.value_type().depth:
            unknown.discard(member.name)
    return block.with_fields(changed)


def _parts(term: Term) -> Iterator[Term]:
    """Yields the conditions that must each hold, in every cell."""
    if isinstance(term, Call) and term.function in ("all", "and"):
        for operand in term.operands:
            yield from _parts(operand)
    else:
        yield term


def _degrees_in(graph: Graph, term: Term) -> str:
    """Returns which of the graph's lists of degrees the term is, or nothing."""
    if isinstance(term, Call) and term.function in DEGREES and term.operands[0] == Name(graph.name):
        return term.function
    return ""


def _limits(graph: Graph, rule: Expression, part: Term) -> Iterator[DegreeLimit]:
    if not (isinstance(part, Call) and part.function in MIRRORED):
        return
    first, second = part.operands
    for subject, comparison, bound in (
        (first, part.function, second),
        (second, MIRRORED[part.function], first),
    ):
        extreme = ""
        if isinstance(subject, Call) and subject.function in ("min", "max") and len(subject.operands) == 1:
            extreme, subject = subject.function, subject.operands[0]
        if not (function := _degrees_in(graph, subject)):
            continue
        most, least = _ends(comparison, bound)
        if most and extreme != "min":
            yield DegreeLimit(function, replace(rule, term=most), is_upper=True)
        if least and extreme != "max":
            yield DegreeLimit(function, replace(rule, term=least), is_upper=False)


def _ends(comparison: str, bound: Term) -> tuple[Term | None, Term | None]:
    """Returns the most and the least integer that compares so with the bound."""
    down, up = call("floor", bound), call("ceil", bound)
    most: Mapping[str, Term] = {"<": call("-", up, ONE), "<=": down, "==": down}
    least: Mapping[str, Term] = {">": call("+", down, ONE), ">=": up, "==": up}
    if comparison == "!=" and bound == ZERO:
        return None, ONE
    return most.get(comparison), least.get(comparison)


def _asks_for_balance(graph: Graph, part: Term) -> bool:
    """Says whether it is one of the two conditions for an Euler tour."""
    match part:
        case Call("==", (Call("%", (subject, Number(2))), Number(0))):
            return _degrees_in(graph, subject) == "degrees"
        case Call("==", (first, second)):
            return {_degrees_in(graph, first), _degrees_in(graph, second)} == {"in_degrees", "out_degrees"}
    return False
