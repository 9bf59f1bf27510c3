"""problem.yaml as YAML, with expressions kept whole.

Inside braces, YAML would cut `{k: 1..min(n, 5)}` at the comma and refuse `{list: a[0]}`. So those commas,
colons and brackets are swapped for private characters while it parses. Each keeps its column.
"""

import re
from dataclasses import replace

from judge.expressions.functions import NAMED
from judge.files.yaml import Node, YamlSyntaxError, parse_yaml
from judge.model.errors import Location, ProblemError

_MASKS = "\U000f0000\U000f0001\U000f0002\U000f0003"
_HIDE, _SHOW = str.maketrans(",[]:", _MASKS), str.maketrans(_MASKS, ",[]:")
_INSIDE = r"(?:[^()\n{}:]|:(?=\S))"
_PARENTHESES = rf"\((?:{_INSIDE}|\((?:{_INSIDE}|\({_INSIDE}*\))*\))*\)"  # three deep
_CALL_OR_INDEX = re.compile(rf"\b(?:{'|'.join(NAMED)}){_PARENTHESES}|(?<=\w)(?:\[[\w ,:+*/-]+\])+")
_FUNCTION_KEY = re.compile(
    r"(?m)^(?:function|class|methods) *:.*(?:\n(?:[ #-].*)?$)*"
)  # its calls may have any name
_ANY_CALL = re.compile(rf"\w{_PARENTHESES}")
_QUOTE_PATTERN = r"Put the pattern in single quotes: '[a-z]+\d'."
_PASTED_SPACES = str.maketrans("\xa0\u202f\u3000", "   ")  # from web pages and input methods


def parse_document(text: str, path: str) -> Node:
    text = text.translate(_PASTED_SPACES)
    lines = text.split("\n")
    text = _FUNCTION_KEY.sub(lambda key: _ANY_CALL.sub(_hidden, key[0]), text)
    try:
        return _restored(parse_yaml(_CALL_OR_INDEX.sub(_hidden, text), path), lines)
    except ProblemError as error:
        where = error.location and _located(error.location, lines)
        cause = (
            _syntax_cause(lines[: where.line], path) if where and isinstance(error, YamlSyntaxError) else None
        )
        raise cause or ProblemError(error.message.translate(_SHOW), where, error.hint) from None


def _hidden(match: re.Match[str]) -> str:
    return match[0].translate(_HIDE)


def _syntax_cause(lines: list[str], path: str) -> ProblemError | None:
    """YAML reports these some way after the mistake."""
    for number, line in enumerate(lines, 1):
        if match := re.search(r"^(?=```)", line):
            message, hint = "a Markdown fence is not YAML", "Remove the lines that start with ```."
        elif match := re.search(r"\bchars: +(?=[#*@&!%|>])", line):
            message, hint = "YAML gives this character a meaning of its own", 'Quote the characters: "#."'
        elif match := re.search(r"^(?:function|class): +(?=def |.*:\s*$|.*\w: \w)(?!\{)", line):
            message, hint = (
                "this is a definition, not a call",
                "Write it as in top_k(a, k): no def, types or colon.",
            )
        elif number == len(lines) and (match := re.search(r"\bextract: +(?=[^' ])", line)):
            message, hint = "YAML misreads this pattern", r"Put it in single quotes, as in '-?\d+'."
        elif match := re.search(r"\bpattern: +(?=[^\s'\"])", line):
            message, hint = "YAML reads brackets and commas in a pattern as its own", _QUOTE_PATTERN
        elif match := re.search(r'\bpattern: +(?="[^"]*\\)', line):
            message, hint = "YAML reads a backslash in double quotes as an escape", _QUOTE_PATTERN
        else:
            continue
        return ProblemError(message, Location(path, number, match.end() + 1, line), hint)
    return None


def _located(where: Location, lines: list[str]) -> Location:
    return replace(where, text=lines[where.line - 1]) if where.text else where


def _restored(node: Node, lines: list[str]) -> Node:
    value = node.value
    if isinstance(value, str):
        value = value.translate(_SHOW)
    elif isinstance(value, list):
        value = [_restored(item, lines) for item in value]
    elif value:
        value = {key.translate(_SHOW): _restored(member, lines) for key, member in value.items()}
    return Node(
        value, _located(node.location, lines), node.key_location and _located(node.key_location, lines)
    )
