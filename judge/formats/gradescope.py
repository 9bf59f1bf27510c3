"""Gradescope's results.json. Every format is `text`: its default would render a program's output as HTML."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from judge.files.text import printable
from judge.formats.lms.feedback import remarks
from judge.model.cases import CaseResult, Evidence
from judge.model.classroom import Assignment
from judge.model.errors import JudgeFaultError, SubmissionError
from judge.model.exercise import ScoreRule
from judge.model.problem import Suite
from judge.model.results import StudentResult, SubmissionResult
from judge.model.units import counted, show_bytes, show_ms, show_score
from judge.model.verdict import Verdict
from judge.report.text import Section, as_text, evidence_sections, finding_lines

_MAX_LINES, _MAX_COLUMNS = 100, 1000  # the student has no other copy of the input
_PLAIN: dict[str, object] = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "visibility": "visible",
    "stdout_visibility": "hidden",
}


def refusal(error: SubmissionError) -> dict[str, object]:
    """Unlike in a class download, the student reads this at once and can submit again."""
    text = f"Nothing was judged: {error.message}.\n{error.hint}".strip() + "\nPlease submit again."
    return _PLAIN | {"score": 0, "output": printable(text), "tests": []}


def submission_times(metadata: Path) -> tuple[str, datetime | None]:
    """When it was sent, and the last second that is on time for any of its authors."""
    try:
        data = json.loads(metadata.read_bytes())
        holders = [data, *data.get("users", ())]
        dates = [(each.get("assignment") or {}).get("due_date") for each in holders]
        due = max(map(datetime.fromisoformat, filter(None, dates)), default=None)
        return data.get("created_at") or "", due and due.replace(second=59, microsecond=0)
    except FileNotFoundError:
        return "", None
    except (OSError, ValueError, TypeError, AttributeError) as cause:
        raise JudgeFaultError(f"cannot read {metadata.name}: {cause}") from None


def feedback(result: SubmissionResult, suite: Suite) -> dict[str, object]:
    """`result` must hold only what the student may see."""
    return _PLAIN | {"score": result.score, "output": _summary(result), "tests": _tests(result, suite)}


def assignment_feedback(
    row: StudentResult,
    assignment: Assignment,
    suites: Sequence[Suite],
    results: Mapping[int, SubmissionResult],
) -> dict[str, object]:
    """An entry with the points for each problem, then the tests without any."""
    problems, tests = [], []
    for index, (mark, assigned) in enumerate(zip(row.marks, assignment.problems, strict=True)):
        title, result = printable(assigned.problem.title), results.get(index)
        absent = mark.reason or f"no file is named {' or '.join(assigned.patterns)}"
        entry = {
            "name": title,
            "status": _status(result.verdict) if result else "failed",
            "score": mark.points or 0,
            "output": _summary(result) if result else printable(f"Nothing was judged: {absent}."),
        }
        problems.append(entry | ({} if mark.max_points is None else {"max_score": mark.max_points}))
        for test in _tests(result, suites[index]) if result else ():
            kept = {key: value for key, value in test.items() if key not in ("score", "max_score")}
            tests.append(kept | {"name": f"{title}: {test['name']}"})
    lines = [f"{assignment.title}: {show_score(row.score or 0, row.max_score)}", *remarks(row)]
    return _PLAIN | {
        "score": row.score or 0,
        "output": printable("\n".join(lines)),
        "tests": problems + tests,
    }


def _summary(result: SubmissionResult) -> str:
    cases = () if result.verdict is Verdict.CE else result.cases
    passed, unrun = (sum(case.verdict is each for case in cases) for each in (Verdict.AC, Verdict.SKIP))
    parts = [
        result.verdict.label + (f": {passed} of {counted(len(cases), 'test')} passed." if cases else ".")
    ]
    if unrun and not result.skips_count_as_failed:
        parts.append(f"Timeouts used up the autograder's time, so {counted(unrun, 'test')} did not run.")
    parts += (result.score_note, result.hint, *result.notes)
    if result.compiler_output:
        parts.append(as_text([Section("Compiler messages", result.compiler_output)]))
    if result.shown_evidence and result.shown_evidence.finding:
        parts.append("\n".join(finding_lines(result)[:2]))
    if result.counterexample:
        parts.append(f"The smallest failing input found\n{_evidence(result.counterexample)}")
    return printable("\n\n".join(filter(None, parts)))


def _tests(result: SubmissionResult, suite: Suite) -> list[dict[str, object]]:
    cases = () if result.verdict is Verdict.CE else result.cases
    tests: list[dict[str, object]] = [
        {"name": printable(f"Group {group.name}"), "status": _status(group.verdict), "score": group.score}
        | ({} if group.max_score is None else {"max_score": group.max_score})
        for group in result.groups
    ]
    problem = suite.problem
    evenly = (
        result.max_score and problem.score_rule is ScoreRule.SHARE and not (problem.groups or problem.scoring)
    )
    return tests + [_test(case, (result.max_score or 0) / len(cases) if evenly else None) for case in cases]


def _status(verdict: Verdict) -> str:
    return "passed" if verdict is Verdict.AC else "failed"


def _test(case: CaseResult, worth: float | None) -> dict[str, object]:
    used = "" if case.verdict is Verdict.SKIP else f" ({show_ms(case.cpu_ms)}, {show_bytes(case.peak_bytes)})"
    lines = [
        case.verdict.label + used,
        _evidence(case.evidence) if case.evidence else case.message,
        case.hint,
    ]
    text = printable("\n".join(filter(None, lines)))
    test: dict[str, object] = {"name": printable(case.name), "status": _status(case.verdict), "output": text}
    return (
        test
        if worth is None
        else test | {"score": round(case.share * worth, 6), "max_score": round(worth, 6)}
    )


def _evidence(seen: Evidence) -> str:
    return "\n".join(filter(None, (seen.message, as_text(evidence_sections(seen), _MAX_LINES, _MAX_COLUMNS))))
