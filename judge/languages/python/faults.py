"""The faults to plant in a Python program."""

from collections.abc import Iterator

import tree_sitter_python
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

_ISLICE = '__import__("itertools").islice'
_NAME_GROUPS = ("pattern_list", "tuple_pattern", "parameters")
_USES = ("binary_operator", "comparison_operator", "subscript", "argument_list", "tuple")
# A set whose look-ups take linear time, as a list's do.
_SLOW_SET = 'type("S", (set,), {"__contains__": lambda items, item: item in list(items)})'


def find_edits(source: bytes) -> Iterator[Edit]:
    nodes = list(walk(Parser(Language(tree_sitter_python.language())).parse(source).root_node))
    groups = [node.named_children for node in nodes if node.type in _NAME_GROUPS]
    twins = twins_among([[text_of(name) for name in names if name.type == "identifier"] for names in groups])
    for node in nodes:
        if node.type == "identifier" and node.parent and node.parent.type in _USES:
            yield from twin_edits(node, twins)
        yield from _edits_of(node)


def _edits_of(node: Node) -> Iterator[Edit]:
    parts = [part for part in node.named_children if part.type != "comment"]
    match node.type:
        case "comparison_operator" | "boolean_operator":
            yield from operator_edits(node)
        case "binary_operator":
            yield from operator_edits(node)
            yield from _arithmetic_edits(node, *parts)
        case "augmented_assignment":
            yield from operator_edits(node)
            if (sign := node.children[1].type) in ("+=", "-=", "*=") and parts[1].type != "list":
                target = text_of(parts[0])
                yield _narrowed(node, f"{target} {sign[0]} ({text_of(parts[1])})", target, f"{target} = ")
        case "integer":
            yield from constant_edits(node)
        case "true" | "false" | "break_statement" | "continue_statement":
            yield from opposite_edits(node)
        case "if_statement" | "elif_clause" | "if_clause" | "conditional_expression":
            condition = parts[1 if node.type == "conditional_expression" else 0]
            yield from (rewrite("condition", condition, truth) for truth in ("True", "False"))
        case "subscript" if parts[0].type == "subscript" and len(parts) == 2:
            grid, row = parts[0].named_children[:2]
            yield rewrite("index", node, f"{text_of(grid)}[{text_of(parts[1])}][{text_of(row)}]")
        case "tuple" | "list" if len(parts) > 2:  # a forgotten direction
            for gone in parts:
                rest = ", ".join(text_of(part) for part in parts if part != gone)
                text = node.children[0].type + rest + node.children[-1].type
                yield rewrite("bound", node, text, f"`{brief(text_of(gone))}` is left out")
        case "call":
            yield from _call_edits(node, *parts)
        case "for_statement" | "for_in_clause" | "while_statement":
            yield from _loop_edits(node, parts)
        case "expression_statement" if _is_optional(parts[0]):
            yield rewrite("statement", node, "pass", f"`{brief(text_of(node))}` is left out")
        case "decorator" if "cache" in text_of(node):
            yield rewrite("slow", node, "", f"`{brief(text_of(node))}` is left out")


def _is_optional(statement: Node) -> bool:
    """Whether a program may well run without it: not a docstring, nor an assignment outside any branch."""
    if statement.type != "assignment":
        return statement.type != "string"
    owner = statement.parent.parent.parent if statement.parent and statement.parent.parent else None
    in_branch = owner is not None and owner.type != "function_definition"
    return in_branch or statement.named_children[0].type == "subscript"


def _narrowed(node: Node, value: str, name: str, prefix: str = "") -> Edit:
    def wrapped(bits: int) -> str:
        return f"(v + {2 ** (bits - 1)}) % {2**bits} - {2 ** (bits - 1)}"

    forms = {f"wraps at {bits} bits": wrapped(bits) for bits in (8, 16, 32)}
    forms |= {"is kept in a double": "int(float(v))", "wraps at 64 bits": wrapped(64)}
    rungs = {
        f"`{brief(name)}` {change}": f"{prefix}(lambda v: {form} if type(v) is int else v)({value})"
        for change, form in forms.items()
    }
    return ever_subtler("width", node, rungs)


def _arithmetic_edits(node: Node, left: Node, right: Node) -> Iterator[Edit]:
    sign = next(child.type for child in node.children if not child.is_named)
    a, b = text_of(left), text_of(right)
    literals = {"list", "string"} | ({"integer"} if sign == "+" else set())
    if sign in ("+", "*") and not literals & {left.type, right.type}:
        yield _narrowed(node, text_of(node), text_of(node))
    if sign == "//":
        yield from (rewrite("operator", node, f"{rounding}({a} / {b})") for rounding in ("round", "int"))
    if sign == "%":
        text = f"(lambda a, b: abs(a) % b * (-1 if a < 0 else 1))({a}, {b})"
        yield rewrite("operator", node, text, f"`{brief(text_of(node))}` may be negative, as in C")


def _call_edits(node: Node, function: Node, argument_list: Node) -> Iterator[Edit]:
    name = function.named_children[-1] if function.type == "attribute" else function
    arguments = argument_list.named_children if argument_list.type == "argument_list" else []
    yield from opposite_edits(name)
    match text_of(function):
        case "range" if arguments:
            stop = arguments[min(1, len(arguments) - 1)]
            yield rewrite("bound", node, splice(node, stop, f"{text_of(stop)} - 1"))
            yield rewrite("bound", node, splice(node, stop, f"{text_of(stop)} + 1"))
            yield rewrite("bound", node, f"{text_of(node)}[1:]")
        case "abs" | "sorted" | "reversed" if arguments:
            yield rewrite("operator", node, f"({text_of(arguments[0])})")
        case "min" | "max" if len(arguments) == 2 and arguments[1].type != "keyword_argument":
            yield from (rewrite("operator", node, f"({text_of(argument)})") for argument in arguments)
        case "sum":
            yield _narrowed(node, text_of(node), text_of(node))
        case "set":
            yield rewrite("slow", function, _SLOW_SET, f"`{brief(text_of(node))}` is searched like a list")
        case "float" if "inf" in text_of(argument_list):
            sign = "-" if "-" in text_of(argument_list) else ""
            limits = (f"({sign}10**{digits})" for digits in (2, 4, 6, 9))
            yield ever_subtler("constant", node, {f"infinity becomes `{limit}`": limit for limit in limits})


def _loop_edits(node: Node, parts: list[Node]) -> Iterator[Edit]:
    if node.type == "while_statement":
        if ":=" in text_of(parts[0]):
            return
        turns = f"iter(lambda: bool({text_of(parts[0])}), False)"
        rest = splice(node, parts[0], "").removeprefix("while").lstrip()
        target, texts = node, [f"for _turn in {_ISLICE}({turns}, {cap}){rest}" for cap in LOOP_CAPS]
    elif parts[1].type in ("tuple", "list", "string", "expression_list"):
        return
    else:
        target, items = parts[1], text_of(parts[1])
        texts = [f"{_ISLICE}({items}, {cap})" for cap in LOOP_CAPS]
        if not items.startswith("range("):
            yield rewrite("bound", target, f"{_ISLICE}({items}, 1, None)", "the loop skips its first turn")
    changes = [f"the loop stops after {cap:,} turns" for cap in LOOP_CAPS]
    yield ever_subtler("loop cap", target, dict(zip(changes, texts, strict=True)))
