"""The built-in checkers. They work on bytes: only ASCII whitespace separates, and only ASCII digits count.

No list holds all of an output's tokens or lines: it would take twenty times the output's size.
"""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal, DecimalException, localcontext
from functools import partial
from itertools import chain, islice, zip_longest

from judge.checkers.extract import MAX_SECONDS, extracted
from judge.files.pieces import PIECE_BYTES, line_start, lines_of, single_spaced, token_spans, tokens_of
from judge.files.text import lossless
from judge.model.checker import Comparison, Judgement
from judge.model.packed import MOST_UNPACKED, in_buckets, in_chunks, pack, sorted_in_runs
from judge.model.verdict import Verdict

_NUMBER = re.compile(rb"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_INTEGER = re.compile(rb"[+-]?[0-9]+")
_TOKEN = re.compile(rb"\S+")
_TOKEN_OR_SPACE = re.compile(rb"\S+|\s+")
_ACCEPTED = Judgement(Verdict.AC)
_QUOTED_BYTES = 60
_SECONDS_FOR_A_LINE = 1e-4


def compare(comparison: Comparison, output: bytes, answer: bytes) -> Judgement:
    if output == answer:
        return _ACCEPTED
    if comparison.values:
        from judge.checkers.values import compare_values

        return compare_values(comparison, output, answer)
    try:
        difference = _difference(comparison, output, answer)
    except TimeoutError:
        return Judgement(Verdict.JE, f"comparing the output took more than {MAX_SECONDS} s")
    return Judgement(Verdict.WA, difference) if difference else _ACCEPTED


def _difference(comparison: Comparison, output: bytes, answer: bytes) -> str:
    if comparison.extract:
        return _differing_match(comparison, output, answer)
    if comparison.lines:
        return _differing_line(comparison, output, answer)
    return (_missing_line if comparison.unordered_lines else _first_difference)(comparison, output, answer)


def _quote(token: bytes) -> str:
    text = lossless(token[:_QUOTED_BYTES]).replace("\r", "\\r").replace("\n", "\\n").replace("\t", "\\t")
    return f'"{text}{"..." if len(token) > _QUOTED_BYTES else ""}"'


def _within_tolerance(comparison: Comparison, found: bytes, expected: bytes) -> bool:
    if not (_NUMBER.fullmatch(found) and _NUMBER.fullmatch(expected)):
        return False
    if comparison.exact_integers and _INTEGER.fullmatch(found) and _INTEGER.fullmatch(expected):
        return Decimal(found.decode()) == Decimal(expected.decode())
    # Decimal, because in binary 0.100001 - 0.1 comes out a hair above 1e-6, and 1e999 is infinite.
    try:
        with localcontext(prec=60):
            target = Decimal(expected.decode())
            absolute, relative = (
                Decimal(str(each or 0)) for each in (comparison.absolute, comparison.relative)
            )
            return abs(Decimal(found.decode()) - target) <= max(absolute, relative * abs(target))
    except DecimalException:
        return False


def _matcher(comparison: Comparison) -> Callable[[bytes, bytes], bool]:
    tolerant = comparison.absolute is not None or comparison.relative is not None

    def matches(found: bytes, expected: bytes) -> bool:
        if found == expected or (comparison.ignore_case and found.lower() == expected.lower()):
            return True
        return tolerant and _within_tolerance(comparison, found, expected)

    return matches


def _tokens(comparison: Comparison, data: bytes) -> Iterator[bytes]:
    if not comparison.exact:
        return tokens_of(data)
    return chain.from_iterable(_TOKEN_OR_SPACE.findall(data[span]) for span in token_spans(data))


def _unequal_pairs(
    found: Iterable[bytes], expected: Iterable[bytes]
) -> Iterator[tuple[int, bytes | None, bytes | None]]:
    """With their place. None stands for the end. Equal stretches are passed over a chunk at a time."""
    start = 0
    for got, want in zip_longest(in_chunks(found), in_chunks(expected), fillvalue=list[bytes]()):
        if got != want:
            for index, (one, other) in enumerate(zip_longest(got, want), start):
                if one != other:
                    yield index, one, other
        start += max(len(got), len(want))


def _first_difference(comparison: Comparison, output: bytes, answer: bytes) -> str:
    is_small = len(output) + len(answer) <= PIECE_BYTES
    if is_small and not comparison.exact and output.split() == answer.split():
        return ""
    matches = _matcher(comparison)
    for index, got, want in _unequal_pairs(_tokens(comparison, output), _tokens(comparison, answer)):
        if got is not None and want is not None and matches(got, want):
            continue
        wanted = "the end of the output" if want is None else _quote(want)
        if got is None:
            ended = "the output ends early" if index else "the program printed nothing"
            return f"{ended}: expected {wanted} next"
        pattern = _TOKEN_OR_SPACE if comparison.exact else _TOKEN
        line = output.count(b"\n", 0, next(islice(pattern.finditer(output), index, None)).start()) + 1
        return f"line {line}: expected {wanted}, found {_quote(got)}"
    return ""


def _differing_line(comparison: Comparison, output: bytes, answer: bytes) -> str:
    output, answer = output.rstrip(), answer.rstrip()
    with_spaces = replace(comparison, exact=True)
    for index, got, want in _unequal_pairs(
        lines_of(output) if output else (), lines_of(answer) if answer else ()
    ):
        number = index + 1
        if want is None:
            rest = output[line_start(output, index) :]
            return f"line {number}: expected the end of the output, found {_quote(rest)}"
        if got is None:
            ended = "the output ends early" if index else "the program printed nothing"
            return f"{ended}: expected the line {_quote(want.rstrip())} next"
        got, want = got.rstrip(), want.rstrip()
        if got != want and _first_difference(with_spaces, got, want):
            same = next(at for at, (one, other) in enumerate(zip_longest(got, want)) if one != other)
            start, cut = (same - 20, "...") if same > 50 else (0, "")
            return f"line {number}: expected {cut}{_quote(want[start:])}, found {cut}{_quote(got[start:])}"
    return ""


def _differing_match(comparison: Comparison, output: bytes, answer: bytes) -> str:
    """Each match is compared as a whole output would be."""
    plain, matches = replace(comparison, extract=""), partial(extracted, comparison)

    def one_to_a_line(data: bytes) -> bytes:
        return b"\n".join(b"\n".join(chunk) for chunk in in_chunks(matches(data)))

    if comparison.unordered_lines:
        return _missing_line(plain, one_to_a_line(output), one_to_a_line(answer))
    for index, got, want in _unequal_pairs(matches(output), matches(answer)):
        if got is None or want is None or _difference(plain, got, want):
            wanted, seen = ("nothing more" if each is None else _quote(each) for each in (want, got))
            return f"value {index + 1} of those that count: expected {wanted}, found {seen}"
    return ""


def _missing_line(comparison: Comparison, output: bytes, answer: bytes) -> str:
    """Lines in any order. Equal lines pair up first; with a tolerance, the rest pair up in numeric order."""

    def lines(data: bytes) -> Iterator[bytes]:
        return filter(None, map(single_spaced, lines_of(data.lower() if comparison.ignore_case else data)))

    wanted, given = (sum(1 for line in lines_of(data) if line.strip()) for data in (answer, output))
    if given != wanted:
        return f"expected {wanted} lines, found {'more' if given > wanted else given}"

    missing: list[Iterable[bytes]] = []
    extra: list[Iterable[bytes]] = []
    buckets = wanted // MOST_UNPACKED
    for found, expected in zip(
        in_buckets(lines(output), buckets), in_buckets(lines(answer), buckets), strict=True
    ):
        got, want = Counter(found), Counter(expected)
        for unpaired, counts in ((missing, want - got), (extra, got - want)):
            unpaired.append(pack(in_chunks(counts.elements())) if buckets else counts.elements())
    if comparison.absolute is None and comparison.relative is None:
        line = min(chain(*missing), key=_numeric_order, default=None)
    else:
        line = _without_a_twin(comparison, chain(*missing), chain(*extra))
    return "" if line is None else f"the line {_quote(line)} is missing"


def _without_a_twin(
    comparison: Comparison, expected: Iterable[bytes], found: Iterable[bytes]
) -> bytes | None:
    """Each expected line takes the first that is left and is within the tolerance."""
    matches = _matcher(comparison)
    others = sorted_in_runs(found, _numeric_order)
    is_taken, first_free = bytearray(len(others)), 0
    deadline = time.thread_time() + MAX_SECONDS + len(others) * _SECONDS_FOR_A_LINE

    def is_twin(line: bytes, other: bytes) -> bool:
        if line.count(b" ") != other.count(b" "):
            return False
        return all(map(matches, tokens_of(other), tokens_of(line)))

    for line in sorted_in_runs(expected, _numeric_order):
        first_free = is_taken.find(0, first_free)
        free = (place for place in range(first_free, len(others)) if not is_taken[place])
        twin = next((place for place in free if is_twin(line, others[place])), None)
        if twin is None:
            return bytes(line)
        is_taken[twin] = 1
        if twin != first_free and time.thread_time() > deadline:
            raise TimeoutError
    return None


def _numeric_order(line: bytes) -> list[tuple[float, bytes]]:
    """A very long line is ordered by its start."""
    tokens = line[:PIECE_BYTES].split()
    return [(float(token), b"") if _NUMBER.fullmatch(token) else (0, token) for token in tokens]
