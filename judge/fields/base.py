"""The protocol that every kind of field follows. Code outside this package asks a field nothing else."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from judge.expressions.evaluate import evaluate
from judge.expressions.interval_rules import Interval
from judge.expressions.terms import Expression, Name, Range, Term, Values, chained, shown
from judge.expressions.typecheck import ValueType
from judge.fields.domain import Domain
from judge.files.schema import Keys

if TYPE_CHECKING:
    from judge.fields.block import Block
    from judge.fields.builder import Builder
    from judge.fields.cursor import Cursor
    from judge.fields.cut import Cut
    from judge.fields.declaration import Declaration
    from judge.files.yaml import Node

SizeRole = Literal["side", "length", "word", "nodes", "edges", "rounds"]  # what a size counts
Family = Literal["list", "text", "grid", "tree", "graph", "points", "polygon", "calls"]  # of its shapes
Narrow = Callable[[Range, "Node", bool], Range]  # a range, a group's bound on it, and whether it holds floats


class Extent(NamedTuple):
    """A size that earlier fields fix."""

    size: Expression
    role: SizeRole
    is_axis: bool = True  # of the value's nested lists. Otherwise the value holds positions in it: nodes


class FreeExtent(NamedTuple):
    """A length that only the text shows. Recipes pick it under the field's `length_key`."""

    range: Range
    role: SizeRole
    subject: str  # in messages: "the length of s"


class Fault(NamedTuple):
    """What is wrong with a value, and where: its line, and the token on that line, both from 0."""

    message: str
    row: int = 0
    token: int = 0
    rule: Expression | None = None  # if one under `require` is broken


class Part(NamedTuple):
    """A block inside a field's value, such as one round of a repeat."""

    block: Block
    values: Values
    scope: Values  # its own copy of the fields that it sees


def count_key(name: str) -> str:
    return f"len({name})"


