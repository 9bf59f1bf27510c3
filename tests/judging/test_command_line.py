import pytest
from support import judge_json, with_locked_tests, write
from support.exercises import judge_files

from judge.judging.visibility import student_view
from judge.model.verdict import Verdict

YAML = """
input:
  - key: 0..9
  - n: 1..4
  - a: {list: n, of: 1..9}
  - word: {string: 1..3, chars: a-c}
arguments: [key]
reads: {numbers.txt: [n, a]}
writes: [report.txt]
exit: compare
"""
PROGRAM = """
import sys
if len(sys.argv) != 2:
    print("usage")
    sys.exit(2)
key = int(sys.argv[1])
n, *a = map(int, open("numbers.txt").read().split())
print(input())
with open("report.txt", "w") as report:
    print(key * sum(a), file=report)
sys.exit(1 if key == 7 else 0)
"""


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    files = {
        "problem.yaml": YAML,
        "reference/main.py": PROGRAM,
        "tests/usage.yaml": "args: []\ndescription: It refuses to run without a key\n",
        "tests/usage.ans": "usage\n",
        "tests/own.yaml": "args: [3]\n",
        "tests/own.in": "stored\n",
        "tests/own.files/numbers.txt": "1\r\n86420\r\n",
    }
    inputs = ("0\n1\n1\na\n", "7\n2\n3 9\nbc\n", "9\n4\n9 2 5 9\ncab\n")
    return with_locked_tests(write(tmp_path_factory.mktemp("command-line") / "p", files), *inputs)


def test_a_right_program_passes_generated_and_stored_tests(judge, problem):
    result = judge_files(judge, problem, {"a.py": PROGRAM + "# another text\n"})
    assert (result.verdict, result.score) == (Verdict.AC, 100)


@pytest.mark.parametrize(
    ("old", "new", "verdict", "message"),
    [
        ("1 if key == 7 else 0", "0", "WA", "the exit status is 0, expected 1"),
        ("sys.exit(2)", "raise ValueError", "RTE", "ValueError"),
        ("sys.exit(1 if key == 7 else 0)", "assert key != 7", "RTE", "AssertionError"),
        ('"report.txt"', '"other.txt"', "WA", 'the file "report.txt" was not written'),
        ("key * sum(a)", "key + sum(a)", "WA", 'in the file "report.txt"'),
        ('open("report.txt", "w")', "sys.stdout", "WA", "was not written"),
    ],
)
def test_the_exit_status_and_written_files_count(judge, problem, old, new, verdict, message):
    failure = judge_files(judge, problem, {"a.py": PROGRAM.replace(old, new)}).first_failure
    assert failure.verdict == verdict
    assert message in failure.message


def test_a_hidden_test_shows_its_description_and_neither_arguments_nor_files(judge, problem):
    result = judge_files(judge, problem, {"a.py": "print(open('numbers.txt').read())"})
    view = student_view(result, (), False)
    assert "It refuses to run without a key" in [case.description for case in view.cases]
    assert "86420" in repr(result)
    assert "86420" not in repr(view)


def test_a_counterexample_shows_the_command_line_and_the_files(problem, tmp_path):
    wrong = write(tmp_path, {"a.py": PROGRAM.replace("key == 7", "key >= 7")}) / "a.py"
    done, results = judge_json(tmp_path, "run", problem, wrong)
    given = [["Command line", "./program 8"], ["File numbers.txt", "1\n1\n"], ["Standard input", "a\n"]]
    assert results["submissions"][0]["counterexample"]["given"] == given
    assert "./program 8" in done.stdout


def test_a_link_is_not_a_written_file(judge, tmp_path):
    files = {
        "problem.yaml": "writes: [out.txt]\n",
        "tests/1.in": "",
        "tests/1.ans": "--- file out.txt ---\nsecret\n",
    }
    folder = write(tmp_path / "p", files | {"notes.txt": "secret\n"})
    link = f"import os\nos.symlink({str(folder / 'notes.txt')!r}, 'out.txt')"
    assert judge_files(judge, folder, {"a.py": link}).verdict.failed
    assert judge_files(judge, folder, {"a.py": "print('--- file out.txt ---\\nsecret')"}).verdict.failed
    assert judge_files(judge, folder, {"a.py": "open('out.txt', 'w').write('secret')"}).verdict is Verdict.AC


def test_one_tests_files_are_gone_in_the_next(judge, tmp_path):
    files = {
        "problem.yaml": "name: Files\n",
        "tests/1.files/first.txt": "",
        "tests/1.ans": "first.txt",
        "tests/2.files/second.txt": "",
        "tests/2.ans": "second.txt",
    }
    source = "import glob\nprint(*glob.glob('*.txt'))\nopen('own.txt', 'w')"
    assert judge_files(judge, write(tmp_path / "p", files), {"a.py": source}).verdict is Verdict.AC
