"""From a download to the folder of grades and pages."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.files.atomic import write_atomic
from judge.formats.lms.adjustments import with_adjustments
from judge.formats.lms.course import Course, read_course
from judge.formats.lms.grades import earlier_results, grades_csv
from judge.formats.results import write_results
from judge.judging.constant_output import constant_warnings
from judge.judging.judge import Judge
from judge.judging.stopping import for_grading, stopping_notes
from judge.judging.summary import results_of
from judge.model.classroom import Assignment, DownloadLayout
from judge.model.config import Encodings
from judge.model.errors import Location, UsageError
from judge.model.limits import Isolation
from judge.model.problem import Suite
from judge.model.results import Classroom, Results, StudentResult
from judge.report.html.classroom import STUDENTS, write_class_report
from judge.report.html.folder import check_replaceable
from judge.workflows.grading.alerts import class_alerts, lost_adjustment_alerts, undated_alerts
from judge.workflows.grading.changes import changes
from judge.workflows.grading.copies import SOURCES, holds_our_sources, identical_programs, write_copies
from judge.workflows.grading.grade import describe, grade_class, with_programs
from judge.workflows.grading.hand_back import plan_feedback, write_feedback
from judge.workflows.grading.hunt import hunt
from judge.workflows.grading.picks import with_claimed_submissions
from judge.workflows.grading.totals import excess_notes

_FILES = ("results.json", "grades.csv", "gradebook.csv", "index.html")
_FOLDERS = (STUDENTS, "hunt")
_STALE_WORKSHEET = (
    "if you uploaded the earlier gradebook.csv, Moodle will skip the rows that it changed: download the"
    " worksheet again and grade with that, or allow updating records that were modified more recently"
)


@dataclass(frozen=True, slots=True)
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

    @property
    def inputs(self) -> list[Path]:
        return [path for path in (self.download, self.roster, self.gradebook, self.adjust) if path]


def open_course(request: GradingRequest, encodings: Encodings) -> Course:
    """Finds what is wrong with the request before anything is judged."""
    out = request.out
    written = [out / name for name in _FILES + _FOLDERS]
    written += [out / SOURCES] if holds_our_sources(out) else []
    for path in request.inputs:
        if path.resolve() == out.resolve() or any(
            path.resolve().is_relative_to(each.resolve()) for each in written
        ):
            raise UsageError(
                "the results would be written over this", Location(str(path)), "Choose another --out."
            )
    _check_writable(out)
    ours = [out, *written, *(assigned.problem.root for assigned in request.assignment.problems)]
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
    if not request.adjust:
        return course
    hand_ins, notes = with_adjustments(course.hand_ins, request.adjust, request.assignment, encodings)
    return with_claimed_submissions(replace(course, hand_ins=hand_ins, notes=course.notes + notes))


def _check_writable(out: Path) -> None:
    def refusal(cause: str | None, path: Path) -> UsageError:
        return UsageError(f"--out cannot write here: {cause}", Location(str(path)), "Choose another folder.")

    for folder in (out, out / STUDENTS):
        try:
            existing = next(each for each in (folder, *folder.absolute().parents) if each.exists())
            if not existing.is_dir():
                raise refusal("this is a file", existing)
            tempfile.TemporaryFile(dir=existing).close()
        except OSError as cause:
            raise refusal(cause.strerror, folder) from None
    for name in _FILES:
        if (out / name).is_dir():
            raise refusal("this is a folder", out / name)
    check_replaceable(out / "index.html")


def prepare_judge(judge: Judge, request: GradingRequest) -> None:
    # Shrinking and hunting run on this machine, also with a cluster.
    if Isolation.NONE in (judge.isolation, judge.worker.launcher.isolation) and not request.trust:
        hint = "`judge doctor` says why. If you trust every program in the class, add --trust."
        raise UsageError("without isolation, a student's program can read and change your files", hint=hint)
    request.out.mkdir(parents=True, exist_ok=True)
    judge.hide(request.out, *request.inputs)


def grade_course(judge: Judge, request: GradingRequest, course: Course, suites: Sequence[Suite]) -> Results:
    """Judges the class and writes everything in `request.out`."""
    assignment, out, notes = request.assignment, request.out, list(course.notes)
    notes += [warning for suite in suites for warning in constant_warnings(judge, suite)]
    suites = [for_grading(suite, judge.options.fail_fast) for suite in suites]
    hand_ins = with_programs(judge, assignment, suites, course.hand_ins)
    students, submissions = grade_class(
        judge, assignment, suites, hand_ins, request.show_hidden, request.shrink
    )
    for suite in suites:
        notes += stopping_notes(suite, judge.max_timeouts(suite.problem), submissions)
    if request.hunt_seconds is not None:
        try:
            students, remarks = hunt(judge, suites, hand_ins, students, request.hunt_seconds, out)
        except Exception as error:
            remarks = [f"the hunt was given up: {describe(error)}"]
        notes += remarks
    notes += _write_gradebook(course, students, out / "gradebook.csv")
    identical = identical_programs(assignment, hand_ins)
    feedback, unreached = plan_feedback(hand_ins, students, out)
    notes += [*excess_notes(students), *unreached, *write_copies(assignment, hand_ins, identical, out)]
    earlier = earlier_results(out / "results.json")
    alerts = [*class_alerts(students, submissions), *undated_alerts(assignment.deadline, hand_ins)]
    alerts += [] if request.adjust else lost_adjustment_alerts(earlier)
    classroom = Classroom(
        assignment.title,
        course.layout,
        tuple(students),
        changes(earlier, students),
        tuple(notes),
        request.show_hidden,
        tuple(alerts),
        identical,
    )
    results = replace(results_of(judge, suites, submissions, "grade"), classroom=classroom)
    write_atomic(out / "grades.csv", grades_csv(classroom))
    write_class_report(results, classroom, out, judge.warn)
    write_feedback(results, feedback, out)
    write_results(results, out / "results.json")  # last: until then, the next run compares with the old one
    return results


def _write_gradebook(course: Course, students: Sequence[StudentResult], path: Path) -> list[str]:
    earlier = path.read_bytes() if path.exists() else None
    if not course.gradebook:
        return (
            []
            if earlier is None
            else ["gradebook.csv is from an earlier run: give --gradebook to fill it again"]
        )
    filled, notes = course.gradebook.fill(students, course.gradebook_rows)
    if course.gradebook.lms is DownloadLayout.MOODLE and earlier not in (None, filled):
        notes.append(_STALE_WORKSHEET)
    write_atomic(path, filled)
    return notes
