"""Lines that an output has too many or too few, and the case of the input that a line answers."""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from judge.model.cases import Evidence

_LISTED = 3

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class StrayLines:
    """Indexes from 0."""

    extra: tuple[int, ...] = ()  # in the output
    missing: tuple[int, ...] = ()  # in the expected output
    rest_is_right: bool = False


NO_STRAY_LINES = StrayLines()


@dataclass(frozen=True, slots=True)
class FailingCase:
    number: int  # from 1
    count: int
    input_lines: range
    output_lines: range


def stray_lines(evidence: Evidence) -> StrayLines:
    wanted, found = (
        [tuple(line.split()) for line in text.rstrip().split("\n")]
        for text in (evidence.expected, evidence.output)
    )
    is_whole = not {"expected", "output"} & set(evidence.shortened) and evidence.output.strip()
    only_breaks_differ = sum(map(len, wanted)) == sum(map(len, found))
    if not is_whole or only_breaks_differ or len(wanted) == len(found):
        return NO_STRAY_LINES
    shorter, longer = sorted((wanted, found), key=len)
    exact = _left_over(shorter, longer)
    stray = exact or _of_another_shape(shorter, longer)
    if longer is found:
        return StrayLines(extra=stray, rest_is_right=bool(exact))
    return StrayLines(missing=stray, rest_is_right=bool(exact))


def _left_over(shorter: Sequence[Hashable], longer: Sequence[Hashable]) -> tuple[int, ...]:
    """The lines to drop from the longer text to get the shorter. None, if that cannot be done."""
    matched, left_over = 0, []
    for index, line in enumerate(longer):
        if matched < len(shorter) and line == shorter[matched]:
            matched += 1
        else:
            left_over.append(index)
    return tuple(left_over) if matched == len(shorter) else ()


def _of_another_shape(shorter: Sequence[Words], longer: Sequence[Words]) -> tuple[int, ...]:
    """With wrong values too, a line is known to be stray only if it looks like none of the others."""
    kept, shapes = [_shape(line) for line in shorter], [_shape(line) for line in longer]
    stray = _left_over(kept, shapes)
    return stray if set(kept).isdisjoint(shapes[index] for index in stray) else ()


def _shape(line: Words) -> tuple[int, int]:
    """The number of words. A lone word may be a row of a grid, so its length counts too."""
    return len(line), len(line[0]) if len(line) == 1 else 0


def described(stray: StrayLines) -> str:
    if not (lines := stray.extra or stray.missing):
        return ""
    numbers = ", ".join(str(line + 1) for line in lines[:_LISTED]) + (", …" if lines[_LISTED:] else "")
    subject, verb = (f"Lines {numbers}", "are") if lines[1:] else (f"Line {numbers}", "is")
    fault = f"of the output {verb} extra" if stray.extra else f"of the expected output {verb} missing"
    return f"{subject} {fault}." + (" The other lines are right." if stray.rest_is_right else "")


def lined_up(output: str, stray: StrayLines) -> str:
    """Without its extra lines, and with a blank one for each that is missing."""
    extra = set(stray.extra)
    lines = [line for index, line in enumerate(output.split("\n")) if index not in extra]
    for index in stray.missing:
        lines.insert(index, "")
    return "\n".join(lines)


def failing_case(evidence: Evidence, line: int) -> FailingCase | None:
    """The one that this line of the expected output answers, from 0."""
    starts, answers = evidence.input_cases, evidence.output_cases
    if "expected" in evidence.shortened:
        return None
    if not answers and evidence.expected.count("\n") == len(starts) - 1:
        answers = tuple(range(len(starts)))
    if len(starts) < 3 or len(answers) != len(starts) or not answers[0] <= line < answers[-1]:
        return None
    number = bisect_right(answers, line)
    own = slice(number - 1, number + 1)
    return FailingCase(number, len(starts) - 1, range(*starts[own]), range(*answers[own]))
