from support import SUM_PY, sum_problem, write
from support.configured import assemble, find_problem

from judge.judging import broken_reference
from judge.judging.suite import prepare
from judge.model import problem
from judge.model.cases import Evidence
from judge.model.program import SourceFile
from judge.workflows.grading.hunt import _Finding, _search, _spread


def test_an_input_found_for_one_program_is_tried_on_the_others(tmp_path, judge):
    suite = prepare(judge, find_problem(str(sum_problem(tmp_path / "sum"))))
    caught, alike, right = (
        assemble("sum", [SourceFile("a.py", text.encode())]) for text in ("print(3)", "print(1 + 2)", SUM_PY)
    )
    test = problem.Test("hunt-1", judge.store.put(b"4 4\n"), judge.store.put(b"8\n"), 4)
    more = _spread(judge, suite, [caught, alike, right], {caught: _Finding(test, Evidence("", "", ""))})
    assert list(more) == [alike]
    assert (more[alike].test, more[alike].evidence.output) == (test, "3\n")


def test_an_input_that_breaks_the_reference_is_shrunk_once_for_the_class(tmp_path, judge, monkeypatch):
    reference = "a, b = map(int, input().split())\nassert a < 7\nprint(a + b)"
    files = {"problem.yaml": "input: [{a: 1..50, b: 1..50}]", "reference/main.py": reference}
    suite = problem.Suite(find_problem(str(write(tmp_path / "sum", files))), ())
    programs = [assemble("sum", [SourceFile("a.py", f"{SUM_PY}\n# {name}".encode())]) for name in "abc"]
    shrunk, shrink = [], broken_reference._shrunk
    monkeypatch.setattr(broken_reference, "_shrunk", lambda *given: shrunk.append(given) or shrink(*given))
    findings, (alert,) = _search(judge, suite, programs, 600)
    assert (findings, len(shrunk)) == ({}, 1)
    assert "The input:\n7 1\n" in alert
    assert "That input is saved as" in alert
