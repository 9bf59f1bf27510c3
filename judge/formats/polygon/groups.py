"""How a Polygon package's tests add up to a score."""

from collections.abc import Collection

from judge.files.xml import Element
from judge.formats.polygon.package import Package
from judge.model.errors import ProblemError
from judge.model.groups import Aggregation, Group

UNGROUPED = "tests"  # the group of the tests that have points, and no group
_POLICIES = {"complete-group": Aggregation.MIN, "each-test": Aggregation.SUM}


def points_of(element: Element) -> float:
    return element["points"].number() if element.get("points") else 0


def read_groups(package: Package, tests: list[Element]) -> tuple[Group, ...]:
    """None where nothing has points. Each comes after those that it needs."""
    declared = {element["name"].text(): element for element in package.testset.all("groups/group")}
    if not any(map(points_of, [*tests, *declared.values()])):
        return ()
    points: dict[str, list[float]] = {}
    for test in tests:
        points.setdefault(test.get("group") or UNGROUPED, []).append(points_of(test))
    waiting = [_group(name, own, declared.get(name), points) for name, own in points.items()]
    ordered: dict[str, Group] = {}
    while waiting:
        ready = next((group for group in waiting if ordered.keys() >= set(group.needs)), None)
        if ready is None:
            message = f"these groups depend on each other: {', '.join(group.name for group in waiting)}"
            raise ProblemError(message, declared[waiting[0].name].location)
        ordered[ready.name] = ready
        waiting.remove(ready)
    return tuple(ordered.values())


def _group(name: str, points: list[float], element: Element | None, with_tests: Collection[str]) -> Group:
    if element is None:
        return Group(name, sum(points), Aggregation.SUM, test_points=_if_uneven(points))
    named = (each["group"].text() for each in element.all("dependencies/dependency"))
    needs = tuple(needed for needed in named if needed in with_tests)
    policy = element["points-policy"].choice(_POLICIES, "points policy")
    test_points = _if_uneven(points) if _POLICIES[policy] is Aggregation.SUM else ()
    return Group(name, sum(points) or points_of(element), _POLICIES[policy], needs, test_points=test_points)


def _if_uneven(points: list[float]) -> tuple[float, ...]:
    return tuple(points) if len(set(points)) > 1 else ()
