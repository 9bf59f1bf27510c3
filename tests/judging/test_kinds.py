"""With generated tests, a mark tells a wrong program from one that misses a corner case."""

import shutil
from dataclasses import replace

import pytest
from support import ROOT, write
from support.configured import find_problem
from support.exercises import judge_files
from support.specs import EVERY_KIND, EVERY_KIND_INPUT, spec_of

from judge.judging.kinds import sorted_into_kinds
from judge.judging.scoring import score, with_score_rule
from judge.model import problem as model
from judge.model.cases import CaseResult
from judge.model.problem import InputKind, Settings
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict

PRIME = ROOT / "examples/first-course/problems/prime"
LIST = "input: [{n: 1..999, k: 0..50}, a: {list: n, of: 0..10^9}]"
PLAIN = [(f"4 {k}\n3 1 4 {k}\n", str(k)) for k in range(11, 19)]


def with_kinds(spec, pairs):
    tests = [model.Test(str(at), data, answer, len(data)) for at, (data, answer) in enumerate(pairs)]
    return sorted_into_kinds(spec_of(spec), tests, str.encode)


def primes(condition):
    return {"a.py": f"n = int(input())\nprint('YES' if {condition} else 'NO')\n"}


@pytest.mark.parametrize(
    ("data", "answer", "kind"),
    [
        ("3 7\n5 9 2\n", "9", InputKind.ORDINARY),
        ("not what `input` describes\n", "9", InputKind.ORDINARY),
        ("1 7\n5\n", "9", InputKind.CORNER),
        ("4 7\n5 5 5 5\n", "9", InputKind.CORNER),
        ("3 50\n5 9 2\n", "9", InputKind.CORNER),
        ("3 7\n5 9 2\n", "-1", InputKind.CORNER),
        ("3 7\n5 999999999 2\n", "9", InputKind.LARGE),
        (f"900 7\n{'1 2 3 ' * 300}\n", "9", InputKind.LARGE),
        (f"900 7\n{'1 2 3 ' * 300}\n", "0", InputKind.CORNER),
    ],
    ids=lambda value: value[:20],
)
def test_a_kind_follows_from_what_the_test_holds(data, answer, kind):
    assert with_kinds(LIST, [*PLAIN, (data, answer)])[-1].kind is kind


def test_what_every_input_has_is_ordinary():
    spec = "input: [a: {list: 2, of: 10^6..10^9}]"
    pairs = [(f"1000000 200000{last}\n", "YES") for last in range(5)] + [("1000000 1000000\n", "NO")]
    assert [test.kind for test in with_kinds(spec, pairs)] == [InputKind.ORDINARY] * 5 + [InputKind.CORNER]


def test_a_century_is_a_corner_among_years():
    years = [(f"{year}\n", "YES") for year in (1996, 2010, 1900, 2000)]
    kinds = [test.kind for test in with_kinds("input: [y: 1..3000]", years)]
    assert kinds == [InputKind.ORDINARY] * 2 + [InputKind.CORNER] * 2


def test_a_single_cell_is_a_corner_even_among_thin_grids():
    spec = "input: [{n: 1..9, m: 1..9}, g: {grid: [n, m], of: 0..9}]"
    pairs = [(f"1 3\n7 8 {last}\n", "YES") for last in range(5)] + [("1 1\n7\n", "NO")]
    assert [test.kind for test in with_kinds(spec, pairs)] == [InputKind.ORDINARY] * 5 + [InputKind.CORNER]


def test_every_kind_of_field_is_looked_into():
    assert with_kinds(EVERY_KIND, [*PLAIN, (EVERY_KIND_INPUT.decode(), "9")])[-1].kind is InputKind.CORNER


def test_unit_tests_keep_their_share_of_the_points():
    unit = model.Test("unit", "", "", 0, settings=Settings(unit_suite="hidden"), weight=24)
    corners = [(f"1 7\n{value}\n", "9") for value in range(8)]
    tests = sorted_into_kinds(spec_of(LIST), [*with_kinds(LIST, PLAIN + corners), unit], str.encode)
    groups = score(replace(find_problem(str(PRIME)), spec=spec_of(LIST)), tests, [])[2]
    assert {group.name: group.max_score for group in groups} == {
        "Ordinary inputs": 30,
        "Corner cases": 10,
        "Unit tests": 60,
    }


def test_marks_on_a_lock(tmp_path, judge):
    folder = shutil.copytree(PRIME, tmp_path / "prime")

    def marked(condition):
        return judge_files(judge, folder, primes(condition))

    right = marked("n > 1 and all(n % d for d in range(2, n))")
    assert (right.score, right.groups, right.score_note) == (100, (), "")
    assert marked("False").score == 0
    one_is_prime = marked("all(n % d for d in range(2, n))")
    assert 90 < one_is_prime.score < 100
    assert [(group.name, group.verdict) for group in one_is_prime.groups] == [
        ("Ordinary inputs", "AC"),
        ("Corner cases", "WA"),
    ]
    few_divisors = marked("n > 1 and all(n % d for d in range(2, min(n, 30)))")
    assert 0 < few_divisors.score <= 80
    assert "of 88 ordinary inputs, 7 of 7 corner cases" in few_divisors.score_note
    assert "it keeps 80% of" in few_divisors.score_note


def test_to_be_wrong_on_most_large_inputs_costs_more_than_to_be_slow_on_them():
    problem = replace(find_problem(str(PRIME)), spec=spec_of(LIST))
    kinds = [InputKind.ORDINARY] * 60 + [InputKind.LARGE] * 30
    tests = tuple(model.Test(str(at), "", "", 0, kind=kind) for at, kind in enumerate(kinds))

    def mark(verdict, places):
        cases = tuple(CaseResult(str(at), verdict if at in places else Verdict.AC) for at in range(90))
        result = SubmissionResult("p", "a.py", "python", verdict, *score(problem, tests, cases)[:2], cases)
        return with_score_rule(result, model.Suite(problem, tests), 0).score

    assert mark(Verdict.WA, range(60, 90)) == 68 and mark(Verdict.TLE, range(60, 90)) == 85
    assert mark(Verdict.WA, range(60, 70)) == 95


def test_under_share_every_test_is_worth_the_same(tmp_path, judge):
    folder = shutil.copytree(PRIME, tmp_path / "prime")
    write(folder, {"problem.yaml": (PRIME / "problem.yaml").read_text() + "scoring: share\n"})
    result = judge_files(judge, folder, primes("all(n % d for d in range(2, n))"))
    assert (result.score, result.groups) == (pytest.approx(100 * 94 / 95), ())
