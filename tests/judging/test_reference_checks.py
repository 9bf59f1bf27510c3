import re
from pathlib import Path

import pytest
from support import write

from judge.judging.suite import prepare
from judge.languages.programs import load_program
from judge.model.errors import ProblemError
from judge.problem.load import load_problem
from judge.workflows.stress import stress

LIST = "input: [n: 1..50, a: {list: n, of: 0..10^9}]\n"
NO_TESTS = "format: 1\ntests: {}\n"
RIGHT = "input()\nprint(sum(map(int, input().split())))"


def c_sum(declarations, step):
    return (
        f'#include <stdio.h>\nint main(void) {{ int n; {declarations}; scanf("%d", &n);\n'
        f'for (int i = 0; i < n; i++) {{ int x; scanf("%d", &x); {step}; }}\n'
        'printf("%lld\\n", (long long)sum); }'
    )


def error_of(judge, folder, files):
    with pytest.raises(ProblemError) as raised:
        prepare(judge, load_problem(write(folder, {"problem.yaml": LIST, **files})))
    return str(raised.value)


def saved_input(message):
    return list(map(int, Path(re.search("saved as (.*)", message)[1]).read_text().split()))


def test_an_overflow_is_an_error_with_its_line_and_the_smallest_input(judge, tmp_path):
    message = error_of(judge, tmp_path, {"reference/main.c": c_sum("int sum = 0", "sum += x")})
    assert "main.c:3: " in message and "signed integer overflow" in message
    count, *values = saved_input(message)
    assert count <= 4 and sum(values) >= 2**31


def test_a_bad_index_on_a_stored_test_is_an_error_although_the_answer_is_right(judge, tmp_path):
    source = c_sum("volatile int kept[2]; long long sum = 0", "kept[i] = 0, sum += x")
    files = {"reference/main.c": source, "tests/three.in": "3\n1 2 3\n", "tests/three.ans": "6\n"}
    assert re.search("tests/three: index 2 out of bounds", error_of(judge, tmp_path, files))


def test_wrapping_on_purpose_and_a_negative_shift_are_no_errors(judge, tmp_path):
    source = c_sum("unsigned sum = 0", "sum += 7u * x + (-i << 1)")
    files = {
        "reference/main.c": source,
        "tests/large.in": "2\n1000000000 999999999\n",
        "tests.lock.yaml": NO_TESTS,
    }
    assert len(prepare(judge, load_problem(write(tmp_path, {"problem.yaml": LIST, **files}))).tests) == 1


def test_the_end_of_a_vector_may_be_named_but_not_read(judge, tmp_path):
    source = (
        "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v(3); v.reserve(99); int n;\n"
        'scanf("%d", &n); printf("%d\\n", (int)(&v[3] - &v[0]) + v[2 * n]); }'
    )
    files = {"reference/main.cpp": source, "tests/inside.in": "1\n5\n", "tests/outside.in": "2\n5 5\n"}
    assert "tests/outside: container-overflow" in error_of(judge, tmp_path, files)


def test_a_crash_and_a_disagreement_are_shrunk(judge, tmp_path):
    crashing = {"reference/main.py": "input()\nprint(1 // (len(input().split()) < 4))"}
    assert saved_input(error_of(judge, tmp_path / "crash", crashing)) == [4, 0, 0, 0, 0]
    two = {
        "reference/main.py": RIGHT,
        "reference/b.py": RIGHT.replace("map(int, input().split())", "{*map(int, input().split())}"),
    }
    message = error_of(judge, tmp_path / "two", two)
    assert "disagrees with main.py" in message and saved_input(message) == [2, 1, 1]


def test_a_checker_that_rejects_the_only_reference_is_named(judge, tmp_path):
    checker = (
        "def check(input, output, answer):\n    assert int(output) > 0, 'must be positive'\n    return True"
    )
    files = {"problem.yaml": f"{LIST}checker: check.py", "check.py": checker, "reference/main.py": RIGHT}
    message = error_of(judge, tmp_path, files)
    assert "the checker rejects this reference's own answer" in message and "must be positive" in message


def test_stress_blames_the_reference_for_its_overflow_and_not_a_right_program(judge, tmp_path):
    files = {
        "reference/main.c": c_sum("int sum = 0", "sum += x"),
        "tests.lock.yaml": NO_TESTS,
        "right.py": RIGHT,
    }
    files |= {"problem.yaml": LIST, "samples/1.in": "1\n2\n"}
    suite = prepare(judge, load_problem(write(tmp_path, files)))
    with pytest.raises(ProblemError, match="overflow"):
        list(stress(judge, suite, [load_program(tmp_path / "right.py", judge.config)], 60))
