import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from support.specs import spec_of

from judge.expressions.evaluate import EvaluationError, evaluate
from judge.expressions.intervals import Interval, estimate
from judge.expressions.terms import Call, Name, Number
from judge.model.errors import ProblemError

GRID = "input:\n  - {n: 3..8, m: 3..8}\n  - g: {grid: [n, m], of: 0..2}\nrequire:\n"


def with_rules(rules):
    return spec_of(GRID + "".join(f"  - {rule}\n" for rule in rules))


@pytest.mark.parametrize(
    "rules",
    [
        ["n > 8"],
        ["1 > 2"],
        ["n + m == 5"],
        ["count(g, 2) >= 65"],
        ["10 <= count(g, 2) <= 2"],
        ["count(g, 7) >= 1"],
        ["sum(g) > 128"],
        ["g > 2"],
        ["n >= 6", "n <= 5"],
        ["count(g, 0) >= 40", "count(g, 1) >= 40"],
        ["count(g, 0) >= 30", "n <= 3"],
    ],
    ids=", ".join,
)
def test_rules_that_nothing_satisfies_are_refused(rules):
    with pytest.raises(ProblemError, match="no input can satisfy") as caught:
        with_rules(rules)
    assert caught.value.location.line >= 5
    assert caught.value.hint


@pytest.mark.parametrize(
    "rules",
    [
        ["n >= 8", "count(g, 2) >= 64"],
        ["count(g, 0) >= 32", "count(g, 1) >= 32"],
        ["n > 8 or m < 4"],
        ["sum(g) == 128"],
    ],
    ids=", ".join,
)
def test_rules_that_one_input_satisfies_load(rules):
    assert len(with_rules(rules).input.require) == len(rules)


@pytest.mark.parametrize(
    "text",
    [
        "input: [{n: 1..10^5, m: 1..10^5}, g: {grid: [n, m], of: 0..1}]\nrequire: n * m <= 10^6",
        "input: [{n: 1..10^5, m: 1..10^6/n}, g: {grid: [n, m], of: 0..1}]",
        "input: [{l: 1..10^9, r: l..l+5}, g: {list: r-l, of: 0..1}]",
    ],
)
def test_large_sizes_that_limit_each_other_load(text):
    assert spec_of(text).input.fields[-1].name == "g"


TERMS = st.recursive(
    st.sampled_from([Name("x"), Name("y")]) | st.integers(-3, 3).map(Number),
    lambda terms: (
        st.builds(
            Call, st.sampled_from("+ - * / // % min max < <= > >= == !=".split()), st.tuples(terms, terms)
        )
        | st.builds(Call, st.sampled_from(["neg", "abs", "floor", "ceil"]), st.tuples(terms))
    ),
    max_leaves=6,
)


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(TERMS, st.integers(-4, 5), st.integers(1, 7))
def test_an_estimate_holds_every_value(term, x, y):
    interval = estimate(term, {Name("x"): Interval(-4, 5), Name("y"): Interval(1, 7)})
    try:
        value = evaluate(term, {"x": x, "y": y})
    except EvaluationError:
        return
    assert interval.low <= value <= interval.high
