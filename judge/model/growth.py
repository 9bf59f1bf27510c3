"""How a slow program's time grows with its input, beside the reference's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from judge.model.cases import Origin
from judge.model.units import show_ms

_MIN_MEASURABLE_MS = 15  # less than this, beyond a program's start, is mostly noise
_NEAR_A_WHOLE_POWER = 0.35
_MAX_NAMED_FACTOR = 16


@dataclass(frozen=True, slots=True)
class GrowthPoint:
    size: int
    reference_ms: float
    cpu_ms: float | None = None  # None: the program was stopped on a smaller input
    stopped: bool = False  # it had not ended after `cpu_ms`


@dataclass(frozen=True, slots=True)
class Growth:
    size_name: str  # what grows: the names of fields, or "the input"
    points: tuple[GrowthPoint, ...]  # the smallest comes first
    origin: Origin  # of the inputs. No measurement on a hidden test is for a student
    reference_language: str = ""  # its name, if it is not the program's
    unit: str = ""  # of the sizes, if they are not a field's values

    @property
    def decades_ms(self) -> list[int]:
        """Returns the powers of ten that enclose all the times, for a plot's axis."""
        times = [
            max(1, ms) for each in self.points for ms in (each.reference_ms, each.cpu_ms or each.reference_ms)
        ]
        low = math.floor(math.log10(min(times)))
        return [10**power for power in range(low, max(low + 1, math.ceil(math.log10(max(times)))) + 1)]

    def across(self, size: int) -> float:
        """Returns where a size lies between the first and the last, from 0 to 1, on a logarithmic scale."""
        return math.log(size / self.points[0].size) / math.log(self.points[-1].size / self.points[0].size)

    def up(self, ms: float) -> float:
        """As `across`, for a time among the `decades_ms`."""
        low, *_, high = self.decades_ms
        return math.log(max(1, ms) / low) / math.log(high / low)

    @property
    def summary(self) -> str:
        """Says in words what the points show."""
        ran = [point for point in self.points if point.cpu_ms is not None]
        last = ran[-1]
        reference = "the reference" + (f" (in {self.reference_language})" if self.reference_language else "")
        size = f"{last.size:,} {self.unit}".strip()
        took = "is stopped after" if last.stopped else "takes"
        times = (
            f"When {self.size_name} is {size}, the program {took} {show_ms(last.cpu_ms or 0)}, "
            f"and {reference} takes {show_ms(last.reference_ms)}."
        )
        own = _per_doubling([(point.size, point.cpu_ms or 0) for point in ran if not point.stopped])
        theirs = _per_doubling([(point.size, point.reference_ms) for point in self.points])
        if not own:
            return times
        compared = f", and the reference {theirs}" if theirs else ""
        return f"Each time {self.size_name} doubles, the program takes {own}{compared}. {times}"


def _per_doubling(times: Sequence[tuple[int, float]]) -> str:
    """Says how much longer an input of twice the size takes, if the times are long enough to tell."""
    start_ms = min((ms for _, ms in times), default=0)
    measured = [
        (size, ms - start_ms) for size, ms in times if ms - start_ms >= max(_MIN_MEASURABLE_MS, start_ms)
    ]
    if len(measured) < 2:
        return ""
    # The median of the slopes between all pairs passes over a run that the machine disturbed.
    slopes = sorted(
        math.log(large_ms / small_ms) / math.log(large / small)
        for (small, small_ms), (large, large_ms) in combinations(measured, 2)
    )
    power = (slopes[len(slopes) // 2] + slopes[(len(slopes) - 1) // 2]) / 2
    if abs(power - round(power)) < _NEAR_A_WHOLE_POWER:
        power = round(power)
    factor = round(2 ** min(power, 10))
    if factor < 2:
        return ""
    if factor > _MAX_NAMED_FACTOR:
        return "many times as long"
    return "about twice as long" if factor == 2 else f"about {factor} times as long"
