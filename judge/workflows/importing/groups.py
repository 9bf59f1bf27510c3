"""Groups of our own that score as a package does."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from judge.judging.scoring import score
from judge.model.cases import CaseResult
from judge.model.groups import Aggregation, Grader, Group
from judge.model.problem import Problem, Test
from judge.model.verdict import Verdict
from judge.workflows.importing.draft import Draft

_SAMPLES = "sample"
_MAX_SINGLE_FAILURES, _RANDOM_TRIALS = 200, 40
_SCORE_SLACK = 1e-4


@dataclass(frozen=True, slots=True)
class PlannedGroup:
    group: Group
    members: tuple[str, ...]  # tests, by their names in the package
    has_folder: bool = True  # otherwise problem.yaml lists its tests


def plan_groups(draft: Draft) -> list[PlannedGroup]:
    """Returns none for a package without points. Raises if no groups would give the package's scores."""
    package = draft.package
    if not (package.groups or package.package_scoring):
        return []
    for plan in _plans(package):
        if all(each.group.points is not None for each in plan) and _scores_alike(package, plan):
            return _with_own_names(plan)
    raise draft.refusal("`groups` cannot add up its scores in the same way")


def group_keys(planned: PlannedGroup, tests: Sequence[str]) -> dict[str, Any]:
    """Returns its entry in problem.yaml. `tests` are its members, by their new names."""
    group = planned.group
    points = round(group.points or 0, 9)
    keys: dict[str, Any] = {"name": group.name, "points": int(points) if points % 1 == 0 else points}
    if group.aggregation is not Aggregation.PASS_FAIL:
        keys["scoring"] = group.aggregation.value
    if group.needs:
        keys["needs"] = list(group.needs)
    if not (planned.has_folder and any(name.startswith("tests/") for name in tests)):
        keys["tests"] = list(tests)
    return keys


def _members(package: Problem, name: str) -> tuple[str, ...]:
    return tuple(
        test.name for test in package.tests if name in test.groups or test.name.startswith(f"{name}/")
    )


def _plans(package: Problem) -> Iterator[list[PlannedGroup]]:
    """Yields the plainest first. Whether one scores as the package does is then found by trial."""
    scoring = package.package_scoring
    if scoring is None:
        yield _split_by_points(package)
        return
    groups = package.groups or (scoring.total,)
    if scoring.graders:
        groups = tuple(_as_graded(package, group, scoring.graders[group.name]) for group in groups)
    plan = [PlannedGroup(group, _members(package, group.name)) for group in groups]
    plan = [each for each in plan if each.members]
    samples = PlannedGroup(Group(_SAMPLES, 0), _members(package, _SAMPLES), has_folder=False)
    first = [samples] if samples.members else []
    known = {each.group.name for each in (*first, *plan)}
    plan = [_needing(each, [name for name in each.group.needs if name in known]) for each in plan]
    yield first + plan if any(_SAMPLES in each.group.needs for each in plan) else plan
    if first:
        yield first + [_needing(each, [_SAMPLES, *each.group.needs]) for each in plan]
    whole = Group("all", scoring.total.points)
    for members in (_members(package, "secret"), tuple(test.name for test in package.tests)):
        yield [PlannedGroup(whole, members)]


def _needing(planned: PlannedGroup, needs: Sequence[str]) -> PlannedGroup:
    return replace(planned, group=replace(planned.group, needs=tuple(dict.fromkeys(needs))))


def _as_graded(package: Problem, group: Group, grader: Grader) -> Group:
    if grader.score_mode in ("sum", "avg"):
        return replace(group, aggregation=Aggregation.SUM)
    has_checker = package.checker.programs or package.checker.interactor  # which may give part of the points
    return replace(group, aggregation=Aggregation.MIN if has_checker else Aggregation.PASS_FAIL)


def _split_by_points(package: Problem) -> list[PlannedGroup]:
    """The tests of one of our groups are worth the same, so a group whose tests differ becomes several."""
    parts: dict[str, list[PlannedGroup]] = {}
    for group in package.groups:
        members = tuple(test.name for test in package.tests if group.name in test.groups)
        needs = tuple(part.group.name for name in group.needs for part in parts[name])
        plain = replace(group, needs=needs, test_points=())
        parts[group.name] = [] if group.test_points else [PlannedGroup(plain, members)]
        for worth in dict.fromkeys(group.test_points):
            own = tuple(name for name, each in zip(members, group.test_points, strict=True) if each == worth)
            part = replace(plain, name=f"{group.name} at {worth:g}", points=worth * len(own))
            parts[group.name].append(PlannedGroup(part, own, has_folder=False))
    return [part for own in parts.values() for part in own]


def _scores_alike(package: Problem, plan: Sequence[PlannedGroup]) -> bool:
    theirs = [Test(test.name, "", "", 0, groups=test.groups) for test in package.tests]
    homes: dict[str, list[str]] = {test.name: [] for test in theirs}
    for each in plan:
        for name in each.members:
            homes[name].append(each.group.name)
    ours = [replace(test, groups=tuple(homes[test.name])) for test in theirs]
    native = replace(package, groups=tuple(each.group for each in plan), package_scoring=None)
    for failed in _failures([test.name for test in theirs], plan):
        cases = [CaseResult(test.name, Verdict.WA if test.name in failed else Verdict.AC) for test in theirs]
        (expected, expected_most, _), (got, most, _) = (
            score(package, theirs, cases),
            score(native, ours, cases),
        )
        pairs = ((expected, got), (expected_most, most))
        if any(one is None or other is None or abs(one - other) > _SCORE_SLACK for one, other in pairs):
            return False
    return True


def _failures(names: Sequence[str], plan: Sequence[PlannedGroup]) -> Iterator[set[str]]:
    """Yields sets of tests that a program might fail."""
    yield from (set(), set(names))
    for each in plan:
        yield from (set(each.members), set(each.members[:1]), set(each.members[-1:]))
        yield set(names) - set(each.members)
    yield from ({name} for name in names[:: 1 + len(names) // _MAX_SINGLE_FAILURES])
    chance = random.Random(0)
    for _ in range(_RANDOM_TRIALS):
        yield set(chance.sample(names, chance.randint(1, min(len(names), 5))))


def _with_own_names(plan: Sequence[PlannedGroup]) -> list[PlannedGroup]:
    """A group's name is a folder's name too."""
    names: dict[str, str] = {}
    for each in plan:
        name = re.sub(r"[^\w .+-]|^\W", "_", each.group.name.removeprefix("secret/"))[:50]
        names[each.group.name] = f"{name}-{len(names) + 1}" if name in names.values() else name
    return [
        replace(
            each,
            group=replace(
                each.group, name=names[each.group.name], needs=tuple(names[one] for one in each.group.needs)
            ),
        )
        for each in plan
    ]
