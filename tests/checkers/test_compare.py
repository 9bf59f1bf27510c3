import pytest

from judge.checkers.compare import compare
from judge.model.checker import Comparison

TOKENS, EXACT, CASELESS = Comparison(), Comparison(exact=True), Comparison(ignore_case=True)
FLOATS, RELATIVE = Comparison(absolute=1e-6), Comparison(relative=1e-6)
LINES, FLOAT_LINES = Comparison(unordered_lines=True), Comparison(unordered_lines=True, absolute=0.01)
SAME_LINES, NUMBERS = Comparison(lines=True), Comparison(extract=r"-?\d+")
TOTAL = Comparison(extract=r"total:? *([\d.]+)$", ignore_case=True, absolute=0.01)


@pytest.mark.parametrize(
    ("comparison", "answer", "output"),
    [
        (TOKENS, "1 2\n3\n", "1 2 \r\n3\r\n\r\n"),
        (TOKENS, "1 2\n3\n", "1 2 3"),
        (TOKENS, "", " \n"),
        (CASELESS, "YES\n", "yes"),
        (FLOATS, "0.00", "-0.00"),
        (FLOATS, "0.100000", "0.100001"),
        (FLOATS, "Case 1: 1500", "Case 1: 1.5e3"),
        (FLOATS, "0.5", ".5"),
        (RELATIVE, "1000000", "1000001"),
        (LINES, "a b\nc\nc\n", "c \r\n\na  b\nc"),
        (FLOAT_LINES, "1.00 x\n2.00 y\n", "2.001 y\n0.999 x\n"),
        (SAME_LINES, " *\n\n***\n", " * \t\r\n \r\n***\r\n\r\n"),
        (SAME_LINES, "", "\n"),
        (Comparison(lines=True, absolute=0.01), "x  1.00", "x  1.001"),
        (NUMBERS, "3 -4\n", "Enter a number: The sum is 3, and the difference is -4."),
        (TOTAL, "Total: 2.50\n", "3 items\r\nTOTAL 2.5\r\n"),
    ],
)
def test_accepted(comparison, answer, output):
    assert compare(comparison, output.encode(), answer.encode()).verdict == "AC"


@pytest.mark.parametrize(
    ("comparison", "answer", "output", "message"),
    [
        (TOKENS, "1\n2\n", "1\n3\n", 'line 2: expected "2", found "3"'),
        (TOKENS, "1 2", "1", 'the output ends early: expected "2" next'),
        (TOKENS, "1", "", "printed nothing"),
        (TOKENS, "1", "1\n2 3", 'line 2: expected the end of the output, found "2"'),
        (TOKENS, "YES", "yes", "found"),
        (TOKENS, "0.00", "-0.00", "found"),
        (TOKENS, "1 2", "1\u00a02", "found"),
        (TOKENS, "0 " * 9000 + "1", "0\n" * 9000 + "2", "line 9001"),
        (EXACT, "1\n", "1\r\n", 'expected "\\n", found "\\r\\n"'),
        (EXACT, "1\n", "1", 'expected "\\n" next'),
        (FLOATS, "1.0", "1.00001", "found"),
        (RELATIVE, "0", "1e-9", "found"),
        (FLOATS, "1", "1e999999999999999999999", "found"),
        (LINES, "a\nb\nb\n", "a\na\nb\n", 'the line "b" is missing'),
        (LINES, "a b\n", "b a\n", "missing"),
        (LINES, "a\n", "a\na\n", "expected 1 lines"),
        (SAME_LINES, " *\n", "*\n", 'line 1: expected " *", found "*"'),
        (SAME_LINES, "a\n\nb\n", "a\nb\n", 'line 2: expected "", found "b"'),
        (SAME_LINES, "a\nb\n", "a\n", 'expected the line "b" next'),
        (SAME_LINES, "a\n", "a\nb\n", "line 2: expected the end of the output"),
        (NUMBERS, "3", "Enter 2 numbers: 3", 'expected "3", found "2"'),
        (NUMBERS, "3", "three", 'expected "3", found nothing more'),
        (NUMBERS, "3", "3 3", 'value 2 of those that count: expected nothing more, found "3"'),
        (TOTAL, "Total: 2.50", "Total: 2.6", 'found "2.6"'),
    ],
    ids=range(24),
)
def test_rejected_with_the_place(comparison, answer, output, message):
    judgement = compare(comparison, output.encode(), answer.encode())
    assert judgement.verdict == "WA"
    assert message in judgement.message


@pytest.mark.parametrize("output", ["nan", "inf", "-inf", "Infinity", "1_0", "0xa", "１０"])
def test_only_plain_decimals_are_numbers_whatever_the_tolerance(output):
    assert compare(Comparison(absolute=1e300, relative=1e300), output.encode(), b"10").verdict == "WA"
