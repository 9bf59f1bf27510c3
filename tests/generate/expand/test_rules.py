"""Rules with slices and `reachable` are met at every size, in more ways than the trivial one."""

import pytest
from support.specs import inputs_of, spec_of, why_invalid

from judge.fields.text import parse_input
from judge.model.errors import ProblemError

LIST = "input: [{n: 2..3000, k: 1..50}, {a: {list: n, of: 1..10^6}}]"
GRAPH = "input: [{n: 2..300, m: 1..600}, {e: {graph: [n, m], simple: true, %s}}]"


def largest(spec, size="n"):
    inputs = [parse_input(spec, data, strict=True) for data in inputs_of(spec)]
    most = max(values[size] for values in inputs)
    return [values for values in inputs if values[size] == most]


@pytest.mark.parametrize(
    "rule",
    [
        "a[1:] >= a[:-1]",
        "a[:-1] > a[1:]",
        "a[1:] != a[:-1]",
        "abs(a[1:] - a[:-1]) <= k",
        "a[1:] <= 2 * a[:-1]",
        "a == a[::-1]",
        "a[::2] % 2 == 0",
        "max(a[1:]) <= a[0]",
    ],
)
def test_rules_on_slices(rule):
    found = largest(spec_of(f"{LIST}\nrequire: [{rule}]"))
    assert len(found) > 12 and found[0]["n"] == 3000
    assert max(len(set(values["a"])) for values in found) > 100


def test_sorted_parents():
    spec = spec_of(
        "input: [{n: 2..999}, {p: {list: n-1, index: i, of: 1..i+1}}]\nrequire: ['p[1:] >= p[:-1]']"
    )
    assert len({tuple(values["p"]) for values in largest(spec)}) > 8
    assert "does not hold" in why_invalid(spec, "4\n1 2 1\n")


def test_a_palindrome():
    spec = spec_of("input: [s: {string: 1..999}]\nrequire: ['s == s[::-1]']")
    assert any(len(data) == 1000 and len(set(data)) > 20 for data in inputs_of(spec))


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ("directed: true", "reachable(e, 1, n)"),
        ("directed: true, acyclic: true", "reachable(e, n, 1)"),
        ("directed: false", "reachable(e, 1, n)"),
        ("directed: true", "not reachable(e, 1, n)"),
        ("directed: true, connected: true", "reachable(e, 1) == n"),
        ("directed: true, connected: true, acyclic: true", "reachable(e, 1) == n"),
    ],
)
def test_reachable(options, rule):
    found = largest(spec_of(f"{GRAPH % options}\nrequire: [{rule}]"))
    assert len(found) > 12 and found[0]["n"] == 300


def test_reachable_follows_the_direction_of_edges():
    rule, data = "\nrequire: [reachable(e, 1, n)]", "3 2\n1 2\n3 2\n"
    assert why_invalid(spec_of(GRAPH % "directed: false" + rule), data) is None
    assert "does not hold" in why_invalid(spec_of(GRAPH % "directed: true" + rule), data)
    with pytest.raises(ProblemError, match="needs a graph or a tree"):
        spec_of(LIST + "\nrequire: [reachable(a, 1, 2)]")


def test_loops():
    spec = spec_of(GRAPH % "loops: true")
    assert why_invalid(spec, "2 3\n1 1\n2 2\n1 2\n") is None
    assert "repeats edge 1" in why_invalid(spec, "2 2\n1 1\n1 1\n")
    assert any(u == v for data in inputs_of(spec) for u, v in parse_input(spec, data)["e"])


def test_constants_serve_in_every_expression():
    spec = spec_of("""
        constants: {MAX: 2*10^2, HALF: MAX/2, EPS: 0.5, WALL: '"#"'}
        input: [{n: 1..MAX, x: 0..EPS}, {s: {string: n, chars: ".#"}}]
        require: [count(s, WALL) <= HALF]
        output: [k: 0..MAX]
    """)
    assert largest(spec)[0]["n"] == 200
    assert why_invalid(spec, "1 0.25\n.\n") is None
    for constants, message in (
        ("{n: 3}", "both a constant and a field"),
        ("{N: 1..3}", "not a single value"),
    ):
        with pytest.raises(ProblemError, match=message):
            spec_of(f"constants: {constants}\ninput: [n: 1..9]")


def test_a_broken_rule_on_paths_is_quoted_as_it_was_written():
    spec = spec_of("input: [e: {graph: [2, 1], directed: true}]\nrequire: ['reachable(e, 1) == 2']")
    assert why_invalid(spec, "2 1\n").endswith("reachable(e, 1) is 1")
