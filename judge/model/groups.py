"""Subtasks, and how their tests add up to a score."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from judge.fields.block import Spec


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
    test_points: tuple[float, ...] = ()  # in test order, where the tests of a sum are not worth the same
    patterns: tuple[str, ...] = ()  # a test whose name matches one is in the group


@dataclass(frozen=True, slots=True)
class Grader:
    """How the legacy package format combines the tests and subfolders of one folder."""

    score_mode: str = "sum"  # or "avg", "min", "max"
    verdict_mode: str = "worst_error"  # or "first_error", "always_accept"
    accept_if_any_accepted: bool = False
    ignore_sample: bool = False
    stop_on_reject: bool = True
    accept_score: float = 1
    reject_score: float = 0


@dataclass(frozen=True, slots=True)
class Scoring:
    """A package's way to a score. With `graders` it is the legacy way, and only `total`'s points count."""

    total: Group  # combines the problem's groups, or its secret tests if it has no groups
    graders: Mapping[str, Grader] = field(default_factory=dict)  # by folder under data/; "" is data/ itself
