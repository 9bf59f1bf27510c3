"""What a run may consume, what it did consume, and how it is contained."""

from dataclasses import dataclass, replace
from enum import StrEnum

KIB = 1024
MIB = 1024 * KIB
GIB = 1024 * MIB


class WarmMode(StrEnum):
    """How a runtime that has started once serves many runs."""

    FORK = "fork"  # it forks a fresh process for each
    REUSE = "reuse"  # it does them itself, one after another


class Isolation(StrEnum):
    """Strongest first."""

    NAMESPACES = "namespaces"
    LANDLOCK = "landlock"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Limits:
    cpu_ms: float
    memory_bytes: int
    output_bytes: int = 16 * MIB
    processes: int = 1  # 1 forbids fork; threads are always allowed
    idle_ms: float = 0  # wall time allowed on top of `cpu_ms`; 0 picks a default

    @property
    def wall_ms(self) -> float:
        return self.cpu_ms + (self.idle_ms or max(1000, self.cpu_ms / 2))


@dataclass(frozen=True, slots=True)
class Allowance:
    """What a language gets on top of a problem's limits."""

    time_factor: float = 1
    extra_ms: float = 0
    extra_bytes: int = 0

    def apply(self, limits: Limits) -> Limits:
        return replace(
            limits,
            cpu_ms=limits.cpu_ms * self.time_factor + self.extra_ms,
            memory_bytes=limits.memory_bytes + self.extra_bytes,
        )


@dataclass(frozen=True, slots=True)
class Usage:
    """What one run consumed, as the kernel accounted it."""

    cpu_ms: float = 0
    wall_ms: float = 0
    peak_bytes: int = 0
