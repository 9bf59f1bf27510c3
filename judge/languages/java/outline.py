"""What a Java file defines, from its syntax tree."""

import tree_sitter_java
from tree_sitter import Language, Parser

from judge.languages.generic.conventions import Outline
from judge.languages.generic.syntax import text_of
from judge.languages.source_text import SourceText

_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")


def outline(source: SourceText) -> Outline:
    root = Parser(Language(tree_sitter_java.language())).parse(source.text.encode()).root_node
    declared, outermost, package = set(), set(), ""
    waiting = list(root.named_children)
    while waiting:
        node = waiting.pop()
        if node.type == "package_declaration":
            package = text_of(node.named_children[-1])
        elif node.type in (*_TYPES, "method_declaration") and (name := node.child_by_field_name("name")):
            declared.add(text_of(name))
            if node.type in _TYPES and node.parent == root:
                outermost.add(text_of(name))
        if node.type != "block":
            waiting += node.named_children
    exclusive = frozenset(f"{package}.{name}" for name in outermost)
    return Outline(frozenset(declared - {"main"}), frozenset(outermost), exclusive)
