import subprocess
import sys

import pytest
from hypothesis import given, seed, settings
from support import write

from judge.fields.text import parse_input
from judge.generate.plan.sources import small_inputs
from judge.generate.plan.strategies import valid_inputs
from judge.model.errors import ProblemError
from judge.problem.load import load_problem
from judge.search.budget import Budget
from judge.search.explore import explore

GRID = "input: [{n: 1..40, m: 1..40}, {g: {grid: [n, m], of: 0..9}}]\n"
OWN = """
from judge.generate import generator

@generator(tests=0)
def only_for_search():
    return "1 7\\n3 1 4 1 5 9 2\\n"
"""


def problem_of(folder, spec, more=()):
    return load_problem(
        write(folder, {"problem.yaml": spec, "reference/main.py": "print(0)\n", **dict(more)})
    )


def stream(problem, count, seed=0, feedback=lambda data: {}):
    seen, budget = [], Budget(runs=count)

    def visit(data):
        seen.append(data)
        budget.spend()
        return feedback(data)

    explore(problem, seed, visit, budget)
    return seen


def test_tiny_inputs_come_first_and_the_largest_later(tmp_path):
    problem = problem_of(tmp_path, GRID, {"generators.py": OWN})
    seen = stream(problem, 500)
    cells = [one["n"] * one["m"] for one in (parse_input(problem.spec, data) for data in seen)]
    assert len(set(seen)) == len(seen) == 500
    assert max(cells[:90]) <= 16
    assert max(cells) == 1600
    assert b"1 7\n3 1 4 1 5 9 2\n" in seen


def test_small_inputs_are_different_and_come_from_the_spec_alone(tmp_path):
    seen = list(small_inputs(problem_of(tmp_path, GRID, {"generators.py": OWN}).spec, 200))
    assert len(set(seen)) == len(seen) > 200
    assert 100 < max(map(len, seen)) <= 200
    assert b"1 7\n3 1 4 1 5 9 2\n" not in seen


def test_small_inputs_need_no_hypothesis_which_an_autograder_lacks(tmp_path):
    code = (
        "import sys; sys.modules['hypothesis'] = None\n"
        "from pathlib import Path\n"
        "from judge.problem.load import load_problem\n"
        "from judge.generate.plan.sources import small_inputs\n"
        "print(len(list(small_inputs(load_problem(Path(sys.argv[1])).spec, 200))))"
    )
    assert int(subprocess.check_output([sys.executable, "-c", code, problem_of(tmp_path, GRID).root])) > 200


def test_a_seed_gives_one_stream(tmp_path):
    problem = problem_of(tmp_path, GRID)
    assert stream(problem, 150) == stream(problem, 150) != stream(problem, 150, seed=1)


def test_feedback_leads_to_more_of_what_is_slow(tmp_path):
    def sevens(data):
        return data.count(b"7")

    problem = problem_of(tmp_path, GRID)
    guided = stream(problem, 600, feedback=lambda data: {"time": (sevens(data),)})
    blind = stream(problem, 600, feedback=lambda data: {})
    assert sum(map(sevens, guided)) > sum(map(sevens, blind))


def test_the_stream_ends_once_a_small_problem_has_no_more_inputs(tmp_path):
    assert len(stream(problem_of(tmp_path, "input: [{a: 1..3, b: a..3}]"), 100)) == 6


def test_the_callers_error_passes_through_hypothesis_once(tmp_path):
    calls = []

    def fail_late(data):
        calls.append(data)
        if len(calls) >= 150:
            raise ProblemError("the reference crashed")
        return {}

    with pytest.raises(ProblemError, match="the reference crashed"):
        stream(problem_of(tmp_path, GRID), 200, feedback=fail_late)
    assert len(calls) == 150


def test_a_problem_without_a_spec_cannot_be_searched(tmp_path):
    problem = problem_of(tmp_path, "name: Stored\n", {"tests/1.in": "1\n", "tests/1.ans": "1\n"})
    with pytest.raises(ProblemError, match="no way to make inputs"):
        stream(problem, 1)


def test_the_public_strategy_draws_valid_inputs(tmp_path):
    problem = problem_of(tmp_path, GRID + "require: ['count(g, 0) == 1']")

    @seed(1)
    @settings(max_examples=30, database=None, deadline=None)
    @given(valid_inputs(problem))
    def check(text):
        assert sum(row.count(0) for row in parse_input(problem.spec, text.encode())["g"]) == 1

    check()
