"""From the results of single tests to a submission's score."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from judge.formats.icpc.grader import grade_folders
from judge.model.cases import CaseResult
from judge.model.exercise import ScoreRule
from judge.model.groups import Aggregation, Group
from judge.model.problem import InputKind, Problem, Suite, Test
from judge.model.results import GroupResult, SubmissionResult
from judge.model.units import show_score
from judge.model.verdict import Verdict

FULL_MARKS = 100.0
# Generated tests are rich in corners and in large inputs, so one slip there could cost half the mark.
_MOST_POINTS = {InputKind.CORNER: 10.0, InputKind.LARGE: 15.0}
# Each of the first failures on ordinary inputs costs this share of the mark. One alone may be a corner case.
_ORDINARY_FAILURE_COST, _COSTLY_FAILURES = 0.1, 2


def score(
    problem: Problem, tests: Sequence[Test], cases: Sequence[CaseResult]
) -> tuple[float | None, float | None, tuple[GroupResult, ...]]:
    """What the tests add up to (None after a judge error), the most (None if unbounded), and each group."""
    cases = [*cases, *(CaseResult(test.name, Verdict.SKIP) for test in tests[len(cases) :])]
    scoring = problem.package_scoring
    if scoring and scoring.graders:
        graded = grade_folders(scoring.graders, cases)
        groups = [replace(graded[group.name], max_score=group.points) for group in problem.groups]
        points = graded[""].score if graded[""].verdict is Verdict.AC else 0
        most = scoring.total.points
    elif scoring or problem.groups:
        points, most, groups = _score_groups(_with_weights(problem, tests), _members(tests, cases))
    elif _is_marked_by_kinds(problem, tests):
        groups = _score_kinds(tests, cases)
        points, most = sum(group.score for group in groups), FULL_MARKS
    else:
        earned = sum(test.weight * case.share for test, case in zip(tests, cases, strict=False))
        points, most, groups = FULL_MARKS * earned / (sum(test.weight for test in tests) or 1), FULL_MARKS, []
    broken = any(case.verdict is Verdict.JE for case in cases)
    rounded = tuple(replace(group, score=_rounded(group.score)) for group in groups)
    return None if broken else _rounded(points), most, rounded


def _with_weights(problem: Problem, tests: Sequence[Test]) -> Problem:
    """A group that adds up its tests shares its points among them by their weights."""
    if all(test.weight == 1 for test in tests):
        return problem
    groups = []
    for group in problem.groups:
        weights = [test.weight for test in tests if group.name in test.groups]
        if group.aggregation is Aggregation.SUM and group.points and any(weights):
            group = replace(
                group, test_points=tuple(group.points * weight / sum(weights) for weight in weights)
            )
        groups.append(group)
    return replace(problem, groups=tuple(groups))


def _is_marked_by_kinds(problem: Problem, tests: Sequence[Test]) -> bool:
    return problem.may_mark_by_kinds and bool(tests) and all(test.kind for test in tests)


def _points_of_kinds(tests: Sequence[Test]) -> dict[InputKind, float]:
    """Each kind has its share of the tests, up to a limit. What is left goes to the ordinary inputs."""
    total = sum(test.weight for test in tests) or 1
    points = {}
    for kind in InputKind:
        if weight := sum(test.weight for test in tests if test.kind is kind):
            points[kind] = FULL_MARKS * weight / total
    if InputKind.ORDINARY in points:
        for kind in points.keys() & _MOST_POINTS.keys():
            whole = math.floor(points[kind]) or points[kind]
            points[kind] = min(_MOST_POINTS[kind], whole)
        others = sum(own for kind, own in points.items() if kind is not InputKind.ORDINARY)
        points[InputKind.ORDINARY] = FULL_MARKS - others
    return points


def _score_kinds(tests: Sequence[Test], cases: Sequence[CaseResult]) -> list[GroupResult]:
    results = []
    for kind, most in _points_of_kinds(tests).items():
        own = [(test.weight, case) for test, case in zip(tests, cases, strict=False) if test.kind is kind]
        share = sum(weight * case.share for weight, case in own) / sum(weight for weight, _ in own)
        verdict = _verdict([case for _, case in own])
        results.append(GroupResult(kind.capitalize(), verdict, most * share, _rounded(most)))
    return results


def with_score_rule(result: SubmissionResult, suite: Suite, constant_points: float) -> SubmissionResult:
    """`result` has the points that its tests add up to. Full marks stay full under every rule."""
    points, most, rule = result.score, result.max_score, suite.problem.scoring
    is_by_kinds = _is_marked_by_kinds(suite.problem, suite.tests)
    if is_by_kinds and (result.verdict is Verdict.CE or points in (None, most)):
        return replace(result, groups=())  # there is no partial mark to explain
    if rule is ScoreRule.SHARE or not points or not most:
        return result
    if rule is ScoreRule.PASS_FAIL:
        if points >= most and all(case.verdict is Verdict.AC for case in result.cases):
            return result
        return replace(
            result, score=0.0, score_note="This exercise scores only if every test passes in full."
        )
    if points >= most or not (constant_points or is_by_kinds):
        return result
    earned = most * (points - constant_points) / (most - constant_points) if points > constant_points else 0
    notes = [f"The tests that passed are worth {show_score(points, most)}."]
    if constant_points:
        notes.append(
            f"A program that ignores its input would get {show_score(constant_points)} that way, "
            "so only what lies beyond that counts."
        )
    if is_by_kinds:
        notes.insert(0, _passed_by_kind(suite.tests, result.cases))
        if earned and (cost := _cost_of_ordinary_failures(suite.tests, result.cases)):
            notes.append(
                f"It fails an ordinary input, or most large ones. Each of the first {_COSTLY_FAILURES} "
                f"such failures costs {_ORDINARY_FAILURE_COST:.0%} of the mark, "
                f"so it keeps {show_score(100 * (1 - cost))}% "
                f"of {show_score(earned)}."
            )
            earned *= 1 - cost
    return replace(result, score=_rounded(earned), score_note=" ".join(notes))


def _passed_by_kind(tests: Sequence[Test], cases: Sequence[CaseResult]) -> str:
    counts = Counter(test.kind for test in tests)
    passed = Counter(
        test.kind for test, case in zip(tests, cases, strict=False) if case.verdict is Verdict.AC
    )
    facts = [f"{passed[kind]} of {counts[kind]} {kind}" for kind in InputKind if counts[kind]]
    return f"Passed: {', '.join(facts)}."


def _cost_of_ordinary_failures(tests: Sequence[Test], cases: Sequence[CaseResult]) -> float:
    """Returns a share of the mark. A count of tests says little: a wrong program is often right by chance."""
    pairs = list(zip(tests, cases, strict=False))
    missed = sum(1 - case.share for test, case in pairs if test.kind is InputKind.ORDINARY)
    large = [case for test, case in pairs if test.kind is InputKind.LARGE]
    wrong = [case for case in large if case.verdict in (Verdict.WA, Verdict.RTE)]
    if 2 * len(wrong) > len(large):  # then the size is not what is unusual
        missed += len(wrong)
    return _ORDINARY_FAILURE_COST * min(missed, _COSTLY_FAILURES)


def vet_scores(problem: Problem, tests: Sequence[Test], cases: Sequence[CaseResult]) -> list[CaseResult]:
    """The cases, with JE where an output validator gave a score that the package's scoring rules out."""
    if not problem.package_scoring or problem.package_scoring.graders:
        return list(cases)
    members = _members(tests, cases)
    faults = {
        case.name: _score_fault(group, case, len(members[group.name]))
        for group in problem.groups or (problem.package_scoring.total,)
        for case in members[group.name]
        if case.verdict is Verdict.AC
    }
    return [
        replace(case, verdict=Verdict.JE, message=f"the output validator {fault}")
        if (fault := faults.get(case.name))
        else case
        for case in cases
    ]


