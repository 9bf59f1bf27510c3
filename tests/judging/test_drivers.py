import pytest
from support import sum_problem
from support.exercises import judge_files

from judge.model.errors import ProblemError
from judge.model.verdict import Verdict

YAML = "driver: {python: driver.py, c: driver.c, cpp: driver.cpp, java: Main.java, javascript: driver.js}\n"
DRIVERS = {
    "driver.py": "import solution\na, b = map(int, input().split())\nprint(solution.add(a, b) + 0)\n",
    "driver.c": """#include <stdio.h>
        int *add(int, int);
        int main(void) { int a, b; if (scanf("%d %d", &a, &b) < 2) return 1;
          printf("%d\\n", *add(a, b)); }
    """,
    "driver.cpp": """#include <cstdio>
        #include "solution.cpp"
        int main() { int a, b; std::scanf("%d %d", &a, &b); std::printf("%d\\n", add(a, b)); }
    """,
    "Main.java": """public class Main { public static void main(String[] args) {
        var in = new java.util.Scanner(System.in);
        System.out.println(Solution.add(in.nextInt(), in.nextInt()).intValue()); } }
    """,
    "driver.js": """const { add } = require("./solution");
        const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
        console.log(add(a, b).toString());
    """,
}
ADD_PY = "def add(a, b):\n    return a + b\n"
ADD_C = "int *add(int a, int b) { static int sum; sum = a + b; return &sum; }\n"
ADD_JAVA = "class Solution { static Integer add(int a, int b) { return a + b; } }\n"
ADD_JS = "function add(a, b) { return a + b; }\n"
OWN_MAIN_JAVA = 'public class Main { public static void main(String[] a) { System.out.println("mine"); } }\n'
RETURNS_NOTHING = {
    "a.py": ("def add(a, b): pass", ADD_PY, "driver.py:3"),
    "a.c": ("int *add(int a, int b) { return 0; }", ADD_C, "driver.c:4"),
    "a.java": (ADD_JAVA.replace("a + b", "null"), ADD_JAVA, "Main.java:3"),
    "a.js": ("function add(a, b) {}", ADD_JS, "driver.js:3"),
}


@pytest.fixture
def run(judge, tmp_path):
    def run(files, yaml=YAML, **problem_files):
        return judge_files(judge, sum_problem(tmp_path / "p", yaml, **DRIVERS | problem_files), files)

    return run


@pytest.mark.parametrize(
    "files",
    [
        {"my homework.py": ADD_PY + "print(add(*map(int, input('Two numbers: ').split())))\n"},
        {"driver.py": ADD_PY + "print('loaded')\nif __name__ == '__main__':\n    input()\n"},
        {"hw.py": ADD_PY, "driver.py": "import hw\nprint(hw.add(5, 5))\n"},
        {"hw 1.c": ADD_C + "int main(void) { return 3; }"},
        {"driver.c": ADD_C},
        {"hw.c": ADD_C, "driver.c": DRIVERS["driver.c"], "try.c": "int main(void) { return 3; }"},
        {"hw.cpp": "template <class T> T add(T a, T b) { return a + b; }\nint main() { return 3; }"},
        {"hw-1.java": "public " + ADD_JAVA},
        {"Main.java": "package week1;\n" + OWN_MAIN_JAVA + ADD_JAVA},
        {"Solution.java": ADD_JAVA, "Main.java": OWN_MAIN_JAVA},
        {"hw.js": "console.log(add(...require('fs').readFileSync(0, 'utf8').split(' ')));\n" + ADD_JS},
        {"driver.js": "'use strict';\nconst add = (a, b) => a + b;\nprocess.stdin.on('data', console.log);"},
        {"hw.js": "let t = require('fs')\n  .readFileSync(0);\nlet add = (a, b) => a + b;\nt.at(0);"},
        {"hw.js": "require('prompt-sync');\nconst Z = 0;\nfunction add(a, b) { return a + b + Z; }"},
        {"hw.js": ADD_JS + "setTimeout(console.log, 1, 7);\n(async () => require('fs').readFileSync(0))();"},
        {"hw.py": ADD_PY + "assert add(1, 1) == 3\n"},
        {"Main.java": OWN_MAIN_JAVA.replace("{", "{ static Integer add(int a, int b) { return a + b; }", 1)},
        {"hw.js": "exports.add = (a, b) => a + b;\nif (require.main === module) throw 1;"},
    ],
)
def test_a_file_may_have_any_name_and_its_own_main(run, files):
    result = run(files)
    assert result.verdict is Verdict.AC, (result.message, result.compiler_output, result.cases)


