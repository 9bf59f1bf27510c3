"""Handing work back: a zip of pages that Moodle or Canvas gives out, and a line for Moodle's worksheet."""

import html
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.files.atomic import replacing
from judge.model.results import Status, StudentResult
from judge.model.units import show_score

_SEAL = b"gridjudge feedback"
_OUR_LINE = re.compile(r"\s*\[Grader: [^\[\]]*\]")


def canvas_name(name: str, user: str, attachment: str, is_anonymous: bool) -> str:
    """Canvas takes the first two parts that are numbers for the ids, so the name must have none."""
    letters = "anon" if is_anonymous else re.sub(r"[\W\d_]", "", name) or "student"
    return f"{letters}_{user}_{attachment}_feedback.html"


def moodle_name(name: str, participant: str) -> str:
    """Moodle reads the participant's number after the first underscore."""
    words = " ".join(re.findall(r"[^\W_]+", name)) or "Participant"
    return f"{words}_{participant}_assignsubmission_file/feedback.html"


def write_feedback_zip(path: Path, pages: Iterable[tuple[str, bytes]]) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.comment = _SEAL
        for name, page in pages:
            archive.writestr(zipfile.ZipInfo(name), page, zipfile.ZIP_DEFLATED)


def is_feedback_zip(path: Path) -> bool:
    """Whether `write_feedback_zip` wrote it."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment == _SEAL
    return False


def remarks(row: StudentResult) -> list[str]:
    """Each change to the score, and each of the teacher's comments."""

    def about(problem: str, text: str) -> str:
        return f"{problem}: {text}" if problem and len(row.marks) > 1 else text

    lines = []
    for change in row.score_changes:
        before = "" if change.before is None else f"from {show_score(change.before)} "
        lines.append(about(change.problem, f"{change.reason} ({before}to {show_score(change.after)})"))
    return lines + [about(comment.problem, comment.text) for comment in row.comments]


def with_feedback_comment(cell: str, row: StudentResult) -> str:
    """Moodle reads the cell as HTML. What a teacher wrote there stays, and an earlier line of ours goes."""
    parts = []
    for mark in row.marks:
        verdict = mark.verdict.label if mark.verdict and mark.verdict != "JE" else ""
        outcome = "nothing was sent" if mark.status is Status.MISSING else verdict
        if len(row.marks) == 1:
            parts.append(outcome)
        else:
            points = "" if mark.points is None else show_score(mark.points, mark.max_points)
            said = ", ".join(filter(None, (points, outcome)))
            parts.append(said and f"{mark.problem}: {said}")
    sentences = filter(None, (show_score(row.score, row.max_score), *parts, *remarks(row)))
    text = " ".join(each if each.endswith((".", "!", "?")) else f"{each}." for each in sentences)
    text = html.escape(text, quote=False).translate(str.maketrans("[]", "()"))
    return f"{_OUR_LINE.sub('', cell)} [Grader: {text}]".lstrip()
