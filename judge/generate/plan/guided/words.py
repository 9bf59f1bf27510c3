"""Texts that chance never spells: the reference's own words, and texts that are a slip away from another."""

from collections.abc import Sequence
from functools import partial

from judge.fields.block import Spec
from judge.fields.text import parse_input
from judge.generate.dice import Dice
from judge.generate.plan.guided.places import Place, checked_text, places


def fitting(words: Sequence[str], place: Place) -> list[str]:
    return [word for word in words if set(word) <= set(place.symbols)]


def slipped(word: str, slips: int, symbols: Sequence[str], dice: Dice) -> str:
    """Each slip swaps two letters, or drops, adds or changes one."""
    letters = list(word)
    for _ in range(slips):
        at = dice.integer(0, max(0, len(letters) - 1))
        pair, stranger = letters[at : at + 2], dice.choice(symbols)
        letters[at : at + 2] = dice.choice((pair[::-1], pair[1:], [stranger, *pair], [stranger, *pair[1:]]))
    return "".join(letters)


def reworded(spec: Spec, data: bytes, words: Sequence[str], dice: Dice) -> bytes:
    """With many texts of each field taken from `words`, or else from each other. Their lengths change."""
    for name in dict.fromkeys(place.member.name for place in _texts(places(spec, parse_input(spec, data)))):
        for share in (dice.choice((0.3, 0.6, 0.9)), 0.15):  # fewer, if a rule such as `distinct` objects
            values = parse_input(spec, data)
            texts = _texts(places(spec, values))
            own = [place for place in texts if place.member.name == name]
            others = [piece for place in texts for piece in place.member.sequences(place.value)]
            vocabulary = fitting(words, own[0]) or fitting(others, own[0])
            few = dice.choices(vocabulary, dice.integer(2, 8))
            for place in own:
                pieces = [
                    _near(few, place.symbols, dice) if len(others) == 1 or dice.chance(share) else piece
                    for piece in place.member.sequences(place.value)
                ]
                place.holder[name] = place.member.with_sequences(pieces)
            if changed := checked_text(spec, partial(dict, values)):
                data = changed
                break
    return data


def _texts(found: list[Place]) -> list[Place]:
    return [place for place in found if place.symbols and place.member.sequences(place.value)]


def _near(words: Sequence[str], symbols: Sequence[str], dice: Dice) -> str:
    """Mostly one of the words; else one with slips, within other letters, or joined to another."""
    word = slipped(dice.choice(words), dice.choice((0, 0, 0, 0, 0, 1, 1, 2)), symbols, dice)
    if dice.chance(0.8):
        return word
    before, after = (dice.choice(("", dice.choice(symbols), dice.choice(words))) for _ in range(2))
    return before + word + after
