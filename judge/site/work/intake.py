"""Taking a submission, whichever way it comes: every rule is checked here, and then it is on the disk."""

import io
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from http import HTTPStatus
from pathlib import PurePosixPath

from judge.files.archives import MAX_ZIP_DEPTH, Entry, gather, list_zip
from judge.files.text import one_line
from judge.judging.exercise import language_refusal
from judge.languages.language import language_named
from judge.languages.programs import assemble
from judge.model.config import Config
from judge.model.errors import SubmissionError, UsageError
from judge.model.program import SourceFile
from judge.model.units import counted, show_bytes
from judge.site import limits
from judge.site.course.served import ServedAssignment, ServedProblem
from judge.site.database import writing
from judge.site.grades.attempts import attempts_of, attempts_used
from judge.site.grades.extensions import extension_days
from judge.site.models import Person, Purpose, Step, Submission, SubmittedFile
from judge.site.refusal import RefusalError
from judge.site.times import show_time
from judge.site.work.practice import public_tests, takes_own_input
from judge.workflows.grading.own_work import in_language

_MAX_NAME_BYTES = 200
_PRACTICE_KEPT = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Upload:
    person: Person
    is_staff: bool  # they may try a problem at any time, and as often as they like
    assignment: ServedAssignment
    problem: ServedProblem
    files: Sequence[SourceFile]  # as they were sent: some may be zips
    received: datetime
    purpose: Purpose = Purpose.ATTEMPT
    language: str = ""
    own_input: bytes = b""
    request_key: str = ""


def accept(upload: Upload, config: Config) -> Submission:
    """Returns the submission once it is committed. Raises RefusalError."""
    if repeated := _repeated(upload):
        return repeated
    _check_is_allowed(upload)  # first, since it is cheap and reading the files is not
    files = _program_files(upload, config)
    with writing():
        if repeated := _repeated(upload):
            return repeated
        _check_is_allowed(upload)
        submission = Submission.objects.create(
            person=upload.person,
            assignment=upload.assignment.name,
            problem=upload.problem.name,
            received=upload.received,
            purpose=upload.purpose,
            language=upload.language,
            own_input=upload.own_input,
            request_key=upload.request_key,
        )
        rows = [SubmittedFile(submission=submission, name=file.name, data=file.data) for file in files]
        SubmittedFile.objects.bulk_create(rows)
        if upload.purpose != Purpose.ATTEMPT:
            practice = upload.person.submissions.exclude(purpose=Purpose.ATTEMPT)
            practice.filter(received__lt=upload.received - _PRACTICE_KEPT).delete()
    return submission


def _repeated(upload: Upload) -> Submission | None:
    if not upload.request_key:
        return None
    same_problem = upload.person.submissions.filter(
        assignment=upload.assignment.name, problem=upload.problem.name
    )
    return same_problem.filter(request_key=upload.request_key).first()


def _check_is_allowed(upload: Upload) -> None:
    _check_practice(upload)
    if not upload.is_staff:
        _check_admission(upload)
    own = Submission.objects.filter(person=upload.person)
    recent = list(own.order_by().values_list("received", "step"))
    if sum(step == Step.JUDGE for _, step in recent) >= limits.MAX_WAITING_SUBMISSIONS:
        message = (
            f"You have {limits.MAX_WAITING_SUBMISSIONS} submissions waiting. Send this when one is judged."
        )
        raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, message)
    minute_ago = upload.received - timedelta(minutes=1)
    if sum(received > minute_ago for received, _ in recent) >= limits.MAX_SUBMISSIONS_A_MINUTE:
        message = f"You can send {limits.MAX_SUBMISSIONS_A_MINUTE} submissions a minute. Wait a little."
        raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, message)


