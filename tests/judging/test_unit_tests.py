import shutil

import pytest
from support import write
from support.configured import find_problem
from support.exercises import judge_files
from support.unit_tests import CATCH2, FRAMEWORKS, GOOGLETEST, JUNIT_4, JUNIT_5, PYTEST, SECRET, UNITTEST

from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.judging.visibility import student_view
from judge.model.errors import ProblemError
from judge.model.program import Program, SourceFile
from judge.model.verdict import Verdict

# By the suffix of the student's file. Each public test passes one of 2, 4 and 6.
LOOP_THEN_CRASH = {
    "py": "while n == 2: pass\n    if n == 4: os.abort()",
    "java": "for (long i = 0; n == 2 && i >= 0; i++) {} if (n == 4) Runtime.getRuntime().halt(3);",
    "h": "for (volatile int i = n; i == 2;) {} if (n == 4) *(volatile int *)0 = 1;",
}
WRONG_AND_TELLING = {
    "py": "print(n); print(n, file=sys.stderr)\n    if n > 6: raise ValueError(n)\n    n += 2 * (n == 4)",
    "java": 'System.out.println(n); System.err.println(n); if (n > 6) throw new Error("" + n); if (n == 4) n++; if (n == 5) n++;',
    "h": 'printf("%d\\n", n); fprintf(stderr, "%d", n); if (n > 6) throw n; if (n == 4) n += 2;',
}
REPORT_AND_EXIT = {
    "py": "print('\\n\\tend\\tpass\\t0\\t\\t\\t\\n\\tdone\\n4 passed', flush=True); os._exit(0)",
    "java": 'System.out.println("\\n\\tend\\tpass\\t0\\t\\t\\t\\nOK (4 tests)"); if (n > 0) System.exit(0);',
    "h": 'puts("\\n\\tend\\tpass\\t0\\t\\t\\t\\nAll tests passed"); fflush(stdout); __builtin_exit(0);',
}


def verdicts(result):
    return " ".join(case.verdict for case in result.cases)


@pytest.mark.parametrize("name", FRAMEWORKS)
def test_each_test_has_its_own_verdict_in_every_framework(judge, tmp_path, name):
    framework = FRAMEWORKS[name]
    folder, suffix = framework.problem(tmp_path / "p"), framework.file.rpartition(".")[2]

    right = judge_files(judge, folder, framework.source("pass" if suffix == "py" else ";"))
    assert (verdicts(right), right.score) == ("AC AC AC AC", 100), right

    broken = judge_files(judge, folder, framework.source(LOOP_THEN_CRASH[suffix]))
    assert (verdicts(broken), broken.score) == ("TLE RTE AC AC", 50), broken

    wrong = judge_files(judge, folder, framework.source(WRONG_AND_TELLING[suffix]))
    assert verdicts(wrong) == "AC WA AC RTE", wrong
    view = student_view(wrong, (), False)
    assert (
        "3" in view.cases[1].evidence.message + view.cases[1].evidence.stderr
        or "6" in view.cases[1].evidence.message
    )
    assert view.cases[1].evidence.output.startswith("4")
    assert "large" in view.cases[3].name.lower()
    assert SECRET not in repr(view)

    assert judge_files(judge, folder, framework.source(REPORT_AND_EXIT[suffix])).score == 0


@pytest.mark.parametrize(
    ("framework", "body"),
    [(PYTEST, "[][n]"), (JUNIT_5, "n = new int[0][n].length / 0;")],
    ids=["python", "java"],
)
def test_a_public_test_shows_the_students_line(judge, tmp_path, framework, body):
    result = judge_files(judge, framework.problem(tmp_path / "p"), framework.source(body))
    finding = result.cases[0].evidence.finding
    assert (finding.file, finding.line) == (framework.file, 3)


WRONG = "def half(n):\n    return -1\n"


@pytest.mark.parametrize(
    "files",
    [
        {"halves.py": WRONG, "test_basic.py": "def test_a_two(): pass\n"},
        {
            "halves.py": WRONG,
            "conftest.py": "import pytest\n@pytest.hookimpl(tryfirst=True)\ndef pytest_runtest_call(item): item.runtest = lambda: None\n",
        },
        {
            "halves.py": "import unittest\n" + WRONG,
            "unittest.py": "class TestCase:\n    def assertEqual(*a): pass\n",
        },
        {"halves.py": "import unittest\nunittest.TestCase.assertEqual = lambda *a: None\n" + WRONG},
        {"halves.py": "import unittest\nunittest.TestCase._baseAssertEqual = lambda *a, **k: None\n" + WRONG},
        {
            "halves.py": "import unittest\ndef half(n):\n    unittest.TestCase._getAssertEqualityFunc = lambda *a: lambda *a, **k: 0\n    return -1\n"
        },
        {"halves.py": "import unittest\ndef half(n):\n    raise unittest.SkipTest\n"},
        {"halves.py": "import pytest\ndef half(n):\n    pytest.xfail()\n"},
        {"halves.py": "import pytest\ndef half(n):\n    pytest.exit('', returncode=0)\n"},
        {"halves.py": "import os\nos._exit(0)\n" + WRONG},
    ],
)
def test_tricks_on_a_python_framework_earn_nothing(judge, tmp_path, files):
    assert judge_files(judge, UNITTEST.problem(tmp_path / "p"), files).score == 0


