import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from support.specs import EVERY_KIND, EVERY_KIND_INPUT, spec_of

from judge.fields.block import violation
from judge.fields.pictures import with_spans
from judge.fields.text import (
    BrokenPromiseError,
    UnreadableOutputError,
    parse_input,
    parse_output,
    render,
    tidy,
)
from judge.model.cases import Evidence, GridSpan
from judge.model.errors import InvalidInputError

SPEC = spec_of(EVERY_KIND)
VALUES = {
    "n": 3,
    "x": -0.25,
    "word": "abc",
    "mood": "NO",
    "a": [-7, 0, 12],
    "p": [2, 3, 1],
    "g": [[0, 1, 2], [3, 4, 9]],
    "maze": [[".", "#"], ["가", "."], ["#", "#"]],
    "t": [[1, 2, 5], [3, 2, 9]],
    "m": 2,
    "e": [[0, 1], [0, 2]],
    "q": 2,
    "cases": [{"k": 0, "b": []}, {"k": 2, "b": [1, 3]}],
}


def with_line(number, text):
    lines = EVERY_KIND_INPUT.split(b"\n")
    lines[number - 1] = text if isinstance(text, bytes) else text.encode()
    return b"\n".join(lines)


def test_every_kind_of_field_is_read_and_written_back():
    assert parse_input(SPEC, EVERY_KIND_INPUT, strict=True) == VALUES
    assert render(SPEC.input, VALUES) == EVERY_KIND_INPUT
    assert violation(SPEC.input, VALUES) is None


@pytest.mark.parametrize(
    "data",
    [
        EVERY_KIND_INPUT.rstrip(),
        EVERY_KIND_INPUT + b"\n \n",
        EVERY_KIND_INPUT.replace(b"\n", b" \n"),
        EVERY_KIND_INPUT.replace(b" ", b"  "),
        EVERY_KIND_INPUT.replace(b" ", b"\t"),
        b" " + EVERY_KIND_INPUT,
    ],
    ids=["no final newline", "blank last lines", "trailing spaces", "aligned", "tabs", "leading space"],
)
def test_loose_spacing_is_valid_unless_strict(data):
    assert parse_input(SPEC, data) == VALUES
    assert tidy(SPEC, data) == EVERY_KIND_INPUT
    with pytest.raises(InvalidInputError):
        parse_input(SPEC, data, strict=True)


@pytest.mark.parametrize(
    ("line", "text", "column", "message"),
    [
        (1, "6 0 a NO", 1, "n is 6, outside 1..5"),
        (1, "3 1.001 a NO", 3, "x is 1.001, outside -1..1"),
        (1, "3 0.1234 a NO", 3, "more than 3 decimals"),
        (1, "3 nan a NO", 3, "not a number"),
        (1, "3 1e-1 a NO", 3, "plain decimal"),
        (1, "3 0 abd NO", 5, 'word holds "d", which is not one of "abc"'),
        (1, "3 0 aaaaa NO", 5, "word has length 5, outside 1..4"),
        (1, b"3 0 \xff NO", 5, "not UTF-8"),
        (1, "3 0 a no", 7, 'mood is "no", which is not one of YES, NO'),
        (1, "3 0 a", 6, "mood is missing"),
        (1, "3 0 a NO 1", 10, 'the line should end after mood, but "1" follows'),
        (2, "1 2", 4, "a has 2 of its 3 values"),
        (2, "", 1, "a has 0 of its 3 values"),
        (2, "1 2 1000000001", 5, "value 3 of a is 1000000001, outside -10^9..10^9"),
        (2, "1 2 2", 5, "a must be distinct, but 2 is repeated"),
        (2, "1 3 2", 5, "a must be sorted in ascending order, but 2 follows 3"),
        (2, "1 02 3", 3, '"02" must be written 2'),
        (2, "-0 2 3", 1, '"-0" must be written 0'),
        (2, "1 +2 3", 3, '"+2" must be written 2'),
        (2, "1 2 1_0", 5, "not an integer"),
        (2, "1 2 0x10", 5, "not an integer"),
        (2, "1 2 ３", 5, "not an integer"),
        (2, "1 2 3.0", 5, "not an integer"),
        (2, "1 2 3-", 5, "not an integer"),
        (2, "1 2 \x1b[2J", 5, '"\\x1b[2J" is not an integer'),
        (2, "1 2 " + "9" * 5000, 5, "too long"),
        (3, "1 1 2", 3, "p must be a permutation"),
        (3, "1 2 4", 5, "outside 1..n (here 1..3)"),
        (5, "3 10 9", 3, "row 2, column 2 of g is 10, outside 0..9"),
        (5, "3 4 9 9", 7, "should end after row 2 of g"),
        (7, "가x", 1, 'row 2, column 2 of maze is "x"'),
        (7, ". .", 1, "no spaces between its cells"),
        (7, "...", 1, "row 2 of maze has length 3, but needs 2"),
        (6, "##", 0, 'the rule "maze[0][0] == "."" does not hold: maze[0][0] is "#"'),
        (10, "2 1 1", 1, "t must be a tree, but edge 2 repeats edge 1"),
        (10, "3 4 1", 3, "edge 2 of t has node 4, outside 1..3"),
        (10, "3 2 0", 5, "the weight of edge 2 of t is 0"),
        (13, "2 2", 1, "joins a node to itself"),
        (18, "3 4", 3, "value 2 of b is 4"),
        (18, "3 3", 0, 'the rule "sum(b) <= 5" does not hold: sum(b) is 6'),
        (19, "7", 1, 'the file should end here, but "7" follows'),
    ],
    ids=lambda value: str(value)[:25],
)
def test_invalid_input_names_the_line_and_the_rule(line, text, column, message):
    with pytest.raises(InvalidInputError) as caught:
        parse_input(SPEC, with_line(line, text), "1.in")
    where = caught.value.location
    assert message in str(caught.value)
    assert "\x1b" not in str(caught.value)
    assert (where.path, where.line, where.column) == ("1.in", line, column)


