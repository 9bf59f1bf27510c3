"""What stands between a grade and the LMS: a grade that is there already, and the LMS's own late policy."""

from collections.abc import Sequence
from dataclasses import replace

from judge.formats.lms.course import Course
from judge.model.classroom import DownloadLayout
from judge.model.deadline import Deadline
from judge.model.results import StudentResult
from judge.model.units import show_score
from judge.workflows.grading.totals import needing_attention

GRADEBOOK = "gradebook.csv"


def with_foreign_grades(course: Course, students: Sequence[StudentResult]) -> list[StudentResult]:
    """A grade in the gradebook that no run gave was set in the LMS, and is not the judge's to replace."""
    rows = list(students)
    if not course.gradebook:
        return rows
    for place, row in course.gradebook_rows.items():
        student = students[place]
        if grade := course.gradebook.foreign_grade(row, student):
            reason = (
                f"the gradebook has {grade}, which the judge did not give; it gives "
                f"{show_score(student.score, student.max_score)}. Empty that cell, or keep it with --adjust"
            )
            rows[place] = needing_attention(student, reason)
    return rows


def held_back(
    course: Course, deadline: Deadline, students: Sequence[StudentResult]
) -> tuple[list[StudentResult], tuple[str, ...]]:
    """Returns the rows to upload, and why any has lost its score.

    A late policy in Canvas holds for a whole course, and is also taken from grades that are imported.
    """
    is_canvas = course.gradebook is not None and course.gradebook.lms is DownloadLayout.CANVAS
    rows, names = list(students), []
    for place, (sent, row) in enumerate(zip(course.hand_ins, students, strict=True)):
        is_penalised = any(not change.by_hand for change in row.score_changes)
        if is_canvas and deadline.lms_may_penalise and sent.arrival.marked_late and is_penalised:
            rows[place] = replace(row, score=None)
            names.append(row.student.name)
    if not names:
        return rows, ()
    reason = (
        f"{GRADEBOOK} lacks the late students, since Canvas may take a second penalty: {', '.join(names)}. "
        "If the course has a late policy in Canvas, remove `late` from the assignment. "
        "If it has none, add `lms_policy: none` to `late`."
    )
    return rows, (reason,)