@pytest.mark.parametrize("name", ["hw.c", "hw.cpp"])
def test_the_names_of_a_students_own_main_do_not_clash_with_the_drivers(run, name):
    own = '#include <stdio.h>\nint total, all[2] = {%d, 2};\nvoid show(int x) { printf("%s", x); }\n'
    reaches = "int add(int, int);" if name == "hw.c" else '#include "solution.cpp"'
    driver = (
        f"{reaches}\n"
        + own % (1, "%d")
        + "int main(void) { int sum = add(all[0], all[1]); show(sum + total); }"
    )
    source = own % (5, "got %d") + "int add(int a, int b) { return total = a + b; }\nint main() { show(1); }"
    language = name.partition(".")[2]
    yaml = f"driver: {{{language}: d.{language}}}\nlanguages: {{{language}: {{flags: [-Wall, -Werror]}}}}"
    result = run({name: source}, yaml, **{f"d.{language}": driver})
    assert result.verdict is Verdict.AC, (result.compiler_output, result.cases)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("hw.mjs", f"export {ADD_JS}console.log(7);"),
        ("hw.mjs", f"import fs from 'fs';\n{ADD_JS}"),
        ("hw.js", ADD_JS),
    ],
)
def test_a_driver_may_be_an_es_module(run, name, source):
    driver = 'import * as all from "./solution.js";\nconsole.log((all.default ?? all).add(1, 2));'
    assert run({name: source}, "driver: {javascript: d.mjs}", **{"d.mjs": driver}).verdict is Verdict.AC


@pytest.mark.parametrize("name", RETURNS_NOTHING)
def test_a_crash_in_the_driver_is_no_grade_until_a_reference_shows_that_the_driver_works(run, name):
    source, right, place = RETURNS_NOTHING[name]
    result = run({name: source})
    assert (result.verdict, result.score) == (Verdict.JE, None)
    assert f"the driver failed at {place}" in result.message
    result = run({name: source}, **{f"reference/{name}": right})
    assert (result.verdict, result.score) == (Verdict.RTE, 0)
    assert f"the driver failed at {place}" in result.cases[0].message


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "def add(a, b): return int('x')"},
        {"a.c": "int *add(int a, int b) { int *volatile p = 0; *p = a; return p; }"},
        {"a.java": ADD_JAVA.replace("a + b", 'Integer.parseInt("x")')},
        {"my file.js": "function add(a, b) { return a.b.c; }"},
        {"a.js": "function add(a, b) { return a.sum(b); }"},
    ],
)
def test_a_crash_in_the_students_lines_is_the_students(run, files):
    result = run(files)
    assert result.verdict is Verdict.RTE
    assert "driver" not in result.cases[0].message
    assert "no function" not in result.cases[0].message


@pytest.mark.parametrize(
    ("name", "verdict"), [("a.py", "RTE"), ("a.c", "CE"), ("a.java", "CE"), ("a.js", "RTE")]
)
def test_a_misnamed_function_gets_a_hint(run, name, verdict):
    result = run({name: RETURNS_NOTHING[name][1].replace("add", "Add")})
    assert result.verdict == verdict
    assert 'defines "Add". Rename it to "add".' in result.compiler_output + result.cases[0].hint


@pytest.mark.parametrize(
    ("name", "driver"),
    [("a.py", "driver.py"), ("a.c", "driver.c"), ("a.java", "Main.java"), ("a.js", "driver.js")],
)
def test_a_driver_that_does_not_compile_costs_no_student_a_grade(run, name, driver):
    broken, right = {driver: DRIVERS[driver] + "\n}\n"}, RETURNS_NOTHING[name][1]
    result = run({name: right}, **broken)
    assert (result.verdict, result.score) == (Verdict.JE, None)
    assert driver in result.message
    with pytest.raises(ProblemError, match=driver):
        run({name: right}, **broken, **{f"reference/{name}": right})


def test_a_students_own_compile_error_is_theirs(run):
    result = run({"a.c": "int *add(int a, int b) { return }"})
    assert (result.verdict, "a.c:1:" in result.compiler_output) == (Verdict.CE, True)


def test_a_language_without_a_driver_is_not_accepted(run):
    result = run({"a.py": "print(3)"}, "driver: {c: driver.c}")
    assert (result.verdict, result.compiler_output) == (Verdict.CE, "This exercise takes C, not Python.")


def test_a_changed_driver_is_never_answered_from_the_cache(run):
    assert run({"a.py": ADD_PY}).verdict is Verdict.AC
    assert run({"a.py": ADD_PY}, **{"driver.py": "print(4)"}).verdict is Verdict.WA


PROVIDED = {
    "given/one.h": "int one(void);\n",
    "given/one.c": "int one(void) { return 1; }\n",
    "given/One.java": "class One { static int VALUE = 1; }\n",
    "given/one.py": "ONE = 1\n",
    "given/one.js": "module.exports = 1;\n",
    "data/two.txt": b"\xef\xbb\xbf2\r\n",
}
PROVIDE = "provide: [given/one.h, given/one.c, given/One.java, given/one.py, given/one.js, data]"
USES_ONE_C = """#include <stdio.h>
    #include "one.h"
    int main(void) { printf("%d\\n", one() + fgetc(fopen("data/two.txt", "r")) - '0'); }
"""


