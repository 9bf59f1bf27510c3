"""Where an input and its answer hold something that a report can draw."""

from contextlib import suppress

from judge.expressions.evaluate import MEMO
from judge.fields.block import Spec
from judge.fields.cursor import Cursor
from judge.model.cases import GridSpan
from judge.model.errors import InvalidInputError

Spans = tuple[GridSpan, ...]


def locate_grids(spec: Spec, input: bytes, answer: bytes) -> tuple[Spans, Spans]:
    """As far as they can be read."""
    first, second = Cursor(input, "input", defers=True), Cursor(answer, "answer", is_answer=True, defers=True)
    with suppress(InvalidInputError):
        values = spec.input.read(first, {MEMO: {}})
        if spec.output:
            spec.output.read(second, {**values, MEMO: {}})
    return tuple(GridSpan(*grid) for grid in first.grids), tuple(GridSpan(*grid) for grid in second.grids)
