"""An edit that plants one fault in a source file, and the faults that Python and C share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce

from tree_sitter import Node

from judge.languages.generic.syntax import text_of

LOOP_CAPS = (10, 100, 1000, 10_000, 100_000)

_OPERATORS = {
    "<": ("<=",),
    "<=": ("<", "=="),
    ">": (">=",),
    ">=": (">", "=="),
    "==": ("!=", ">=", "<="),
    "!=": ("==", ">", "<"),
    "+": ("-",),
    "-": ("+",),
    "*": ("+",),
    "/": ("*",),
    "//": ("*",),
    "+=": ("-=", "="),
    "-=": ("+=",),
    "*=": ("+=",),
    "|=": ("=",),
    "&": ("|",),
    "|": ("&",),
    "^": ("|",),
    "and": ("or",),
    "or": ("and",),
    "&&": ("||",),
    "||": ("&&",),
}
_OPPOSITES = {"min": "max", "any": "all", "break": "continue", "lower_bound": "upper_bound"}
_OPPOSITES |= {"bisect_left": "bisect_right", "popleft": "pop", "True": "False", "true": "false"}
_OPPOSITES |= {after: before for before, after in _OPPOSITES.items()}


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces the bytes from `start` to `end`."""

    kind: str
    start: int
    end: int
    text: str
    change: str  # in words
    subtler: Edit | None = None  # the same fault, harder to see: worth trying only once this one is caught


def brief(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 50 else line[:47] + "..."


def rewrite(kind: str, node: Node, text: str, change: str = "") -> Edit:
    change = change or f"`{brief(text_of(node))}` becomes `{brief(text)}`"
    return Edit(kind, node.start_byte, node.end_byte, text, change)


def ever_subtler(kind: str, node: Node, forms: Mapping[str, str]) -> Edit:
    """`forms` gives the text for each change, from the plainest fault to the subtlest."""
    edits = [rewrite(kind, node, text, change) for change, text in forms.items()]
    return reduce(lambda subtler, edit: replace(edit, subtler=subtler), reversed(edits))


def splice(outer: Node, inner: Node, text: str) -> str:
    """The text of `outer`, with `text` in place of `inner`."""
    whole = outer.text or b""
    before, after = whole[: inner.start_byte - outer.start_byte], whole[inner.end_byte - outer.start_byte :]
    return before.decode() + text + after.decode()


def operator_edits(node: Node) -> Iterator[Edit]:
    """For an expression whose unnamed children are its operators."""
    for sign in node.children:
        if not sign.is_named:
            for other in _OPERATORS.get(sign.type, ()):
                yield rewrite("operator", node, splice(node, sign, other))
    operands = node.named_children
    if len(operands) != 2:
        return
    signs = {sign.type for sign in node.children if not sign.is_named}
    if signs & {"and", "or", "&&", "||"}:
        yield from (rewrite("condition", node, text_of(operand)) for operand in operands)
    if "%" in signs:
        yield rewrite("operator", node, text_of(operands[0]))


def constant_edits(node: Node) -> Iterator[Edit]:
    digits = text_of(node).replace("_", "")
    if not digits.isdecimal() or len(digits) > 30:
        return
    value = int(digits)
    yield rewrite("constant", node, str(value + 1))
    yield rewrite("constant", node, str(value - 1) if value else "(-1)")
    if value >= 20:  # a size or an "infinity" that is too small
        yield rewrite("constant", node, str(value // 2))


def opposite_edits(word: Node) -> Iterator[Edit]:
    name = text_of(word).rstrip(";")
    if name in _OPPOSITES:
        yield rewrite("operator", word, text_of(word).replace(name, _OPPOSITES[name]))


def twin_edits(node: Node, twins: Mapping[str, str]) -> Iterator[Edit]:
    """Uses `m` for `n`, where the two are declared side by side."""
    if twin := twins.get(text_of(node)):
        yield rewrite("index", node, twin)


def twins_among(groups: list[list[str]]) -> dict[str, str]:
    pairs = [names[:2] for names in groups if len(names) > 1 and "_" not in names[:2]]
    return {name: other for first, second in pairs for name, other in ((first, second), (second, first))}
