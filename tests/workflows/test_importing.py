"""`judge new --from` writes a folder that judges as its package does, and `check` tests the checker."""

import shutil

import pytest
from support import judge_cli, write
from support.configured import find_problem
from support.exercises import judge_files
from support.packages import MODERN, RIGHT, WRONG, cases, package_files

from judge.model.errors import ProblemError
from judge.workflows.checker_tests import run_checker_tests
from judge.workflows.importing.run import import_package

LIMIT = "limits: {time_limit: 1.5}\n"
BELOW_TEN = {"a.py": "n = int(input())\nprint(2 * n if n < 10 else 0)\n"}
ICPC_CHECKER = """import sys
near = abs(int(input()) - int(open(sys.argv[2]).read())) <= int(sys.argv[4]) + {{slack}}
sys.exit(42 if near else 43)
"""
TESTLIB_CHECKER = """import sys
output, answer = (open(name).read().split() for name in sys.argv[-2:])
sys.exit(3 if answer == ["?"] else 0 if output == answer else "wrong answer differs")
"""
POLYGON = """<problem><names><name language="english" value="Twice"/></names>
<judging input-file="input.txt" output-file="output.txt"><testset name="tests">
<time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true" group="0" points="0"/><test cmd="gen 5" group="1" points="10"/>
<test cmd="gen 50" group="1" points="30"/><test cmd="gen 60" group="2" points="60"/></tests>
<groups><group name="1" points-policy="each-test"/>
<group name="2" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group>
</groups>
</testset></judging>
<files><executables><executable><source path="files/gen.py"/></executable></executables></files>
<assets><checker><source path="files/check.py"/><testset>
<input-path-pattern>own/%d</input-path-pattern><answer-path-pattern>own/%d.a</answer-path-pattern>
<output-path-pattern>own/%d.o</output-path-pattern>
<tests><test verdict="ok"/><test verdict="wrong-answer"/><test verdict="crashed"/></tests></testset>
</checker>
<solutions><solution tag="main"><source path="solutions/a.py"/></solution>
<solution tag="time-limit-exceeded-or-accepted"><source path="solutions/b.py"/></solution>
</solutions></assets>
</problem>"""


def output_test(name, answer, output):
    return {f"{name}.in": "2\n", f"{name}.ans": f"{answer}\n", f"{name}.out": f"{output}\n"}


def imported(judge, package):
    folder = package.parent / "ours"
    notes = import_package(judge, find_problem(str(package)), folder, folder / "solutions")
    return folder, "\n".join(notes)


