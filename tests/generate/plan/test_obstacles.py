from concurrent.futures import ThreadPoolExecutor

import pytest
from support import write

from judge.expressions.functions import is_prime
from judge.fields import rule_script
from judge.fields.text import parse_input
from judge.generate import suite
from judge.generate.plan import obstacles
from judge.generate.suite import Listener, generate_tests
from judge.model.errors import ProblemError
from judge.problem.load import load_problem

LIST = "input: [n: 1..3000, a: {list: n, of: 1..10^6}]\n"
SCRIPTED = LIST + "require: [python: rules.py]"


@pytest.fixture(autouse=True)
def few_tests(monkeypatch):
    monkeypatch.setattr(suite, "TESTS", suite.MIN_FROM_SPEC)


def problem_of(folder, spec, script=""):
    return load_problem(write(folder, {"problem.yaml": spec, "reference/main.py": "", "rules.py": script}))


def generated(problem, accepts=lambda data: True):
    notes, stages = [], []
    listener = Listener(lambda stage, built: stages.append(stage), notes.append)
    tests = generate_tests(
        problem,
        lambda batch: [b"%d" % len(one) if accepts(one) else None for one in batch],
        listener=listener,
    )
    assert stages.count("large inputs") > 10
    return [parse_input(problem.spec, test.data) for test in tests], notes


def test_rules_that_chance_seldom_meets_hold_in_every_round_of_a_large_test(tmp_path):
    rounds = "{repeat: t, of: [{y: 0..10^9, p: 2..10^9}], require: [y < p, prime(p), y % 10 == 3]}"
    inputs, notes = generated(problem_of(tmp_path, f"input: [t: 1..150, rounds: {rounds}]"))
    primes = [{one["p"] for one in values["rounds"]} for values in inputs if values["t"] == 150]
    assert len(primes) >= 7 and max(map(len, primes)) > 50 and not notes
    assert all(map(is_prime, set().union(*primes)))


def test_where_only_small_inputs_pass_a_note_says_so_and_they_are_as_large_as_can_be(tmp_path):
    problem = problem_of(tmp_path, SCRIPTED, "def valid(fields): return fields['n'] <= 600")
    inputs, (note,) = generated(problem)
    assert sum(values["n"] == 500 for values in inputs) >= 7
    assert "only small tests could be built, of up to about 500 values; the spec allows 3,000" in note
    assert "rules.py rejects" in note and "repair(fields, dice)" in note


def test_the_note_names_the_rule_or_the_promise_in_the_way(tmp_path):
    spec = "input: [n: 1..400, a: {list: n, of: 1..50}]\n"
    _, (note,) = generated(problem_of(tmp_path, spec), lambda data: len(data) < 200)
    assert "has an answer that `output` rules out" in note
    _, (note,) = generated(problem_of(tmp_path, spec + "require: [n < 300 or a == a * a + 1]"))
    assert '"n < 300 or a == a * a + 1"' in note and "generators.py" in note


@pytest.mark.parametrize("in_main_thread", [True, False])
def test_an_endless_script_is_stopped_at_its_line(tmp_path, monkeypatch, in_main_thread):
    monkeypatch.setattr(rule_script, "CALL_SECONDS", 0.5)
    problem = problem_of(tmp_path, SCRIPTED, "def valid(fields):\n    while True: len(fields)")
    with ThreadPoolExecutor() as threads, pytest.raises(ProblemError, match="takes too long") as caught:
        generated(problem) if in_main_thread else threads.submit(generated, problem).result()
    assert caught.value.location.line == 2 and "linear time" in caught.value.hint


def test_a_script_that_is_slow_over_many_calls_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr(obstacles, "SCRIPT_SECONDS", 0.3)
    problem = problem_of(tmp_path, SCRIPTED, "import time\ndef valid(fields): return not time.sleep(0.02)")
    with pytest.raises(ProblemError, match=r"rules\.py takes too long"):
        generated(problem)
    assert parse_input(problem.spec, b"1\n1\n")
