"""Gradescope's results.json. Every format is `text`: its default would render a program's output as HTML."""

from judge.files.text import printable
from judge.model.cases import CaseResult, Evidence
from judge.model.errors import SubmissionError
from judge.model.exercise import ScoreRule
from judge.model.problem import Suite
from judge.model.results import SubmissionResult
from judge.model.units import counted, show_bytes, show_ms
from judge.model.verdict import Verdict
from judge.report.text import Section, as_text, evidence_sections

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


def feedback(result: SubmissionResult, suite: Suite) -> dict[str, object]:
    """`result` must hold only what the student may see."""
    cases = () if result.verdict is Verdict.CE else result.cases
    passed, unrun = (sum(case.verdict is each for case in cases) for each in (Verdict.AC, Verdict.SKIP))
    parts = [
        result.verdict.label + (f": {passed} of {counted(len(cases), 'test')} passed." if cases else ".")
    ]
    if unrun and not result.skips_count_as_failed:
        parts.append(f"Timeouts used up the autograder's time, so {counted(unrun, 'test')} did not run.")
    parts += (result.score_note, *result.notes)
    if result.compiler_output:
        parts.append(as_text([Section("Compiler messages", result.compiler_output)]))
    if result.counterexample:
        parts.append(f"The smallest failing input found\n{_evidence(result.counterexample)}")
    tests = [
        {"name": printable(f"Group {group.name}"), "status": _status(group.verdict), "score": group.score}
        | ({} if group.max_score is None else {"max_score": group.max_score})
        for group in result.groups
    ]
    problem = suite.problem
    evenly = (
        result.max_score and problem.score_rule is ScoreRule.SHARE and not (problem.groups or problem.scoring)
    )
    tests += [_test(case, (result.max_score or 0) / len(cases) if evenly else None) for case in cases]
    return _PLAIN | {
        "score": result.score,
        "output": printable("\n\n".join(filter(None, parts))),
        "tests": tests,
    }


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
