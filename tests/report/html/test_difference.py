import pytest

from judge.checkers.compare import compare as check
from judge.model.cases import Evidence
from judge.model.checker import Comparison
from judge.model.verdict import Verdict
from judge.report.html.difference import MAX_LINES, compare


def judged(expected, output, **comparison):
    judgement = check(Comparison(**comparison), output.encode(), expected.encode())
    assert judgement.verdict is Verdict.WA
    return compare(Evidence("", expected, output, comparison=Comparison(**comparison)))


def marks(listing):
    return [(line.number, line.marked) for line in listing.lines if line.marked is not None]


@pytest.mark.parametrize(
    ("expected", "output", "comparison", "left", "right"),
    [
        ("1 2\n3 4\n", "1 2\n3 5\n", {}, (2, "4"), (2, "5")),
        ("1 2\n3 4\n", "\n1  2 \r\n3 5", {}, (2, "4"), (3, "5")),
        ("1\n2\n", "1\n", {}, (2, "2"), (2, "")),
        ("1\n", "", {}, (1, "1"), (1, "")),
        ("1\n", "1\nbye\n", {}, (2, ""), (2, "bye")),
        ("가" * 40, "나" * 40, {}, (1, "가" * 40), (1, "나" * 40)),
        ("0.5 0.7\n", "0.5001 0.9\n", {"absolute": 0.01}, (1, "0.7"), (1, "0.9")),
        ("YES\nNO\n", "yes\nyes\n", {"ignore_case": True}, (2, "NO"), (2, "yes")),
        ("1 2\n", "1 2 \n", {"exact": True}, (1, "↵"), (1, "·")),
        ("1 2\n", "1 2", {"exact": True}, (1, "↵"), (1, "")),
        ("1 2\n3\n", "1\t2\n4\n", {"exact": True}, (1, "·"), (1, "→")),
        ("1\n", "1\r\n", {"exact": True}, (1, "↵"), (1, "\\r")),
        ("1\n", "1\n\n", {"exact": True}, (2, ""), (2, "↵")),
    ],
)
def test_the_mark_is_on_what_the_checker_rejected(expected, output, comparison, left, right):
    compared = judged(expected, output, **comparison)
    assert (marks(compared.expected), marks(compared.output)) == ([left], [right])
    assert compared.difference.blamed


def test_a_difference_that_the_checker_does_not_name_is_not_blamed():
    assert not judged("a\nb\nc\n", "b\na\nd\n", unordered_lines=True).difference.blamed
    assert not compare(Evidence("", "1 2\n", "2 2\n", message="vertex 2 is repeated")).difference.blamed


def test_the_missing_output_of_a_crash_is_not_marked():
    assert compare(Evidence("", "1\n2\n", "1\n", Verdict.RTE)).difference is None


def test_the_end_of_an_excerpt_is_not_a_difference():
    assert compare(Evidence("", "10 20 30\n", "10 2", shortened=("output",))).difference is None


def test_a_long_output_is_shown_around_its_difference():
    row = "7 " * 1000
    compared = judged(f"{row}1\n" * 500, f"{row}1\n" * 300 + f"{row}2\n" * 200)
    assert marks(compared.output) == [(301, "2")]
    assert compared.output.partial
    assert len(compared.output.lines) == MAX_LINES
    assert all(line.before.startswith("…") and len(line.before) < 40 for line in compared.output.lines)


def test_lines_of_an_excerpt_keep_their_numbers():
    compared = compare(Evidence("", "1\n2\n", "1\n3\n", comparison=Comparison(), skipped_lines=100))
    assert marks(compared.output) == [(102, "3")]
    assert compared.difference.blamed
