"""Results as text for the terminal."""

from collections.abc import Iterable
from itertools import zip_longest

from judge.cli.terminal import Styled, say, styled
from judge.files.text import one_line
from judge.model.cases import Evidence, GridSpan
from judge.model.results import SubmissionResult
from judge.model.units import show_bytes, show_ms, show_score
from judge.model.verdict import Verdict

_MAX_LINES = 20
_MAX_COLUMNS = 100
_INDENT = "    "


def badge(verdict: Verdict) -> Styled:
    return styled(f"{verdict:<4}", {Verdict.AC: "good", Verdict.JE: "odd"}.get(verdict, "bad"))


def _clipped(line: str) -> str:
    return line if len(line) <= _MAX_COLUMNS else line[:_MAX_COLUMNS] + "..."


def show_text(text: str, most_lines: int = _MAX_LINES) -> None:
    """Each line starts with a bar, so that no text of a program's can pass for ours, or for a CI command."""
    lines = text.removesuffix("\n").split("\n")
    for line in lines[:most_lines]:
        say(styled(f"{_INDENT}| ", "faint"), _clipped(line))
    if len(lines) > most_lines:
        say(styled(f"{_INDENT}| ... and {len(lines) - most_lines} more lines", "faint"))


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


def _show_part(title: str, text: str, spans: Iterable[GridSpan] = (), other: str | None = None) -> None:
    say(styled(_INDENT + title, "strong"), "" if text else " (nothing)")
    lines = text.removesuffix("\n").split("\n") if text else []
    if len(lines) > _MAX_LINES:
        show_text(text, 6)
        return
    parts = [[_clipped(line)] for line in lines]
    for span in spans:
        if span.line + span.rows <= len(parts) and (picture := _picture(text, span, other)):
            parts[span.line : span.line + span.rows] = picture
    for line in parts:
        say(styled(f"{_INDENT}| ", "faint"), *line)


def show_evidence(evidence: Evidence) -> None:
    _show_part("Input", evidence.input, evidence.input_grids)
    for span in evidence.input_grids:
        if span.legend:
            meanings = ", ".join(f"{cell} {meaning}" for cell, meaning in span.legend)
            say(styled(f"{_INDENT}({one_line(meanings)})", "faint"))
    if evidence.dialogue:
        _show_part("Dialogue (< judge, > program)", evidence.dialogue)
    else:
        wrong = evidence.verdict is Verdict.WA
        _show_part("Expected", evidence.expected, evidence.output_grids, evidence.output if wrong else None)
        _show_part("Output", evidence.output, evidence.output_grids if wrong else (), evidence.expected)
    if evidence.stderr and evidence.verdict is not Verdict.WA:
        lines = evidence.stderr.rstrip().split("\n")
        say(styled(f"{_INDENT}Standard error", "strong"))
        show_text("\n".join(lines if len(lines) <= 12 else [*lines[:5], "...", *lines[-6:]]))


def show_headline(result: SubmissionResult) -> None:
    ran = [case for case in result.cases if case.verdict is not Verdict.SKIP]
    facts = []
    if result.score is not None and (len(ran) == len(result.cases) or not ran):
        facts.append(f"score {show_score(result.score, result.max_score)}")
    if ran:
        passed = sum(case.verdict is Verdict.AC for case in ran)
        facts.append(f"{passed}/{len(result.cases)} tests")
        facts.append(show_ms(max(case.cpu_ms for case in ran)))
        facts.append(show_bytes(max(case.peak_bytes for case in ran)))
        facts += ["borderline time"] * any(case.borderline for case in ran)
    say(
        badge(result.verdict),
        one_line(result.path),
        styled("  " + ", ".join(facts), "faint") if facts else "",
    )


def show_details(result: SubmissionResult, evidence: bool = True) -> None:
    for note in result.notes:
        say(styled(f"{_INDENT}Note: {one_line(note)}", "faint"))
    for group in result.groups:
        points = show_score(group.score, group.max_score)
        say(f"{_INDENT}Group {one_line(group.name)}: {group.verdict}, {points}")
    if result.message:
        show_text(result.message)
    fault = next((case for case in result.cases if case.verdict is Verdict.JE), None)
    if fault and fault.private_message:  # a traceback names its cause last
        show_text("\n".join(fault.private_message.split("\n")[-8:]))
    if result.verdict is Verdict.CE:
        show_text(result.compiler_output)
    if failure := result.first_failure:
        said = "; ".join(filter(None, (failure.message, "" if failure is fault else failure.private_message)))
        say(
            f"{_INDENT}{failure.verdict.label} on {one_line(failure.name)}",
            f": {one_line(said)[:400]}" * bool(said),
        )
        if failure.hint:
            say(styled(f"{_INDENT}Hint: ", "odd"), one_line(failure.hint))
    if evidence and (found := result.counterexample):
        say(
            f"{_INDENT}The smallest failing input found",
            f": {one_line(found.message)[:400]}" * bool(found.message),
        )
        show_evidence(found)
    elif evidence and failure and failure.evidence and failure.verdict in (Verdict.WA, Verdict.RTE):
        show_evidence(failure.evidence)


def show_submission(result: SubmissionResult, evidence: bool = True) -> None:
    show_headline(result)
    show_details(result, evidence)
