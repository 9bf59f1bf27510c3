"""Searching and sorting the lists of people."""

from collections.abc import Sequence

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from judge.files.text import natural_key
from judge.model.results import StudentResult
from judge.report.search import Entry, entry, has_keyword, matching, student_entry
from judge.site.course.served import ServedAssignment
from judge.site.grades.rows import grades
from judge.site.models import Person
from judge.site.web.visit import Visit

ROWS_A_PAGE = 50
_POINTS = "points:"  # starts the key of a sort by a problem's points, or alone by the total


def page_of_people(
    visit: Visit, everyone: QuerySet[Person], assignment: ServedAssignment | None = None
) -> "Page[Person]":
    """Returns the page that is asked for, of those who fit the search, in the order that is asked for."""
    query, sort = visit.field("q"), visit.field("sort")
    if not (query or sort):
        return Paginator(everyone, ROWS_A_PAGE).get_page(visit.field("page"))
    people = list(everyone)
    rows: dict[int, StudentResult] = {}
    found = _fitting(people, query, rows)
    # A whole class's grades take a while to work out, and a name or an id needs none.
    if assignment and (not found or has_keyword(query) or sort.removeprefix("-").startswith(_POINTS)):
        rows = {grade.person.pk: grade.row for grade in grades(assignment, people, so_far=True)}
        found = _fitting(people, query, rows)
    return Paginator(_sorted(found, sort, rows), ROWS_A_PAGE).get_page(visit.field("page"))


def _fitting(people: Sequence[Person], query: str, rows: dict[int, StudentResult]) -> list[Person]:
    entries = [_entry(person, rows.get(person.pk)) for person in people]
    return [people[at] for at in matching(entries, query)]


def _entry(person: Person, row: StudentResult | None) -> Entry:
    aliases = (person.email, *person.aliases)
    return student_entry(row, aliases=aliases) if row else entry(person.name, (person.login, *aliases))


def _sorted(people: Sequence[Person], sort: str, rows: dict[int, StudentResult]) -> Sequence[Person]:
    """`sort` is a key, with "-" before it to descend. Those without a score always come last."""
    key, descends = sort.removeprefix("-"), sort.startswith("-")
    if key == "name":
        return sorted(people, key=lambda person: natural_key(entry(person.name).names), reverse=descends)
    if key == "id":
        return sorted(people, key=lambda person: natural_key(person.login), reverse=descends)
    if not (key.startswith(_POINTS) and rows):
        return people
    points = {pk: _points(row, key.removeprefix(_POINTS)) for pk, row in rows.items()}
    sign = -1 if descends else 1
    return sorted(people, key=lambda person: (points[person.pk] is None, sign * (points[person.pk] or 0)))


def _points(row: StudentResult, problem: str) -> float | None:
    return next((mark.points for mark in row.marks if mark.problem == problem), row.score)
