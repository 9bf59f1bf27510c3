import pytest
from support.specs import spec_of

from judge.fields.block import violation
from judge.fields.columns import MIN_ROUNDS
from judge.fields.text import parse_input, render

SPEC = """
input:
  - {n: 1..9, q: 1..99}
  - a: {list: n, of: 1..9}
  - rounds: {repeat: q, of: [ROUND], require: [RULE]}
"""
PAIR = "{l: 1..n, r: l..min(n, l + 2)}"
TYPED = "query: {one_of: [{kind: 1, l: 1..n, r: l..n}, {kind: [undo]}, {kind: 3, s: {string: 0..2}}]}"


@pytest.mark.parametrize(
    ("fields", "rule", "lines", "change"),
    [
        (PAIR, "n > 0", ["1 3", "2 2"], {"r": 4}),
        (PAIR, "n > 0", ["1 3", "2 2"], {"l": 0}),
        (PAIR, "l + r != 5", ["1 3", "2 2"], {"l": 2}),
        (PAIR, "a != r", ["1 3", "2 2"], {"r": 1}),
        (PAIR, "6 % (r - 1) == 0", ["1 3", "2 2"], {"r": 1}),
        ("{x: 0.0..1.0, turn: [L, R]}", "n > 0", ["0.500000 L", "1.000000 R"], {"turn": "U"}),
        ("{x: 1..9, s: {string: 0..2}}", "n > 0", ["1", "2 ab"], {"s": "abc"}),
        (TYPED, "n > 0", ["1 2 3", "undo"], {"query": {"kind": 1, "l": 3, "r": 2}}),
        (TYPED, "l < r", ["1 2 3", "3"], {"query": {"kind": 1, "l": 3, "r": 3}}),
    ],
)
def test_many_rounds_are_written_and_checked_as_a_few_are(fields, rule, lines, change):
    spec = spec_of(SPEC.replace("ROUND", fields).replace("RULE", rule))
    data = "\n".join([f"4 {MIN_ROUNDS}", "1 1 1 1", *lines * (MIN_ROUNDS // 2), ""]).encode()
    values = parse_input(spec, data)
    assert render(spec.input, values) == data and violation(spec.input, values) is None
    values["rounds"][40] |= change
    assert "in round 41 of rounds" in violation(spec.input, values).message
