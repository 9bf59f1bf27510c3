import pytest
from support import write

from judge.judging.oracle import Oracle
from judge.judging.suite import prepare
from judge.problem.load import load_problem

SPEC = "input: [{a: 1..10^6, b: 1..10^6}]"
# Each prints 1 if b is three times a, and else how often it can halve a.
SOURCES = {
    "main.py": """
'''A docstring.'''
from __future__ import annotations
a, b = [int(word) for word in input().split() if word]
halves = 0
while a >> halves and (a >> halves) % 2 == 0:
    halves += 1
print(1 if b == 3 * a else max(halves, 0))
""",
    "main.c": """
#include <stdio.h>
int main(void) {
    int a, b, halves = 0;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    for (int left = a; left % 2 == 0; left /= 2) halves++;
    printf("%d\\n", b == 3 * a ? 1 : halves);
    return 0;
}
""",
    "main.cpp": """
#include <cstdio>
#define rep(i, n) for (int i = 0; i < (n); ++i)
constexpr int least(int x, int y) { return x < y ? x : y; }
int table[least(2, 3)];
int main() {
    int a, b, halves = 0, *none = nullptr;
    if (std::scanf("%d %d", &a, &b) != 2 || none != nullptr) return 1;
    rep(bit, 30) if (a % (2 << bit) == 0) halves++;
    std::printf("%d\\n", b == 3 * a ? 1 : halves);
}
""",
    "Main.java": """
public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int a = in.nextInt(), b = in.nextInt(), halves = 0;
        for (int left = a; left % 2 == 0; left /= 2) halves++;
        System.out.println(b == 3 * a ? 1 : halves);
    }
}
""",
}


def problem_of(folder, name, source):
    return load_problem(write(folder, {"problem.yaml": SPEC, f"reference/{name}": source}))


@pytest.mark.parametrize("name", SOURCES)
def test_a_trace_tells_branches_near_misses_and_counts_apart(judge, tmp_path, name):
    inputs = [b"7 500\n", b"7 700\n", b"7 21\n", b"7 22\n", b"64 900\n"]
    answers = Oracle(judge, problem_of(tmp_path, name, SOURCES[name])).answers(inputs)
    assert [one.text for one in answers] == [b"0\n", b"0\n", b"1\n", b"0\n", b"6\n"]
    assert answers[0].trace.branches == answers[1].trace.branches
    assert len({one.trace.branches for one in answers}) == 4


@pytest.mark.parametrize(
    "source",
    [
        "import random\nif random.random() < 2: print(0)",
        "import sys\nprint(0 if '_judge' + '_branch' not in globals() else 1)",
    ],
)
def test_a_reference_that_draws_numbers_or_that_probes_would_change_is_only_run(judge, tmp_path, source):
    (answer,) = Oracle(judge, problem_of(tmp_path, "main.py", source)).answers([b"1 2\n"])
    assert (answer.text, answer.trace.branches) == (b"0\n", ())


def test_the_tests_reach_a_branch_that_no_answer_shows(judge, tmp_path):
    source = SOURCES["main.c"].replace("b == 3 * a ? 1 : halves", "a > 1000 && b == 3 * a + 1 ? 0 : 0")
    tests = prepare(judge, problem_of(tmp_path, "main.c", source)).tests
    pairs = [tuple(map(int, judge.store.get(test.input).split())) for test in tests]
    assert any(a > 1000 and b == 3 * a + 1 for a, b in pairs)
