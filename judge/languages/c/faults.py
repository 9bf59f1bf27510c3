"""The faults to plant in a C or C++ program."""

import re
from collections.abc import Iterator

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from judge.languages.generic.edits import (
    LOOP_CAPS,
    Edit,
    brief,
    constant_edits,
    ever_subtler,
    operator_edits,
    opposite_edits,
    rewrite,
    splice,
    twin_edits,
    twins_among,
)
from judge.languages.generic.syntax import text_of, walk

_USES = ("binary_expression", "subscript_argument_list", "argument_list")
_NARROWER = {"int": ("signed char", "short"), "double": ("float",), "long double": ("float", "double")}
_NARROWER |= dict.fromkeys(("long long", "long long int", "long", "int64_t", "ll"), ("short", "int"))
_NARROWER |= dict.fromkeys(("unsigned long long", "uint64_t"), ("unsigned",))
_NARROWER |= {"__int128": ("long long",)}
_DECLARATIONS = ("declaration", "field_declaration", "type_definition")


def find_edits(source: bytes) -> Iterator[Edit]:
    nodes = list(walk(Parser(Language(tree_sitter_cpp.language())).parse(source).root_node))
    twins = twins_among([_declared(node) for node in nodes if node.type in ("declaration", "parameter_list")])
    # Narrowing what scanf writes to, or resizing an array by one, only corrupts memory.
    scanned = {name for node in nodes if _is_scanf(node) for name in re.findall(r"&(\w+)", text_of(node))}
    for node in nodes:
        parent = node.parent.type if node.parent else ""
        if node.type == "identifier" and parent in _USES:
            yield from twin_edits(node, twins)
        elif node.type in _DECLARATIONS or node.type in ("cast_expression", "alias_declaration"):
            if parent != "for_statement" and not scanned & {text_of(part) for part in walk(node)}:
                yield from _width_edits(node)
        elif parent != "array_declarator":
            yield from _edits_of(node)


def _is_scanf(node: Node) -> bool:
    return node.type == "call_expression" and text_of(node.named_children[0]).endswith("scanf")


def _declared(node: Node) -> list[str]:
    """The plain variables that a declaration or a parameter list names."""
    owners = node.named_children if node.type == "parameter_list" else [node]
    names = [name for owner in owners for name in owner.children_by_field_name("declarator")]
    plain = [name.named_children[0] if name.type == "init_declarator" else name for name in names]
    return [text_of(name) for name in plain if name.type == "identifier"]


def _width_edits(node: Node) -> Iterator[Edit]:
    declared = node.child_by_field_name("type")
    if declared is None:
        return
    for part in walk(declared):
        if narrower := _NARROWER.get(text_of(part)):
            whole = brief(text_of(node).rstrip(";"))
            yield ever_subtler(
                "width", part, {f"`{whole}` is narrowed to `{name}`": name for name in narrower}
            )
            return


def _edits_of(node: Node) -> Iterator[Edit]:
    parts = [part for part in node.named_children if part.type != "comment"]
    match node.type:
        case "binary_expression" | "assignment_expression":
            yield from operator_edits(node)
        case "number_literal":
            yield from constant_edits(node)
            if text_of(node).upper().endswith("LL"):
                yield rewrite("width", node, text_of(node)[:-2])
        case "true" | "false" | "break_statement" | "continue_statement":
            yield from opposite_edits(node)
        case "if_statement" | "conditional_expression":
            yield from (rewrite("condition", parts[0], truth) for truth in ("(1)", "(0)"))
        case "subscript_expression" if parts[0].type == "subscript_expression":
            grid, row = parts[0].named_children[:2]
            yield rewrite("index", node, text_of(grid) + text_of(parts[1]) + text_of(row))
        case "call_expression":
            name = parts[0].named_children[-1] if parts[0].type == "qualified_identifier" else parts[0]
            yield from opposite_edits(name)
            if text_of(name) in ("abs", "llabs", "fabs"):
                yield rewrite("operator", node, text_of(parts[1]))
        case "for_statement" | "for_range_loop" | "while_statement" | "do_statement":
            yield from _loop_edits(node)
        case "expression_statement" if parts and not re.search(r"scanf|printf|cin|cout", text_of(node)):
            yield rewrite("statement", node, ";", f"`{brief(text_of(node))}` is left out")


def _loop_edits(node: Node) -> Iterator[Edit]:
    body, condition = node.child_by_field_name("body"), node.child_by_field_name("condition")
    if condition and condition.type == "binary_expression" and condition.children[1].type in ("<", "<="):
        limit = condition.named_children[-1]
        yield rewrite("bound", condition, splice(condition, limit, f"({text_of(limit)}) - 1"))
    if not body:
        return

    def guarded(guard: str) -> str:
        loop = splice(node, body, f"{{ if ({guard}; {text_of(body)} }}")
        return f"{{ long turns_taken = 0; {loop} }}"

    yield rewrite("bound", node, guarded("!turns_taken++) continue"), "the loop skips its first turn")
    caps = {f"the loop stops after {cap:,} turns": f"++turns_taken > {cap}) break" for cap in LOOP_CAPS}
    yield ever_subtler("loop cap", node, {change: guarded(guard) for change, guard in caps.items()})
