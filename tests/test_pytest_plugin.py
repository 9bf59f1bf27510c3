"""The plugin under a real pytest, whether or not gridjudge's entry point is installed."""

import os
import subprocess
import sys

import pytest
from support import SUM_PY, sum_problem, write
from support.exercises import TOP_K, TOP_K_UNSORTED, top_k_problem
from support.unit_tests import PYTEST
from support.variants import WRONG_ABOVE_NINE, project

# Imported by pytest, this fails the run; judged, it is right.
ONLY_AS_A_PROGRAM = 'assert __name__ == "__main__"\n' + SUM_PY


def run_pytest(folder, *words):
    command = [sys.executable, "-m", "pytest", "-p", "judge.pytest_plugin", "-q", *words]
    # Without its cache, pytest would rewrite the assertions of Hypothesis and its other plugins every time.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.run(
        command, cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


def collected(folder, *words):
    done = run_pytest(folder, "--collect-only", *words)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.partition("\n\n")[0].splitlines()


def test_each_variant_is_a_test(tmp_path):
    assert collected(project(tmp_path), "solutions/") == [
        "solutions/add/accepted/right.py",
        "solutions/add/wrong_answer/capped.py",
        "solutions/sum/accepted/dist",
        "solutions/sum/accepted/plain.py",
    ]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["solutions", "-k", "add and wrong_answer"], "solutions/add/wrong_answer/capped.py"),
        (["solutions/sum/accepted/dist"], "solutions/sum/accepted/dist"),
        (["solutions/sum", "--ignore=solutions/sum/accepted/dist"], "solutions/sum/accepted/plain.py"),
        (["problems/add/reference/main.py"], "problems/add/reference/main.py"),
    ],
)
def test_variants_can_be_picked(tmp_path, words, expected):
    assert collected(project(tmp_path), *words) == [expected]


def test_a_wrong_variant_under_accepted_fails_with_its_counterexample(tmp_path):
    write(project(tmp_path), {"solutions/add/accepted/a_new_one.py": WRONG_ABOVE_NINE})
    stopped = run_pytest(tmp_path, "solutions/", "-x")
    assert stopped.returncode == 1
    assert "Counterexample\nInput:\n    10 0\nExpected:\n    10\nOutput:\n    9\n" in stopped.stdout
    assert "passed" not in stopped.stdout
    assert "1 failed, 4 passed" in run_pytest(tmp_path, "solutions/", "-n", "2").stdout


@pytest.mark.parametrize(
    ("start", "words", "count"),
    [
        (".", ["solutions", "--doctest-modules"], 4),
        (".", ["solutions/sum/accepted"], 4),
        (".", ["solutions/sum/accepted/test_x.py"], 1),
        (".", ["solutions/sum/accepted/conftest.py"], 1),
        ("solutions/sum/accepted", [], 4),
    ],
)
def test_no_variant_is_imported(tmp_path, start, words, count):
    sum_problem(tmp_path / "problems/sum")
    names = ("conftest.py", "test_x.py", "__init__.py", "tests/conftest.py")
    write(tmp_path / "solutions/sum/accepted", dict.fromkeys(names, ONLY_AS_A_PROGRAM))
    done = run_pytest(tmp_path / start, *words)
    assert done.stdout.splitlines()[-1].startswith(f"{count} passed"), done.stdout + done.stderr


def test_a_broken_or_missing_problem_is_a_collection_error(tmp_path):
    write(
        project(tmp_path), {"problems/sum/problem.yaml": "nmae: Sum\n", "solutions/ad/accepted/a.py": SUM_PY}
    )
    done = run_pytest(tmp_path, "solutions")
    assert done.returncode == 2
    assert 'unknown key "nmae"' in done.stdout
    assert "there are solutions for this problem, but no problem" in done.stdout
    assert "Traceback" not in done.stdout


def test_an_unrelated_project_is_left_alone(tmp_path):
    check = """\
        import sys

        def test_the_judge_is_not_loaded():
            assert {name for name in sys.modules if name.startswith("judge.")} == {"judge.pytest_plugin"}
        """
    write(tmp_path, {"solutions/day1/accepted/test_day.py": check, "solutions/day1/accepted/a.py": SUM_PY})
    assert run_pytest(tmp_path).stdout.splitlines()[-1].startswith("1 passed")


def test_an_exercises_rules_hold(tmp_path):
    top_k_problem(tmp_path / "problems/top", "languages: {python: {forbid: [heapq]}}")
    variants = {"right.py": TOP_K, "unsorted.py": TOP_K_UNSORTED, "heap.py": f"import heapq\n{TOP_K}"}
    write(tmp_path / "solutions/top/accepted", variants)
    printed = run_pytest(tmp_path, "solutions/").stdout
    assert "2 failed, 1 passed" in printed
    assert "Call:\n    top_k([0, 1], 1)\nExpected:\n    [1]\nReturned:\n    [0]" in printed
    assert 'heap.py:1: error: "heapq" is forbidden' in printed


def test_a_constant_that_scores_is_a_warning_that_fails_no_test(tmp_path):
    sum_problem(tmp_path / "problems/sum", "scoring: share", ((1, 2), (2, 1), (5, 5)))
    done = run_pytest(write(tmp_path, {"solutions/sum/accepted/a.py": SUM_PY}), "solutions", "-W", "error")
    assert (done.returncode, "a constant output scores 66.67/100" in done.stdout) == (0, True)


def test_a_problems_own_unit_tests_judge_its_variants_and_are_not_collected(tmp_path):
    PYTEST.problem(tmp_path / "problems/halves")
    write(tmp_path / "solutions/halves/wrong_answer", PYTEST.source("n = 0"))
    assert collected(tmp_path) == ["problems/halves/reference", "solutions/halves/wrong_answer/halves.py"]
    done = run_pytest(tmp_path)
    assert "2 passed" in done.stdout, done.stdout