@pytest.mark.parametrize(
    "files",
    [
        {"a.c": USES_ONE_C},
        {"a.c": USES_ONE_C, "one.h": "#define one() 7\n", "one.c": "int one(void) { return 7; }"},
        {"one.c": USES_ONE_C},
        {"a.py": "from one import ONE\nprint(ONE + int(open('data/two.txt').read()))", "data/two.txt": "9"},
        {"a.js": "console.log(require('./one') + +require('fs').readFileSync('data/two.txt', 'utf8'))"},
        {
            "A.java": """class A { public static void main(String[] a) throws Exception {
            System.out.println(One.VALUE + new java.io.FileReader("data/two.txt").read() - '0'); } }"""
        },
    ],
)
def test_provided_files_are_there_to_build_with_and_to_read_and_replace_the_students(run, files):
    result = run(files, PROVIDE, **PROVIDED)
    assert result.verdict is Verdict.AC, (result.compiler_output, result.cases)


def test_a_provided_file_is_not_mistaken_for_one_that_the_program_lacks(run):
    result = run({"a.py": "print(open('data/two.txt').read())"}, PROVIDE, **PROVIDED)
    assert (result.verdict, result.cases[0].hint) == (Verdict.WA, "")


PRINTS_AND_EXITS = {
    "a.py": "import sys\ndef add(a, b):\n    print(3)\n    sys.exit()",
    "b.py": "import os\ndef add(a, b):\n    print(3, flush=True)\n    os._exit(0)",
    "a.c": '#include <stdio.h>\n#include <stdlib.h>\nint *add(int a, int b) { puts("3"); exit(0); }',
    "a.cpp": '#include <cstdlib>\nint add(int a, int b) { std::puts("3"); std::exit(0); }',
    "a.java": ADD_JAVA.replace("return", "System.out.println(3); System.exit(0); return"),
    "a.js": "function add(a, b) { console.log(3); process.exit(0); }",
}


@pytest.mark.parametrize("name", PRINTS_AND_EXITS)
def test_a_function_that_exits_never_finished(run, name):
    (case,) = run({name: PRINTS_AND_EXITS[name]}).cases
    assert (case.verdict, case.evidence.output.strip()) == (Verdict.WA, "3")
    assert "must not end the program" in case.hint


@pytest.mark.parametrize(
    ("name", "driver", "ending"),
    [
        ("a.py", "driver.py", DRIVERS["driver.py"] + "exit()"),
        ("a.py", "driver.py", DRIVERS["driver.py"] + "import os, sys\nsys.stdout.flush()\nos._exit(0)"),
        (
            "a.c",
            "driver.c",
            "#include <stdlib.h>\n" + DRIVERS["driver.c"].replace("b)); }", "b)); exit(a > b ? 1 : 0); }"),
        ),
        ("a.java", "Main.java", DRIVERS["Main.java"].replace("()); }", "()); System.exit(0); }")),
        ("a.js", "driver.js", DRIVERS["driver.js"] + "process.exit(0);"),
    ],
)
def test_the_driver_itself_may_exit(run, name, driver, ending):
    result = run({name: RETURNS_NOTHING[name][1]}, **{driver: ending})
    assert result.verdict is Verdict.AC, (result.message, result.compiler_output, result.cases)


@pytest.mark.parametrize(("source", "verdict"), [(ADD_JAVA, "AC"), (PRINTS_AND_EXITS["a.java"], "WA")])
def test_a_java_driver_may_work_in_a_thread(run, source, verdict):
    driver = """public class Main { public static void main(String[] args) {
        new Thread(null, () -> System.out.println(Solution.add(1, 2)), "deep", 1 << 26).start(); } }"""
    assert run({"a.java": source}, **{"Main.java": driver}).verdict == verdict


@pytest.mark.parametrize(
    ("driver", "source"),
    [
        ("sys.argv = ['sum', *input().split()]", "import sys\ntotal = sum(map(int, sys.argv[1:]))"),
        ("sys.stdin = io.StringIO(input())", "total = sum(map(int, input().split()))"),
        ("sys.stdin.buffer.peek()", "import sys\ntotal = 3\nread = sys.stdin.read\nif read(): total = 0"),
    ],
)
def test_a_python_file_runs_when_the_driver_imports_it(run, driver, source):
    files = {"driver.py": f"import io, sys\n{driver}\nimport solution\nprint(solution.total)"}
    assert run({"a.py": source}, **files).verdict is Verdict.AC


@pytest.mark.parametrize("package", ["package shop;", "package week1;", ""])
@pytest.mark.parametrize("heading", ["import shop.*;", "import shop.Solution;", "package shop;"])
def test_a_java_class_is_found_in_the_drivers_package_wherever_it_lies(run, heading, package):
    source = (
        f"{package} public class Solution {{ public static Integer add(int a, int b) {{ return a + b; }} }}"
    )
    result = run({"Solution.java": source}, **{"Main.java": heading + DRIVERS["Main.java"]})
    assert result.verdict is Verdict.AC, (result.message, result.compiler_output)


def test_warnings_about_the_driver_are_not_the_students(run):
    driver = DRIVERS["driver.c"].replace("return 1;", "return 1;\nif (a = a) b = b; /* secret */")
    result = run({"a.c": ADD_C.replace("return", "if (a = a) return")}, **{"driver.c": driver})
    assert "a.c:1:" in result.compiler_output
    assert "driver.c" not in result.compiler_output and "secret" not in result.compiler_output
