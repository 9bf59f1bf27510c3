import pytest
from support import sum_problem
from support.configured import assemble

from judge.judging.suite import prepare
from judge.model.program import SourceFile
from judge.problem.load import load_problem
from judge.workflows.audit.runner import AuditRunner, WrongProgram
from judge.workflows.audit.screen import screen

READ = "a, b = map(int, input().split())\n"


@pytest.mark.parametrize(
    ("source", "marks"),
    [
        (READ + "print(a + b)\nexit()", [True, True, True]),
        ("print(sum(map(int, open(0).read().split())))", [True, True, True]),
        ("import sys\nsys.stdout.write(str(sum(map(int, sys.stdin.buffer.read().split()))))", [True] * 3),
        (READ + "import threading\nthreading.Thread(target=print, args=[a + b]).start()", [True] * 3),
        (READ + "print(a * b)", [False, True, False]),
        (READ + "print(a + b)\nassert a != 2", [True, False, True]),
        (READ + "while a == 2: pass\nprint(a + b)", [True, False, True]),
        ("import os\nprint()\nos._exit(1)", None),
    ],
)
def test_each_input_gets_a_run_of_its_own(judge, tmp_path, source, marks):
    suite = prepare(judge, load_problem(sum_problem(tmp_path, tests=((1, 2), (2, 2), (3, 4)))))
    wrong = WrongProgram(assemble("a.py", [SourceFile("a.py", source.encode())]))
    assert screen(AuditRunner(judge, suite.problem), [wrong], suite.tests, 5000).get(wrong) == marks
