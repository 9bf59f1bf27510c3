"""Large inputs are shared among processes, which changes none of them."""

import subprocess

import pytest
from support import write

from judge.generate.plan import building
from judge.generate.plan.building import SharedBuilding, build
from judge.generate.plan.parameters import InputParameters
from judge.generate.recipe import Recipe
from judge.generate.suite import generate_tests
from judge.problem.load import load_problem

TABLE = "input: [{n: 1..3000}, {rows: {repeat: n, of: [{l: 1..10^9, r: l..10^9}]}}]\n"
RECIPES = [Recipe(seed, {"n": "max"}) for seed in range(5)]


@pytest.fixture
def problem(tmp_path):
    return load_problem(write(tmp_path, {"problem.yaml": TABLE, "reference/main.py": "print(1)\n"}))


@pytest.fixture
def workers(monkeypatch):
    """Each has ended before the caller joins in, so the first takes all the work."""
    started = []

    class Waited(subprocess.Popen):
        def __init__(self, *words, **options):
            super().__init__(*words, **options)
            started.append(self.wait())

    monkeypatch.setattr(building.subprocess, "Popen", Waited)
    return started


def test_the_tests_are_the_same_on_any_number_of_cores(problem, workers, monkeypatch):
    def by_length(inputs):
        return [b"%d" % len(data) for data in inputs]

    monkeypatch.setattr("judge.generate.plan.selection._VALUES_PER_WORKER", 1000)
    alone = generate_tests(problem, by_length)
    assert workers == []
    assert generate_tests(problem, by_length, cores=3) == alone
    assert workers == [0, 0]


def test_what_a_worker_takes_and_never_builds_is_left_to_the_caller(problem, workers, monkeypatch):
    monkeypatch.setattr(building, "_WORKER", "import os, sys; os.read(int(sys.argv[1]), 2); sys.exit(1)")
    constraints = InputParameters(problem.spec).constraints
    with SharedBuilding(constraints, RECIPES) as shared:
        shared.start_worker()
        assert shared.finish(lambda: None) == [(one, build(constraints, one)) for one in RECIPES[2:]]