def test_a_file_that_ends_early_says_what_is_due():
    with pytest.raises(InvalidInputError, match="the file ends before n"):
        parse_input(SPEC, b"")
    with pytest.raises(InvalidInputError, match="the file ends before row 2 of g"):
        parse_input(SPEC, b"".join(EVERY_KIND_INPUT.splitlines(keepends=True)[:4]))


def test_an_empty_last_line_may_be_left_out():
    spec = spec_of("input: [n: 0..3, a: {list: n, of: 1..9}, s: {string: 0..3}]")
    assert parse_input(spec, b"0") == parse_input(spec, b"0\n\n\n", strict=True) == {"n": 0, "a": [], "s": ""}
    assert tidy(spec, b"0") == b"0\n\n\n"


def test_a_rule_without_a_result_makes_the_input_invalid():
    spec = spec_of("input: [{a: 0..3, b: 0..3}]\nrequire: a % b == 0")
    with pytest.raises(InvalidInputError, match="division by zero"):
        parse_input(spec, b"1 0\n")
    assert "division by zero" in violation(spec.input, {"a": 1, "b": 0}).message


def test_a_short_file_cannot_claim_endless_empty_rows():
    spec = spec_of("input: [{n: 0..10^18, m: 0..9}, g: {grid: [n, m], of: 0..1}]\nrequire: n * m <= 9")
    with pytest.raises(InvalidInputError, match="lines are empty"):
        parse_input(spec, b"1000000000000000000 0\n")


@pytest.mark.parametrize(
    ("options", "edges", "message"),
    [
        ("", [[1, 1], [1, 2], [1, 2]], None),
        ("simple: true", [[1, 2], [2, 3], [2, 1]], "edge 3 repeats edge 1"),
        ("simple: true, directed: true", [[1, 2], [2, 3], [2, 1]], None),
        ("connected: true", [[1, 2], [2, 3], [3, 1]], "has 2 separate parts"),
        ("connected: true, directed: true", [[1, 2], [3, 2], [4, 3]], None),
        ("acyclic: true", [[1, 2], [2, 3], [1, 3]], "edge 3 closes a cycle"),
        ("acyclic: true, directed: true", [[1, 2], [2, 3], [1, 3]], None),
        ("acyclic: true, directed: true", [[1, 2], [2, 3], [3, 1]], "has a cycle"),
    ],
)
def test_graph_options(options, edges, message):
    found = violation(spec_of(f"input: [e: {{graph: [4, 3], {options}}}]").input, {"e": edges})
    assert found.message.endswith(message) if message else found is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"a": [1, 2]}, "a has 2 values, but needs 3"),
        ({"g": [[0, 1, 2]]}, "g has 1 rows, but needs 2"),
        ({"g": [[0, 1, 2], [0]]}, "row 2 of g has 1 cells, but needs 3"),
        ({"e": []}, "e has 0 edges, but needs 2"),
        ({"q": 1}, "cases has 2 rounds, but needs 1"),
        ({"cases": [{"k": 0, "b": []}, {"k": 1, "b": [9]}]}, "in round 2 of cases"),
        ({"cases": [{"k": 3, "b": [1, 1, 1]}] * 2}, "sum(k) is 6"),
    ],
)
def test_violation_checks_sizes_and_rounds(change, message):
    assert message in violation(SPEC.input, VALUES | change).message


