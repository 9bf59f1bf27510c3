import pytest
from support import judge_cli, judge_json, write
from support.configured import find_problem
from support.exercises import TOP_K, TOP_K_UNSORTED, called_problem, judge_files, top_k_problem

from judge.harnesses.statements import statements_of
from judge.judging.suite import prepare
from judge.languages.generic.calls import as_python
from judge.model.errors import ProblemError
from judge.model.verdict import Verdict

DOUBLE = "def f(a):\n    return [2 * x for x in a]\n"


@pytest.fixture
def run(judge, tmp_path):
    def run(source, call="f([1, 2])", answer="[2, 4]", yaml="function: f\n"):
        files = source if isinstance(source, dict) else {"hw 1.py": source}
        return judge_files(judge, called_problem(tmp_path / "p", call, answer, yaml), files)

    return run


@pytest.mark.parametrize(
    "source",
    [
        DOUBLE + "print(f([5]))\nassert f([]) == []\n",
        DOUBLE + "if __name__ == '__main__':\n    raise ValueError\n",
        DOUBLE + "a = list(map(int, input('Numbers? ').split()))\nwhile True:\n    print(f(a))\n",
        "n = int(input())\nTWO = 2\nm = n + 1\ndef f(a):\n    return [TWO * x for x in a]\n",
        DOUBLE + "import sys\nprint(sys.stdin.read().split()[0])\n",
        DOUBLE + "print(open(0).read().split()[0])\n",
        DOUBLE + "import unittest\nunittest.main()\n",
        DOUBLE + "exit()\n",
        "def f(a):\n    f = list(2 * x for x in a)\n    return f\nf = f([1])\nlist = f\n",
        "max = 2\ndef two(): return 2\ntwo = two()\ndef f(a): return [two * a[0], max * a[1]]\n",
        DOUBLE + "print(f(None))\nassert f([1]) == [3]\n",
        DOUBLE
        + "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        pass\n",
        "open('my.txt')\nT = []\nfor x in range(9):\n    T.append(2 * x)\nf = lambda a: [T[x] for x in a]\n",
        DOUBLE + "import sys\nprint(f([int(sys.argv[1])]))\n",
        "import os\ndef f(a):\n    print('debug')\n    os.write(1, b'more')\n    return [2, 4]\n",
        "#!/usr/bin/env pypy3\n" + DOUBLE + "input()\n",
        {"hw.py": DOUBLE, "try_it.py": "from hw import f\nprint(f([int(input())]))\n"},
        {"hw.py": "from util import two\ndef f(a):\n    return [two * x for x in a]\n", "util.py": "two = 2"},
        {"hw.py": DOUBLE, "hw_old.py": "def f(a):\n    pass\n"},
        {"random.py": "import random\nrandom.seed(1)\n" + DOUBLE},
    ],
)
def test_what_a_file_does_besides_defining_the_function_does_not_count(run, source):
    assert run(source).verdict is Verdict.AC


@pytest.mark.parametrize(
    ("source", "verdict", "message", "hint"),
    [
        ("def F(a): return a", "RTE", 'defines no function "f"', 'defines "F". Rename it to "f"'),
        ("print([2, 4])", "RTE", 'defines no function "f"', 'must define "f"'),
        ("class A:\n    def f(self, a): pass", "RTE", 'no function "f"', "where other files can use it"),
        (
            "def f(a): print([2, 4])",
            "WA",
            "f([1, 2]) returned None, expected [2, 4]",
            "`return`, not `print`",
        ),
        ("def f(a): a.sort()", "WA", "returned None", "ends without `return`"),
        ("def f(a): return (2, 4)", "WA", "returned (2, 4)", "type tuple where list"),
        ("def f(a): return ['2', '4']", "WA", "returned ['2', '4']", "type str where int"),
        ("def f(a): return (2 * x for x in a)", "WA", "generator([2, 4])", "type generator where list"),
        ("def f(): pass", "RTE", "takes 0 positional arguments", "the parameters"),
        ("def f(a): return input()", "RTE", "OSError", "must not read input"),
        ("def f(a): exit()", "WA", "did not return", ""),
        ("def f(a): return a[2]", "RTE", "f([1, 2]) raised IndexError: list index out of range", ""),
        ("def f(a: List): pass", "RTE", "before any call, the file raised NameError", "outside the"),
        ("class A:\n    def __eq__(self, other): return True\ndef f(a): return A()", "WA", "A(", "type A"),
        ("def f(a):\n    a.append(a)\n    return a", "WA", "returned [1, 2, ...]", ""),
    ],
)
def test_a_beginners_mistake_is_named(run, source, verdict, message, hint):
    (case,) = run(source).cases
    assert case.verdict == verdict
    assert message in case.message
    assert hint in case.hint
    assert "__exercise__" not in case.evidence.stderr


