"""Shrinking a number or a word wherever it stands, since a fault may need two rounds to name the same one."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from judge.expressions.terms import Values
from judge.fields.base import Field
from judge.fields.block import Block
from judge.generate.shrink.values import Scale

_MAX_VALUES = 200  # a larger input is not near its smallest yet


def shrink_twins(block: Block, current: Callable[[], Values], offer: Callable[[Values], bool]) -> None:
    found = list(islice(_values(block, current(), {}), _MAX_VALUES + 1))
    if len(found) > _MAX_VALUES:
        return
    counts = Counter(value for value, _ in found)

    def offer_in_place_of(old: Any, new: Any) -> bool:
        return offer(_replaced(block, current(), old, new))

    for value, scale in dict(found).items():
        if counts[value] > 1:
            _shrink(value, scale, offer_in_place_of)


def _shrink(value: int | str, scale: Scale, offer_in_place_of: Callable[[Any, Any], bool]) -> None:
    def works(new: Any) -> bool:
        nonlocal value
        if not offer_in_place_of(value, new):
            return False
        value = new
        return True

    if isinstance(value, int):
        scale.lower(value, works)
    while isinstance(value, str) and any(map(works, _simpler_words(value, scale.simplest))):
        pass


def _own_values(block: Block, member: Field, value: Any) -> list[Any]:
    """Its words or its integers. None of a size, or of a constant such as the type of a query."""
    if member.free_extent():
        return list(member.sequences(value))
    domain = member.domain()
    if member in block.sizes or not (domain and domain.range) or domain.decimals is not None:
        return []
    return [] if domain.range.low.term == domain.range.high.term else member.cells(value)


def _values(block: Block, values: Values, outer: Values) -> Iterator[tuple[Any, Scale]]:
    scope = outer | values
    for member in block.fields:
        value, domain = values[member.name], member.domain()
        if member.blocks():
            for part in member.parts(value, scope):
                yield from _values(part.block, part.values, part.scope)
        elif domain and (own := _own_values(block, member, value)):
            scale = Scale(domain, scope)
            yield from ((one, scale) for one in own)


def _replaced(block: Block, values: Values, old: Any, new: Any) -> Values:
    result = dict(values)
    for member in block.fields:
        value = values[member.name]
        if member.blocks():
            for index, part in enumerate(member.parts(values[member.name], {})):
                value = member.with_part(value, index, _replaced(part.block, part.values, old, new))
        elif old in (own := _own_values(block, member, value)):
            own = [new if one == old else one for one in own]
            value = member.with_sequences(own) if member.free_extent() else member.with_cells(value, own)
        result[member.name] = value
    return result


def _simpler_words(word: str, simplest: str) -> Iterator[str]:
    shorter = [word[:1], word[: len(word) // 2], word[1:], word[:-1]]
    plainer = [word.replace(char, simplest) for char in dict.fromkeys(word)]
    return (one for one in (*shorter, *plainer) if one != word)
