"""What a Java file defines, from its syntax tree."""

from collections.abc import Iterator
from dataclasses import dataclass

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from judge.languages.generic.conventions import Outline
from judge.languages.generic.syntax import ancestors, text_of, walk
from judge.languages.source_text import SourceText

_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")


@dataclass(frozen=True, slots=True)
class Member:
    """A method, or a constructor."""

    name: str
    owner: str
    types: tuple[str, ...]  # of its parameters
    is_static: bool
    is_private: bool


def _parsed(source: SourceText) -> Node:
    return Parser(Language(tree_sitter_java.language())).parse(source.text.encode()).root_node


def _field(node: Node, name: str) -> str:
    child = node.child_by_field_name(name)
    return text_of(child) if child else ""


def members(source: SourceText) -> Iterator[Member]:
    for node in walk(_parsed(source), lambda node: node.type in ("block", "constructor_body")):
        if parameters := node.child_by_field_name("parameters"):
            owner = next(
                (_field(each, "name") for each in (node, *ancestors(node)) if each.type in _TYPES), ""
            )
            types = tuple(_type_of(each) for each in parameters.named_children if "parameter" in each.type)
            modifiers = text_of(node.children[0]).split()
            yield Member(_field(node, "name"), owner, types, "static" in modifiers, "private" in modifiers)


def _type_of(parameter: Node) -> str:
    if parameter.type == "spread_parameter":
        return f"{text_of(parameter.named_children[-2])}[]"
    return (_field(parameter, "type") + _field(parameter, "dimensions")).replace(" [", "[")


def outline(source: SourceText) -> Outline:
    root = _parsed(source)
    declared, outermost, package = set(), set(), ""
    for node in walk(root, lambda node: node.type == "block"):
        if node.type == "package_declaration":
            package = text_of(node.named_children[-1])
        elif node.type in (*_TYPES, "method_declaration") and (name := node.child_by_field_name("name")):
            declared.add(text_of(name))
            if node.type in _TYPES and node.parent == root:
                outermost.add(text_of(name))
    exclusive = frozenset(f"{package}.{name}" for name in outermost)
    return Outline(frozenset(declared - {"main"}), frozenset(outermost), exclusive)
