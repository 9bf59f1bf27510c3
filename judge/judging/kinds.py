"""Telling ordinary inputs from corner cases and large ones, by what each test holds.

Names and recipes say nothing here: a `small-random` test may be a list of one value, and a `rare-path` an
ordinary input. So the tests of any lock, and the teacher's own, are sorted alike.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from judge.expressions.evaluate import bounds, evaluate
from judge.expressions.terms import Values
from judge.fields.base import Field
from judge.fields.block import Block, Spec
from judge.fields.text import parse_input
from judge.judging.judge import Judge
from judge.model.errors import UsageError
from judge.model.problem import InputKind, Problem, Test

_MAX_ORDINARY_BYTES = 1500
_LARGE_NUMBER = 10**5  # its square overflows 32 bits
_MAX_CORNER_SIZE = 2
_ALIKE_SHARE = 0.85  # of a field's values
_MIN_WIDE_RANGE = 10  # the ends of a narrower range are as ordinary as its middle
_ROUND = 100  # chance seldom gives a multiple of it
_MIN_ORDINARY_SHARE = 0.2  # of the tests
_FEW_ANSWERS = 5  # among so few, as with YES and NO, no answer is the exception
_MIN_REPEATS = 3  # of an answer in words, such as IMPOSSIBLE
_NOTHING = re.compile(rb"(?:(?:-1|0|0\.0+|\[\])(?:\s+|$)){0,3}")
_WORDS = re.compile(rb"[^0-9]{1,40}")


class _Trait(NamedTuple):
    """One way in which a test is not ordinary."""

    kind: InputKind
    what: str
    field: str = ""


_LONG_INPUT = _Trait(InputKind.LARGE, "a long input")
_SPECIAL_ANSWER = _Trait(InputKind.CORNER, "an answer that says there is none")


@dataclass(slots=True)
class _Column:
    """What one field holds, in all rounds of an input."""

    cells: list[Any] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    are_special: list[bool] = field(default_factory=list)  # for single numbers


def with_kinds(judge: Judge, problem: Problem, tests: Sequence[Test]) -> tuple[Test, ...]:
    assert problem.spec
    return sorted_into_kinds(problem.spec, tests, judge.store.get)


def sorted_into_kinds(spec: Spec, tests: Sequence[Test], read: Callable[[str], bytes]) -> tuple[Test, ...]:
    """Returns the tests, each with its kind. `read` gives the data that has a digest."""
    inputs = [test for test in tests if not test.is_unit_test]
    special = _special_answers(inputs, read)
    traits = {test.name: set(_traits(spec, test, read)) for test in inputs}
    for test in inputs:
        if test.answer in special:
            traits[test.name].add(_SPECIAL_ANSWER)
    # What most of a problem's inputs have is ordinary for that problem, as a grid of two columns may be.
    while sum(not own for own in traits.values()) < _MIN_ORDINARY_SHARE * len(inputs):
        counts = Counter(trait for own in traits.values() for trait in own)
        commonest = max(sorted(counts), key=lambda trait: (trait != _LONG_INPUT, counts[trait]))
        traits = {name: own - {commonest} for name, own in traits.items()}
    return tuple(
        replace(test, kind=InputKind.UNIT if test.is_unit_test else _kind(traits[test.name]))
        for test in tests
    )


def _kind(traits: set[_Trait]) -> InputKind:
    if _SPECIAL_ANSWER in traits:  # to forget IMPOSSIBLE is one corner case, at any size
        return InputKind.CORNER
    if any(trait.kind is InputKind.LARGE for trait in traits):
        return InputKind.LARGE
    return InputKind.CORNER if traits else InputKind.ORDINARY


def _special_answers(tests: Sequence[Test], read: Callable[[str], bytes]) -> set[str]:
    counts = Counter(test.answer for test in tests)
    if len(counts) <= _FEW_ANSWERS:
        return set()
    found = set()
    for answer, count in counts.items():
        text = read(answer).strip()
        if _NOTHING.fullmatch(text) or (count >= _MIN_REPEATS and _WORDS.fullmatch(text)):
            found.add(answer)
    return found


def _traits(spec: Spec, test: Test, read: Callable[[str], bytes]) -> Iterator[_Trait]:
    if test.input_bytes > _MAX_ORDINARY_BYTES:
        yield _LONG_INPUT
        return
    columns: defaultdict[str, _Column] = defaultdict(_Column)
    try:
        _gather(spec.input, parse_input(spec, read(test.input)), {}, columns)
    except UsageError:  # a stored test may be calls, or a command line, that `input` does not describe
        return
    for name, column in columns.items():
        cells = column.cells
        if any(not isinstance(cell, str) and abs(cell) >= _LARGE_NUMBER for cell in cells):
            yield _Trait(InputKind.LARGE, "a large number", name)
        if column.sizes and min(column.sizes) <= _MAX_CORNER_SIZE:
            yield _Trait(InputKind.CORNER, "a tiny size", name)
        if column.sizes and len(cells) == 1:  # a corner even where thin grids are common
            yield _Trait(InputKind.CORNER, "a single value", name)
        if len(cells) > 1 and max(Counter(cells).values()) >= _ALIKE_SHARE * len(cells):
            yield _Trait(InputKind.CORNER, "values that are nearly all alike", name)
        if column.are_special and all(column.are_special):
            yield _Trait(InputKind.CORNER, "a number that is round or at a bound", name)


def _gather(block: Block, values: Values, scope: Values, columns: defaultdict[str, _Column]) -> None:
    for member in block.fields:
        value = scope[member.name] = values[member.name]
        column = columns[member.name]
        column.cells += member.cells(value)
        # One case in a file of cases is as ordinary as several. One row of a table is not.
        if all(inner.is_table for inner in member.blocks()):
            column.sizes += [evaluate(extent.size, scope) for extent in member.extents()]
        if not member.extents():
            column.sizes += map(len, member.sequences(value))
        if member not in block.sizes and not member.family() and not member.blocks():
            column.are_special.append(_is_special(member, value, scope))
        for part in member.parts(value, scope):
            _gather(part.block, part.values, part.scope, columns)


def _is_special(member: Field, value: object, scope: Values) -> bool:
    domain = member.domain()
    if not (domain and domain.range):
        return False
    low, high = bounds(domain.range, scope)
    if high - low >= _MIN_WIDE_RANGE**2 and value in (low + 1, low + 2):  # as 2 and 3 are among primes
        return True
    if high - low >= _MIN_WIDE_RANGE * _ROUND and isinstance(value, int) and value % _ROUND == 0:
        return True  # as 1900 and 2000 are among years
    return high - low >= _MIN_WIDE_RANGE and value in (low, high, 0)
