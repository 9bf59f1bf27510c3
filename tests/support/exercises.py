"""Small exercises, and programs for them."""

from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.languages.programs import load_program
from support import write
from support.configured import find_problem

TOP_K_YAML = """
function: top_k(a, k)
input:
  - {n: 1..6, k: 0..n}
  - a: {list: n, of: 0..9}
"""
TOP_K = "def top_k(a, k):\n    return sorted(a, reverse=True)[:k]\n"
TOP_K_UNSORTED = "def top_k(a, k):\n    return a[:k]\n"
# Three generated tests, since planning a hundred takes seconds.
TOP_K_LOCK = """
format: 1
tests:
  min-random: {digest: 'c3a5d15cb5f8cbbc', seed: 467118, picks: n=min a=noise/small/small k=max}
  small-random: {digest: '99f13574161def28', seed: 570515, picks: n=~4 k=any a=noise/high/high}
  max-random: {digest: '9db494cb25c482cf', seed: 422667, picks: n=max a=noise/any/any/50/ends k=half}
"""


def top_k_problem(folder, yaml="", **files):
    sample = {"samples/1.in": "3 2\n1 5 3\n", "samples/1.ans": "[5, 3]\n"}
    own = {"problem.yaml": TOP_K_YAML + yaml, "tests.lock.yaml": TOP_K_LOCK, "reference/main.py": TOP_K}
    return write(folder, own | sample | files)


def called_problem(folder, call, answer, yaml="function: f\n"):
    """One test, which writes its own call."""
    return write(folder, {"problem.yaml": yaml, "tests/1.in": call, "tests/1.ans": answer})


def judge_files(judge, problem_folder, files):
    """The result of a submission that is these files."""
    suite = prepare(judge, find_problem(str(problem_folder)))
    folder = write(problem_folder.with_name("sent"), files)
    program = load_program(folder, judge.config, exercise=suite.problem.exercise)
    (result,) = judge_programs(judge, suite, [program])
    for name in files:
        (folder / name).unlink()
    return result
