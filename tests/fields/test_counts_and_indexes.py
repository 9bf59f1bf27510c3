"""Lists and repeats whose count is not written, and those with an index."""

import pytest
from support.specs import inputs_of, spec_of, why_invalid

from judge.fields.text import parse_input, parse_output, render_fields
from judge.generate.shrink.reducer import reduce
from judge.model.errors import ProblemError

SENTINEL = 'input: [cases: {repeat: 1..3, until: "0 0", of: [{a: 0..9, b: 0..9}]}]'
TO_THE_END = "input: [cases: {repeat: 1..3, until: eof, of: [{a: 0..9}]}]"
MARKS = "input: [{name: {string: 1..5}, marks: {list: 1..3, of: 0..100}}]"
PARENTS = "input: [{n: 2..2000}, {parent: {list: n-1, index: i, of: 1..i+1}}]"


@pytest.mark.parametrize(
    ("spec", "data", "reason"),
    [
        (SENTINEL, "1 2\n0 3\n0  0\n\n", None),
        (SENTINEL, "1 2\n", 'cases must end with the line "0 0"'),
        (SENTINEL, "0 0\n", "len(cases) is 0, outside 1..3"),
        (SENTINEL, "1 2\n0 0\n1 2\n0 0\n", "the file should end here"),
        (TO_THE_END, "1\n2\n\n\n", None),
        (TO_THE_END, "1\n\n2\n", "a is missing"),
        (TO_THE_END, "1\n2\n3\n4\n", "len(cases) is 4, outside 1..3"),
        ("input: [c: {repeat: 2..2, until: '.', of: [s: {line: 1..9}]}]", "a.\n .\n. \n", None),
        ("input: [c: {repeat: 2..2, until: eof, of: [s: {line: 1..9}]}]", "a\n  \n\r\n\n", None),
        ("input: [c: {repeat: 1..1, until: eof, of: [s: {line: 1..9, chars: a}]}]", "a\n  \n", None),
        ("input: [{n: 1..9}, {a: {list: 1..3, of: {float: 0..n}, until: 0}}]", "1\n0.0 0\n", "would end it"),
        (MARKS, "ann 0 100\n", None),
        (MARKS, "ann\n", "len(marks) is 0"),
        (MARKS, "ann 1 2\n3\n", "the file should end here"),
        ("input: [{a: {list: 0..3, of: 1..9, until: 0}, k: 1..9}]", "4 5 0 7\n", None),
        ("input: [a: {list: 0..3, of: 1..9, until: 0}]", "4 5\n", 'a does not end with "0"'),
        (PARENTS, "4\n1 2 3\n", None),
        (PARENTS, "4\n1 3 3\n", "value 2 of parent is 3, outside 1..i+1 (here 1..2)"),
        ("input: [r: {repeat: 3, index: i, of: [p: 0..i]}]", "0\n2\n1\n", "p is 2, outside 0..i (here 0..1)"),
    ],
)
def test_what_is_valid(spec, data, reason):
    found = why_invalid(spec_of(spec), data)
    assert reason in found if reason else found is None


@pytest.mark.parametrize(
    "round_",
    [
        "until: '0 0', of: [{a: 0..1, b: 0..1}]",
        "until: '0', of: [{k: 0..2}, {a: {list: k, of: 1..9}}]",
        "until: a, of: [{s: {string: 1, chars: ab}}]",
        "until: a b, of: [{s: {line: 3, pattern: '[ab] [ab]'}}]",
        "until: eof, of: [{s: {line: 0..2}}]",
        "until: eof, of: [{s: {line: 1..2, chars: 'a '}}]",
        "until: a, of: [{s: {line: 1..3, chars: 'ab '}}]",
    ],
)
def test_no_generated_round_ends_the_input_early(round_):
    spec = spec_of(f"input: [cases: {{repeat: 1..500, {round_}}}]")
    assert {1, 500} <= {len(parse_input(spec, data, strict=True)["cases"]) for data in inputs_of(spec)}


def test_a_count_that_is_not_written_shrinks():
    spec = spec_of(SENTINEL)
    assert reduce(spec, b"1 2\n3 7\n4 4\n0 0\n", lambda data: b"7" in data, lambda: True) == b"0 7\n0 0\n"


def test_a_setter_gives_and_gets_the_fields_without_their_counts():
    spec, fields = spec_of(MARKS), {"name": "ann", "marks": [1, 2]}
    assert spec.input.plain(parse_input(spec, render_fields(spec.input, fields))) == fields


def test_an_answer_may_follow_rounds_that_end_at_a_sentinel():
    spec = spec_of(SENTINEL + "\noutput: [sums: {repeat: cases, of: [total: a..18]}]")
    assert parse_output(spec, parse_input(spec, b"1 2\n3 4\n0 0\n"), b"3\n7\n")["sums"][1] == {"total": 7}


def test_parents_make_a_path_a_star_and_random_trees():
    spec = spec_of(PARENTS)
    largest = [tree for data in inputs_of(spec) if len(tree := parse_input(spec, data)["parent"]) == 1999]
    assert [1] * 1999 in largest and list(range(1, 2000)) in largest
    assert any(900 < len(set(tree)) < 1100 for tree in largest)


def test_a_bound_may_look_up_another_list():
    spec = spec_of("input: [{n: 0..9}, {a: {list: n, of: 1..9}}, {b: {list: n, index: i, of: '1..a[i]'}}]")
    assert len(inputs_of(spec)) > 20
    assert "outside 1..a[i] (here 1..2)" in why_invalid(spec, "2\n9 2\n3 3\n")


def test_late_rounds_keep_up_with_their_index():
    spec = spec_of(
        "input: [{n: 1..1000}, {r: {repeat: n, index: i, of: [{k: 1..2}, {a: {list: k, of: 0..i}}]}}]"
    )
    assert max(max(one["a"]) for data in inputs_of(spec) for one in parse_input(spec, data)["r"]) > 950


@pytest.mark.parametrize(
    ("items", "message"),
    [
        ("r: {repeat: 1..9, of: [a: 1..9]}", "nothing says where these rounds end"),
        ("{r: {repeat: 1..9, until: eof, of: [a: 1..9]}}, {b: 1..9}", "r runs to the end of the file"),
        ("o: {repeat: 2, of: [r: {repeat: 1..9, until: eof, of: [a: 1..9]}]}", "cannot be repeated"),
        ("{a: {list: 1..9, of: 1..9}, b: 1..9}", "a runs to the end of the line"),
        ("a: {list: 1..9, of: 0..9, until: 0}", "cannot end the list"),
        ("a: {list: 1..9, of: -1.0..1.0, until: 0}", "cannot end the list"),
        ("{n: 1..9}, {a: {list: n, index: n, of: 1..9}}", 'the name "n" is taken'),
        (
            "{a: {list: 3, of: 1..9}}, {b: {list: 3, index: i, of: '0..sum(a[:i])'}}",
            "index cannot be used in",
        ),
        ("{a: {list: 3, index: i, of: 0..i}}, {b: 0..i}", 'unknown field "i"'),
    ],
)
def test_mistakes_are_named(items, message):
    with pytest.raises(ProblemError, match=message):
        spec_of(f"input: [{items}]")
