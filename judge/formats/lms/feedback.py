"""Handing work back: a zip of pages that Moodle or Canvas gives out, and a line for Moodle's worksheet."""

import html
import re
import zipfile
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import BinaryIO

from judge.model.results import Status, StudentResult
from judge.model.units import show_score
from judge.report.student_text import remarks

_TEXT_SUFFIXES = frozenset(
    ".c .cc .cjs .cpp .cs .cxx .go .h .hpp .hs .java .js .kt .md .mjs .pl .py .rb .rs .sh .txt".split()
)
_OUR_LINE = re.compile(r"\s*\[Grader: [^\[\]]*\]")


def canvas_name(name: str, user: str, attachment: str, file: str, is_anonymous: bool) -> str:
    """Canvas shows the entry under the name of the student's own file, so it must be of that file's kind.

    It takes the first two parts that are numbers for the ids, so the name must have none.
    """
    suffix = PurePosixPath(file).suffix.lower()
    if suffix not in (".zip", ".html", *_TEXT_SUFFIXES):
        return ""
    letters = "anon" if is_anonymous else re.sub(r"[\W\d_]", "", name) or "student"
    return f"{letters}_{user}_{attachment}_feedback{'.txt' if suffix in _TEXT_SUFFIXES else suffix}"


def moodle_name(name: str, participant: str) -> str:
    """Moodle reads the participant's number after the first underscore."""
    words = " ".join(re.findall(r"[^\W_]+", name)) or "Participant"
    return f"{words}_{participant}_assignsubmission_file/feedback.html"


def write_zip(file: BinaryIO, entries: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in entries:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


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
    sentences = filter(
        None, (show_score(row.score, row.max_score), *parts, *remarks(row, len(row.marks) > 1))
    )
    text = " ".join(each if each.endswith((".", "!", "?")) else f"{each}." for each in sentences)
    text = html.escape(text, quote=False).translate(str.maketrans("[]", "()"))
    return f"{_OUR_LINE.sub('', cell)} [Grader: {text}]".lstrip()
