import math
from fractions import Fraction

import pytest
from support.specs import pointed_at, spec_of

from judge.expressions.evaluate import EvaluationError, bounds, evaluate
from judge.expressions.functions import NAMED, is_prime
from judge.expressions.terms import names
from judge.model.errors import ProblemError

FIELDS = """
input:
  - {n: 0..10^18, m: -99..99, x: 0.0..9.0, s: {string: 1..9}}
  - a: {list: m, of: -99..99}
  - b: {list: m, of: -99..99}
  - words: {list: m, of: {string: 1..9}}
  - g: {grid: [m, m], of: 0..9}
  - c: {grid: [m, m], chars: ".#S1"}
  - e: {graph: [9, 2], directed: true}
  - cases: {repeat: m, of: [{k: 0..9, w: 0..9}, {v: {list: k, of: 0..9}}]}
"""
VALUES = {
    "n": 7,
    "m": 3,
    "x": 0.5,
    "s": "abca",
    "a": [4, 6, 6],
    "b": [5, 7, 8],
    "words": ["ab", "c", "def"],
    "g": [[0, 1, 2], [1, 5, 0], [2, 0, 0]],
    "c": [list("S#."), list("##."), list(".#1")],
    "e": [[1, 4], [6, 4]],
    "cases": [{"k": 0, "w": 9, "v": []}, {"k": 2, "w": 3, "v": [1, 8]}, {"k": 1, "w": 4, "v": [2]}],
}


def rule(text):
    return spec_of(f"{FIELDS}require:\n  - |-\n    {text}\n").input.require[0]


def range_of(text):
    return spec_of(f"input:\n  - n: 1..10^18\n  - k: {text}\n").input.fields[1].range


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("10^9", 10**9),
        ("10**9", 10**9),
        ("1e9", 10**9),
        ("1E18", 10**18),
        ("2*10^5", 200_000),
        ("2e5", 200_000),
        ("2.5e5", 250_000),
        ("2.5*10^5", 250_000),
        ("1.1*100", 110),
        ("2×10^5", 200_000),
        ("1e23", 10**23),
        ("1e18+7", 10**18 + 7),
        ("100_000", 100_000),
        ("-10^9", -(10**9)),
        ("−5", -5),
        ("(-2)^3", -8),
        ("2^3^2", 512),
        ("2^63 - 1", 2**63 - 1),
        ("10 - 2 - 3", 5),
        ("7 // 2 + 7 % 4", 6),
        ("010", 10),
    ],
)
def test_constants_are_exact_integers(text, value):
    found = bounds(range_of(f"{text}..{text}"), {})
    assert found == (value, value)
    assert all(type(end) is int for end in found)


