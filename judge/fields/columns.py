"""Reading, checking and writing many rounds a column at a time, which is several times quicker."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import repeat
from operator import itemgetter, le
from typing import TYPE_CHECKING, Any

from judge.expressions.evaluate import EvaluationError, evaluate
from judge.expressions.functions import FUNCTIONS
from judge.expressions.terms import Call, Name, Range, Term, Values, names
from judge.fields.base import Field, Scalar
from judge.fields.cursor import decoded, plain_integers
from judge.fields.number import Integer
from judge.fields.word import Choice, String
from judge.model.packed import CHUNK_LENGTH, Packed

if TYPE_CHECKING:
    from judge.fields.block import Block

MIN_ROUNDS = 50
Columns = Mapping[str, "list[Any]"]


class RoundsOnDemand(Packed):
    """Rounds that were built in another form. Their dictionaries are made only if they are asked for."""

    def __init__(self, count: int, rounds_in: Callable[[slice], list[Values]]) -> None:
        """`rounds_in` is no method, since a cycle would keep a large table alive until it is collected."""
        spans = [slice(start, min(count, start + CHUNK_LENGTH)) for start in range(0, count, CHUNK_LENGTH)]
        super().__init__(spans, (span.stop - span.start for span in spans), rounds_in)

    def alike(self, values: Iterable[Any]) -> list[Any]:
        return list(values)


class Table(RoundsOnDemand):
    """Rounds that are held as a list for each field."""

    def __init__(self, columns: Columns, count: int) -> None:
        super().__init__(count, lambda span: rounds_of({name: columns[name][span] for name in columns}))
        self.columns = columns

    def column(self, name: str) -> list[Any] | None:
        return self.columns.get(name)


class Mixture(RoundsOnDemand):
    """Lines of several forms. `picked` has the number of each line's form, and `groups` each form's lines."""

    def __init__(self, picked: list[int], groups: list[list[Values]]) -> None:
        lines = cache(lambda: list(interleaved(picked, groups)))
        super().__init__(len(picked), lambda span: lines()[span])
        self.picked, self.groups = picked, groups


def interleaved(picked: list[int], groups: Iterable[Iterable[Any]]) -> Iterable[Any]:
    """Yields the next item of each picked group in turn."""
    iterators = [iter(group) for group in groups]
    return map(next, map(iterators.__getitem__, picked))


def rounds_of(columns: Columns) -> list[Values]:
    first, *others = columns
    rounds = [{first: cell} for cell in columns[first]]
    for name in others:  # a column at a time is twice as quick as a round at a time
        for values, cell in zip(rounds, columns[name]):
            values[name] = cell
    return rounds


def _column(rounds: list[Values] | Table, name: str) -> list[Any]:
    return rounds.columns[name] if isinstance(rounds, Table) else list(map(itemgetter(name), rounds))


def read_columns(block: Block, lines: list[list[bytes]]) -> Table | None:
    """Returns the rounds in these lines of tokens, unchecked. None unless all are integers and words."""
    if len(block.items) != 1 or block.counts:
        return None
    members = block.written
    if not isinstance(members[0], Scalar):
        mixture = members[0].read_lines(lines)
        return None if mixture is None else Table({members[0].name: mixture}, len(lines))
    if set(map(len, lines)) != {len(members)}:
        return None
    columns: dict[str, list[Any]] = {}
    for member, tokens in zip(members, zip(*lines)):
        if isinstance(member, Choice) or (type(member) is String and b"".join(tokens).isascii()):
            columns[member.name] = list(map(decoded, tokens))
        elif isinstance(member, Integer) and (numbers := plain_integers(tokens)):
            columns[member.name] = numbers
        else:
            return None
    return Table(columns, len(lines))


class _NotPlainError(Exception):
    """The term reads a list, so each round must be worked out in full."""


def surely_valid(block: Block, rounds: list[Values] | Table, scope: Values, first: int = 0) -> bool:
    """False if a round may be invalid, or this way cannot tell. `first` is the first round's number."""
    if block.counts:
        return False
    try:
        columns = {one.name: _column(rounds, one.name) for one in block.fields}
        if block.index:
            columns[block.index.name] = list(range(first, first + len(rounds)))
        for member in block.fields:
            column, domain = columns[member.name], member.domain()
            if not isinstance(member, Scalar):
                if block.index or not (block.is_table and member.all_valid(column, scope)):
                    return False
            elif domain and domain.range:
                if not _is_within(column, domain.range, columns, scope):
                    return False
            elif not _is_one_token(member, block) or member.misfit(column, scope):
                return False
        return all(
            names(rule) & columns.keys() and all(_each(rule.term, columns, scope)) for rule in block.require
        )
    except (_NotPlainError, EvaluationError, ArithmeticError, LookupError, TypeError, ValueError):
        return False


def _is_one_token(member: Field, block: Block) -> bool:
    """Says no for a line of text, and for a word whose length differs with the round."""
    return not member.free_extent() or (type(member) is String and block.is_table)


def _is_within(column: list[Any], limits: Range, columns: Columns, scope: Values) -> bool:
    lowest = column if names(limits.low) & columns.keys() else [min(column)]
    highest = column if names(limits.high) & columns.keys() else [max(column)]
    low, high = (_each(end.term, columns, scope) for end in (limits.low, limits.high))
    return all(map(le, low, lowest)) and all(map(le, highest, high))


def _each(term: Term, columns: Columns, scope: Values) -> Iterable[Any]:
    """Its value in each round. Endless if it is the same in all."""
    if isinstance(term, Name) and term.name in columns:
        if isinstance(columns[term.name][0], (list, dict)):
            raise _NotPlainError
        return columns[term.name]
    if isinstance(term, Call) and names(term) & columns.keys():
        return map(FUNCTIONS[term.function].value, *(_each(part, columns, scope) for part in term.operands))
    value = evaluate(term, scope)
    if isinstance(value, (list, Packed)):
        raise _NotPlainError
    return repeat(value)


def written_lines(block: Block, rounds: list[Values]) -> Iterable[str] | None:
    """One for each round. None if a round is not one line of numbers and words."""
    text = written_text(block, rounds)
    return text.split("\n") if text else None


def written_text(block: Block, rounds: list[Values] | Table) -> str:
    """The same lines as one text, or nothing. One call of `%` is twice as quick as one for each line."""
    if len(block.items) != 1 or not all(_is_one_token(member, block) for member in block.written):
        return ""
    width = len(block.written)
    cells: list[Any] = [None] * (width * len(rounds))
    for place, member in enumerate(block.written):
        column = _column(rounds, member.name)
        if isinstance(member, String) and not all(column):  # an empty word takes no space either
            return ""
        if isinstance(member, (Integer, String)):
            cells[place::width] = column
        elif isinstance(member, Scalar):
            cells[place::width] = member.write_many(column)
        elif (lines := member.lines_of(column)) is not None:
            cells[place::width] = lines
        else:
            return ""
    return "\n".join([" ".join(["%s"] * width)] * len(rounds)) % tuple(cells)
