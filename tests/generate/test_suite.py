import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import ROOT, write

from judge.fields.block import violation
from judge.fields.text import parse_input
from judge.generate.expand.size_solver import PICKS
from judge.generate.lock import write_lock
from judge.generate.suite import generate_tests
from judge.model.errors import ProblemError
from judge.problem.load import load_problem

FIXTURES = Path(__file__).parent / "fixtures"
LIST = """
input:
  - {n: 1..300, k: 0..10^6}
  - a: {list: n, of: -10^9..10^9}
"""
GRID = """
input:
  - {n: 1..40, m: 1..30}
  - g: {grid: [n, m], of: 0..2}
require:
  - 2 <= count(g, 2) <= 10
"""
OWN = """
from hypothesis import strategies as st
from judge.generate import generator

@generator(n=[2, 300])
def ramp_up(n):
    return {"n": n, "k": 77, "a": list(range(n))}

@generator(tests=3, n=st.integers(5, 50), word=st.sampled_from(["", "it's", "가: #"]))
def drawn(dice, n, word):
    return f"{n} {len(word)}\\n" + " ".join(map(str, dice.integers(1, 9, n)))
"""


def problem_of(folder, spec, **files):
    files = {name.replace("_py", ".py"): text for name, text in files.items()}
    return load_problem(write(folder, {"problem.yaml": spec, "reference/main.py": "print(0)\n", **files}))


def answering(answer):
    return lambda inputs: [answer(data) for data in inputs]


by_length = answering(lambda data: b"%d" % len(data))


def parsed(problem, tests):
    return [parse_input(problem.spec, test.data) for test in tests]


def test_a_list_problem_reaches_every_bound_in_about_a_hundred_tests(tmp_path):
    problem = problem_of(tmp_path, LIST)
    tests = generate_tests(problem, by_length)
    inputs = parsed(problem, tests)
    assert 90 <= len({test.data for test in tests}) == len({test.name for test in tests}) == len(tests) <= 100
    assert [len(test.data) for test in tests] == sorted(len(test.data) for test in tests)
    assert all(re.fullmatch(r"generated/[a-z0-9-]+", test.name) for test in tests)
    assert {(1, 0), (1, 10**6), (300, 0), (300, 10**6)} <= {(one["n"], one["k"]) for one in inputs}
    lists = [one["a"] for one in inputs]
    assert [10**9] * 300 in lists and [-(10**9)] * 300 in lists
    named = dict(zip((test.name for test in tests), lists, strict=True))
    assert named["generated/max-sorted"] == sorted(set(named["generated/max-sorted"]))
    assert max(named["generated/max-negative"]) < 0


def test_a_grid_problem_has_thin_grids_and_both_ends_of_a_count(tmp_path):
    problem = problem_of(tmp_path, GRID)
    inputs = parsed(problem, generate_tests(problem, by_length))
    assert {(1, 2), (1, 30), (40, 1), (40, 30)} <= {(one["n"], one["m"]) for one in inputs}
    assert {2, 10} <= {sum(row.count(2) for row in one["g"]) for one in inputs}


def test_a_limit_on_a_product_is_reached_by_square_wide_and_tall_grids(tmp_path):
    spec = 'input: [{n: 1..900, m: 1..900}, {g: {grid: [n, m], chars: ".#"}}]\nrequire: [n * m <= 900]'
    problem = problem_of(tmp_path, spec)
    sizes = {(one["n"], one["m"]) for one in parsed(problem, generate_tests(problem, by_length))}
    assert {(30, 30), (1, 900), (900, 1)} <= sizes


def test_inputs_that_break_a_promise_are_dropped(tmp_path):
    tests = generate_tests(problem_of(tmp_path, LIST), answering(lambda data: None if b"-" in data else data))
    assert len(tests) > 50
    assert not any(b"-" in test.data for test in tests)


def test_a_promise_that_every_input_breaks_is_an_error(tmp_path):
    with pytest.raises(ProblemError, match="every generated input has an answer that `output` rules out"):
        generate_tests(problem_of(tmp_path, LIST), answering(lambda data: None))


