from pathlib import Path

import pytest

from judge.formats.icpc.grader import grade_folders
from judge.judging.scoring import score, vet_scores
from judge.model import problem as model
from judge.model.cases import CaseResult
from judge.model.groups import Aggregation, Grader, Group, Scoring
from judge.model.limits import Limits
from judge.model.verdict import Verdict

SUM, MIN = Aggregation.SUM, Aggregation.MIN


def case(groups, verdict="AC", **scores):
    return groups.split(), Verdict(verdict), scores


def arguments(rows, groups=(), scoring=None):
    problem = model.Problem("p", "P", Path(), Limits(1, 1), groups=tuple(groups), package_scoring=scoring)
    tests = [model.Test(str(n), "", "", 0, groups=tuple(row[0])) for n, row in enumerate(rows)]
    return problem, tests, [CaseResult(str(n), row[1], **row[2]) for n, row in enumerate(rows)]


def test_without_groups_the_score_is_the_share_of_tests_passed():
    rows = [case(""), case("", "WA"), case("", "SKIP"), case("", fraction=0.5)]
    assert score(*arguments(rows)) == (37.5, 100, ())


def test_judge_error_is_no_score_rather_than_zero():
    assert score(*arguments([case(""), case("", "JE")]))[:2] == (None, 100)
    assert score(*arguments([case("a", "JE")], [Group("a", 5)]))[:2] == (None, 5)


def test_submission_that_never_ran_scores_zero():
    problem, tests, _ = arguments([case("a")], [Group("a", 5)])
    assert score(problem, tests, [])[:2] == (0, 5)


def test_a_failing_test_costs_every_group_that_it_is_in():
    rows = [case("small mid all"), case("mid all", "TLE"), case("all")]
    points, most, groups = score(*arguments(rows, [Group("small", 20), Group("mid", 30), Group("all", 50)]))
    assert (points, most) == (20, 100)
    assert [(group.verdict, group.score) for group in groups] == [("AC", 20), ("TLE", 0), ("TLE", 0)]


def test_dependencies_are_transitive():
    groups = [Group("a", 1), Group("b", 2, needs=("a",)), Group("c", 4, needs=("b",)), Group("d", 8)]
    points, _, results = score(*arguments([case("a", "WA"), case("b"), case("c"), case("d")], groups))
    assert points == 8
    assert [group.verdict for group in results] == ["WA", "SKIP", "SKIP", "AC"]


@pytest.mark.parametrize(
    ("aggregation", "rows", "expected"),
    [
        (SUM, [case("a"), case("a"), case("a")], 100),
        (SUM, [case("a"), case("a", "WA"), case("a", fraction=0.5), case("a", score=5)], 42.5),
        (MIN, [case("a", fraction=0.25), case("a", score=70)], 25),
        (MIN, [case("a"), case("a", "RTE")], 0),
    ],
)
def test_group_aggregates_its_tests(aggregation, rows, expected):
    assert score(*arguments(rows, [Group("a", 100, aggregation)]))[0] == expected


def test_unbounded_package_adds_the_validators_scores_and_samples_score_nothing():
    rows = [case("sample", score=1000), case("secret", score=7), case("secret", score=2.5)]
    assert score(*arguments(rows, scoring=Scoring(Group("secret", None, SUM)))) == (9.5, None, ())


def test_secret_can_depend_on_the_samples():
    scoring = Scoring(Group("secret", 100, SUM, ("sample",)))
    assert score(*arguments([case("sample", "WA"), case("secret")], scoring=scoring))[0] == 0


@pytest.mark.parametrize(("aggregation", "expected"), [(SUM, 50), (MIN, 20), (Aggregation.PASS_FAIL, 0)])
def test_secret_aggregates_its_groups(aggregation, expected):
    rows = [case("secret a"), case("secret b"), case("secret b", "WA")]
    groups = [Group("a", 30), Group("b", 40, SUM)]
    assert score(*arguments(rows, groups, Scoring(Group("secret", 70, aggregation))))[0] == expected


@pytest.mark.parametrize(
    ("total", "scores", "fault"),
    [
        (Group("secret", 10, SUM), {"score": 6}, "gave 6 points for a test that is worth 5"),
        (Group("secret", None, SUM), {"fraction": 1}, "wrote no score.txt"),
        (Group("secret", 10), {"fraction": 1}, "is pass-fail"),
    ],
)
def test_impossible_score_is_a_judge_error(total, scores, fault):
    rows = [case("secret", **scores), case("secret", "WA"), case("sample", score=99)]
    cases = vet_scores(*arguments(rows, scoring=Scoring(total)))
    assert [each.verdict for each in cases] == ["JE", "WA", "AC"]
    assert fault in cases[0].message


@pytest.mark.parametrize(
    ("grader", "verdict", "points"),
    [
        (Grader(), "WA", 1),
        (Grader(stop_on_reject=False), "RTE", 2),
        (Grader(stop_on_reject=False, verdict_mode="first_error", reject_score=-1), "WA", 0),
        (Grader(stop_on_reject=False, verdict_mode="always_accept", score_mode="avg"), "AC", 0.5),
        (Grader(accept_if_any_accepted=True, score_mode="max", accept_score=9), "AC", 9),
        (Grader(score_mode="min", accept_score=9), "WA", 0),
    ],
)
def test_legacy_grader_follows_its_flags(grader, verdict, points):
    cases = [CaseResult(f"secret/{n}", Verdict(each)) for n, each in enumerate("AC WA RTE AC".split())]
    result = grade_folders({"secret": grader}, cases)["secret"]
    assert (result.verdict, result.score) == (verdict, points)


@pytest.mark.parametrize(("ignore_sample", "expected"), [(True, 8), (False, 0)])
def test_legacy_groups_nest_and_a_rejected_submission_scores_zero(ignore_sample, expected):
    graders = {
        "": Grader(ignore_sample=ignore_sample, stop_on_reject=False),
        "secret": Grader(accept_if_any_accepted=True, stop_on_reject=False),
        "secret/a": Grader(score_mode="min"),
    }
    cases = [
        CaseResult("sample/1", Verdict.WA),
        CaseResult("secret/a/x/1", Verdict.AC, score=3),
        CaseResult("secret/a/x/2", Verdict.AC, score=5),
        CaseResult("secret/a/y", Verdict.AC, score=9),
        CaseResult("secret/b/1", Verdict.TLE),
    ]
    problem, _, _ = arguments([], [Group("secret/a", 10)], Scoring(Group("secret", 20), graders))
    points, most, groups = score(problem, [], cases)
    assert (points, most, groups[0].score, groups[0].max_score) == (expected, 20, 8, 10)
