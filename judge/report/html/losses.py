"""How many points a student lost and why, for the top of their page."""

from collections import Counter
from collections.abc import Iterator, Sequence

from judge.model.results import Mark, Status, StudentResult, SubmissionResult
from judge.model.units import counted, show_score
from judge.model.verdict import Verdict

_FAILURES = {
    Verdict.WA: "got a wrong answer",
    Verdict.TLE: "ran out of time",
    Verdict.MLE: "ran out of memory",
    Verdict.OLE: "printed too much",
    Verdict.RTE: "ended in a run-time error",
    Verdict.SKIP: "did not run, and count as failed",
}


def losses(row: StudentResult, parts: Sequence[tuple[str, Mark, SubmissionResult | None]]) -> str:
    """Empty where nothing was lost. `parts` has each problem's title, mark and result."""
    if row.status is not Status.GRADED or row.score is None or row.score >= (row.max_score or 0):
        return ""
    assert row.max_score is not None
    lines = [f"You lost {show_score(row.max_score - row.score)} of {show_score(row.max_score)} points."]
    for title, mark, submission in parts:
        if reasons := "; ".join(_reasons(mark, submission)):
            lines.append(f"{title}: {reasons}." if len(parts) > 1 else f"{reasons[0].upper()}{reasons[1:]}.")
    for change in row.score_changes:
        if change.before is not None and change.after < change.before:
            lines.append(f"{change.reason.rstrip('.')}: {show_score(change.before - change.after)} fewer.")
    return "\n".join(lines)


def _reasons(mark: Mark, submission: SubmissionResult | None) -> Iterator[str]:
    if mark.status is Status.MISSING:
        yield "no file was found for it"
    elif submission and submission.verdict is Verdict.CE:
        yield "the program does not compile"
    elif submission:
        verdicts = Counter(case.verdict for case in submission.cases)
        for verdict, what in _FAILURES.items():
            if verdicts[verdict]:
                yield f"{verdicts[verdict]} of {counted(len(submission.cases), 'test')} {what}"
        if partial := sum(case.verdict is Verdict.AC and case.share < 1 for case in submission.cases):
            yield f"{counted(partial, 'answer')} earned only part of the points"
