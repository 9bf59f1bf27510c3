"""What a test of functions or classes does: statements, whose values are plain Python data."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

# Python writes these as `str(s)`, `len(s)` and `s == t`. Other languages have methods for them.
_SPECIAL_METHODS = {
    "__str__": ("toString", "to_string", "str"),
    "__len__": ("size", "length"),
    "__eq__": ("equals", "operator=="),
}


@dataclass(frozen=True, slots=True)
class Variable:
    name: str


@dataclass(slots=True, eq=False)
class Call:
    """A call of a function, a constructor or a method. An argument may hold variables and other calls."""

    name: str
    arguments: tuple[Any, ...] = ()
    keywords: tuple[str, ...] = ()  # the names of the last so many arguments
    labels: tuple[str, ...] = ()  # what to call each argument
    receiver: Variable | Call | None = None
    is_attribute: bool = False  # as in `s.count`, which has no parentheses


class Statement(NamedTuple):
    value: Any
    target: str = ""  # the variable that gets the value
    is_plain: bool = True  # it is one call, and its arguments hold neither variables nor calls


@dataclass(frozen=True, slots=True)
class ValueShape:
    """The type of some values, in no language's words."""

    # "none", "bool", "int", "long", "float", "str", "list", "tuple", "set", "dict" or "any"; or a class
    kind: str
    parts: tuple[ValueShape, ...] = ()


@dataclass(frozen=True, slots=True)
class Signature:
    """What the tests want of one function, constructor or method."""

    name: str
    parameters: tuple[tuple[str, ValueShape], ...]
    result: ValueShape
    is_method: bool = False
    is_constructor: bool = False
    passes_lengths: bool = False  # its arguments already hold the length of each list


def spellings(name: str) -> tuple[str, ...]:
    """Returns the names under which a program may define `name`, that one first.

    `delete_` serves where `delete` is a keyword.
    """
    if name in _SPECIAL_METHODS:
        return (name, *_SPECIAL_METHODS[name])
    if name[0].isupper():  # a class, or a static method of one
        owner, _, member = name.rpartition(".")
        return tuple(f"{owner}.{each}" for each in spellings(member)) if owner else (name,)
    return tuple(dict.fromkeys((name, camel_case(name), snake_case(name), f"{name}_")))


def camel_case(name: str) -> str:
    if name in _SPECIAL_METHODS:
        return _SPECIAL_METHODS[name][0]
    return re.sub(r"(?<=[^_])_([^_])", lambda found: found[1].upper(), name)


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])[A-Z]+", lambda found: f"_{found[0].lower()}", name)


def members_of(value: Any) -> list[Any]:
    """Returns the values directly inside a container or a call."""
    if isinstance(value, Call):
        return [value.receiver, *value.arguments] if value.receiver else list(value.arguments)
    if isinstance(value, dict):
        return [*value, *value.values()]
    return list(value) if isinstance(value, list | tuple | set | frozenset) else []


def calls_in(statement: Statement) -> Iterator[Call]:
    """Yields the statement's calls, the outermost first."""
    if statement.is_plain:
        yield statement.value
        return
    waiting = [statement.value]
    for value in waiting:
        if isinstance(value, Call):
            yield value
        waiting += members_of(value)


def shape_of(value: Any, shape_of_other: Callable[[Any], ValueShape]) -> ValueShape:
    """`shape_of_other` is asked about whatever is no plain data, such as a variable."""
    if value is None or isinstance(value, bool | float | str):
        return ValueShape("none" if value is None else type(value).__name__)
    if isinstance(value, int):
        return ValueShape("int" if -(2**31) <= value < 2**31 else "long")
    if isinstance(value, dict):
        keys, values = (shape_of(list(side), shape_of_other).parts[0] for side in (value, value.values()))
        return ValueShape("dict", (keys, values))
    if not isinstance(value, list | tuple | set | frozenset):
        return shape_of_other(value)
    shapes = [shape_of(item, shape_of_other) for item in value]
    item = reduce(common_shape, dict.fromkeys(shapes), ValueShape("none"))
    if isinstance(value, tuple) and item.kind == "any" and len(shapes) <= 4:
        return ValueShape("tuple", tuple(shapes))
    return ValueShape("set" if isinstance(value, set | frozenset) else "list", (item,))


def common_shape(first: ValueShape, second: ValueShape) -> ValueShape:
    """Returns a type that holds both."""
    kinds, numbers = {first.kind, second.kind}, ("float", "long", "int")
    if "none" in kinds:
        return second if first.kind == "none" else first
    if len(kinds) == 1 and len(first.parts) == len(second.parts):
        return ValueShape(first.kind, tuple(map(common_shape, first.parts, second.parts)))
    if kinds <= set(numbers):
        return ValueShape(min(kinds, key=numbers.index))
    return ValueShape("any")
