"""A small repository of problems and solution variants, for the tests of CI features."""

import subprocess

from support import SUM_PY, sum_problem, with_locked_tests, write

WRONG_ABOVE_NINE = "a, b = map(int, input().split())\nprint(min(a, 9) + b)\n"


def project(folder):
    """`add` has a spec and a reference, so its failures shrink. `sum` has only stored tests."""
    sum_problem(folder / "problems/sum")
    files = {
        "problems/add/problem.yaml": "input:\n  - {a: 0..100, b: 0..0}\n",
        "problems/add/reference/main.py": SUM_PY,
        "solutions/add/accepted/right.py": SUM_PY,
        "solutions/add/wrong_answer/capped.py": WRONG_ABOVE_NINE,
        "solutions/sum/accepted/plain.py": SUM_PY,
        "solutions/sum/accepted/dist/main.py": SUM_PY,
    }
    with_locked_tests(write(folder, files) / "problems/add", "0 0\n", "57 0\n", "100 0\n")
    return folder


def git(folder, *words):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *settings, *words], cwd=folder, check=True, capture_output=True)


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Change")


def repository(folder):
    git(project(folder), "init", "--initial-branch=main")
    commit(folder)
    return folder
