import zipfile

import yaml
from support import judge_cli, sum_problem
from support.configured import find_problem


def exported(tmp_path, settings="", **files):
    problem = sum_problem(tmp_path / "sum", settings, **files)
    done = judge_cli("export", problem, "--format", "domjudge", "--out", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    return tmp_path / "out/sum.zip"


def test_an_interactive_problem_of_two_passes_uses_only_words_that_domjudge_knows(tmp_path):
    path = exported(tmp_path, "interactor: {icpc: talk.py}\npasses: 2", **{"talk.py": "exit(42)"})
    metadata = yaml.safe_load(zipfile.Path(path, "problem.yaml").read_text())
    assert (metadata["validation"], metadata["type"]) == ("custom interactive", "pass-fail multi-pass")
    checker = find_problem(str(path)).checker
    assert (checker.interactor is not None, checker.passes) == (True, 2)


def test_the_statement_goes_as_html_with_its_maths_and_samples(tmp_path):
    files = {"statement.en.md": "Add $a$ to é.", "samples/1.in": "1 <2\n", "samples/1.ans": "3\n"}
    page = zipfile.Path(exported(tmp_path, **files), "problem_statement/problem.html").read_text()
    assert all(part in page for part in ("<body>", "<mi>a</mi>", "&#233;", "1 &lt;2"))
