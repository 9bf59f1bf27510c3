"""Which student's page goes into feedback.zip, and under what name."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from judge.files.output_folder import Draft
from judge.formats.lms.feedback import write_zip
from judge.judging.feedback import feedback_for
from judge.model.classroom import HandIn
from judge.model.results import Results, Status, Student, StudentResult
from judge.report.html.classroom import student_page, student_pages
from judge.report.student_text import feedback_text

FEEDBACK = "feedback.zip"


def plan_feedback(
    hand_ins: Sequence[HandIn], students: Sequence[StudentResult]
) -> tuple[dict[str, list[int]], list[str]]:
    """Returns each entry's name with the places of those who will get it, and notes on who gets none."""
    if not any(sent.feedback_name for sent in hand_ins):
        return {}, []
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


def write_feedback(results: Results, entries: dict[str, list[int]], draft: Draft) -> None:
    """The students' pages must be in the draft already."""
    classroom = results.classroom
    assert classroom
    pages = student_pages(classroom)

    def contents(name: str, places: list[int]) -> bytes:
        row = classroom.roll[places[0]]
        if len(places) > 1:
            team = ", ".join(classroom.roll[place].student.name for place in places)
            row = replace(row, student=Student(team, team))
        if name.endswith(".txt"):
            return feedback_text(feedback_for(results, classroom, row)).encode()
        if len(places) > 1:
            page = student_page(results, classroom, row)[0].encode()
        else:
            page = draft.path(pages[places[0]]).read_bytes()
        if not name.endswith(".zip"):
            return page
        write_zip(packed := io.BytesIO(), [("feedback.html", page)])
        return packed.getvalue()

    if entries:
        with draft.open(FEEDBACK) as file:
            write_zip(file, ((name, contents(name, places)) for name, places in entries.items()))
