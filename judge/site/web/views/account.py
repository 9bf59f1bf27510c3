"""A person's own password and tokens."""

from http import HTTPStatus

from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse

from judge.files.text import one_line
from judge.site.database import writing
from judge.site.models import TokenUse
from judge.site.refusal import RefusalError
from judge.site.tokens import new_token
from judge.site.web.pages import done, download, page
from judge.site.web.views.signing_in import checked_person, password_error
from judge.site.web.visit import Visit

_KATTISRC = """[user]
username: {login}
token: {token}

[kattis]
loginurl: {url}/login
submissionurl: {url}/submit
submissionsurl: {url}/submissions
"""


def account(visit: Visit, token: str = "") -> HttpResponse:
    return page(
        visit, "account.html", token=token, count=visit.person.tokens.filter(use=TokenUse.API).count()
    )


def make_token(visit: Visit) -> HttpResponse:
    return account(visit, new_token(visit.person))


def kattisrc(visit: Visit) -> HttpResponse:
    login = one_line(visit.person.login).replace("%", "%%")  # the client's parser expands it
    text = _KATTISRC.format(login=login, token=new_token(visit.person), url=visit.site.url)
    return download(text.encode(), "kattisrc", "application/octet-stream")


def revoke_tokens(visit: Visit) -> HttpResponse:
    with writing():
        visit.person.tokens.all().delete()
    return done(visit, "Your tokens no longer work.", "/account/")


def change_password(visit: Visit) -> HttpResponse:
    person = checked_person(visit, visit.person.login, visit.request.POST.get("old", ""))
    if error := password_error(visit, person):
        raise RefusalError(HTTPStatus.BAD_REQUEST, error)
    person.set_password(visit.request.POST["password"])
    with writing():
        person.save(update_fields=["password"])
        person.tokens.all().delete()  # whoever knew the old password may have made one
    visit.request.user = person
    update_session_auth_hash(visit.request, person)
    message = "Your password is changed. You are signed out everywhere else, and your tokens no longer work."
    return done(visit, message, "/account/")
