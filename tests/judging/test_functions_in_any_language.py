import pytest
from support import write
from support.exercises import called_problem, judge_files, top_k_problem

from judge.model.verdict import Verdict

JAVA = """
import java.util.*;
public class Solution {
    public static int[] topK(int[] a, int k) {
        Arrays.sort(a);
        int[] best = new int[k];
        for (int i = 0; i < k; i++) best[i] = a[a.length - 1 - i];
        return best;
    }
}
"""
JAVA_LISTS = """
package edu.course;
import java.util.*;
class Homework {
    List<Long> top_k(List<Long> a, long k) {
        a.sort(Collections.reverseOrder());
        return a.subList(0, (int) k);
    }
    public static void main(String[] args) { System.out.println(new Scanner(System.in).nextInt()); }
}
"""
CPP = """
#include <algorithm>
#include <vector>
std::vector<long long> topK(const std::vector<long long>& a, size_t k) {
    std::vector<long long> b(a);
    std::sort(b.rbegin(), b.rend());
    b.resize(k);
    return b;
}
int main() { return 3; }
"""
CPP_TEMPLATE = """
#pragma once
#include <algorithm>
#include <deque>
namespace course {
template <typename T> std::deque<T> top_k(std::deque<T> a, int k) {
    std::sort(a.rbegin(), a.rend());
    a.resize(k);
    return a;
}
}
"""
JAVASCRIPT = "const topK = (a, k) => a.sort((x, y) => y - x).slice(0, k);\nconsole.log(topK([1], 1));\n"
JAVASCRIPT_MODULE = "export function top_k(a, k) { return a.sort((x, y) => y - x).slice(0, k); }\n"
TOTAL_C = "long total(const int *a, int n) { long s = 0; while (n--) s += a[n]; return s; }\n"


@pytest.fixture
def run(judge, tmp_path):
    def run(files, call, answer, yaml="function: f\n"):
        return judge_files(judge, called_problem(tmp_path / "p", call, answer, yaml), files)

    return run


@pytest.mark.parametrize(
    "files",
    [
        {"Solution.java": JAVA},
        {"Homework.java": JAVA_LISTS},
        {"hw.cpp": CPP},
        {"top_k.hpp": CPP_TEMPLATE},
        {"hw.js": JAVASCRIPT},
        {"hw.mjs": JAVASCRIPT_MODULE},
        {"hw.py": "def topK(a, k):\n    return sorted(a)[::-1][:k]\n"},
    ],
    ids=lambda files: min(files),
)
def test_one_description_serves_every_language(judge, tmp_path, files):
    result = judge_files(judge, top_k_problem(tmp_path / "p"), files)
    assert (result.verdict, result.score) == (Verdict.AC, 100), result


@pytest.mark.parametrize(
    ("name", "source"),
    [("Main.java", JAVA.replace("Solution", "Main")), ("main.cpp", CPP), ("main.js", JAVASCRIPT)],
)
def test_the_reference_may_be_in_any_language(judge, tmp_path, name, source):
    folder = top_k_problem(tmp_path / "p", **{f"reference/{name}": source})
    (folder / "reference/main.py").unlink()
    assert judge_files(judge, folder, {"a.py": "def top_k(a, k): return sorted(a)[::-1][:k]"}).score == 100
    assert judge_files(judge, folder, {"a.py": "def top_k(a, k): return a[:k]"}).verdict is Verdict.WA


def test_an_array_in_c_is_a_pointer_with_its_length(run):
    yaml, calls = "function: total\n", "total([2000000000, 2000000000], 2)\ntotal([], 0)"
    assert run({"a.c": TOTAL_C}, calls, "4000000000\n0", yaml).verdict is Verdict.AC
    (case,) = run({"a.c": TOTAL_C.replace("n--", "n-- > 1")}, calls, "4000000000\n0", yaml).cases
    assert "returned 2000000000, expected 4000000000" in case.message


@pytest.mark.parametrize(
    "files",
    [
        {"a.c": "void f(int *a, int n) { for (int i = 0; i < n; i++) a[i] *= 2; }"},
        {"a.cpp": "#include <vector>\nvoid f(std::vector<int> &a, int) { for (int &x : a) x *= 2; }"},
        {"A.java": "class A { static void f(int[] a, int n) { while (n-- > 0) a[n] *= 2; } }"},
        {"a.js": "function f(a, n) { while (n--) a[n] *= 2; }"},
    ],
    ids=lambda files: min(files),
)
def test_what_a_call_leaves_in_its_arguments_counts_in_every_language(judge, tmp_path, files):
    problem = {
        "problem.yaml": "function: {call: f, arguments: compare}\n",
        "tests/1.in": "f([1, 2], 2)",
        "reference/main.py": "def f(a, n):\n    a[:] = [2 * x for x in a]\n",
    }
    folder = write(tmp_path / "p", problem)
    assert judge_files(judge, folder, files).verdict is Verdict.AC
    wrong = {name: text.replace("*= 2", "*= 3") for name, text in files.items()}
    assert judge_files(judge, folder, wrong).verdict is Verdict.WA


