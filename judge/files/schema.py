"""Pieces of JSON Schema, in which the keys of a YAML file are described."""

from collections.abc import Iterable
from typing import Any

Schema = dict[str, Any]
Keys = dict[str, Schema]  # what a mapping may hold: both the loader and the published schema read these

# An editor's YAML reads `5` as a number and `NO` as a boolean, where the loader keeps the text.
TEXT: Schema = {"type": ["string", "number", "boolean"]}
FLAG: Schema = {"type": "boolean"}


def described(description: str, schema: Schema = TEXT) -> Schema:
    return {"description": description, **({"allOf": [schema]} if "$ref" in schema else schema)}


def with_keys(keys: Keys, required: Iterable[str] = ()) -> Schema:
    schema = {"type": "object", "properties": keys, "additionalProperties": False}
    return schema | ({"required": list(required)} if required else {})


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def one_or_more(schema: Schema) -> Schema:
    return either(schema, {"type": "array", "items": schema})


def by_name(schema: Schema) -> Schema:
    return {"type": "object", "additionalProperties": schema}


TEXTS = one_or_more(TEXT)
PAIR: Schema = {"type": "array", "items": TEXT, "minItems": 2}


# Parts of problem.yaml that several keys share.
FIELD: Schema = {"$ref": "#/definitions/field"}
BLOCK: Schema = {"$ref": "#/definitions/block"}
_SCRIPT = with_keys({"python": described("A file with valid(fields), and perhaps repair(fields, dice).")})
_ALL_ROUNDS = with_keys({"all_rounds": described("A rule that is meant for all rounds together.")})
RULES = described(
    "Conditions that every input meets, such as count(g, 0) >= 3.",
    one_or_more(either(TEXT, _SCRIPT, _ALL_ROUNDS)),
)