@pytest.mark.parametrize(
    ("text", "n", "ends"),
    [
        ("0..n*(n-1)/2", 10**9 + 1, (0, (10**9 + 1) * 10**9 // 2)),
        ("0..n/3", 10**18, (0, 10**18 // 3)),
        ("n/2..n", 5, (3, 5)),
        ("n/2*2..n", 5, (5, 5)),
        ("1..sqrt(n)", 24, (1, 4)),
        ("1 .. 0.5*n", 5, (1, 2)),
        ("1..min(n, 100)", 7, (1, 7)),
        ("-n..+n", 2, (-2, 2)),
    ],
)
def test_integer_bounds_are_rounded_inward(text, n, ends):
    found = bounds(range_of(text), {"n": n})
    assert found == ends
    assert all(type(end) is int for end in found)


TRUE_RULES = [
    "1 <= m < n <= 7",
    "not 1 <= n < m",
    "n = 7 && !(m ≠ 3) || n ≤ 0",
    "n == 1 or m == 3 and x < 1",
    "n / 2 == 3.5 and n // 2 == 3",
    "m == 3 or 1 / (m - 3) > 0",
    "count(a, 6) == 2 and count(g, 0) == 4 and count(a > 4) == 2",
    "count(c, '#') == 4 and count(s, \"a\") == 2 and count(c, 1) == 1 and count(g, '5') == 1",
    "sum(a) == 16 and sum(g) == 11 and sum(c == '.') == 3",
    "min(a) == 4 and max(g) == 5 and min(n, m, 5) == 3 and max(s) == 'c'",
    "len(a) == 3 and len(s) == 4 and len(g[0]) == 3 and sum(lengths(words)) == 6",
    "abs(m - n) == 4 and floor(n / 2) == 3 and ceil(n / 2) == 4 and sqrt(n + 2) == 3",
    "gcd(a) == 2 and lcm(a) == 12 and gcd(n, m) == 1",
    "prime(n) and not prime(m + 1) and prime(n - 7 + 10^9 + 7) and not prime(n - 7 + 3215031751)",
    "a[0] == 4 and a[-1] == 6 and g[1][1] == 5 and g[m-1, 0] == 2 and s[1] == 'b' and c[0][0] == 'S'",
    "a < b",
    "0 <= g <= 5",
    "g[0] != 9",
    "a == 4 or b > 6",
    "all(a > 3) and any(a == 4) and not any(g == 9)",
    "distinct(b) and not distinct(a) and distinct(a, b) and distinct(n, m) and not distinct(s)",
    "sorted(a) and not sorted(s)",
    "symmetric(g) and not symmetric(c)",
    "sum(diagonal(g)) == 5 and sum(border(g)) == 6 and sum(column(g, 2)) == 2",
    "regions(c, '.') == 2 and regions(c, '.', 'S') == 3 and regions(g, 0) == 2",
    "m in [1, 3] and n not in (1, 2) and 4 in a and 'S' in c",
    "sum(k) == 3 and sum(k * w) == 10 and max(v) == 8 and len(cases) == 3 and k < w",
    "a[1:] >= a[:-1] and sum(b[::2]) == 13 and s[1:-1] == 'bc' and s[::-1] == 'acba' and len(a[9:]) == 0",
    "g[1:][0, 1] == 5 and g[0][m-2:] > 0",
    "reachable(e, 1, 4) and not reachable(e, 4, 1) and reachable(e, 1) == 2 and reachable(e, 6, a)",
    "degrees(e)[3] == 2 and len(degrees(e)) == 9 and sum(out_degrees(e)[:6]) == 2 and in_degrees(e)[0] == 0",
]


@pytest.mark.parametrize("text", TRUE_RULES)
def test_rule_holds(text):
    assert evaluate(rule(text), VALUES) is True


@pytest.mark.parametrize("text", ["a <= 5", "g != 5", "a != 4", "1 <= n < m", "k > 0", "5 in a", "c == '.'"])
def test_rule_on_cells_fails_if_one_cell_does(text):
    assert evaluate(rule(text), VALUES) is False


def test_every_function_is_tried_here():
    assert [name for name in NAMED if f"{name}(" not in " ".join(TRUE_RULES)] == []


def test_prime_agrees_with_trial_division():
    for number in range(-2, 3000):
        expected = number > 1 and all(number % d for d in range(2, math.isqrt(number) + 1))
        assert is_prime(number) == expected


def test_division_is_exact():
    assert evaluate(rule("n / 3 > 0").term.operands[0], {"n": 10**18}) == Fraction(10**18, 3)


def test_a_repeat_without_rounds_has_empty_lists():
    assert evaluate(rule("sum(k) == 0 and w > 0"), {"cases": []})


def test_names_lists_the_fields_read():
    assert names(rule("count(g, n) <= m + 1")) == {"g", "n", "m"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("n / (m - 3) > 0", "division by zero"),
        ("a[n] > 0", "index 7 is outside a length of 3"),
        ("n^n^n^n > 0", "too large"),
        ("x^-(n^9) > 0", "too large"),
        ("sqrt(m - n) > 0", "negative"),
        ("min(v[0]) > 0", "min of an empty list"),
        ("a < v[1]", "differ in length"),
    ],
)
def test_values_without_a_result_are_a_clear_error(text, reason):
    with pytest.raises(EvaluationError, match=reason):
        evaluate(rule(text), VALUES)


@pytest.mark.parametrize(
    ("text", "message", "caret"),
    [
        ("n < 9^9^9", "too large", "^9^9"),
        ("n < 1e99999", "too large", "1e99999"),
        ("n < 1/0", "division by zero", "/0"),
        ("count(n, 2) > 0", "count needs a list, but this is an integer", "n, 2"),
        ("count(g, 'x') > 0", "one number to look for", "'x'"),
        ("count(c, 'x') > 0", '"x" never occurs', "'x'"),
        ("c[0][0] != 'x'", '"x" never occurs', "'x'"),
        ("count(c, S) > 0", 'write "S" in quotes', "S)"),
        ("count(c, .) > 0", 'goes in quotes: "."', ".)"),
        ("count(a) > 0", "count needs a condition", "a)"),
        ("sum(c) > 0", "sum needs a number, but this is a grid of texts", "c)"),
        ("sum(a, b) > 0", "wrong number of arguments", "sum("),
        ("sum(cases) > 0", "a field from inside the repeat", "cases"),
        ("cuont(g, 1) > 0", 'Did you mean "count"', "cuont"),
        ("N > 0", 'Did you mean "n"', "N >"),
        ("wrods > 0", 'Did you mean "words"', "wrods"),
        ("n[0] > 0", "an index needs a list", "n[0]"),
        ("a[x] > 0", "needs an integer, but this is a float", "x]"),
        ("border(a) == 0", "border needs a grid", "a)"),
        ("n + s > 0", "needs a number, but this is text", "s >"),
        ("n and m", "needs a condition", "n and"),
        ("n + m", "must be true or false", "n + m"),
        ("2n > m", "as in 2*n", "n > m"),
        ("n < 1,000", "1_000_000", ",000"),
        ("all(z > 0 for z in a)", "no loops", "z >"),
        ("|m| < 3", "abs(x)", "|m|"),
        ("(n < 3", 'ends where ")" is due', ""),
        ("s == 'ab", "not closed", "'ab"),
        ("__import__('os').getcwd() > 0", "unknown function", "__import__"),
        ("n.real > 0", "expected an operator", ".real"),
        ("(" * 200 + "n" + ")" * 200 + " > 0", "nested more than", "("),
        ("-" * 500 + "n > 0", "nested more than", "-"),
        ("not " * 200 + "n > 0", "too long", "not"),
        ("n+" * 400 + "n > 0", "too long", "+"),
        ("0<(" * 20 + "n" + ")<1" * 20, "too long", "<"),
        ("n + " * 400 + "n > 0", "longer than 1,000", "n +"),
    ],
    ids=lambda value: value[:30],
)
def test_mistake_is_named_under_its_caret(text, message, caret):
    quoted = '"' + text + '"'
    with pytest.raises(ProblemError) as caught:
        spec_of(f"{FIELDS}require:\n  - {quoted}\n")
    assert message in str(caught.value)
    assert caught.value.location.line == 12
    assert pointed_at(caught.value).startswith(caret)
