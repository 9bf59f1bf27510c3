import re
import subprocess
import sys

import pytest
from hypothesis import find, settings
from support import ROOT
from support.variants import project

import judge

SEEDED = settings(derandomize=True, database=None, deadline=None)


def test_a_file_is_judged_and_its_failure_shrunk(tmp_path):
    problem = judge.load_problem(project(tmp_path) / "problems/add")
    assert judge.judge_file(problem, tmp_path / "solutions/add/accepted/right.py").verdict is judge.Verdict.AC
    wrong = tmp_path / "solutions/add/wrong_answer/capped.py"
    result = judge.judge_file(problem.root, wrong)
    assert (result.verdict, result.counterexample.input) == ("WA", "10 0\n")
    assert judge.judge_file(problem, wrong, shrink=False).counterexample is None


def test_a_missing_problem_is_a_judge_error():
    with pytest.raises(judge.JudgeError, match='Did you mean "laboratory"'):
        judge.load_problem("labratory")


def test_valid_inputs_feed_hypothesis(tmp_path):
    strategy = judge.valid_inputs(project(tmp_path) / "problems/add")
    text = find(strategy, lambda text: int(text.split()[0]) > 50, settings=SEEDED)
    assert re.fullmatch(r"([5-9][0-9]|100) 0\n", text)


def test_importing_the_package_loads_nothing_else():
    code = "import sys; before = set(sys.modules); import judge; print(*set(sys.modules) - before)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split() == ["judge"]
