"""The built-in checkers. They work on bytes: only ASCII whitespace separates, and only ASCII digits count."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal, DecimalException, localcontext
from itertools import islice, zip_longest

from judge.files.text import lossless
from judge.model.checker import Comparison, Judgement
from judge.model.verdict import Verdict

_NUMBER = re.compile(rb"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_TOKEN = re.compile(rb"\S+")
_TOKEN_OR_SPACE = re.compile(rb"\S+|\s+")
_ACCEPTED = Judgement(Verdict.AC)
_SAME_BLOCK = 4096


def compare(comparison: Comparison, output: bytes, answer: bytes) -> Judgement:
    if output == answer:
        return _ACCEPTED
    if comparison.values:
        from judge.checkers.values import compare_values

        return compare_values(comparison, output, answer)
    difference = _difference(comparison, output, answer)
    return Judgement(Verdict.WA, difference) if difference else _ACCEPTED


def _difference(comparison: Comparison, output: bytes, answer: bytes) -> str:
    if comparison.extract:
        return _differing_match(comparison, output, answer)
    if comparison.lines:
        return _differing_line(comparison, output, answer)
    return (_missing_line if comparison.unordered_lines else _first_difference)(comparison, output, answer)


def _quote(token: bytes) -> str:
    text = lossless(token[:60]).replace("\r", "\\r").replace("\n", "\\n").replace("\t", "\\t")
    return f'"{text}{"..." if len(token) > 60 else ""}"'


def _within_tolerance(comparison: Comparison, found: bytes, expected: bytes) -> bool:
    if not (_NUMBER.fullmatch(found) and _NUMBER.fullmatch(expected)):
        return False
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


def _first_difference(comparison: Comparison, output: bytes, answer: bytes) -> str:
    pattern = _TOKEN_OR_SPACE if comparison.exact else _TOKEN
    expected = pattern.findall(answer) if comparison.exact else answer.split()
    # No more tokens than the answer has, plus one: a flood must not cost the judge's memory.
    if comparison.exact:
        found = [match[0] for match in islice(pattern.finditer(output), len(expected) + 1)]
    else:
        found = output.split(None, len(expected))
    if found == expected:
        return ""
    start = 0
    while found[start : start + _SAME_BLOCK] == expected[start : start + _SAME_BLOCK]:
        start += _SAME_BLOCK
    matches = _matcher(comparison)
    for index, (got, want) in enumerate(zip_longest(found[start:], expected[start:]), start):
        if got is not None and want is not None and matches(got, want):
            continue
        if got is None:
            ended = "the output ends early" if found else "the program printed nothing"
            return f"{ended}: expected {_quote(want)} next"
        match = next(islice(pattern.finditer(output), index, None))
        line = output.count(b"\n", 0, match.start()) + 1
        wanted = "the end of the output" if want is None else _quote(want)
        return f"line {line}: expected {wanted}, found {_quote(match[0])}"
    return ""


def _differing_line(comparison: Comparison, output: bytes, answer: bytes) -> str:
    expected = answer.rstrip().split(b"\n") if answer.strip() else []
    found = output.rstrip().split(b"\n", len(expected)) if output.strip() else []
    with_spaces = replace(comparison, exact=True)
    for number, (got, want) in enumerate(zip_longest(found, expected), 1):
        if got is None:
            ended = "the output ends early" if found else "the program printed nothing"
            return f"{ended}: expected the line {_quote(want.rstrip())} next"
        if want is None:
            return f"line {number}: expected the end of the output, found {_quote(got)}"
        got, want = got.rstrip(), want.rstrip()
        if got != want and _first_difference(with_spaces, got, want):
            same = next(at for at, (one, other) in enumerate(zip_longest(got, want)) if one != other)
            start, cut = (same - 20, "...") if same > 50 else (0, "")
            return f"line {number}: expected {cut}{_quote(want[start:])}, found {cut}{_quote(got[start:])}"
    return ""


def _differing_match(comparison: Comparison, output: bytes, answer: bytes) -> str:
    """Of a pattern with groups, only the groups count. Each match is compared as a whole output would be."""
    pattern = re.compile(comparison.extract, re.MULTILINE | (re.IGNORECASE if comparison.ignore_case else 0))
    plain = replace(comparison, extract="")

    def matches(data: bytes) -> Iterator[bytes]:
        for match in pattern.finditer(lossless(data).replace("\r\n", "\n")):
            if match[0]:
                yield " ".join(filter(None, match.groups() or [match[0]])).encode()

    expected = list(matches(answer))
    found = list(islice(matches(output), len(expected) + 1))
    if comparison.unordered_lines:
        return _missing_line(plain, b"\n".join(found), b"\n".join(expected))
    for number, (got, want) in enumerate(zip_longest(found, expected), 1):
        if got is None or want is None or (got != want and _difference(plain, got, want)):
            wanted, seen = ("nothing more" if each is None else _quote(each) for each in (want, got))
            return f"value {number} of those that count: expected {wanted}, found {seen}"
    return ""


def _missing_line(comparison: Comparison, output: bytes, answer: bytes) -> str:
    """Lines in any order. Equal lines pair up first; with a tolerance, the rest pair up in numeric order."""

    def lines(data: bytes, most: int) -> list[bytes]:
        folded = data.lower() if comparison.ignore_case else data
        return [b" ".join(match[0].split()) for match in islice(re.finditer(rb"\S[^\n]*", folded), most)]

    expected = Counter(lines(answer, len(answer)))
    found = Counter(lines(output, expected.total() + 1))
    if found.total() != expected.total():
        count = "more" if found.total() > expected.total() else found.total()
        return f"expected {expected.total()} lines, found {count}"
    matches = _matcher(comparison)
    extra = sorted((line.split() for line in (found - expected).elements()), key=_numeric_order)
    for line in sorted((line.split() for line in (expected - found).elements()), key=_numeric_order):
        twin = next(
            (each for each in extra if len(each) == len(line) and all(map(matches, each, line))), None
        )
        if twin is None:
            return f"the line {_quote(b' '.join(line))} is missing"
        extra.remove(twin)
    return ""


def _numeric_order(tokens: list[bytes]) -> list[tuple[float, bytes]]:
    return [(float(token), b"") if _NUMBER.fullmatch(token) else (0, token) for token in tokens]
