"""The calls that a generated test makes on one object. `class` in problem.yaml stands for such a field."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from judge.fields.base import Extent, Family
from judge.fields.repeat import Repeat

if TYPE_CHECKING:
    from judge.fields.builder import Builder

# A class's input is this word, the constructor's fields, the number of calls, and a line for each call.
FIRST_LINE = "new"
# The names of the fields. A group's bounds may use the first two.
CALL_COUNT, METHODS, METHOD, SEQUENCE = "calls", "methods", "methods_name", "call_sequence"


@dataclass(frozen=True)
class CallSequence(Repeat):
    """Each round is one choice: a method's name, and its arguments. Only their order is made differently."""

    def extents(self) -> tuple[Extent, ...]:
        return (Extent(self.times, "length"),)

    def family(self) -> Family:
        return "calls"

    def build(self, builder: Builder) -> None:
        builder.add_calls(self, builder.size(self.times))
