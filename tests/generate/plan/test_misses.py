"""Each kind of fault that ordinary random tests miss."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import gcd

import pytest
from support import write

from judge.generate.answers import Answer
from judge.generate.dice import Dice
from judge.generate.expand.blocks import expand
from judge.generate.lock import write_lock
from judge.generate.plan.corners import along_the_edge, corners
from judge.generate.plan.largest_sizes import grown, largest_sizes
from judge.generate.plan.parameters import InputParameters
from judge.generate.recipe import Recipe
from judge.generate.suite import generate_tests
from judge.judging.sources import generate
from judge.problem.load import load_problem


def problem_of(folder, spec, source="pass", name="main.py"):
    return load_problem(write(folder, {"problem.yaml": spec, f"reference/{name}": source}))


def inputs_of(problem, answer=len):
    tests = generate_tests(
        problem, lambda batch: [Answer(str(answer(one)).encode(), cost_us=9000) for one in batch]
    )
    write_lock(problem, tests)
    assert generate_tests(problem, None) == tests
    return [test.data for test in tests]


def corner_sizes(folder, spec):
    parameters = InputParameters(problem_of(folder, spec).spec)
    return {tuple(parameters.solved_sizes(picks).values()) for _, picks in corners(parameters)}


TIED_GRID = "input: [{n: 1..300, m: 1..300}, g: {grid: [n, m], chars: a-z}]\nrequire: [n * m <= 3000]"
TWO_LISTS = "input: [{n: 1..1000, m: 1..1000}, a: {list: n, of: 0..9}, b: {list: m, of: 0..9}]\n"


def test_each_side_is_longest_in_a_full_grid_of_varied_rows(tmp_path):
    grids = [data.splitlines() for data in inputs_of(problem_of(tmp_path, TIED_GRID))]
    assert {b"300 10", b"10 300"} <= {lines[0] for lines in grids if len(set(lines)) > 10}


def test_a_start_and_a_goal_lie_at_opposite_corners_of_the_largest_grid(tmp_path):
    spec = "input: [{n: 1..50, m: 1..50}, {a: 1..n, b: 1..m, c: 1..n, d: 1..m}, g: {grid: [n, m], chars: ab}]"
    assert any(data.startswith(b"50 50\n1 1 50 50\n") for data in inputs_of(problem_of(tmp_path, spec)))


def test_any_rule_that_ties_numbers_has_corners(tmp_path):
    assert corner_sizes(tmp_path / "sum", f"{TWO_LISTS}require: [n + m <= 1200]") == {(200, 1000), (600, 600)}
    single = "input: [{n: 1..1000, k: 1..1000}, a: {list: n, of: 0..9}]\nrequire: [n * k <= 20000]"
    assert corner_sizes(tmp_path / "single", single) == {(20,)}
    assert corner_sizes(tmp_path / "free", TWO_LISTS) == set()


def test_a_search_moves_along_the_edge_of_the_sizes(tmp_path):
    parameters, dice = InputParameters(problem_of(tmp_path, TIED_GRID).spec), Dice(1)
    moved = [along_the_edge(parameters, Recipe(0, {"n": "~54", "m": "max"}), dice) for _ in range(40)]
    sizes = {tuple(parameters.solved_sizes(recipe.picks).values()) for recipe in moved}
    assert {(300, 10), (10, 300), (108, 27)} <= sizes


def test_one_operation_is_repeated_on_one_place_with_each_extreme(tmp_path):
    operation = "{one_of: [{kind: [add], i: 1..n, x: -1000..1000}, {kind: [ask], l: 1..n, r: l..n}]}"
    spec = f"input: [{{n: 1..3000, q: 1..3000}}, qs: {{repeat: q, of: [op: {operation}]}}]"
    reached = set()
    for data in inputs_of(problem_of(tmp_path, spec)):
        totals = Counter()
        for kind, first, second in map(bytes.split, data.splitlines()[1:]):
            if kind == b"add":
                totals[first] += int(second)
            elif int(first) <= 3000 == int(second) and abs(totals[b"3000"]) > 2_000_000:
                reached.add(totals[b"3000"] > 0)
    assert reached == {False, True}


def test_points_are_nearly_in_line_where_a_double_cannot_tell(tmp_path):
    spec = "input: [p: {points: 3, of: -10^9..10^9}]"

    def terms(data):
        ax, ay, bx, by, cx, cy = map(int, data.split())
        return (bx - ax) * (cy - ay), (by - ay) * (cx - ax)

    inputs = inputs_of(problem_of(tmp_path, spec), lambda data: terms(data)[0] > terms(data)[1])
    assert any(
        left != right and abs(Fraction(left - right, left or 1)) < 1e-14 for left, right in map(terms, inputs)
    )


def test_answers_lie_just_below_zero_and_beside_a_power_of_ten(tmp_path):
    def cents(data):
        paid, price = map(int, data.split())
        return f"{(paid - price) / 100:.2f}"

    answers = [
        cents(data) for data in inputs_of(problem_of(tmp_path, "input: [{a: 0..10^7, b: 0..10^7}]"), cents)
    ]
    assert any(re.fullmatch(r"-0\.0[1-9]", answer) for answer in answers)
    assert any(re.fullmatch(r"-?999+\.99", answer) for answer in answers)


def test_one_text_occurs_in_another_overlapping_and_after_a_false_start(tmp_path):
    spec = "input: [text: {string: 1..2000, chars: a-z}, sought: {string: 1..2000, chars: a-z}]"

    def count(data):
        text, sought = data.split()
        return sum(text.startswith(sought, start) for start in range(len(text)))

    pairs = [(data, *data.split()) for data in inputs_of(problem_of(tmp_path, spec), count)]
    varied = [pair for pair in pairs if len(set(pair[2])) > 1 and len(pair[2]) > 3]
    assert any(count(data) > text.count(sought) > 0 for data, text, sought in varied)
    assert any((len(text), len(sought), count(data)) == (2000, 1000, 1) for data, text, sought in varied)


def test_a_number_reaches_the_edge_of_each_rule(tmp_path):
    rules = '[d <= 290 or month != "FEB", d >= 17 or month != "MAY"]'
    spec = f"input: [{{d: 1..3100, month: [JAN, FEB, MAR, APR, MAY, JUN]}}]\nrequire: {rules}"
    assert {b"290 FEB\n", b"17 MAY\n"} <= set(inputs_of(problem_of(tmp_path, spec)))


MULTIPLES = """
#include <stdio.h>
int main(void) {
    int n, before, value, rises = 0;
    scanf("%d %d", &n, &before);
    for (; --n; before = value) {
        scanf("%d", &value);
        if (value > before && value % before == 0 && value / before < 13 && before > 9999) rises++;
    }
    printf("%d\\n", rises >= 0);
}
"""


def test_a_large_input_is_rich_in_a_rare_branch(judge, tmp_path):
    problem = problem_of(tmp_path, "input: [n: 1..3000, a: {list: n, of: 1..10^9}]", MULTIPLES, "main.c")

    def multiples(test):
        pairs = pairwise(map(int, test.data.split()[1:]))
        return sum(9999 < low < high < 13 * low and high % low == 0 for low, high in pairs)

    richest = max(generate(judge, problem, None, print), key=multiples)
    assert "large-rare-path" in richest.name and multiples(richest) > 100


def test_a_trial_keeps_its_common_factor_as_it_grows(tmp_path):
    parameters = InputParameters(problem_of(tmp_path, "input: [n: 1..3000, a: {list: n, of: 1..10^9}]").spec)
    trial = Recipe(1, {"n": "~41", "a": "noise/multiples/multiples"})
    small, large = (
        expand(parameters.constraints, recipe)["a"]
        for recipe in (trial, grown(parameters, trial, largest_sizes(parameters)))
    )
    assert len(large) == 3000 and gcd(*large) == gcd(*small) > 1


def rows_of(data, skipped):
    return [tuple(map(int, line.split())) for line in data.splitlines()[skipped:]]


def test_queries_of_one_position_sweep_the_largest_list_and_stay_at_each_end(tmp_path):
    spec = "input: [{n: 1..5000, q: 1..5000}, a: {list: n, of: 1..10^6}, qs: {repeat: q, of: [at: 1..n]}]"
    largest = [data for data in inputs_of(problem_of(tmp_path, spec)) if data.startswith(b"5000 5000\n")]
    columns = [[at for (at,) in rows_of(data, 2)] for data in largest]
    assert list(range(1, 5001)) in columns
    assert any(max(each) <= 3 for each in columns) and any(min(each) >= 4998 for each in columns)


@pytest.mark.parametrize("columns", ["u: 1..n, v: 1..n", "l: 1..n, r: l..n, k: 1..n"])
def test_the_two_positions_of_a_query_lie_far_apart(tmp_path, columns):
    queries = f"qs: {{repeat: q, of: [{{{columns}}}]}}"
    spec = f"input: [{{n: 1..5000, q: 1..5000}}, a: {{list: n, of: 1..10^6}}, {queries}]"
    tables = [rows_of(data, 2) for data in inputs_of(problem_of(tmp_path, spec))]
    assert any(len(set(rows)) > 1 and all(v - u > 4990 for u, v, *_ in rows) for rows in tables)


def test_one_column_of_the_largest_table_rises_while_the_other_falls(tmp_path):
    spec = "input: [n: 1..5000, rows: {repeat: n, of: [{a: 1..10^6, b: 1..10^6}]}]"
    tables = [rows_of(data, 1) for data in inputs_of(problem_of(tmp_path, spec))]
    columns = [list(zip(*rows, strict=True)) for rows in tables if len(set(rows)) > 4900]
    assert any(list(a) == sorted(a, reverse=True) and list(b) == sorted(b) for a, b in columns)


def test_many_even_values_meet_a_large_odd_goal(tmp_path):
    spec = "input: [{n: 1..5000, goal: 1..10^5}, a: {list: n, of: 1..goal}]"
    inputs = [rows_of(data, 0) for data in inputs_of(problem_of(tmp_path, spec))]
    assert any(goal == 99991 and len(set(a)) > 4000 and gcd(*a) == 2 for (_, goal), a in inputs)
