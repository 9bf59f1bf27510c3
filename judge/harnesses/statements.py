"""The statements that a test of functions or classes runs: made of its fields, or as the test writes them."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from itertools import count, islice
from typing import Any

from judge.checkers.values import value_of
from judge.expressions.evaluate import MEMO
from judge.expressions.terms import Values
from judge.fields.block import Block, Spec
from judge.fields.call_sequence import CALL_COUNT, FIRST_LINE, METHOD, METHODS, SEQUENCE
from judge.fields.cursor import Cursor
from judge.fields.text import parse_input, render
from judge.files.python import parse_python
from judge.files.text import lossless
from judge.model.calls import Call, Statement, Variable, members_of
from judge.model.errors import InvalidInputError, Location, ProblemError, suggestion
from judge.model.exercise import CONVERSIONS, Function

_MAX_PARSED_AT_ONCE_BYTES = 100_000  # a syntax tree takes a hundred times the size of its text
_BUILT_INS = {"str": "__str__", "len": "__len__"}


def is_written(function: Function, spec: Spec | None, data: bytes) -> bool:
    """Says whether a test is statements, and not the values of the spec's fields."""
    return spec is None or (bool(function.class_name) and not data.startswith(f"{FIRST_LINE}\n".encode()))


def statements_of(
    function: Function, spec: Spec | None, data: bytes, path: str = "input", start: int = 0
) -> Iterator[Statement]:
    """Yields them from the one with the number `start`. Raises ProblemError if they cannot be made."""
    if spec is None or is_written(function, spec, data):
        return islice(WrittenStatements(function, path).read(data), start, None)
    if function.class_name:
        return _sequence(function, spec, data, start)
    fields = _constants(spec) | spec.input.plain(parse_input(spec, data, path))
    return (Statement(_call_on_fields(text, fields)) for text in function.calls[start:])


def count_statements(function: Function, spec: Spec | None, data: bytes) -> int:
    if spec is None or is_written(function, spec, data):
        return sum(1 for _ in statements_of(function, spec, data))
    return 1 + int(_head(spec, data)[0][CALL_COUNT]) if function.class_name else len(function.calls)


def _constants(spec: Spec) -> Values:
    return {name: term.value for name, term in spec.constants}


def _head(spec: Spec, data: bytes) -> tuple[Values, Cursor]:
    """Returns the fields before a class's calls, and a cursor at the first call."""
    cursor = Cursor(data, "input")
    scope: Values = {MEMO: {}}
    return Block(spec.input.items[:-1], counts=spec.input.counts).read(cursor, scope) | scope, cursor


def _sequence(function: Function, spec: Spec, data: bytes, start: int) -> Iterator[Statement]:
    """A sequence may be long, so each call is read only when it is needed."""
    scope, cursor = _head(spec, data)
    fields = _constants(spec) | scope
    receiver = Variable(_object_name(function.class_name))
    if start == 0:
        yield Statement(_call_on_fields(function.calls[0], fields), receiver.name)
    (methods,) = spec.input.written[-1].blocks()[0].written
    texts = {_parsed(text)[0]: text for text in function.method_calls}
    cursor.skip_lines(max(0, start - 1))
    for _ in range(max(0, start - 1), scope[CALL_COUNT]):
        values = methods.read(cursor, scope)
        yield Statement(_call_on_fields(texts[values[METHOD]], fields | values, receiver))


def _object_name(class_name: str) -> str:
    """Returns `s` for a BoundedStack."""
    return ([letter for letter in class_name if letter.isupper()] or ["x"])[-1].lower()


def as_sequence(function: Function, spec: Spec, data: bytes) -> bytes | None:
    """Returns written statements as the spec's fields, if they make one object and keep to its bounds."""
    statements = statements_of(function, spec, data)
    first = next(statements)
    fields = _fields_of(first, function.calls[0], None)
    texts = {_parsed(text)[0]: text for text in function.method_calls}
    choices = {choice.written[0].words[0]: choice for choice in method_choices(spec)}  # type: ignore[attr-defined]
    calls = []
    for statement in statements:
        name = statement.value.name if statement.is_plain and not statement.target else ""
        values = _fields_of(statement, texts[name], Variable(first.target)) if name in texts else None
        if values is None:
            return None
        calls.append({METHODS: _with_sizes(choices[name], values | {METHOD: name})})
    if fields is None:
        return None
    fields |= {spec.input.written[0].name: FIRST_LINE, CALL_COUNT: len(calls), SEQUENCE: calls}
    try:
        text = render(spec.input, _with_sizes(spec.input, fields))
        return text if parse_input(spec, text) else None
    except (InvalidInputError, KeyError, TypeError, ValueError):  # an argument is of another kind
        return None


