"""Stray lines and the failing case are named only where that is certain."""

import pytest

from judge.model.cases import Evidence
from judge.model.verdict import Verdict
from judge.report.html.difference import compare
from judge.report.html.lines import NO_STRAY_LINES, stray_lines


def test_a_debugging_line_after_each_of_many_equal_answers_is_extra():
    stray = stray_lines(Evidence("", "0\n" * 5000, "0\nhere\n" * 5000, Verdict.WA))
    assert stray.extra == tuple(range(1, 10000, 2)) and stray.rest_is_right


def test_among_wrong_lines_of_one_shape_none_is_called_extra():
    assert stray_lines(Evidence("", "1\n2\n3\n", "9\n1\n2\n4\n", Verdict.WA)) == NO_STRAY_LINES


@pytest.mark.parametrize("output", ["1\n2 9\n3\n", "1\n9\n3\n", "1 9 3\n"])
def test_the_failing_case_is_the_one_whose_answer_is_wrong(output):
    evidence = Evidence("3\na\nb\nc\n", "1\n2\n3\n", output, Verdict.WA, input_cases=(1, 2, 3, 4))
    assert compare(evidence).case.number == 2
