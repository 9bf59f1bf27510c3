"""The selection that all searches share: the best input so far for each feature that is observed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

Member = TypeVar("Member")
Feature = TypeVar("Feature")
Score = tuple[float, ...]  # higher is better; later numbers break ties


class Corpus(Generic[Member, Feature]):
    """Of two entries with the same score, the earlier one stays."""

    def __init__(
        self, observe: Callable[[Member], Mapping[Feature, Score]], entries: Iterable[Member] = ()
    ) -> None:
        self.best: dict[Feature, Member] = {}
        self.scores: dict[Feature, Score] = {}
        self._observe = observe
        for entry in entries:
            self.add(entry)

    def add(self, entry: Member) -> Mapping[Feature, Score]:
        """Returns the entry's own scores."""
        scores = self._observe(entry)
        for feature, score in scores.items():
            if feature not in self.scores or score > self.scores[feature]:
                self.best[feature], self.scores[feature] = entry, score
        return scores

    def climb(
        self, feature: Feature, near: Callable[[Member], Iterable[Member | None]], steps: int
    ) -> Member:
        """Adds what `near` makes of the feature's best entry, `steps` times over, and returns the best."""
        for _ in range(steps):
            for entry in filter(None, near(self.best[feature])):
                self.add(entry)
        return self.best[feature]
