"""How the class is doing on an assignment. It counts standings, so it is quick for any number of attempts."""

from dataclasses import dataclass

from django.db.models import Count, Max, Q, QuerySet

from judge.model.cases import CaseResult
from judge.model.results import Status
from judge.site.course.served import Course, ServedAssignment, ServedProblem
from judge.site.grades.disputes import disputed_results
from judge.site.grades.rows import Grade, grades
from judge.site.models import Person, Result, ResultState, Role, Standing, StoredAdjustment
from judge.site.people import students
from judge.site.work.results import document_of

STUCK_ATTEMPTS = 3
_FAILURES_SHOWN = 3
_IS_STUCK = Q(is_solved=False, attempts__gte=STUCK_ATTEMPTS)


@dataclass(frozen=True, slots=True)
class SharedFailure:
    """The latest attempts of several students fail exactly the same tests."""

    key: str
    students: int
    example: int  # one of those attempts
    cases: list[CaseResult]


@dataclass(frozen=True, slots=True)
class ProblemOverview:
    problem: ServedProblem
    solved: int
    trying: int
    stuck: int
    not_started: int
    outdated: int  # students with a result from another version of the problem
    failures: list[SharedFailure]


def _standings(assignment: ServedAssignment) -> QuerySet[Standing]:
    not_students = Person.objects.exclude(role=Role.STUDENT, is_active=True)
    return Standing.objects.filter(assignment=assignment.name).exclude(person__in=not_students)


def problem_overviews(assignment: ServedAssignment, class_size: int) -> list[ProblemOverview]:
    found = []
    for problem in assignment.problems.values():
        standings = _standings(assignment).filter(problem=problem.name)
        counts = standings.aggregate(
            started=Count("pk"),
            solved=Count("pk", filter=Q(is_solved=True)),
            stuck=Count("pk", filter=_IS_STUCK),
            outdated=Count("pk", filter=~Q(version=problem.version)),
        )
        solved, stuck, started = counts["solved"], counts["stuck"], counts["started"]
        trying, failures = started - solved - stuck, _shared_failures(standings)
        found.append(
            ProblemOverview(
                problem, solved, trying, stuck, class_size - started, counts["outdated"], failures
            )
        )
    return found


def _shared_failures(standings: QuerySet[Standing]) -> list[SharedFailure]:
    groups = (
        standings.exclude(failure="").values("failure").annotate(count=Count("pk"), example=Max("latest"))
    )
    found = []
    for group in groups.filter(count__gt=1).order_by("-count", "failure")[:_FAILURES_SHOWN]:
        result = Result.objects.get(submission=group["example"], state=ResultState.CURRENT)
        failed = [case for case in document_of(result).cases if case.verdict.failed]
        found.append(SharedFailure(group["failure"], group["count"], group["example"], failed))
    return found


def needing_attention(assignment: ServedAssignment) -> list[Grade]:
    """Only an attempt without a score, a dispute, or a score set by hand can leave a grade in doubt."""
    troubled = _standings(assignment).filter(has_trouble=True).values("person")
    scores = StoredAdjustment.objects.filter(assignment=assignment.name, score__isnull=False, is_final=False)
    for mark in assignment.rules.marks:
        scores = scores.exclude(problem=mark.name, score__lte=mark.points)
    disputing = disputed_results(assignment).values("submission__person")
    candidates = list(
        students().filter(Q(pk__in=troubled) | Q(pk__in=disputing) | Q(pk__in=scores.values("person")))
    )
    return [
        each for each in grades(assignment, candidates, so_far=True) if each.row.status is Status.ATTENTION
    ]


def still_to_mark(assignment: ServedAssignment) -> QuerySet[Person]:
    """Returns the students who have handed in, and lack one of the marks by hand."""
    scores = StoredAdjustment.objects.filter(assignment=assignment.name, score__isnull=False)
    lacking = Q(pk__in=[])
    for mark in assignment.rules.marks:
        lacking |= ~Q(pk__in=scores.filter(problem__in=("", mark.name)).values("person"))
    return students().filter(lacking, pk__in=_standings(assignment).values("person"))


def orphaned_work(course: Course) -> list[str]:
    """Returns each ASSIGNMENT/PROBLEM that has attempts but is not served, as after a file was renamed."""
    served = {(name, problem) for name, each in course.assignments.items() for problem in each.problems}
    standings = Standing.objects.filter(person__role=Role.STUDENT)
    attempted = set(standings.values_list("assignment", "problem").distinct())
    return sorted(f"{assignment}/{problem}" for assignment, problem in attempted - served)


def chosen_students(assignment: ServedAssignment, show: str, problem: str) -> QuerySet[Person]:
    """`show` is what the page links to: a state, "unmarked", or the key of a shared failure."""
    if not show:
        return students()
    if show == "unmarked":
        return still_to_mark(assignment)
    standings = Standing.objects.filter(assignment=assignment.name)
    standings = standings.filter(problem=problem) if problem else standings
    if show == "not-started":
        return students().exclude(pk__in=standings.values("person"))
    states = {"solved": Q(is_solved=True), "stuck": _IS_STUCK, "trying": Q(is_solved=False) & ~_IS_STUCK}
    return students().filter(pk__in=standings.filter(states.get(show, Q(failure=show))).values("person"))
