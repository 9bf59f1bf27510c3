"""YAML that keeps its text and its line numbers.

`safe_load` would turn `NO` into false and `0110` into 72, and let a repeated key win.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import yaml

from judge.files.text import decode, read_limited
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.errors import Errors, Location, ProblemError, suggestion
from judge.model.limits import MIB

T = TypeVar("T")

MAX_BYTES = 4 * MIB
MAX_DEPTH = 40
MAX_NODES = 200_000  # this, the depth and the bytes all count aliases as if written out
_LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class YamlSyntaxError(ProblemError):
    """The text is not YAML."""


@dataclass(frozen=True, slots=True)
class Node:
    """One YAML value. Each reading method raises a ProblemError that points at it."""

    value: str | list[Node] | dict[str, Node] | None
    location: Location
    key_location: Location | None = None

    def at(self, offset: int) -> Location:
        """The place `offset` characters into this scalar's text."""
        where = self.location
        return Location(where.path, where.line, where.column + offset, where.text)

    def error(self, message: str, hint: str = "") -> ProblemError:
        return ProblemError(message, self.location, hint)

    def mapping(
        self, allowed: Collection[str] | None = None, required: Collection[str] = ()
    ) -> dict[str, Node]:
        members = {} if self.value is None else self.value
        if not isinstance(members, dict):
            raise self.error(
                "expected keys and values here", "Write `key: value`, with a space after the colon."
            )
        with Errors() as errors:
            for key, member in members.items():
                if allowed is not None and key not in allowed:
                    hint = suggestion(key, allowed)
                    errors.add(ProblemError(f'unknown key "{key}"', member.key_location, hint))
        for key in required:
            if key not in members:
                raise self.error(f'the key "{key}" is missing')
        return members

    def plain(self) -> object:
        """As dictionaries, lists and text."""
        if isinstance(self.value, dict):
            return {key: member.plain() for key, member in self.value.items()}
        return [item.plain() for item in self.value] if isinstance(self.value, list) else self.value

    def items(self) -> list[Node]:
        """A list's items. A single value stands for a list of one."""
        if self.value is None:
            return []
        return self.value if isinstance(self.value, list) else [self]

    def text(self) -> str:
        if self.value is None:
            raise self.error("a value is missing here", 'Put text that starts with "#" in quotes.')
        if not isinstance(self.value, str):
            raise self.error("expected a single value here")
        return self.value

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def parsed(self, parse: Callable[[str], T]) -> T:
        """The text through `parse`, whose ValueError becomes the message."""
        try:
            return parse(self.text())
        except ValueError as cause:
            raise self.error(str(cause)) from None

    def number(self) -> float:
        try:
            if math.isfinite(value := float(self.text())):
                return value
        except ValueError:
            pass
        raise self.error(f'"{self.value}" is not a number')

    def integer(self) -> int:
        value = self.number()
        if not value.is_integer():
            raise self.error(f'"{self.value}" is not a whole number')
        return int(self.text()) if self.text().isdigit() else int(value)

    def boolean(self) -> bool:
        if self.text().lower() not in _BOOLEANS:
            raise self.error(f'expected true or false, found "{self.value}"')
        return _BOOLEANS[self.text().lower()]

    def choice(self, allowed: Collection[str], what: str) -> str:
        if self.text() not in allowed:
            raise self.error(f'unknown {what} "{self.value}"', suggestion(self.text(), allowed))
        return self.text()


def read_yaml(path: Path, encodings: Encodings = DEFAULT_ENCODINGS) -> Node:
    return parse_yaml(decode(read_limited(path, MAX_BYTES, ProblemError), encodings)[0], str(path))


def parse_yaml(text: str, path: str) -> Node:
    return _NodeBuilder(text, path).read()


