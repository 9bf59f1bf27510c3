import random
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import write

from judge.fields.text import parse_input
from judge.generate.plan.strategies import valid_inputs
from judge.generate.shrink.reducer import reduce, size_of
from judge.problem.load import load_problem

SPECS = {
    "grid": "- {n: 1..40, m: 1..40}\n- g: {grid: [n, m], of: 0..1000}",
    "square": "- n: 1..40\n- g: {grid: [n, n], of: 0..9}",
    "maze": '- {n: 1..20, m: 2..20}\n- g: {grid: [n, m], chars: ".#SG"}\n'
    'require:\n- count(g, "S") == 1\n- count(g, "G") == 1',
    "list": "- {n: 1..500, k: 1..n}\n- a: {list: n, of: -10^9..10^9}",
    "sorted": "- n: 1..50\n- a: {list: n, of: 1..1000, sorted: true, distinct: true}",
    "permutation": "- n: 1..50\n- p: {list: n, of: 1..n, permutation: true}",
    "string": '- s: {string: 1..100, chars: "abc"}',
    "float": "- x: {float: 0..1000, decimals: 3}",
    "tree": "- n: 1..60\n- t: {tree: n, weight: 1..100}",
    "graph": "- {n: 2..20, m: n-1..n*(n-1)/2}\n- g: {graph: [n, m], connected: true, simple: true}",
    "repeat": "- t: 1..10\n- cases:\n    repeat: t\n    of:\n    - n: 1..20\n    - a: {list: n, of: 0..99}",
}


def problem_for(folder, kind):
    return load_problem(
        write(folder, {"problem.yaml": "input:\n" + SPECS[kind], "reference/main.py": "pass"})
    )