def test_a_rare_answer_gets_far_more_tests_than_chance_would_give_it(tmp_path):
    def holds_k(data):
        _, k, *a = data.split()
        return b"YES" if a.count(k) > 1 else b"NO"

    tests = generate_tests(problem_of(tmp_path, LIST), answering(holds_k))
    assert Counter(holds_k(test.data) for test in tests)[b"YES"] >= 35


def test_each_group_reaches_its_own_bounds(tmp_path):
    groups = """groups:
      - {name: Few 1.8, points: 20, bounds: {n: 1..8}}
      - {name: plain, points: 30, bounds: {n: 1..100}, require: [all(a > 0), k == 5]}
      - {name: rest, points: 50}
    """
    problem = problem_of(tmp_path, LIST + groups)
    tests = generate_tests(problem, by_length)
    for group, largest in zip(problem.groups, (8, 100, 300), strict=True):
        spec = group.spec or problem.spec
        fitting = [one["n"] for one in parsed(problem, tests) if violation(spec.input, one) is None]
        assert len(fitting) >= 12
        assert (min(fitting), max(fitting)) == (1, largest)
    write_lock(problem, tests)
    assert generate_tests(problem, None) == tests


@pytest.mark.parametrize(
    "rules",
    ["[count(a, 1) > n // 2, count(a, 2) > n // 2]", "[n % 4 == 1, n % 2 == 0]", "[sum(a * a) == -1]"],
)
def test_rules_that_nothing_satisfies_are_an_error_at_their_line(tmp_path, rules):
    with pytest.raises(ProblemError) as caught:
        generate_tests(problem_of(tmp_path, f"{LIST}require: {rules}\n"), by_length)
    assert (Path(caught.value.location.path).name, caught.value.location.line) == ("problem.yaml", 5)
    assert caught.value.hint


def in_new_process(folder, code, **env):
    """Prints a digest of the problem's tests after `code`, and whether Hypothesis was loaded."""
    script = f"""{code}
import hashlib, pathlib, sys
from judge.generate.suite import generate_tests
from judge.problem.load import load_problem
tests = generate_tests(load_problem(pathlib.Path({str(folder)!r})), lambda batch: [one[:3] for one in batch])
print(hashlib.sha256(repr(tests).encode()).hexdigest(), "hypothesis" in sys.modules)"""
    env = os.environ | {"PYTHONPATH": str(ROOT), **env}
    return subprocess.check_output([sys.executable, "-Bc", script], cwd=folder, env=env, text=True).split()


def test_tests_do_not_depend_on_imports_or_hashing_and_leave_no_files(tmp_path):
    problem_of(tmp_path, LIST, generators_py=OWN, unrelated_py=f"NUMBERS = {list(range(101, 9000, 7))}\n")
    before = sorted(tmp_path.rglob("*"))
    plain = in_new_process(tmp_path, "", PYTHONHASHSEED="1")
    assert in_new_process(tmp_path, "import unrelated", PYTHONHASHSEED="2", CI="true") == plain
    assert sorted(tmp_path.rglob("*")) == before


def test_a_hypothesis_without_the_patched_function_costs_only_a_warning(tmp_path, monkeypatch):
    from hypothesis.internal.conjecture import providers

    # As if a release had renamed it.
    renamed = providers._get_local_constants
    monkeypatch.setattr(providers.HypothesisProvider, "_local_constants", property(lambda self: renamed()))
    monkeypatch.delattr(providers, "_get_local_constants")
    with pytest.warns(RuntimeWarning, match="--lock"):
        assert len(generate_tests(problem_of(tmp_path, GRID), by_length)) > 90


def test_a_fault_of_the_judge_is_not_blamed_on_the_lock(tmp_path, locked, monkeypatch):
    monkeypatch.setitem(PICKS, "max", lambda low, high, dice: {}["a fault"])
    with pytest.raises(KeyError, match="a fault"):
        generate_tests(load_problem(write(tmp_path, locked)), None)


