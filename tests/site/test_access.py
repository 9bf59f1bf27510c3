"""Who gets in where, and what the site refuses. One site serves all of these."""

import configparser
import json
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest
from support import ROOT, SUM_PY, judge_cli, write
from support.classes import zipped
from support.sites import HALF, PASSWORD, ROSTER, Site, Visitor, eventually, from_now, sum_course

# Written out here, so that a route cannot change hands, or be added, without this table saying so.
ANYONE = "static/<name> sign-in forgot welcome/<secret> api/health login submissions/<int:number>"
STUDENTS = """sign-out account/ account/token account/kattisrc account/revoke account/password HOME
    stop-viewing P/ P/statement/<language>.pdf P/submit attempts/N/ attempts/N/progress attempts/N/files.zip
    P/files.zip api/me api/submissions api/submissions/N submit"""
ASSISTANTS = """C/ C/record/ C/grades.csv C/sources.zip C/gradebook C/extend C/adjustments C/students/N/
    C/disputes/N.zip C/rejudge/<problem>/ people/ people/N/extension people/N/view api/grades/<assignment>"""
TEACHERS = """C/rejudge/<problem>/start C/rejudge/<problem>/apply C/rejudge/<problem>/discard
    people/roster people/invite people/N/link people/N/enrolment"""
LIST_ROUTES = """
import json, os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "judge.site.django_apps"
django.setup()
from judge.site.web.routes import ROUTES, urlpatterns
print(json.dumps([(str(url.pattern), route.method) for url, route in zip(urlpatterns, ROUTES, strict=True)]))
"""


def paths(table):
    long = {
        "P/": "problems/<assignment>/<problem>/",
        "C/": "class/<assignment>/",
        "N": "<int:number>",
        "HOME": "",
    }
    return {re.sub("|".join(long), lambda short: long[short[0]], path) for path in table.split()}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    course = sum_course(
        folder / "course",
        hw="",
        twice="attempts: 2",
        exam=f"name: Secret exam\nopens: {from_now(days=1)}",
        past=f"closes: {from_now(minutes=-5)}",
    )
    with Site(folder, course, roster=ROSTER + "di,Di,,\ned,Ed,,\nflo,Flo,,\n") as site:
        yield site


@pytest.fixture(scope="module")
def teacher(site):
    return site.signed_in("teacher")


def with_kattis_cookie(visitor, login):
    assert visitor.post("/login", {"user": login, "token": visitor.token, "script": "true"}).status == 200
    return visitor


def test_every_route_against_every_role(site, teacher):
    routes = json.loads(subprocess.check_output([sys.executable, "-c", LIST_ROUTES]))
    tiers = [paths(table) for table in (ANYONE, STUDENTS, ASSISTANTS, TEACHERS)]
    assert {path for path, _ in routes} == set().union(*tiers)
    nobody = Visitor(site)
    nobody.get("/sign-in")  # with a CSRF token, so that it is the guard that refuses
    people = [with_kattis_cookie(site.signed_in(login), login) for login in ("di", "tom")]
    visitors = [nobody, *people, with_kattis_cookie(teacher, "teacher")]
    own = people[0].submit("hw/sum", SUM_PY).json["id"]
    values = {"assignment": "hw", "problem": "sum", "name": "site.css"}
    for path, methods in routes:
        # These check a password, or end a sign-in, so only their refusals are tried here.
        allowed = (
            [] if path in ("sign-in", "login", "account/password", "account/revoke", "sign-out") else visitors
        )
        number = own if path.startswith(("attempts", "api", "submissions")) else 999
        url = "/" + re.sub("<(.*?)>", lambda part: values.get(part[1], str(number)), path)  # noqa: B023
        for tier, visitor in enumerate(visitors):
            is_allowed = any(path in each for each in tiers[: tier + 1])
            for method in methods.split() if visitor in allowed or not is_allowed else ():
                reply = visitor.get(url) if method == "GET" else visitor.post(url)
                is_refused = reply.status in (401, 403) or "/sign-in?next" in reply.headers.get(
                    "Location", ""
                )
                assert is_refused != is_allowed and reply.status < 500, (method, url, tier, reply.text)