def test_a_zip_becomes_a_problem_that_passes_check_and_takes_an_input(tmp_path):
    metadata = MODERN + LIMIT + "constants: {slack: 0}\ncredits: Ann\n"
    files = {
        "output_validator/check.py": ICPC_CHECKER,
        "data/test_group.yaml": "output_validator_args: ['1']",
        "input_validators/small.py": "import sys\nsys.exit(42 if int(input()) < 99 else 43)\n",
        "data/invalid_input/large.in": "99\n",
        "submissions/wrong_answer/plus.py": WRONG,
        "statement/problem.en.md": "Double it. ![a picture](twice.png)\n",
        "statement/twice.png": "picture",
        "attachments/notes.txt": "notes",
        **output_test("data/valid_output/near", 4, 5),
        **output_test("data/invalid_output/far", 4, 6),
    }
    shutil.make_archive(tmp_path / "twice", "zip", write(tmp_path / "source", package_files(metadata, files)))
    done = judge_cli("new", "double", "--from", "twice.zip", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    folder = tmp_path / "problems/double"
    assert "Ann" in (folder / "package/problem.yaml").read_text()
    for name in ("package/attachments/notes.txt", "statement.en.md", "twice.png", "invalid/large.in"):
        assert (folder / name).is_file(), name
    assert (tmp_path / "solutions/double/wrong_answer/plus.py").read_text().endswith(WRONG)
    done = judge_cli("check", "double", cwd=tmp_path)
    assert "2 tests, 2 tests of the checker" in done.stdout and "2 programs as expected" in done.stdout
    write(folder, {"problem.yaml": (folder / "problem.yaml").read_text() + "input: [n: 1..98]\n"})
    problem = find_problem(str(folder))
    assert (problem.title, problem.limits.cpu_ms, problem.generates) == ("Twice", 1500, True)
    assert judge_cli("new", "double", "--from", "twice.zip", cwd=tmp_path).returncode == 2
    assert "no ICPC or Polygon package" in judge_cli("new", "b", "--from", "double", cwd=tmp_path).stderr


def test_a_polygon_package_keeps_its_points_files_and_tests_of_the_checker(tmp_path, judge):
    files = {
        "problem.xml": POLYGON,
        "files/gen.py": "import sys\nprint(sys.argv[1])\n",
        "files/check.py": TESTLIB_CHECKER,
        "solutions/a.py": "print(2 * int(open('input.txt').read()), file=open('output.txt', 'w'))\n",
        "solutions/b.py": RIGHT,
        "tests/01": "2\n",
    }
    for number, (answer, output) in enumerate(("44", "45", "?4"), 1):
        files |= {f"own/{number}": "2\n", f"own/{number}.a": answer, f"own/{number}.o": output}
    package = write(tmp_path / "twice", files)
    folder, notes = imported(judge, package)
    assert "may either pass or fail" in notes and (folder / "package/solutions/b.py").is_file()
    for root in (package, folder):
        problem = find_problem(str(root))
        assert [test.expected for test in problem.checker_tests] == ["AC", "WA", "JE"]
        run_checker_tests(judge, problem)
        result = judge_files(judge, root, BELOW_TEN)
        assert (result.score, result.max_score) == (10, 100)
    write(package, {"own/2.o": "4"})
    with pytest.raises(ProblemError, match="must reject this output, but accepts it"):
        run_checker_tests(judge, find_problem(str(package)))


@pytest.mark.parametrize(
    ("metadata", "settings"),
    [
        (
            "type: scoring\n",
            {
                "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
                "data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: accept_if_any_accepted",
                "data/secret/a/testdata.yaml": "on_reject: break\ngrader_flags: min\naccept_score: 30",
                "data/secret/b/testdata.yaml": "on_reject: break\ngrader_flags: min\naccept_score: 70",
            },
        ),
        (
            MODERN + "type: scoring\n",
            {
                "data/secret/a/test_group.yaml": "max_score: 30\nrequire_pass: sample",
                "data/secret/b/test_group.yaml": "max_score: 70\nrequire_pass: secret/a",
            },
        ),
    ],
)
def test_groups_keep_their_points(tmp_path, judge, metadata, settings):
    files = cases("secret/a", 3, 4) | cases("secret/b", 5, 60) | settings
    folder, _ = imported(judge, write(tmp_path / "twice", package_files(metadata + LIMIT, files)))
    result = judge_files(judge, folder, BELOW_TEN)
    assert (result.score, result.max_score) == (30, 100)


@pytest.mark.parametrize(
    ("metadata", "files", "reason"),
    [
        ("type: scoring\n", {"data/secret/testdata.yaml": "grading: custom"}, "custom graders"),
        (MODERN, {"data/secret/5.yaml": "output_validator_args: [case_sensitive]"}, "different ways"),
        (
            MODERN + "type: scoring\n",
            {"data/secret/test_group.yaml": "score_aggregation: min"}
            | {
                f"data/secret/{name}/test_group.yaml": f"max_score: {n}"
                for name, n in (("a", 40), ("b", 100))
            }
            | cases("secret/a", 3)
            | cases("secret/b", 4),
            "cannot add up",
        ),
    ],
)
def test_nothing_is_written_if_grades_would_change(tmp_path, judge, metadata, files, reason):
    with pytest.raises(ProblemError, match=reason):
        imported(judge, write(tmp_path / "twice", package_files(metadata + LIMIT, files)))
    assert not (tmp_path / "ours").exists()


def test_check_names_each_output_that_the_default_checker_misjudges(tmp_path):
    files = output_test("data/valid_output/wrong", 4, 5) | output_test("data/invalid_output/spaced", 4, " 4")
    done = judge_cli("check", write(tmp_path / "twice", package_files(MODERN + LIMIT, files)))
    assert done.returncode != 0
    assert "wrong.out: the checker must accept this output, but rejects it" in done.stderr
    assert "spaced.out: the checker must reject this output, but accepts it" in done.stderr


def test_an_accepted_solution_that_overflows_does_not_become_the_reference(tmp_path, judge):
    wrapping = (
        '#include <cstdio>\nint main() { int n; scanf("%d", &n); volatile int hash = n + 2147483647;\n'
        'printf("%d\\n", 2 * n); }'
    )
    files = {"submissions/accepted/hash.cpp": wrapping, "submissions/accepted/plain.py": RIGHT}
    folder, notes = imported(judge, write(tmp_path / "twice", package_files(MODERN + LIMIT, files)))
    assert (folder / "reference/main.py").is_file() and (folder / "solutions/accepted/hash.cpp").is_file()
    assert "hash.cpp cannot make answers" in notes
