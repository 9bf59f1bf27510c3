"""Gradescope's results.json. Every format is `text`: its default would render a program's output as HTML."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from judge.files.text import printable
from judge.model.cases import CaseResult, HiddenCase
from judge.model.classroom import Assignment
from judge.model.errors import JudgeFaultError, SubmissionError
from judge.model.exercise import ScoreRule
from judge.model.problem import Suite
from judge.model.results import StudentResult, StudentView
from judge.model.units import show_score
from judge.model.verdict import Verdict
from judge.report.student_text import case_text, remarks, summary_text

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


def undecided(doubts: Sequence[str]) -> dict[str, object]:
    """It has no score, so that it cannot pass for a zero."""
    advice = "This is not a grade. Change that, as by another name, and submit again, or tell your teacher."
    return _PLAIN | {
        "output": printable("\n".join([*(f"The judge cannot tell: {each}." for each in doubts), advice]))
    }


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


def feedback(result: StudentView, suite: Suite) -> dict[str, object]:
    return _PLAIN | {"score": result.score, "output": summary_text(result), "tests": _tests(result, suite)}


def assignment_feedback(
    row: StudentResult,
    assignment: Assignment,
    suites: Sequence[Suite],
    results: Mapping[int, StudentView],
) -> dict[str, object]:
    """An entry with the points for each problem, then the tests without any."""
    problems, tests = [], []
    for index, (mark, assigned) in enumerate(zip(row.marks, assignment.problems, strict=True)):
        title, result = printable(assigned.problem.title), results.get(index)
        absent = mark.students_reason or f"no file is named {' or '.join(assigned.patterns)}"
        entry = {
            "name": title,
            "status": _status(result.verdict) if result else "failed",
            "score": mark.points or 0,
            "output": summary_text(result) if result else printable(f"Nothing was judged: {absent}."),
        }
        problems.append(entry | ({} if mark.max_points is None else {"max_score": mark.max_points}))
        for test in _tests(result, suites[index]) if result else ():
            kept = {key: value for key, value in test.items() if key not in ("score", "max_score")}
            tests.append(kept | {"name": f"{title}: {test['name']}"})
    lines = [
        f"{assignment.title}: {show_score(row.score or 0, row.max_score)}",
        *remarks(row, len(row.marks) > 1),
    ]
    return _PLAIN | {
        "score": row.score or 0,
        "output": printable("\n".join(lines)),
        "tests": problems + tests,
    }


def _tests(result: StudentView, suite: Suite) -> list[dict[str, object]]:
    cases = () if result.verdict is Verdict.CE else result.cases
    tests: list[dict[str, object]] = [
        {"name": printable(group.title), "status": _status(group.verdict), "score": group.score}
        | ({} if group.max_score is None else {"max_score": group.max_score})
        for group in result.groups
    ]
    problem = suite.problem
    is_plain_share = problem.scoring is ScoreRule.SHARE or (
        problem.scoring is ScoreRule.EARNED and not suite.input_tests
    )
    is_shared_out = result.max_score and is_plain_share and not (problem.groups or problem.package_scoring)
    worth = (result.max_score or 0) / (sum(test.weight for test in suite.tests) or 1)
    return tests + [
        _test(case, worth * test.weight if is_shared_out else None)
        for case, test in zip(cases, suite.tests, strict=False)
    ]


def _status(verdict: Verdict) -> str:
    return "passed" if verdict is Verdict.AC else "failed"


def _test(case: CaseResult | HiddenCase, worth: float | None) -> dict[str, object]:
    test: dict[str, object] = {
        "name": printable(case.name),
        "status": _status(case.verdict),
        "output": case_text(case),
    }
    if worth is None or (isinstance(case, HiddenCase) and case.is_partial):
        return test
    share = case.share if isinstance(case, CaseResult) else case.verdict is Verdict.AC
    return test | {"score": round(share * worth, 6), "max_score": round(worth, 6)}
