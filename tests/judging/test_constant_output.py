import pytest
from support import judge_cli, write
from support.configured import find_problem
from support.exercises import judge_files

from judge.judging.constant_output import best_constant, constant_warnings
from judge.judging.suite import prepare

NUMBERS = (1, 2, 3, 4, 6, 8, 9, 10, 12, 14)  # two are prime
NO = {"a.py": "print('NO')"}
ONLY_TWO = {"a.py": "print('YES' if input() == '2' else 'NO')"}
RIGHT = {"a.py": "print('YES' if input() in ('2', '3') else 'NO')"}


def problem_of(folder, yaml, tests, **files):
    for name, (given, answer) in tests.items():
        files |= {f"tests/{name}.in": f"{given}\n", f"tests/{name}.ans": f"{answer}\n"}
    return write(folder / "prime", {"problem.yaml": yaml, **files})


def prime(folder, yaml, answer="{word}", **files):
    tests = {n: (n, answer.format(n=n, word="YES" if n in (2, 3) else "NO")) for n in NUMBERS}
    return problem_of(folder, yaml, tests, **files)


def warning_of(judge, folder):
    return "".join(constant_warnings(judge, prepare(judge, find_problem(str(folder)))))


@pytest.mark.parametrize(
    ("rule", "scores"), [("share", [80, 90, 100]), ("earned", [0, 50, 100]), ("pass-fail", [0, 0, 100])]
)
def test_each_rule_scores_a_constant_a_half_right_and_a_right_program(tmp_path, judge, rule, scores):
    problem = prime(tmp_path, f"scoring: {rule}")
    results = [judge_files(judge, problem, files) for files in (NO, ONLY_TWO, RIGHT)]
    assert [result.score for result in results] == scores
    assert [bool(result.score_note) for result in results] == [rule != "share"] * 2 + [False]
    assert bool(warning_of(judge, problem)) == (rule == "share")


@pytest.mark.parametrize("command", ["check", "audit", "grade"])
def test_commands_warn_of_a_constant_that_scores_over_a_quarter(tmp_path, command):
    problem = prime(tmp_path, "scoring: share", **{"reference/main.py": RIGHT["a.py"]})
    more = {"grade": [write(tmp_path / "class", NO), "--out", tmp_path / "out"], "audit": ["--mutants", 1]}
    done = judge_cli(command, problem, *more.get(command, []))
    assert (
        'scores 80/100: a program that ignores its input and always prints "NO"' in done.stdout + done.stderr
    )


def test_a_quarter_exactly_and_a_problem_without_input_draw_no_warning(tmp_path, judge):
    assert not warning_of(judge, problem_of(tmp_path / "a", "", {n: (n, n) for n in range(4)}))
    hello = problem_of(tmp_path / "b", "scoring: earned", {1: ("", "NO")})
    assert not warning_of(judge, hello)
    assert judge_files(judge, hello, NO).score == 100


def test_a_constant_that_passes_everything_is_a_warning_under_any_rule(tmp_path, judge):
    problem = problem_of(tmp_path, "scoring: earned", {n: (n, "NO") for n in range(3)})
    assert "scores 100/100" in warning_of(judge, problem)


def test_a_group_that_a_rare_answer_passes_earns_nothing(tmp_path, judge):
    tests = {"tiny/1": (1, "NO"), "two/1": (2, "YES"), "two/2": (4, "NO")}
    tests |= {f"all/{n}": (n + 10, n // 3) for n in range(120)}
    groups = "groups: {tiny: {points: 20}, two: {points: 40}, all: {points: 40}}\n"
    suite = prepare(judge, find_problem(str(problem_of(tmp_path / "a", groups + "scoring: earned", tests))))
    assert best_constant(judge, suite.problem, suite.tests).points == 20
    few = {name: test for name, test in tests.items() if name < "all/1" or name > "b"}
    problem = problem_of(tmp_path / "b", groups + "scoring: earned", few | {"all/1": (50, 7)})
    assert judge_files(judge, problem, ONLY_TWO).score == pytest.approx(100 * (60 - 20) / (100 - 20))


CHECKER = "def check(input, output, answer):\n    return output.split()[-1] == answer.split()[-1]\n"


@pytest.mark.parametrize("checker", ["{extract: 'YES|NO'}", "check.py"])
def test_the_problems_own_checker_says_which_answers_are_alike(tmp_path, judge, checker):
    yaml = f"checker: {checker}\nscoring: earned"
    problem = prime(tmp_path, yaml, "{n}: {word}", **{"check.py": CHECKER})
    assert [judge_files(judge, problem, files).score for files in (NO, ONLY_TWO)] == [0, 50]


def test_a_constant_between_the_answers_earns_nothing_within_a_tolerance(tmp_path, judge):
    tests = {n: (n, answer) for n, answer in enumerate((0.0, 1.0, 7.0, 9.0))}
    problem = problem_of(tmp_path, "checker: {absolute: 0.6}\nscoring: earned", tests)
    assert judge_files(judge, problem, {"a.py": "print(0.5)"}).score == 0
    assert judge_files(judge, problem, {"a.py": "print(input())"}).score == pytest.approx(100 / 3)


def test_a_function_that_always_returns_the_same_earns_nothing_however_many_calls_a_test_makes(
    tmp_path, judge
):
    tests = {n: ("f(4)\n" * n, "False\n" * n) for n in (1, 2, 3)} | {4: ("f(2)\nf(4)", "True\nFalse")}
    tests[5] = ("f(3)", "True")
    assert "60/100: a program that ignores its input and always returns False" in warning_of(
        judge, problem_of(tmp_path, "function: f\nscoring: share", tests)
    )
    problem = problem_of(tmp_path, "function: f", tests)
    assert judge_files(judge, problem, {"a.py": "def f(n):\n    return False"}).score == 0
    assert judge_files(judge, problem, {"a.py": "def f(n):\n    return n == 2"}).score == 50


def test_a_function_that_leaves_its_arguments_alone_earns_nothing(tmp_path, judge):
    lists = ([1], [1, 2], [2, 3, 4], [2, 1], [4, 3])
    tests = {n: (f"f({a})", f"None\nargument_1 = {sorted(a)}") for n, a in enumerate(lists)}
    problem = problem_of(tmp_path, "function: {call: f, arguments: compare}\nscoring: earned", tests)
    assert judge_files(judge, problem, {"a.py": "def f(a):\n    pass"}).score == 0


def test_a_checker_programs_trial_on_some_tests_does_not_miss_a_small_group(tmp_path, judge):
    tests = {f"all/{n}": (n + 10, n) for n in range(21)} | {"tiny/1": (1, "NO")}
    yaml = "checker: check.py\ngroups: {tiny: {points: 30}, all: {points: 70}}"
    assert "scores 30/100" in warning_of(judge, problem_of(tmp_path, yaml, tests, **{"check.py": CHECKER}))
