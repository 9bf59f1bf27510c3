"""The best input so far for each feature. An objective maps a run to its features and their scores."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

Member = TypeVar("Member")
Feature = TypeVar("Feature")
Score = tuple[float, ...]  # higher is better; later numbers break ties

LARGEST_ANSWER, SMALLEST_ANSWER = "largest-answer", "smallest-answer"
_NUMBER = re.compile(rb"(?<!\S)-?[0-9]{1,40}(?:\.[0-9]{1,40})?(?!\S)")
_MAX_READ_BYTES = 20_000


class Corpus(Generic[Member, Feature]):
    """Of two entries with the same score, the earlier one stays."""

    def __init__(
        self, objective: Callable[[Member], Mapping[Feature, Score]], entries: Iterable[Member] = ()
    ) -> None:
        self.best: dict[Feature, Member] = {}
        self.scores: dict[Feature, Score] = {}
        self._objective = objective
        for entry in entries:
            self.add(entry)

    def add(self, entry: Member) -> Mapping[Feature, Score]:
        """Returns the entry's own scores."""
        scores = self._objective(entry)
        for feature, score in scores.items():
            if feature not in self.scores or score > self.scores[feature]:
                self.best[feature], self.scores[feature] = entry, score
        return scores


def answer_objective(answer: bytes) -> dict[str, Score]:
    """How far the answer's numbers go in each direction. An answer without numbers has no features."""
    numbers = [float(token) for token in _NUMBER.findall(answer[:_MAX_READ_BYTES])]
    if not numbers:
        return {}
    return {LARGEST_ANSWER: (max(numbers), sum(numbers)), SMALLEST_ANSWER: (-min(numbers), -sum(numbers))}
