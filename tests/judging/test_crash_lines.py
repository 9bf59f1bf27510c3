"""The line of a crash is found in each runtime's report, whatever else the program printed."""

import pytest
from support import SUM_C, judge_file, sum_problem, write
from support.configured import language_named

from judge.languages.homes import diagnose
from judge.model.diagnosis import Place


@pytest.mark.parametrize(
    "noise", ["", "01" * 100_000, "0.5 " * 50_000, "\n" * 200_000], ids=["none", "word", "line", "blank"]
)
@pytest.mark.parametrize(
    ("report", "file"),
    [
        ("\tat java.base/java.util.Scanner.next(Scanner.java:9)\n\tat Main.main(Main.java:7)", "Main.java"),
        ("    at Object.<anonymous> (/box/a.js:7:15)", "a.js"),
        ("    #1 0x55 in f(int, std::vector<int>&) /box/a.cpp:7", "a.cpp"),
        ("    #0 0x55 in main a.c:7", "a.c"),
        ("my sum.c:7:3: runtime error: signed integer overflow", "my sum.c"),
        ("main: a.c:7: main: Assertion `n' failed.", "a.c"),
    ],
)
def test_the_line_is_found_after_long_debugging_output(noise, report, file):
    suffix = file.rpartition(".")[2]
    language = language_named({"js": "javascript"}.get(suffix, suffix))
    assert diagnose(language, f"{noise}\n{report}\n", [file]).frames == (Place(file, 7),)


@pytest.mark.parametrize(("ending", "is_hinted"), [("return 3;", True), ("__builtin_trap();", False)])
def test_only_an_exit_code_is_blamed_on_the_exit_code(judge, tmp_path, ending, is_hinted):
    write(tmp_path, {"a.c": SUM_C.replace("}", f"fflush(stdout); {ending} }}")})
    (case,) = judge_file(judge, sum_problem(tmp_path / "sum"), tmp_path / "a.c").cases
    assert (case.verdict, "exit code must be 0" in case.hint) == ("RTE", is_hinted)


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("a.go", "package main\n\nfunc main() { var a []int; println(a[3]) }", "index out of range"),
        ("a.rs", 'fn main() {\n\n let a = vec![1]; println!("{}", a[a[0] + 2]); }', "out of bounds"),
        ("a.rb", "a = 0\n\nputs 1 / a", "ZeroDivisionError"),
    ],
)
def test_a_crash_has_its_line_in_the_other_languages_too(judge, tmp_path, name, source, said):
    write(tmp_path, {name: source})
    (case,) = judge_file(judge, sum_problem(tmp_path / "sum"), tmp_path / name).cases
    assert (case.evidence.finding.line, said in case.evidence.finding.text) == (3, True)
