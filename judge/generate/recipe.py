"""A recipe: the few words and numbers from which one input is built."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any

from judge.expressions.terms import Expression

MAX_VALUES = 5_000_000  # in one input, whatever the spec allows


@dataclass(frozen=True, slots=True)
class Pattern:
    """How a list, grid, string or graph is filled. Spelt `snake/min/max/30`, less any trailing defaults."""

    shape: str = "noise"
    background: str = "any"  # the distribution of the background
    foreground: str = "any"  # the distribution of what the shape draws on it
    density: int = 50  # the foreground's share in percent, where the shape leaves a choice
    placing: str = "any"  # where outliers and counted symbols go; how a graph's nodes are numbered
    outlier: str = "any"  # the distribution of a few odd cells
    outliers: int = 0

    def __str__(self) -> str:
        parts = list(_parts_of(self))
        while len(parts) > 1 and parts[-1] == _DEFAULTS[len(parts) - 1]:
            parts.pop()
        return "/".join(map(str, parts))

    @staticmethod
    def parse(text: str) -> Pattern:
        parts: list[Any] = [int(part) if part.isdecimal() else part for part in text.split("/")]
        if list(map(type, parts)) != list(map(type, _DEFAULTS))[: len(parts)]:
            raise UnknownPickError(text)
        return Pattern(*parts)


_parts_of = attrgetter(*(one.name for one in fields(Pattern)))
_DEFAULTS = _parts_of(Pattern())


@dataclass(frozen=True, slots=True)
class Recipe:
    """An input of the spec's own making.

    `picks` says, by field name, how a number is picked (`max`, `~20`) or a collection filled (a Pattern).
    Where rules tie numbers together, the earlier pick gets its way.
    A small input that the guided search made by edits has no picks: its recipe is its `text`.
    """

    seed: int
    picks: Mapping[str, str] = field(default_factory=dict)
    edits: tuple[int, ...] = ()  # each seeds one small change to the finished input
    most_values: int = MAX_VALUES
    group: str = ""
    text: str = ""

    def pattern(self, key: str) -> Pattern:
        """A collection's pattern; in a repeat, that of the first round."""
        return Pattern.parse(self.picks.get(key, "noise").split("|")[0])

    def but(self, picks: Mapping[str, str]) -> Recipe:
        """These picks instead, and before all others."""
        return replace(self, picks={**picks, **self.picks, **picks})


@dataclass(frozen=True, slots=True)
class GeneratorCall:
    """An input that a function of the problem's generators.py makes."""

    generator: str
    seed: int
    arguments: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Generated:
    """A generated test."""

    name: str  # "generated/max-snake"
    data: bytes
    source: Recipe | GeneratorCall


class DeadEndError(Exception):
    """This attempt led to no valid input."""

    def __init__(self, reason: str, rule: Expression | None = None) -> None:
        super().__init__(reason)
        self.rule = rule


class UnknownPickError(Exception):
    """A word of a recipe means nothing for its field, as when a locked list has since become a tree."""
