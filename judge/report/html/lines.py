"""Lines that an output has too many or too few, and the case of the input that a line answers."""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from judge.model.cases import Evidence

_MAX_ALIGNED_LINES = 1000  # aligning takes quadratic time
_LISTED = 3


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
    if (
        not is_whole
        or only_breaks_differ
        or len(wanted) == len(found)
        or len(found + wanted) > 2 * _MAX_ALIGNED_LINES
    ):
        return StrayLines()
    if exact := _only_added_or_dropped(wanted, found):
        return StrayLines(*exact, rest_is_right=True)
    # With wrong values too, a line that does not belong still has another shape.
    shapes = (
        [(len(line), len(line[0]) if len(line) == 1 else 0) for line in lines] for lines in (wanted, found)
    )
    return StrayLines(*(_only_added_or_dropped(*shapes) or ((), ())))


def _only_added_or_dropped(
    wanted: Sequence[Hashable], found: Sequence[Hashable]
) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    changes = [
        each for each in SequenceMatcher(None, wanted, found, False).get_opcodes() if each[0] != "equal"
    ]
    if len({kind for kind, *_ in changes}) != 1 or changes[0][0] == "replace":
        return None
    extra = tuple(line for _, _, _, start, stop in changes for line in range(start, stop))
    return extra, tuple(line for _, start, stop, _, _ in changes for line in range(start, stop))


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
    if not answers and evidence.expected.count("\n") == len(starts) - 1:
        answers = tuple(range(len(starts)))
    if len(starts) < 3 or len(answers) != len(starts) or not answers[0] <= line < answers[-1]:
        return None
    number = bisect_right(answers, line)
    own = slice(number - 1, number + 1)
    return FailingCase(number, len(starts) - 1, range(*starts[own]), range(*answers[own]))
