"""The JSON Schema of the results, derived from the dataclasses so that the two cannot part."""

import dataclasses
import types
import typing
from enum import Enum
from typing import Any

from judge.model.results import SCHEMA, Results

_SIMPLE = {str: "string", int: "integer", float: "number", bool: "boolean"}


def results_schema() -> dict[str, Any]:
    """Unknown keys are allowed: later versions add keys without a new `schema` number."""
    definitions: dict[str, Any] = {}
    _describe(Results, definitions)
    root = definitions.pop(Results.__name__)
    root["properties"]["schema"] = {"const": SCHEMA}
    root["required"].insert(0, "schema")
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "gridjudge results"}
    return {**header, **root, "$defs": dict(sorted(definitions.items()))}


def _describe(kind: Any, definitions: dict[str, Any]) -> dict[str, Any]:
    if kind in _SIMPLE:
        return {"type": _SIMPLE[kind]}
    if kind is types.NoneType:
        return {"type": "null"}
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    parts = [_describe(argument, definitions) for argument in arguments if argument is not Ellipsis]
    if origin in (types.UnionType, typing.Union):
        return {"anyOf": parts}
    if origin is tuple and arguments[-1] is Ellipsis:
        return {"type": "array", "items": parts[0]}
    if origin is tuple:
        return {"type": "array", "prefixItems": parts, "minItems": len(parts), "maxItems": len(parts)}
    if kind.__name__ not in definitions:
        definitions[kind.__name__] = {}  # a record may hold its own kind
        definitions[kind.__name__] = _define(kind, definitions)
    return {"$ref": f"#/$defs/{kind.__name__}"}


def _define(kind: Any, definitions: dict[str, Any]) -> dict[str, Any]:
    if issubclass(kind, Enum):
        return {"enum": [member.value for member in kind]}
    hints = typing.get_type_hints(kind)
    fields = dataclasses.fields(kind)
    return {
        "type": "object",
        "required": [field.name for field in fields if field.default is dataclasses.MISSING],
        "properties": {field.name: _describe(hints[field.name], definitions) for field in fields},
    }