def test_another_students_work_is_not_found_and_each_credential_opens_only_its_own_routes(site, teacher):
    number = site.api("ann").submit("hw/sum", SUM_PY).json["id"]
    bob = with_kattis_cookie(site.signed_in("bob"), "bob")
    pages = [f"/attempts/{number}/{rest}" for rest in ("", "progress", "files.zip")]
    urls = [*pages, f"/api/submissions/{number}", f"/submissions/{number}?json"]
    assert [bob.get(url).status for url in urls] == [404] * 5
    assert "input().split()" not in bob.get(f"/problems/hw/sum/?from={number}").text
    assert [with_kattis_cookie(teacher, "teacher").get(url).status for url in urls] == [200] * 5
    assert Visitor(site).get(urls[-1]).status == 403

    client = with_kattis_cookie(site.api("teacher"), "teacher")
    assert client.get("/class/hw/").status == 302
    client.token = None
    assert client.get("/api/grades/hw").status == 401
    bob.token = None
    assert bob.get("/api/me").status == 401
    assert bob.get("/account/token", b"").status == 403  # a form from another site has no CSRF token
    assert bob.get("/", headers={"Host": "elsewhere.invalid"}).status == 400
    assert "Bob &lt;b&gt;" in teacher.get("/class/hw/").text


def test_before_it_opens_nothing_shows_and_after_it_closes_only_an_extension_gets_in(site, teacher):
    cy = site.signed_in("cy")
    assert "Secret exam" not in cy.get("/").text and "Secret exam" in teacher.get("/").text
    assert cy.get("/problems/exam/sum/").status == cy.submit("exam/sum", SUM_PY).status == 404
    assert "exam" not in cy.submit("sum", SUM_PY).json["error"] + cy.submit("exan/sum", SUM_PY).json["error"]
    assert teacher.judged("exam/sum", SUM_PY)["verdict"] == "AC"
    forged = {"X-Judge-Received": "0"}
    assert cy.submit("past/sum", SUM_PY, headers=forged).status == 403
    teacher.post("/class/past/extend", {"ids": "cy", "extension": "2 min"})
    assert cy.submit("past/sum", SUM_PY).status == 403
    teacher.post("/class/past/extend", {"ids": "cy, di", "extension": "1 hour"})
    assert [each.submit("past/sum", SUM_PY).status for each in (cy, site.api("ann"))] == [201, 403]

    teacher.post(f"/people/{teacher.number_of('cy')}/view")
    assert "Secret exam" not in teacher.get("/").text
    assert teacher.post("/account/token").status == teacher.get("/class/hw/").status == 403
    teacher.post("/stop-viewing")


def test_attempts_are_counted_exactly_and_a_compile_error_or_a_repeat_costs_none(site):
    ann = site.api("ann")
    assert ann.judged("twice/sum", "print(")["verdict"] == "CE"
    same = [ann.submit("twice/sum", HALF, headers={"Idempotency-Key": "k"}).json["id"] for _ in range(2)]
    assert same[0] == same[1]
    with ThreadPoolExecutor(6) as threads:
        statuses = sorted(threads.map(lambda _: ann.submit("twice/sum", HALF).status, range(6)))
    assert statuses == [201] + [403] * 5


