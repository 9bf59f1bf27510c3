"""Checking and writing many rounds of single values a column at a time, which is several times quicker."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import repeat
from operator import itemgetter, le
from typing import TYPE_CHECKING, Any

from judge.expressions.evaluate import EvaluationError, evaluate
from judge.expressions.functions import FUNCTIONS
from judge.expressions.terms import Call, Name, Term, Values, names
from judge.fields.base import Scalar

if TYPE_CHECKING:
    from judge.fields.block import Block

MIN_ROUNDS = 50
Columns = Mapping[str, "list[Any]"]


class _NotPlainError(Exception):
    """The term reads a list, so each round must be worked out in full."""


def surely_valid(block: Block, rounds: list[Values], scope: Values) -> bool:
    """False if a round may be invalid, or this way cannot tell."""
    if block.index or block.counts:
        return False
    try:
        columns = {one.name: list(map(itemgetter(one.name), rounds)) for one in block.fields}
        for member in block.fields:
            column, domain = columns[member.name], member.domain()
            if not isinstance(member, Scalar):
                if not (block.is_table and member.all_valid(column, scope)):
                    return False
            elif domain and domain.range:
                low, high = (_each(end.term, columns, scope) for end in (domain.range.low, domain.range.high))
                if not (all(map(le, low, column)) and all(map(le, column, high))):
                    return False
            elif member.free_extent() or member.misfit(column, scope):
                return False
        return all(
            names(rule) & columns.keys() and all(_each(rule.term, columns, scope)) for rule in block.require
        )
    except (_NotPlainError, EvaluationError, ArithmeticError, LookupError, TypeError, ValueError):
        return False


def _each(term: Term, columns: Columns, scope: Values) -> Iterable[Any]:
    """Its value in each round. Endless if it is the same in all."""
    if isinstance(term, Name) and term.name in columns:
        if isinstance(columns[term.name][0], (list, dict)):
            raise _NotPlainError
        return columns[term.name]
    if isinstance(term, Call) and names(term) & columns.keys():
        return map(FUNCTIONS[term.function].value, *(_each(part, columns, scope) for part in term.operands))
    value = evaluate(term, scope)
    if isinstance(value, list):
        raise _NotPlainError
    return repeat(value)


def written_lines(block: Block, rounds: list[Values]) -> Iterable[str] | None:
    """One for each round. None if a round is not one line of numbers and choices."""
    if len(block.items) != 1 or any(member.free_extent() for member in block.written):
        return None
    texts = []
    for member in block.written:
        column = list(map(itemgetter(member.name), rounds))
        text = member.write_many(column) if isinstance(member, Scalar) else member.lines_of(column)
        if text is None:
            return None
        texts.append(text)
    return map(" ".join, zip(*texts))
