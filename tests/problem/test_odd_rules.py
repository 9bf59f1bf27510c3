import pytest
from support.specs import spec_of

from judge.problem.odd_rules import odd_rules

SPEC = """input:
  - t: 1..9
  - cases:
      repeat: t
      of: [{n: 1..9, s: {string: 1..9, chars: ab}}, {a: {list: n, of: 0..99}}]
      require: ['count(s, "a") <= 9', distinct(a)]
require:
  - %s
"""


@pytest.mark.parametrize(
    ("rule", "reading"),
    [
        ('count(s, "a") <= 2', "counts the rounds whose whole string is that"),
        ("len(s) <= 5", "is the number of rounds"),
        ('t > 0 and s[0] != "a"', "picks a round's whole string"),
        ("max(a) >= n", "treats the values of all rounds as one list"),
        ("sum(a) <= 2 * n", "treats the values of all rounds as one list"),
        ("distinct(a)", "treats the values of all rounds as one list"),
    ],
)
def test_a_rule_that_seems_to_be_about_one_round_gets_a_warning(rule, reading):
    (warning,) = odd_rules(spec_of(SPEC % rule).input)
    assert reading in warning and "`require` of cases" in warning and ":8:5: " in warning


@pytest.mark.parametrize(
    "rule",
    [
        "sum(n) <= 20",
        "sum(a) < 500",
        "sum(a) <= t * sum(n)",
        "distinct(s)",
        "distinct(n)",
        'count(s, "ab") < 2',
        "all_rounds: distinct(a)",
    ],
)
def test_usual_rules_on_all_rounds_get_none(rule):
    assert odd_rules(spec_of(SPEC % rule).input) == []


@pytest.mark.parametrize(
    ("rule", "warnings"),
    [
        ("s[1:] != s[:-1]", 1),
        ("s[:-1] <= s[1:]", 1),
        ("s[1:] == s[:-1]", 0),
        ("s != s[::-1]", 0),
        ("a[1:] > a[:-1]", 0),
    ],
)
def test_a_string_that_is_compared_with_its_own_shift_gets_a_warning(rule, warnings):
    spec = spec_of(f"input: [s: {{string: 2..9}}, a: {{list: 3, of: 0..9}}]\nrequire: ['{rule}']")
    assert ["as whole strings" in one for one in odd_rules(spec.input)] == [True] * warnings