def test_each_round_gets_its_own_sum():
    spec = spec_of("input: [r: {repeat: 3, of: [a: {list: 2, of: 1..9}, s: sum(a)]}]")
    assert parse_input(spec, b"1 2\n3\n4 5\n9\n1 1\n2\n")["r"][1] == {"a": [4, 5], "s": 9}


def test_a_rule_reaches_into_nested_repeats():
    spec = spec_of("""
        input: [t: 0..3, cases: {repeat: t, of: [q: 0..3, asks: {repeat: q, of: [x: 1..9]}]}]
        require: sum(x) <= 10
    """)
    assert parse_input(spec, b"2\n0\n2\n5\n5\n")["cases"][1]["asks"] == [{"x": 5}, {"x": 5}]
    with pytest.raises(InvalidInputError, match=r"sum\(x\) is 11"):
        parse_input(spec, b"3\n0\n1\n5\n1\n6\n")


def test_a_float_that_rounds_to_zero_has_no_sign():
    assert render(spec_of("input: [x: {float: -1..1, decimals: 1}]").input, {"x": -0.01}) == b"0.0\n"


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(st.integers(0, len(EVERY_KIND_INPUT)), st.integers(0, 2), st.text("0123-. \n#a\0", max_size=2))
def test_a_damaged_input_is_refused_or_meets_the_rules(start, length, patch):
    data = EVERY_KIND_INPUT[:start] + patch.encode() + EVERY_KIND_INPUT[start + length :]
    locate_grids(SPEC, data, data)
    try:
        values = parse_input(SPEC, data)
    except InvalidInputError as error:
        assert error.location.line >= 1
    else:
        assert violation(SPEC.input, values) is None
        assert parse_input(SPEC, render(SPEC.input, values), strict=True) == values


ANSWERED = spec_of("""
    input: [n: 1..3, g: {grid: [n, n], chars: ".#", legend: {"#": wall}}]
    output: [days: 0..n, g: {grid: [n, n], of: 0..9}, mean: float]
""")


@pytest.mark.parametrize(
    "data", [b"2\n1 2\n3 4\n0.5\n", b"2 1 2 3 4 .5", b"\n+2\r\n\r\n01 2 \r\n3 4\r\n5e-1\n\n"]
)
def test_an_answer_is_read_whatever_its_spacing(data):
    assert parse_output(ANSWERED, {"n": 2}, data) == {"days": 2, "g": [[1, 2], [3, 4]], "mean": 0.5}


def test_an_answer_outside_its_range_breaks_a_promise():
    with pytest.raises(BrokenPromiseError, match=r"days is 3, outside 0\.\.n"):
        parse_output(ANSWERED, {"n": 2}, b"3\n1 2\n3 4\n0\n")


@pytest.mark.parametrize("data", [b"", b"two", b"3\n1 2\n", b"3 1 2 3 4 0 extra", b"2 1 2 3 4 nan"])
def test_an_unreadable_answer_is_never_a_broken_promise(data):
    with pytest.raises(UnreadableOutputError):
        parse_output(ANSWERED, {"n": 2}, data)


def test_an_unbounded_answer_may_have_thousands_of_digits():
    spec = spec_of("input: [n: 1..9]\noutput: [answer: int]")
    assert parse_output(spec, {"n": 1}, b"-1" + b"0" * 9000) == {"answer": -(10**9000)}


def test_an_answer_can_follow_the_rounds_of_the_input():
    spec = spec_of("""
        input: [t: 1..3, cases: {repeat: t, of: [n: 1..5]}]
        output: [answers: {repeat: cases, of: [a: {list: n, of: 1..n}]}]
    """)
    values = parse_input(spec, b"2\n1\n3\n")
    answer = parse_output(spec, values, b"1\n3 3 2\n")
    assert answer == {"answers": [{"a": [1]}, {"a": [3, 3, 2]}]}
    assert violation(spec.output, answer, values) is None
    with pytest.raises(BrokenPromiseError):
        parse_output(spec, values, b"2\n3 3 2\n")


def test_grids_are_located_in_input_and_answer():
    maze = GridSpan("g", 1, 2, 2, False, (("#", "wall"),))
    assert locate_grids(ANSWERED, b"2\n.#\n#.\n", b"1\n\n1 2\n3 4\n0\n") == (
        (maze,),
        (GridSpan("g", 2, 2, 2, True),),
    )
    assert locate_grids(ANSWERED, b"2\n.#\n#.\n", b"1\n1 2 3 4\n0\n") == ((maze,), ())
    assert locate_grids(ANSWERED, b"\xff", b"") == ((), ())


def locate_grids(spec, input, answer):
    evidence = with_spans(Evidence("", "", ""), spec, input, answer)
    return evidence.input_grids, evidence.output_grids
