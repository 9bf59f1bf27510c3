"""Which file is the program, in each language. Every case is built and run."""

import pytest
from support import SUM_C, SUM_PY, judge_file, write_files
from support.graded_classes import adding_problem, graded

WRONG_PY = "a, b = map(int, input().split())\nprint(a - b)\n"
HALF_PY = "a, b = map(int, input().split())\nprint(a + b if a < 5 else 0)\n"  # passes the sample
GUARDED_PY = (
    "def add(a, b): return a + b\nif __name__ == '__main__':\n    print(add(*map(int, input().split())))\n"
)
USES_ADD_PY = "from util import add\nprint(add(*map(int, input().split())))\n"
ADD_PY = "def add(a, b): return a + b\n"
MAIN_C = "int add(int a, int b);\n" + SUM_C.replace("a + b", "(long) add(a, b)")
ADD_C = "int add(int a, int b) { return a + b; }\n"
TEST_C = '#include <stdio.h>\nint add(int, int);\nint main(void) { puts(add(1, 1) == 2 ? "ok" : "bad"); }\n'
MAIN_JAVA = """public class Main { public static void main(String[] x) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(Util.add(in.nextInt(), in.nextInt())); } }"""
UTIL_JAVA = "public class Util { static int add(int a, int b) { return a + b; } }"
MAIN_JS = """exports.add = (a, b) => a + b;
if (require.main === module)
    console.log(exports.add(...require("fs").readFileSync(0, "utf8").split(" ").map(Number)));"""


def wrong(text):
    return text.replace("a + b", "a - b")


