"""A JSON Schema of problem.yaml, for editors. It checks shapes; only the loader checks expressions."""

from collections.abc import Iterable
from typing import Any

from judge.fields.declarations import KINDS, ORDERS
from judge.model.groups import Aggregation
from judge.problem import options
from judge.problem.load import FORMAT

Schema = dict[str, Any]

# An editor's YAML reads `5` as a number and `NO` as a boolean, where the loader keeps the text.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_FLAG: Schema = {"type": "boolean"}
_FIELD: Schema = {"$ref": "#/definitions/field"}
_BLOCK: Schema = {"$ref": "#/definitions/block"}


def _says(description: str, schema: Schema = _TEXT) -> Schema:
    return {"description": description, **({"allOf": [schema]} if "$ref" in schema else schema)}


def _object(properties: Schema, required: Iterable[str] = ()) -> Schema:
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return schema | ({"required": list(required)} if required else {})


def _either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def _one_or_more(schema: Schema) -> Schema:
    return _either(schema, {"type": "array", "items": schema})


def _mapping(schema: Schema) -> Schema:
    return {"type": "object", "additionalProperties": schema}


_TEXTS = _one_or_more(_TEXT)
_PAIR: Schema = {"type": "array", "items": _TEXT, "minItems": 2}
_RULES = _says("Conditions that every input meets, such as count(g, 0) >= 3.", _TEXTS)
_FIELD_KEYS = {
    "int": _says("An integer in this range, such as 1..10^9."),
    "float": _says("A decimal number in this range."),
    "decimals": _says("The most places after the point.", {"type": "integer", "minimum": 0, "maximum": 15}),
    "string": _says("One word, with a length in this range."),
    "chars": _says('The allowed characters, such as ".#" or a-z0-9.', _TEXTS),
    "choice": _says("One of these words.", _TEXTS),
    "list": _says("This many values on one line."),
    "of": _says("What each value is, such as 0..100.", _FIELD),
    "distinct": _says("No value is repeated.", _FLAG),
    "sorted": _says("The order of the values; true is ascending.", {"enum": [True, False, *ORDERS]}),
    "permutation": _says("Each value of the range occurs once.", _FLAG),
    "grid": _says("[rows, columns]", _PAIR),
    "legend": _says("What the cells mean, for pictures.", _mapping(_TEXT)),
    "tree": _says("A tree with this many nodes, one edge to a line."),
    "graph": _says("[nodes, edges], one edge to a line.", _PAIR),
    "connected": _says("All nodes are joined, ignoring direction.", _FLAG),
    "simple": _says("No loops and no repeated edges.", _FLAG),
    "directed": _says("Edges lead from the first node to the second.", _FLAG),
    "acyclic": _says("No cycles.", _FLAG),
    "weight": _says("The range of a third number on each edge."),
    "first_node": _says("The number of the first node; 1 by default.", {"type": "integer"}),
    "repeat": _says("How many times the lines under `of` occur."),
    "require": _RULES,
}


def _field() -> Schema:
    kinds = []
    for kind, keys in KINDS.items():
        properties = {key: _FIELD_KEYS[key] for key in (kind, *keys)}
        if kind == "repeat":
            properties["of"] = _says("The lines of one round.", _BLOCK)
        kinds.append(_object(properties, [kind, "of"] if kind == "repeat" else [kind]))
    return _either(_TEXTS, *kinds)


def _program(keys: Iterable[str]) -> Schema:
    """One of `keys` holds the command."""
    command = _says("A source file in the problem folder, and its arguments.", _TEXTS)
    common = {"args": _says("More arguments.", _TEXTS), "language": _says("By default, from the extension.")}
    return _either(*(_object({str(key): command, **common}, [str(key)]) for key in keys))


def _limits() -> Schema:
    allowance = {
        "time_factor": _says("Multiplies the time limit.", {"type": "number", "exclusiveMinimum": 0}),
        "extra_time": _says("Added to the time limit."),
        "extra_memory": _says("Added to the memory limit."),
    }
    languages = _mapping(_object(allowance))
    return _object(
        {
            "time": _says("CPU time for one test, such as 2s or 500ms."),
            "memory": _says("Memory for one test, such as 256MiB."),
            "output": _says("The most that a program may print, such as 16MiB."),
            "processes": _says("1 forbids fork; threads are allowed.", {"type": "integer", "minimum": 1}),
            "languages": _says('Allowances by language; "others" is every other language.', languages),
        }
    )


def _checker() -> Schema:
    names = _one_or_more({"enum": list(options.COMPARISONS)})
    tolerances = {"absolute": _says("The absolute tolerance."), "relative": _says("The relative tolerance.")}
    floats = _says("Both tolerances, such as 1e-6.", _either(_TEXT, _object(tolerances)))
    comparison = _object({"compare": names, "floats": floats, **tolerances})
    return _either(
        names, {"type": "string", "pattern": r"\.py$"}, comparison, _program(options.CHECKER_PROTOCOLS)
    )


def _groups() -> Schema:
    keys = {
        "name": _says("By default, the group's number."),
        "points": _says("What the group is worth.", {"type": "number", "minimum": 0}),
        "bounds": _says("Narrower ranges, by field.", _mapping(_either(_TEXTS, _mapping(_TEXTS)))),
        "require": _RULES,
        "needs": _says("Earlier groups that must pass.", _TEXTS),
        "scoring": _says("How its tests add up.", {"enum": [one.value for one in Aggregation]}),
    }
    return _either(_one_or_more(_object(keys, ["points"])), _mapping(_object(keys, ["points"])))


def problem_schema() -> Schema:
    generators = _one_or_more(_either(_TEXTS, _program(["program"])))
    validators = _one_or_more(_program(options.VALIDATOR_PROTOCOLS))
    keys = {
        "format": _says("The version of this file's format.", {"const": FORMAT}),
        "name": _says("The title; by default, the folder's name."),
        "source": _says("Where the problem comes from."),
        "limits": _says("What one run may use.", _limits()),
        "input": _says("One item for each line, or block of lines, of the input.", _BLOCK),
        "require": _RULES,
        "output": _says("The shape of the answer, and the range that it is promised to lie in.", _BLOCK),
        "checker": _says("How outputs are compared; by default, token by token.", _checker()),
        "interactor": _says("The program that talks to a solution.", _program(options.INTERACTOR_PROTOCOLS)),
        "passes": _says("The most passes of a multi-pass problem.", {"type": "integer", "minimum": 1}),
        "groups": _says("Subtasks.", _groups()),
        "generators": _says("Commands that each print one input.", generators),
        "validators": _says("Programs that check inputs.", validators),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "gridjudge problem.yaml",
        **_object(keys),
        "definitions": {"field": _field(), "block": _one_or_more(_mapping(_FIELD))},
    }