def method_choices(spec: Spec) -> tuple[Block, ...]:
    """Returns the line of fields for each of a class's methods."""
    return spec.input.written[-1].blocks()[0].written[0].blocks()


def _fields_of(statement: Statement, text: str, receiver: Variable | None) -> Values | None:
    name, arguments, keywords, labels = _parsed(text)
    call = statement.value
    if not statement.is_plain or (call.name, call.receiver, call.keywords) != (name, receiver, keywords):
        return None
    is_by_name = len(call.arguments) == len(arguments) and all(
        isinstance(each, ast.Name) for each in arguments
    )
    return dict(zip(labels, call.arguments, strict=True)) if is_by_name else None


def _with_sizes(block: Block, values: Values) -> Values:
    """A call passes a list, and not the field that gives its length."""
    sizes = {
        member.axes()[0].text: len(values[member.name])
        for member in block.written
        if member.axes() and isinstance(values.get(member.name), list)
    }
    return sizes | values


def without_calls(spec: Spec, data: bytes, numbers: set[int]) -> bytes | None:
    """Returns a generated sequence without these statements, or None if no object or no call is left."""
    _, cursor = _head(spec, data)
    lines = data.splitlines(keepends=True)
    kept = [line for number, line in enumerate(lines[cursor.line :], 1) if number not in numbers]
    if 0 in numbers or not kept:
        return None
    return b"".join((*lines[: cursor.line - 1], b"%d\n" % len(kept), *kept))


@lru_cache(maxsize=256)
def _parsed(text: str) -> tuple[str, tuple[ast.expr, ...], tuple[str, ...], tuple[str, ...]]:
    """Returns a call's name, arguments, keywords and labels."""
    call = ast.parse(text, mode="eval").body
    assert isinstance(call, ast.Call) and isinstance(call.func, ast.Name)
    return call.func.id, *_arguments_of(call)


def _arguments_of(call: ast.Call) -> tuple[tuple[ast.expr, ...], tuple[str, ...], tuple[str, ...]]:
    keywords = tuple(keyword.arg or "" for keyword in call.keywords)
    labels = (
        term.id if isinstance(term, ast.Name) else f"argument_{number}"
        for number, term in enumerate(call.args, 1)
    )
    return (*call.args, *(keyword.value for keyword in call.keywords)), keywords, (*labels, *keywords)


def _call_on_fields(text: str, fields: Mapping[str, Any], receiver: Variable | None = None) -> Call:
    name, terms, keywords, labels = _parsed(text)
    return Call(name, tuple(_argument(term, fields) for term in terms), keywords, labels, receiver)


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
                message = f"in a call, {ast.unparse(term)} cannot be made: {cause}"
                raise ProblemError(message, hint=f"{ast.unparse(inner)} is {value!r:.200}") from None
    return ast.literal_eval(term)


def _without_names(value: Any) -> Any:
    """A round of a repeat, or a choice, is a tuple of its fields. With one field, it is that field."""
    if isinstance(value, dict):
        members = tuple(_without_names(member) for name, member in value.items() if not name.endswith(")"))
        return members[0] if len(members) == 1 else members
    if isinstance(value, list) and value and isinstance(value[0], dict | list):
        return list(map(_without_names, value))
    return value