def test_a_line_that_was_skipped_is_named(run):
    (case,) = run("TWO = 2 // 0\ndef f(a):\n    return [TWO * x for x in a]\n").cases
    assert "f([1, 2]) raised NameError" in case.message
    assert "hw 1.py, line 1 was skipped: ZeroDivisionError" in case.evidence.stderr


def test_a_syntax_error_is_a_compile_error_with_its_line(run):
    result = run("def f(a):\n    return [\n")
    assert result.verdict is Verdict.CE
    assert '"hw 1.py", line 2' in result.compiler_output


def test_another_language_is_not_accepted(run):
    result = run({"a.c": "int main(void) { return 0; }"}, yaml="function: f\nlanguages: [python]\n")
    assert (result.verdict, result.compiler_output) == (Verdict.CE, "This exercise takes Python, not C.")


def test_subclasses_and_objects_are_compared_by_what_they_hold(run):
    source = """
        from collections import Counter, deque, namedtuple
        from fractions import Fraction
        class Node:
            def __init__(self): self.value, self.next = 1, None
        def f():
            pair = namedtuple("Pair", "x y")(1, "a\\nb")
            return Counter("aba"), pair, {3, 1}, Fraction(2, 4), deque([1]), Node(), float("inf")
    """
    answer = (
        r"{'b': 1, 'a': 2}, (1, 'a\nb'), {1, 3}, Fraction('1/2'), deque([1]), Node(next=None, value=%d), inf"
    )
    assert run(source, "f()", answer % 1).verdict is Verdict.AC
    assert run(source, "f()", answer % 2).verdict is Verdict.WA


def test_arguments_count_only_where_the_problem_says_so(run):
    changes = "def f(a):\n    a[:] = [2, 4]\n    return a\n"
    assert run(changes).verdict is Verdict.AC
    strict = {"answer": "[2, 4]\nargument_1 = [1, 2]\n", "yaml": "function: {call: f, arguments: compare}"}
    assert run(DOUBLE, **strict).verdict is Verdict.AC
    assert run(changes, **strict).cases[0].message == "f([1, 2]) left argument_1 as [2, 4], expected [1, 2]"


def test_a_python_checker_gets_the_value_as_text(run, tmp_path):
    check = "import ast\ndef check(input, output, answer):\n    return sum(ast.literal_eval(output)) == 6\n"
    write(tmp_path / "p", {"check.py": check})
    assert run("def f(a): return [6]", yaml="function: f\nchecker: check.py").verdict is Verdict.AC
    assert run("def f(a): return [7]", yaml="function: f\nchecker: check.py").verdict is Verdict.WA


@pytest.mark.parametrize(
    ("call", "answer", "message"),
    [
        ("1 2", "3", "1.in:1: this is not a call"),
        ("f(1)\ng(1)", "3", '1.in:2: "function" does not name "g"'),
        ("f(x)", "3", "is not a value"),
        ("f(1)", "5 3", "1.ans: 5 3 is not a Python value"),
        ("f(1)\nf(2)", "3", "the test makes 2 calls"),
        ("f(1)", "None", "returns None on every test"),
    ],
)
def test_a_test_that_cannot_judge_a_function_breaks_the_problem(run, call, answer, message):
    with pytest.raises(ProblemError) as caught:
        run(DOUBLE, call, answer)
    assert message in str(caught.value)


