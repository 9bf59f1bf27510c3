"""One request, with who made it. Whatever a view looks up through this is something that they may see."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path

from django.http import HttpRequest

from judge.files.text import one_line
from judge.model.errors import UsageError
from judge.site.course.served import Course, ServedAssignment, ServedProblem
from judge.site.models import Person, Role, Submission
from judge.site.refusal import RefusalError
from judge.site.service import Site

SITE_KEY, POLLERS_KEY = "judge.site", "judge.pollers"  # in the WSGI environment
RECEIVED_HEADER = "X_JUDGE_RECEIVED"  # the server sets it, over any that a client sent


def not_found(what: str) -> RefusalError:
    return RefusalError(HTTPStatus.NOT_FOUND, f"There is no such {what}.")


@dataclass(frozen=True, slots=True)
class Visit:
    request: HttpRequest
    site: Site
    course: Course
    signed_in: Person | None = None
    viewed: Person | None = None  # whom a member of the staff sees the course as: a student, or themselves

    @property
    def person(self) -> Person:
        """Whose pages these are. Only a route that is open to anyone may have nobody."""
        person = self.viewed or self.signed_in
        assert person
        return person

    @property
    def role(self) -> str:
        return Role.STUDENT if self.viewed else self.person.role

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def received(self) -> datetime:
        return datetime.fromtimestamp(float(self.request.META[f"HTTP_{RECEIVED_HEADER}"]), UTC)

    def field(self, name: str) -> str:
        values = self.request.POST if self.request.method == "POST" else self.request.GET
        return values.get(name, "").strip()

    def assignment(self, name: str) -> ServedAssignment:
        assignment = self.course.assignments.get(name)
        if assignment is None or not (self.is_staff or assignment.has_opened):
            raise not_found("assignment")
        return assignment

    def problem(self, assignment: str, name: str) -> tuple[ServedAssignment, ServedProblem]:
        served = self.assignment(assignment)
        if name not in served.problems:
            raise not_found("problem")
        return served, served.problems[name]

    def submission(self, number: int) -> Submission:
        """Another student's is not found, so that nobody learns even that it exists."""
        visible = Submission.objects.all() if self.is_staff else Submission.objects.filter(person=self.person)
        submission = next(iter(visible.filter(pk=number)), None)
        assignment = submission and self.course.assignments.get(submission.assignment)
        if submission is None or (assignment and not (self.is_staff or assignment.has_opened)):
            raise not_found("submission")
        return submission

    def someone(self, number: int) -> Person:
        """Only the staff can look people up."""
        person = Person.objects.filter(pk=number).first() if self.is_staff else None
        if person is None:
            raise not_found("person")
        return person

    @contextmanager
    def uploaded_sheet(self) -> Iterator[Path]:
        """Yields the form's file on disk. A mistake in it is placed under the name that it was sent with."""
        if not (upload := self.request.FILES.get("file")):
            raise UsageError("no file was chosen")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "sheet")
            path.write_bytes(upload.read())
            try:
                yield path
            except UsageError as error:
                where = error.location and replace(error.location, path=one_line(upload.name or ""))
                raise UsageError(error.message, where, error.hint) from None
