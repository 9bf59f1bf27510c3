"""From a download to the folder of grades and pages."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from judge.files.output_folder import LIST_NAME, Draft, OutputFolder
from judge.formats.lms.adjustments import with_adjustments
from judge.formats.lms.course import Course, read_course
from judge.formats.lms.grades import earlier_classroom, grades_csv
from judge.formats.results import write_results
from judge.judging.constant_output import constant_warnings
from judge.judging.judge import Judge
from judge.judging.stopping import stopping_notes
from judge.judging.summary import results_of
from judge.model.classroom import Assignment, DownloadLayout
from judge.model.config import Encodings
from judge.model.errors import Location, UsageError
from judge.model.limits import Isolation
from judge.model.problem import Suite
from judge.model.results import Classroom, Results, StudentResult
from judge.report.html.classroom import STUDENTS, class_pages
from judge.report.html.folder import student_page_names
from judge.workflows.grading.alerts import class_alerts
from judge.workflows.grading.copies import (
    COPIES,
    SOURCES,
    identical_programs,
    with_paths_of_copies,
    write_copies,
)
from judge.workflows.grading.grade import describe, grade_class, ready_to_grade, with_programs
from judge.workflows.grading.hand_back import FEEDBACK, plan_feedback, write_feedback
from judge.workflows.grading.history import changes, had_adjustments, with_history
from judge.workflows.grading.hunt import hunt, not_hunted
from judge.workflows.grading.picks import with_claimed_submissions
from judge.workflows.grading.second_opinion import DISPUTED, find_disputes, with_disputes, write_disputes
from judge.workflows.grading.unlisted_files import UnlistedFiles
from judge.workflows.grading.upload import GRADEBOOK, held_back, with_foreign_grades

_FILES = ("results.json", "grades.csv", GRADEBOOK, "index.html", COPIES, FEEDBACK, LIST_NAME)
_FOLDERS = (STUDENTS, "hunt", DISPUTED)
# What this run does not write again would be out of date. The inputs of a hunt stay.
_SWEPT = (f"{STUDENTS}/*", f"{SOURCES}/**/*", f"{DISPUTED}/**/*", GRADEBOOK, FEEDBACK)
_STALE_WORKSHEET = (
    "if you uploaded the earlier gradebook.csv, Moodle will skip the rows that it changed: download the"
    " worksheet again and grade with that, or allow updating records that were modified more recently"
)


@dataclass(frozen=True)
class GradingRequest:
    assignment: Assignment
    download: Path
    out: Path
    layout: DownloadLayout | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    show_hidden: bool = False
    shrink: bool = True
    hunt_seconds: float | None = None  # None: no hunt
    trust: bool = False
    adjust: Path | None = None
    force: bool = False  # the files in `out` that the teacher made or edited may be replaced

    @cached_property
    def unlisted(self) -> UnlistedFiles:
        return UnlistedFiles(self.out)

    @property
    def folder(self) -> OutputFolder:
        return OutputFolder(self.out, self.force, self.unlisted.is_own)

    @property
    def inputs(self) -> list[Path]:
        return [path for path in (self.download, self.roster, self.gradebook, self.adjust) if path]


def open_course(request: GradingRequest, encodings: Encodings) -> Course:
    """Finds what is wrong with the request before anything is judged."""
    out = request.out
    written = [out / name for name in _FILES + _FOLDERS]
    for path in request.inputs:
        if path.resolve() == out.resolve() or any(
            path.resolve().is_relative_to(each.resolve()) for each in written
        ):
            raise UsageError(
                "the results would be written over this", Location(str(path)), "Choose another --out."
            )
    _check_writable(out)
    earlier = earlier_classroom(out / "results.json")
    if earlier and had_adjustments(earlier) and not request.adjust:
        hint = f"Give --adjust {earlier.adjustments_file or 'FILE'} again. To drop them, empty its rows."
        raise UsageError("these grades have your adjustments, which would be lost", Location(str(out)), hint)
    ours = [
        out,
        *written,
        out / SOURCES,
        *(assigned.problem.root for assigned in request.assignment.problems),
    ]
    course = read_course(
        request.download,
        request.assignment,
        request.layout,
        request.roster,
        request.gradebook,
        request.column,
        [*ours, *filter(None, [request.adjust])],
        encodings,
    )
    if request.adjust:
        hand_ins = with_adjustments(course.hand_ins, request.adjust, request.assignment, encodings)
        course = with_claimed_submissions(replace(course, hand_ins=hand_ins))
    request.folder.check(_names_to_write(course))
    return course


def _names_to_write(course: Course) -> list[str]:
    """Returns those that are known before anything is judged."""
    pages = student_page_names([sent.student.id for sent in course.hand_ins])
    names = ["grades.csv", "results.json", "index.html", COPIES, *(f"{STUDENTS}/{page}" for page in pages)]
    names += [GRADEBOOK] if course.gradebook else []
    return names + ([FEEDBACK] if any(sent.feedback_name for sent in course.hand_ins) else [])


def _check_writable(out: Path) -> None:
    try:
        existing = next(each for each in (out, *out.absolute().parents) if each.exists())
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as cause:
        hint = "Choose another folder."
        raise UsageError(f"--out cannot write here: {cause.strerror}", Location(str(out)), hint) from None


def prepare_judge(judge: Judge, request: GradingRequest) -> None:
    # Shrinking and hunting run on this machine, also with a cluster.
    if Isolation.NONE in (judge.isolation, judge.engine.worker.launcher.isolation) and not request.trust:
        hint = "`judge doctor` says why. If you trust every program in the class, add --trust."
        raise UsageError("without isolation, a student's program can read and change your files", hint=hint)
    request.out.mkdir(parents=True, exist_ok=True)
    judge.hide(request.out, *request.inputs)


def grade_course(judge: Judge, request: GradingRequest, course: Course, suites: Sequence[Suite]) -> Results:
    """Judges the class and writes everything in `request.out`."""
    assignment, notes = request.assignment, list(course.notes)
    notes += [warning for suite in suites for warning in constant_warnings(judge, suite)]
    suites = [ready_to_grade(judge, suite) for suite in suites]
    hand_ins = with_programs(judge, assignment, suites, course.hand_ins)
    students, submissions = grade_class(
        judge, assignment, suites, hand_ins, request.show_hidden, request.shrink
    )
    for suite in suites:
        notes += stopping_notes(suite, judge.max_timeouts(suite.problem), submissions)
    disputes = find_disputes(judge, suites, hand_ins, students, submissions)
    students = with_disputes(judge, students, disputes)
    earlier = earlier_classroom(request.out / "results.json")
    earlier_roll = earlier.roll if earlier else ()
    students = with_history(earlier_roll, students, hand_ins)
    students = with_foreign_grades(course, students)
    with request.folder.writing(_SWEPT) as draft:
        alerts = write_disputes(judge, disputes, draft)
        if request.hunt_seconds is not None:
            try:
                students, remarks = hunt(judge, suites, hand_ins, students, request.hunt_seconds, draft)
            except Exception as error:
                remarks = [f"the hunt was given up: {describe(error)}"]
            alerts += remarks
            notes += not_hunted(suites)
        uploaded, not_uploaded = held_back(course, assignment.deadline, students)
        notes += _write_gradebook(request, course, uploaded, draft)
        identical = identical_programs(assignment, hand_ins)
        feedback, unreached = plan_feedback(hand_ins, students)
        notes += [*unreached, *write_copies(assignment, hand_ins, identical, judge.store, draft)]
        submissions = with_paths_of_copies(assignment, hand_ins, students, submissions, request.out)
        classroom = Classroom(
            assignment.title,
            course.layout,
            tuple(students),
            changes(earlier_roll, students),
            tuple(notes),
            request.show_hidden,
            (*alerts, *class_alerts(students, submissions), *not_uploaded),
            identical,
            request.adjust.name if request.adjust and any(sent.adjustments for sent in hand_ins) else "",
            not_uploaded,
        )
        results = replace(results_of(judge, suites, submissions, "grade"), classroom=classroom)
        draft.write("grades.csv", grades_csv(classroom))
        for name, html in class_pages(results, classroom, judge.warn):
            draft.write(name, html)
        write_feedback(results, feedback, draft)
        with draft.open("results.json") as file:  # last: until then, the next run compares with the old one
            write_results(results, file)
    return results


def _write_gradebook(
    request: GradingRequest, course: Course, students: Sequence[StudentResult], draft: Draft
) -> list[str]:
    """Returns notes for the teacher."""
    filled, notes = course.gradebook.fill(students, course.gradebook_rows) if course.gradebook else (None, [])
    if filled is not None:
        draft.write(GRADEBOOK, filled)
    path = request.out / GRADEBOOK
    if not path.is_file() or path.read_bytes() == filled:
        return notes
    if unlisted := request.unlisted.gradebook():
        draft.write("gradebook-from-0.1.0.csv", unlisted)
    is_moodle = course.gradebook and course.gradebook.lms is DownloadLayout.MOODLE
    return [*notes, _STALE_WORKSHEET] if is_moodle else notes