def _check_practice(upload: Upload) -> None:
    suite = upload.problem.suite
    if upload.purpose == Purpose.SAMPLES and not public_tests(suite):
        raise RefusalError(HTTPStatus.BAD_REQUEST, "This problem has no samples to run.")
    if upload.purpose == Purpose.OWN_INPUT and not takes_own_input(suite):
        message = "This problem's tests have no input that you could type."
        raise RefusalError(HTTPStatus.BAD_REQUEST, message)
    if len(upload.own_input) > limits.MAX_OWN_INPUT_BYTES:
        message = f"Your input is larger than {show_bytes(limits.MAX_OWN_INPUT_BYTES)}."
        raise RefusalError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


def _check_admission(upload: Upload) -> None:
    assignment, problem, person = upload.assignment, upload.problem.name, upload.person
    if assignment.is_closed(upload.received):
        days = extension_days(person, assignment.name, problem)
        if assignment.is_closed(upload.received, days):
            closed = show_time(assignment.closes(days), assignment.zone)
            raise RefusalError(HTTPStatus.FORBIDDEN, f"{assignment.title} closed on {closed}.")
    most = assignment.rules.admission.attempts
    if most and upload.purpose == Purpose.ATTEMPT:
        attempts = attempts_of(assignment.name, [person.pk])[person.pk][problem]
        if attempts_used(attempts) >= most:
            message = f"You have used your {counted(most, 'attempt')} at {upload.problem.title}."
            raise RefusalError(HTTPStatus.FORBIDDEN, message)


def _program_files(upload: Upload, config: Config) -> list[SourceFile]:
    """Returns the files unpacked. What `judge run` would refuse is refused, while it can be mended."""
    if not upload.files:
        raise RefusalError(HTTPStatus.BAD_REQUEST, "No file was sent.")
    exercise = upload.problem.suite.problem.exercise
    try:
        entries = [_entry(file) for file in upload.files]
        _check_size(entries, config, limits.MAX_UPLOAD_BYTES)
        files = gather(entries, config.encodings)
        _check_names([file.name for file in files])
        if upload.language:
            language_named(upload.language, config)
        program = in_language(assemble("", files, config, exercise=exercise), upload.language, config)
        if reason := language_refusal(exercise, program.language, config):
            raise SubmissionError(reason)
    except UsageError as error:
        message = f"Not accepted: {error.message.rstrip('.')}. {error.hint}".strip()
        raise RefusalError(HTTPStatus.BAD_REQUEST, message) from None
    return files


def _entry(file: SourceFile) -> Entry:
    file = replace(file, name=unicodedata.normalize("NFC", file.name))
    return Entry(file.name, len(file.data), lambda: file.data, chunks=lambda: [file.data])


def _check_size(entries: Sequence[Entry], config: Config, room: int, depth: int = 0) -> int:
    """Returns how many bytes of `room` are left. It goes by the sizes that zips state, and unpacks little."""
    if sum(entry.size for entry in entries) > room or len(entries) > limits.MAX_FILES:
        most = f"{show_bytes(limits.MAX_UPLOAD_BYTES)} and {limits.MAX_FILES} files"
        message = f"A submission may have {most}, also once it is unpacked. Send only your source files."
        raise RefusalError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
    zips = [each for each in entries if each.name.lower().endswith(".zip") and not each.refusal]
    room -= sum(entry.size for entry in entries) - (0 if depth else sum(entry.size for entry in zips))
    for entry in zips if depth < MAX_ZIP_DEPTH else ():
        members = list_zip(io.BytesIO(entry.read()), entry.name, encodings=config.encodings)
        room = _check_size(members, config, room, depth + 1)
    return room


def _check_names(names: Sequence[str]) -> None:
    if len(names) > limits.MAX_FILES:
        raise SubmissionError(f"there are more than {limits.MAX_FILES} files")
    folders = {str(folder) for name in names for folder in PurePosixPath(name).parents}
    for name in names:
        is_plain = name == one_line(name) and "\\" not in name and not {"", ".", ".."} & set(name.split("/"))
        if not is_plain or len(name.encode()) > _MAX_NAME_BYTES:
            raise SubmissionError(f'a file cannot be called "{one_line(name)[:100]}"', hint="Rename it.")
        if names.count(name) > 1 or name in folders:
            raise SubmissionError(f'"{name}" is there twice', hint="Keep one of them.")
