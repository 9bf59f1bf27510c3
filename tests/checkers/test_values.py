import pytest

from judge.checkers.values import compare_values
from judge.model.checker import Comparison
from judge.model.verdict import Verdict


@pytest.mark.parametrize(
    ("options", "expected", "right", "wrong"),
    [
        ({}, "[0.3]", "[0.30000000000000004]", "[0.300001]"),
        ({}, "2.0", "2", "'2.0'"),
        ({}, "(1, None)", "(1.0, None)", "[1, None]"),
        ({}, "{'a': 1, 'b': {2, 3}}", "{'b': {3, 2}, 'a': 1}", "{'a': 1, 'b': [2, 3]}"),
        ({}, "[nan, inf]", "[nan,inf]", "[nan, 1e308]"),
        ({"relative": 0.01}, "[1000000, 1.0]", "[1000000, 1.005]", "[1000001, 1.0]"),
        ({"exact": True}, "[1, True]", "[1,True]", "[1, 1]"),
        ({"ignore_case": True}, "['Yes']", "['YES']", "['no']"),
        ({"unordered_lines": True}, "[(1, 2), (3, 4)]", "[(3, 4), (1, 2)]", "[(2, 1), (3, 4)]"),
        ({"unordered_lines": True}, "[1, 1, 2]", "[2, 1, 1]", "[1, 2, 2]"),
    ],
)
def test_returned_values_are_compared_as_the_checker_says(options, expected, right, wrong):
    def verdict(returned):
        return compare_values(Comparison(**options), returned.encode(), expected.encode()).verdict

    assert (verdict(right), verdict(wrong)) == (Verdict.AC, Verdict.WA)
