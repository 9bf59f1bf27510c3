"""What reaches a student, from real runs."""

from dataclasses import replace

import pytest
from support import judge_cli, write
from support.configured import find_problem, load_program
from support.packages import MODERN, WRONG, cases, package_files

from judge.judging.suite import prepare
from judge.judging.visibility import little_is_left, student_view, without_unshown
from judge.model.cases import Origin
from judge.store.keys import literal
from judge.workflows.counterexamples import judge_and_shrink

NO_GENERATED_TESTS = {"p/tests.lock.yaml": "format: 1\ntests: {}\n"}
NUMBER = {
    "p/problem.yaml": "limits: {time: 200ms}\ninput: [{n: 0..1000}]",
    "p/samples/1.in": "4\n",
    "p/tests/one.in": "1\n",
}
HALVE = '#include <stdio.h>\nint main(void) { volatile int n; scanf("%d", &n); /**/ printf("%d\\n", n / 2); }'
COUNT = """
    #include <stdio.h>
    int main(void) {
        int n, x, large = 0;
        for (scanf("%d", &n); n--; large += x >= 100000000) scanf("%d", &x);
        printf("%d\\n", large);
    }
"""


def judged(judge, folder, files, name="a.c", **options):
    """The teacher's result, and the student's."""
    suite = prepare(judge, find_problem(str(write(folder, files) / "p")))
    (result,) = judge_and_shrink(judge, suite, [load_program(folder / name)], **options)
    samples = {test.name for test in suite.tests if test.sample}
    return result, student_view(without_unshown(result, samples), samples, show_hidden=False)


def halving(fault, **files):
    return (
        NUMBER
        | NO_GENERATED_TESTS
        | {"p/reference/main.c": HALVE, "a.c": HALVE.replace("/**/", fault)}
        | files
    )


def test_a_student_gets_another_input_when_the_smallest_is_a_hidden_test(judge, tmp_path):
    found = judged(judge, tmp_path, halving("n++;"))[1].counterexample
    assert (int(found.input) % 2, found.origin) == (1, Origin.SEARCH)
    assert found.input != "1\n"
    smallest = judged(judge, tmp_path, {}, for_student=False)[0].counterexample
    assert (smallest.input, smallest.test) == ("1\n", "tests/one")


def test_shrinking_a_sample_stops_short_of_a_hidden_test(judge, tmp_path):
    found = judged(judge, tmp_path, halving("if (n) n += 2;"))[1].counterexample
    assert (found.input, found.origin) == ("2\n", Origin.PUBLIC)


def test_nothing_is_shown_when_only_the_hidden_test_fails(judge, tmp_path):
    teachers, students = judged(judge, tmp_path, halving("if (n == 1) n = 2;"))
    assert (teachers.counterexample.test, students.counterexample) == ("tests/one", None)


def test_an_endless_loop_gets_an_input_too(judge, tmp_path):
    found = judged(judge, tmp_path, halving("while (n % 2);"))[1].counterexample
    assert (int(found.input) % 2, found.verdict) == (1, "TLE")
    assert found.input != "1\n"


@pytest.mark.parametrize("most", [64, 2])
def test_nothing_of_the_teachers_own_test_is_left_in_a_counterexample(judge, tmp_path, most):
    values = [str(10**8 + pow(7, index, 899999963)) for index in range(20, 86)]
    files = {
        "p/problem.yaml": "input: [{n: 1..100}, {a: {list: n, of: 1..10^9}}]",
        "p/tests/exam.in": f"66\n{' '.join(values)}\n",
        "p/reference/main.c": COUNT,
        "a.c": COUNT.replace(", large);", f", large > {most} ? {most} : large);"),
    }
    students = judged(judge, tmp_path, files | NO_GENERATED_TESTS)[1]
    assert not any(value in repr(students) for value in values)
    assert most == 64 or students.counterexample.origin is Origin.SEARCH


def test_rows_of_characters_count_cell_by_cell(tmp_path):
    yaml = "input: [{n: 1..9, m: 1..9}, {g: {grid: [n, m], chars: '01'}}]"
    spec = find_problem(str(write(tmp_path, {"problem.yaml": yaml, "reference/main.c": HALVE}))).spec
    test = b"3 6\n011010\n110001\n101100\n"
    assert not little_is_left(spec, test, b"3 5\n01101\n11000\n10110\n")
    assert little_is_left(spec, test, b"1 2\n01\n")


