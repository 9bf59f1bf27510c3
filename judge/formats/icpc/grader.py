"""The default grader of the legacy package format."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from judge.model.cases import CaseResult
from judge.model.groups import Grader
from judge.model.results import GroupResult
from judge.model.verdict import Verdict

_WORST_FIRST = [Verdict(name) for name in "JE CE RTE MLE TLE OLE WA SKIP AC".split()]


def grade_folders(graders: Mapping[str, Grader], cases: Sequence[CaseResult]) -> dict[str, GroupResult]:
    """The legacy format's result for each folder. The cases' names say which folders they are in."""
    children: dict[str, dict[str, CaseResult | None]] = defaultdict(dict)
    for case in cases:
        name = case.name
        children[name.rpartition("/")[0]][name] = case
        while name := name.rpartition("/")[0]:
            children[name.rpartition("/")[0]].setdefault(name + "/", None)
    results = {name: GroupResult(name, Verdict.SKIP, 0, None) for name in graders}

    def grade(folder: str) -> tuple[Verdict, float]:
        grader = graders.get(folder, Grader())
        parts = [
            grade(name[:-1]) if case is None else (case.verdict, _legacy_points(grader, case))
            for name, case in children[folder].items()
        ]
        verdict, points = _combine(grader, parts)
        results[folder] = GroupResult(folder, verdict, points, None)
        return verdict, points

    grade("")
    return results


def _legacy_points(grader: Grader, case: CaseResult) -> float:
    if case.score is not None:
        return case.score
    return grader.accept_score * case.share if case.verdict is Verdict.AC else grader.reject_score


def _combine(grader: Grader, parts: list[tuple[Verdict, float]]) -> tuple[Verdict, float]:
    if grader.ignore_sample:
        parts = parts[-1:]
    if not parts:
        return Verdict.SKIP, 0
    rejected = [index for index, (verdict, _) in enumerate(parts) if verdict is not Verdict.AC]
    if rejected and grader.stop_on_reject:
        parts = parts[: rejected[0] + 1]
    verdicts, scores = [part[0] for part in parts], [part[1] for part in parts]
    totals = {"sum": sum(scores), "avg": sum(scores) / len(scores), "min": min(scores), "max": max(scores)}
    forgiven = grader.accept_if_any_accepted and Verdict.AC in verdicts
    if not rejected or forgiven or grader.verdict_mode == "always_accept":
        verdict = Verdict.AC
    elif grader.verdict_mode == "first_error":
        verdict = verdicts[rejected[0]]
    else:
        verdict = min(verdicts, key=_WORST_FIRST.index)
    return verdict, totals[grader.score_mode]
