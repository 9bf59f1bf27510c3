"""What the reference tells of an input."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.model.program import Branch

MAX_TRACED_BYTES = 8000  # of an input


class Answer(NamedTuple):
    text: bytes
    branches: tuple[Branch, ...] = ()  # if the run was traced
    # What such a run usually takes. It is reckoned from counts, not measured, so it is the same everywhere.
    cost_us: int = 20_000
    steps: int = 0  # how often a traced run passed a probe


# The answer to each input, or only its text; None for an input that is invalid.
AnswerInputs = Callable[[Sequence[bytes]], Sequence[Answer | bytes | None]]
