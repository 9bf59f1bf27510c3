"""Results in the database, and what a student may see of them."""

import json
import zlib
from dataclasses import replace

from judge.files.text import printable
from judge.judging.visibility import student_view
from judge.model.cases import Origin
from judge.model.codec import from_data, to_json
from judge.model.results import StudentView, SubmissionResult
from judge.model.verdict import Verdict
from judge.site.database import writing
from judge.site.grades.disputes import likely_dispute
from judge.site.grades.standings import update_standings
from judge.site.models import Purpose, Result, ResultState, Step, Submission
from judge.site.work import queue
from judge.store.keys import key_of


def new_result(
    document: SubmissionResult, version: str, reason: str = "", students_reason: str = ""
) -> Result:
    """Returns a row that is not yet saved."""
    failed = [(case.name, case.verdict) for case in document.cases if case.verdict.failed]
    return Result(
        version=version,
        verdict=document.verdict,
        score=document.score,
        max_score=document.max_score,
        reason=printable(reason),
        students_reason=printable(students_reason),
        is_free=document.verdict is Verdict.CE,
        failure=key_of(failed)[:16] if failed and not reason else "",
        document=packed(document),
    )


def packed(document: SubmissionResult) -> bytes:
    return zlib.compress(to_json(document).encode())


def document_of(result: Result) -> SubmissionResult:
    return from_data(SubmissionResult, json.loads(zlib.decompress(result.document)))


def current_result(submission: Submission) -> Result | None:
    return next(iter(Result.objects.filter(submission=submission, state=ResultState.CURRENT)), None)


def save_result(submission: Submission, result: Result | None) -> None:
    """Ends the step, unless the claim was lost. So a submission that was judged twice still counts once."""
    wants_search = submission.step == Step.JUDGE and result is not None and not result.is_searched
    with writing():
        if (
            not queue.move_on(queue.held(submission), Step.SEARCH if wants_search else Step.DONE)
            or not result
        ):
            return
        own = Result.objects.filter(submission=submission)
        if submission.step == Step.SEARCH:
            own.filter(pk=result.pk).update(document=result.document, is_searched=True)
            return
        if submission.step == Step.REJUDGE:
            own.filter(state=ResultState.PROPOSED).delete()
            result.state = ResultState.PROPOSED
        else:
            own.filter(state=ResultState.CURRENT).update(state=ResultState.REPLACED)
            result.state = ResultState.CURRENT
        result.pk, result.submission = None, submission  # a try whose commit failed has left its key
        is_attempt = submission.purpose == Purpose.ATTEMPT
        result.dispute_id = likely_dispute(submission, result) if is_attempt else None
        result.save()
        if is_attempt and submission.step == Step.JUDGE:
            update_standings(submission.assignment, submission.problem, [submission.person_id])


def as_student_sees(result: Result, is_over: bool) -> StudentView:
    """`is_over`: nobody can submit any more. Until then, many shrunk inputs could add up to a test."""
    document = document_of(result)
    found = document.counterexample
    if found and found.origin is Origin.SHRUNK and not is_over:
        document = replace(document, counterexample=replace(found, origin=Origin.HIDDEN))
    if not is_over:
        others = tuple(each for each in document.other_counterexamples if each.origin is not Origin.SHRUNK)
        document = replace(document, other_counterexamples=others)
    view = student_view(document, result.samples, show_hidden=False)
    # Tests that were run but earned no score would be attempts at no cost.
    if view.verdict is Verdict.JE:
        return replace(
            view,
            cases=(),
            groups=(),
            counterexample=None,
            other_counterexamples=(),
            growth=None,
            score_note="",
        )
    return view