class _TextDumper(yaml.SafeDumper):
    """Every value is text to our reader, so only what it would take for nothing needs quotes."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        start: [each for each in resolvers if each[0].endswith((":null", ":merge"))]
        for start, resolvers in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }


def to_yaml(keys: dict[str, object]) -> str:
    """What `parse_yaml` reads back as the same dictionaries, lists and text."""
    return "".join(
        yaml.dump(
            {key: value},
            Dumper=_TextDumper,
            default_flow_style=None if isinstance(value, dict | list) else False,
            sort_keys=False,
            allow_unicode=True,
            width=math.inf,
        )
        for key, value in keys.items()
    )


class _Anchor(NamedTuple):
    node: Node
    nodes: int
    characters: int
    height: int


class _NodeBuilder:
    """Builds nodes from parser events, so that depth and size are refused before they cost anything."""

    def __init__(self, text: str, path: str) -> None:
        self.path = path
        self.lines = text.split("\n")
        self.events = yaml.parse(text, Loader=_LOADER)
        self.anchors: dict[str, _Anchor] = {}
        self.nodes = self.characters = 0

    def read(self) -> Node:
        try:
            documents = [self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        except yaml.MarkedYAMLError as error:
            raise self.syntax_error(error) from None
        except yaml.YAMLError:
            raise self.stray_character() from None
        filled = [document for document in documents if document.value is not None]
        if len(filled) > 1:
            raise filled[1].error("a second YAML document starts here", 'Remove the "---" line before it.')
        return filled[0] if filled else Node(None, Location(self.path, 1))

    def locate(self, mark: Any, offset: int = 0) -> Location:
        text = self.lines[mark.line] if mark.line < len(self.lines) else ""
        return Location(self.path, mark.line + 1, mark.column + 1 + offset, text)

    def stray_character(self) -> YamlSyntaxError:
        for number, line in enumerate(self.lines, 1):
            if match := yaml.reader.Reader.NON_PRINTABLE.search(line):
                where = Location(self.path, number, match.start() + 1, line)
                return YamlSyntaxError(f"YAML does not allow the character {match[0]!r}", where)
        return YamlSyntaxError("this is not a YAML file", Location(self.path))

    def syntax_error(self, error: yaml.MarkedYAMLError) -> YamlSyntaxError:
        where = self.locate(error.problem_mark)
        if "\t" in where.text[: where.column]:
            return YamlSyntaxError("YAML does not allow a tab here", where, "Indent with spaces.")
        hint = 'Check the indentation, and quote text that holds ": ", " #", a bracket or a comma.'
        if error.context and error.context_mark and error.context_mark.line + 1 != where.line:
            hint = f"Found {error.context} that starts on line {error.context_mark.line + 1}. {hint}"
        return YamlSyntaxError(f"bad YAML: {error.problem}", where, hint)

    def count(self, where: Location, depth: int, nodes: int, characters: int) -> None:
        self.nodes += nodes
        self.characters += characters
        if depth > MAX_DEPTH:
            raise ProblemError(f"nested more than {MAX_DEPTH} deep", where)
        if self.nodes > MAX_NODES:
            raise ProblemError(f"the file holds more than {MAX_NODES:,} values", where)
        if self.characters > MAX_BYTES:
            raise ProblemError(f"the file holds more than {MAX_BYTES:,} characters of text", where)

    def node(self, event: Any, depth: int) -> Node:
        where = self.locate(event.start_mark, getattr(event, "style", None) in ('"', "'"))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                hint = 'Quote text that starts with "*".'
                raise ProblemError(f'unknown alias "{event.anchor}"', where, hint)
            anchor = self.anchors[event.anchor]
            self.count(where, depth + anchor.height, anchor.nodes, anchor.characters)
            return anchor.node
        nodes_before, characters_before = self.nodes, self.characters
        self.count(where, depth, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            empty = not event.style and event.value in ("", "~", "null")
            node = Node(None if empty else event.value, where)
        else:
            children = []
            while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
                children.append(self.node(child, depth + 1))
            node = Node(children if isinstance(event, yaml.SequenceStartEvent) else _pairs(children), where)
        if event.anchor:
            nodes, characters = self.nodes - nodes_before, self.characters - characters_before
            self.anchors[event.anchor] = _Anchor(node, nodes, characters, _height(node))
        return node


def _height(node: Node) -> int:
    if node.value is None or isinstance(node.value, str):
        return 0
    children = node.value.values() if isinstance(node.value, dict) else node.value
    return 1 + max(map(_height, children), default=-1)


def _pairs(children: list[Node]) -> dict[str, Node]:
    members: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        name = key.text()
        if name == "<<":
            for source in reversed(value.items()):
                merged |= source.mapping()
        elif name in members:
            first = members[name].key_location or members[name].location
            raise key.error(
                f'the key "{name}" is repeated', f"It is first given on line {first.line}. Keep one."
            )
        else:
            members[name] = Node(value.value, value.location, key.location)
    return merged | members
