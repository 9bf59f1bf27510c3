"""Real runs, whose pages and terminal must show each test whole."""

import re

import pytest
from support import SUM_PY, judge_cli, judge_json, run_as_printed, sum_problem, write
from support.configured import find_problem, load_program

from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.judging.summary import results_of
from judge.report.html.pages import write_report

NO_GENERATED_TESTS = {"tests.lock.yaml": "format: 1\ntests: {}\n"}
GRIDS = {
    "problem.yaml": "input: [n: 1..200, g: {grid: [n, n], of: 0..999999}]\n"
    "output: [h: {grid: [n, n], of: 0..999999}]\n",
    "reference/main.py": "for _ in range(int(input())): print(input())\n",
    **NO_GENERATED_TESTS,
}
SPOILS_A_CORNER = """\
g = [input().split() for _ in range(int(input()))]
g[-1][-1] = 0 if g[0][0] != "7" else 7
for row in g: print(*row)
"""


def grid(side, cell):
    return f"{side}\n" + (" ".join([str(cell)] * side) + "\n") * side


def test_chosen_tests_are_shown_whole_and_give_no_score(page, tmp_path):
    tests = {f"tests/{n}.in": grid(1, n) for n in (1, 2, 3, 7)} | {"tests/4.in": grid(40, 555)}
    write(tmp_path / "p", GRIDS | tests)
    write(tmp_path, {"a.py": SPOILS_A_CORNER})
    words = ("run", "p", "a.py", "--test", "tests/[1-4]", "--test", "7", "--html")
    done, results = judge_json(tmp_path, *words, cwd=tmp_path)
    (result,) = results["submissions"]
    assert (done.returncode, result["score"]) == (1, None)
    assert all(case["evidence"] and not case["evidence"]["shortened"] for case in result["cases"])
    assert done.stdout.count("555") == 3 * 40 * 40 - 1 + 1  # the message quotes one more
    page.goto((tmp_path / "reports/index.html").as_uri())
    page.get_by_text("tests/4").first.click()
    assert "at row 40, column 40" in page.inner_text("#failure-4")
    assert "--test" in next((tmp_path / "reports/submissions").iterdir()).read_text()

    done = judge_cli("run", "p", "a.py", "--test", "tests/7", cwd=tmp_path)
    assert done.returncode == 0 and "p: 1 of 5 tests" in done.stdout and "Expected" in done.stdout
    done = judge_cli("run", "p", "a.py", "--test", "test/7", cwd=tmp_path)
    assert done.returncode == 2 and 'Did you mean "tests/7"?' in done.stderr


@pytest.mark.parametrize(
    ("exercise", "start"),
    [
        ("name: p", ""),
        ("unit_tests: {public: [test_m.py]}", "def f():"),
    ],
)
def test_all_that_a_crashing_program_prints_is_shown(tmp_path, exercise, start):
    files = {"p/problem.yaml": exercise, "p/samples/1.in": "f()\n", "p/samples/1.ans": "1\n"}
    if "unit_tests" in exercise:
        files = {
            "p/problem.yaml": exercise,
            "p/test_m.py": "import m\ndef test_1(): assert m.f() == 1\n",
            "p/reference/m.py": "def f(): return 1",
        }
    files["m.py"] = (
        f"import sys\n{start or 'if True:'}\n"
        "    for i in range(20000): print(f'out{i}.', flush=True); print(f'err{i}.', file=sys.stderr)\n"
        "    1 // 0\n"
    )
    done = judge_cli("run", "p", "m.py", "--test", "*1", cwd=write(tmp_path, files))
    assert "m.py:4:" in done.stdout and "excerpt" not in done.stdout, done.stderr
    for stream in ("out", "err"):
        assert re.findall(rf"\| {stream}(\d+)\.", done.stdout) == list(map(str, range(20000)))


def test_an_assignment_runs_only_the_problems_that_have_the_test(tmp_path):
    sum_problem(tmp_path / "one")
    sum_problem(
        tmp_path / "two", "groups: [{name: all, points: 5, tests: [tests/*]}]", tests=((1, 2), (30, 40))
    )
    write(tmp_path, {"w.yaml": "problems: [one, two]", "one.py": "print(0)", "two.py": "print(1 // 0)"})
    done = judge_cli("run", "w.yaml", "one.py", "two.py", "--test", "2", cwd=tmp_path)
    assert done.returncode == 1, done.stderr
    assert "| 30 40" in done.stdout and "two.py:1:" in done.stdout and "one.py" not in done.stdout


