"""The staff's pages for one assignment: the class, one student, and what is taken away."""

import base64
import re
from http import HTTPStatus

from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse

from judge.formats.lms.adjustments import read_adjustment
from judge.model.errors import Location, UsageError
from judge.model.results import SubmissionResult
from judge.model.units import counted
from judge.site.course.served import ServedAssignment
from judge.site.database import writing
from judge.site.grades import adjusting, exports
from judge.site.grades.disputes import open_disputes
from judge.site.grades.extensions import read_extension
from judge.site.grades.overview import (
    STUCK_ATTEMPTS,
    chosen_students,
    needing_attention,
    problem_overviews,
    still_to_mark,
)
from judge.site.grades.rows import Grade, grade_of, grades
from judge.site.models import GradeChange, Person, Result, ResultState, Step, StoredDispute, Submission
from judge.site.people import find_person, students
from judge.site.times import show_days
from judge.site.web.pages import address, done, download, page
from judge.site.web.roll import ROWS_A_PAGE, page_of_people
from judge.site.web.visit import Visit, not_found
from judge.site.work.results import document_of

_CELLS = ("score", "change", "extension", "comment")  # of each row of a student's form


def overview(visit: Visit, assignment: str) -> HttpResponse:
    served, size = visit.assignment(assignment), students().count()
    chosen = chosen_students(served, visit.field("show"), visit.field("problem"))
    listed = page_of_people(visit, chosen.order_by("name", "id"), served)
    return page(
        visit,
        "class.html",
        assignment=served,
        size=size,
        overviews=problem_overviews(served, size),
        disputes=list(open_disputes(served)),
        attention=needing_attention(served),
        to_mark=still_to_mark(served).count() if served.rules.marks else 0,
        waiting=Submission.objects.filter(step=Step.JUDGE).count(),
        listed=listed,
        grades=list(grades(served, list(listed), so_far=True)),
        stuck_attempts=STUCK_ATTEMPTS,
    )


def record(visit: Visit, assignment: str) -> HttpResponse:
    served = visit.assignment(assignment)
    lines = (
        GradeChange.objects.filter(assignment=assignment).select_related("author", "person").order_by("-id")
    )
    listed = Paginator(lines, ROWS_A_PAGE).get_page(visit.field("page"))
    return page(visit, "record.html", assignment=served, listed=listed)


def one_student(visit: Visit, assignment: str, number: int) -> HttpResponse:
    served, person, error = visit.assignment(assignment), visit.someone(number), ""
    unmarked = still_to_mark(served).filter(pk__gt=number) if served.rules.marks else Person.objects.none()
    if visit.request.method == "POST":
        try:
            _save_form(visit, served, person)
        except UsageError as mistake:
            error = f"Nothing was saved: {mistake.message}. {mistake.hint}"
        else:
            following = (unmarked.first() if visit.field("next") else None) or person
            return done(
                visit, f"Saved for {person.name}.", address("class", assignment, "students", following.pk)
            )
    grade = grade_of(served, person, so_far=True)
    lines = person.grade_changes.filter(assignment=assignment).select_related("author", "person")
    return page(
        visit,
        "one_student.html",
        HTTPStatus.BAD_REQUEST if error else HTTPStatus.OK,
        assignment=served,
        grade=grade,
        cells=_cells(served, grade) | (visit.request.POST.dict() if error else {}),
        error=error,
        programs=_counted_programs(grade),
        has_next=unmarked.exists(),
        lines=lines.order_by("-id"),
    )


def _counted_programs(grade: Grade) -> dict[str, SubmissionResult]:
    """Marks by hand are given with the source in sight."""
    numbers = {attempt.id: name for name, attempt in grade.counted.items()}
    results = Result.objects.filter(submission__in=numbers, state=ResultState.CURRENT)
    return {numbers[result.submission_id]: document_of(result) for result in results}


def _row_names(assignment: ServedAssignment) -> list[str]:
    return [*assignment.maxima, ""]


