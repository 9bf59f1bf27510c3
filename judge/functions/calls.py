"""The calls that a test makes: from the values of its fields, or as the test itself writes them."""

import ast
from collections.abc import Collection

from judge.files.yaml import Node
from judge.model.errors import ProblemError, suggestion

CONVERSIONS = ("tuple", "list", "set", "frozenset", "dict", "str", "int", "float", "bool")
_EXAMPLE = "Write a call, such as top_k(a, k). Its arguments are fields of the input."


def read_call(node: Node, fields: Collection[str]) -> tuple[str, str]:
    """The function's name, and the call as Python would write it."""
    try:
        call = ast.parse(node.text(), mode="eval").body
    except (SyntaxError, ValueError):
        raise node.error(f'"{node.text()}" is not a call', _EXAMPLE) from None
    if isinstance(call, ast.Name):
        raise node.error("the call has no arguments", f"List them, as in {call.id}({', '.join(fields)}).")
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
        raise node.error(f'"{node.text()}" is not a call', _EXAMPLE)
    for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
        _check_argument(argument, node, fields)
    return call.func.id, ast.unparse(call)


def _check_argument(term: ast.expr, node: Node, fields: Collection[str]) -> None:
    match term:
        case ast.Name(name) if name not in fields:
            raise ProblemError(f'unknown field "{name}"', node.at(term.col_offset), suggestion(name, fields))
        case ast.Name() | ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
            pass
        case ast.Tuple(items) | ast.List(items):
            for item in items:
                _check_argument(item, node, fields)
        case ast.Call(ast.Name(name), [inner], []) if name in CONVERSIONS:
            _check_argument(inner, node, fields)
        case _:
            hint = f"It is a field, a constant, a tuple or list of those, or one in {', '.join(CONVERSIONS)}."
            raise ProblemError(f'"{ast.unparse(term)}" cannot be an argument', node.at(term.col_offset), hint)
