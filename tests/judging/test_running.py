"""What programs ordinarily do, and the verdict for each."""

from dataclasses import replace

import pytest
from support import SUM_C, SUM_PY, judge_file, sum_problem, write
from support.configured import Judge, find_problem, load_program

from judge.judging.judge import Options
from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.model.limits import MIB, Isolation

C = "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n"


def java(body, members=""):
    return f"class Main {{ {members} public static void main(String[] a) throws Exception {{ {body} }} }}"


def spin(seconds):
    return C + f'int main(void) {{ while (clock() < {seconds} * CLOCKS_PER_SEC); puts("3"); }}'


PROGRAMS = {
    "touches.c": (
        C + "int main(void) { volatile char *p = malloc(300 << 20); "
        "for (int i = 0; i < 300 << 20; i += 4096) p[i] = 1; }",
        "MLE",
        "64 MiB",
    ),
    "global.c": (
        C + "volatile int a[80000000]; int main(void) { for (int i = 0; i < 80000000; i += 512) a[i] = i; }",
        "MLE",
        "reached",
    ),
    "vector.cpp": (
        "#include <vector>\nint main(int n, char **) { return std::vector<int>(80000000, n)[n << 20]; }",
        "MLE",
        "",
    ),
    "list.py": ("a = [1] * 40_000_000\nprint(3)", "MLE", "96 MiB"),
    "absurd.py": ("a = [0] * 10**15", "MLE", "limit"),
    "Array.java": (java("System.out.println(new int[80000000].length);"), "MLE", "limit"),
    "Hello.java": (java("byte[] fits = new byte[56 << 20]; System.out.println(3);"), "AC", ""),
    "assert.c": (C + "int main(void) { assert(0); }", "RTE", "SIGABRT"),
    "status.c": (C + 'int main(void) { puts("3"); return 7; }', "RTE", "code 7"),
    "raises.py": ("[][1]", "RTE", "IndexError"),
    "deep.c": (
        C
        + "int f(volatile int n) { return n ? f(n - 1) + (n < 0) : 3; }\n"
        + 'int main(void) { printf("%d", f(1000000)); }',
        "AC",
        "",
    ),
    "Deep.java": (
        java("System.out.println(f(1000000));", "static int f(int n) { return n == 0 ? 3 : f(n - 1); }"),
        "AC",
        "",
    ),
    "Endless.java": (java("main(a);"), "RTE or MLE", ""),
    "endless.c": (
        "int f(volatile int n) { return f(n + 1) * f(n); }\nint main(void) { return f(0); }",
        "RTE or MLE",
        "",
    ),
    "endless.py": ("def f(): f()\nf()", "RTE", "sys.setrecursionlimit"),
    "sleeps.c": (C + "int main(void) { sleep(30); }", "TLE", "idle"),
    "spins.c": (spin(20), "TLE", "CPU time"),
    "floods.c": (
        C + 'int main(void) { for (int i = 0; i < 9000000; i++) puts("flood"); }',
        "OLE",
        "wrote more",
    ),
    "floods_stderr.py": (
        "import sys\nfor _ in range(40): sys.stderr.write('x' * 10**6)",
        "OLE",
        "wrote more",
    ),
    "device.py": ("print(sum(map(int, open('/dev/stdin').read().split())))", "AC", ""),
    "descriptor.py": ("print(sum(map(int, open(0).read().split())))\nexit()\nprint(1)", "AC", ""),
    "thread.py": (
        "import threading\nthreading.stack_size(256 << 20)\n"
        "threading.Thread(target=lambda: print(3)).start()",
        "AC",
        "",
    ),
    "reads_file.py": ("print(open('input.txt').read())", "RTE", 'opens the file "input.txt"'),
    "reads_file.c": (
        C + 'int main(void) { int a = 0; freopen("input.txt", "r", stdin); printf("%d", a); }',
        "WA",
        "input.txt",
    ),
    "prompts.py": ("print(sum(map(int, input('Enter n:').split())))", "WA", 'comes after "Enter n:"'),
    "bytes.py": ("import sys\nsys.stdout.buffer.write(b'\\xff\\xfe')", "WA", "\\xff\\xfe"),
    "library.py": ("import yaml", "RTE", "standard library"),
}


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    return sum_problem(tmp_path_factory.mktemp("sum"), "limits: {time: 1s, memory: 64MiB}")


@pytest.mark.parametrize("isolation", Isolation)
@pytest.mark.parametrize("name", PROGRAMS)
def test_ordinary_programs_get_their_verdict_at_every_level(problem, tmp_path, name, isolation):
    source, verdict, said = PROGRAMS[name]
    with Judge(Options(isolation=isolation)) as judge:
        result = judge_file(judge, problem, write(tmp_path, {name: source}) / name)
    assert result.verdict in verdict.split(), result
    (case,) = result.cases
    assert said in f"{case.message} {case.hint}"
    assert case.evidence is None or len(case.evidence.output + case.evidence.stderr) < 10_000