# The true score, and what grades.csv must name. `judge run` finds the same program in these.
PLAIN = {
    "own-tester": (100, "tester.py", {"main.py": GUARDED_PY, "tester.py": "import main\nprint('passed')"}),
    "tester-of-any-name": (100, "x.py", {"hw.py": GUARDED_PY, "x.py": "import hw\nassert hw.add(1, 1) == 2"}),
    "wrong-beside-tester": (0, "try.py", {"main.py": wrong(GUARDED_PY), "try.py": "import main\nprint(1)"}),
    "asserting-main": (
        100,
        "",
        {
            "hw.py": "import io2\nassert io2\nprint(sum(io2.read()))",
            "io2.py": "def read():\n    return map(int, input().split())\n"
            "if __name__ == '__main__':\n    print(read())",
        },
    ),
    "old-copy": (100, "old/main.py", {"main.py": SUM_PY, "old/main.py": WRONG_PY}),
    "half-right-beside-worse": (50, "hw_old.py", {"hw.py": HALF_PY, "hw_old.py": WRONG_PY}),
    "generator": (0, "gen.py", {"hw.py": WRONG_PY, "gen.py": "print(1, 2)"}),
    "wrong-with-helper": (0, "", {"hw.py": USES_ADD_PY, "util.py": wrong(ADD_PY)}),
    "renamed-module": (100, "", {"hw-1.py": USES_ADD_PY, "util-2.py": ADD_PY}),
    "package": (100, "", {"app/__main__.py": USES_ADD_PY.replace("util", ".util"), "app/util.py": ADD_PY}),
    "bare-package": (100, "", {"__main__.py": USES_ADD_PY.replace("util", ".util"), "util.py": ADD_PY}),
    "subpackage": (
        100,
        "",
        {"a/__init__.py": "", "a/cli/go.py": USES_ADD_PY.replace("util", "..util"), "a/util.py": ADD_PY},
    ),
    "project": (
        100,
        "tests/test_a.py",
        {
            "src/app/main.py": USES_ADD_PY.replace("util", "app.util"),
            "src/app/util.py": ADD_PY,
            "tests/test_a.py": "from app.util import add\nprint(add(1, 1))",
        },
    ),
    "data-above": (
        100,
        "",
        {
            "src/a.py": "import os\nzero = open(os.path.dirname(__file__) + '/../data/zero.txt').read()"
            "\nprint(sum(map(int, input().split())) + int(zero))",
            "data/zero.txt": "0",
        },
    ),
    "renamed-data": (100, "", {"a.py": f"open('table.txt')\n{SUM_PY}", "table-1.txt": "1"}),
    "c-old-helper": (100, "old/util.c", {"main.c": MAIN_C, "util.c": ADD_C, "old/util.c": wrong(ADD_C)}),
    "c-test-main": (100, "test.c", {"hw.c": MAIN_C, "util.c": ADD_C, "test.c": TEST_C}),
    "c-self-test": (100, "", {"hw.c": MAIN_C, "util.c": f"{ADD_C}#ifdef TEST\n{TEST_C}#endif\n"}),
    "c-broken-leftover": (100, "", {"main.c": SUM_C, "backup/notes.c": "int f( {"}),
    "c-broken-notes": (100, "without notes.c", {"main.c": MAIN_C, "u.c": ADD_C, "notes.c": "todo: all"}),
    "c-unlinkable-extra": (
        100,
        "without x.c",
        {"main.c": SUM_C, "x.c": "int g(void); int f(void) { return g(); }"},
    ),
    "c-broken-helper": (0, "", {"main.c": MAIN_C, "u.c": ADD_C.replace(";", ""), "notes.c": "todo"}),
    "c-stray-cpp": (100, "", {"main.c": f"int class;\n{SUM_C}", "list.cpp": "int f() { return 1; }"}),
    "cpp-stray-method": (
        100,
        "without list.cpp",
        {
            "a.cpp": f"{SUM_C}#include <array>\nauto none = std::array<int, 1>().size();",
            "list.cpp": "int List::size() { return }",
        },
    ),
    "java-unfinished": (
        100,
        "without Unfinished.java",
        {"Main.java": MAIN_JAVA, "Util.java": UTIL_JAVA, "Unfinished.java": "class Unfinished { void f( }"},
    ),
    "c-numbered-parts": (
        100,
        "",
        {"main.c": MAIN_C, "part-1.c": ADD_C, "part-2.c": "int f(void) { return 1; }"},
    ),
    "c-variables": (
        100,
        "",
        {"a.c": f"extern int zero;\n{SUM_C.replace('a + b', 'a + b + zero')}", "setup.c": "int zero;"},
    ),
    "cpp-overloads": (100, "", {"a.cpp": MAIN_C, "b.cpp": ADD_C, "c.cpp": "int add(char a) { return a; }"}),
    "cpp-unnamed-parameters": (
        100,
        "",
        {"a.cpp": SUM_C, "b.cpp": "void f(long int) {}", "c.cpp": "void f(long double) {}"},
    ),
    "cpp-copy": (100, "Copy.cpp", {"a.cpp": MAIN_C, "u.cpp": ADD_C, "u - Copy.cpp": wrong(ADD_C)}),
    "java-old-class-and-tester": (
        100,
        "Util_old.java",
        {
            "Main.java": MAIN_JAVA,
            "Util.java": UTIL_JAVA,
            "Util_old.java": wrong(UTIL_JAVA),
            "Tester.java": "class Tester { public static void main(String[] x) { Main.gone(); } }",
        },
    ),
    "js-tester": (100, "t.js", {"main.js": MAIN_JS, "t.js": "console.log(require('./main').add(1, 1));"}),
}
# Only a run can tell. None: a person must look.
BY_EVIDENCE = {
    "samples-decide": (100, "passes the samples", {"a.py": WRONG_PY, "b.py": SUM_PY}),
    "two-languages": (100, "graded b.c", {"a.py": WRONG_PY, "b.c": SUM_C}),
    "two-helpers": (100, "with v.c,", {"main.c": MAIN_C, "u.c": wrong(ADD_C), "v.c": ADD_C}),
    "later-copy": (100, "util-1.py", {"a.py": USES_ADD_PY, "util.py": wrong(ADD_PY), "util-1.py": ADD_PY}),
    "own-test-input": (
        100,
        "without its data",
        {
            "a.py": f"import os\nif os.path.exists('t.txt'): input = open('t.txt').readline\n{SUM_PY}",
            "t.txt": "0",
        },
    ),
    "two-versions-of-an-operator": (
        None,
        "separate programs",
        {
            "main.cpp": '#include <cstdio>\n#include "v.h"\n'
            'int main() { V a, b; scanf("%d %d", &a.x, &b.x); printf("%d", a + b); }',
            "v.h": "struct V { int x; }; int operator+(V, V);",
            "one.cpp": '#include "v.h"\nint operator+(const V a, V b) { return 3; }',
            "two.cpp": '#include "v.h"\nint operator+(V a, V b) { return a.x + b.x; }',
        },
    ),
    "both-pass-the-samples": (None, "a.py, b.py", {"a.py": HALF_PY, "b.py": SUM_PY}),
    "wrong-main-beside-a-right-file": (None, "x.py scores more", {"main.py": WRONG_PY, "x.py": SUM_PY}),
    "named-after-the-problem": (None, "x.py scores more", {"sum.py": WRONG_PY, "x.py": SUM_PY}),
    "right-brute-force": (None, "brute.py scores more", {"hw.py": HALF_PY, "brute.py": SUM_PY}),
    "right-old-copy": (None, "old/hw.c scores more", {"hw.c": wrong(SUM_C), "old/hw.c": SUM_C}),
    "prints-the-samples-answer": (None, "x.py scores more", {"hw.py": WRONG_PY, "x.py": "print(3)"}),
}


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    return adding_problem(tmp_path_factory.mktemp("problem") / "sum")