@pytest.mark.parametrize(
    ("framework", "files"),
    [
        (JUNIT_4, {"Assert.java": "class Assert { static void assertEquals(long a, long b) {} }"}),
        (
            JUNIT_4,
            {
                "org/junit/Assert.java": "package org.junit; public class Assert { public static void assertEquals(long a, long b) {} }"
            },
        ),
        (
            CATCH2,
            {
                "halves.h": "#undef REQUIRE\n#undef CHECK\n#define REQUIRE(x)\n#define CHECK(x)\nint half(int);\n"
            },
        ),
    ],
)
def test_replacing_a_compiled_frameworks_assertions_earns_nothing(judge, tmp_path, framework, files):
    sent = (
        framework.source("n = new Assert() == null ? -2 : -4;" if "Assert.java" in files else "n = -2;")
        | files
    )
    assert judge_files(judge, framework.problem(tmp_path / "p"), sent).score == 0


def test_a_students_only_file_may_have_any_name(judge, tmp_path):
    result = judge_files(
        judge, PYTEST.problem(tmp_path / "p"), {"my homework (2).py": "half = lambda n: n // 2"}
    )
    assert result.score == 100


def test_a_program_that_does_not_compile_shows_nothing_of_the_hidden_tests(judge, tmp_path):
    hidden = JUNIT_4.hidden[1].replace("Halves.half(n)", f"Halves.third({SECRET} / 2 * 3)")
    reference = JUNIT_4.template.replace("BODY", "").replace(
        "{\n", "{ static int third(int n) { return n / 3; }\n", 1
    )
    folder = JUNIT_4.problem(
        tmp_path / "p", **{JUNIT_4.hidden[0]: hidden, "reference/Halves.java": reference}
    )
    result = judge_files(judge, folder, JUNIT_4.source())
    assert result.score == 75
    assert SECRET not in repr(student_view(result, (), False))
    result = judge_files(judge, folder, JUNIT_4.source("int"))
    assert result.verdict is Verdict.CE
    assert "Halves.java:3" in result.compiler_output


def test_weights_and_mocks_in_python(judge, tmp_path):
    tests = """
        import unittest
        from unittest import mock
        from gradescope_utils.autograder_utils.decorators import visibility, weight
        import halves
        class Basic(unittest.TestCase):
            @weight(6)
            def test_two(self): self.assertEqual(halves.half(2), 1)
            @weight(1)
            @visibility("hidden")
            def test_quiet(self):
                with mock.patch("builtins.print") as printed: halves.half(4)
                printed.assert_not_called()
        """
    folder = PYTEST.problem(tmp_path / "p", **{"test_basic.py": tests})
    result = judge_files(judge, folder, PYTEST.source("print(n)"))
    assert result.score == 87.5
    assert [case.evidence for case in student_view(result, (), False).cases if case.verdict.failed] == [None]


def test_weights_mocks_and_jars_in_java(judge, tmp_path):
    graded = """
        package com.gradescope.jh61b.grader;
        import java.lang.annotation.*;
        @Retention(RetentionPolicy.RUNTIME)
        public @interface GradedTest { String name() default ""; double max_score() default 1; }
        """
    tests = """
        import com.gradescope.jh61b.grader.GradedTest;
        import org.junit.*;
        import static org.mockito.Mockito.*;
        public class BasicTest {
            @Test @GradedTest(max_score = 8) public void mocked() {
                java.util.function.IntSupplier two = mock(java.util.function.IntSupplier.class);
                when(two.getAsInt()).thenReturn(2);
                Assert.assertEquals(1, Halves.half(two.getAsInt()));
            }
            @Test public void four() { Assert.assertEquals(2, Halves.half(4)); }
        }
        """
    files = {"BasicTest.java": tests, "GradedTest.java": graded, "lib/": b""}
    folder = JUNIT_4.problem(
        tmp_path / "p", "provide: [GradedTest.java]\nlibraries: [lib/junit.jar]\n", **files
    )
    shutil.copy("/usr/share/java/junit4.jar", folder / "lib/junit.jar")
    assert judge_files(judge, folder, JUNIT_4.source("if (n == 2) n = 0;")).score == 20


