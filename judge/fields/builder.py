"""What a field may ask for while an input is made. generate/expand implements it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from judge.expressions.terms import Expression, Range, Values
    from judge.fields.base import Field
    from judge.fields.block import Block
    from judge.fields.graph import Graph
    from judge.fields.points import Points


class Builder(Protocol):
    """Follows the recipe's pick for each field. Lock files pin the order of the calls that a kind makes."""

    def size(self, expression: Expression) -> int: ...

    # These add the field's value from its description. The builder may change its cells to meet a rule.

    def add_single(self, member: Field) -> None: ...

    def add_text(self, member: Field) -> None: ...

    def add_list(
        self, member: Field, length: int, distinct: bool, order: str | None, cell_ranges: Range | None
    ) -> None:
        """The ends of `cell_ranges` may have a value for each cell."""

    def add_points(self, points: Points, count: int) -> None: ...

    def add_grid(self, member: Field, rows: int, columns: int) -> None: ...

    def add_column(self, member: Field, rounds: int) -> None: ...

    def add_rounds(self, name: str, block: Block, times: int) -> None: ...

    def add_calls(self, member: Field, times: int) -> None: ...

    # From these a field puts a value together by itself. It then stays as it is.

    def pick(self, member: Field) -> int:
        """One number of its domain, or the position of one symbol."""

    def draw(self, member: Field, count: int) -> list[int]:
        """Many numbers of its domain, in no order."""

    def arrange(self, member: Field, rounds: int, name: str, symbols: list[Any]) -> list[int]:
        """For each round a position in `symbols`, in the field's pattern. Rules call the symbols `name`."""

    def edges(self, graph: Graph, nodes: int, count: int) -> list[list[int]]: ...

    def rounds(self, block: Block, times: int) -> list[Values]: ...

    def add_value(self, name: str, value: Any) -> None: ...
