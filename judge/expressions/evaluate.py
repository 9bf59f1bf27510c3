"""The value of an expression. Terms are interpreted, and never reach `eval`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from judge.expressions.functions import FUNCTIONS, cell_by_cell
from judge.expressions.terms import Call, Expression, Name, Number, Range, Term, Values
from judge.model.errors import ProblemError
from judge.model.packed import LISTS, Packed, like

# A key of a scope that no field can have. With it, a repeat works out `max(a)` once, not in every round.
MEMO = "<memo>"


class EvaluationError(ProblemError):
    """These values give an expression no result: a division by zero, an index outside its list."""


class AbsentValueError(EvaluationError):
    """An expression reads a field of a choice that this line did not take."""


def evaluate(expression: Expression | Term, scope: Values) -> Any:
    """`/` is exact: its result is an int where it can be, else a Fraction."""
    try:
        return _value(expression.term if isinstance(expression, Expression) else expression, scope)
    except ZeroDivisionError:
        reason = "division by zero"
    except OverflowError:
        reason = "a number is too large"
    except ValueError as cause:
        reason = str(cause)
    if isinstance(expression, Expression):
        raise EvaluationError(f'cannot work out "{expression.text}": {reason}', expression.location)
    raise EvaluationError(reason)


def bounds(limits: Range, scope: Values) -> tuple[Any, Any]:
    """Ints for an integer field. An end that an output leaves open is an infinite float."""
    low, high = limits.low.term, limits.high.term
    return (  # most ends are constants, and this runs for every number in a repeat
        low.value if type(low) is Number else evaluate(limits.low, scope),
        high.value if type(high) is Number else evaluate(limits.high, scope),
    )


def _value(term: Term, scope: Values) -> Any:
    if isinstance(term, Name):
        return scope[term.name] if term.name in scope else _from_outside(term, scope)
    if not isinstance(term, Call):
        return term.value
    first = _value(term.operands[0], scope)
    if (term.function == "and" and first is False) or (term.function == "or" and first is True):
        return first
    function = FUNCTIONS[term.function]
    operands = [first] + [_value(operand, scope) for operand in term.operands[1:]]
    if function.cellwise and (type(first) in LISTS or type(operands[-1]) in LISTS):
        return cell_by_cell(function.value, operands)
    if function.cellwise or MEMO not in scope:
        return function.value(*operands)
    known = scope[MEMO].get(id(term))
    if known is None or list(map(id, known[0])) != list(map(id, operands)):
        known = scope[MEMO][id(term)] = operands, function.value(*operands)
    return known[1]


def _from_outside(name: Name, scope: Values) -> Any:
    if not name.within or name.within[0] not in scope:
        raise ValueError(f'"{name.name}" has no value yet')
    try:
        return _collected(scope, (*name.within, name.name))
    except KeyError:
        raise AbsentValueError(f'this line has no "{name.name}"') from None


def _collected(holder: Any, path: tuple[str, ...]) -> Any:
    """What lies along `path`. Each repeat on the way makes a list of it, from the rounds that have it."""
    if not path:
        return holder
    if isinstance(holder, dict):
        return _collected(holder[path[0]], path[1:])
    if len(path) == 1 and isinstance(holder, Packed) and isinstance(column := holder.column(path[0]), list):
        return column
    return like(holder, _in_each_round(holder, path))


def _in_each_round(rounds: Iterable[Values], path: tuple[str, ...]) -> Iterator[Any]:
    for values in rounds:
        try:
            yield _collected(values[path[0]], path[1:])
        except KeyError:
            continue
