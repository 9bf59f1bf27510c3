"""The queue, which is the table of submissions. Work is claimed for a while, and the claim is renewed."""

import secrets
from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from judge.site.course.served import Course
from judge.site.database import writing
from judge.site.models import Purpose, Result, ResultState, Step, Submission

LEASE = timedelta(seconds=30)
_WORK = (Step.JUDGE, Step.SEARCH, Step.REJUDGE)


def claimable(step: Step, course: Course) -> QuerySet[Submission]:
    """Returns them in their turn. Work for a problem that is not served now waits until it is."""
    served = Q(pk__in=[])
    for name, assignment in course.assignments.items():
        served |= Q(assignment=name, problem__in=list(assignment.problems))
    return Submission.objects.filter(served, step=step, available__lte=timezone.now()).order_by("available")


def claim(submission: Submission, site_id: str) -> bool:
    """Returns whether this site got it. The person's other work goes to the back, so students take turns."""
    now, lease = timezone.now(), f"{site_id}:{secrets.token_hex(8)}"
    interruptions = submission.interruptions + bool(submission.lease)
    with writing():
        if not held(submission).update(lease=lease, available=now + LEASE, interruptions=interruptions):
            return False
        if submission.step == Step.JUDGE:
            waiting = Submission.objects.filter(person=submission.person_id, step=Step.JUDGE, lease="")
            for place, pk in enumerate(waiting.order_by("id").values_list("pk", flat=True)):
                Submission.objects.filter(pk=pk).update(available=now + timedelta(microseconds=place))
    submission.lease, submission.interruptions = lease, interruptions
    return True


def held(submission: Submission) -> QuerySet[Submission]:
    """Finds the submission only while its step and its lease are still those that the caller knows."""
    return Submission.objects.filter(pk=submission.pk, step=submission.step, lease=submission.lease)


def renew(submissions: Iterable[Submission]) -> None:
    with writing():
        for submission in submissions:
            held(submission).update(available=timezone.now() + LEASE)


def move_on(submissions: QuerySet[Submission], step: Step) -> int:
    """Returns how many were moved. Whoever is working on one of them loses the claim."""
    return submissions.update(step=step, available=timezone.now(), lease="", faults=0, interruptions=0)


def retry(submission: Submission, delay: timedelta, is_counted: bool) -> None:
    with writing():
        held(submission).update(
            lease="", available=timezone.now() + delay, faults=F("faults") + int(is_counted)
        )


def take_back_leases(site_id: str, was_interrupted: bool) -> None:
    """Frees the work of this data folder's site, which has stopped, without waiting for its leases to end."""
    with writing():
        own = Submission.objects.filter(step__in=_WORK, lease__startswith=f"{site_id}:")
        own.update(
            lease="", available=timezone.now(), interruptions=F("interruptions") + int(was_interrupted)
        )


def retry_faults(problems: Collection[str] | None = None) -> None:
    """Queues again the attempts that the judge itself failed on. They have no grade that could change."""
    faults = Result.objects.filter(is_judges_fault=True, state=ResultState.CURRENT)
    submissions = Submission.objects.filter(
        pk__in=faults.values("submission"), purpose=Purpose.ATTEMPT, step=Step.DONE
    )
    with writing():
        move_on(submissions if problems is None else submissions.filter(problem__in=problems), Step.JUDGE)


def search(submission: int) -> None:
    """Queues the search for a small failing input, unless it is done or the submission has other work."""
    unsearched = Result.objects.filter(submission=submission, state=ResultState.CURRENT, is_searched=False)
    with writing():
        if unsearched.exists():
            move_on(Submission.objects.filter(pk=submission, step=Step.DONE), Step.SEARCH)


def places() -> dict[int, int]:
    """Returns the place of each that waits for a verdict. Students take turns, so each ahead counts once."""
    found, ahead = {}, set[int]()
    waiting = Submission.objects.filter(step=Step.JUDGE, lease="").order_by("available")
    for pk, person in waiting.values_list("pk", "person"):
        found[pk] = len(ahead) + 1
        ahead.add(person)
    return found