def test_fields_become_arguments(tmp_path):
    yaml = """
        function: [f(people, tuple(a), g), h(dict(people), (n, x), set(words), flag=bool(n), sep=", ")]
        input:
          - {n: 1..2, x: {float: 0..1, decimals: 1}}
          - people: {repeat: n, of: [{name: {string: 1..3}, age: 1..9}]}
          - a: {list: n, of: 1..9}
          - words: {repeat: n, of: [{word: [up, down]}]}
          - g: {grid: [1, n], chars: ".#"}
    """
    problem = find_problem(str(write(tmp_path, {"problem.yaml": yaml, "reference/main.py": ""})))
    calls = statements_of(problem.exercise.function, problem.spec, b"2 0.5\nab 1\nc 2\n3 4\nup\ndown\n.#\n")
    assert list(map(as_python, calls)) == [
        "f([('ab', 1), ('c', 2)], (3, 4), [['.', '#']])",
        "h({'ab': 1, 'c': 2}, (2, 0.5), {'down', 'up'}, flag=True, sep=', ')",
    ]


def test_counts_that_are_not_written_are_no_part_of_an_argument(tmp_path):
    yaml = """
        constants: {PASS: 2*25}
        function: f(title, clock, prices, fence, rows, people, PASS)
        input:
          - title: {line: 0..9}
          - clock: {string: 2, pattern: "[0-9]h"}
          - prices: {list: 0..3, of: 1..9, until: -1}
          - fence: {points: 2, of: 0..9}
          - rows: {repeat: 2, index: i, of: [row: {list: 1..3, of: 0..9}]}
          - people: {repeat: 0..3, until: eof, of: [{name: {string: 1..3}, marks: {list: 1..3, of: 0..9}}]}
    """
    problem = find_problem(str(write(tmp_path, {"problem.yaml": yaml, "reference/main.py": ""})))
    data = b" a  'b\n7h\n-1\n0 1\n2 3\n4\n5 6\nab 1 2\n"
    (call,) = statements_of(problem.exercise.function, problem.spec, data)
    assert call.value.arguments == (" a  'b", "7h", [], [[0, 1], [2, 3]], [[4], [5, 6]], [("ab", [1, 2])], 50)


def test_an_exception_names_the_call_that_raised_it(run):
    (case,) = run("def f(a): return 1 // a", "f(1)\nf(0)", "1\n0").cases
    assert case.message.startswith("f(0) raised ZeroDivisionError")


def test_a_conversion_that_fails_breaks_the_problem(judge, tmp_path):
    files = {"problem.yaml": "function: f(dict(n))\ninput: [{n: 1..2}]", "reference/main.py": DOUBLE}
    with pytest.raises(ProblemError, match=r"dict\(n\) cannot be made"):
        prepare(judge, find_problem(str(write(tmp_path, files))))


def test_each_call_gets_arguments_of_its_own(judge, tmp_path):
    yaml = "function: [f(a), f(a)]\ninput: [{a: {list: 1, of: 1..2}}]"
    problem = write(tmp_path / "p", {"problem.yaml": yaml, "reference/main.py": "def f(a): return a[0]"})
    assert judge_files(judge, problem, {"a.py": "def f(a): return a.pop()"}).verdict is Verdict.AC


