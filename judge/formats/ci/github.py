"""Results for GitHub Actions: annotations, a step summary, and a guard around logged text."""

import html
import os
import re
from pathlib import Path

from judge.files.text import one_line, printable
from judge.model.results import Results, SubmissionResult
from judge.model.units import counted, show_ms, show_score
from judge.report.text import explain, headline

MAX_ANNOTATIONS = 10  # GitHub shows no more errors from one step
MAX_SUMMARY_BYTES = 900_000  # GitHub drops a summary above 1 MiB
_COMMAND = re.compile(r"(?<![\w>])::|##\[")  # the older form counts anywhere in a line
_LOCATION = re.compile(r"(?P<file>[^\0\n:]+)(?::(?P<line>[0-9]+))?(?::(?P<col>[0-9]+))?: ")


def guarded(text: str) -> str:
    """For the log of GitHub Actions: text that could pass for a command is put where none is obeyed."""
    if not _COMMAND.search(text):
        return text
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{text}\n::{token}::"


def annotations(results: Results, workspace: Path) -> list[str]:
    """An `::error` line for each broken problem and each submission that is not as expected."""
    found = []
    for error in results.errors:
        match = _LOCATION.match(error)
        where = match.groupdict() if match and os.access(match["file"], os.F_OK) else {}
        found.append(({**where, "title": "Broken problem"}, printable(error)))
    for submission in results.submissions:
        if not submission.as_expected:
            found.append(({"file": submission.path, "title": headline(submission)}, explain(submission)))
    return [_annotation(properties, message, workspace) for properties, message in found[:MAX_ANNOTATIONS]]


def _annotation(properties: dict[str, str], message: str, workspace: Path) -> str:
    if "file" in properties:  # GitHub wants it from the repository's top, whatever the working folder
        properties = {**properties, "file": os.path.relpath(properties["file"], workspace)}
    pairs = (
        f"{key}={_escape(one_line(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
        if value
    )
    return f"::error {','.join(pairs)}::{_escape(message)}"


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def step_summary(results: Results) -> str:
    """Markdown: what went wrong, then a table of every submission. Users' text is only ever in HTML blocks,
    where Markdown is not read."""
    submissions = sorted(results.submissions, key=lambda submission: submission.as_expected)
    missed = [submission for submission in submissions if not submission.as_expected]
    outcome = {"check": "as expected", "stress": "with no failing input found"}.get(
        results.command, "accepted"
    )
    title = f"### judge {results.command}: {len(submissions) - len(missed)} of {len(submissions)} {outcome}"
    title += f", {counted(len(results.errors), 'broken problem')}" if results.errors else ""
    details = [_details("Broken problem", error) for error in results.errors]
    details += [_details(submission.path, explain(submission)) for submission in missed]
    shown, rows = _within_limit(details), _within_limit([_row(submission) for submission in submissions])
    header = "".join(f"<th>{name}</th>" for name in ("Submission", "Verdict", "Score", "Most time", "Result"))
    table = "\n".join(["<table>", f"<tr>{header}</tr>", *rows, "</table>"]) if rows else ""
    cut = (
        "The rest is left out for size."
        if (len(shown), len(rows)) != (len(details), len(submissions))
        else ""
    )
    return "\n\n".join(filter(None, [title, *shown, table, cut, f"Isolation: {results.isolation}"])) + "\n\n"


def _text(text: str) -> str:
    return html.escape(printable(text)).replace("\n", "&#10;")  # a blank line would end the HTML block


def _details(title: str, body: str) -> str:
    return f"<details open><summary><code>{_text(title)}</code></summary><pre>{_text(body)}</pre></details>"


def _row(submission: SubmissionResult) -> str:
    cells = (
        f"<code>{_text(submission.path)}</code>",
        submission.verdict,
        "" if submission.stopped_early else show_score(submission.score),
        show_ms(max(case.cpu_ms for case in submission.cases)) if submission.cases else "",
        "✅" if submission.as_expected else f"❌ {_text(headline(submission))}",
    )
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _within_limit(parts: list[str]) -> list[str]:
    room = MAX_SUMMARY_BYTES // 2
    return [part for part in parts if (room := room - len(part.encode()) - 2) >= 0]
