from support import SUM_PY, sum_problem
from support.configured import assemble, find_problem

from judge.judging.suite import prepare
from judge.model import problem
from judge.model.cases import Evidence
from judge.model.program import SourceFile
from judge.workflows.grading.hunt import _Finding, _spread


def test_an_input_found_for_one_program_is_tried_on_the_others(tmp_path, judge):
    suite = prepare(judge, find_problem(str(sum_problem(tmp_path / "sum"))))
    caught, alike, right = (
        assemble("sum", [SourceFile("a.py", text.encode())]) for text in ("print(3)", "print(1 + 2)", SUM_PY)
    )
    test = problem.Test("hunt-1", judge.store.put(b"4 4\n"), judge.store.put(b"8\n"), 4)
    more = _spread(judge, suite, [caught, alike, right], {caught: _Finding(test, Evidence("", "", ""))})
    assert list(more) == [alike]
    assert (more[alike].test, more[alike].evidence.output) == (test, "3\n")
