"""What the reference and its mutants tell of an input."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol

from judge.model.trace import Trace

MAX_TRACED_BYTES = 8000  # of an input


class Answer(NamedTuple):
    text: bytes
    trace: Trace = Trace()  # empty unless the run was traced
    # What such a run usually takes. It is reckoned from counts, not measured, so it is the same everywhere.
    cost_us: int = 20_000


# The answer to each input, or only its text; None for an input that is invalid.
AnswerInputs = Callable[[Sequence[bytes]], Sequence[Answer | bytes | None]]


class Kills(NamedTuple):
    """The mutants that one input tells from the reference, by their numbers."""

    killed: frozenset[int]
    cost_us: int


class Mutants(Protocol):
    @property
    def most_steps(self) -> int:
        """An input on which the reference takes more steps is too much work."""

    def prepare(self) -> None:
        """Starts to build them, and does not wait."""

    def numbers(self) -> list[int]: ...

    def kills(self, inputs: Sequence[bytes], numbers: Collection[int]) -> list[Kills]: ...
