from pathlib import Path

import pytest

from judge.judging.expectations import later_tests_may_help, mismatch, needs_every_test
from judge.model.cases import CaseResult
from judge.model.program import ProgramRef
from judge.model.results import GroupResult, SubmissionResult
from judge.model.variant import FOLDER_VERDICTS, Rule, Variant
from judge.model.verdict import Verdict


def verdicts(names):
    return frozenset(map(Verdict, names.split()))


ANY = verdicts("AC WA TLE MLE OLE RTE")


def variant(allowed=ANY, *rules, **more):
    return Variant(ProgramRef(Path("a.py")), "folder", allowed, rules, **more)


def result(names, score=0.0):
    tests = ("sample/1", "secret/easy/1", "secret/hard/1")
    cases = tuple(
        CaseResult(test, Verdict(name), private_message=f"saw {name}")
        for test, name in zip(tests, names.split(), strict=True)
    )
    verdict = next((case.verdict for case in cases if case.verdict.failed), Verdict.AC)
    groups = (GroupResult("secret/easy", Verdict.AC, 30, 30),)
    return SubmissionResult("p", "a.py", "python", verdict, score, 100, cases, groups=groups)


def test_native_folder_is_decided_by_the_first_failure():
    wrong = variant(FOLDER_VERDICTS["wrong_answer"])
    assert not needs_every_test(wrong)
    assert mismatch(wrong, result("AC WA TLE")) is None
    assert mismatch(wrong, result("AC TLE WA")) == "expected WA, but got TLE on secret/easy/1"
    assert mismatch(wrong, result("AC AC AC")) == "expected WA, but got AC"
    assert not later_tests_may_help(wrong, result("AC TLE SKIP"))


@pytest.mark.parametrize("fault", ["CE", "JE"])
def test_rejected_is_not_met_by_a_program_that_never_ran(fault):
    assert fault in mismatch(variant(FOLDER_VERDICTS["rejected"]), result(f"{fault} SKIP SKIP"))


@pytest.mark.parametrize(
    ("rule", "missed"),
    [
        (Rule(permitted=verdicts("AC WA")), "expected only AC or WA, but got TLE on secret/hard/1"),
        (Rule("secret/easy", "secret/easy", permitted=verdicts("AC WA")), None),
        (Rule(required=verdicts("TLE")), None),
        (
            Rule("sample", "sample", required=verdicts("TLE")),
            "expected TLE on some test in sample, but got only AC",
        ),
        (Rule("x", "x", required=verdicts("AC")), "expected AC on some test in x, but no such test ran"),
        (Rule(message="saw WA"), None),
        (Rule(message="saw wa"), 'expected the judge message "saw wa" on some test'),
        (Rule(score=(40, 50)), None),
        (Rule("secret", "secret", score=(40, 40)), None),
        (Rule(score=(50, 50)), "expected a score of 50, but got 40"),
        (Rule("s", "secret/easy", score=(0, 20)), "expected a score of 0 to 20 in secret/easy, but got 30"),
    ],
)
def test_rule_applies_to_the_tests_in_its_scope(rule, missed):
    assert mismatch(variant(ANY, rule), result("AC WA TLE", 40)) == missed


def test_every_test_is_needed_only_if_a_later_one_can_break_a_rule():
    assert needs_every_test(variant(ANY, Rule(permitted=verdicts("AC TLE"))))
    assert needs_every_test(variant(ANY, Rule(score=(1, 1))))
    assert not needs_every_test(variant(ANY, Rule(permitted=verdicts("AC"))))
    sometime = variant(ANY, Rule(permitted=ANY, required=verdicts("TLE")))
    assert not needs_every_test(sometime)
    assert later_tests_may_help(sometime, result("AC WA SKIP"))
    assert not later_tests_may_help(sometime, result("AC TLE SKIP"))


def test_alternative_excuses_an_earlier_failure_that_it_permits():
    slow = variant(
        verdicts("TLE"), alternative=Rule(permitted=verdicts("AC WA TLE"), required=verdicts("TLE"))
    )
    assert later_tests_may_help(slow, result("AC WA SKIP"))
    assert not later_tests_may_help(slow, result("AC RTE SKIP"))
    assert mismatch(slow, result("AC WA TLE")) is None
    assert mismatch(slow, result("AC RTE TLE")) == "expected TLE, but got RTE on secret/easy/1"


def test_partial_solution_must_not_reach_the_best_score():
    assert mismatch(variant(best_score=100), result("AC AC WA", 30)) is None
    assert "the best one, 100" in mismatch(variant(best_score=100), result("AC AC AC", 100))
