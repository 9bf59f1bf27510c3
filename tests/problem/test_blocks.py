import math

import pytest
from support.specs import inputs_of, pointed_at, spec_of, why_invalid

from judge.expressions.evaluate import bounds, evaluate
from judge.fields.number import Float, Integer
from judge.fields.word import Choice, String
from judge.model.errors import ProblemError


def field(text):
    return spec_of(f"input:\n  - {{n: 1..9, m: 1..9}}\n  - f: {text}\n").input.fields[2]


def test_error_says_where_what_and_what_to_do():
    with pytest.raises(ProblemError) as caught:
        spec_of("input:\n  - {n: 3..8, m: 3..8}\n  - lab: {grid: [n, k], of: 0..2}\n")
    assert str(caught.value).split("\n") == [
        'problem.yaml:3:21: unknown field "k" in the grid\'s size',
        "  - lab: {grid: [n, k], of: 0..2}",
        "                    ^",
        "Fields so far: n, m",
    ]


def test_any_word_can_name_a_field():
    spec = spec_of(
        "input: [{N: 1..2, y: N, no: y, on: 5, 크기: 3, count: 1, max: 1..max(count, 2), int: 4, e: int}]"
    )
    assert [one.name for one in spec.input.fields] == "N y no on 크기 count max int e".split()
    assert all(isinstance(one, Integer) for one in spec.input.fields)


@pytest.mark.parametrize(
    ("text", "kind", "ends"),
    [
        ("5", Integer, (5, 5)),
        ("{int: 1..5}", Integer, (1, 5)),
        ("1e0..1e9", Integer, (1, 10**9)),
        ("0.0..1", Float, (0, 1)),
        ("-1.5..0", Float, (-1.5, 0)),
        ("1e-9..1", Float, (1e-9, 1)),
        ("{float: 0..1/4}", Float, (0, 0.25)),
    ],
)
def test_the_ends_decide_between_integer_and_float(text, kind, ends):
    assert isinstance(field(text), kind)
    assert bounds(field(text).range, {}) == ends


def test_floats_get_enough_decimals_for_their_bounds():
    assert [field(text).decimals for text in ("0.5..1", "1e-9..1", "{float: 0..1, decimals: 2}")] == [6, 9, 2]


@pytest.mark.parametrize(
    ("chars", "expected"),
    [
        ('".#"', ".#"),
        (".#", ".#"),
        ("01", "01"),
        ("a-c0-2", "abc012"),
        ("A..C", "ABC"),
        ('"+-*"', "+-*"),
        ('[".", "#"]', ".#"),
    ],
)
def test_characters_keep_their_text(chars, expected):
    assert field(f"{{grid: [n, m], chars: {chars}}}").chars == expected


def test_words_keep_their_text():
    assert field("[YES, NO]") == field("{choice: [YES, NO]}") == Choice("f", ("YES", "NO"))


def test_list_options():
    assert field("{list: n, of: 1..9, sorted: true}").order == "ascending"
    assert field("{list: n, of: 1..9, sorted: descending}").order == "descending"
    assert field("{list: n, of: 1..9, sorted: false, distinct: no}") == field("{list: n, of: 1..9}")
    assert field("{list: n, permutation: true}") == field("{list: n, of: 1..n, permutation: true}")


def test_commas_and_indexes_survive_yaml_braces():
    spec = spec_of("""
        input:
          - {n: 1..9, m: 1..min(n, max(1, 4), 5), k: 1..max(n, 5), a: {list: 2, of: 1..9}}
          - g: {grid: [max(n, m), a[0]], chars: ".#,[]"}
        require: [count(g, "#") >= 1, g[0][n-1] == "."]
    """)
    _, m, _, _, g = spec.input.fields
    assert bounds(m.range, {"n": 7}) == (1, 4)
    assert (evaluate(g.rows, {"n": 7, "m": 2}), evaluate(g.columns, {"a": [3, 1]}), g.chars) == (
        7,
        3,
        ".#,[]",
    )
    assert [rule.text for rule in spec.input.require] == ['count(g, "#") >= 1', 'g[0][n-1] == "."']


def test_spaces_pasted_from_a_web_page_are_spaces():
    assert spec_of("input:\n\xa0\xa0-\xa0n:\xa01..9") == spec_of("input: [n: 1..9]")


def test_a_grid_always_starts_its_own_line():
    spec = spec_of("input:\n  n: 1..3\n  g: {grid: [n, n], of: 0..1}\n  k: 1..2\n")
    assert [[one.name for one in item] for item in spec.input.items] == [["n"], ["g"], ["k"]]


def test_output_may_be_unbounded_and_may_name_the_input():
    output = spec_of("input: [n: 1..9]\noutput: [a: int, b: 0.., c: float, d: string, e: -1..n*n]").output
    a, b, c, d, e = output.fields
    assert bounds(a.range, {}) == bounds(c.range, {}) == (-math.inf, math.inf)
    assert bounds(b.range, {}) == (0, math.inf)
    assert (type(c), type(d), d.chars) == (Float, String, "")
    assert bounds(e.range, {"n": 3}) == (-1, 9)


