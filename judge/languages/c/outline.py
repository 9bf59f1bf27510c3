"""What a file of C or C++ defines, from its syntax tree."""

import re
from collections.abc import Iterator

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from judge.languages.generic.conventions import Outline
from judge.languages.generic.syntax import ancestors, text_of, walk
from judge.languages.source_text import SourceText

_NOT_EXPORTED = ("static", "inline", "constexpr", "weak")
_TRANSPARENT = ("translation_unit", "declaration_list", "linkage_specification")
# The grammar knows no function without a return type, nor one whose heading differs between `#if` branches.
_HEADING = re.compile(
    r"(?m)^[ \t]*(?P<before>(?:\w+[ \t*&]+){0,6})(?!(?:if|for|while|switch|catch)\b)(?P<name>\w+)"
    r"[ \t]*\([^(){};]*\)\s*(?:(?:int|char|long|float|double|unsigned|struct)\b[^(){};]*;\s*){0,9}\{"
)
_TYPES = ("class_specifier", "struct_specifier", "enum_specifier")


def parse(source: bytes, is_c: bool) -> Node:
    return Parser(Language((tree_sitter_c if is_c else tree_sitter_cpp).language())).parse(source).root_node


def outline(source: SourceText) -> Outline:
    is_c = source.path.suffix == ".c"
    declared, offered, exclusive, variables = set(), set(), set(), set()
    root = parse(source.text.encode(), is_c)
    for node in walk(root, lambda node: node.type in ("compound_statement", "initializer_list")):
        is_outermost = node.parent is not None and node.parent.type == "translation_unit"
        if node.type in _TYPES and node.child_by_field_name("body") and field_text(node, "name"):
            declared.add(field_text(node, "name"))
        elif node.type == "declaration" and is_outermost and not text_of(node).startswith("extern"):
            chains = (list(declarators(each)) for each in node.children_by_field_name("declarator"))
            variables |= {text_of(chain[-1]) for chain in chains if not any(map(_is_function, chain))}
            if not re.match(r"static\b|const", text_of(node)):
                values = (each for each in node.named_children if each.type == "init_declarator")
                exclusive |= {text_of(list(declarators(each))[-1]) for each in values}
        elif node.type == "function_definition":
            heading = next(filter(_is_function, declarators(node)), None)
            name = field_text(heading, "declarator") if heading else ""
            declared.add(name.rpartition(":")[2])
            if heading and _is_exported(node):
                offered.add(name.rpartition(":")[2])
                scope = _scope(node)
                if is_outermost or (scope is not None and name != "main"):  # C++ overloads by the types
                    exclusive.add(name if is_c else f"{scope}{name}({_parameter_types(heading)})")
    has_lost_heading = "" in declared or any(each.type == "compound_statement" for each in root.children)
    if root.has_error or has_lost_heading:
        for found in _HEADING.finditer(source.code):
            declared.add(found["name"])
            if set(found["before"].split()).isdisjoint(_NOT_EXPORTED):
                offered.add(found["name"])
                exclusive |= {found["name"]} - {"main"} if is_c else set()
    unnamed = {"", "main"}
    return Outline(*map(frozenset, (declared - unnamed, offered - unnamed, exclusive, variables)))


def _scope(function: Node) -> str | None:
    """Returns its namespaces, or None if it is in a class, or under a condition that is no include guard."""
    scope = ""
    for each in ancestors(function):
        if each.type == "namespace_definition" and (name := field_text(each, "name")):
            scope = f"{name}::{scope}"
        elif each.type not in _TRANSPARENT and each.children[0].type != "#ifndef":
            return None
    return scope


def field_text(node: Node, name: str) -> str:
    child = node.child_by_field_name(name)
    return text_of(child) if child else ""


def declarators(node: Node | None) -> Iterator[Node]:
    """Yields the node and each declarator inside it, down to the name."""
    while node:
        yield node
        wraps_one = node.type.endswith(("reference_declarator", "parenthesized_declarator"))
        node = next(iter(node.named_children), None) if wraps_one else node.child_by_field_name("declarator")


def _is_function(declarator: Node) -> bool:
    return declarator.type == "function_declarator"


def _is_exported(function: Node) -> bool:
    if text_of(function).startswith("extern"):
        return True
    specifiers = (each for each in function.named_children if each.type.endswith(("specifier", "qualifier")))
    if any(
        word in text_of(each).replace("(", " ").replace(")", " ").split()
        for each in specifiers
        for word in _NOT_EXPORTED
    ):
        return False
    return all(each.type != "template_declaration" for each in ancestors(function))


def _parameter_types(heading: Node) -> str:
    types = []
    parameters = heading.child_by_field_name("parameters")
    for parameter in parameters.named_children if parameters else ():
        *_, name = declarators(parameter)
        text = (parameter.text or b"").partition(b"=")[0]
        if name.type == "identifier":
            text = (
                text[: name.start_byte - parameter.start_byte] + text[name.end_byte - parameter.start_byte :]
            )
        if b"*" not in text and b"&" not in text:  # `const` on a value makes no overload
            text = re.sub(rb"\bconst\b", b"", text)
        types.append("".join(text.decode(errors="replace").split()))
    return ",".join(types)
