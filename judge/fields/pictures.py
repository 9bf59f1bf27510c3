"""Where an input and its answer hold something that a report can draw."""

from dataclasses import replace

from judge.expressions.evaluate import MEMO
from judge.fields.block import Block, Spec
from judge.fields.cursor import Cursor
from judge.fields.grid import Grid
from judge.model.cases import Evidence, FigureSpan, GridSpan
from judge.model.errors import InvalidInputError

_MAX_CASES = 2000


def has_grid(spec: Spec) -> bool:
    """Says whether the input or the output may hold a grid."""
    blocks = [block for block in (spec.input, spec.output) if block]
    while blocks:
        for member in blocks.pop().written:
            if isinstance(member, Grid):
                return True
            blocks += member.blocks()
    return False


def with_spans(evidence: Evidence, spec: Spec, input: bytes, answer: bytes) -> Evidence:
    """Returns the evidence with the places of its pictures, as far as the whole texts can be read."""
    first, second = Cursor(input, "input", defers=True), Cursor(answer, "answer", is_answer=True, defers=True)
    first.for_pictures = second.for_pictures = True
    try:
        values = spec.input.read(first, {MEMO: {}})
        figures = () if first.deferred else tuple(FigureSpan(*each) for each in first.figures[:_MAX_CASES])
        evidence = replace(evidence, input_figures=figures, input_cases=_cases(spec.input, first))
        if spec.output:
            spec.output.read(second, {**values, MEMO: {}})
            evidence = replace(evidence, output_cases=_cases(spec.output, second))
    except InvalidInputError:
        pass
    if "input" in evidence.shortened:
        kept_lines = evidence.input.count("\n")
        figures = tuple(span for span in evidence.input_figures if span.line + span.rows <= kept_lines)
        evidence = replace(evidence, input_figures=figures, input_cases=())
    input_grids, output_grids = (tuple(GridSpan(*each) for each in one.grids) for one in (first, second))
    return replace(evidence, input_grids=input_grids, output_grids=output_grids)


def _cases(block: Block, cursor: Cursor) -> tuple[int, ...]:
    """The rounds of a repeat that follows nothing but single values. After a list, they would be queries."""
    *before, last = block.written
    starts = cursor.round_lines.get(last.name, [])
    if any(member.extents() for member in before) or not 1 < len(starts) <= _MAX_CASES:
        return ()
    return (*starts, len(cursor.lines))
