import pytest
from support import SUM_C, SUM_PY, judge_file, sum_problem, write
from support.configured import find_problem

from judge.judging.suite import prepare
from judge.model.errors import JudgeError, ProblemError

SPEC = "input:\n  - {a: 0..1000, b: 0..1000}\n"


def suite_of(judge, folder, yaml=SPEC, **files):
    return prepare(judge, find_problem(str(write(folder, {"problem.yaml": yaml, **files}))))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"samples/1.in": "1 2\n", "samples/1.ans": "4\n"}, "disagrees with the answer of sample/1"),
        (
            {"reference/other.c": SUM_C.replace("a + b", "a + b - (a == 1000)")},
            "other.c: this reference disagrees",
        ),
        ({"reference/main.py": "a, b = map(int, input().split())\nprint(b // a)"}, "ZeroDivisionError"),
        ({"reference/other.c": "int main("}, "other.c: this program does not compile"),
        ({"tests/big.in": "1 1001\n"}, "big.in:1"),
    ],
)
def test_a_broken_problem_is_named_before_anyone_is_judged(judge, tmp_path, files, message):
    with pytest.raises(JudgeError, match=message) as raised:
        suite_of(judge, tmp_path, **{"reference/main.py": SUM_PY} | files)
    assert raised.value.exit_status == 2


def test_an_unreadable_answer_is_a_broken_problem_not_a_dropped_input(judge, tmp_path):
    with pytest.raises(ProblemError, match="cannot be read"):
        suite_of(
            judge, tmp_path, SPEC + "output:\n  - s: 0..2000\n", **{"reference/main.py": "print('oops')"}
        )


def test_identical_inputs_are_kept_once(judge, tmp_path):
    files = {"reference/main.py": SUM_PY, "tests/1.in": "0 0 \r\n\r\n"}
    suite = suite_of(judge, tmp_path, "input:\n  - {a: 0..1, b: 0..1}\n", **files)
    assert sorted(judge.store.get(test.input) for test in suite.tests) == [
        b"0 0\n",
        b"0 1\n",
        b"1 0\n",
        b"1 1\n",
    ]


def test_programs_get_lf_whatever_the_tests_were_saved_as(judge, tmp_path):
    files = {"tests/1.in": "a\r\nb\r\n".encode("utf-16"), "tests/1.ans": b"\xef\xbb\xbf4\r\n"}
    write(tmp_path, {"p/problem.yaml": "name: P", "a.py": "print(len(open(0, 'rb').read()))"})
    assert judge_file(judge, write(tmp_path / "p", files), tmp_path / "a.py").verdict == "AC"


def test_a_problem_overrides_a_languages_allowance(judge, tmp_path):
    write(tmp_path, {"a.py": SUM_PY})
    usual = judge_file(judge, sum_problem(tmp_path / "p", "limits: {time: 1s}"), tmp_path / "a.py")
    yaml = "limits: {time: 1s, languages: {python: {time_factor: 3}}}"
    own = judge_file(judge, sum_problem(tmp_path / "q", yaml), tmp_path / "a.py")
    assert (usual.limits.cpu_ms, own.limits.cpu_ms) == (6000, 3000)


GENERATOR = '#include <stdio.h>\nint main(int n, char **v) { printf("%s %s\\n", v[1], v[2]); }'
VALIDATOR = "import sys\na, b = map(int, input().split())\nsys.exit('a is above b' if a > b else 0)"
OUTSIDE = "generators: [{}]\nvalidators: [{{exit-code: valid.py}}]\n"


def test_generators_py_needs_no_spec(judge, tmp_path):
    code = "from judge.generate import generator\n@generator(a=[1, 2])\ndef pair(a): return f'{a} 5\\n'"
    suite = suite_of(judge, tmp_path, "name: P", **{"reference/main.py": SUM_PY, "generators.py": code})
    assert [judge.store.get(test.answer) for test in suite.tests] == [b"6\n", b"7\n"]


def test_outside_generators_add_tests(judge, tmp_path):
    files = {"reference/main.py": SUM_PY, "gen.c": GENERATOR, "valid.py": VALIDATOR}
    suite = suite_of(judge, tmp_path, OUTSIDE.format("gen.c 1 2, gen.c 3 40"), **files)
    made = [(test.name, judge.store.get(test.answer)) for test in suite.tests]
    assert made == [("program/gen-1-2", b"3\n"), ("program/gen-3-40", b"43\n")]


@pytest.mark.parametrize(
    ("call", "message"),
    [("gen.c 2 1", "valid.py rejects it: a is above b"), ("dice.py", "something else each time")],
)
def test_a_generators_bad_input_is_named(judge, tmp_path, call, message):
    dice = "import random\nprint(0, random.getrandbits(64))"
    files = {"reference/main.py": SUM_PY, "gen.c": GENERATOR, "dice.py": dice, "valid.py": VALIDATOR}
    with pytest.raises(ProblemError, match=message):
        suite_of(judge, tmp_path, OUTSIDE.format(call), **files)


def test_subtasks_get_tests_and_partial_scores(judge, tmp_path):
    groups = "groups:\n  - {name: small, points: 30, bounds: {a: 0..10}}\n  - {name: all, points: 70}\n"
    problem = write(tmp_path / "p", {"problem.yaml": SPEC + groups, "reference/main.c": SUM_C})
    write(tmp_path, {"a.c": SUM_C.replace("a + b", "a % 11 + b")})
    result = judge_file(judge, problem, tmp_path / "a.c")
    assert (result.verdict, result.score) == ("WA", 30)
    assert [(group.name, group.score) for group in result.groups] == [("small", 30), ("all", 0)]
