"""Why a mark is what it is, for the teacher: on the page of `grade`, and on the site."""

from collections import Counter

from judge.model.results import GroupResult, Mark, Status, SubmissionResult
from judge.model.units import counted, show_score
from judge.model.verdict import Verdict

_GROUPS_NAMED = 6


def explain_mark(mark: Mark, submission: SubmissionResult | None) -> list[str]:
    """Returns sentences that lead from the tests to the points, before lateness and the teacher's changes."""
    if submission is None or submission.score is None or mark.status is not Status.GRADED:
        return []
    if submission.verdict is Verdict.CE:
        return ["It does not compile, so it scores nothing."]
    if submission.verdict is Verdict.AC and submission.score == submission.max_score:
        return []
    sentences = [_tests(submission), _groups(submission), submission.score_note]
    if not submission.score:
        return list(filter(None, sentences))
    given = f"The tests give {show_score(submission.score, submission.max_score)}"
    if submission.max_score and mark.max_points is not None and mark.max_points != submission.max_score:
        points = submission.score * mark.max_points / submission.max_score
        given += f", which is {show_score(points)} of {show_score(mark.max_points)} points"
    return [*filter(None, sentences), f"{given}."]


def _tests(submission: SubmissionResult) -> str:
    verdicts = Counter(case.verdict for case in submission.cases)
    passed = f"{verdicts.pop(Verdict.AC, 0)} of {counted(len(submission.cases), 'test')} passed"
    if partial := sum(case.is_partial for case in submission.cases):
        passed += f" ({partial} for only part of the points)"
    unrun = verdicts.pop(Verdict.SKIP, 0)
    others = [f"{verdict.label.lower()} on {count}" for verdict, count in verdicts.items()]
    others += [f"{unrun} not run"] if unrun else []
    return ", ".join((passed, *others)) + "."


def _groups(submission: SubmissionResult) -> str:
    """Names those that lost points."""
    short = [group for group in submission.groups if group.score < (group.max_score or 0)]
    named = [
        f"{group.name} {show_score(group.score, group.max_score)}{_cause(submission, group)}"
        for group in short[:_GROUPS_NAMED]
    ]
    named += [f"and {len(short) - _GROUPS_NAMED} more"] if short[_GROUPS_NAMED:] else []
    heading = "" if all(group.is_kind_of_test for group in short) else "Groups: "
    return f"{heading}{'; '.join(named)}." if named else ""


def _cause(submission: SubmissionResult, group: GroupResult) -> str:
    if group.unmet_needs:
        return f", since it needs {' and '.join(group.unmet_needs)}"
    if group.verdict is Verdict.SKIP and all(case.verdict is not Verdict.SKIP for case in submission.cases):
        return ", since it needs tests outside it"
    return ", not run" if group.verdict is Verdict.SKIP else ""
