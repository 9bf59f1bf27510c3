"""The staff's page of people: the roster, invitations, standing extensions, and seeing as a student does."""

import base64
from http import HTTPStatus

from django.http import HttpResponse, HttpResponseRedirect

from judge.formats.lms.grades import links_csv
from judge.model.errors import UsageError
from judge.site import people
from judge.site.database import writing
from judge.site.grades.adjusting import extend_always
from judge.site.grades.extensions import read_length
from judge.site.models import Person, Role
from judge.site.refusal import RefusalError
from judge.site.times import show_days
from judge.site.web.access import VIEWED_KEY
from judge.site.web.pages import done, page
from judge.site.web.roll import page_of_people
from judge.site.web.visit import Visit

_PAGE = "/people/"


def everyone(visit: Visit) -> HttpResponse:
    listed = page_of_people(visit, Person.objects.order_by("-is_active", "name", "id"))
    uninvited = people.uninvited().count()
    return page(visit, "people.html", listed=listed, uninvited=uninvited, can_mail=people.can_mail())


def import_roster(visit: Visit) -> HttpResponse:
    with visit.uploaded_sheet() as path:
        encodings, removes = visit.site.config.encodings, bool(visit.field("remove"))
        changes = people.import_roster(path, encodings, visit.person, removes)
    visit.site.compare_every_problem()
    return done(visit, str(changes), _PAGE)


def invite(visit: Visit) -> HttpResponse:
    """What cannot be mailed is handed to the teacher."""
    links = people.new_links(people.uninvited(), visit.site.url)
    try:
        unsent, error = people.mail_links(links) if people.can_mail() else links, ""
    except OSError as cause:
        unsent, error = links, str(cause)
    return _links_page(visit, unsent, len(links) - len(unsent), error)


def link(visit: Visit, number: int) -> HttpResponse:
    return _links_page(visit, people.new_links([visit.someone(number)], visit.site.url))


def _links_page(
    visit: Visit, links: list[tuple[Person, str]], mailed: int = 0, error: str = ""
) -> HttpResponse:
    data = links_csv([(person.student, person.email, url) for person, url in links])
    file = f"data:text/csv;base64,{base64.b64encode(data).decode()}"
    return page(visit, "links.html", links=links, file=file, mailed=mailed, error=error)


def set_enrolment(visit: Visit, number: int) -> HttpResponse:
    person, is_active = visit.someone(number), visit.field("enrolled") == "yes"
    if person == visit.person:
        raise RefusalError(HTTPStatus.BAD_REQUEST, "Only another teacher can remove you.")
    with writing():
        Person.objects.filter(pk=number).update(is_active=is_active)
    visit.site.compare_every_problem()
    outcome = "is enrolled again" if is_active else "is removed. Their work is kept"
    return done(visit, f"{person.name} {outcome}.", _PAGE)


def standing_extension(visit: Visit, number: int) -> HttpResponse:
    person, text = visit.someone(number), visit.field("extension")
    if (days := read_length(text or "0")) is None:
        raise UsageError(f'"{text}" is not a length of time', hint="Write one such as 2 days or 90 min.")
    extend_always(visit.person, visit.course, person, days)
    return done(visit, f"{person.name} has {show_days(days)} more on every assignment.", _PAGE)


def start_viewing(visit: Visit, number: int) -> HttpResponse:
    person = visit.someone(number)
    if person.role != Role.STUDENT and person != visit.person:
        raise RefusalError(HTTPStatus.FORBIDDEN, f"{person.name} is not a student.")
    visit.request.session[VIEWED_KEY] = person.pk
    return HttpResponseRedirect("/")


def stop_viewing(visit: Visit) -> HttpResponse:
    visit.request.session.pop(VIEWED_KEY, None)
    return HttpResponseRedirect("/")
