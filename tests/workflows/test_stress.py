import pytest
from support import judge_cli, judge_json, write

SPEC = """
limits: {time: 300ms, memory: 32MiB}
input:
  - {n: 1..60, m: 1..60}
  - g: {grid: [n, m], of: -1000..1000}
"""
LARGEST = """#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
  int n, m, x, best = -1000;
  scanf("%d %d", &n, &m);
  for (int i = 0; i < n * m; i++) { scanf("%d", &x); /*FAULT*/ if (x > best) best = x; }
  printf("%d\\n", best);
}
"""
FAULTS = {
    "WA": "if (i == 5) continue;",
    "RTE": "if (x < -7) abort();",
    "TLE": "if (i == 3000) while (clock() < 5 * CLOCKS_PER_SEC);",
    "MLE": "if (i == 3000) { volatile char *p = malloc(1 << 27); "
    "for (int j = 0; j < 1 << 27; j += 4096) p[j] = 1; }",
}


@pytest.fixture
def folder(tmp_path):
    programs = {f"{verdict}.c": LARGEST.replace("/*FAULT*/", fault) for verdict, fault in FAULTS.items()}
    return write(
        tmp_path, {"p/problem.yaml": SPEC, "p/reference/main.c": LARGEST, "AC.c": LARGEST, **programs}
    )


@pytest.mark.parametrize("verdict", FAULTS)
def test_stress_finds_each_kind_of_failure(folder, verdict):
    done, results = judge_json(folder, "stress", "p", f"{verdict}.c", "--budget", "120", cwd=folder)
    (result,) = results["submissions"]
    assert (done.returncode, result["verdict"]) == (1, verdict)
    write(folder, {"found.in": result["counterexample"]["input"]})
    assert judge_cli("validate", "p", "found.in", cwd=folder).returncode == 0
    cells = len(result["counterexample"]["input"].split()) - 2
    assert cells <= 8 if verdict in ("WA", "RTE") else cells > 3000


def test_stress_shrinks_a_fault_on_digits_to_its_smallest_number(tmp_path):
    echo = (
        '#include <stdio.h>\n#include <string.h>\nint main(void) { char s[20]; scanf("%s", s); puts(TEXT); }'
    )
    files = {"p/problem.yaml": "input: [n: 1..10^9]", "p/reference/main.c": echo.replace("TEXT", "s")}
    write(tmp_path, {**files, "wrong.c": echo.replace("TEXT", 'strstr(s, "07") ? "0" : s')})
    results = judge_json(tmp_path, "stress", "p", "wrong.c", "--budget", "120", cwd=tmp_path)[1]
    assert results["submissions"][0]["counterexample"]["input"] == "107\n"


def test_run_shrinks_a_timeout_by_its_size(tmp_path):
    echo = (
        '#include <stdio.h>\n#include <time.h>\nint main(void) { long n; scanf("%ld", &n); WAIT; puts("1"); }'
    )
    slow = echo.replace("WAIT", "while (n > 777000 && clock() < 5 * CLOCKS_PER_SEC)")
    files = {"p/reference/main.c": echo.replace("WAIT", ""), "slow.c": slow}
    write(tmp_path, {**files, "p/problem.yaml": "limits: {time: 100ms}\ninput: [n: 1..10^18]"})
    write(tmp_path, {"p/samples/1.in": f"{10**18}\n", "p/samples/1.ans": "1\n"})
    results = judge_json(tmp_path, "run", "p", "slow.c", "--fail-fast", cwd=tmp_path)[1]
    found = results["submissions"][0]["counterexample"]
    assert found["verdict"] == "TLE"
    assert 777_000 < int(found["input"]) < 1_100_000


def test_stress_passes_a_right_program(folder):
    done, results = judge_json(folder, "stress", "p", "AC.c", "--budget", "1ms", cwd=folder)
    assert (done.returncode, results["submissions"][0]["counterexample"]) == (0, None)
    assert "no failing input found" in done.stdout
    assert "Tried 0" not in done.stdout


def test_a_kept_input_becomes_a_test(folder):
    judge_cli("stress", "p", "RTE.c", "--keep", cwd=folder)
    (kept,) = (folder / "p/tests").iterdir()
    assert kept.read_text() == "1 1\n-8\n"
    first = judge_json(folder, "run", "p", "RTE.c", cwd=folder)[1]["submissions"][0]["cases"][0]
    assert (first["name"], first["verdict"]) == (f"tests/{kept.stem}", "RTE")


def test_a_reference_that_crashes_on_a_found_input_is_a_broken_problem(folder):
    write(folder, {"p/reference/main.c": (folder / "RTE.c").read_bytes()})
    done = judge_cli("stress", "p", "AC.c", cwd=folder)
    assert done.returncode == 2
    assert "this reference fails" in done.stderr


def test_run_shrinks_a_failure_unless_told_not_to(folder):
    done, results = judge_json(folder, "run", "p", "RTE.c", "WA.c", cwd=folder)
    crash, wrong = (each["counterexample"] for each in results["submissions"])
    assert (crash["input"], crash["expected"]) == ("1 1\n-8\n", "-8\n")
    assert wrong["expected"] != wrong["output"]
    assert len(wrong["input"].split()) <= 2 + 8
    assert "The smallest failing input found" in done.stdout
    _, results = judge_json(folder, "run", "p", "RTE.c", "--no-shrink", cwd=folder)
    assert results["submissions"][0]["counterexample"] is None


def test_stress_follows_the_comparisons_of_the_suspect(tmp_path):
    """Chance would need 10^18 tries, and neither the reference nor a constant points the way."""
    source = '#include <stdio.h>\nint main(void) { long long a, b, c; scanf("%lld %lld %lld", &a, &b, &c);\n'
    fault = "if (a > 5000 && b == a * 7 / 3 + a % 1000 && c == b + a / 11 + 40) a++;"
    files = {"p/problem.yaml": "input: [{a: 1..10^8, b: 1..10^9, c: 1..10^9}]"}
    files |= {"p/reference/main.c": source + 'printf("%lld\\n", a); }'}
    write(tmp_path, files | {"odd.c": source + fault + 'printf("%lld\\n", a); }'})
    done, results = judge_json(tmp_path, "stress", "p", "odd.c", "--budget", "40", cwd=tmp_path)
    a, b, _ = map(int, results["submissions"][0]["counterexample"]["input"].split())
    assert b == a * 7 // 3 + a % 1000
    assert "again with --keep" in done.stdout
