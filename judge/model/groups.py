"""Subtasks, and how their tests add up to a score."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from judge.model.fields import Spec


class Aggregation(StrEnum):
    PASS_FAIL = "pass-fail"
    SUM = "sum"
    MIN = "min"


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    points: float | None  # None: the checker's scores are unbounded
    aggregation: Aggregation = Aggregation.PASS_FAIL
    needs: tuple[str, ...] = ()  # earlier groups that must pass
    spec: Spec | None = None  # the problem's spec with narrower bounds; any test that fits is in the group
