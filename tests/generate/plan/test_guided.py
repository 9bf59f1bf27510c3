from collections import Counter
from math import isqrt

from support import write

from judge.expressions.functions import is_prime
from judge.fields.text import parse_input
from judge.generate.answers import Answer
from judge.generate.lock import write_lock
from judge.generate.suite import generate_tests
from judge.model.trace import Trace
from judge.problem.load import load_problem


def problem_of(folder, spec, source="pass"):
    return load_problem(write(folder, {"problem.yaml": spec, "reference/main.py": source}))


def chosen(problem, answer):
    def oracle(inputs):
        found = map(answer, inputs)
        return [one if isinstance(one, Answer) else Answer(str(one).encode(), cost_us=3000) for one in found]

    return generate_tests(problem, oracle)


def test_both_sides_of_a_large_step_are_tests_and_a_lock_keeps_them(tmp_path):
    problem = problem_of(tmp_path, "input: [n: 1..10^18]")
    tests = chosen(problem, lambda data: (isqrt(8 * int(data) + 1) - 1) // 2)
    numbers = {int(test.data) for test in tests}
    triangular = {n for n in numbers if isqrt(8 * n + 1) ** 2 == 8 * n + 1}
    assert any(n > 10**16 and n - 1 in numbers for n in triangular)
    assert 90 <= len(tests) <= 100
    write_lock(problem, tests)
    assert generate_tests(problem, None) == tests


def test_one_number_gets_tiny_values_digit_patterns_and_balanced_answers(tmp_path):
    tests = chosen(problem_of(tmp_path, "input: [n: 1..10^6]"), lambda data: "NY"[is_prime(int(data))])
    numbers = {int(test.data) for test in tests}
    assert {*range(1, 10), 999_999, 10**6, 997**2} <= numbers
    assert any("0" in str(n).strip("0") for n in numbers)
    assert 0.35 <= sum(map(is_prime, numbers)) / len(numbers) <= 0.65


def test_a_problem_of_many_cases_gets_all_the_tiny_ones(tmp_path):
    spec = "input: [t: 1..200, cases: {repeat: t, of: [n: 1..50, a: {list: n, of: 0..99}]}]"

    def answer(data):
        lists = data.splitlines()[2::2]
        return "".join(f"Case #{number}: {len(line)}\n" for number, line in enumerate(lists, 1))

    tests = chosen(problem_of(tmp_path, spec), answer)
    lines = {line for test in tests if "tiny-cases" in test.name for line in test.data.splitlines()}
    assert {b"%d %d %d" % (a, b, c) for a in range(3) for b in range(3) for c in range(3)} <= lines


def test_whole_lines_spell_the_words_of_the_reference(tmp_path):
    spec = "input: [n: 1..10, menu: {repeat: n, of: [dish: {line: 1..50, chars: 'a-z '}]}]"
    problem = problem_of(tmp_path, spec, "WANTED = {'pea soup', 'pancakes'}")

    def served(data):
        return len({b"pea soup", b"pancakes"} & set(data.splitlines()))

    counts = Counter(served(test.data) for test in chosen(problem, lambda data: served(data) == 2))
    assert counts[2] >= 5 and counts[1] >= 2


def test_a_large_test_takes_the_numbers_that_give_the_reference_the_most_work(tmp_path):
    spec = "input: [{n: 1..500, low: 0..10^6, high: 0..10^6}, a: {list: n, of: 1..9}]"

    def answer(data):
        n, low, high = map(int, data.split()[:3])
        return Answer(b"%d" % len(data), Trace(steps=1 + n * (10**6 + high - low)))

    (test,) = (one for one in chosen(problem_of(tmp_path, spec), answer) if "most-work" in one.name)
    n, low, high = map(int, test.data.split()[:3])
    assert n == 500 and high - low > 900_000


def test_edits_keep_to_every_construct(tmp_path):
    spec = """
input:
  - n: 3..9
  - parent: {list: n-1, index: i, of: 1..i+1}
  - clock: {string: 5, pattern: "[01][0-9]:[0-5][0-9]"}
  - marks: {list: 1..8, of: 0..100}
  - fence: {points: n, of: -20..20, polygon: convex}
  - rows: {repeat: 1..5, until: "0", of: [query: {one_of: [{kind: 1, x: 0.0..1.0}, {kind: [undo]}]}]}
require: [python: rules.py]"""
    script = "def valid(f): return f['marks'][0] == 7\ndef repair(f, dice): return {**f, 'marks': [7, 1]}"
    problem = problem_of(write(tmp_path, {"rules.py": script}), spec)
    edited = [test for test in chosen(problem, lambda data: sum(data) % 7) if test.source.text]
    assert len(edited) >= 5 and all(parse_input(problem.spec, test.data) for test in edited)


def test_a_sweep_may_lower_a_number_that_bounds_a_size(tmp_path):
    spec = "input: [{n: 1..40, k: 0..n}, houses: {repeat: k, of: [h: 1..n]}]"
    assert {b"1 0\n", b"1 1\n1\n"} <= {test.data for test in chosen(problem_of(tmp_path, spec), len)}
