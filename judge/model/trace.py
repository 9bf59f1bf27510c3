"""What probes saw of one run of a program."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

Branch = tuple[int, ...]  # a place in a program's source, and something that happened there


class Measure(StrEnum):
    """All are logarithms, so that measures of different places can be added."""

    COUNT = "count"  # of one outcome of a condition, in half bits
    MAGNITUDE = "magnitude"  # of the largest value that a variable was given, in half bits
    SHARED_BITS = "shared bits"  # the leading bits that two different sides of a comparison had in common
    NEARNESS = "nearness"  # of those sides: 64, less the bits of their difference


class Gauge(NamedTuple):
    """One thing that is measured, at one place."""

    measure: Measure
    place: tuple[int, ...]


class Trace(NamedTuple):
    branches: tuple[Branch, ...] = ()
    steps: int = 0  # how often the run passed a probe
    readings: Mapping[Gauge, int] = MappingProxyType({})
    near_misses: tuple[tuple[int, int], ...] = ()  # the two sides of each comparison, where they came closest