def _cells(assignment: ServedAssignment, grade: Grade) -> dict[str, str]:
    """Returns the form's fields. Each has a twin that says what it held, so that only edits are saved."""
    cells = {f"{cell}:{name}": "" for name in _row_names(assignment) for cell in _CELLS}
    for each in grade.adjustments:
        cells[f"score:{each.problem}"] = adjusting.score_text(each)
        cells[f"change:{each.problem}"] = f"{each.change:+.10g}" if each.change else ""
        cells[f"extension:{each.problem}"] = (
            "" if each.extension_days is None else show_days(each.extension_days)
        )
        cells[f"comment:{each.problem}"] = each.comment
    return cells | {f"was-{key}": text for key, text in cells.items()}


def _save_form(visit: Visit, assignment: ServedAssignment, person: Person) -> None:
    """Two people may have the form open, and neither must undo the other's work."""
    with writing():
        for name in _row_names(assignment):
            typed = {cell: visit.field(f"{cell}:{name}").replace("\r\n", "\n") for cell in _CELLS}
            was = {cell: visit.field(f"was-{cell}:{name}").replace("\r\n", "\n") for cell in _CELLS}
            edited = {cell for cell in _CELLS if typed[cell] != was[cell]}
            cells = {"problem": name, "score": typed["score"], "change": typed["change"]}
            read = read_adjustment(cells, assignment.rules, Location(""))
            fields = dict(adjusting.score_fields(read)) if "score" in edited else {}
            if "change" in edited:
                fields["change"] = read.change
            if "extension" in edited:
                fields["extension_days"] = (
                    read_extension(typed["extension"], assignment) if typed["extension"] else None
                )
            if "comment" in edited:
                fields["comment"] = typed["comment"]
            adjusting.adjust(visit.person, assignment, person, name, fields)


def extend(visit: Visit, assignment: str) -> HttpResponse:
    served = visit.assignment(assignment)
    days, people = read_extension(visit.field("extension"), served), []
    for line in filter(None, map(str.strip, re.split(r"[\n\t,;]", visit.field("ids")))):
        for text in [line] if find_person(line) else line.split():
            if not (person := find_person(text)):
                raise UsageError(f'Nobody has the id "{text}"', hint="No extension was given.")
            people.append(person)
    if not people:
        raise UsageError("No id was given")
    adjusting.extend(visit.person, served, people, days)
    message = f"The extension is now {show_days(days)} for {counted(len(set(people)), 'student')}."
    return done(visit, message, address("class", assignment))


def import_adjustments(visit: Visit, assignment: str) -> HttpResponse:
    served = visit.assignment(assignment)
    with visit.uploaded_sheet() as path:
        count = adjusting.import_adjustments(visit.person, served, path, visit.site.config.encodings)
    return done(visit, f"{counted(count, 'adjustment')} saved.", address("class", assignment))


def grades_csv(visit: Visit, assignment: str) -> HttpResponse:
    return download(
        exports.grades_file(visit.assignment(assignment)), "grades.csv", "text/csv; charset=utf-8"
    )


def sources(visit: Visit, assignment: str) -> FileResponse:
    file = exports.sources_zip(visit.assignment(assignment))
    return FileResponse(file, as_attachment=True, filename=f"{assignment}-sources.zip")


def disputed_test(visit: Visit, assignment: str, number: int) -> HttpResponse:
    found = StoredDispute.objects.filter(
        assignment=visit.assignment(assignment).name, pk=number, has_files=True
    )
    if not (dispute := found.first()):
        raise not_found("dispute")
    return download(bytes(dispute.files), f"{dispute.name}.zip", "application/zip")


def gradebook(visit: Visit, assignment: str) -> HttpResponse:
    """The file comes inside a page, which says whose cell was left as it was."""
    served = visit.assignment(assignment)
    with visit.uploaded_sheet() as path:
        filled = exports.fill_gradebook(served, path, visit.field("column"), visit.site.config.encodings)
    link = f"data:text/csv;base64,{base64.b64encode(filled.data).decode()}"
    return page(visit, "gradebook.html", assignment=served, filled=filled, link=link)