def test_a_counterexample_is_shown_as_a_call_and_every_command_works(tmp_path):
    variants = {"solutions/wrong_answer/unsorted.py": TOP_K_UNSORTED, "solutions/accepted/same.py": TOP_K}
    problem = top_k_problem(tmp_path / "p", **variants)
    wrong = write(tmp_path, {"wrong.py": TOP_K_UNSORTED + "print('<hello>')"}) / "wrong.py"
    done, results = judge_json(tmp_path, "run", problem, wrong, "--html", tmp_path / "out")
    assert "top_k([0, 1], 1) returned [0], expected [1]" in done.stdout
    assert "Printed (not compared)\n    | <hello>" in done.stdout
    found = results["submissions"][0]["counterexample"]
    assert (found["call"], found["input"]) == ("top_k([0, 1], 1)\n", "2 1\n0 1\n")
    assert results["problems"][0]["samples"][0]["input"] == "top_k([1, 5, 3], 2)\n"
    pages = "".join(path.read_text() for path in (tmp_path / "out").rglob("*.html"))
    assert all(part in pages for part in ("<h3>Call", "<h3>Returned", "[<mark>0</mark>]", "&lt;hello&gt;"))
    assert judge_cli("check", problem).returncode == 0
    stressed = judge_cli("stress", problem, wrong)
    assert (stressed.returncode, "returned [0], expected [1]" in stressed.stdout) == (1, True)


@pytest.mark.parametrize(
    ("value", "answer", "verdict"),
    [
        ("numpy.sum([1, 5])", "6", "AC"),
        ("numpy.sum([1, 5]) + 1000", "6", "WA"),
        (
            "[numpy.float32(0.5), numpy.bool_(1), numpy.array(7), numpy.str_('a')]",
            "[0.5, True, 7, 'a']",
            "AC",
        ),
        ("numpy.array([1, 2])", "ndarray([1, 2])", "AC"),
        ("numpy.array([1, 3])", "ndarray([1, 2])", "WA"),
    ],
)
def test_numpys_values_count(run, value, answer, verdict):
    source, yaml = f"import numpy\ndef f(): return {value}", "function: f\npackages: [numpy]"
    assert run(source, "f()", answer, yaml).verdict == verdict


@pytest.mark.parametrize(
    "value", ["re.match('a', 'a')", "[lambda: 1]", "object()", "re.compile('a')", "random.Random()"]
)
def test_a_value_that_cannot_be_read_equals_nothing(judge, tmp_path, run, value):
    source = f"import random, re\ndef f(): return {value}"
    (case,) = run(source, "f()", "1").cases
    assert (case.verdict, "whose value cannot be read" in case.message) == ("WA", True)
    files = {"problem.yaml": "function: f", "tests/1.in": "f()", "reference/main.py": source}
    with pytest.raises(ProblemError, match="whose value cannot be read"):
        prepare(judge, find_problem(str(write(tmp_path / "own", files))))


@pytest.mark.parametrize("first_line", ["", "#!/usr/bin/env pypy3"])
def test_slots_of_a_base_class_and_an_exceptions_arguments_are_part_of_the_value(run, first_line):
    source = f"{first_line}\nclass A: __slots__ = 'x',\nclass B(A): __slots__ = ()\nb = B()\nb.x = 1\n"
    source += "def f(): return b, KeyError(2)"
    assert run(source, "f()", "(B(x=1), KeyError(2))").verdict is Verdict.AC
    assert run(source, "f()", "(B(x=2), KeyError(2))").verdict is Verdict.WA


def test_a_function_that_exits_fails_whatever_the_checker_accepts(run, tmp_path):
    write(tmp_path / "p", {"check.py": "def check(input, output, answer):\n    return True\n"})
    assert run("def f(a): exit()", yaml="function: f\nchecker: check.py").verdict is Verdict.WA


def test_each_call_of_a_failed_test_has_its_own_result(run):
    (case,) = run("def f(a): return abs(a)", "f(1)\nf(-1)\nf(2)", "1\n-1\n2").cases
    assert [(part.name, part.verdict) for part in case.parts] == [
        ("f(1)", "AC"),
        ("f(-1)", "WA"),
        ("f(2)", "AC"),
    ]
