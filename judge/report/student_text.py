"""What a student is told, as plain text: on Gradescope, in a file for Canvas, and atop their page."""

from collections import Counter
from collections.abc import Iterator

from judge.files.text import printable
from judge.model.cases import CaseResult, Evidence, HiddenCase
from judge.model.results import Feedback, ProblemFeedback, Status, StudentResult, StudentView
from judge.model.units import counted, show_bytes, show_ms, show_score
from judge.model.verdict import Verdict
from judge.report.text import (
    Section,
    as_text,
    evidence_sections,
    finding_text,
    growth_text,
    other_failure_title,
)

_MAX_LINES, _MAX_COLUMNS = 100, 1000  # the student has no other copy of the input
_FAILURES = {
    Verdict.WA: "got a wrong answer",
    Verdict.TLE: "ran out of time",
    Verdict.MLE: "ran out of memory",
    Verdict.OLE: "printed too much",
    Verdict.RTE: "ended in a run-time error",
    Verdict.SKIP: "did not run, and count as failed",
}


def remarks(row: StudentResult, has_several_problems: bool) -> list[str]:
    """Returns each change to the score, and each of the teacher's comments."""

    def about(problem: str, text: str) -> str:
        return f"{problem}: {text}" if problem and has_several_problems else text

    lines = []
    for change in row.score_changes:
        before = "" if change.before is None else f"from {show_score(change.before)} "
        lines.append(about(change.problem, f"{change.reason} ({before}to {show_score(change.after)})"))
    return lines + [about(comment.problem, comment.text) for comment in row.comments]


def losses(feedback: Feedback) -> str:
    """Says how many points were lost and why, if any were."""
    row = feedback.row
    if (
        row.status is not Status.GRADED
        or row.score is None
        or not row.max_score
        or row.score >= row.max_score
    ):
        return ""
    lines = [f"You lost {show_score(row.max_score - row.score)} of {show_score(row.max_score)} points."]
    for problem in feedback.problems:
        if reasons := "; ".join(_reasons(problem)):
            is_alone = len(feedback.problems) == 1
            lines.append(
                f"{reasons[0].upper()}{reasons[1:]}." if is_alone else f"{problem.title}: {reasons}."
            )
    for change in row.score_changes:
        if change.before is not None and change.after < change.before:
            lines.append(f"{change.reason.rstrip('.')}: {show_score(change.before - change.after)} fewer.")
    return "\n".join(lines)


def _reasons(problem: ProblemFeedback) -> Iterator[str]:
    view = problem.view
    if problem.mark.status is Status.MISSING:
        yield "no file was found for it"
    elif view and view.verdict is Verdict.CE:
        yield "the program does not compile"
    elif view:
        verdicts = Counter(case.verdict for case in view.cases)
        for verdict, what in _FAILURES.items():
            if verdicts[verdict]:
                yield f"{verdicts[verdict]} of {counted(len(view.cases), 'test')} {what}"
        if partial := sum(case.is_partial for case in view.cases):
            yield f"{counted(partial, 'answer')} earned only part of the points"
        for group in view.groups:
            if group.unmet_needs and not group.verdict.failed:
                yield f"the group {group.name} has no points without {' and '.join(group.unmet_needs)}"


def feedback_text(feedback: Feedback) -> str:
    """Returns what the student's page says, but for the source and the pictures."""
    row = feedback.row
    score = show_score(row.score, row.max_score)
    if row.score is None:
        score = f"not graded yet. This is not a zero: your teacher has to look at it.\n{row.reason}".strip()
    parts = [f"Feedback for {row.student.name}\n{feedback.title}: {score}", losses(feedback)]
    parts.append("\n".join(remarks(row, len(feedback.problems) > 1)))
    for problem in feedback.problems:
        if (view := problem.view) and view.verdict is not Verdict.JE:
            failures = (f"{case.name}: {case_text(case)}" for case in view.cases if case.verdict.failed)
            parts += [f"== {problem.title} ==", summary_text(view), "\n".join(failures)]
    return printable("\n\n".join(filter(None, parts))) + "\n"


def summary_text(view: StudentView) -> str:
    cases = () if view.verdict is Verdict.CE else view.cases
    passed, unrun = (sum(case.verdict is each for case in cases) for each in (Verdict.AC, Verdict.SKIP))
    parts = [view.verdict.label + (f": {passed} of {counted(len(cases), 'test')} passed." if cases else ".")]
    if unrun and not view.skips_count_as_failed:
        parts.append(f"Timeouts used up the time, so {counted(unrun, 'test')} did not run.")
    parts += (view.score_note, *view.hints, *view.notes)
    parts += (finding_text(view, *each) for each in view.heading_findings)
    if view.compiler_output:
        parts.append(as_text([Section("Compiler messages", view.compiler_output)]))
    if view.counterexample:
        parts.append(f"The smallest failing input found\n{_evidence(view.counterexample)}")
    for other in view.other_counterexamples:
        fault = finding_text(view, other.finding) if other.finding else ""
        parts.append("\n".join(filter(None, (other_failure_title(other), fault, _evidence(other)))))
    if view.growth:
        parts.append(growth_text(view.growth))
    return printable("\n\n".join(filter(None, parts)))


def case_text(case: CaseResult | HiddenCase) -> str:
    verdict = case.verdict.label
    if isinstance(case, CaseResult) and case.verdict is not Verdict.SKIP:
        verdict += f" ({show_ms(case.cpu_ms)}, {show_bytes(case.peak_bytes)})"
    details = _evidence(case.evidence) if case.evidence else case.message
    return printable("\n".join(filter(None, (verdict, case.description, details, case.hint))))


def _evidence(seen: Evidence) -> str:
    return "\n".join(filter(None, (seen.message, as_text(evidence_sections(seen), _MAX_LINES, _MAX_COLUMNS))))
