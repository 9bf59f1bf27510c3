"""The `function` or `class` of problem.yaml: the calls that each test makes."""

import ast
import keyword
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from judge.expressions.typecheck import ValueType
from judge.fields.block import Spec
from judge.files.python import parse_python
from judge.files.text import clean_test_data
from judge.files.yaml import Node
from judge.harnesses.statements import WrittenStatements, is_written, method_choices
from judge.model.calls import Call, calls_in, members_of
from judge.model.checker import Checker
from judge.model.errors import ProblemError, suggestion
from judge.model.exercise import CONVERSIONS, Function
from judge.model.limits import KIB
from judge.model.problem import StoredTest
from judge.problem.keys import COMMAND_LINE_KEYS, COMPARED, FUNCTION_KEYS
from judge.problem.options import is_set_to, refuse_beside

_EXAMPLE = "Write a call, such as top_k(a, k). Its arguments are fields of the input."
_NOT_WITH_CALLS = {
    "driver": "The judge makes the calls itself. Keep one of the two.",
    "output": "The result is the value returned, not printed text. State promises about the input instead.",
    "interactor": "Use a driver that talks to the interactor and calls the function.",
    "passes": "Use a driver that calls the function.",
    **dict.fromkeys(COMMAND_LINE_KEYS, "It is for a whole program, or one with a driver."),
}
_ITEM_TYPES = {"float": "float", "fraction": "float", "text": "str"}
_SMALL_TEST_BYTES = 64 * KIB
_LITERAL_NUMBER = re.compile(rb"(?<![\w.])-?\d+")


def read_function(
    keys: dict[str, Node], spec: Spec | None, checker: Checker, tests: Sequence[StoredTest]
) -> Function:
    """Reads `function` or `class`, and the keys that go with both."""
    refuse_beside(keys, "function", _NOT_WITH_CALLS)
    refuse_beside(
        keys,
        "class",
        {"function": "Keep the class. Its stored tests may call functions too."} | _NOT_WITH_CALLS,
    )
    if checker.comparison.lines or checker.comparison.extract:
        hint = "Values are compared as Python compares them. Remove the checker."
        raise keys["checker"].error("this checker compares printed text, but a function returns values", hint)
    function = _class(keys, spec) if "class" in keys else _functions(keys["function"], spec)
    function = replace(
        function,
        compare_prints=is_set_to(keys, "prints", COMPARED),
        raises=tuple(dict.fromkeys(map(_exception_name, keys["raises"].items()))) if "raises" in keys else (),
    )
    return _with_stored_calls(function, spec, tests)


def _functions(node: Node, spec: Spec | None) -> Function:
    options = node.mapping(FUNCTION_KEYS, ["call"]) if isinstance(node.value, dict) else {"call": node}
    items = options["call"].items()
    if not items:
        raise node.error("no function is named here", "Write a call, such as top_k(a, k).")
    compared = is_set_to(options, "arguments", COMPARED)
    if spec:
        fields = [member.name for member in spec.input.written]
        names, calls = zip(*(_call(item, fields, dict(spec.constants)) for item in items), strict=True)
        item_types = tuple(_item_types_of(call, spec.input.types()) for call in calls)
        return Function(tuple(dict.fromkeys(names)), calls, compared, item_types=item_types)
    for item in items:
        if not _is_name(item.text()):
            hint = (
                'Describe the arguments under "input". Or name the function alone, as in `function: top_k`, '
                "and write a call in each test's input."
            )
            raise item.error('a call with arguments needs "input"', hint)
    return Function(options["call"].texts(), (), compared)


def _class(keys: dict[str, Node], spec: Spec | None) -> Function:
    """The input starts with a word and ends with the calls: see `class_input`."""
    node = keys["class"]
    if spec is None:
        names = [item.text().removesuffix("()") for item in node.items()]
        if not names or not all(map(_is_name, names)):
            hint = 'List its "methods". Or name the class alone, and write statements in each test\'s input.'
            raise node.error('a constructor with arguments needs "methods"', hint)
        return Function(tuple(names), class_name=names[0])
    fields = [member.name for member in spec.input.written[1:-2]]
    constants = dict(spec.constants)
    if _is_name(node.text()) and not fields:
        node = replace(node, value=f"{node.text()}()")
    name, constructor = _call(node, fields, constants)
    methods, calls, item_types = [], [], [_item_types_of(constructor, spec.input.types())]
    choices = method_choices(spec)
    for (text, method), choice in zip(keys["methods"].mapping().items(), choices, strict=True):
        own = [member.name for member in choice.written[1:]]
        method_name, call = _call(
            Node(text, method.key_location or method.location), [*own, *fields], constants
        )
        methods.append(method_name)
        calls.append(call)
        item_types.append(_item_types_of(call, spec.input.types() | choice.types()))
    return Function(
        (name,),
        (constructor,),
        class_name=name,
        methods=tuple(methods),
        method_calls=tuple(calls),
        item_types=tuple(item_types),
    )


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)


def _exception_name(node: Node) -> str:
    name = re.split(r"\.|::", node.text())[-1]
    if not name.isidentifier():
        hint = "List names one by one, as in [IndexError, IllegalStateException, out_of_range]."
        raise node.error(f'"{node.text()}" is not the name of an exception', hint)
    return name


def _item_types_of(text: str, types: Mapping[str, ValueType]) -> tuple[str, tuple[str, ...]]:
    call = ast.parse(text, mode="eval").body
    assert isinstance(call, ast.Call) and isinstance(call.func, ast.Name)

    def item_type(argument: ast.expr) -> str:
        fields = [term.id for term in ast.walk(argument) if isinstance(term, ast.Name) and term.id in types]
        return _ITEM_TYPES.get(types[fields[0]].base, "int") if fields else "int"

    return call.func.id, tuple(map(item_type, call.args))


def _with_stored_calls(function: Function, spec: Spec | None, tests: Sequence[StoredTest]) -> Function:
    """A program in a compiled language is built for the names that any test calls."""
    names, methods = dict.fromkeys(function.names), dict.fromkeys(function.methods)
    item_types = dict(function.item_types)
    if function.class_name or spec is None:
        for call in (call for test in tests for call in _calls_of(function, spec, test)):
            (methods if call.receiver else names).setdefault(call.name)
            item_types.setdefault(call.name, tuple(map(_item_type_of_value, call.arguments)))
    return replace(function, names=tuple(names), methods=tuple(methods), item_types=tuple(item_types.items()))


def _calls_of(function: Function, spec: Spec | None, test: StoredTest) -> Iterator[Call]:
    """A test with a mistake is reported later, when every test is checked."""
    with suppress(ProblemError, OSError):
        is_small = test.has_input and test.input.stat().st_size <= _SMALL_TEST_BYTES
        data = (
            clean_test_data(test.input.read_bytes())
            if test.has_input and (is_small or function.class_name)
            else b""
        )
        if not is_small:  # lines that differ only in their numbers call the same names
            data = b"\n".join(dict.fromkeys(_LITERAL_NUMBER.sub(b"0", data).split(b"\n")))
        if is_written(function, spec, data):
            for statement in WrittenStatements(function, "").read(data):
                yield from calls_in(statement)


def _item_type_of_value(value: Any) -> str:
    while members := members_of(value):
        value = members[0]
    return type(value).__name__ if isinstance(value, float | str) else "int"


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
