from itertools import pairwise

import pytest
from support import judge_json, write
from support.specs import pointed_at, spec_of

from judge.fields.block import violation
from judge.fields.text import parse_input, parse_output
from judge.generate.expand.blocks import expand
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.recipe import Recipe
from judge.generate.suite import generate_tests
from judge.model.errors import InvalidInputError, ProblemError
from judge.problem.load import load_problem

QUERIES = """
input:
  - {n: 2..1000, q: 1..300}
  - queries:
      repeat: q
      of:
        - query:
            one_of:
              - {kind: 1, at: 1..n, x: 1..10^9}
              - {kind: 2, l: 1..n, r: 1..n}
              - {kind: [undo]}
      require: [l < r]
require:
  - count(kind, 2) >= 1
"""
SUMS = """
a, undone = {}, []
for _ in range(int(input().split()[1])):
    kind, *words = input().split()
    if kind == "1":
        undone.append(dict(a))
        a[int(words[0])] = int(words[1])
    elif kind == "2":
        print(sum(x for at, x in a.items() if int(words[0]) <= at <= int(words[1])))
    elif undone:
        a = undone.pop()
"""


def test_a_value_is_the_dictionary_of_its_choice():
    values = parse_input(spec_of(QUERIES), b"5 3\n1 2 7\nundo\n2 1 5\n")
    assert [one["query"] for one in values["queries"]] == [
        {"kind": 1, "at": 2, "x": 7},
        {"kind": "undo"},
        {"kind": 2, "l": 1, "r": 5},
    ]


@pytest.mark.parametrize(
    ("data", "message", "line"),
    [
        (b"5 2\n2 1 5\n3 1\n", 'query starts with "3", which is not one of 1, 2, undo', 3),
        (b"5 2\n2 1 5\n1 6 7\n", "at is 6, outside 1..n", 3),
        (b"5 2\n2 1 5\nundo 1\n", "the line should end after kind", 3),
        (b"5 2\n2 1 5\n2 4 4\n", 'the rule "l < r" does not hold', 3),
        (b"5 2\n2 1 5\n", "the file ends before query", 3),
        (b"5 1\nundo\n", r"count\(kind, 2\) is 0", 2),
    ],
)
def test_an_invalid_line_is_named(data, message, line):
    with pytest.raises(InvalidInputError, match=message) as caught:
        parse_input(spec_of(QUERIES), data)
    assert caught.value.location.line == line


@pytest.mark.parametrize(
    ("choices", "message", "place"),
    [
        ("[{a: 1}]", "two choices or more", "[{a: 1}]"),
        ("[{a: 1..3}, {b: 3}]", "an earlier choice may start with 3 too", "{b: 3}"),
        ("[{a: 1}, {b: 2..n}]", "must start with a fixed number or word", "{b: 2..n}"),
        ("[{a: 1}, {a: 2, t: {tree: n}}]", "a choice is one line", "{a: 2"),
        ("[{a: 1, x: 1}, {a: 2, x: {list: n, of: 1}}]", "x is a list in one choice", "{a: 2"),
        ("[{op: add}, {op: [ask]}]", "a fixed word goes in brackets", "add"),
        ("[{a: 1}, {n: 2}]", '"n" is defined twice', "n: 2"),
    ],
)
def test_a_mistake_in_the_choices_is_pointed_at(choices, message, place):
    with pytest.raises(ProblemError, match=message) as caught:
        spec_of(f"input: [n: 2..9, f: {{one_of: {choices}}}]")
    assert pointed_at(caught.value).startswith(place)


SHARED = """
input:
  - q: 1..200
  - queries:
      repeat: q
      of: [query: {one_of: [{kind: 1, u: 1..5, v: 1..5}, {kind: 2, u: 1..9}, {kind: 3, s: {string: 1..9}}]}]
      require: [ROUND]
require: [WHOLE]
"""


def shared_spec(in_round="q > 0", whole="q > 0"):
    return SHARED.replace("ROUND", f"'{in_round}'").replace("WHOLE", f"'{whole}'")


@pytest.mark.parametrize(
    ("rules", "is_valid"),
    [
        ({"in_round": "u != v"}, True),
        ({"in_round": "u > v"}, False),
        ({"in_round": "kind != 2 or u == 7"}, True),
        ({"in_round": "kind != 2 or u == 6"}, False),
        ({"in_round": "len(s) == 3"}, True),
        ({"in_round": "len(s) == 1"}, False),
        ({"whole": "sum(lengths(s)) == 6 and len(v) == 1 and u[-1] == 7 and sum(u) == 8"}, True),
        ({"whole": "sum(lengths(s)) <= 5"}, False),
        ({"whole": "v[0] == 3"}, False),
    ],
)
def test_a_name_is_one_value_in_its_line_and_a_flat_list_after_the_repeat(rules, is_valid):
    lines = [
        {"kind": 3, "s": "abc"},
        {"kind": 1, "u": 1, "v": 2},
        {"kind": 2, "u": 7},
        {"kind": 3, "s": "xyz"},
    ]
    values = {"q": 4, "queries": [{"query": line} for line in lines]}
    assert (violation(spec_of(shared_spec(**rules)).input, values) is None) == is_valid