def test_a_program_cannot_have_a_hidden_input_quoted_to_it(judge, tmp_path):
    source = "n = input()  # 'got 31337:'\nprint(f'got {n}:', int(n) // 2)"
    files = {
        "p/problem.yaml": "name: P",
        "p/tests/1.in": "31337\n",
        "p/tests/1.ans": "15668\n",
        "a.py": source,
    }
    teachers, students = judged(judge, tmp_path, files, "a.py")
    assert "got 31337:" in teachers.cases[0].hint
    assert "no prompt" in students.cases[0].hint
    assert "31337" not in repr((students.cases, students.counterexample))


def package(files):
    return {
        f"p/{name}": text for name, text in package_files(MODERN + "limits: {time_limit: 2}", files).items()
    }


def test_a_package_shows_its_out_file_and_never_the_validators_answer(tmp_path):
    validator = (
        "import sys\nsys.exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split()[1:] else 43)"
    )
    files = {"output_validator/check.py": validator, "data/sample/2.ans": "JUDGEONLY 4\n"}
    files |= {"data/sample/2.out": "  4\n", "data/secret/5.in": "5\n", "data/secret/5.ans": "JUDGEONLY 10\n"}
    write(tmp_path, package(files) | {"class/s01.py": "print(0)"})
    judge_cli("grade", "p", "class", "--out", "out", cwd=tmp_path)
    (page,) = (path.read_text() for path in (tmp_path / "out/students").iterdir())
    assert "Expected output" in page
    assert "<mark>4</mark>" in page
    assert "JUDGEONLY" not in page


def test_a_shown_answer_needs_no_file_of_the_cache(judge, tmp_path):
    folder = write(tmp_path, package({"data/sample/2.ans.statement": "four " * 100}))
    assert (
        literal(prepare(judge, find_problem(str(folder / "p"))).tests[0].shown_answer).split()
        == [b"four"] * 100
    )


def test_full_feedback_shows_a_secret_test_that_failed(judge, tmp_path):
    files = cases("secret", 3, 4, 5, 6, 7) | {"data/secret/7.yaml": "full_feedback: true"}
    students = judged(judge, tmp_path, package(files) | {"a.py": WRONG}, "a.py")[1]
    assert [(case.name, case.evidence.input) for case in students.cases if case.evidence] == [
        ("secret/7", "7\n")
    ]
    assert students.counterexample.input == "7\n"


def test_a_sample_without_full_feedback_gives_only_its_verdict(judge, tmp_path):
    files = package({"data/sample/test_group.yaml": "full_feedback: false"}) | {"a.py": "print(0)"}
    students = judged(judge, tmp_path, files, "a.py")[1]
    assert (students.cases[0].name, students.cases[0].evidence, students.counterexample) == (
        "hidden test 1",
        None,
        None,
    )


def test_full_feedback_that_cannot_be_given_is_named(tmp_path):
    files = {"data/sample/2.yaml": "full_feedback: true", "data/sample/2.in.statement": "two\n"}
    problem = find_problem(str(write(tmp_path, package(files)) / "p"))
    assert not problem.tests[0].full_feedback
    assert any("full_feedback" in note for note in problem.notes)


@pytest.mark.parametrize("is_generated", [True, False])
def test_a_failure_that_search_misses_is_shrunk_from_a_larger_test_if_that_was_generated(
    judge, tmp_path, is_generated
):
    # No small input has the number 777, and the smaller test is hardly more than that number.
    files = {
        "p/problem.yaml": "input: [{n: 1..100}, {a: {list: n, of: 1..10^9}}]",
        "p/tests/short.in": "2\n777 5\n",
        "p/tests/long.in": "12\n" + "31 " * 11 + "777\n",
        "p/reference/main.c": COUNT,
        "a.c": COUNT.replace("x >= 100000000", "x >= 100000000 || x == 777"),
    }
    suite = prepare(judge, find_problem(str(write(tmp_path, files | NO_GENERATED_TESTS) / "p")))
    suite = replace(suite, tests=tuple(replace(test, from_spec=is_generated) for test in suite.tests))
    (result,) = judge_and_shrink(judge, suite, [load_program(tmp_path / "a.c")])
    found = student_view(result, (), show_hidden=False).counterexample
    assert (found and (found.input, found.origin)) == (("1\n777\n", Origin.SHRUNK) if is_generated else None)
