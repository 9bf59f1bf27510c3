"""One field of problem.yaml, such as `a: {list: n, of: 1..9}`, as a Field."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from judge.expressions.parser import Symbols, parse_range, parse_size
from judge.expressions.terms import Call, Expression, Number, Range
from judge.expressions.typecheck import Kind
from judge.fields.block import Block, Choice, Field, Float, Graph, Grid, Integer, List, Repeat, Scalar, String
from judge.files.yaml import Node
from judge.model.errors import ProblemError, suggestion

LETTERS = "abcdefghijklmnopqrstuvwxyz"
# Each kind of field, by the key that selects it, with the other keys that it takes.
KINDS = {
    "int": (),
    "float": ("decimals",),
    "string": ("chars",),
    "choice": (),
    "list": ("of", "distinct", "sorted", "permutation"),
    "grid": ("of", "chars", "legend"),
    "tree": ("weight", "first_node"),
    "graph": ("connected", "simple", "directed", "acyclic", "weight", "first_node"),
    "repeat": ("of", "require"),
}
ORDERS = ("ascending", "descending")
UNBOUNDED = {"int": "int", "integer": "int", "float": "float", "string": "string", "str": "string"}
_EXAMPLES = {
    "list": "{list: n, of: 1..100}",
    "grid": '{grid: [n, m], of: 0..9} or {grid: [n, m], chars: ".#"}',
    "graph": "{graph: [n, m]}, for n nodes and m edges",
    "repeat": "{repeat: t, of: [{n: 1..9}]}",
}


def read_chars(node: Node) -> str:
    """The characters as they are listed, where `a-z`, `A-F` and `0-9` are ranges."""

    def spelt_out(match: re.Match[str]) -> str:
        first, last = ord(match[0][0]), ord(match[0][-1])
        return "".join(map(chr, range(first, last + 1))) if first < last else match[0]

    text = "".join(node.texts()) if isinstance(node.value, list) else node.text()
    if not text or any(char.isspace() for char in text):
        hint = 'List the characters with nothing between them, as in ".#" or a-z0-9.'
        raise node.error("the characters must not be empty or hold a space", hint)
    ranges = "|".join(rf"[{span}](?:-|\.\.)[{span}]" for span in ("a-z", "A-Z", "0-9"))
    return "".join(dict.fromkeys(re.sub(ranges, spelt_out, text)))


def read_words(node: Node) -> tuple[str, ...]:
    for word in node.items() or [node]:
        if word.text().split() != [word.text()]:
            raise word.error("a choice must be one word, without spaces", "Write {choice: [YES, NO]}.")
    return tuple(dict.fromkeys(node.texts()))


def _flag(options: dict[str, Node], key: str) -> bool:
    return key in options and options[key].boolean()


def may_be_empty(member: Field) -> bool:
    return isinstance(member, String) and member.length.low.term == Number(0)


def needed(node: Node, kind: str, key: str) -> Node:
    if key not in node.mapping():
        raise node.error(f'a {kind} needs "{key}"', f"Write {_EXAMPLES[kind]}.")
    return node.mapping()[key]


@dataclass(frozen=True, slots=True)
class FieldReader:
    symbols: Symbols  # the names that bounds and sizes may use
    is_output: bool  # only there may bounds be left open
    read_repeat: Callable[[str, Node, dict[str, Node], Symbols], Repeat]  # a repeat holds a block

    def range(self, node: Node, where: str, floats: bool | None = False) -> tuple[Range, bool]:
        if isinstance(node.value, list):
            raise node.error(
                f"{where} is a list", "Write a range as 1..100, and words as {choice: [YES, NO]}."
            )
        if node.value in tuple(UNBOUNDED) and node.value not in self.symbols.known:
            node = replace(node, value="..")
        limits, is_float = parse_range(node, self.symbols, where, floats)
        is_open = limits.low.term == Number(-math.inf) or limits.high.term == Number(math.inf)
        if is_open and not self.is_output:
            hint = "Tests are generated from the bounds. Write both ends, as in 1..10^9."
            raise node.error("a field of the input needs bounds", hint)
        return limits, is_float

    def field(self, name: str, node: Node) -> Field:
        if isinstance(node.value, list) and not all(re.match(r"-?[0-9]", word) for word in node.texts()):
            return Choice(name, read_words(node))
        if not isinstance(node.value, dict):
            if node.value in tuple(UNBOUNDED) and node.value not in self.symbols.known:
                return self.scalar(name, UNBOUNDED[node.text()], node, {})
            limits, is_float = self.range(node, f"the range of {name}", None)
            return Float(name, limits, _decimals(limits)) if is_float else Integer(name, limits)
        kind = next((key for key in node.value if key in KINDS), None)
        if kind is None:
            key, first = next(iter(node.value.items()), ("", node))
            message = f'unknown kind of field "{key}"'
            hint = "Write a range as 1..100." if key in ("min", "max") else suggestion(key, KINDS)
            raise ProblemError(message, first.key_location or node.location, hint)
        options = node.mapping((kind, *KINDS[kind]))
        match kind:
            case "list":
                return self.list(name, node, options)
            case "grid":
                return self.grid(name, node, options)
            case "tree" | "graph":
                return self.graph(name, kind, options)
            case "repeat":
                return self.read_repeat(name, node, options, self.symbols)
        return self.scalar(name, kind, options[kind], options)

    def scalar(self, name: str, kind: str, node: Node, options: dict[str, Node]) -> Scalar:
        if kind == "choice":
            return Choice(name, read_words(node))
        limits, _ = self.range(
            node, f"the {'length' if kind == 'string' else 'range'} of {name}", kind == "float"
        )
        if kind == "int":
            return Integer(name, limits)
        if kind == "string":
            if limits.low.term == Number(-math.inf):
                limits = Range(Expression("1", Number(1)), limits.high)
            default = "" if self.is_output else LETTERS
            return String(name, limits, read_chars(options["chars"]) if "chars" in options else default)
        decimals = options["decimals"].integer() if "decimals" in options else _decimals(limits)
        if not 0 <= decimals <= 15:
            raise options["decimals"].error("decimals must be from 0 to 15")
        return Float(name, limits, decimals)

    def sizes(self, node: Node, kind: str) -> tuple[Expression, Expression]:
        if len(node.items()) != 2:
            raise node.error(f"a {kind} needs two sizes", f"Write {_EXAMPLES[kind]}.")
        first, second = (parse_size(size, self.symbols, f"the {kind}'s size") for size in node.items())
        return first, second

    def list(self, name: str, node: Node, options: dict[str, Node]) -> List:
        length = parse_size(options["list"], self.symbols, "the list's length")
        permutation = _flag(options, "permutation")
        element: Field
        if permutation and "of" not in options:
            element = Integer(name, Range(Expression("1", Number(1), length.location), length))
        else:
            element = self.field(name, needed(node, "list", "of"))
        if not isinstance(element, Scalar):
            raise options["of"].error(
                "a list holds single values", "For several lines, use a grid or a repeat."
            )
        if may_be_empty(element):
            raise options["of"].error("a string in a list cannot be empty", "Start its length at 1.")
        if permutation and not isinstance(element, Integer):
            raise options["of"].error("a permutation holds integers", "Use `distinct: true` instead.")
        member = List(name, length, element, _flag(options, "distinct"), None, permutation)
        order = options.get("sorted")
        if order and order.value == "descending":
            return replace(member, order="descending")
        if order and order.text().lower() not in ("yes", "no", "on", "off", "true", "false"):
            order.choice((*ORDERS, "true", "false"), "order")
        return (
            replace(member, order="ascending")
            if order and (order.value in ORDERS or order.boolean())
            else member
        )

    def grid(self, name: str, node: Node, options: dict[str, Node]) -> Grid:
        member = Grid(name, *self.sizes(options["grid"], "grid"))
        if ("of" in options) == ("chars" in options):
            raise node.error('a grid needs either "of" or "chars"', f"Write {_EXAMPLES['grid']}.")
        if "chars" in options:
            member = replace(member, chars=read_chars(options["chars"]))
        else:
            is_picture = isinstance(options["of"].value, str) and re.match(
                r"\.(?!\.)|[#*@]", options["of"].value
            )
            cell = None if is_picture else self.field(name, options["of"])
            if not isinstance(cell, Integer):
                hint = 'Use "chars" for characters, or a repeat of lists for floats and words.'
                raise options["of"].error('"of" in a grid is a range of integers', hint)
            member = replace(member, range=cell.range)
        legend = options["legend"].mapping(tuple(member.chars) or None) if "legend" in options else {}
        for cell_text, meaning in legend.items():
            if member.range and not re.fullmatch(r"0|-?[1-9][0-9]*", cell_text):
                hint = "Write `legend: {0: empty, 1: wall}`."
                raise ProblemError(f'"{cell_text}" is not a value of this grid', meaning.key_location, hint)
        return replace(member, legend=tuple((text, meaning.text()) for text, meaning in legend.items()))

    def graph(self, name: str, kind: str, options: dict[str, Node]) -> Graph:
        weight = self.range(options["weight"], f"the weights of {name}")[0] if "weight" in options else None
        first = options["first_node"].integer() if "first_node" in options else 1
        if kind == "graph":
            flags = {key: _flag(options, key) for key in ("connected", "simple", "directed", "acyclic")}
            nodes, edges = self.sizes(options[kind], kind)
            return Graph(name, nodes, edges, weight=weight, first_node=first, **flags)
        nodes = parse_size(options[kind], self.symbols, "the tree's size")
        edges = replace(nodes, text=f"{nodes.text} - 1", term=Call("-", (nodes.term, Number(1))))
        return Graph(
            name,
            nodes,
            edges,
            tree=True,
            connected=True,
            simple=True,
            acyclic=True,
            weight=weight,
            first_node=first,
        )


def _decimals(limits: Range) -> int:
    """Six places, or as many as it takes to write the bounds."""
    ends = [end.term.value for end in (limits.low, limits.high) if isinstance(end.term, Number)]
    return next((places for places in range(6, 15) if all(round(end, places) == end for end in ends)), 6)


def kind_of(member: Field) -> Kind:
    match member:
        case Integer():
            return Kind("integer")
        case Float():
            return Kind("float")
        case String():
            return Kind("text", chars=member.chars)
        case Choice():
            return Kind("text", options=member.words)
        case List():
            return replace(kind_of(member.element), depth=1)
        case Grid(range=None):
            return Kind("text", 2, tuple(member.chars))
        case Repeat():
            return Kind("round", 1)
    return Kind("integer", 2)


def kinds_of(block: Block) -> dict[str, Kind]:
    """What the names of a block mean after it."""
    kinds = {}
    for member in block.fields:
        kinds[member.name] = kind_of(member)
        if isinstance(member, Repeat):
            kinds |= {name: replace(one, depth=one.depth + 1) for name, one in kinds_of(member.block).items()}
    return kinds