def _score_fault(group: Group, case: CaseResult, count: int) -> str:
    if group.aggregation is Aggregation.PASS_FAIL:
        scored = case.score is not None or case.fraction is not None
        return f"gave a score, but {group.name} is pass-fail" if scored else ""
    most = _case_points(group, count)
    if most is None:
        return f"wrote no score.txt, but {group.name} is unbounded" if case.score is None else ""
    if case.score is not None and not 0 <= _rounded(case.score) <= _rounded(most):
        return f"gave {case.score:g} points for a test that is worth {most:g}"
    return ""


def _rounded(points: float) -> float:
    return round(float(points), 6)  # so that thirds add up to a whole


def _members(tests: Sequence[Test], cases: Sequence[CaseResult]) -> Mapping[str, list[CaseResult]]:
    members = defaultdict(list)
    for test, case in zip(tests, cases, strict=False):
        for name in test.groups:
            members[name].append(case)
    return members


def _verdict(cases: Sequence[CaseResult]) -> Verdict:
    unfinished = any(case.verdict is Verdict.SKIP for case in cases)
    failures = (case.verdict for case in cases if case.verdict.failed)
    return next(failures, Verdict.SKIP if unfinished else Verdict.AC)


def _case_points(group: Group, count: int) -> float | None:
    if group.points is not None and group.aggregation is Aggregation.SUM:
        return group.points / max(count, 1)
    return group.points


def _group_points(group: Group, cases: Sequence[CaseResult]) -> float:
    if group.aggregation is Aggregation.PASS_FAIL and _verdict(cases) is not Verdict.AC:
        return 0
    if group.test_points:
        return sum(points * case.share for points, case in zip(group.test_points, cases, strict=False))
    most = _case_points(group, len(cases))
    scores = [
        min(case.score, math.inf if most is None else most)
        if case.score is not None and case.fraction is None and case.verdict is Verdict.AC
        else case.share * (most or 0)
        for case in cases
    ]
    return sum(scores) if group.aggregation is Aggregation.SUM else min(scores, default=0)


def _score_groups(
    problem: Problem, members: Mapping[str, list[CaseResult]]
) -> tuple[float, float | None, list[GroupResult]]:
    results: dict[str, GroupResult] = {}

    def unmet_needs(group: Group) -> tuple[str, ...]:
        verdicts = {n: results[n].verdict if n in results else _verdict(members[n]) for n in group.needs}
        return tuple(name for name, verdict in verdicts.items() if verdict is not Verdict.AC)

    for group in problem.groups:
        verdict, points = _verdict(members[group.name]), _group_points(group, members[group.name])
        if unmet := unmet_needs(group):
            verdict, points = verdict if verdict.failed else Verdict.SKIP, 0
        results[group.name] = GroupResult(group.name, verdict, points, group.points, unmet)

    groups = list(results.values())
    scores = [group.score for group in groups]
    if problem.package_scoring is None:
        bounded = all(group.max_score is not None for group in groups)
        return sum(scores), sum(group.max_score or 0 for group in groups) if bounded else None, groups
    total = problem.package_scoring.total
    if unmet_needs(total):
        points = 0
    elif not groups or total.aggregation is Aggregation.PASS_FAIL:
        points = _group_points(total, members[total.name])
    else:
        points = sum(scores) if total.aggregation is Aggregation.SUM else min(scores)
    return points, total.points, groups
