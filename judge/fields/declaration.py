"""One field as problem.yaml declares it, such as `a: {list: n, of: 1..9}`. A kind loads itself from it."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from judge.expressions.parser import KEYWORDS, NAME, Symbols, parse_range, parse_size
from judge.expressions.terms import ZERO, Expression, Name, Number, Range
from judge.expressions.typecheck import INTEGER, ValueType
from judge.fields.base import Field, count_key
from judge.fields.block import Block
from judge.fields.kinds import KINDS
from judge.fields.number import Integer
from judge.files.yaml import Node
from judge.model.errors import ProblemError, suggestion

# From the lines of each block, their rules and the names that they may use.
LoadBlocks = Callable[[Sequence[Node], Node | None, Mapping[str, ValueType]], tuple[Block, ...]]

# In an output, these words stand for a field of that kind with no bounds.
_UNBOUNDED = {"int": "int", "integer": "int", "float": "float", "string": "string", "str": "string"}


class Declaration:
    def __init__(
        self, name: str, node: Node, symbols: Symbols, input: Block | None, load_blocks: LoadBlocks
    ) -> None:
        """`input` is given for the fields of an output."""
        self.name, self.node, self.symbols, self.input = name, node, symbols, input
        self.is_output = input is not None
        self.unwritten_count: Field | None = None  # see `count`
        self._load_blocks = load_blocks
        self._kind = KINDS[self._key()]
        is_short = not isinstance(node.value, dict)
        self._options = {self._kind.key: node} if is_short else node.mapping(self._kind.options)

    def _key(self) -> str:
        """A range or a list of words is short for a mapping with one key."""
        node = self.node
        if isinstance(node.value, dict):
            if key := next((key for key in node.value if key in KINDS), None):
                return key
            key, first = next(iter(node.value.items()), ("", node))
            hint = "Write a range as 1..100." if key in ("min", "max") else suggestion(key, KINDS)
            raise ProblemError(f'unknown kind of field "{key}"', first.key_location or node.location, hint)
        if self.name in KINDS and any(isinstance(item.value, dict) for item in node.items()):
            hint = f"Put one before it: `NAME: {{{self.name}: ...}}`."
            raise ProblemError("this field has no name", node.key_location, hint)
        if isinstance(node.value, list) and not all(re.match(r"-?[0-9]", word) for word in node.texts()):
            return "choice"
        if self._is_unbounded(node):
            return _UNBOUNDED[node.text()]
        return "float" if self._range(node, f"the range of {self.name}", None)[1] else "int"

    def load(self) -> Field:
        return self._kind.load(self)

    def get(self, key: str) -> Node | None:
        return self._options.get(key)

    def __getitem__(self, key: str) -> Node:
        if key not in self._options:
            raise self.node.error(f'a {self._kind.key} needs "{key}"', f"Write {self._kind.example}.")
        return self._options[key]

    def flag(self, key: str) -> bool:
        return key in self._options and self[key].boolean()

    def size(self, node: Node, what: str) -> Expression:
        return parse_size(node, self.symbols, what)

    def count(self, key: str, what: str, is_written: bool) -> Expression:
        """A size that earlier fields give. Or, for a range, a new field that the text leaves out."""
        if is_written:
            return self.size(self[key], what)
        limits = self.range(key, what)
        if limits.low.term == Number(-math.inf):
            limits = replace(limits, low=Expression("0", ZERO))
        name = count_key(self.name)
        self.unwritten_count = Integer(name, limits)
        return Expression(name, Name(name), self[key].location)

    def index(self) -> dict[str, ValueType]:
        """The name under `index`, if there is one, with its type."""
        if not (node := self.get("index")):
            return {}
        name, symbols = node.text(), self.symbols
        if not re.fullmatch(NAME, name) or name in KEYWORDS:
            raise node.error(f'"{name}" cannot be the name of an index', "Write `index: i`.")
        if name in symbols.known or name in symbols.constants or name in symbols.later:
            raise node.error(f'the name "{name}" is taken', "Give the index a name of its own.")
        return {name: INTEGER}

    def two_sizes(self) -> tuple[Expression, Expression]:
        key = self._kind.key
        if len(self[key].items()) != 2:
            raise self[key].error(f"a {key} needs two sizes", f"Write {self._kind.example}.")
        first, second = (self.size(size, f"the {key}'s size") for size in self[key].items())
        return first, second

    def range(self, key: str, what: str, floats: bool = False) -> Range:
        return self._range(self[key], f"{what} of {self.name}", floats)[0]

    def field(self, node: Node) -> Field:
        """The field that an option describes, such as a list's element. It sees the `index`."""
        symbols = replace(self.symbols, known={**self.symbols.known, **self.index()})
        return Declaration(self.name, node, symbols, self.input, self._load_blocks).load()

    def blocks(
        self, nodes: Sequence[Node], require: Node | None = None, seen: Mapping[str, ValueType] | None = None
    ) -> tuple[Block, ...]:
        """They may share names with each other. Beside the earlier fields, they see those in `seen`."""
        return self._load_blocks(nodes, require, {**self.symbols.known, **self.index(), **(seen or {})})

    def _is_unbounded(self, node: Node) -> bool:
        defined = (*self.symbols.known, *self.symbols.constants)
        return node.value in tuple(_UNBOUNDED) and node.value not in defined

    def _range(self, node: Node, where: str, floats: bool | None) -> tuple[Range, bool]:
        if isinstance(node.value, list):
            hint = "Write a range as 1..100, and words as {choice: [YES, NO]}."
            raise node.error(f"{where} is a list", hint)
        if self._is_unbounded(node):
            node = replace(node, value="..")
        limits, is_float = parse_range(node, self.symbols, where, floats)
        is_open = limits.low.term == Number(-math.inf) or limits.high.term == Number(math.inf)
        if is_open and not self.is_output:
            hint = "Tests are generated from the bounds. Write both ends, as in 1..10^9."
            raise node.error("a field of the input needs bounds", hint)
        return limits, is_float
