import pytest
from support import sum_problem
from support.exercises import called_problem, judge_files
from support.unit_tests import GOOGLETEST

from judge.model.verdict import Verdict

SUM = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int *a = malloc(2 * sizeof(int));
    scanf("%d %d", a, a + 1);
    printf("%d\\n", a[0] + a[1]);
    END
}
"""


@pytest.mark.parametrize(
    ("yaml", "end", "verdict", "line"),
    [
        ("", "", "AC", None),
        ("sanitize: true", "", "AC", None),
        ("sanitize: true", "((volatile int *)a)[2] = 1;", "RTE", 7),
        ("leaks: fail", "free(a);", "AC", None),
        ("leaks: fail", "", "RTE", 4),
        ("leaks: fail", "static int *volatile kept; kept = a;", "RTE", 4),
        ("leaks: fail", "exit(0);", "RTE", 4),
    ],
)
def test_memory_rules_name_the_line(judge, tmp_path, yaml, end, verdict, line):
    result = judge_files(judge, sum_problem(tmp_path / "p", yaml), {"a.c": SUM.replace("END", end)})
    assert result.verdict == verdict, result
    assert [each.line for each in result.all_findings if each.kind == "fault"] == ([line] if line else [])


def test_what_the_library_keeps_is_no_leak(judge, tmp_path):
    source = """
        #include <bits/stdc++.h>
        std::vector<int> a(2);
        int main() { std::ios::sync_with_stdio(false); std::cin >> a[0] >> a[1]; std::cout << a[0] + a[1]; }
        """
    assert (
        judge_files(judge, sum_problem(tmp_path / "p", "leaks: fail"), {"a.cpp": source}).verdict
        is Verdict.AC
    )


@pytest.mark.parametrize(("destructor", "verdict"), [("~Box() { delete n; }", "AC"), ("", "RTE")])
def test_a_class_must_free_what_it_holds(judge, tmp_path, destructor, verdict):
    folder = called_problem(tmp_path / "p", "b = Box(3)\nb.get()", "None\n3", "class: Box\nleaks: fail\n")
    source = (
        f"struct Box {{ int *n;\nBox(int n) : n(new int(n)) {{}}\nint get() {{ return *n; }} {destructor} }};"
    )
    result = judge_files(judge, folder, {"box.cpp": source})
    assert result.verdict == verdict, result
    assert [each.line for each in result.all_findings if each.kind == "fault"] == [2] * (verdict == "RTE")


def test_a_leak_costs_only_the_unit_test_that_leaks(judge, tmp_path):
    folder = GOOGLETEST.problem(tmp_path / "p", "leaks: fail\n")
    result = judge_files(
        judge, folder, GOOGLETEST.source("if (n == 4) { int *volatile p = new int; p = 0; }")
    )
    assert [case.verdict for case in result.cases] == ["AC", "RTE", "AC", "AC"], result
    assert result.cases[1].evidence.finding.line == 3