def lines(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def degree(edges):
    ends = [node for edge in edges for node in edge[:2]]
    return max(map(ends.count, ends), default=0)


dice = random.Random(1)
CASES = {
    "grid": (
        lines([40, 40], *([dice.randint(0, 1000) for _ in range(40)] for _ in range(40))),
        lambda v: any(a > b >= 500 for row in v["g"] for a, b in pairwise(row)),
        "1 2\n501 500\n",
    ),
    "square": (
        lines([30], *([7 * ((y, x) == (3, 25)) for x in range(30)] for y in range(30))),
        lambda v: any(7 in row for row in v["g"]),
        "1\n7\n",
    ),
    "maze": ("4 6\nS.....\n..##..\n......\n.....G\n", lambda v: any("#" in row for row in v["g"]), 3),
    "list": (
        lines([400, 300], [dice.randint(-(10**9), 10**9) for _ in range(400)]),
        lambda v: min(v["a"]) < -1234,
        "1 1\n-1235\n",
    ),
    "sorted": ("5\n10 200 300 400 999\n", lambda v: v["n"] >= 3, "3\n1 2 3\n"),
    "permutation": ("6\n2 3 6 5 1 4\n", lambda v: v["p"] != sorted(v["p"]), "2\n2 1\n"),
    "string": ("abcabcabccba\n", lambda v: "cc" in v["s"], "cc\n"),
    "float": ("765.432\n", lambda v: v["x"] >= 20, "20.000\n"),
    "tree": (
        lines([40], *([node // 2, node, 50] for node in range(2, 41))),
        lambda v: degree(v["t"]) >= 3,
        3,
    ),
    "graph": (
        lines([12, 12], *([node, node % 12 + 1] for node in range(1, 13))),
        lambda v: v["m"] >= v["n"],
        3,
    ),
    "repeat": (
        "3\n2\n1 2\n4\n5 6 77 8\n1\n9\n",
        lambda v: any(77 in each["a"] for each in v["cases"]),
        "1\n1\n77\n",
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_every_field_kind_reduces_to_its_smallest(tmp_path, kind):
    spec = problem_for(tmp_path, kind).spec
    text, fault, smallest = CASES[kind]
    result = reduce(spec, text.encode(), lambda data: fault(parse_input(spec, data)), lambda: True)
    assert (size_of(spec, result) if isinstance(smallest, int) else result.decode()) == smallest


@pytest.mark.parametrize("kind", SPECS)
def test_a_reduced_input_is_valid_still_fails_and_is_the_same_each_time(tmp_path, kind):
    problem = problem_for(tmp_path, kind)

    @settings(
        max_examples=6,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(valid_inputs(problem), st.integers(2, 4))
    def check(text, modulus):
        def fails(data):
            parse_input(problem.spec, data)
            return sum(data) % modulus == sum(text.encode()) % modulus

        first, second = (reduce(problem.spec, text.encode(), fails, lambda: True, False) for _ in range(2))
        assert first == second
        assert fails(first)
        assert size_of(problem.spec, first) <= size_of(problem.spec, text.encode())

    check()


def test_a_spent_budget_returns_the_best_so_far(tmp_path):
    spec, tried = problem_for(tmp_path, "grid").spec, []
    result = reduce(spec, CASES["grid"][0].encode(), lambda data: not tried.append(data), lambda: not tried)
    assert [result] == tried


def test_a_number_too_large_for_a_float_shrinks(tmp_path):
    files = {"problem.yaml": "input:\n- a: 0..10^400", "reference/main.py": "pass"}
    spec = load_problem(write(tmp_path, files)).spec
    smallest = reduce(spec, b"%d\n" % 10**400, lambda data: int(data) >= 2**64, lambda: True)
    assert int(smallest) == 2**64


def spec_of(folder, lines):
    return load_problem(write(folder, {"problem.yaml": f"input: {lines}", "reference/main.py": "pass"})).spec


@pytest.mark.parametrize(
    "lines, text, fault, smallest",
    [
        ("[n: 1..10^9]", "13435070", lambda v: "07" in str(v["n"]), "107"),
        ("[n: -10^18..0]", "-934350712345678", lambda v: "3507" in str(v["n"]), "-3507"),
        ("[n: 1..10^9]", "970000013", lambda v: v["n"] % 97 == 13, "13"),
        ("[n: 1..10^9]", str(1009 * 360), lambda v: v["n"] % 1009 == 0, "1009"),
        ("[{a: 1..10^9, b: 1..10^9}]", "7654321 7654322", lambda v: v["a"] + 1 == v["b"], "1 2"),
        (
            "[{n: 1..9, k: 5..10^9}, a: {list: n, of: 0..10^9}]",
            "3 98765\n4 98765 1",
            lambda v: v["k"] in v["a"],
            "1 5\n5",
        ),
        (
            "[t: 1..9, cases: {repeat: t, of: [n: 1..10^9]}]",
            "2\n5\n13435070",
            lambda v: any("07" in str(one["n"]) for one in v["cases"]),
            "1\n107",
        ),
    ],
)
def test_a_fault_that_does_not_follow_size_reaches_the_bottom(tmp_path, lines, text, fault, smallest):
    spec = spec_of(tmp_path, lines)
    result = reduce(spec, f"{text}\n".encode(), lambda data: fault(parse_input(spec, data)), lambda: True)
    assert result.decode() == f"{smallest}\n"


@pytest.mark.parametrize(
    "lines, text",
    [
        ("[n: 1..9999, a: {list: n, of: 0..9}]", "9000\n" + "7 " * 8999 + "7\n"),
        ("[s: {string: 1..9999}]", "z" * 9000 + "\n"),
        ("[t: 1..9, c: {repeat: t, of: [n: 1..9999, s: {string: n}]}]", "1\n9000\n" + "z" * 9000 + "\n"),
    ],
    ids=["list", "string", "round"],
)
def test_a_timeout_nears_its_least_size_in_three_failures(tmp_path, lines, text):
    spec, failures = spec_of(tmp_path, lines), []

    def fails(data):
        if size_of(spec, data) >= 700:
            failures.append(data)
        return data in failures

    result = reduce(spec, text.encode(), fails, lambda: len(failures) < 3, sizes_first=True)
    assert 700 <= size_of(spec, result) <= 875


@pytest.mark.parametrize(
    "lines, text, smallest",
    [
        ("[q: 1..9, c: {repeat: q, of: [x: 5..10^9]}]", "3\n777777\n777777\n9\n", "2\n5\n5\n"),
        ("[q: 1..9, c: {repeat: q, of: [x: {string: 1..9}]}]", "3\nhello\nb\nhello\n", "2\na\na\n"),
        (
            "[q: 1..9, c: {repeat: q, of: [o: {one_of: [{k: 1, x: 1..99}, {k: 2, y: 1..99}]}]}]",
            "2\n1 2\n2 2\n",
            "2\n1 1\n2 1\n",
        ),
    ],
)
def test_a_value_that_two_rounds_must_share_shrinks_in_both(tmp_path, lines, text, smallest):
    def fails(data):
        last_words = [line.split()[-1] for line in data.splitlines()[1:]]
        return len(set(last_words)) < len(last_words)

    assert reduce(spec_of(tmp_path, lines), text.encode(), fails, lambda: True, False).decode() == smallest