@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ({}, 400, "No file"),
        ({"essay.pdf": b"%PDF-1.4"}, 400, "essay.pdf"),
        ({"a.py": SUM_PY, "b.py": HALF}, 400, "2 separate programs"),
        ({"a.zip": b"not a zip"}, 400, "cannot open this zip"),
        ({"a.zip": zipped({"../a.py": SUM_PY})}, 400, "points outside"),
        ({"a.zip": zipped({"in.zip": zipped({"a.py": b"#" * 2**23})})}, 413, "4 MiB"),
        ({"a.py": b"#" * 2**25}, 413, "4 MiB"),
        ({f"{number}.py": "" for number in range(201)}, 413, "200 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_make_no_program_or_are_too_large_are_refused_with_the_cause(site, files, status, words):
    reply = site.api("ann").submit("hw/sum", files)
    assert reply.status == status and words in reply.json["error"]


def test_a_student_learns_nothing_of_a_hidden_test_and_a_program_cannot_read_the_site(site, teacher):
    secrets = [str(site.data / "site.json"), str(site.folder / "course/problems/sum/tests/2.ans")]
    source = f"import os\nline = input()\nprint('SEEN' * any(map(os.path.exists, {secrets})), '<img>', line)"
    number = site.api("ann").submit("hw/sum", source).json["id"]
    result = site.api("ann").outcome(number)
    schema = json.loads((ROOT / "schemas/results.schema.json").read_text())
    jsonschema.validate({"schema": 1, "isolation": "namespaces", "submissions": [result]}, schema)
    assert result["cases"][0]["evidence"]["output"] == " <img> 1 2\n"
    said = {key: value for key, value in result["cases"][1].items() if value}
    assert said == {"name": "hidden test 2", "verdict": "WA"}
    assert "5 7" not in json.dumps(result)
    assert teacher.outcome(number)["cases"][1]["name"] == "tests/2"
    assert "<img>" not in teacher.get(f"/attempts/{number}/").text


def test_a_link_works_once_and_expires_and_guessing_is_throttled(site, teacher):
    replaced = site.link("ed")
    ed, used, old = Visitor(site), site.link("ed"), site.link("flo")
    assert ed.get(replaced).status == 410
    assert ed.get(used).status == ed.get(used).status == 200
    assert "too common" in ed.post(used, {"password": "password1"}).text
    assert ed.post(used, {"password": PASSWORD}).status == 302
    assert ed.post(used, {"password": "another long one"}).status == 410
    with sqlite3.connect(site.data / "site.sqlite3") as database:
        database.execute("UPDATE site_token SET created = datetime('now', '-8 days') WHERE use = 'link'")
    assert ed.get(old).status == 410

    ed.token = re.search(r'id="token">(\w+)', ed.post("/account/token").text)[1]
    assert ed.get("/api/me").status == 200
    assert ed.post("/account/password", {"old": PASSWORD, "password": PASSWORD}).status == 302
    assert (ed.get("/api/me").status, ed.get("/").status) == (401, 200)

    guesser = Visitor(site)
    guesser.get("/sign-in")
    reply = guesser.post("/sign-in", {"id": "ED", "password": PASSWORD, "next": "//elsewhere.invalid"})
    assert reply.headers["Location"] == "/"
    guesses = [guesser.post("/sign-in", {"id": "ed", "password": "guess"}).status for _ in range(5)]
    assert [*guesses, guesser.post("/sign-in", {"id": "Ed", "password": PASSWORD}).status] == [403] * 5 + [
        429
    ]

    token = site.api("ed")
    assert token.get("/api/me").status == 200
    teacher.post(f"/people/{teacher.number_of('ed')}/enrolment", {"enrolled": "no"})
    assert (token.get("/api/me").status, ed.get("/").status) == (401, 302)


def test_login_and_submit_from_a_terminal(site, tmp_path):
    write(tmp_path, {"right/main.py": "import part", "right/part.py": SUM_PY, "wrong.py": "print(4)"})
    options = {"cwd": tmp_path, "env": {"XDG_CONFIG_HOME": str(tmp_path)}}
    assert "judge login" in judge_cli("submit", "sum", "wrong.py", **options).stderr
    token = {"JUDGE_TOKEN": site.api("flo").token}
    assert "as Flo" in judge_cli("login", site.url, cwd=tmp_path, env=options["env"] | token).stdout
    assert (tmp_path / "gridjudge/login.json").stat().st_mode & 0o077 == 0
    assert judge_cli("submit", "hw/sum", "right/main.py", "right/part.py", **options).returncode == 0
    wrong = judge_cli("submit", "hw/sum", "wrong.py", **options)
    assert wrong.returncode == 1 and "Wrong answer on sample/1" in wrong.stdout and "5 7" not in wrong.stdout
    unclear = judge_cli("submit", "sum", "wrong.py", **options)
    assert unclear.returncode == 2 and "Write hw/sum or" in unclear.stderr
    other = options["env"] | {"JUDGE_SERVER": site.url.replace("127.0.0.1", "localhost")}
    assert "not logged in" in judge_cli("submit", "hw/sum", "wrong.py", cwd=tmp_path, env=other).stderr


def test_the_routes_of_the_kattis_client(site, teacher):
    settings, client = configparser.ConfigParser(), Visitor(site)
    settings.read_string(teacher.post("/account/kattisrc").text)
    login, submit, status = (url.removeprefix(site.url) for url in settings["kattis"].values())
    assert client.post(login, {"user": "ann", "token": settings["user"]["token"]}).status == 403
    assert client.post(login, {"user": "teacher", "token": settings["user"]["token"]}).status == 200

    def judged(source):
        fields = {"problem": "hw/sum", "language": "Python 3", "mainclass": "a.py"}
        receipt = client.post(submit, fields, {"a.py": source}, "sub_file[]").text
        url = f"{status}/{re.search(r'Submission ID: ([0-9]+)', receipt)[1]}?json"
        return eventually(lambda: (reply := client.get(url).json)["status_id"] > 5 and reply)

    half = judged(HALF)
    assert (half["status_id"], half["testcase_index"], half["row_html"].count("<i")) == (14, 2, 3)
    assert "<pre>" in (broken := judged("print("))["feedback_html"] and broken["status_id"] == 8


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--isolation", "none"], "without isolation"),
        (["--host", "0.0.0.0"], "needs an https --url"),
        (["--url", "http://judge.invalid"], "is not https"),
        (["--database", "mysql://x"], "not the URL of a PostgreSQL database"),
    ],
)
def test_an_unsafe_start_is_refused(tmp_path, flags, words):
    done = judge_cli("serve", "--port", 0, *flags, cwd=tmp_path, timeout=120)
    assert done.returncode == 2 and words in done.stderr