@pytest.fixture(scope="module")
def rows(problem, tmp_path_factory):
    cases = PLAIN | BY_EVIDENCE
    files = {f"{case}/{name}": text for case, (*_, sent) in cases.items() for name, text in sent.items()}
    return graded(problem, write_files(tmp_path_factory.mktemp("class") / "class", files))


@pytest.mark.parametrize("case", PLAIN | BY_EVIDENCE)
def test_the_true_program_is_graded_with_a_note_or_a_person_is_asked(rows, case):
    score, noted, _ = (PLAIN | BY_EVIDENCE)[case]
    row = rows[case]
    assert (row["score"], row["status"]) == (
        ("", "attention") if score is None else (str(score), "graded")
    ), row
    assert noted in row["note"] if noted else not row["note"]


@pytest.mark.parametrize("case", PLAIN)
def test_judge_run_finds_the_same_program(judge, problem, tmp_path, case):
    score, _, files = PLAIN[case]
    assert judge_file(judge, problem, write_files(tmp_path / case, files)).score == score


def test_a_folder_that_may_hold_a_whole_section_is_not_one_student(problem, tmp_path):
    files = {"a/s01.py": SUM_PY, "a/s02.py": f"{SUM_PY}#", "b/s03.py": SUM_PY, "c/s04.py": SUM_PY}
    row = graded(problem, write_files(tmp_path / "class", files))["a"]
    assert (row["status"], "--layout" in row["note"]) == ("attention", True)


MAX_PY = "print(max(map(int, input().split())))\n"
ASSIGNMENTS = {
    "wrapped-helper": (
        "20",
        {"lab3/q1.py": USES_ADD_PY, "lab3/q2.py": f"import util\n{MAX_PY}", "lab3/util.py": ADD_PY},
    ),
    "wrapper-is-no-answer": ("12", {"lab3/q1.py": USES_ADD_PY, "lab3/util.py": ADD_PY}),
    "helper-of-another-problem": (
        "20",
        {"q1.py": USES_ADD_PY.replace("util", "q2_util"), "q2.py": MAX_PY, "q2_util.py": ADD_PY},
    ),
    "unmentioned-c-helper": ("12", {"q1.c": MAIN_C, "impl.c": ADD_C}),
    "folders": (
        "8",
        {"q1/main.py": USES_ADD_PY, "q1/util.py": wrong(ADD_PY), "q2/main.py": MAX_PY, "q2/util.py": ADD_PY},
    ),
    "old-copy-is-no-answer": ("12", {"q1.py": SUM_PY, "q1_old.py": WRONG_PY}),
    "samples-name-the-files": ("20", {"a.py": MAX_PY, "b.py": SUM_PY}),
    "unnamed-and-wrong": ("", {"q1.py": SUM_PY, "b.py": WRONG_PY}),
    "both-named-for-one": ("", {"lab3-1.py": SUM_PY, "lab3-2.py": MAX_PY}),
    "named-for-the-other": ("", {"lab3/main.py": SUM_PY}),
    "stub-beside-the-answer": ("", {"q1.py": "print()", "answer.py": SUM_PY, "q2.py": MAX_PY}),
}


def test_files_go_to_their_problems_by_name_or_by_the_samples(problem, tmp_path):
    tests = {"samples/1.in": "1 2\n", "samples/1.ans": "2\n", "tests/2.in": "7 5\n", "tests/2.ans": "7\n"}
    write_files(tmp_path / "max", {"problem.yaml": "name: Max", **tests})
    listed = (
        f"- {{problem: {problem}, points: 12, files: q1*}}\n- {{problem: max, points: 8, files: [q2*, lab*]}}"
    )
    write_files(tmp_path, {"hw.yaml": f"problems:\n{listed}"})
    files = {f"{case}/{name}": text for case, (_, sent) in ASSIGNMENTS.items() for name, text in sent.items()}
    rows = graded(tmp_path / "hw.yaml", write_files(tmp_path / "class", files))
    assert {case: row["score"] for case, row in rows.items()} == {
        case: each[0] for case, each in ASSIGNMENTS.items()
    }
    assert "b.py passes its samples" in rows["samples-name-the-files"]["note"]
