import pytest
from support.specs import spec_of

from judge.fields.text import parse_input
from judge.model.errors import InvalidInputError

ROWS = "{n: 1..9, k: 1..9}, {rows: {repeat: n, of: [{x: 0..9, y: 0..9}]}}"
LIST = "{n: 1..9, k: 1..9}, {a: {list: n, of: 0..9}}"
CASES = "{t: 1..9}, {cases: {repeat: t, of: [{n: 1..9}, {a: {list: n, of: 0..9}}]}}"
QUERIES = "{q: 1..9}, {rows: {repeat: q, of: [{one: {one_of: [{kind: 1}, {kind: 2, x: 0..9}]}}]}}"


@pytest.mark.parametrize(
    ("input", "rule", "text", "line", "column", "fact"),
    [
        (ROWS, "x <= k", "3 5/1 1/2 2/9 1", 4, 1, "x is 9"),
        (ROWS, "x < y", "3 5/1 2/2 2/9 1", 3, 3, "x is 2, y is 2"),
        (ROWS, "n > 1 and distinct(x, y)", "3 5/1 2/1 3/1 2", 4, 3, "x is 1, y is 2"),
        (ROWS, "sorted(y)", "3 5/1 2/1 1/1 0", 3, 3, "y is 1"),
        (ROWS, "x[1:] > x[:-1]", "3 5/1 2/2 1/2 0", 4, 1, "x[2] is 2, x[1] is 2"),
        (LIST, "max(a, 1) != k", "3 5/1 5 5", 2, 3, "a is 5"),
        (LIST, "a == a[::-1]", "3 5/1 5 2", 2, 5, "a[0] is 1, a[2] is 2"),
        (CASES, "a != 7", "2/2/1 2/3/1 2 7", 5, 5, "a is 7"),
        (CASES, "a <= n", "2/2/1 2/3/1 4 2", 5, 3, "a is 4, n is 3"),
        (QUERIES, "x < 5", "4/1/2 1/1/2 7", 5, 3, "x is 7"),
        ("{g: {grid: [2, 3], of: 0..9}}", "g < 5", "1 1 1/1 8 9", 2, 3, "g is 8"),
    ],
)
def test_a_rule_over_many_values_points_at_the_first_that_breaks_it(input, rule, text, line, column, fact):
    spec = spec_of(f"input: [{input}]\nrequire:\n  - {rule}\n")
    with pytest.raises(InvalidInputError) as caught:
        parse_input(spec, text.replace("/", "\n").encode())
    assert (caught.value.location.line, caught.value.location.column) == (line, column)
    assert caught.value.message.endswith(f"here {fact}")
