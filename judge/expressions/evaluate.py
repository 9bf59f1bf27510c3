"""The value of an expression. Terms are interpreted, and never reach `eval`."""

from typing import Any

from judge.expressions.functions import ON_CELLS, ON_WHOLES, cell_by_cell
from judge.expressions.terms import Call, Expression, Name, Number, Range, Term, Values
from judge.model.errors import ProblemError

# A key of a scope that no field can have. With it, a repeat works out `max(a)` once, not in every round.
MEMO = "<memo>"


class EvaluationError(ProblemError):
    """These values give an expression no result: a division by zero, an index outside its list."""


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


def names(expression: Expression | Term) -> frozenset[str]:
    """The fields that an expression reads."""
    term = expression.term if isinstance(expression, Expression) else expression
    if isinstance(term, Call):
        return frozenset().union(*map(names, term.operands))
    return frozenset({term.name} if isinstance(term, Name) else ())


def _value(term: Term, scope: Values) -> Any:
    if isinstance(term, Name):
        return scope[term.name] if term.name in scope else _from_rounds(term.name, scope)
    if not isinstance(term, Call):
        return term.value
    function = term.function
    first = _value(term.operands[0], scope)
    if (function == "and" and first is False) or (function == "or" and first is True):
        return first
    operands = [first] + [_value(operand, scope) for operand in term.operands[1:]]
    if function in ON_CELLS:
        if isinstance(first, list) or isinstance(operands[-1], list):
            return cell_by_cell(ON_CELLS[function], operands)
        return ON_CELLS[function](*operands)
    if MEMO not in scope:
        return ON_WHOLES[function](*operands)
    known = scope[MEMO].get(id(term))
    if known is None or list(map(id, known[0])) != list(map(id, operands)):
        known = scope[MEMO][id(term)] = operands, ON_WHOLES[function](*operands)
    return known[1]


def _rounds_with(name: str, scope: Values) -> list[Values] | None:
    for value in scope.values():
        is_repeat = isinstance(value, list) and value and isinstance(value[0], dict)
        if is_repeat and any(name in one or _rounds_with(name, one) for one in value):
            return list(value)
    return None


def _from_rounds(name: str, scope: Values) -> list[Any]:
    """Outside a repeat, a name from inside is the list of its values."""
    rounds = _rounds_with(name, scope)
    if rounds is None and not any(isinstance(value, list) for value in scope.values()):
        raise ValueError(f'"{name}" has no value yet')
    return [one[name] if name in one else _from_rounds(name, one) for one in rounds or ()]
