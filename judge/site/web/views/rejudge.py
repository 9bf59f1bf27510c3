"""Judging a problem again: first the preview, and only then the change."""

from django.http import HttpResponse, HttpResponseRedirect

from judge.model.units import counted
from judge.site.grades import rejudging
from judge.site.web.pages import address, done, page
from judge.site.web.visit import Visit


def preview(visit: Visit, assignment: str, problem: str) -> HttpResponse:
    served, chosen = visit.problem(assignment, problem)
    return page(
        visit, "rejudge.html", assignment=served, problem=chosen, preview=rejudging.preview(served, chosen)
    )


def start(visit: Visit, assignment: str, problem: str) -> HttpResponse:
    rejudging.start(*visit.problem(assignment, problem))
    visit.site.dispatcher.wake()
    return HttpResponseRedirect(address("class", assignment, "rejudge", problem))


def apply(visit: Visit, assignment: str, problem: str) -> HttpResponse:
    applied = rejudging.apply(visit.person, *visit.problem(assignment, problem), visit.field("stamp"))
    visit.site.second_opinion.ask(assignment, problem)
    message = f"The new results count. {counted(len(applied.changes), 'grade')} changed."
    return done(visit, message, address("class", assignment))


def discard(visit: Visit, assignment: str, problem: str) -> HttpResponse:
    rejudging.discard(*visit.problem(assignment, problem))
    return done(visit, "The results stay as they were.", address("class", assignment))
