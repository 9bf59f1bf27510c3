"""A list that is too long to hold as Python objects. Only one chunk of it is unpacked at a time."""

from __future__ import annotations

import heapq
import operator
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import Any

CHUNK_LENGTH = 1024
MOST_UNPACKED = 1 << 17  # values that a set, a sort or a slice holds at once


class Packed:
    """Read-only. `unpack` turns each of `chunks` into a list, of the length that `lengths` gives."""

    def __init__(self, chunks: list[Any], lengths: Iterable[int], unpack: Callable[[Any], list[Any]]) -> None:
        self._chunks, self._unpack = chunks, unpack
        self._starts = [0, *accumulate(lengths)]
        self._start = 0  # of the chunk that is unpacked
        self._values: list[Any] = []

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self.chunks())

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._slice(range(len(self))[index])
        if not 0 <= index - self._start < len(self._values):
            index = range(len(self))[index]
            number = bisect_right(self._starts, index) - 1
            self._values = []  # first: a chunk may be one huge line
            self._start, self._values = self._starts[number], self._unpack(self._chunks[number])
        return self._values[index - self._start]

    def _slice(self, places: range) -> Any:
        start, stop = places.start - self._start, places.stop - self._start
        if places.step == 1 and 0 <= start <= stop <= len(self._values):
            return self._values[start:stop]
        values = map(self.__getitem__, places)
        return list(values) if len(places) <= self.chunk_length else self.alike(values)

    def count(self, value: Any) -> int:
        return sum(chunk.count(value) for chunk in self.chunks())

    def index(self, value: Any) -> int:
        return operator.indexOf(self, value)

    def chunks(self) -> Iterator[list[Any]]:
        return map(self._unpack, self._chunks)

    def column(self, name: str) -> list[Any] | None:
        """Where the values are rounds: one field of each, if that list is at hand."""
        return None

    @property
    def chunk_length(self) -> int:
        return len(self) // len(self._chunks) + 1

    def alike(self, values: Iterable[Any]) -> Any:
        """Other values, each about as large as one of its own."""
        return pack(in_chunks(values, self.chunk_length))


LISTS = (list, Packed)


def in_chunks(values: Iterable[Any], length: int = CHUNK_LENGTH) -> Iterator[list[Any]]:
    rest = iter(values)
    return iter(lambda: list(islice(rest, length)), [])


def chunks_of(values: Any) -> Iterable[Any]:
    return values.chunks() if isinstance(values, Packed) else [values]


def like(source: Any, values: Iterable[Any]) -> list[Any]:
    """`values` as a list, which is packed if `source` is."""
    found: list[Any] = source.alike(values) if isinstance(source, Packed) else list(values)
    return found


def pack(chunks: Iterable[list[Any]]) -> Any:
    compressed, lengths = [], []
    for chunk in chunks:
        compressed.append(_compressed(chunk))
        lengths.append(len(chunk))
    return Packed(compressed, lengths, _expanded) if compressed else []


def _compressed(values: list[Any]) -> bytes:
    import pickle  # not at start-up. These bytes never leave the process
    import zlib

    return zlib.compress(pickle.dumps(values), 1)


def _expanded(chunk: bytes) -> list[Any]:
    import pickle
    import zlib

    values: list[Any] = pickle.loads(zlib.decompress(chunk))
    return values


def in_buckets(values: Iterable[Any], count: int) -> Iterator[Iterable[Any]]:
    """Equal values share a bucket, and keep their order."""
    if count <= 1:
        yield values
        return
    waiting: list[list[Any]] = [[] for _ in range(count)]
    stored: list[list[bytes]] = [[] for _ in range(count)]
    for chunk in in_chunks(values, MOST_UNPACKED):
        for value in chunk:
            waiting[hash((value,)) % count].append(value)  # a tuple's hash spreads regular numbers too
        for number, bucket in enumerate(waiting):
            stored[number].append(_compressed(bucket))
            bucket.clear()
    for chunks in stored:
        yield chain.from_iterable(map(_expanded, chunks))


def first_repeat(values: Any) -> tuple[int, int] | None:
    """The place of the first value that an earlier one equals, and the place of that one."""
    if isinstance(values, Packed):
        buckets = in_buckets(values, len(values) // MOST_UNPACKED)
        suspects = {value for bucket in buckets for value in islice(_repeats(bucket), 1)}
    else:
        suspects = set(islice(_repeats(values), 1)) if len(set(values)) < len(values) else set()
    first: dict[Any, int] = {}
    for index, value in enumerate(values) if suspects else ():
        if value in suspects and first.setdefault(value, index) != index:
            return index, first[value]
    return None


def _repeats(values: Iterable[Any]) -> Iterator[Any]:
    seen = set()
    for value in values:
        if value in seen:
            yield value
        seen.add(value)


def sorted_in_runs(values: Iterable[Any], key: Callable[[Any], Any]) -> Sequence[Any]:
    """As `sorted`, but packed if there are many."""
    runs: list[Iterable[Any]] = []
    for run in in_chunks(values, MOST_UNPACKED):
        run.sort(key=key)
        if not runs and len(run) < MOST_UNPACKED:
            return run
        runs.append(pack(in_chunks(run)))
    merged: Sequence[Any] = pack(in_chunks(heapq.merge(*runs, key=key)))
    return merged
