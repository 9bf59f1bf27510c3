"""Checking text against a field's `pattern`, in linear time.

`re` backtracks, so a pattern such as `([a-z]+ ?)+` would never finish on a text that nearly matches.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

END = 1  # the state after the last character


@dataclass(frozen=True)
class Matcher:
    """The automaton of `patterns.py` as plain data, which an exported validator can carry."""

    start: int  # a set of states, one bit to a state
    takes: tuple[str, ...]  # by state: its characters
    follows: tuple[int, ...]  # and the states that may come after it

    @cached_property
    def _steps(self) -> dict[tuple[int, str], int]:
        return {}

    def after(self, states: int, char: str) -> int:
        found = 0
        for state in members(states):
            if char in self.takes[state]:
                found |= self.follows[state]
        return found

    def matches(self, text: str) -> bool:
        states, steps = self.start, self._steps
        for char in text:
            key = states, char
            if key not in steps:
                steps[key] = self.after(*key)
            states = steps[key]
        return bool(states & END)


def members(states: int) -> list[int]:
    return [state for state in range(states.bit_length()) if states >> state & 1]
