"""The input that `class`, `methods` and `calls` stand for. All tools read it like any other.

new
CAPACITY
NUMBER OF CALLS
push X
pop
"""

import re
from collections.abc import Callable
from dataclasses import replace

from judge.fields.block import Block, Spec
from judge.fields.call_sequence import CALL_COUNT, FIRST_LINE, METHOD, METHODS, SEQUENCE, CallSequence
from judge.fields.one_of import OneOf
from judge.fields.repeat import Repeat
from judge.files.yaml import Node
from judge.model.errors import Location, ProblemError

_DEFAULT_MOST_CALLS = "100"
_EXAMPLE = "Give each method a line, such as `push(x): {x: -9..9}` or `pop(): {}`."


def read_class_spec(keys: dict[str, Node], read_spec: Callable[[dict[str, Node]], Spec]) -> Spec:
    where = keys["methods"].key_location or keys["methods"].location
    choices = _choices(keys["methods"])
    line = (
        _item(where, {METHODS: _item(where, {"one_of": Node(choices, where)})}) if choices[1:] else choices[0]
    )
    sequence = _item(where, {"repeat": Node(CALL_COUNT, where), "of": Node([line], where)})
    items = [
        _item(where, {FIRST_LINE: Node([Node(FIRST_LINE, where)], where)}),
        *(keys["input"].items() if "input" in keys else []),
        _item(where, {CALL_COUNT: _call_count(keys.get("calls") or Node(_DEFAULT_MOST_CALLS, where))}),
        _item(where, {SEQUENCE: sequence}),
    ]
    spec = read_spec(keys | {"input": Node(items, where)})
    repeat = spec.input.written[-1]
    assert isinstance(repeat, Repeat)
    block = repeat.block if choices[1:] else Block(((OneOf(METHODS, (repeat.block,)),),))
    return replace(
        spec, input=spec.input.with_fields({SEQUENCE: CallSequence(SEQUENCE, repeat.times, block)})
    )


def _item(where: Location, members: dict[str, Node]) -> Node:
    return Node(members, where)


def _choices(methods: Node) -> list[Node]:
    if not (isinstance(methods.value, dict) and methods.value):
        raise methods.error("expected calls here, each with the fields of its arguments", _EXAMPLE)
    choices: dict[str, Node] = {}
    for text, node in methods.value.items():
        where = node.key_location or node.location
        if not (call := re.fullmatch(r"(\w+) *\(.*\)", text)):
            raise ProblemError(f'"{text}" is not a call', where, _EXAMPLE)
        if call[1] in choices:
            hint = "Keep one. A stored test may call it in other ways."
            raise ProblemError(f'the method "{call[1]}" is listed twice', where, hint)
        if isinstance(node.value, str | list):
            raise node.error("expected the fields of its arguments here", _EXAMPLE)
        choices[call[1]] = _item(where, {METHOD: Node([Node(call[1], where)], where), **node.mapping()})
        for name, field in node.mapping().items():
            if isinstance(field.value, dict) and field.value.keys() & {
                "grid",
                "graph",
                "tree",
                "repeat",
                "one_of",
            }:
                hint = "Use a number, a word or a list. A stored test may pass anything."
                raise field.error(
                    f"{name} does not fit on one line, so it cannot be a method's argument", hint
                )
    return list(choices.values())


def _call_count(node: Node) -> Node:
    """A failing sequence is cut down to the calls that matter, so one call is always enough."""
    return replace(node, value=f"1..{node.text().rpartition('..')[2].strip()}")
