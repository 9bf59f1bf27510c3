"""The description of an input or output: what problem.yaml's `input`, `require` and `output` say."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from judge.model.errors import Location

# One parsed input, by field name. Each field class says what its value is.
Values = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Number:
    value: int | float


@dataclass(frozen=True, slots=True)
class Text:
    value: str


@dataclass(frozen=True, slots=True)
class Name:
    name: str


@dataclass(frozen=True, slots=True)
class Call:
    """A function (`count`), an operator (`+`, `and`, `neg`) or an index (`[]`).

    Comparisons have two operands: `a <= b <= c` is `and` of two calls.
    """

    function: str
    operands: tuple[Term, ...]


Term = Number | Text | Name | Call


@dataclass(frozen=True, slots=True)
class Expression:
    text: str
    term: Term
    location: Location | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Range:
    """Both ends are included. Only an output may leave an end open: that end is an infinite float."""

    low: Expression
    high: Expression


@dataclass(frozen=True, slots=True)
class Integer:
    """Its value is an int."""

    name: str
    range: Range


@dataclass(frozen=True, slots=True)
class Float:
    """Its value is a float, written with `decimals` places."""

    name: str
    range: Range
    decimals: int = 6


@dataclass(frozen=True, slots=True)
class String:
    """Its value is a str: one token."""

    name: str
    length: Range
    chars: str  # empty in an output that may hold any character


@dataclass(frozen=True, slots=True)
class Choice:
    """Its value is a str: one of a few words, such as YES and NO."""

    name: str
    words: tuple[str, ...]


Scalar = Integer | Float | String | Choice


@dataclass(frozen=True, slots=True)
class List:
    """Its value is a list of the element's values, on one line. A permutation uses the whole range."""

    name: str
    length: Expression
    element: Scalar
    distinct: bool = False
    order: Literal["ascending", "descending"] | None = None
    permutation: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    """Its value is a list of rows, each a list: of ints with `range`, of single characters with `chars`."""

    name: str
    rows: Expression
    columns: Expression
    range: Range | None = None
    chars: str = ""
    legend: tuple[tuple[str, str], ...] = ()  # cell text and its meaning, for pictures


@dataclass(frozen=True, slots=True)
class Graph:
    """Its value is a list of edges, `[u, v]` or `[u, v, weight]`, one to a line.

    A tree is a connected, simple, acyclic graph whose `edges` is `nodes - 1`.
    """

    name: str
    nodes: Expression
    edges: Expression
    tree: bool = False
    connected: bool = False  # ignoring direction
    simple: bool = False
    directed: bool = False
    acyclic: bool = False
    weight: Range | None = None
    first_node: int = 1


@dataclass(frozen=True, slots=True)
class Repeat:
    """Its value is a list of Values, one for each round. A round also sees the fields before the block.

    Outside the block, a name from inside stands for the list of its values: `sum(n) <= 10^5`.
    """

    name: str
    times: Expression
    block: Block
    follows: str = ""  # in an output: the input's repeat whose rounds this one answers, and sees


Field = Scalar | List | Grid | Graph | Repeat


@dataclass(frozen=True, slots=True)
class Block:
    """An item is one line of scalars and lists, or a single grid, graph or repeat."""

    items: tuple[tuple[Field, ...], ...]
    require: tuple[Expression, ...] = ()

    @property
    def fields(self) -> tuple[Field, ...]:
        return tuple(member for item in self.items for member in item)


@dataclass(frozen=True, slots=True)
class Spec:
    input: Block
    output: Block | None = None  # may name the input's fields
