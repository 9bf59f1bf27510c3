"""Why a submission failed, as a list of titled texts. The terminal, CI reports and Gradescope print these."""

from collections.abc import Iterable
from dataclasses import dataclass

from judge.files.text import one_line, printable
from judge.model.cases import Evidence, GridSpan
from judge.model.results import JudgedProgram, SubmissionResult
from judge.model.verdict import Verdict
from judge.report.stderr import stderr_parts

MAX_LINES = 30
MAX_COLUMNS = 200
_FINDINGS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    text: str
    is_excerpt: bool = False
    grids: tuple[GridSpan, ...] = ()
    compared_with: str | None = None  # the text whose differing cells a picture marks
    ends_with_cause: bool = False  # as a traceback does, so a cut must keep the end


def headline(submission: SubmissionResult) -> str:
    failure = submission.first_failure
    return one_line(
        submission.mismatch or submission.verdict.label + (f" on {failure.name}" if failure else "")
    )


def evidence_sections(evidence: Evidence) -> list[Section]:
    cut, is_wrong = evidence.shortened, evidence.verdict is Verdict.WA
    if evidence.is_unit_test:
        sections = [
            Section("Report", evidence.stderr, ends_with_cause=True),
            Section("Printed", evidence.output),
        ]
        return [section for section in sections if section.text]
    if evidence.call:
        sections = [
            Section("Call", evidence.call, "call" in cut),
            Section("Expected", evidence.expected, "expected" in cut),
            Section("Returned", evidence.output, "output" in cut),
        ]
        parts = stderr_parts(evidence)
        return sections + [Section(*part, "stderr" in cut, ends_with_cause=True) for part in parts]
    sections = [Section("Input", evidence.input, "input" in cut, evidence.input_grids)]
    sections = [Section(title, text) for title, text in evidence.given] or sections
    if evidence.dialogue:
        sections.append(Section("Dialogue (< judge, > program)", evidence.dialogue))
    else:
        grids, expected, output = evidence.output_grids, evidence.expected, evidence.output
        sections.append(Section("Expected", expected, "expected" in cut, grids, output if is_wrong else None))
        sections.append(Section("Output", output, "output" in cut, grids if is_wrong else (), expected))
    if evidence.stderr:
        sections.append(Section("Standard error", evidence.stderr, "stderr" in cut, ends_with_cause=True))
    return sections


def finding_lines(submission: JudgedProgram) -> list[str]:
    """The first few findings, each above its line of source."""
    return [
        line
        for finding in submission.all_findings[:_FINDINGS_SHOWN]
        for line in (
            f"{finding.file}:{finding.line}: {finding.kind}: {finding.text}",
            f"    {submission.source_line(finding)}",
        )
    ]


def explain(submission: SubmissionResult) -> str:
    """The headline, the messages, and the counterexample or else the first failing test."""
    failure = submission.first_failure
    shown = submission.counterexample or (failure.evidence if failure else None)
    texts = {"Cause": submission.message}
    if failure:
        texts |= {
            "Test": failure.description,
            "Message": (shown or failure).message,
            "Checker": failure.private_message,
            "Hint": failure.hint or submission.hint,
            "In the source": "\n".join(finding_lines(submission)),
        }
    elif not submission.cases or submission.verdict.failed:
        texts |= {"Compiler": submission.compiler_output, "Hint": submission.hint}
    parts = [headline(submission), as_text(Section(title, text) for title, text in texts.items() if text)]
    if shown:
        title = (
            f"Test {one_line(failure.name)}" if failure and shown is failure.evidence else "Counterexample"
        )
        parts += [f"\n{title}", as_text(evidence_sections(shown))]
    return "\n".join(filter(None, parts))


def as_text(sections: Iterable[Section], most_lines: int = MAX_LINES, most_columns: int = MAX_COLUMNS) -> str:
    blocks = []
    for section in sections:
        lines = shortened(section, most_lines, most_columns)
        is_whole = not section.is_excerpt and "\n".join(lines) == section.text.removesuffix("\n")
        title = section.title if is_whole else f"{section.title} (excerpt)"
        blocks.append("\n    ".join([f"{title}:", *(lines or ["(nothing)"])]))
    return printable("\n".join(blocks))


def shortened(section: Section, most_lines: int, most_columns: int) -> list[str]:
    lines = section.text.removesuffix("\n").split("\n") if section.text else []
    if len(lines) > most_lines:
        last = most_lines // 2 if section.ends_with_cause else 0
        gap = f"... and {len(lines) - most_lines} more lines"
        lines = [*lines[: most_lines - last], gap, *lines[len(lines) - last :]]
    return [line if len(line) <= most_columns else line[:most_columns] + "..." for line in lines]
