"""Disputed answers in the database. One stands until its problem is changed and then rejudged."""

import io
from collections.abc import Sequence
from itertools import chain

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from judge.files.text import lossless, printable
from judge.formats.lms.feedback import write_zip
from judge.judging.judge import Judge
from judge.model.limits import MIB
from judge.site.course.served import ServedAssignment, ServedProblem
from judge.site.database import writing
from judge.site.grades.standings import PEOPLE_AT_ONCE
from judge.site.models import Purpose, Result, ResultState, Step, StoredDispute, Submission
from judge.workflows.grading.second_opinion import Dispute, reason_for
from judge.workflows.write_tests import files_of_test

_EXCERPT_BYTES = 2000
_MAX_FILES_BYTES = 16 * MIB


def disputed_results(assignment: ServedAssignment) -> QuerySet[Result]:
    return Result.objects.filter(dispute__assignment=assignment.name, state=ResultState.CURRENT)


def open_disputes(assignment: ServedAssignment) -> QuerySet[StoredDispute]:
    """Each has `students`: how many give the other answer."""
    is_current = Q(results__state=ResultState.CURRENT)
    disputes = StoredDispute.objects.filter(assignment=assignment.name, problem__in=list(assignment.problems))
    students = Count("results__submission__person", filter=is_current, distinct=True)
    return disputes.defer("files").filter(_is_not_rejudged()).annotate(students=students).order_by("id")


def _is_not_rejudged() -> Exists:
    """Returns the condition that some attempt still has a result from the dispute's version."""
    return Exists(
        Result.objects.filter(
            submission__assignment=OuterRef("assignment"),
            submission__problem=OuterRef("problem"),
            submission__purpose=Purpose.ATTEMPT,
            version=OuterRef("version"),
            state=ResultState.CURRENT,
        )
    )


def _of_version(assignment: str, problem: str, version: str) -> QuerySet[StoredDispute]:
    return StoredDispute.objects.filter(assignment=assignment, problem=problem, version=version)


def witnesses_so_far(assignment: ServedAssignment, problem: ServedProblem) -> list[int]:
    """Returns the keys of the results on which the disputes of this version of the problem rest."""
    disputes = _of_version(assignment.name, problem.name, problem.version)
    return list(chain.from_iterable(disputes.values_list("witnesses", flat=True)))


def likely_dispute(submission: Submission, result: Result) -> int | None:
    """Returns the key of a dispute whose programs fail as this one does, until they can be compared."""
    if not result.failure:
        return None
    disputes = _of_version(submission.assignment, submission.problem, result.version)
    alike = Q(results__failure=result.failure)
    if submission.step == Step.REJUDGE:  # it has been compared already
        alike &= Q(results__submission=submission, results__state=ResultState.CURRENT)
    return disputes.filter(alike).values_list("pk", flat=True).first()


def save_disputes(
    judge: Judge,
    assignment: ServedAssignment,
    problem: ServedProblem,
    disputes: Sequence[Dispute],
    last_result: int,
) -> None:
    """Replaces those of this version of the problem. An earlier version's stand while its results count.

    Results that came after the key `last_result` were not compared, and keep their marks.
    """
    of_problem = StoredDispute.objects.filter(assignment=assignment.name, problem=problem.name)
    if not (disputes or of_problem.exists()):
        return
    # Groups that fail different tests may come down to one input.
    by_name = {dispute.name: dispute for dispute in reversed(disputes)}
    of_version = _of_version(assignment.name, problem.name, problem.version)
    known = set(of_version.values_list("name", flat=True))
    new = [_new_row(judge, assignment, problem, each) for name, each in by_name.items() if name not in known]
    reasons = {name: printable(reason_for(judge, dispute)) for name, dispute in by_name.items()}
    marked: set[int] = set()
    with writing():
        StoredDispute.objects.bulk_create(new)
        of_version.exclude(name__in=list(by_name)).delete()
        for stored in of_version.defer("files").order_by("id"):
            stored.reason, stored.witnesses = reasons[stored.name], list(by_name[stored.name].witnesses)
            stored.save(update_fields=("reason", "witnesses"))
            results = set(chain.from_iterable(each.places for each in disputes if each.name == stored.name))
            _mark(stored, results - marked, last_result)
            marked |= results
        of_problem.exclude(version=problem.version).exclude(_is_not_rejudged()).delete()


def _mark(stored: StoredDispute, results: set[int], last_result: int) -> None:
    """Writes only the results whose mark changes, since every submission waits for this transaction."""
    compared = stored.results.filter(state=ResultState.CURRENT, pk__lte=last_result)
    before = set(compared.values_list("pk", flat=True))
    for keys, dispute in ((list(before - results), None), (list(results - before), stored)):
        for start in range(0, len(keys), PEOPLE_AT_ONCE):
            Result.objects.filter(pk__in=keys[start : start + PEOPLE_AT_ONCE]).update(dispute=dispute)


def _new_row(
    judge: Judge, assignment: ServedAssignment, problem: ServedProblem, dispute: Dispute
) -> StoredDispute:
    files, packed = files_of_test(judge, dispute.problem, dispute.test, dispute.name), io.BytesIO()
    if sum(map(len, files.values())) <= _MAX_FILES_BYTES:
        write_zip(packed, list(files.items()))
    return StoredDispute(
        assignment=assignment.name,
        problem=problem.name,
        version=problem.version,
        name=dispute.name,
        test=printable(dispute.test.name),
        input=_excerpt(files.pop(f"{dispute.name}.in")),
        expected=_excerpt(files.pop(f"{dispute.name}.ans")),
        other_answer=_excerpt(judge.store.get(dispute.other_answer)),
        has_more_input=bool(dispute.test.settings.has_own_arguments or dispute.test.settings.files),
        has_files=bool(packed.tell()),
        files=packed.getvalue(),
    )


def _excerpt(data: bytes) -> str:
    return printable(lossless(data[:_EXCERPT_BYTES])) + ("..." if len(data) > _EXCERPT_BYTES else "")
