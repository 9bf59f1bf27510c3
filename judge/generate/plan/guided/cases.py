"""Inputs that are nothing but separate cases. One test can hold hundreds of the cases that a search found."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from judge.expressions.terms import Values
from judge.fields.base import Field
from judge.fields.block import Spec
from judge.fields.text import parse_input
from judge.generate.plan.guided.places import checked_text
from judge.generate.plan.parameters import Picks

MAX_BYTES = 6000  # of such a test, whose text goes into the lock file
_LABEL = re.compile(rb"(?mi)^([a-z ]*#|(case|test|scenario|data|set|game|problem)[a-z ]*) ?[0-9]+")


def without_labels(answer: bytes) -> list[bytes]:
    """Its words, less such as `Case #2`."""
    return _LABEL.sub(b"", answer).split()


@dataclass(frozen=True, slots=True)
class Cases:
    spec: Spec
    repeat: Field
    count: Field | None  # unless a last line ends the cases

    @classmethod
    def of(cls, spec: Spec) -> Self | None:
        *before, last = spec.input.fields
        is_repeat = bool(last.blocks()) and last.value_type().depth == 1
        if not is_repeat or len(before) > 1 or before != spec.input.sizes:
            return None
        if before and before[0].name in last.blocks()[0].reads():  # then the rounds are parts of one case
            return None
        return cls(spec, last, before[0] if before else None)

    @property
    def just_one(self) -> Picks:
        return {self.count.name if self.count else self.repeat.length_key: "~1"}

    def joined(self, inputs: Sequence[bytes]) -> tuple[bytes, int]:
        """One input with the cases of as many of these as fit, from the first; and how many that is."""
        rounds = [parse_input(self.spec, data)[self.repeat.name] for data in inputs[: MAX_BYTES // 2]]

        def text(taken: int) -> bytes:
            data = checked_text(
                self.spec, partial(self._values, [one for some in rounds[:taken] for one in some])
            )
            return data if len(data) <= MAX_BYTES else b""

        taken = bisect_left(range(1, len(rounds) + 1), True, key=lambda taken: not text(taken))
        return text(taken) if taken else b"", taken

    def _values(self, rounds: list[Values]) -> Values:
        return {**({self.count.name: len(rounds)} if self.count else {}), self.repeat.name: rounds}
