"""Observers describe a run as features with scores. Every search moves towards the higher scores."""

import re

from judge.generate.corpus import Score
from judge.model.limits import Usage

LARGEST_ANSWER, SMALLEST_ANSWER, MOST_WORK = "largest-answer", "smallest-answer", "most-work"
LARGEST_VALUES = "largest-values"  # of a program's variables
_NUMBER = re.compile(rb"(?<!\S)-?[0-9]{1,40}(?:\.[0-9]{1,40})?(?!\S)")
_MAX_READ_BYTES = 20_000


def observe_answer(answer: bytes) -> dict[str, Score]:
    """Says how far the answer's numbers go in each direction. An answer without numbers has no features."""
    numbers = [float(token) for token in _NUMBER.findall(answer[:_MAX_READ_BYTES])]
    if not numbers:
        return {}
    return {LARGEST_ANSWER: (max(numbers), sum(numbers)), SMALLEST_ANSWER: (-min(numbers), -sum(numbers))}


def observe_steps(steps: int) -> dict[str, Score]:
    """Steps are counted by probes, so unlike times they are the same on every machine."""
    return {MOST_WORK: (steps,)} if steps else {}


def observe_usage(usage: Usage) -> dict[str, Score]:
    return {"time": (usage.cpu_ms,), "memory": (usage.peak_bytes,)}
