"""A scoring package's groups, by the legacy rules or those of 2025-09."""

import math
from dataclasses import dataclass

from judge.files.yaml import Node
from judge.formats.icpc.data import GRADER_KEYS, Folder
from judge.formats.icpc.grader import grade_folders
from judge.formats.icpc.package import Package, mapping, words
from judge.model.cases import CaseResult
from judge.model.errors import Location, ProblemError, suggestion
from judge.model.groups import Aggregation, Grader, Group, Scoring
from judge.model.verdict import Verdict

_SCORE_MODES = ("sum", "avg", "min", "max")
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_GRADER_FLAGS = (*_SCORE_MODES, *_VERDICT_MODES, "ignore_sample", "accept_if_any_accepted")
# Early drafts of 2023-07 kept these under `scoring`.
_DRAFT_NAMES = {"score": "max_score", "aggregation": "score_aggregation", "require-pass": "require_pass"}


@dataclass(frozen=True, slots=True)
class Marking:
    scoring: Scoring | None = None
    groups: tuple[Group, ...] = ()
    best_score: float | None = None  # what a partially accepted submission must not reach


def read_marking(package: Package, data: Folder) -> Marking:
    if "scoring" not in package.kinds:
        if any("grader_flags" in folder.settings for folder in data.walk()):
            package.note("grader_flags are ignored, as the problem is not a scoring one")
        return Marking()
    secret = next((folder for folder in data.folders if folder.name == "secret"), Folder("secret", None, {}))
    if package.legacy or any(GRADER_KEYS & folder.settings.keys() for folder in data.walk()):
        return _legacy_marking(package, data, secret)
    return _modern_marking(package, secret)


def _legacy_marking(package: Package, data: Folder, secret: Folder) -> Marking:
    grading = mapping(package.metadata.get("grading") or package.metadata.get("scoring"))
    # The oldest packages give the scores in problem.yaml.
    common = {key: grading[key] for key in ("accept_score", "reject_score", "range") if key in grading}
    graders = {folder.name: _grader(package, folder, folder.settings | common) for folder in data.walk()}
    perfect = grade_folders(graders, [CaseResult(test.name, Verdict.AC) for test in data.tests])

    def most(folder: Folder) -> float | None:
        high = _range((folder.settings | common).get("range"))[1]
        if "score" not in package.validation:
            return min(high, perfect[folder.name].score)
        return high if math.isfinite(high) else None

    best = most(data)  # None where unbounded: then no score is the best
    if "objective" in grading and grading["objective"].choice(("min", "max"), "objective") == "min":
        package.doubt("a lower score is better here, but reports and gradebooks treat a higher one as better")
        best = _range((data.settings | common).get("range"))[0]
    groups = tuple(Group(folder.name, most(folder)) for folder in secret.folders if folder.tests)
    return Marking(Scoring(Group("secret", most(data)), graders), groups, best)


def _range(node: Node | None) -> tuple[float, float]:
    if node is None:
        return -math.inf, math.inf
    try:
        low, high = map(float, words(node))
    except ValueError:
        raise node.error('a range is two numbers, such as "0 100"') from None
    return low, high


def _grader(package: Package, folder: Folder, settings: dict[str, Node]) -> Grader:
    flags = words(settings.get("grader_flags"))
    if "grading" in settings and settings["grading"].choice(("default", "custom"), "grading") == "custom":
        package.doubt("custom graders are not supported, so the default one scores", f"data/{folder.name}")
    elif unknown := [flag for flag in flags if flag not in _GRADER_FLAGS]:
        hint = suggestion(unknown[0], _GRADER_FLAGS)
        raise settings["grader_flags"].error(f'the default grader has no flag "{unknown[0]}"', hint)
    on_reject = (
        settings["on_reject"].choice(("break", "continue"), "policy") if "on_reject" in settings else ""
    )
    return Grader(
        score_mode=next((flag for flag in reversed(flags) if flag in _SCORE_MODES), "sum"),
        verdict_mode=next((flag for flag in reversed(flags) if flag in _VERDICT_MODES), "worst_error"),
        accept_if_any_accepted="accept_if_any_accepted" in flags,
        ignore_sample="ignore_sample" in flags and not folder.name,
        stop_on_reject=on_reject != "continue",
        accept_score=settings["accept_score"].number() if "accept_score" in settings else 1,
        reject_score=settings["reject_score"].number() if "reject_score" in settings else 0,
    )


def _modern_marking(package: Package, secret: Folder) -> Marking:
    total = _group(secret, Group("secret", 100, Aggregation.SUM), ["sample"])
    groups: list[Group] = []
    for folder in (folder for folder in secret.folders if folder.own is not None):
        group = _group(folder, Group(folder.name, None), ["sample", *(group.name for group in groups)])
        where = Location(str(package.root / "data" / folder.name))
        if group.points is None and (total.points is not None or group.aggregation is Aggregation.PASS_FAIL):
            raise ProblemError("this group needs a max_score", where, "Add it to its test_group.yaml.")
        if not folder.tests:
            package.note("groups without tests score nothing", f"data/{folder.name}")
        if any(inner.own for inner in folder.walk()[1:]):
            package.note("groups inside a group are scored as part of it", f"data/{folder.name}")
        groups.append(group)
    grouped = tuple(f"{group.name}/" for group in groups)
    if groups and (stray := [test for test in secret.tests if not test.name.startswith(grouped)]):
        hint = "data/secret holds either groups or tests. Move it into a folder that has a test_group.yaml."
        raise ProblemError("this test is in no group", Location(str(stray[0].input)), hint)
    return Marking(Scoring(total), tuple(groups), total.points)


def _group(folder: Folder, default: Group, earlier: list[str]) -> Group:
    own = dict(folder.own or {})
    own |= {_DRAFT_NAMES.get(key, key): node for key, node in mapping(own.get("scoring")).items()}
    points, aggregation = default.points, default.aggregation
    if node := own.get("max_score"):
        points = None if node.text() == "unbounded" else node.number()
        if points is not None and points < 0:
            raise node.error("max_score cannot be negative")
    if node := own.get("score_aggregation"):
        aggregation = Aggregation(node.choice(list(Aggregation), "aggregation"))
    needs = own["require_pass"].items() if "require_pass" in own else []
    return Group(
        folder.name, points, aggregation, tuple(need.choice(earlier, "earlier group") for need in needs)
    )
