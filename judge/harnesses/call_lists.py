"""The calls that a test of a function exercise makes: from its fields, or as the test itself writes them."""

import ast
import marshal
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from judge.checkers.values import value_of
from judge.fields.block import Spec
from judge.fields.text import parse_input
from judge.files.python import parse_python
from judge.files.text import lossless
from judge.model.errors import Location, ProblemError, suggestion
from judge.model.exercise import CONVERSIONS, Function


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    labels: tuple[str, ...]  # a name for each of the arguments and keywords

    def __str__(self) -> str:
        named = (f"{name}={_literal(value)}" for name, value in self.keywords.items())
        return f"{self.name}({', '.join((*map(_literal, self.arguments), *named))})"


def _literal(value: Any) -> str:
    """A set of strings would come in another order in each process."""
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return repr(value)


def calls_of(function: Function, spec: Spec | None, data: bytes, path: str = "input") -> list[Call]:
    """Raises ProblemError if they cannot be made."""
    if spec is None:
        return _written_calls(function, lossless(data), path)
    fields = {name: term.value for name, term in spec.constants}
    fields |= spec.input.plain(parse_input(spec, data, path))
    return [_call(_parsed(text), lambda term: _argument(term, fields)) for text in function.calls]


@lru_cache(maxsize=128)  # a whole class runs on the same tests
def packed_calls(function: Function, spec: Spec | None, data: bytes) -> bytes:
    """Returns what Python's launcher reads. Version 2 keeps no references, so no two calls share a list."""
    compared = function.compare_arguments
    calls = calls_of(function, spec, data)
    return marshal.dumps([(c.name, c.arguments, c.keywords, c.labels if compared else ()) for c in calls], 2)


@lru_cache(maxsize=64)
def _parsed(text: str) -> ast.Call:
    (statement,) = parse_python(text).body
    assert isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    return statement.value


def _call(call: ast.Call, value: Callable[[ast.expr], Any]) -> Call:
    assert isinstance(call.func, ast.Name)
    keywords = {keyword.arg or "": value(keyword.value) for keyword in call.keywords}
    labels = [
        term.id if isinstance(term, ast.Name) else f"argument_{number}"
        for number, term in enumerate(call.args, 1)
    ]
    return Call(call.func.id, tuple(map(value, call.args)), keywords, (*labels, *keywords))


def _argument(term: ast.expr, fields: Mapping[str, Any]) -> Any:
    match term:
        case ast.Name(name):
            return _without_names(fields[name])
        case ast.Tuple(items):
            return tuple(_argument(item, fields) for item in items)
        case ast.List(items):
            return [_argument(item, fields) for item in items]
        case ast.Call(ast.Name(name), [inner]):
            value = _argument(inner, fields)
            try:
                return CONVERSIONS[name](value)
            except (TypeError, ValueError, OverflowError) as cause:
                message = f'in "function", {ast.unparse(term)} cannot be made: {cause}'
                raise ProblemError(message, hint=f"{ast.unparse(inner)} is {value!r:.200}") from None
    return ast.literal_eval(term)


def _without_names(value: Any) -> Any:
    """A round of a repeat, or a choice, is a tuple of its fields. With one field, it is that field."""
    if isinstance(value, dict):
        members = tuple(map(_without_names, value.values()))
        return members[0] if len(members) == 1 else members
    if isinstance(value, list) and value and isinstance(value[0], dict | list):
        return list(map(_without_names, value))
    return value


def _written_calls(function: Function, text: str, path: str) -> list[Call]:
    names = function.names
    hint = f"A test is a call on each line, with values as arguments: {names[0]}([3, 1], 2)"

    def error(message: str, line: int, hint: str = hint) -> ProblemError:
        return ProblemError(
            message, Location(path, line, 0, "".join(text.split("\n")[line - 1 : line])), hint
        )

    try:
        statements = parse_python(text).body
    except SyntaxError as cause:
        raise error(f"this is not a call: {cause.msg}", cause.lineno or 1) from None
    calls = []
    for statement in statements:
        match statement:
            case ast.Expr(ast.Call(ast.Name(name))) if name not in names:
                raise error(f'"function" does not name "{name}"', statement.lineno, suggestion(name, names))
            case ast.Expr(ast.Call(ast.Name()) as call):
                try:
                    calls.append(_call(call, value_of))
                except (ValueError, TypeError):
                    raise error("an argument of this call is not a value", statement.lineno) from None
            case _:
                raise error("this is not a call", statement.lineno)
    if not calls:
        raise error("this test makes no call", 1)
    return calls
