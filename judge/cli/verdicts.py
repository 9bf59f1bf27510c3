"""Results as text for the terminal."""

import sys
from itertools import zip_longest

from judge.cli.terminal import Styled, say, styled
from judge.files.text import one_line
from judge.model.cases import Evidence, Finding, GridSpan
from judge.model.results import SubmissionResult
from judge.model.units import show_bytes, show_ms, show_score
from judge.model.verdict import Verdict
from judge.report.text import (
    Section,
    evidence_sections,
    finding_lines,
    first_findings,
    growth_lines,
    happened_title,
    other_failure_title,
    shortened,
)

_MAX_LINES = 20
_EXCERPT_LINES = 6  # of a longer text
_MAX_COLUMNS = 100
_INDENT = "    "


def badge(verdict: Verdict) -> Styled:
    return styled(f"{verdict:<4}", {Verdict.AC: "good", Verdict.JE: "odd"}.get(verdict, "bad"))


def _show_line(*parts: str) -> None:
    """It starts with a bar, so that no text of a program's can pass for ours, or for a CI command."""
    say(styled(f"{_INDENT}| ", "faint"), *parts)


def show_text(text: str) -> None:
    for line in shortened(Section("", text), _MAX_LINES, _MAX_COLUMNS):
        _show_line(line)


def _picture(text: str, span: GridSpan, other: str | None) -> list[list[str]] | None:
    """The grid with its columns lined up, and brackets round the cells that `other` has otherwise."""

    def cells(source: str) -> list[list[str]]:
        lines = source.split("\n")[span.line : span.line + span.rows]
        return [line.split() if span.spaced else list(line.rstrip()) for line in lines]

    rows = cells(text)
    width = max((len(cell) for row in rows for cell in row), default=1)
    if len(rows) != span.rows or max(map(len, rows)) * (width + 2) > _MAX_COLUMNS:
        return None
    others = rows if other is None else cells(other)
    return [
        [
            styled(f"[{cell:>{width}}]", "marked") if cell != twin else f" {cell:>{width}} "
            for cell, twin in zip_longest(row, twins[: len(row)])
        ]
        for row, twins in zip(rows, others + [[]] * (len(rows) - len(others)), strict=True)
    ]


def _show_section(section: Section, in_full: bool) -> None:
    title = f"{section.title} (excerpt)" if in_full and section.is_excerpt else section.title
    say(styled(_INDENT + title, "strong"), "" if section.text else " (nothing)")
    is_long = section.text.count("\n") > _MAX_LINES and not section.ends_with_cause and not in_full
    most_lines = _EXCERPT_LINES if is_long else _MAX_LINES
    room = (sys.maxsize, sys.maxsize) if in_full else (most_lines, _MAX_COLUMNS)
    lines = [[line] for line in shortened(section, *room)]
    for span in section.grids:
        fits = not is_long and span.line + span.rows <= len(lines)
        if fits and (picture := _picture(section.text, span, section.compared_with)):
            lines[span.line : span.line + span.rows] = picture
    for line in lines:
        _show_line(*line)
    for legend in dict.fromkeys(span.legend for span in section.grids if span.legend):
        meanings = ", ".join(f"{cell} {meaning}" for cell, meaning in legend)
        say(styled(f"{_INDENT}({one_line(meanings)})", "faint"))


def show_evidence(evidence: Evidence, in_full: bool = False) -> None:
    for section in evidence_sections(evidence):
        _show_section(section, in_full)


def _reason(text: str) -> str:
    return f": {one_line(text)[:400]}" if text else ""


def show_headline(result: SubmissionResult) -> None:
    ran = [case for case in result.cases if case.verdict is not Verdict.SKIP]
    facts = []
    if result.score is not None and not result.stopped_early:
        facts.append(f"score {show_score(result.score, result.max_score)}")
    if ran:
        passed = sum(case.verdict is Verdict.AC for case in ran)
        facts.append(f"{passed}/{len(result.cases)} tests")
        facts.append(show_ms(max(case.cpu_ms for case in ran)))
        facts.append(show_bytes(max(case.peak_bytes for case in ran)))
    if warm := sum(case.warm for case in ran):
        facts.append(f"{warm} warm")
    if any(case.borderline for case in ran):
        facts.append("borderline time")
    say(
        badge(result.verdict),
        one_line(result.path),
        styled("  " + ", ".join(facts), "faint") if facts else "",
    )


def show_details(result: SubmissionResult, evidence: bool = True) -> None:
    for note in filter(None, (result.score_note, *result.notes)):
        say(styled(f"{_INDENT}Note: {one_line(note)}", "faint"))
    for group in result.groups:
        points = show_score(group.score, group.max_score)
        needs = f" (it needs {' and '.join(group.unmet_needs)})" if group.unmet_needs else ""
        say(f"{_INDENT}{one_line(group.title)}: {group.verdict}, {points}{one_line(needs)}")
    if result.message:
        show_text(result.message)
    fault = next((case for case in result.cases if case.verdict is Verdict.JE), None)
    if fault and fault.private_message:  # a traceback names its cause last
        show_text("\n".join(fault.private_message.split("\n")[-8:]))
    if result.verdict is Verdict.CE:
        show_text(result.compiler_output)
    if failure := result.first_failure:
        said = "; ".join(filter(None, (failure.message, "" if failure is fault else failure.private_message)))
        name = f"{failure.name} ({failure.description})" if failure.description else failure.name
        say(f"{_INDENT}{failure.verdict.label} on {one_line(name)}", _reason(said))
    for hint in result.hints:
        _show_hint(hint)
    for finding, test in first_findings(result):
        show_finding(result, finding, test)
    if evidence and (found := result.counterexample):
        say(f"{_INDENT}The smallest failing input found", _reason(found.message))
        show_evidence(found)
    elif evidence and failure and failure.evidence and failure.verdict in (Verdict.WA, Verdict.RTE):
        show_evidence(failure.evidence)
    if evidence:
        _show_other_failures(result)
        _show_other_unit_tests(result)


def _show_hint(hint: str) -> None:
    say(styled(f"{_INDENT}Hint: ", "odd"), one_line(hint))


def show_finding(result: SubmissionResult, finding: Finding, test: str = "") -> None:
    for line in finding_lines(result, finding):
        _show_line(line[: 2 * _MAX_COLUMNS])
    if finding.explanation:
        say(styled(f"{_INDENT}{one_line(happened_title(test))}: ", "odd"), one_line(finding.explanation))
    if finding.advice:
        _show_hint(finding.advice)


def _show_other_failures(result: SubmissionResult) -> None:
    for other in result.other_counterexamples:
        say(f"{_INDENT}{other_failure_title(other)}", _reason(other.message))
        if other.finding:
            show_finding(result, other.finding)
        show_evidence(other)
    if result.growth:
        say(f"{_INDENT}{one_line(result.growth.summary)}")
        for line in growth_lines(result.growth):
            _show_line(line)


def _show_other_unit_tests(result: SubmissionResult) -> None:
    """Each tests something else, so its name says more than that of a test with an input."""
    failed = [case for case in result.cases if case.is_unit_test and case.verdict.failed]
    others = [case for case in failed if case is not result.first_failure]
    for case in others[:_MAX_LINES]:
        say(f"{_INDENT}{case.verdict.label} on {one_line(case.name)}", _reason(case.message[:_MAX_COLUMNS]))
    if others[_MAX_LINES:]:
        say(f"{_INDENT}... and {len(others) - _MAX_LINES} more")


def show_submission(result: SubmissionResult, evidence: bool = True) -> None:
    show_headline(result)
    show_details(result, evidence)