def test_a_lock_replays_without_the_reference_or_hypothesis(tmp_path):
    problem = problem_of(tmp_path, GRID)
    tests = generate_tests(problem, by_length, seed=5)
    write_lock(problem, tests)
    assert generate_tests(problem, None) == tests
    assert in_new_process(tmp_path, "")[1] == "False"
    other = generate_tests(problem, by_length, ignore_lock=True)
    assert len({test.data for test in other} - {test.data for test in tests}) > 50


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lock_and_generators_saved_by_another_editor_give_the_same_tests(tmp_path, encoding):
    problem = problem_of(tmp_path, LIST, generators_py=OWN)
    tests = generate_tests(problem, by_length)
    for path in (write_lock(problem, tests), tmp_path / "generators.py"):
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert generate_tests(problem, None) == tests
    named = {test.name: test.data for test in tests}
    assert named["generated/ramp-up"] == b"2 77\n0 1\n"
    assert {"generated/ramp-up-2", "generated/drawn-3"} <= named.keys()


@pytest.mark.parametrize(
    "file, old, new, message",
    [
        ("problem.yaml", "1..300", "1..400", "no longer fits the spec"),
        ("generators.py", "77", "78", "no longer fits generators.py"),
        ("generators.py", "[2, 300]", "[2, 3, 300]", "have changed"),
        ("generators.py", "word", "text", "unexpected keyword"),
        ("tests.lock.yaml", "format: 1", "format: 2", "only lock files of format 1"),
        ("tests.lock.yaml", "a=sorted", "a=unheard-of", "no longer fits the spec"),
        ("tests.lock.yaml", "/max/max", "/max/max/many/1/2/3/4/5", "no longer fits the spec"),
        ("tests.lock.yaml", "  ramp-up:", "  ../ramp-up:", "cannot be the name"),
        ("tests.lock.yaml", "tests:", "<<<<<<< HEAD\ntests:", "bad YAML"),
    ],
)
def test_a_lock_that_no_longer_fits_says_how_to_renew_it(tmp_path, locked, file, old, new, message):
    write(tmp_path, {**locked, file: locked[file].replace(old, new)})
    with pytest.raises(ProblemError, match=message) as caught:
        generate_tests(load_problem(tmp_path), None)
    assert f"judge gen {tmp_path} --lock" in caught.value.hint


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    problem = problem_of(tmp_path_factory.mktemp("locked"), LIST, generators_py=OWN)
    write_lock(problem, generate_tests(problem, by_length))
    files = (path for path in problem.root.rglob("*") if path.is_file())
    return {str(path.relative_to(problem.root)): path.read_text(encoding="utf-8") for path in files}


@pytest.mark.parametrize(
    "body, line, message",
    [
        ("@generator\ndef f(:\n    pass", 4, "bad Python"),
        ("@generator\ndef f():\n    return 1 / 0", 5, "ZeroDivisionError"),
        ("@generator\ndef f():\n    raise SystemExit", 5, "SystemExit"),
        ("@generator(n=5)\ndef f(n):\n    pass", 3, "must be a list"),
        ("@generator\ndef f():\n    pass", 3, "it returns NoneType"),
        ("@generator\ndef f():\n    return {'n': 1}", 3, "not n, k, a"),
        ("@generator\ndef f():\n    return {'n': 1, 'k': 1, 'a': 5}", 3, "invalid input"),
        ("@generator(k=[-1])\ndef f(k):\n    return f'1 {k}\\n1'", 3, r"f\(k=-1\) .* line 1: k is -1"),
        ("@generator(k=st.binary())\ndef f(k):\n    pass", 3, "cannot be kept in the lock file"),
        ("@generator(k=st.nothing())\ndef f(k):\n    pass", 3, "Unsatisfiable|InvalidArgument"),
        ("@generator\ndef f():\n    return '1 13\\n1'", 3, "outside what `output` promises"),
        ("def f():\n    pass", 0, "no generator"),
    ],
)
def test_a_mistake_in_generators_py_has_its_file_and_line(tmp_path, body, line, message):
    head = "from hypothesis import strategies as st\nfrom judge.generate import generator\n"
    with pytest.raises(ProblemError, match=message) as caught:
        generate_tests(problem_of(tmp_path, LIST, generators_py=head + body), answering(lambda data: None))
    assert (Path(caught.value.location.path).name, caught.value.location.line) == ("generators.py", line)


def test_the_default_tests_reject_wrong_programs_for_a_problem_with_only_a_spec():
    command = [sys.executable, ROOT / "benchmarks" / "strength.py", FIXTURES / "coins"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert done.returncode == 0, done.stdout + done.stderr
    assert "of 10 wrong programs" in done.stdout
