"""Whole inputs and answers as text: the validator, the reader of the reference's answers, and the writer."""

from __future__ import annotations

from judge.expressions.evaluate import MEMO
from judge.expressions.terms import Values
from judge.fields.block import Block, Spec
from judge.fields.cursor import Cursor
from judge.model.errors import InvalidInputError, ProblemError


class BrokenPromiseError(InvalidInputError):
    """The reference's answer is outside what `output` promises, so the input is invalid."""


class UnreadableOutputError(ProblemError):
    """The answer does not have the shape that `output` describes, so the reference is broken."""


def parse_input(
    spec: Spec, data: bytes, path: str = "input", strict: bool = False, packs: bool = False
) -> Values:
    """Checks layout, bounds and rules. Spacing and blank last lines count only if `strict`.

    With `packs`, the long lists of a large input are read-only, and take little memory.
    """
    cursor = Cursor(data, path, packs=packs)
    values = spec.input.read(cursor, {MEMO: {}})
    used_lines = cursor.line
    cursor.end_file()
    if strict:
        cursor.check_spacing(used_lines, data)
    return values


def tidy(spec: Spec, data: bytes, path: str = "input") -> bytes:
    """Checks an input as `parse_input` does, and gives it the spacing that strict validation demands."""
    cursor = Cursor(data, path, packs=True)
    spec.input.read(cursor, {MEMO: {}})
    used_lines = cursor.line
    cursor.end_file()
    return cursor.tidied_text(used_lines, data)


def parse_output(spec: Spec, input_values: Values, data: bytes, packs: bool = False) -> Values:
    """Reads an answer token by token. Without `output` in the spec, any answer is fine."""
    if spec.output is None:
        return {}
    cursor = Cursor(data, "answer", is_answer=True, defers=True, packs=packs)
    try:
        values = spec.output.read(cursor, {**input_values, MEMO: {}})
        cursor.end_file()
    except InvalidInputError as error:
        hint = 'The answer must have the shape that "output" in problem.yaml describes.'
        raise UnreadableOutputError(error.message, error.location, hint) from None
    if broken := cursor.deferred:
        hint = 'An input is invalid if its answer is outside "output" in problem.yaml.'
        raise BrokenPromiseError(f"the answer breaks a promise: {broken.message}", broken.location, hint)
    return values


def render(block: Block, values: Values) -> bytes:
    """The text that a program reads: single spaces, and a line feed after every line."""
    return "\n".join([*block.write(values), ""]).encode()


def render_fields(block: Block, fields: Values) -> bytes:
    """`render` for what a setter's Python returns. Raises TypeError or ValueError if it has another form."""
    _check_fields(block, fields)
    return render(block, fields)


def _check_fields(block: Block, values: Values) -> None:
    expected = [member.name for member in block.written]
    if set(values) != set(expected):
        raise ValueError(f"it returns the fields {', '.join(map(str, values))}, not {', '.join(expected)}")
    for member in block.written:
        for part in member.parts(values[member.name], {}):
            _check_fields(part.block, part.values)
