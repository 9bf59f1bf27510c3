"""Every address of the site, with who may use it. There is no other way to a view."""

from django.urls import path

from judge.site.models import Role
from judge.site.web import access, assets
from judge.site.web.access import Credential, Route, guarded
from judge.site.web.views import account, api, classroom, kattis, people, rejudge, signing_in, student

ANYONE = None
ENROLLED = frozenset(Role.values)
STAFF = frozenset({Role.ASSISTANT, Role.TEACHER})
TEACHERS = frozenset({Role.TEACHER})
_TOKEN, _KATTIS = Credential.BEARER_TOKEN, Credential.KATTIS_COOKIE
_PROBLEM = "problems/<assignment>/<problem>/"
_CLASS = "class/<assignment>/"
_REJUDGE = "class/<assignment>/rejudge/<problem>/"

ROUTES = (
    Route("GET", "static/<name>", assets.asset, ANYONE, _TOKEN),
    Route("GET POST", "sign-in", signing_in.sign_in, ANYONE),
    Route("GET POST", "forgot", signing_in.forgot, ANYONE),
    Route("GET POST", "welcome/<secret>", signing_in.welcome, ANYONE),
    Route("POST", "sign-out", signing_in.sign_out, ENROLLED, while_viewing=True),
    Route("GET", "account/", account.account, ENROLLED),
    Route("POST", "account/token", account.make_token, ENROLLED),
    Route("POST", "account/kattisrc", account.kattisrc, ENROLLED),
    Route("POST", "account/revoke", account.revoke_tokens, ENROLLED),
    Route("POST", "account/password", account.change_password, ENROLLED),
    Route("GET", "", student.home, ENROLLED),
    Route("GET", _PROBLEM, student.problem_page, ENROLLED),
    Route("GET", f"{_PROBLEM}statement/<language>.pdf", student.statement_pdf, ENROLLED),
    Route("GET", f"{_PROBLEM}files.zip", student.download_given_files, ENROLLED),
    Route("POST", f"{_PROBLEM}submit", student.submit, ENROLLED),
    Route("GET", "attempts/<int:number>/", student.attempt_page, ENROLLED),
    Route("GET", "attempts/<int:number>/progress", student.progress, ENROLLED),
    Route("GET", "attempts/<int:number>/files.zip", student.download_files, ENROLLED),
    Route("GET", _CLASS, classroom.overview, STAFF),
    Route("GET", f"{_CLASS}record/", classroom.record, STAFF),
    Route("GET", f"{_CLASS}grades.csv", classroom.grades_csv, STAFF),
    Route("GET", f"{_CLASS}sources.zip", classroom.sources, STAFF),
    Route("GET", f"{_CLASS}disputes/<int:number>.zip", classroom.disputed_test, STAFF),
    Route("POST", f"{_CLASS}gradebook", classroom.gradebook, STAFF),
    Route("POST", f"{_CLASS}extend", classroom.extend, STAFF),
    Route("POST", f"{_CLASS}adjustments", classroom.import_adjustments, STAFF),
    Route("GET POST", f"{_CLASS}students/<int:number>/", classroom.one_student, STAFF),
    Route("GET", _REJUDGE, rejudge.preview, STAFF),
    Route("POST", f"{_REJUDGE}start", rejudge.start, TEACHERS),
    Route("POST", f"{_REJUDGE}apply", rejudge.apply, TEACHERS),
    Route("POST", f"{_REJUDGE}discard", rejudge.discard, TEACHERS),
    Route("GET", "people/", people.everyone, STAFF),
    Route("POST", "people/roster", people.import_roster, TEACHERS),
    Route("POST", "people/invite", people.invite, TEACHERS),
    Route("POST", "people/<int:number>/link", people.link, TEACHERS),
    Route("POST", "people/<int:number>/enrolment", people.set_enrolment, TEACHERS),
    Route("POST", "people/<int:number>/extension", people.standing_extension, STAFF),
    Route("POST", "people/<int:number>/view", people.start_viewing, STAFF),
    Route("POST", "stop-viewing", people.stop_viewing, ENROLLED, while_viewing=True),
    Route("GET", "api/health", api.health, ANYONE, _TOKEN),
    Route("GET", "api/me", api.me, ENROLLED, _TOKEN),
    Route("POST", "api/submissions", api.submit, ENROLLED, _TOKEN),
    Route("GET", "api/submissions/<int:number>", api.submission, ENROLLED, _TOKEN),
    Route("GET", "api/grades/<assignment>", classroom.grades_csv, STAFF, _TOKEN),
    Route("GET POST", "login", kattis.log_in, ANYONE, _KATTIS),
    Route("POST", "submit", kattis.submit, ENROLLED, _KATTIS),
    # The client prints this address for a browser, which lacks the cookie. Only `?json` needs it.
    Route("GET", "submissions/<int:number>", kattis.status, ANYONE, _KATTIS),
)

urlpatterns = [path(route.path, guarded(route)) for route in ROUTES]
handler400, handler404, handler500 = access.bad_request, access.no_such_page, access.own_fault
