"""Signing in and out, and choosing a password through a link."""

import logging
import threading
from http import HTTPStatus

from django.contrib import auth
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme

from judge.site import people, throttle
from judge.site.database import writing
from judge.site.models import Person, TokenUse
from judge.site.refusal import RefusalError
from judge.site.tokens import LINK_DAYS, digest_of_token, holder_of
from judge.site.web.pages import done, page
from judge.site.web.visit import Visit

_log = logging.getLogger(__name__)
_MAX_ID_CHARACTERS = 300


def sign_in(visit: Visit) -> HttpResponse:
    request, error, status = visit.request, "", HTTPStatus.OK
    wanted = visit.field("next")
    wanted = wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "/"
    if request.method == "POST":
        try:
            auth.login(request, checked_person(visit, visit.field("id"), request.POST.get("password", "")))
            return HttpResponseRedirect(wanted)
        except RefusalError as refusal:
            error, status = refusal.message, refusal.status
    return page(visit, "sign_in.html", status, error=error, wanted=wanted, can_mail=people.can_mail())


def checked_person(visit: Visit, text: str, password: str) -> Person:
    """Returns the person whose password this is. Raises RefusalError, alike for a wrong id and password."""
    named = people.find_person(text)
    login = named.login if named else text[:_MAX_ID_CHARACTERS].casefold()
    throttle.count_try(login, visit.request.META["REMOTE_ADDR"])
    person = auth.authenticate(visit.request, username=login, password=password)
    if not isinstance(person, Person):
        raise RefusalError(HTTPStatus.FORBIDDEN, "The id or the password is wrong.")
    throttle.forget_tries(login)
    return person


def sign_out(visit: Visit) -> HttpResponse:
    auth.logout(visit.request)
    return HttpResponseRedirect("/sign-in")


def forgot(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST" or not people.can_mail():
        return page(visit, "forgot.html", can_mail=people.can_mail())
    person = people.find_person(visit.field("id"))
    login = person.login if person else visit.field("id")[:_MAX_ID_CHARACTERS].casefold()
    throttle.count_try(f"link for {login}", visit.request.META["REMOTE_ADDR"])
    if person and person.email:
        links = people.new_links([person], visit.site.url)
        # On a thread, so that the time of the reply does not tell who is enrolled.
        threading.Thread(target=_mail, args=[links], daemon=True).start()
    return done(visit, "If the roster has an address for that id, a link is on its way.", "/sign-in")


def _mail(links: list[tuple[Person, str]]) -> None:
    try:
        people.mail_links(links)
    except OSError as error:
        _log.warning("cannot send mail: %s", error)


def welcome(visit: Visit, secret: str) -> HttpResponse:
    """Only the form uses the link up, since a mail scanner opens every link that it sees."""
    digest, error = digest_of_token(secret), ""
    person = _holder_of_link(digest)
    if visit.request.method == "POST" and not (error := password_error(visit, person)):
        person.set_password(visit.request.POST["password"])
        with writing():
            _holder_of_link(digest)
            person.save(update_fields=["password"])
            # Whoever knew the old password may have made a token. A first password has no such past.
            (person.tokens if person.last_login else person.tokens.filter(use=TokenUse.LINK)).all().delete()
        throttle.forget_tries(person.login)
        auth.login(visit.request, person)
        return done(visit, f"Welcome, {person.name}. Next time, sign in with the id {person.login}.", "/")
    status = HTTPStatus.BAD_REQUEST if error else HTTPStatus.OK
    return page(visit, "welcome.html", status, invited=person, error=error)


def _holder_of_link(digest: str) -> Person:
    if person := holder_of(digest, TokenUse.LINK):
        return person
    message = (
        f"This link has been used or replaced, or is more than {LINK_DAYS} days old. "
        "Ask your teacher for a new one."
    )
    raise RefusalError(HTTPStatus.GONE, message)


def password_error(visit: Visit, person: Person) -> str:
    """Says what is wrong with the form's new password, if anything is."""
    try:
        validate_password(visit.request.POST.get("password", ""), person)
    except ValidationError as error:
        return " ".join(error.messages)
    return ""