def test_unit_tests_are_chosen_by_their_own_names(tmp_path):
    tests = "import m, pytest\n@pytest.mark.parametrize('x', [1, 2, 3])\ndef test_f(x): assert m.f(x) == x\n"
    files = {"p/problem.yaml": "unit_tests: {public: [test_m.py]}", "p/test_m.py": tests}
    write(tmp_path, files | {"p/reference/m.py": "def f(x): return x", "m.py": "def f(x): return 1"})
    done = judge_cli("run", "p", "m.py", "--test", "test_f[1]", "--test", "test_f[3]", cwd=tmp_path)
    assert done.returncode == 1, done.stderr
    assert "AC   test_f[1]" in done.stdout and "assert 1 == 3" in done.stdout and "[2]" not in done.stdout


@pytest.mark.parametrize(("class_size", "is_whole"), [(64, True), (3000, False)])
def test_a_large_class_keeps_the_picture_of_a_grid(judge, page, tmp_path, class_size, is_whole):
    write(tmp_path, GRIDS | {"tests/1.in": grid(200, 123456), "solutions/wrong_answer/a.py": SPOILS_A_CORNER})
    suite = prepare(judge, find_problem(str(tmp_path)))
    programs = iter([load_program(tmp_path / "solutions/wrong_answer/a.py")])
    results = results_of(judge, [suite], judge_programs(judge, suite, programs, count=class_size))
    page.goto(write_report(results, tmp_path / "report").as_uri())
    assert page.locator(".map").count() == 3
    assert "at row 200, column 200" in page.inner_text(".output")
    assert ("excerpt" not in page.inner_text(".input figcaption")) == is_whole


def test_a_call_has_its_tree_drawn_and_its_traceback_apart_from_its_prints(page, tmp_path):
    files = {
        "p/problem.yaml": "function: depth(n, e)\ninput: [n: 2..9, e: {tree: n}]\n",
        "p/reference/main.py": "def depth(n, e): return n\n",
        "p/tests/1.in": "3\n1 2\n1 3\n",
        "p/tests.lock.yaml": NO_GENERATED_TESTS["tests.lock.yaml"],
        "a.py": "def depth(n, e):\n    print('here', end='')\n    return e[n]\n",
    }
    done = judge_cli("run", "p", "a.py", "--no-shrink", "--html", cwd=write(tmp_path, files))
    assert "| here\n    Error report\n    | Values on line 3" in done.stdout
    page.goto((tmp_path / "reports/index.html").as_uri())
    assert page.locator(".call .figure circle").count() == 3
    assert page.locator(".evidence > h3").all_inner_texts() == ["Printed (not compared)", "Error report"]
    printed, report = page.locator(".evidence > pre").all_inner_texts()
    assert printed == "here" and "\nTraceback" in report and "asks for index 3" in report


@pytest.mark.parametrize("command", ["run", "check"])
def test_a_page_names_the_needed_group_and_its_command_runs_as_printed(page, tmp_path, command):
    problem, program, test = "-it's  $HOME", "solutions/wrong_answer/a\t`b`;é.py", "[1] & *"
    files = {
        "problem.yaml": "groups: [{name: first, points: 2}, {name: second, points: 8, needs: [first]}]",
        f"tests/first/{test}.in": "0 0\n",
        f"tests/first/{test}.ans": "0\n",
        "tests/second/1.in": "5 7\n",
        "tests/second/1.ans": "12\n",
        program: "print(12)\n",
    }
    write(tmp_path / problem, files)
    words = [f"./{problem}", f"./{problem}/{program}"] if command == "run" else [f"./{problem}"]
    done = judge_cli(command, *words, "--html", "report", cwd=tmp_path)
    assert (tmp_path / "report").is_dir(), done.stderr
    page.goto(next((tmp_path / "report/submissions").iterdir()).as_uri())
    assert "second\tNo points: it needs first, which did not pass." in page.inner_text("#groups")
    done = run_as_printed(page.inner_text(".command"), "/")
    assert done.returncode == 1 and "1 of 2 tests" in done.stdout and test in done.stdout, done.stderr


def test_the_teachers_command_gives_a_program_its_data_files(page, tmp_path):
    sum_problem(tmp_path / "p")
    write(
        tmp_path,
        {"class/ann/a.py": "input()\nprint(open('table.csv').read())", "class/ann/table.csv": "4711"},
    )
    write(tmp_path, {"class/bob/a.py": SUM_PY})
    done = judge_cli("grade", "p", "class", "--out", "out", "--no-shrink", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    page.goto((tmp_path / "out/index.html").as_uri())
    done = run_as_printed(page.locator(".command").text_content(), "/")
    assert done.stdout.startswith("p: 1 of") and "| 4711" in done.stdout, done.stderr