@pytest.mark.parametrize(
    "rules",
    [
        {"in_round": "u != v"},
        {"in_round": "len(s) <= 4"},
        {"whole": "1 <= count(kind, 2) <= 10"},
        {"whole": "count(kind, 2) == 0"},
        {"whole": "kind[0] == 1"},
        {"whole": "sum(v) <= 150"},
        {"whole": "u != 3"},
    ],
    ids=str,
)
def test_a_largest_input_mixes_the_choices_and_meets_the_rules(rules):
    block = spec_of(shared_spec(**rules)).input
    for seed in range(3):
        values = expand(SizeConstraints(block), Recipe(seed, {"q": "max", "s.length": "~4"}))
        assert values["q"] == 200
        assert {1, 3} <= {one["query"]["kind"] for one in values["queries"]}


def test_a_later_field_may_read_a_name_that_every_choice_has():
    lines = "[f: {one_of: [{kind: 1, k: 1..3}, {kind: 2, k: 7..9}]}, x: k..k]"
    block = spec_of(f"input: [q: 1..20, rounds: {{repeat: q, of: {lines}}}]").input
    rounds = expand(SizeConstraints(block), Recipe(1, {"q": "max"}))["rounds"]
    assert [one["x"] for one in rounds] == [one["f"]["k"] for one in rounds]


def test_a_generator_that_returns_another_shape_is_told_so(tmp_path):
    code = "from judge.generate import generator\n@generator\ndef f():\n    return VALUES"
    code = code.replace("VALUES", "{'n': 2, 'q': 1, 'queries': [{'query': [2, 1, 2]}]}")
    problem = load_problem(
        write(tmp_path, {"problem.yaml": QUERIES, "reference/main.py": "", "generators.py": code})
    )
    with pytest.raises(ProblemError, match="query must be a dictionary of the fields of one choice"):
        generate_tests(problem, None)


def test_a_bound_on_the_first_field_says_how_to_keep_some_choices(tmp_path):
    files = {"problem.yaml": QUERIES + "groups: [{points: 1, bounds: {kind: 1}}]", "reference/main.py": ""}
    with pytest.raises(ProblemError) as caught:
        load_problem(write(tmp_path, files))
    assert "`query: [1, 2]`" in caught.value.hint


def test_a_one_of_without_a_name_is_told_so():
    with pytest.raises(ProblemError, match="this field has no name"):
        spec_of("input: [one_of: [{a: 1}, {a: 2}]]")


def test_an_answer_may_take_one_of_several_forms():
    spec = spec_of("input: [n: 1..9]\noutput: [a: {one_of: [{say: [NO]}, {say: [YES], at: 1..n}]}]")
    assert parse_output(spec, {"n": 3}, b"YES\n2\n") == {"a": {"say": "YES", "at": 2}}


def test_the_largest_tests_hold_telling_mixes_and_a_group_keeps_to_its_choices(tmp_path):
    groups = "groups: [{name: plain, points: 1, bounds: {query: [1, 2], x: 1..9}}, {points: 1}]"
    problem = load_problem(write(tmp_path, {"problem.yaml": QUERIES + groups, "reference/main.py": ""}))
    tests = generate_tests(problem, lambda inputs: [b"%d" % len(data) for data in inputs])
    inputs = [parse_input(problem.spec, test.data) for test in tests]
    mixes = [[one["query"]["kind"] for one in values["queries"]] for values in inputs if values["q"] == 300]
    changes = {sum(a != b for a, b in pairwise(kinds)) for kinds in mixes}
    assert {0, 1, 299} <= changes  # all of one kind; one kind and then another; alternating
    assert sum(values["q"] == 300 and 1 < values["n"] <= 30 for values in inputs) >= 2
    in_group = [values for values in inputs if not violation(problem.groups[0].spec.input, values)]
    assert max(values["q"] for values in in_group) == 300
    assert all(
        one["query"].get("x", 1) <= 9 and one["query"]["kind"] != "undo"
        for each in in_group
        for one in each["queries"]
    )


def test_a_failure_shrinks_to_the_few_queries_that_show_it(tmp_path):
    files = {
        "p/problem.yaml": QUERIES,
        "p/reference/main.py": SUMS,
        "wrong.py": SUMS.replace("a = undone.pop()", "pass"),
    }
    write(tmp_path, files)
    done, results = judge_json(tmp_path, "stress", "p", "wrong.py", "--budget", "60", cwd=tmp_path)
    lines = results["submissions"][0]["counterexample"]["input"].splitlines()
    assert [line.split()[0] for line in lines[1:]] == ["1", "undo", "2"], done.stdout