@pytest.mark.parametrize(
    ("item", "message", "caret"),
    [
        ("a: 1..k", '"k" is used in the range of a before it is defined', "k"),
        ("a: 1..a", "before it is defined", "a"),
        ("a: 1..z", 'unknown field "z"', "z"),
        ("n: 1..2", "first defined on line 2", "n:"),
        ("r: {repeat: 2, of: [n: 1..2]}", "defined twice", "n:"),
        ("a: 9..1", "the range 9..1 of a is empty", "9..1"),
        ("a: n+20..m", "is empty", "n+20"),
        ("a: {int: 0.2..0.8}", "is empty", "0.2"),
        ("a: 1-100", "Write a range as 1..100", "-100"),
        ("a: 1...5", "two dots", ".5"),
        ("a: [1, 100]", "Write a range as 1..100", "[1"),
        ("a: {min: 1, max: 5}", "Write a range as 1..100", "min"),
        ("a: 1 <= n", 'put rules under "require"', "1 <="),
        ("a: int", "needs bounds", "int"),
        ("a: 1..", "needs bounds", "1.."),
        ("a:", "has no bounds", "a:"),
        ("a:1..5", "a space after the colon", "a:1"),
        ("{a: 1..1,000}", "no commas inside numbers", "000"),
        ("my name: 1..5", "cannot be the name", "my name"),
        ("a: {lsit: n, of: 1..2}", 'Did you mean "list"', "lsit"),
        ("a: {list: n, of: 1..2, unique: true}", 'unknown key "unique"', "unique"),
        ("a: {list: n}", 'a list needs "of"', "{list"),
        ("a: {tree: 1..5}", "one number, not a range", "..5"),
        ("a: {list: n-20, of: 1..2}", "always negative", "n-20"),
        ("a: {list: n, of: 1..2, sorted: down}", "unknown order", "down"),
        ("a: {list: n, of: {list: m, of: 1..2}}", "use a grid or a repeat", "{list: m"),
        ("a: {list: 5, of: 1..4, distinct: true}", "only 4 to choose from", "5,"),
        ("a: {list: n, of: 1..9, permutation: true}", "Write `of: 1..n`", "n,"),
        ("a: {list: n*10^9, of: 1..9}", "tests can hold at most", "n*10"),
        ("a: {list: n, of: {string: 0..3}}", "cannot be empty", "{string"),
        ("{a: {string: 0..3}, b: 1..2}", "must be the last on its line", "b:"),
        ("a: {grid: [n*10^4, m*10^4], of: 0..1}", "limit the size", "n*10"),
        ("a: {grid: n, of: 0..1}", "two sizes", "n,"),
        ("a: {grid: [n, m]}", 'either "of" or "chars"', "{grid"),
        ("a: {grid: [n, m], of: 0.0..1.0}", "range of integers", "0.0"),
        ('a: {grid: [n, m], of: ".#"}', 'Use "chars"', ".#"),
        ('a: {grid: [n, m], chars: ". #"}', "hold a space", ". #"),
        ('a: {grid: [n, m], chars: ".#", legend: {x: wall}}', 'unknown key "x"', "x:"),
        ("a: {grid: [n, m], of: 0..1, legend: {wall: 1}}", "not a value of this grid", "wall"),
        ("a: {graph: [3, 4], simple: true}", "allow only 3", "4]"),
        ("a: {graph: [9, 4], connected: true}", "cannot connect", "4]"),
        ("a: {float: 0..1, decimals: 40}", "from 0 to 15", "40"),
        ("a: {float: 0.1..0.2, decimals: 0}", "no number with 0 decimals", "0.1"),
        ("a: {float: 0..1e400}", "too large", "1e400"),
        ("{a: 1..min(n, z)}", 'unknown field "z"', "z)}"),
        ("a: {grid: [n, m], chars: #.}", "Quote the characters", "#.}"),
        ("a: {choice: [a b]}", "one word", "a b"),
        ("a: {repeat: n, of: []}", "no fields", "[]"),
    ],
)
def test_mistake_in_a_field_is_named_under_its_caret(item, message, caret):
    with pytest.raises(ProblemError) as caught:
        spec_of(f"input:\n  - {{n: 1..9, m: 1..9}}\n  - {item}\n  - k: 1..2\n")
    assert message in str(caught.value)
    assert caught.value.location.line == 3
    assert pointed_at(caught.value).startswith(caret)


def test_fields_without_dashes_are_not_guessed_into_lines():
    with pytest.raises(ProblemError, match="starts a new line"):
        spec_of("input:\n  n: 1..3\n  a: {list: n, of: 1..2}\n")


def test_three_integers_in_a_list_are_the_values_of_an_integer():
    spec = spec_of("input: [{r: [0, 3, 6], c: r..r+2}]")
    assert why_invalid(spec, "3 5\n") is None
    assert '"r in [0, 3, 6]" does not hold' in why_invalid(spec, "4 5\n")
    assert {data.split()[0] for data in inputs_of(spec)} == {b"0", b"3", b"6"}
