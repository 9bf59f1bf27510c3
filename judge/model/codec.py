"""Frozen dataclasses to and from JSON, driven by their annotations."""

import dataclasses
import json
import types
import typing
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


def _members(value: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def to_json(value: object) -> str:
    return json.dumps(value, default=_members, separators=(",", ":"))


def from_data(kind: type[T], data: object) -> T:
    """Rebuilds `kind` from parsed JSON, ignoring unknown keys. Raises ValueError, naming the key."""
    result: T = _reader(typing.cast(Any, kind))(data)
    return result


def _expect(data: Any, kinds: type | tuple[type, ...], name: str) -> Any:
    if not isinstance(data, kinds):
        raise ValueError(f"expected {name}, found {str(data)[:40]}")
    return data


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        present = _reader(arguments[0])
        return lambda data: None if data is None else present(data)
    if origin is tuple and arguments[-1] is Ellipsis:
        element = _reader(arguments[0])
        return lambda data: tuple(map(element, _expect(data, list, "a list")))
    if origin is tuple:
        parts = [_reader(argument) for argument in arguments]
        return lambda data: tuple(
            read(item) for read, item in zip(parts, _expect(data, list, "a list"), strict=True)
        )
    if origin is dict:
        member = _reader(arguments[1])
        return lambda data: {key: member(value) for key, value in _expect(data, dict, "an object").items()}
    if dataclasses.is_dataclass(kind):
        return _record_reader(kind)
    if issubclass(kind, Enum):
        return typing.cast(Callable[[Any], Any], kind)
    accepted = (int, float) if kind is float else kind
    return lambda data: _expect(data, accepted, kind.__name__)


def _record_reader(kind: Any) -> Callable[[Any], Any]:
    hints = typing.get_type_hints(kind)
    required = {
        field.name
        for field in dataclasses.fields(kind)
        if field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
    }

    def read(data: Any) -> Any:
        if missing := required.difference(_expect(data, dict, "an object")):
            raise ValueError(f'"{min(missing)}" is missing')
        members = {}
        for name, value in data.items():
            try:
                if type(value) is hints.get(name):  # most are plain, and a suite has thousands
                    members[name] = value
                elif name in hints:
                    members[name] = _reader(hints[name])(value)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        return kind(**members)

    return read
