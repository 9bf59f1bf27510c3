"""The expected and the actual output as numbered lines, with their first difference marked."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from judge.model.results import Evidence
from judge.model.verdict import Verdict

LINES_BEFORE = 6
MOST_LINES = 30
CHARACTERS_BEFORE = 24  # few, so that the mark is in sight without scrolling
MOST_CHARACTERS = 400  # of a line

_TOKEN = re.compile(r"[^ \t-\r]+")
_SYMBOLS = str.maketrans({" ": "·", "\t": "→", "\n": "↵", "\r": "\\r"})

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    before: str
    marked: str | None = None  # "" marks the end of the text
    after: str = ""


@dataclass(frozen=True, slots=True)
class Listing:
    lines: list[Line]
    partial: bool


@dataclass(frozen=True, slots=True)
class Comparison:
    expected: Listing
    output: Listing
    line: int = 0  # of the output's first difference; 0 if none is marked
    whitespace: bool = False  # nothing else differs


def compare(evidence: Evidence) -> Comparison:
    """Only a wrong answer is marked: after a crash or a timeout, missing output is not the fault."""
    texts = evidence.expected, evidence.output
    spans = None
    whitespace = False
    if evidence.verdict is Verdict.WA and not evidence.dialogue:
        spans = _first_different_token(*texts)
        if whitespace := spans is None and texts[0] != texts[1]:
            start = next(at for at, (left, right) in enumerate(zip_longest(*texts)) if left != right)
            spans = (start, min(start + 1, len(texts[0]))), (start, min(start + 1, len(texts[1])))
    if spans and any(
        start == len(text) and name in evidence.shortened
        for name, text, (start, _) in zip(("expected", "output"), texts, spans, strict=True)
    ):
        spans, whitespace = None, False  # an excerpt ended, not the text
    first = evidence.skipped_lines + 1
    expected, output = (
        _listing(text, span, first, whitespace)
        for text, span in zip(texts, spans or (None, None), strict=True)
    )
    line = first + evidence.output.count("\n", 0, spans[1][0]) if spans else 0
    return Comparison(expected, output, line, whitespace)


def _first_different_token(expected: str, output: str) -> tuple[Span, Span] | None:
    for left, right in zip_longest(_TOKEN.finditer(expected), _TOKEN.finditer(output)):
        if not (left and right and left[0] == right[0]):
            return (
                left.span() if left else (len(expected), len(expected)),
                right.span() if right else (len(output), len(output)),
            )
    return None


def _listing(text: str, span: Span | None, first_number: int, whitespace: bool) -> Listing:
    start, end = span or (0, 0)
    marked_index = text.count("\n", 0, start) if span else -1
    column = start - text.rfind("\n", 0, start) - 1
    lines = [line + "\n" for line in text.split("\n")]
    lines[-1] = lines[-1][:-1]
    if not lines[-1] and marked_index != len(lines) - 1:
        lines.pop()
    top = max(0, marked_index - LINES_BEFORE) if len(lines) > MOST_LINES else 0
    left = column - CHARACTERS_BEFORE if column > 2 * CHARACTERS_BEFORE else 0
    partial = len(lines) > MOST_LINES or left > 0

    def show(part: str) -> str:
        return part.translate(_SYMBOLS) if whitespace else part.removesuffix("\n").removesuffix("\r")

    shown = []
    for index, whole in enumerate(lines[top : top + MOST_LINES], top):
        line = whole[left : left + MOST_CHARACTERS]
        lead, tail = "…" * (left > 0), "…" * (len(whole.rstrip("\n")) > left + MOST_CHARACTERS)
        partial |= bool(tail)
        if index == marked_index:
            begin, stop = column - left, column - left + end - start
            parts = lead + show(line[:begin]), show(line[begin:stop]), show(line[stop:]) + tail
            shown.append(Line(first_number + index, *parts))
        else:
            shown.append(Line(first_number + index, lead + show(line) + tail))
    return Listing(shown, partial)