class WrittenStatements:
    """Reads one stored test, which is statements in Python's syntax."""

    def __init__(self, function: Function, path: str) -> None:
        self._function, self._path = function, path
        self._variables: set[str] = set()
        self._text, self._first_line = "", 1  # of the piece that is being read

    def read(self, data: bytes) -> Iterator[Statement]:
        pieces = [data] if len(data) <= _MAX_PARSED_AT_ONCE_BYTES else BytesIO(data)
        is_empty = True
        for self._first_line, self._text in zip(count(1), map(lossless, pieces)):
            try:
                nodes = parse_python(self._text).body
            except SyntaxError as cause:
                raise self._error(f"this is not a call: {cause.msg}", cause.lineno or 1) from None
            for node in nodes:
                yield self._statement(node)
                is_empty = False
        if is_empty:
            raise self._error("this test makes no call", 1)

    def _error(self, message: str, line: int, hint: str = "") -> ProblemError:
        function = self._function
        if function.class_name:
            usual = f"A test is a statement on each line: s = {function.class_name}(2), and then s.push(1)"
        else:
            usual = f"A test is a call on each line, with values as arguments: {function.names[0]}([3, 1], 2)"
        text = "".join(self._text.split("\n")[line - 1 : line])
        return ProblemError(
            message, Location(self._path, self._first_line + line - 1, 0, text), hint or usual
        )

    def _statement(self, node: ast.stmt) -> Statement:
        match node:
            case ast.Assign([ast.Name(target)], term):
                pass
            case ast.Expr(ast.Call() | ast.Attribute() | ast.Compare() as term):
                target = ""
            case ast.Expr(ast.Name(name) as term) if name in self._variables:
                target = ""
            case _:
                raise self._error("this is not a call", node.lineno)
        try:
            value = self._value(term)
        except (ValueError, TypeError):
            raise self._error("an argument of this call is not a value", node.lineno) from None
        self._variables.add(target)
        is_plain = isinstance(value, Call) and not isinstance(value.receiver, Call)
        return Statement(value, target, is_plain and all(map(_is_data, value.arguments)))

    def _value(self, term: ast.expr) -> Any:
        match term:
            case ast.Name(name) if name in self._variables:
                return Variable(name)
            case ast.Name(name) if self._function.class_name and name not in ("inf", "nan"):
                hint = f"Give it a value first: {name} = {self._function.class_name}(...)"
                raise self._error(f'"{name}" has no value yet', term.lineno, hint)
            case ast.List(items):
                return list(map(self._value, items))
            case ast.Tuple(items):
                return tuple(map(self._value, items))
            case ast.Dict(keys, values) if None not in keys:
                return dict(zip(map(value_of, filter(None, keys)), map(self._value, values), strict=True))
            case ast.Compare(left, [ast.Eq()], [right]):
                return Call("__eq__", (self._value(right),), (), ("argument_1",), self._receiver(left))
            case ast.Attribute(owner, name):
                return Call(name, receiver=self._receiver(owner), is_attribute=True)
            case ast.Call(ast.Name("set" | "frozenset")):
                return value_of(term)
            case ast.Call():
                return self._call(term)
        return value_of(term)

    def _receiver(self, term: ast.expr) -> Variable | Call:
        if not (self._function.class_name and isinstance(value := self._value(term), Variable | Call)):
            raise ValueError
        return value

    def _call(self, term: ast.Call) -> Call:
        names = self._function.names
        terms, keywords, labels = _arguments_of(term)
        call = Call("", tuple(map(self._value, terms)), keywords, labels)
        match term.func:
            case ast.Name(name) if name in _BUILT_INS and self._function.class_name and len(terms) == 1:
                return Call(_BUILT_INS[name], receiver=self._receiver(terms[0]))
            case ast.Name(name) if name not in names and not self._function.class_name:
                raise self._error(f'"function" does not name "{name}"', term.lineno, suggestion(name, names))
            case ast.Name(name):
                return replace(call, name=name)
            case ast.Attribute(ast.Name(owner), name) if owner[0].isupper() and owner not in self._variables:
                if self._function.class_name:
                    return replace(call, name=f"{owner}.{name}")
            case ast.Attribute(owner, name) if self._function.class_name:
                return replace(call, name=name, receiver=self._receiver(owner))
        raise self._error("this is not a call", term.lineno)


def _is_data(value: Any) -> bool:
    return not isinstance(value, Variable | Call) and all(map(_is_data, members_of(value)))