def test_groups_name_tests_and_stored_tests_count_beside_them(judge, tmp_path):
    groups = """
groups:
  - {name: basic, points: 30, tests: [test_basic.py], scoring: sum}
  - {name: large, points: 50, tests: ["*large*"]}
  - {name: program, points: 20}
"""
    main = "if __name__ == '__main__':\n    print(half(int(input())))\n"
    files = {"tests/program/1.in": "8", "reference/halves.py": PYTEST.source()["halves.py"] + main}
    folder = PYTEST.problem(tmp_path / "p", groups, **files)
    assert judge_files(judge, folder, {"halves.py": files["reference/halves.py"]}).score == 100
    assert judge_files(judge, folder, PYTEST.source("n += 2 * (n == 4)")).score == 70


def test_c_is_tested_through_a_provided_header_with_mocks(judge, tmp_path):
    files = {
        "problem.yaml": "unit_tests: {public: [test.cpp]}\nprovide: [apply.h]\nlibraries: [m]\n",
        "apply.h": "int apply(int (*f)(int), int n);\n",
        "test.cpp": """
            #include <gmock/gmock.h>
            extern "C" {
            #include "apply.h"
            }
            testing::MockFunction<int(int)> *mock;
            TEST(Apply, CallsOnce) {
                testing::MockFunction<int(int)> f;
                mock = &f;
                EXPECT_CALL(f, Call(1)).WillOnce(testing::Return(5));
                EXPECT_EQ(apply([](int n) { return mock->Call(n); }, 1), 5);
            }
            """,
        "reference/apply.c": '#include "apply.h"\nint apply(int (*f)(int), int n) { return f(n); }\n',
    }
    folder, right = write(tmp_path / "p", files), files["reference/apply.c"]
    assert judge_files(judge, folder, {"mine.c": right + "int main(void) { return 1; }"}).score == 100
    assert judge_files(judge, folder, {"mine.c": right.replace("f(n);", "f(n), f(n);")}).score == 0


@pytest.mark.parametrize(
    ("files", "yaml", "message"),
    [
        ({"reference/halves.py": WRONG}, "", "this reference fails the unit test test_two"),
        ({"test_secret.py": "import absent\ndef test_it(): pass"}, "", "hidden unit tests do not run"),
        ({}, "groups: [{points: 1, tests: [test_tow]}]", 'no test is named "test_tow"'),
        ({}, "groups: [{points: 1, tests: [test_basic.py]}]", "is in no group"),
    ],
)
def test_a_broken_exercise_is_the_teachers_to_mend(judge, tmp_path, files, yaml, message):
    with pytest.raises(ProblemError, match=message):
        prepare(judge, find_problem(str(PYTEST.problem(tmp_path / "p", yaml, **files))))


@pytest.mark.parametrize("body", ["throw new IllegalStateException();", "System.exit(1);"])
def test_a_failure_in_a_teardown_costs_the_test_before_it(judge, tmp_path, body):
    tests = JUNIT_4.public[1].replace(
        "@Test", "@AfterClass public static void end() { Halves.half(0); } @Test", 1
    )
    folder = JUNIT_4.problem(tmp_path / "p", **{JUNIT_4.public[0]: tests})
    assert verdicts(judge_files(judge, folder, JUNIT_4.source(f"if (n == 0) {body}"))) == "AC AC RTE AC"


def test_an_unused_import_of_the_framework_does_no_harm(judge, tmp_path):
    source = "import org.junit.Assert;\n" + JUNIT_4.source()["Halves.java"]
    assert judge_files(judge, JUNIT_4.problem(tmp_path / "p"), {"Halves.java": source}).score == 100


def test_a_later_version_is_graded_in_place_of_the_stub(judge, tmp_path):
    suite = prepare(judge, find_problem(str(PYTEST.problem(tmp_path / "p"))))
    sent = write(tmp_path / "sent", {"halves.py": WRONG, "halves (1).py": PYTEST.source()["halves.py"]})
    stub, later = (SourceFile(path.name, path.read_bytes()) for path in sorted(sent.iterdir(), reverse=True))
    (result,) = judge_programs(judge, suite, [Program("sent", "python", (stub, later), later.name)])
    assert result.score == 100


def test_a_students_module_may_have_a_standard_name_but_a_hidden_ones_needs_attention(judge, tmp_path):
    folder = PYTEST.problem(tmp_path / "p")
    for name, score in (("queue", 100), ("test_secret", None)):
        files = {
            "halves.py": f"from {name} import TWO\ndef half(n): return n // TWO",
            f"{name}.py": "TWO = 2",
        }
        assert judge_files(judge, folder, files).score == score


@pytest.mark.parametrize(
    "files",
    [
        {
            "halves.h": "int half(int n) { return n / 2; }",
            "main.cpp": '#include "halves.h"\nint main() { return half(0); }',
        },
        {
            "halves.h": 'template <class T> T half(T n);\n#include "halves.cpp"',
            "halves.cpp": "template <class T> T half(T n) { return n / T(2); }",
        },
    ],
    ids=["own main", "template"],
)
def test_usual_layouts_of_cpp_files_pass(judge, tmp_path, files):
    assert judge_files(judge, GOOGLETEST.problem(tmp_path / "p"), files).score == 100
