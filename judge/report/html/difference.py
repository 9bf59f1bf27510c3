"""The expected and the actual output as numbered lines, with their first difference marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from judge.checkers.compare import compare as check
from judge.model.cases import Evidence
from judge.model.checker import Comparison
from judge.model.verdict import Verdict
from judge.report.html.lines import FailingCase, StrayLines, failing_case, stray_lines

LINES_BEFORE = 6
MAX_LINES = 30
FEW_VALUES = 6  # on a line: a reader can count these
CHARACTERS_BEFORE = 24  # few, so that the mark is in sight without scrolling
MAX_CHARACTERS = 400  # of a line

_TOKEN = re.compile(r"\S+", re.ASCII)
_TOKEN_OR_SPACE = re.compile(r"\S+|\s+", re.ASCII)
_PIECE_OF_VALUE = re.compile(r"[\w.-]+|.")
_SYMBOLS = str.maketrans({" ": "·", "\t": "→", "\n": "↵", "\r": "\\r"})

TextRange = tuple[int, int]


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
class Difference:
    expected: TextRange
    output: TextRange
    whitespace: bool = False
    blamed: bool = False  # the checker rejects it; if not, it may be harmless
    earliest: bool = True  # False when the checker let earlier ones pass, as within a tolerance


@dataclass(frozen=True, slots=True)
class SideBySide:
    expected: Listing
    output: Listing
    difference: Difference | None
    line: int  # of the difference, in the output
    input: Listing
    stray: StrayLines
    case: FailingCase | None
    position: int  # of the wrong value in its line, from 1; 0 where the line is short


def compare(evidence: Evidence) -> SideBySide:
    """Only a wrong answer is marked: after a crash or a timeout, missing output is not the fault."""
    found = _difference(evidence) if evidence.verdict is Verdict.WA and not evidence.dialogue else None
    stray, case, position = StrayLines(), None, 0
    if found and not evidence.call and not (evidence.comparison and evidence.comparison.unordered_lines):
        stray = stray_lines(evidence)
        if stray.rest_is_right:
            found = replace(found, **_stray_spans(evidence, stray), whitespace=False, earliest=True)
        elif not stray.extra:
            case = failing_case(evidence, _wrong_line(evidence, found))
            position = _position(evidence.output, found.output[0])
    first, whitespace = evidence.skipped_lines + 1, bool(found and found.whitespace)
    expected, output = (found.expected, found.output) if found else (None, None)
    # Beside a stray line the other text is right, so only its end may be marked.
    if stray.rest_is_right and stray.extra and expected and expected[0] < expected[1]:
        expected = None
    if stray.rest_is_right and stray.missing and output and output[0] < output[1]:
        output = None
    return SideBySide(
        _listing(evidence.expected, expected, first, whitespace),
        _listing(evidence.output, output, first, whitespace),
        found,
        _line(evidence, found.output) if found else 0,
        _case_listing(evidence.input, case),
        stray,
        case,
        position,
    )


def _wrong_line(evidence: Evidence, found: Difference) -> int:
    """Of the expected output, from 0. A value too many is compared with the first of the next line."""
    expected_line = evidence.expected.count("\n", 0, found.expected[0])
    output_line = evidence.output.count("\n", 0, found.output[0])
    same_lines = evidence.expected.rstrip().count("\n") == evidence.output.rstrip().count("\n")
    return min(expected_line, output_line) if same_lines else expected_line


def _stray_spans(evidence: Evidence, stray: StrayLines) -> dict[str, Any]:
    """The whole of the first stray line."""
    side, text = ("output", evidence.output) if stray.extra else ("expected", evidence.expected)
    *before, line = text.split("\n")[: (stray.extra or stray.missing)[0] + 1]
    start = sum(len(each) + 1 for each in before)
    return {side: (start, start + len(line))}


def _position(text: str, offset: int) -> int:
    start = text.rfind("\n", 0, offset) + 1
    is_long = len(text[start:].partition("\n")[0].split(maxsplit=FEW_VALUES)) > FEW_VALUES
    return len(text[start:offset].split()) + 1 if is_long else 0


def _case_listing(text: str, case: FailingCase | None) -> Listing:
    lines = text.split("\n")
    numbers = case.input_lines[:MAX_LINES] if case else ()
    shown = [Line(index + 1, lines[index][:MAX_CHARACTERS]) for index in numbers]
    is_cut = any(len(lines[index]) > MAX_CHARACTERS for index in numbers)
    return Listing(shown, is_cut or bool(case and case.input_lines[MAX_LINES:]))


def _line(evidence: Evidence, span: TextRange) -> int:
    return evidence.skipped_lines + 1 + evidence.output.count("\n", 0, span[0])


def _difference(evidence: Evidence) -> Difference | None:
    first_token = next(_unequal(_TOKEN, evidence), None)
    first_any = next(_unequal(_TOKEN_OR_SPACE, evidence), None)
    blamed = _rejected(evidence)
    if not (spans := blamed or first_token or first_any):
        return None
    left, right = evidence.expected[slice(*spans[0])], evidence.output[slice(*spans[1])]
    if whitespace := spans == first_any != first_token:
        same = next(at for at, (one, other) in enumerate(zip_longest(left, right)) if one != other)
        start, other_start = spans[0][0] + same, spans[1][0] + same
        spans = (start, start + 1), (other_start, other_start + 1)
    earliest = bool(evidence.call) or blamed in (None, first_token, first_any)
    return Difference(*spans, whitespace, blamed is not None, earliest)


def _unequal(pattern: re.Pattern[str], evidence: Evidence) -> Iterator[tuple[TextRange, TextRange]]:
    texts = {"expected": evidence.expected, "output": evidence.output}
    excerpt_ends = [len(text) if name in evidence.shortened else -1 for name, text in texts.items()]
    for left, right in zip_longest(*map(pattern.finditer, texts.values())):
        if left and right and left[0] == right[0]:
            continue
        one = left.span() if left else (len(evidence.expected),) * 2
        other = right.span() if right else (len(evidence.output),) * 2
        if one[1] == excerpt_ends[0] or other[1] == excerpt_ends[1]:
            return  # the excerpt ends here, not the text
        yield one, other


def _rejected(evidence: Evidence) -> tuple[TextRange, TextRange] | None:
    """The first tokens that the built-in checker tells apart. Lines in any order have no such place."""
    comparison = evidence.comparison
    if comparison is None or comparison.unordered_lines or comparison.extract:
        return None
    if comparison.values or comparison.lines:
        return _in_rejected_line(evidence, comparison)
    for spans in _unequal(_TOKEN_OR_SPACE if comparison.exact else _TOKEN, evidence):
        expected, output = evidence.expected[slice(*spans[0])], evidence.output[slice(*spans[1])]
        if check(comparison, output.encode(), expected.encode()).verdict is not Verdict.AC:
            return spans
    return None


def _in_rejected_line(evidence: Evidence, comparison: Comparison) -> tuple[TextRange, TextRange] | None:
    """For the checkers that judge a line at a time: the first pieces that differ, in the first wrong line."""
    pattern = _PIECE_OF_VALUE if comparison.values else _TOKEN_OR_SPACE
    starts = [0, 0]
    for lines in zip_longest(evidence.expected.split("\n"), evidence.output.split("\n"), fillvalue=""):
        if check(comparison, lines[1].encode(), lines[0].encode()).verdict is not Verdict.AC:
            for pieces in zip_longest(*(pattern.findall(line) for line in lines), fillvalue=""):
                ends = [start + len(piece) for start, piece in zip(starts, pieces, strict=True)]
                if pieces[0] != pieces[1]:
                    return (starts[0], ends[0]), (starts[1], ends[1])
                starts = ends
        texts = evidence.expected, evidence.output
        starts = [min(starts[side] + len(lines[side]) + 1, len(texts[side])) for side in (0, 1)]
    return None


def _listing(text: str, span: TextRange | None, first_number: int, whitespace: bool) -> Listing:
    start, end = span or (0, 0)
    marked_index = text.count("\n", 0, start) if span else -1
    column = start - text.rfind("\n", 0, start) - 1
    lines = [line + "\n" for line in text.split("\n")]
    lines[-1] = lines[-1][:-1]
    if not lines[-1] and marked_index != len(lines) - 1:
        lines.pop()
    top = max(0, marked_index - LINES_BEFORE) if len(lines) > MAX_LINES else 0
    left = column - CHARACTERS_BEFORE if column > 2 * CHARACTERS_BEFORE else 0
    partial = len(lines) > MAX_LINES or left > 0

    def show(part: str) -> str:
        return part.translate(_SYMBOLS) if whitespace else part.removesuffix("\n").removesuffix("\r")

    shown = []
    for index, whole in enumerate(lines[top : top + MAX_LINES], top):
        line = whole[left : left + MAX_CHARACTERS]
        lead = "…" if left > 0 else ""
        tail = "…" if len(whole.rstrip("\n")) > left + MAX_CHARACTERS else ""
        partial |= bool(tail)
        if index == marked_index:
            begin, stop = column - left, column - left + end - start
            parts = lead + show(line[:begin]), show(line[begin:stop]), show(line[stop:]) + tail
            shown.append(Line(first_number + index, *parts))
        else:
            shown.append(Line(first_number + index, lead + show(line) + tail))
    return Listing(shown, partial)
