"""Large text, a piece at a time: a list of all its tokens or lines would take twenty times its size."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, zip_longest

PIECE_BYTES = 1 << 16
_TOKEN_END = re.compile(rb"\S\s")


def token_spans(data: bytes) -> Iterator[slice]:
    """They cover the text, and cut neither a token nor a run of spaces."""
    start = 0
    while start < len(data):
        found = _TOKEN_END.search(data, start + PIECE_BYTES)
        end = found.start() + 1 if found else len(data)
        yield slice(start, end)
        start = end


def line_spans(data: bytes, stop: int) -> Iterator[slice]:
    """Whole lines of `data[:stop]`, with a line feed between one span and the next. A long line is alone."""
    start = 0
    while stop - start > PIECE_BYTES:
        end = data.rfind(b"\n", start, start + PIECE_BYTES)
        if end < 0 and (end := data.find(b"\n", start, stop)) < 0:
            break
        yield slice(start, end)
        start = end + 1
    yield slice(start, stop)


def tokens_of(data: bytes) -> Iterator[bytes]:
    """As `data.split()`."""
    return chain.from_iterable(data[span].split() for span in token_spans(data))


def lines_of(data: bytes) -> Iterator[bytes]:
    """As `data.split(b"\\n")`."""
    return chain.from_iterable(data[span].split(b"\n") for span in line_spans(data, len(data)))


def single_spaced_pieces(data: bytes) -> Iterator[bytes]:
    gap = b""
    for span in token_spans(data):
        if tokens := data[span].split():
            yield gap + b" ".join(tokens)
            gap = b" "


def single_spaced(data: bytes) -> bytes:
    """The tokens, with one space between them."""
    return b" ".join(data.split()) if len(data) <= PIECE_BYTES else b"".join(single_spaced_pieces(data))


def line_start(data: bytes, line: int) -> int:
    """Where that line starts, counting from 0; or the end, if there are fewer."""
    start = 0
    while start < len(data) and line > (passed := data.count(b"\n", start, start + PIECE_BYTES)):
        start, line = start + PIECE_BYTES, line - passed
    for _ in range(line):
        start = data.find(b"\n", start) + 1 or len(data)
        if start == len(data):
            break
    return start


def first_differing_line(first: bytes, second: bytes) -> int:
    """From 0, ignoring spaces. It is 0 if no line differs."""
    for number, (one, other) in enumerate(zip_longest(lines_of(first), lines_of(second), fillvalue=b"")):
        if one != other and single_spaced(one) != single_spaced(other):
            return number
    return 0
