import re

import pytest
from support import ROOT, SUM_C, SUM_PY, judge_cli, sum_problem, write
from support.exercises import judge_files

from judge.model.errors import ProblemError
from judge.model.verdict import Verdict

STRICT = (
    "languages: {c: {flags: [-std=c90, -pedantic, -Wall, -Werror], forbid: [qsort]}, python: {forbid: [sum]}}"
)
C90 = '#include <stdio.h>\nint main(void) {\n  puts("3");\n  %s\n  return 0;\n}\n'
PROMPTING = "print(sum(map(int, input('Two numbers: ').split())))\n"


@pytest.fixture
def run(judge, tmp_path):
    def run(files, yaml, **problem_files):
        return judge_files(judge, sum_problem(tmp_path / "p", yaml, **problem_files), files)

    return run


def test_a_breach_of_the_flags_is_a_compile_error_with_its_line(run):
    assert run({"a.c": C90 % "/* no qsort */"}, STRICT).verdict is Verdict.AC
    late_declaration = {"a.c": C90 % "int late = 0; (void)late;"}
    assert run(late_declaration, "").verdict is Verdict.AC
    result = run(late_declaration, STRICT)
    assert (result.verdict, "a.c:4:" in result.compiler_output) == (Verdict.CE, True)


def test_flags_reach_javac(run):
    source = "class A { public static void main(String[] a) {\nnew java.util.ArrayList().add(1); } }"
    result = run({"A.java": source}, "languages: {java: {flags: -Xlint:all -Werror}}")
    assert (result.verdict, "A.java:2:" in result.compiler_output) == (Verdict.CE, True)


def test_a_flag_that_the_compiler_does_not_know_is_no_fault_of_the_students(run):
    result = run({"a.c": SUM_C}, "languages: {c: {flags: [-Wal]}}")
    assert (result.verdict, result.score) == (Verdict.JE, None)
    assert "with the flags -Wal" in result.message


def test_a_forbidden_name_is_a_compile_error_also_under_pypy(run):
    for first_line in ("# hello", "#!/usr/bin/env pypy3"):
        result = run({"a.py": f"{first_line}\n{SUM_PY}"}, STRICT)
        assert result.verdict is Verdict.CE
        assert result.compiler_output.startswith('a.py:2: error: "sum" is forbidden')


@pytest.mark.parametrize("yaml", [STRICT, "languages: [c]"])
def test_a_reference_may_use_any_name_and_language_but_a_solution_may_not(tmp_path, yaml):
    problem = sum_problem(tmp_path, yaml, **{"reference/main.py": SUM_PY})
    assert judge_cli("check", problem).returncode == 0
    write(problem, {"solutions/accepted/a.py": SUM_PY})
    assert judge_cli("check", problem).returncode == 1


def test_a_language_that_is_not_allowed_needs_attention(tmp_path):
    problem = sum_problem(tmp_path / "p", "languages: [c]")
    sent = {
        "ada/a.c": SUM_C,
        "bob/a.py": SUM_PY,
        "cy/a.py": SUM_PY,
        "cy/hello.c": "int main(void) { return 0; }",
        "di/a.py": SUM_PY,
        "di/a.c": SUM_C,
    }
    judge_cli("grade", problem, write(tmp_path / "class", sent), "--out", tmp_path / "out")
    rows = (tmp_path / "out" / "grades.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    assert ["attention" in row for row in rows] == [False, True, True, False]
    assert "this exercise takes C, not Python" in rows[1]


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        ("languages: [c, C++]", 'problem.yaml:2:16: unknown language "C++"'),
        ("languages: [py]", 'Did you mean "python"?'),
        ("languages: {python: {flags: [-O]}}", "Python has no compiler"),
        ("driver: {rust: d.c}", "Rust cannot have a driver"),
        ("driver: {java: d.c}", '"d.c" is not a Java file'),
        ("function: f\nlanguages: [rust]", "cannot call a function in Rust"),
        ("class: A\nlanguages: [c]", "C has no classes"),
        ("checker: {extract: '[a-z]+'}", "matches nothing in any answer"),
    ],
)
def test_a_rule_that_cannot_hold_breaks_the_problem(run, yaml, message):
    with pytest.raises(ProblemError) as caught:
        run({"a.py": SUM_PY}, yaml, **{"d.c": "int x;"})
    assert message in str(caught.value)


def test_prompts_are_left_out_only_where_the_problem_says_so(run):
    assert run({"a.py": PROMPTING}, "").verdict is Verdict.WA
    guarded = f"import sys\nif __name__ == '__main__' and sys.argv[0] == __file__:\n    {PROMPTING}"
    assert run({"a.py": guarded}, "prompts: ignore").verdict is Verdict.AC
    assert run({"a.py": "print('Two numbers:')\n" + SUM_PY}, "prompts: ignore").verdict is Verdict.WA


def test_a_traceback_under_ignored_prompts_is_the_programs_own(run):
    (case,) = run({"a.py": "input('a')\ninput('b')"}, "prompts: ignore").cases
    assert (case.evidence.stderr.count("File "), case.hint) == (
        1,
        "The program reads more input than there is.",
    )


def test_a_forbidden_name_cannot_hide_in_a_file_that_seems_unused(run):
    files = {"a.py": "print(__import__('ut' + 'il').total([1, 2]))", "util.py": "total = sum"}
    assert run(files, "").verdict is Verdict.AC
    assert run(files, STRICT).verdict is Verdict.RTE


def test_the_manuals_exercises_work_as_it_says(tmp_path):
    manual = (ROOT / "docs/how-to/exercises.md").read_text(encoding="utf-8")
    write(tmp_path, dict(re.findall(r"^`(\S+)`:\n\n```\w*\n(.*?)```", manual, re.MULTILINE | re.DOTALL)))
    write(tmp_path, {"a.py": "def top_k(a, k):\n    return a[:k]"})
    shown = re.search(r"top_k\(.* returned .*", manual)[0]
    assert shown in judge_cli("stress", "top-k", "a.py", cwd=tmp_path).stdout
    write(tmp_path, {"a.c": "int best(int a, int b) { return a + 0 * b; }"})
    assert 'expected "' in judge_cli("stress", "best", "a.c", cwd=tmp_path).stdout


def test_an_audit_plants_no_fault_in_a_provided_file(tmp_path):
    files = {
        "given.h": "static int limit(int a) { return a < 5 ? a + 1 : a - 1; }",
        "reference/main.c": '#include "given.h"\n' + SUM_C.replace("a + b", "a < 1000 ? a + b : 0"),
    }
    report = judge_cli("audit", sum_problem(tmp_path, "provide: given.h", **files), "--budget", "0.1").stdout
    assert f"{tmp_path}/reference/main.c:3" in report
    assert "given.h" not in report