def test_a_second_site_cannot_use_the_data_and_nobody_else_can_read_it(site):
    done = judge_cli("serve", "--port", 0, "--data", site.data, timeout=120)
    assert done.returncode == 2 and "another site" in done.stderr
    assert {path.stat().st_mode & 0o077 for path in (site.data, *site.data.glob("site.*"))} == {0}


def test_behind_a_proxy_cookies_are_secure_and_the_throttle_goes_by_the_client(site, tmp_path):
    public = "https://judge.invalid"
    with Site(tmp_path, site.folder / "course/hw.yaml", "--url", public) as proxied:
        assert proxied.api("ann").submit("sum", SUM_PY).json["url"] == f"{public}/attempts/1/"
        visitor = Visitor(proxied)
        cookie = visitor.get("/sign-in", headers={"Host": "judge.invalid"}).headers["Set-Cookie"]
        assert "Secure" in cookie
        token = re.search("csrftoken=(\\w+)", cookie)[1]
        headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token, "Origin": public}
        reply = visitor.post("/sign-in", {"id": "ann"}, headers=headers | {"X-Forwarded-For": "127.0.0.9"})
        assert "The id or the password is wrong" in reply.text
        with sqlite3.connect(proxied.data / "site.sqlite3") as database:
            assert database.execute("SELECT address FROM site_signintry").fetchall() == [("127.0.0.9",)]
