"""What sets one candidate apart from the others, and choosing those that show the most of it."""

import heapq
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement
from math import isqrt

from judge.generate.dice import Dice
from judge.generate.plan.candidates import Candidate

COMMON_SHARE = 0.4  # of the candidates: an answer that more of them get, such as -1 or NO, says little
_MAX_KINDS = 16
_NUMBER = re.compile(rb"-?[0-9]{1,40}")
_MAX_TOKENS = 6  # of an input or an answer, whose relations count
_ENOUGH_HOLDERS = 6  # a candidate is kept only if it has a feature that fewer have had
_REPEATS = 3  # tests that a feature is worth, each a quarter of the one before
_COMMON_DISCOUNT = 4  # behind an answer that most inputs get, a fault seldom shows
_MAX_UNRELATED_BYTES = 40  # up to here, inputs have the same length by chance
_MAX_SPELT_BYTES, _MAX_FORM_BYTES = 120, 12
_DIGITS = re.compile(rb"[0-9]+")
_NOTABLE_DIGITS = {  # by an example of each
    b"0": re.compile(rb"0+"),
    b"05": re.compile(rb"0[0-9]+"),
    b"10": re.compile(rb"10+"),
    b"99": re.compile(rb"99+"),
    b"5005": re.compile(rb"[0-9]+000[0-9]*"),
}
_UNIT = 1 << 24  # weights are integers, so that their sums are the same everywhere


def _answer_kind(answer: bytes) -> tuple[bytes, ...]:
    """Its words, and whether its numbers are negative, zero or positive."""
    tokens = answer[:200].split()[:_MAX_TOKENS]
    return tuple(sorted({re.sub(rb"[0-9.]*[1-9][0-9.]*", b"1", token) for token in tokens}))


def _relations(candidate: Candidate) -> Iterator[Hashable]:
    """How the first numbers of the input and of the answer compare. These need no trace."""
    first = [*candidate.answer[:200].split()[:1], *candidate.data[:400].split()[:_MAX_TOKENS]]
    numbers = [(place, int(token)) for place, token in enumerate(first) if _NUMBER.fullmatch(token)]
    for (place, number), (other_place, other) in combinations(numbers, 2):
        yield "order", place, other_place, max(-2, min(2, number - other))
    for place, number in numbers:
        yield "value", place, max(-2, min(5 if place == 0 else 2, number))


def _spellings(answer: bytes) -> Iterator[Hashable]:
    """The forms of the answer's numbers that printing may get wrong, such as -0.05, 1000 and 09:05."""
    tokens = answer[:_MAX_SPELT_BYTES].split()
    for form in dict.fromkeys(_DIGITS.sub(_form_of, token) for token in tokens if _DIGITS.search(token)):
        if len(form) <= _MAX_FORM_BYTES:
            yield "spelling", form


def _form_of(digits: re.Match[bytes]) -> bytes:
    return next((form for form, pattern in _NOTABLE_DIGITS.items() if pattern.fullmatch(digits[0])), b"5")


def _word_counts(data: bytes, words: Sequence[bytes]) -> Iterator[Hashable]:
    """How often the input holds each word and each two. A look-up in a set has no branch to show that."""
    held = [(word, min(4, data.count(word))) for word in words if word in data][:_MAX_TOKENS]
    return combinations_with_replacement(held, 2)


class FeatureCensus:
    """Counts how many candidates have each feature. The rare ones lead the search and the choice."""

    def __init__(self, sample: Sequence[Candidate], words: Sequence[str]) -> None:
        """The sample of random candidates shows which answers are usual. `words` are the reference's."""
        self._words = [word.encode() for word in words]
        answers = Counter(candidate.answer for candidate in sample)
        usual, count = answers.most_common(1)[0]
        self._common_answer = usual if count > COMMON_SHARE * len(sample) else None
        self._is_free_text = len(set(map(_answer_kind, answers))) > _MAX_KINDS
        self._numbers: dict[Hashable, int] = {}
        self._holders: list[list[Candidate]] = []
        self._counts: Counter[int] = Counter()
        self._kept: dict[bytes, tuple[Candidate, list[int]]] = {}
        self._seen: set[bytes] = set()
        self.add(sample)

    def __len__(self) -> int:
        return len(self._counts)

    def kind(self, candidate: Candidate) -> tuple[bytes, ...]:
        """Of its answer. Where answers are free text, only the common one stands out."""
        if self._is_free_text:
            return (candidate.answer,) if candidate.answer == self._common_answer else ()
        return _answer_kind(candidate.answer)

    def _features(self, candidate: Candidate) -> list[int]:
        is_common = candidate.answer == self._common_answer
        kind = self.kind(candidate)
        features = []
        words = _word_counts(candidate.data, self._words)
        for feature in (
            *candidate.trace.branches,
            *_relations(candidate),
            *_spellings(candidate.answer),
            *words,
            ("answer", kind),
        ):
            features.append(self._numbers.setdefault((feature, is_common), len(self._numbers)))
            if len(self._holders) < len(self._numbers):
                self._holders.append([])
        return features

    def add(self, candidates: Iterable[Candidate | None]) -> None:
        for candidate in candidates:
            if candidate and candidate.data not in self._seen:
                self._seen.add(candidate.data)
                features = self._features(candidate)
                self._counts.update(features)
                for feature in features:
                    if self._counts[feature] <= _ENOUGH_HOLDERS:
                        self._holders[feature].append(candidate)
                        self._kept[candidate.data] = candidate, features

    def parent(self, dice: Dice) -> Candidate:
        """A candidate that has a rare feature."""
        drawn = dice.integers(0, len(self._counts) - 1, dice.choice((2, 8, 30)))
        return dice.choice(self._holders[min(drawn, key=self._counts.__getitem__)])

    def cover(self, chosen: Iterable[Candidate]) -> Iterator[Candidate]:
        """The candidates that add the most rare features to those of `chosen`, the best first."""
        shown = Counter(feature for candidate in chosen for feature in self._features(candidate))
        lengths: Counter[int] = Counter()  # inputs of one length are mostly edits of one another
        weights = {feature: _UNIT // isqrt(100 * count) for feature, count in self._counts.items()}

        def gain(data: bytes) -> int:
            candidate, features = self._kept[data]
            total = sum(weights[one] >> 2 * shown[one] for one in features if shown[one] < _REPEATS)
            total //= 1 + lengths[len(data)] * (len(data) > _MAX_UNRELATED_BYTES)
            return total // _COMMON_DISCOUNT if candidate.answer == self._common_answer else total

        # A gain only falls, so one that is still the largest when it is worked out again is the best.
        queue = sorted((-gain(data), -len(data), data) for data in self._kept)
        while queue and queue[0][0] < 0:
            stale, length, data = heapq.heappop(queue)
            if -gain(data) > stale:
                heapq.heappush(queue, (-gain(data), length, data))
            else:
                shown.update(self._kept[data][1])
                lengths[len(data)] += 1
                yield self._kept[data][0]
