"""Why a submission failed, as a list of titled texts. The terminal, CI reports and Gradescope print these."""

from collections.abc import Iterable
from dataclasses import dataclass

from judge.files.text import one_line, printable
from judge.model.cases import Evidence, Finding, GridSpan
from judge.model.growth import Growth
from judge.model.results import JudgedProgram, SubmissionResult
from judge.model.units import show_ms
from judge.model.verdict import Verdict
from judge.report.stderr import stderr_parts

MAX_LINES = 30
MAX_COLUMNS = 200
_FINDINGS_SHOWN = 3
_MAX_SENTENCE_COLUMNS = 400
_BAR_COLUMNS = 30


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
            Section("Report", evidence.stderr, "stderr" in cut, ends_with_cause=True),
            Section("Printed", evidence.output, "output" in cut),
        ]
        return [section for section in sections if section.text]
    if evidence.call:
        sections = [
            Section("Call", evidence.call, "call" in cut),
            Section("Expected", evidence.expected, "expected" in cut),
            Section("Returned", evidence.output, "output" in cut),
        ]
        return sections + _stderr_sections(evidence)
    sections = [Section("Input", evidence.input, "input" in cut, evidence.input_grids)]
    sections = [Section(title, text) for title, text in evidence.given] or sections
    if evidence.dialogue:
        sections.append(Section("Dialogue (< judge, > program)", evidence.dialogue))
    else:
        grids, expected, output = evidence.output_grids, evidence.expected, evidence.output
        sections.append(Section("Expected", expected, "expected" in cut, grids, output if is_wrong else None))
        sections.append(Section("Output", output, "output" in cut, grids if is_wrong else (), expected))
    return sections + _stderr_sections(evidence)


def _stderr_sections(evidence: Evidence) -> list[Section]:
    is_excerpt = "stderr" in evidence.shortened
    return [Section(title, text, is_excerpt, ends_with_cause=True) for title, text in stderr_parts(evidence)]


def finding_lines(submission: JudgedProgram, finding: Finding) -> list[str]:
    """Returns the tool's own words, and the line of source under them."""
    said = f"{finding.file}:{finding.line}: {finding.kind}: {finding.text}"
    return [said, f"    {submission.source_line(finding)}"]


def happened_title(test: str) -> str:
    return f"What happened on {test}" if test else "What happened"


def finding_text(submission: JudgedProgram, finding: Finding, test: str = "") -> str:
    """Returns the finding, what it means, and what to try. `test` names the input that it arose on."""
    meaning = finding.explanation and f"{happened_title(test)}: {finding.explanation}"
    advice = finding.advice and f"Hint: {finding.advice}"
    return "\n".join(filter(None, (*finding_lines(submission, finding), meaning, advice)))


def first_findings(submission: JudgedProgram) -> list[tuple[Finding, str]]:
    """Returns the heading findings, and then warnings while there is room."""
    heading = submission.heading_findings
    is_built = submission.verdict is not Verdict.CE
    rest = [(each, "") for each in submission.findings if is_built and (each, "") not in heading]
    return heading + rest[: max(0, _FINDINGS_SHOWN - len(heading))]


def other_failure_title(found: Evidence) -> str:
    return f"It also fails in another way ({found.verdict.label.lower()})"


def growth_lines(growth: Growth) -> list[str]:
    """Returns the plot as text: a bar for each of the program's times, and the reference's time beside it."""
    ran = [(point, point.cpu_ms) for point in growth.points if point.cpu_ms is not None]
    longest = max(ms for _, ms in ran) or 1
    heading = growth.unit or growth.size_name
    width = max(len(heading), len(f"{ran[-1][0].size:,}"))
    lines = [f"{heading:>{width}}  reference    program"]
    for point, ms in ran:
        own = f"{'> ' if point.stopped else ''}{show_ms(ms)}"
        bar = "#" * round(_BAR_COLUMNS * ms / longest)
        lines.append(f"{point.size:>{width},}  {show_ms(point.reference_ms):>9}  {own:>9}  {bar}".rstrip())
    return lines


def growth_text(growth: Growth) -> str:
    return "\n".join([growth.summary, *(f"    {line}" for line in growth_lines(growth))])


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
            "Hint": "\n".join(submission.hints),
        }
    elif not submission.cases or submission.verdict.failed:
        texts |= {"Compiler": submission.compiler_output, "Hint": submission.hint}
    if submission.verdict.failed:
        texts["In the source"] = "\n".join(
            finding_text(submission, *each) for each in first_findings(submission)
        )
    parts = [
        headline(submission),
        as_text(
            (Section(title, text) for title, text in texts.items() if text),
            most_columns=_MAX_SENTENCE_COLUMNS,
        ),
    ]
    if shown:
        title = (
            f"Test {one_line(failure.name)}" if failure and shown is failure.evidence else "Counterexample"
        )
        parts += [f"\n{title}", as_text(evidence_sections(shown))]
    for other in submission.other_counterexamples:
        fault = finding_text(submission, other.finding) if other.finding else ""
        sections = [Section("Message", other.message), Section("In the source", fault)]
        sections = [each for each in sections if each.text] + evidence_sections(other)
        parts += [f"\n{other_failure_title(other)}", as_text(sections)]
    if submission.growth:
        parts.append(f"\n{printable(growth_text(submission.growth))}")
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