@dataclass(frozen=True)
class Field(ABC):
    """A `scope` holds the values of the earlier fields. Methods that take one may raise EvaluationError."""

    name: str

    key: ClassVar[str]  # selects this kind in problem.yaml
    options: ClassVar[Keys]  # `key`, and the other keys that it takes
    required: ClassVar[tuple[str, ...]] = ()
    example: ClassVar[str] = ""  # for hints
    owns_lines: ClassVar[bool] = False  # otherwise it may share its line with other fields

    # Loading

    @classmethod
    @abstractmethod
    def load(cls, declaration: Declaration) -> Field: ...

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        """The field within a group's bound."""
        raise bound.error(f"{self.name} has no range to narrow", "Narrow the field that gives its size.")

    def check(self, reach: Callable[[Expression], Interval]) -> None:  # noqa: B027
        """Raises ProblemError if no value can meet the options. `reach` tells what an expression can be."""

    # Description. Feasibility, the size solver, the planner and the audit know a field by these alone.

    @abstractmethod
    def value_type(self) -> ValueType: ...

    def extents(self) -> tuple[Extent, ...]:
        return ()

    def free_extent(self) -> FreeExtent | None:
        return None

    def domain(self) -> Domain | None:
        """What its cells may be."""
        return None

    def blocks(self) -> tuple[Block, ...]:
        """The fields inside it. Of several blocks, a value holds one."""
        return ()

    def implied(self) -> Iterable[Expression]:
        """Rules on its sizes that follow from its options, such as `edges >= nodes - 1`."""
        return ()

    def value_count(self) -> Term:
        """About how many values a field with extents holds."""
        sizes = [extent.size.term for extent in self.extents()]
        return chained("*", [*sizes, Name(self.length_key)] if self.free_extent() else sizes)

    def family(self) -> Family | None:
        """None for a single value."""
        return None

    def may_be_absent(self) -> bool:
        """Whether it can leave no token on its line, with no earlier field to say so."""
        return False

    def reads_to_end_of(self) -> Literal["line", "file"] | None:
        """No field can follow it there."""
        return None

    # Text

    @abstractmethod
    def read(self, cursor: Cursor, scope: Values) -> Any: ...

    @abstractmethod
    def write(self, value: Any) -> Iterable[str]:
        """Its lines if it owns lines, else its tokens."""

    @abstractmethod
    def fault(self, value: Any, scope: Values) -> Fault | None: ...

    def all_valid(self, values: list[Any], scope: Values) -> bool:
        """A quick check of its values in many rounds. False if it has none. See `columns`."""
        return False

    def read_lines(self, lines: list[list[bytes]]) -> Any:
        """The values of many lines of tokens at once, unchecked. None if they must be read one by one."""
        return None

    def lines_of(self, values: list[Any]) -> Iterable[str] | None:
        """A quick way to write its values in many rounds, if each is one line."""
        return None

    # Making

    @abstractmethod
    def build(self, builder: Builder) -> None: ...

    def build_column(self, builder: Builder, rounds: int) -> None:
        """Its values in all rounds of a table at once. See `Block.is_table`."""
        builder.add_column(self, rounds)

    # Taking a value apart, to measure or to shrink it

    def cells(self, value: Any) -> list[Any]:
        """Those of its single values that `domain` describes."""
        return []

    def with_cells(self, value: Any, cells: list[Any]) -> Any:
        return value

    def sequences(self, value: Any) -> Sequence[Any]:
        """The pieces whose length `free_extent` describes."""
        return ()

    def with_sequences(self, sequences: list[Any]) -> Any:
        raise NotImplementedError

    def parts(self, value: Any, scope: Values) -> Iterable[Part]:
        return ()

    def with_part(self, value: Any, index: int, values: Values) -> Any:
        raise NotImplementedError

    def with_blocks(self, blocks: tuple[Block, ...]) -> Field:
        return self

    def cut(self, value: Any, cut: Cut, scope: Values) -> Any:
        """The value, made to fit the smaller sizes and bounds of `scope`."""
        return value

    def recounted(self, values: Values, cut: Cut, scope: Values) -> Values:
        """New values for fields of its block, where a cut changes a count that is written before it."""
        return {}

    # What follows from the above

    @property
    def length_key(self) -> str:
        return f"{self.name}.length"

    @property
    def count_key(self) -> str:
        """The name of its count, if the text leaves that out. See `Block`."""
        return count_key(self.name)

    def axes(self) -> list[Expression]:
        return [extent.size for extent in self.extents() if extent.is_axis]

    def inner_types(self) -> dict[str, ValueType]:
        """What the names inside it mean after it. After a repeat, each is the list of its values."""
        found: dict[str, ValueType] = {}
        for block in self.blocks():
            for name, inner in block.types().items():
                outside = replace(
                    inner, depth=inner.depth + len(self.axes()), within=(self.name, *inner.within)
                )
                found[name] = found.get(name, outside).union(outside)
        return found

    def size_fault(self, size: int, noun: str, expected: Expression, scope: Values) -> Fault | None:
        wanted = evaluate(expected, scope)
        return None if size == wanted else Fault(f"{self.name} has {size} {noun}, but needs {shown(wanted)}")


@dataclass(frozen=True)
class Scalar(Field):
    """One token. A list can hold these."""

    @abstractmethod
    def domain(self) -> Domain: ...

    @abstractmethod
    def read_many(self, cursor: Cursor, count: int, what: str) -> list[Any]: ...

    def write_many(self, values: Iterable[Any]) -> Iterable[str]:
        return map(str, values)

    def misfit(self, values: list[Any], scope: Values) -> tuple[int, str] | None:
        """The position of the first value that is not allowed, and what to say of it."""
        return self.domain().misfit(values, scope)

    def cut_many(self, values: list[Any], cut: Cut, scope: Values) -> list[Any]:
        return cut.clamped(values, self.domain().range, scope)

    def read(self, cursor: Cursor, scope: Values) -> Any:
        return self.read_many(cursor, 1, self.name)[0]

    def write(self, value: Any) -> Iterable[str]:
        return self.write_many((value,))

    def fault(self, value: Any, scope: Values) -> Fault | None:
        found = self.misfit([value], scope)
        return Fault(f"{self.name} {found[1]}") if found else None

    def build(self, builder: Builder) -> None:
        builder.add_single(self)

    def cells(self, value: Any) -> list[Any]:
        return [value]

    def with_cells(self, value: Any, cells: list[Any]) -> Any:
        return cells[0]

    def cut(self, value: Any, cut: Cut, scope: Values) -> Any:
        return self.cut_many([value], cut, scope)[0]
