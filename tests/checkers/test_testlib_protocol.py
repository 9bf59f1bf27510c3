"""The texts and exit codes are those of testlib 0.9.45."""

import subprocess
import sys
from pathlib import Path

import pytest
from support import judge_file, sum_problem, write

from judge.checkers import testlib_protocol
from judge.checkers.protocols import read_testlib
from judge.formats.icpc import export

ENDINGS = [
    (0, "ok 1 number\n", "AC", None),
    (0, "read n\npartially correct (0) \n", "WA", None),
    (0, "ok so far\nn=5 partially correct (0) none\n", "WA", None),
    (1, "debug\n" * 2000 + "partially correct (1) one\n", "AC", 0.01),
    (7, "debug\npoints 0.5 half\n", "AC", 0.5),
    (7, "points 0.0\n", "WA", None),
    (1, "wrong answer found 'partially correct (100)'\n", "WA", None),
    (1, "wrong answer found 'Traceback (most recent call last)'\n", "WA", None),
    (2, "wrong output format points 1\n", "WA", None),
    (1, 'Exception in thread "main" java.lang.Error\n', "JE", None),
    (3, "FAIL no answer\n", "JE", None),
    (7, "points points_info=x\n", "JE", None),
    (150, "partially correct (150) \n", "JE", None),
]
OUT_OF_TEN = """import sys
off = abs(int(open(sys.argv[2]).read()) - int(open(sys.argv[3]).read()))
sys.stderr.write(f"comparing\\npoints {10 - off} off by {off}\\n")
sys.exit(7)
"""


@pytest.mark.parametrize(("code", "stderr", "verdict", "share"), ENDINGS, ids=range(len(ENDINGS)))
def test_the_judge_and_an_exported_package_read_a_checker_alike(tmp_path, code, stderr, verdict, share):
    judgement = read_testlib(code, stderr)
    assert (judgement.verdict, judgement.fraction) == (verdict, share)

    modules = (Path(export.__file__).with_name("adapter.py"), Path(testlib_protocol.__file__))
    write(tmp_path, {path.name: path.read_bytes() for path in modules} | {"said": stderr.encode()})
    checker = ["sh", "-c", f"cat said >&2; exit {code}"]
    argv = [sys.executable, "-S", "adapter.py", "testlib-checker", "partial", "3", *checker, "in", "ans", "."]
    status = subprocess.run(argv, cwd=tmp_path, input=b"").returncode
    assert status == {"AC": 42, "WA": 43, "JE": 1}[verdict]
    multiplier = tmp_path / "score_multiplier.txt"
    assert (float(multiplier.read_text()) if multiplier.exists() else None) == share


@pytest.mark.parametrize(("output", "score"), [(3, 100), (8, 50), (12, 10)])
def test_points_are_out_of_what_the_answer_earns(judge, tmp_path, output, score):
    problem = sum_problem(
        tmp_path / "p", "checker: {testlib: check.py}\nscoring: share", **{"check.py": OUT_OF_TEN}
    )
    result = judge_file(judge, problem, write(tmp_path, {"a.py": f"print({output})"}) / "a.py")
    assert result.score == score
    assert result.cases[0].private_message == "comparing"


def test_points_on_an_unknown_scale_are_je_with_the_remedy():
    judgement = read_testlib(7, "points 5", lambda: (0, "ok "))
    assert (judgement.verdict, "from 0 to 1" in judgement.message) == ("JE", True)
