"""Which student's page goes into feedback.zip, and under what name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.formats.lms.feedback import is_feedback_zip, write_feedback_zip
from judge.model.classroom import HandIn
from judge.model.results import Results, Status, Student, StudentResult
from judge.report.html.classroom import student_page, student_pages

FEEDBACK = "feedback.zip"


def plan_feedback(
    hand_ins: Sequence[HandIn], students: Sequence[StudentResult], out: Path
) -> tuple[dict[str, list[int]], list[str]]:
    """Each entry's name with the places of those who will get it, and notes on who gets none."""
    if not any(sent.feedback_name for sent in hand_ins):
        return {}, []
    if (out / FEEDBACK).exists() and not is_feedback_zip(out / FEEDBACK):
        return {}, [f"{FEEDBACK} was not written: a file of yours has that name"]
    entries: defaultdict[str, list[int]] = defaultdict(list)
    for place, (sent, row) in enumerate(zip(hand_ins, students, strict=True)):
        if row.status is not Status.MISSING or row.comments:
            entries[sent.feedback_name if sent.matched_by is not None else ""].append(place)
    left_out = entries.pop("", [])
    for name, places in list(entries.items()):
        # Canvas gives a group's page to every member, so it must hold nothing of one member's own.
        if len({(students[each].score_changes, students[each].comments) for each in places}) > 1:
            left_out += entries.pop(name)
    if not left_out:
        return entries, []
    names = ", ".join(students[place].student.name for place in sorted(left_out))
    return entries, [f"{FEEDBACK} cannot reach these students, so send their pages yourself: {names}"]


def write_feedback(results: Results, entries: dict[str, list[int]], out: Path) -> None:
    """After the students' pages are written."""
    classroom = results.classroom
    assert classroom
    pages = student_pages(classroom)

    def page(places: list[int]) -> bytes:
        if len(places) == 1:
            return (out / pages[places[0]]).read_bytes()
        team = ", ".join(classroom.roll[place].student.name for place in places)
        row = replace(classroom.roll[places[0]], student=Student(team, team))
        return student_page(results, classroom, row)[0].encode()

    if entries:
        write_feedback_zip(out / FEEDBACK, ((name, page(places)) for name, places in entries.items()))
    elif is_feedback_zip(out / FEEDBACK):
        (out / FEEDBACK).unlink()
