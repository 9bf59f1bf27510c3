"""A failure is shown at its line, and with its true cause."""

import json
import re

import pytest
from support import SUM_PY, judge_cli, sum_problem, write

C = '#include <stdio.h>\nint main(void) {\n  int a, b; scanf("%%d %%d", &a, &b);\n  %s\n}\n'
PRINT = 'printf("%d\\n", a + b);'
CLASS = {
    "overflow.c": C % 'printf("%d\\n", a * 2000000000 * b);',
    "index.c": C % 'int t[2] = {0, 0}, *p = t; printf("%d\\n", p[b + 1] * 0 + (p[b] == 12345));',
    "python.py": "a, b = map(int, input().split())\n\nprint(a // (b - 2))\n",
    "java/Main.java": "class Main {\n public static void main(String[] a) {\n  a[3].length(); }}\n",
    "node.js": "const a = undefined;\nconsole.log(a.length);\n",
    "warned.c": C % f"if (a = a) {PRINT}",
    "exit.c": C % f"{PRINT} return 3;",
    "hidden.py": "a, b = map(int, input().split())\nprint(a + b if a < 9 else {}[a * 1000 + b])\n",
    "forged.py": "a = input()\nif a != '1 2': raise type(f'X{a[:4]}Error', (Exception,), {})()\nprint(3)",
    "slow.c": C % f"for (volatile int i = 0; a > 9;) i++; {PRINT}",
    "right.py": SUM_PY,
    "studio.c": C.replace("scanf", "scanf_s") % PRINT,
}


@pytest.fixture(scope="module")
def students(tmp_path_factory):
    folder = tmp_path_factory.mktemp("findings")
    sample = {"samples/1.in": "1 2\n", "samples/1.ans": "3\n"}
    sum_problem(folder / "p", "limits: {time: 200ms}\nscoring: share", [(4321, 7)], **sample)
    write(folder / "class", CLASS)
    done = judge_cli("grade", "p", "class", "--out", "out", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "out/students"


@pytest.mark.parametrize(
    ("student", "line", "says", "means"),
    [
        ("overflow", 4, "signed integer overflow", "does not fit in the type int"),
        ("index", 4, "insufficient space|outside a local array", "outside its array"),
        ("python", 3, "ZeroDivisionError", "divides by zero"),
        ("java", 3, "ArrayIndexOutOfBoundsException", "index 3 of an array of 0"),
        ("node", 2, "TypeError", "something that is undefined"),
    ],
)
def test_the_fault_stands_at_the_top_and_beside_its_line(page, students, student, line, says, means):
    page.goto((students / f"{student}.html").as_uri())
    assert re.search(f"(?s)Line {line} of .*{means}.*What to try", page.inner_text(".notice.fault"))
    assert page.get_attribute(".source .found.fault", "data-line") == str(line)
    assert re.search(says, page.inner_text(".source .finding.fault"))


def test_an_accepted_program_shows_its_warnings_and_no_loss(page, students):
    page.goto((students / "warned.html").as_uri())
    assert "Accepted" in page.inner_text(".headline") and page.locator("#losses").count() == 0
    assert page.get_attribute(".source .found.warning", "data-line") == "4"
    assert "assignment used as truth value" in page.inner_text(".finding")


def test_a_hidden_test_shows_the_name_of_a_known_exception_and_nothing_of_its_input(page, students):
    page.goto((students / "hidden.html").as_uri())
    assert "KeyError" in page.inner_text("#tests") and page.locator(".fault").count() == 0
    assert all("4321" not in (students / f"{name}.html").read_text() for name in ("hidden", "forged"))


@pytest.mark.parametrize(
    ("student", "losses", "hint"),
    [
        ("slow", "You lost 50 of 100 points.\n1 of 2 tests ran out of time.", ""),
        ("exit", "2 of 2 tests ended in a run-time error", "the exit code must be 0"),
        ("studio", "The program does not compile", "scanf_s is Visual Studio's"),
    ],
)
def test_the_top_of_the_page_says_what_was_lost_and_why(page, students, student, losses, hint):
    page.goto((students / f"{student}.html").as_uri())
    assert losses in page.inner_text("#losses") and hint in page.inner_text("body")


@pytest.mark.parametrize(
    ("name", "source", "says"),
    [
        (
            "a.cpp",
            '#include <cstdio>\nint f() { puts("x"); }\nint main() { f(); }',
            "a.cpp:2 without a return",
        ),
        ("b.cpp", '#include "pch.h"\nint main() {}', "pch.h is Visual Studio's"),
        ("c.c", "int t[50000][50000], u[50000];\nint main(int n) { return t[n][n] + u[n]; }", "more memory"),
    ],
)
def test_the_terminal_names_the_true_cause(tmp_path, name, source, says):
    sum_problem(write(tmp_path, {name: source}) / "p", "limits: {time: 200ms}")
    assert says in judge_cli("run", "p", name, "--no-shrink", cwd=tmp_path).stdout


def test_the_setter_reads_what_a_checker_says_on_stderr(tmp_path):
    checker = {"check.py": "import sys\nprint('wanted three', file=sys.stderr)\nsys.exit(43)"}
    sum_problem(write(tmp_path, {"a.py": SUM_PY}) / "p", "checker: {icpc: check.py}", **checker)
    assert "wanted three" in judge_cli("run", "p", "a.py", cwd=tmp_path).stdout


@pytest.mark.parametrize("warnings", [25, 200])
def test_many_warnings_do_not_hide_the_error(tmp_path, warnings):
    source = "int main(int a, char **v) {\n" + "if (a = 1) a++;\n" * warnings + "return nothing; }"
    sum_problem(write(tmp_path, {"a.c": source}) / "p")
    judge_cli("run", "p", "a.c", "--json", "r.json", cwd=tmp_path)
    first = json.loads((tmp_path / "r.json").read_text())["submissions"][0]["findings"][0]
    assert (first["kind"], first["line"]) == ("error", warnings + 2)