@pytest.mark.parametrize(
    "line", ['// freopen("in.txt", "r", stdin);', '#ifdef LOCAL\nfreopen("in.txt", "r", stdin);\n#endif']
)
def test_a_file_that_is_never_opened_gets_no_hint(judge, problem, tmp_path, line):
    source = C + "int main(void) {\n" + line + '\nputs("4"); }'
    (case,) = judge_file(judge, problem, write(tmp_path, {"a.c": source}) / "a.c").cases
    assert (case.verdict, case.hint) == ("WA", "")


def test_a_tiny_program_has_a_tiny_peak_while_the_judge_is_large(problem, tmp_path):
    ballast = b"x" * (300 * MIB)
    with Judge(Options(rerun=True)) as judge:
        result = judge_file(judge, problem, write(tmp_path, {"a.c": SUM_C}) / "a.c")
    assert 0 < result.cases[0].peak_bytes < 8 * MIB < len(ballast)


@pytest.mark.parametrize(
    ("seconds", "verdict", "borderline"), [(0.5, "AC", False), (0.9, "AC", True), (1.07, "TLE", True)]
)
def test_a_run_near_the_limit_is_marked_borderline(judge, problem, tmp_path, seconds, verdict, borderline):
    (case,) = judge_file(judge, problem, write(tmp_path, {"a.c": spin(seconds)}) / "a.c").cases
    assert (case.verdict, case.borderline) == (verdict, borderline)


MIXED = """import time
a, b = map(int, input().split())
if a == 3:
    time.sleep(0.3)
assert a != 5
print(0 if a == 3 else a + b)
"""


@pytest.mark.parametrize("jobs", [1, 4])
@pytest.mark.parametrize(
    ("fail_fast", "verdicts", "score"),
    [(False, "AC AC WA AC RTE AC AC AC", 75), (True, "AC AC WA" + " SKIP" * 5, 25)],
)
def test_the_verdict_is_the_first_failure_in_test_order(tmp_path, jobs, fail_fast, verdicts, score):
    problem = sum_problem(tmp_path / "sum", "scoring: share", [(a, 1) for a in range(1, 9)])
    with Judge(Options(jobs=jobs, fail_fast=fail_fast, rerun=True)) as judge:
        result = judge_file(judge, problem, write(tmp_path, {"a.py": MIXED}) / "a.py")
    assert (result.verdict, result.score) == ("WA", score)
    assert [case.verdict for case in result.cases] == verdicts.split()


def test_results_come_in_order_from_a_lazy_stream(judge, problem, tmp_path):
    right = load_program(write(tmp_path, {"a.py": SUM_PY}) / "a.py")
    wrong = load_program(write(tmp_path, {"b.py": "print(0)"}) / "b.py")
    programs = (replace(wrong if number % 3 else right, path=str(number)) for number in range(12))
    results = list(judge_programs(judge, prepare(judge, find_problem(str(problem))), programs))
    assert [(each.path, each.verdict) for each in results] == [
        (str(n), "WA" if n % 3 else "AC") for n in range(12)
    ]


def test_a_long_output_is_cut_around_its_first_difference(judge, tmp_path):
    answer = "".join(f"{number}\n" for number in range(200_000))
    problem = write(tmp_path / "p", {"problem.yaml": "name: P", "tests/1.in": "\n", "tests/1.ans": answer})
    write(tmp_path, {"a.py": "for n in range(200_000): print(-n if n == 150_000 else n)"})
    evidence = judge_file(judge, problem, tmp_path / "a.py").cases[0].evidence
    assert evidence.output.split()[150_000 - evidence.skipped_lines] == "-150000"
    assert set(evidence.shortened) == {"expected", "output"}


@pytest.mark.parametrize(
    ("name", "source", "finding"),
    [
        (
            "a.c",
            C + 'int main(int n, char **v) {\n  int x = 2147483647;\n  x += n;\n  printf("3"); return !x; }',
            "a.c:8: signed integer overflow",
        ),
        (
            "a.c",
            C + 'int main(int n, char **v) {\n  volatile char *p = malloc(n);\n  p[n + 1] = 1; puts("3"); }',
            "a.c:8: heap-buffer-overflow",
        ),
        (
            "b.cpp",
            "#include <cstdio>\n#include <vector>\nint main(int n, char **) { std::vector<int> v(1); "
            'v.reserve(9);\n  v[n] = 3; std::printf("%d", v[n]); }',
            "b.cpp:4: Assertion",
        ),
    ],
    ids=["overflow", "heap", "vector"],
)
def test_sanitizers_name_the_line_of_a_fault_that_passes_unseen(problem, tmp_path, name, source, finding):
    path = write(tmp_path, {name: source}) / name
    with Judge() as plain, Judge(Options(sanitize=True)) as sanitizing:
        assert judge_file(plain, problem, path).verdict == "AC"
        (case,) = judge_file(sanitizing, problem, path).cases
    assert case.verdict == "RTE"
    assert case.message.startswith(finding)
