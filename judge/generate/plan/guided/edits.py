"""Small random changes to a finished input. They favour the ties and near misses that chance seldom makes."""

import re
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from judge.expressions.terms import Values
from judge.fields.block import Spec, violation
from judge.fields.text import parse_input
from judge.generate.dice import Dice
from judge.generate.expand.scripts import repaired_text
from judge.generate.plan.candidates import Candidate
from judge.generate.plan.guided.literals import Literals
from judge.generate.plan.guided.places import Place, checked_text, places
from judge.generate.plan.guided.words import fitting, reworded, slipped
from judge.generate.plan.notable_numbers import NOTABLE, notable_number

_INTEGER = re.compile(rb"(?<!\S)-?[0-9]{1,40}(?!\S)")
_MAX_GAP_BY_CHANCE = 4
_PARENTS_KEPT = 200  # a few parents have most of the children
_MAX_ANSWER_BYTES = 200  # whose numbers may go back into the input


class Editor:
    def __init__(self, spec: Spec, literals: Literals, dice: Dice) -> None:
        self.literals, self.dice = literals, dice
        self.whole_input = spec.input
        self.has_texts = any(member.free_extent() for member in spec.input.all_fields())
        self.spec = replace(spec, input=replace(spec.input, scripts=()))  # rules.py sees only the result
        self._places = lru_cache(_PARENTS_KEPT)(lambda data: places(self.spec, parse_input(self.spec, data)))

    def edited(self, parent: Candidate) -> bytes:
        """With a few changes. It fits the spec, or is empty."""
        data, edits = parent.data, self.dice.choice((1, 1, 2, 3, 5))
        if self.has_texts and self.dice.chance(0.3):
            data, edits = reworded(self.spec, data, self.literals.words, self.dice), edits // 3
        misses = [pair for pair in parent.trace.near_misses if abs(pair[0] - pair[1]) > _MAX_GAP_BY_CHANCE]
        if misses and self.dice.chance(0.25):
            data, edits = self._closing(data, *self.dice.choice(misses)) or data, edits // 3
        for _ in range(edits):
            fields: dict[str, list[Place]] = {}
            for place in self._places(data):
                if place.cells or _has_edges(place) or _has_rounds(place):
                    fields.setdefault(place.member.name, []).append(place)
            if fields:
                place = self.dice.choice(self.dice.choice(list(fields.values())))
                numbers = _INTEGER.findall(b" ".join((data, parent.answer[:_MAX_ANSWER_BYTES])))
                data = checked_text(self.spec, partial(self._edit, place, list(map(int, numbers)))) or data
        if self.whole_input.scripts:
            values = parse_input(self.spec, data)
            if fault := violation(self.whole_input, values):
                return repaired_text(self.whole_input, values, fault)
        return data

    def _closing(self, data: bytes, left: int, right: int) -> bytes:
        """Moves one number by the gap between a comparison's two sides: if possible, one of them."""
        integers = [place for place in self._places(data) if place.integer_ends]
        cells = [(place, position) for place in integers for position in range(len(place.cells))]
        if not cells:
            return b""
        sides = [(place, position) for place, position in cells if place.cells[position] in (left, right)]
        place, position = self.dice.choice(sides or cells)
        old = place.cells[position]
        moves_left = old == left or (old != right and self.dice.chance(0.5))
        gap = right - left if moves_left else left - right
        share = 1 if sides else self.dice.choice((1, 1, 1, 2, 3, self.dice.magnitude(1, abs(gap))))
        number = old + gap // share + self.dice.choice((0, 0, 0, 1, -1))
        return checked_text(self.spec, partial(place.with_cell, position, number))

    def _edit(self, place: Place, numbers: list[int]) -> Values:
        dice, cells = self.dice, list(place.cells)
        if _has_rounds(place):
            return place.put(self._rearranged(list(place.value)))
        if _has_edges(place) and (not cells or dice.chance(0.6)):
            return place.put(self._rewired(place.value))
        words = fitting(self.literals.words, place)
        if words and dice.chance(0.5):
            return place.with_cells(self._with_word(cells, dice.choice(words), place.symbols))
        ends = place.integer_ends
        if ends and ends[1] - ends[0] + 1 == len(cells) > 2 and dice.chance(0.2):
            return place.with_cells([ends[0] + link for link in self._links(len(cells))])
        if place.member.family() in ("points", "polygon") and len(place.value) > 1 and dice.chance(0.3):
            return place.put(self._in_line(list(place.value)))
        if len(cells) > 1 and dice.chance(0.35):
            return place.with_cells(self._rearranged(cells))
        position = dice.choice((0, len(cells) - 1, *dice.integers(0, len(cells) - 1, 4)))
        if place.ends is None:
            return place.with_cell(position, dice.choice(place.symbols or cells))
        low, high = place.ends
        number = max(low, min(high, self._number(place, cells[position], numbers)))
        return place.with_cell(position, type(cells[position])(number))

    def _number(self, place: Place, old: Any, numbers: list[int]) -> Any:
        assert place.ends
        dice, miss = self.dice, self.dice.choice((0, 0, 1, -1))
        first, second = dice.choices(numbers or [0], 2)
        options = [old + dice.choice((1, -1)), old + dice.integer(-4, 4), -old, 2 * old, old // 2, miss]
        options += [dice.choice(place.cells) + miss, first, first + miss, dice.choice(place.ends)]
        options += [first + second + miss, first - second + miss, first * dice.integer(2, 5) + miss]
        if self.literals.numbers:
            constant = dice.choice(self.literals.numbers)
            options += [constant + miss, constant + miss, old - old % constant + miss]
        if place.integer_ends:
            low, high = place.integer_ends
            options += [dice.integer(low, high), dice.magnitude(low, high)]
            if dice.chance(0.1):
                return notable_number(dice.choice(list(NOTABLE)), low, high, dice) or old
        return dice.choice(options)

    def _rearranged(self, items: list[Any]) -> list[Any]:
        """Two swapped, one repeated, or a stretch reversed, rotated or copied."""
        dice = self.dice
        first, last = sorted(dice.sample(range(len(items)), 2))
        stretch = items[first : last + 1]
        match dice.integer(0, 5):
            case 0:
                items[first], items[last] = items[last], items[first]
            case 1:
                items[first + 1] = items[first]
            case 2:
                items[first : last + 1] = stretch[::-1]
            case 3:
                items[first : last + 1] = stretch[1:] + stretch[:1]
            case 4:
                items[first : last + 1] = [dice.choice(stretch)] * len(stretch)
            case _:
                start = dice.integer(0, len(items) - len(stretch))
                items[start : start + len(stretch)] = stretch
        return items

    def _rewired(self, edges: list[list[int]]) -> list[list[int]]:
        dice = self.dice
        index, other = dice.integer(0, len(edges) - 1), dice.choice(edges)
        start, end, *weight = edges[index]
        node = dice.choice(other[:2])
        ends = dice.choice(([end, start], [start, node], [node, end], [other[1], other[0]], other[:2]))
        return [*edges[:index], [*ends, *weight], *edges[index + 1 :]]

    def _in_line(self, points: list[list[Any]]) -> list[list[Any]]:
        """With one point moved onto the line through two others, or to the fourth corner of three."""
        first, second, third = self.dice.choices(points, 3)
        corner = self.dice.choice((second, third))
        moved = [b + c - a for a, b, c in zip(first, second, corner, strict=True)]
        points[self.dice.integer(0, len(points) - 1)] = moved
        return points

    def _with_word(self, cells: list[Any], word: str, symbols: list[str]) -> list[Any]:
        """With a word of the reference, or one that is a slip or two away from it, at an end or inside."""
        dice = self.dice
        letters = list(slipped(word, dice.choice((0, 1, 1, 2)), symbols, dice))
        room = max(0, len(cells) - len(letters))
        start = dice.choice((0, room, dice.integer(0, room)))
        return (cells[:start] + letters + cells[start + len(letters) :])[: len(cells)]

    def _links(self, count: int) -> list[int]:
        """For a list whose values are its own positions: cycles of several lengths, some with tails."""
        dice, links = self.dice, list[int]()
        has_tails = dice.chance(0.7)
        while len(links) < count:
            first = len(links)
            length = dice.integer(1, min(count - first, 2 + count // 2))
            links += [*range(first + 1, first + length), first + dice.integer(0, length - 1) * has_tails]
        names = dice.shuffled(range(count)) if dice.chance(0.7) else list(range(count))
        return [names[link] for _, link in sorted(zip(names, links, strict=True))]


def _has_edges(place: Place) -> bool:
    return place.member.family() in ("tree", "graph") and bool(place.value)


def _has_rounds(place: Place) -> bool:
    return bool(place.member.blocks()) and isinstance(place.value, list) and len(place.value) > 1
