"""What a Java file defines, from its syntax tree."""

import tree_sitter_java
from tree_sitter import Language, Parser

from judge.languages.generic.conventions import Outline
from judge.languages.generic.syntax import text_of, walk
from judge.languages.source_text import SourceText

_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")


def outline(source: SourceText) -> Outline:
    root = Parser(Language(tree_sitter_java.language())).parse(source.text.encode()).root_node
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
