"""The `function` of problem.yaml: the calls that each test makes."""

import ast
import keyword
from collections.abc import Collection
from typing import TYPE_CHECKING

from judge.files.python import parse_python
from judge.files.yaml import Node
from judge.model.checker import Checker
from judge.model.errors import ProblemError, suggestion
from judge.model.exercise import CONVERSIONS, Function
from judge.problem.keys import ARGUMENTS, FUNCTION_KEYS

if TYPE_CHECKING:
    from judge.fields.block import Spec

_EXAMPLE = "Write a call, such as top_k(a, k). Its arguments are fields of the input."
_NOT_WITH_FUNCTION = {
    "driver": "The judge calls the function itself. Keep one of the two.",
    "output": "The result is the value returned, not printed text. State promises about the input instead.",
    "interactor": "Use a driver that talks to the interactor and calls the function.",
    "passes": "Use a driver that calls the function.",
}


def read_function(keys: dict[str, Node], spec: "Spec | None", checker: Checker) -> Function:
    for key, hint in _NOT_WITH_FUNCTION.items():
        if key in keys:
            raise ProblemError(f'"{key}" does not go with "function"', keys[key].key_location, hint)
    if checker.comparison.lines or checker.comparison.extract:
        hint = "Values are compared as Python compares them. Remove the checker."
        raise keys["checker"].error("this checker compares printed text, but a function returns values", hint)
    node = keys["function"]
    options = node.mapping(FUNCTION_KEYS, ["call"]) if isinstance(node.value, dict) else {"call": node}
    items = options["call"].items()
    if not items:
        raise node.error("no function is named here", "Write a call, such as top_k(a, k).")
    compared = "arguments" in options and options["arguments"].choice(ARGUMENTS, "setting") == "compare"
    if spec:
        fields = [member.name for member in spec.input.written]
        names, calls = zip(*(_call(item, fields, dict(spec.constants)) for item in items), strict=True)
        return Function(tuple(dict.fromkeys(names)), calls, compared)
    for item in items:
        if not item.text().isidentifier() or keyword.iskeyword(item.text()):
            hint = (
                'Describe the arguments under "input". Or name the function alone, as in `function: top_k`, '
                "and write a call in each test's input."
            )
            raise item.error('a call with arguments needs "input"', hint)
    return Function(options["call"].texts(), (), compared)


def _call(node: Node, fields: Collection[str], constants: Collection[str]) -> tuple[str, str]:
    """The function's name, and the call as Python would write it."""
    try:
        statements = parse_python(node.text()).body
    except SyntaxError:
        statements = []
    match statements:
        case [ast.Expr(ast.Name(name))]:
            raise node.error("the call has no arguments", f"List them, as in {name}({', '.join(fields)}).")
        case [ast.Expr(ast.Call(ast.Name(name), arguments, named) as call)] if all(one.arg for one in named):
            for argument in (*arguments, *(one.value for one in named)):
                _check_argument(argument, node, [*fields, *constants])
            if len({one.arg for one in named}) < len(named):
                raise node.error("the call gives one keyword twice", "Remove one of them.")
            return name, ast.unparse(call)
    raise node.error(f'"{node.text()}" is not a call', _EXAMPLE)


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