@pytest.mark.parametrize(
    "files",
    [
        {
            "A.java": """
            import java.util.*;
            class A { static Map<String, List<Double>> f(String s, double[][] g, boolean b) {
                return Map.of(s + b, List.of(g[0][0], g[1][0])); } }
            """
        },
        {
            "a.cpp": """
            #include <bits/stdc++.h>
            using namespace std;
            map<string, vector<double>> f(const string &s, vector<vector<double>> g, bool b) {
                return {{s + (b ? "true" : "false"), {g[0][0], g[1][0]}}}; }
            """
        },
        {"a.js": "function f(s, g, b) { return new Map([[s + b, [g[0][0], g[1][0]]]]); }"},
    ],
    ids=lambda files: min(files),
)
def test_text_floats_and_containers_keep_their_values(run, files):
    result = run(files, "f('é \\n\"', [[0.1], [2]], True)", "{'é \\n\"true': [0.1, 2.0]}")
    assert result.verdict is Verdict.AC, result


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        ({"a.py": "def best(a, k): pass"}, "def top_k(a"),
        ({"a.py": "def top_k(a): pass"}, "def top_k(a"),
        ({"A.java": "class A { static int best() { return 0; } }"}, "topK(int[] a, int k)"),
        ({"A.java": "class A { static int topK(String a, int k) { return 0; } }"}, "topK(int[] a, int k)"),
        ({"a.cpp": "int best() { return 0; }"}, "std::vector<int> top_k("),
        ({"a.cpp": "int top_k(int a) { return 0; }"}, "std::vector<int> top_k("),
        ({"a.c": "int best(void) { return 0; }"}, "top_k("),
        ({"a.js": "function best() {}"}, "function topK(a, k)"),
    ],
)
def test_a_missing_or_unfit_function_is_shown_the_signature(judge, tmp_path, files, wanted):
    result = judge_files(judge, top_k_problem(tmp_path / "p"), files)
    assert result.score == 0
    assert wanted in result.hint, result


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "print('loading')\ndef f(n):\n    print('n is', n)\n    return n"},
        {"A.java": 'class A { static int f(int n) { System.out.println("n is " + n); return n; } }'},
        {"a.cpp": '#include <iostream>\nint f(int n) { std::cout << "n is " << n << "\\n"; return n; }'},
        {"a.c": '#include <stdio.h>\nint f(int n) { printf("n is %d\\n", n); return n; }'},
        {"a.js": "function f(n) { console.log('n is ' + n); return n; }"},
    ],
    ids=lambda files: min(files),
)
def test_what_a_call_prints_counts_when_asked(judge, tmp_path, files):
    problem = {
        "problem.yaml": "function: f\nprints: compare\n",
        "tests/1.in": "f(1)\nf(2)",
        "reference/main.py": "def f(n):\n    print('n is', n)\n    return n",
    }
    folder = write(tmp_path / "p", problem)
    assert judge_files(judge, folder, files).verdict is Verdict.AC
    (case,) = judge_files(
        judge, folder, {name: text.replace("n is", "m is") for name, text in files.items()}
    ).cases
    assert case.verdict is Verdict.WA
    assert "printed" in case.message


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"a.py": "def f(n): raise ValueError"}, "AC"),
        ({"a.py": "class Own(ValueError): pass\ndef f(n): raise Own"}, "AC"),
        ({"a.py": "f = [].index"}, "AC"),
        ({"a.py": "def f(n): raise KeyError"}, "WA"),
        ({"a.py": "def f(n): raise OSError"}, "RTE"),
        ({"a.py": "def f(n): return 'raises ValueError'"}, "WA"),
        ({"A.java": "class A { static int f(int n) { throw new NumberFormatException(); } }"}, "AC"),
        ({"A.java": "class A { static int f(int n) { return 1 / (n - n); } }"}, "RTE"),
        ({"a.cpp": '#include <stdexcept>\nint f(int) { throw std::invalid_argument("n"); }'}, "AC"),
        ({"a.cpp": "int f(int) { throw 1; }"}, "RTE"),
        ({"a.js": "function f(n) { throw new RangeError('n'); }"}, "AC"),
        ({"a.js": "function f(n) { return n.a.b; }"}, "RTE"),
    ],
)
def test_a_listed_exception_is_a_result(run, files, verdict):
    listed = "ValueError, KeyError, IllegalArgumentException, std::invalid_argument, RangeError"
    result = run(
        files, "f(1)\nf(2)", "raises ValueError\nraises ValueError", f"function: f\nraises: [{listed}]\n"
    )
    assert result.verdict == verdict, result


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"A.java": "class A {\n static int f(int[] a) {\n return a[9]; } }"}, 3),
        ({"a.js": "function f(a) {\n return a[9].x; }"}, 2),
    ],
)
def test_a_crash_names_the_call_and_the_line(run, files, line):
    result = run(files, "f([1])", "1")
    assert "f([1])" in result.cases[0].message
    assert [finding.line for finding in result.all_findings] == [line]


@pytest.mark.parametrize(
    "files",
    [
        {"A.java": "class A { static int f(int n) { System.out.println(1); System.exit(0); return 1; } }"},
        {"a.c": '#include <stdio.h>\n#include <stdlib.h>\nint f(int n) { puts("1"); exit(0); }'},
        {"a.js": "function f(n) { console.log(1); process.exit(0); }"},
    ],
    ids=lambda files: min(files),
)
def test_printing_the_result_and_exiting_is_no_result(run, files):
    assert run(files, "f(1)", "1").verdict.failed
