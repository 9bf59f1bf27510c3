"""The site's grades, and what happens to them when the staff or the course's files change something."""

import base64
import csv
import io
import json
import re
import socketserver
import sqlite3
import threading
import zipfile
import zlib

from support import SUM_PY, write
from support.graded_classes import adding_problem, graded
from support.sites import HALF, Site, Visitor, eventually, from_now, largest_problem, sum_course


def received(site, number, time):
    with sqlite3.connect(site.data / "site.sqlite3") as database:
        database.execute("UPDATE site_submission SET received = ? WHERE id = ?", (time, number))


def submit_at(site, login, problem, source, time):
    number = site.api(login).submit(problem, source).json["id"]
    site.api(login).outcome(number)
    received(site, number, time)


def test_the_grades_are_those_of_judge_grade_and_fill_a_gradebook(tmp_path):
    rules = "due: 2026-03-28 23:59 Europe/Berlin\nlate: {per_day: 30%}\nmarks: [{name: style, points: 10}]"
    course = sum_course(tmp_path / "course", hw=rules, final="counts: last")
    with Site(tmp_path, course) as site:
        teacher = site.signed_in("teacher")
        # Times are in UTC. Summer time begins on the 29th, so that day ends at 22:00.
        submit_at(site, "ann", "hw/sum", HALF, "2026-03-28 22:59:59.9")
        submit_at(site, "ann", "hw/sum", SUM_PY, "2026-03-29 22:00:00")
        submit_at(site, "bob", "hw/sum", HALF, "2026-03-28 10:00:00")
        submit_at(site, "bob", "hw/sum", SUM_PY, "2026-03-29 21:59:00")
        adjustments = "id,problem,score,change,comment\nann,style,8,,=Neat\nbob,style,10,,\nbob,sum,,-10,\n"
        assert teacher.post("/class/hw/adjustments", files={"a.csv": adjustments}).status == 302
        assert teacher.scores("hw") == {"ann": "58", "bob": "70", "cy": "missing"}

        zipfile.ZipFile(io.BytesIO(teacher.get("/class/hw/sources.zip").body)).extractall(tmp_path / "sent")
        times = "id,name,submitted at\nann,Ann,2026-03-28 23:59:59\nbob,Bob <b>,2026-03-29 23:59\ncy,Cy,\n"
        write(tmp_path, {"times.csv": times, "a.csv": adjustments})
        graded(
            course / "hw.yaml", tmp_path / "sent", roster=tmp_path / "times.csv", adjust=tmp_path / "a.csv"
        )
        assert teacher.get("/api/grades/hw").body == (tmp_path / "out/grades.csv").read_bytes()

        def filled(ann, bob):
            header = "Student,ID,SIS Login ID,Section,hw (7)\nPoints Possible,,,,11\n"
            export = f"{header}Ann,901,ann,A,{ann}\nBob <b>,902,bob,A,{bob}\n"
            page = teacher.post("/class/hw/gradebook", files={"export.csv": export}).text
            sheet = base64.b64decode(re.search('base64,(.*?)"', page)[1]).decode()
            return [row[-1] for row in csv.reader(io.StringIO(sheet))][2:], page

        assert filled("", "")[0] == ["5.80", "7.00"]
        teacher.post("/class/hw/extend", {"ids": "ann", "extension": "2026-03-30 00:00"})
        teacher.post(f"/people/{teacher.number_of('bob')}/extension", {"extension": "23h 59m"})
        assert teacher.scores("hw") == {"ann": "108", "bob": "70", "cy": "missing"}
        teacher.post(f"/people/{teacher.number_of('bob')}/extension", {"extension": "1 day"})
        cells, page = filled("5.80", "3")
        assert cells == ["10.80", "3"] and "the gradebook has 3, which the judge did not give" in page
        assert re.search(
            r"(?s)Teacher.*Standing extension 1 day<.*?70/110.*?100/110",
            teacher.get("/class/hw/record/").text,
        )

        for source in (SUM_PY, HALF):
            site.api("cy").judged("final/sum", source)
        assert teacher.scores("final")["cy"] == "50"
        form = f"/class/final/students/{teacher.number_of('cy')}/"
        teacher.post(form, {"score:": "60"})
        assert teacher.scores("final")["cy"] == "60"
        site.api("cy").judged("final/sum", SUM_PY)
        assert "the tests now give 100, and you set 60" in teacher.get("/class/final/").text
        assert teacher.scores("final")["cy"] == "attention"


def test_a_changed_problem_is_noticed_and_changes_grades_only_after_a_preview(tmp_path):
    course = sum_course(tmp_path / "course", hw="")
    with Site(tmp_path, course) as site:
        teacher, ann = site.signed_in("teacher"), site.api("ann")
        first = ann.submit("sum", HALF).json["id"]
        ann.outcome(first)
        site.api("bob").judged("sum", SUM_PY)

        write(course, {"problems/sum/problem.yaml": "name: Sum\nlimits: {time: soon}\n"})
        eventually(lambda: "problem.yaml:2" in teacher.get("/class/hw/").text)
        write(course, {"hw.yaml": "problems: [sum]\ndue: [\n"})
        site.stop(), site.start()
        assert "hw.yaml:" in (page := teacher.get("/").text) and "problem.yaml:2" in page
        assert ann.judged("sum", HALF)["score"] == 50
        assert "has changed" not in teacher.get("/class/hw/").text

        adding_problem(course / "problems/sum")
        tests = {f"problems/sum/tests/{name}": text for name, text in {"3.in": "1 -1", "3.ans": "0"}.items()}
        write(course, tests | {"hw.yaml": "problems: [{problem: sum, points: 30}]\n"})
        eventually(lambda: "Sum has changed" in teacher.get("/class/hw/").text)
        assert "The assignment&#39;s file changed" in teacher.get("/class/hw/record/").text
        teacher.post("/class/hw/rejudge/sum/start")
        page = eventually(
            lambda: "1 grade would" in (text := teacher.get("/class/hw/rejudge/sum/").text) and text
        )
        assert re.search("Ann.*15/30.*20/30", page)
        assert teacher.post("/class/hw/rejudge/sum/apply", {"stamp": "another"}).status == 409
        assert teacher.scores("hw") == {"ann": "15", "bob": "30", "cy": "missing"}
        teacher.post("/class/hw/rejudge/sum/apply", {"stamp": re.search('"stamp" value="(.*?)"', page)[1]})
        assert teacher.scores("hw") == {"ann": "20", "bob": "30", "cy": "missing"}
        assert len(ann.outcome(first)["cases"]) == 3
        assert "it had WA, with 50/100" in teacher.get(f"/attempts/{first}/").text
        assert "sum: rejudged" in teacher.get("/class/hw/record/").text
        assert "has changed" not in teacher.get("/class/hw/").text


def test_an_input_shrunk_from_a_hidden_test_is_held_back_until_nobody_can_submit(tmp_path):
    largest_problem(tmp_path / "course/largest")
    write(tmp_path, {"course/hw.yaml": "problems: largest\n"})
    with Site(tmp_path, tmp_path / "course") as site:
        ann, teacher = site.api("ann"), site.signed_in("teacher")
        number = ann.submit("largest", "input()\nprint(max(0, *map(int, input().split())))").json["id"]
        assert ann.outcome(number)["counterexample"]["origin"] == "search"
        with sqlite3.connect(site.data / "site.sqlite3") as database:
            document = json.loads(
                zlib.decompress(database.execute("SELECT document FROM site_result").fetchone()[0])
            )
            document["counterexample"]["origin"] = "shrunk"
            database.execute(
                "UPDATE site_result SET document = ?", [zlib.compress(json.dumps(document).encode())]
            )
        assert ann.outcome(number)["counterexample"] is None
        write(tmp_path, {"course/hw.yaml": f"problems: largest\ncloses: {from_now(hours=-1)}\n"})
        eventually(lambda: ann.outcome(number)["counterexample"])
        teacher.post("/class/hw/extend", {"ids": "bob", "extension": "1"})
        assert ann.outcome(number)["counterexample"] is None


def test_removing_an_assignment_does_not_open_its_problems(tmp_path):
    adding_problem(tmp_path / "course/practice"), adding_problem(tmp_path / "course/secret")
    course = write(tmp_path / "course", {"exam.yaml": f"problems: secret\nopens: {from_now(days=1)}\n"})
    adding_problem(course / "problems/draft")
    with Site(tmp_path, course) as site:
        teacher = site.api("teacher")
        (course / "exam.yaml").rename(course / "exam.yaml.later")
        eventually(lambda: teacher.get("/api/grades/exam").status == 404)
        ann = site.api("ann")
        assert [ann.submit(name, SUM_PY).status for name in ("practice", "secret", "draft")] == [
            201,
            404,
            404,
        ]
        site.command("backup", tmp_path / "backup")
    with Site(tmp_path / "restored", course, "--restore", tmp_path / "backup", roster=None) as site:
        ann = Visitor(site, ann.token)
        assert [ann.submit(name, SUM_PY).status for name in ("practice", "secret", "draft")] == [
            201,
            404,
            404,
        ]


class MailServer(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.mails.append(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")


def test_the_roster_is_updated_and_invitations_are_mailed(tmp_path):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), MailServer) as server:
        server.mails = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        env = {"JUDGE_SMTP": f"smtp://127.0.0.1:{server.server_address[1]}"}
        roster = "id,name,email\n007,Ann,ann@example.invalid\n8,Bob,\n9,Cy,\n"
        with Site(tmp_path, adding_problem(tmp_path / "sum"), roster=roster, env=env) as site:
            teacher = site.signed_in("teacher")
            refused = teacher.post("/people/roster", files={"new.csv": "id;name;role\n10;Di;\n11;Ed;dean\n"})
            assert refused.status == 400 and "new.csv:3: unknown role" in refused.text
            teacher.post("/people/roster", {"remove": "yes"}, {"new.csv": "id;name\n7;Ann\n8;Bob Two\n"})
            assert {key: row["name"] for key, row in teacher.grades("sum").items()} == {
                "007": "Ann",
                "8": "Bob Two",
            }

            page = teacher.post("/people/invite").text
            assert "1 invitation mailed" in page and page.count("/welcome/") == 1
            ann = Visitor(site)
            assert "Welcome, <bdi>Ann" in ann.get(re.search(r"/welcome/\w+", server.mails[0])[0]).text
            ann.post("/forgot", {"id": "ann@example.invalid"})
            assert "To: ann@example.invalid" in eventually(lambda: server.mails[1:])[0]

            def imported(rows):
                teacher.post("/people/roster", files={"new.csv": rows})
                return teacher.get("/people/").text

            assert "Ann now has the role assistant" in imported("id,name,role\n007,Ann,ta\n8,Bob,teacher\n")
            assert "now has the role" not in imported("id,name\n007,Ann\n")
            page = imported("id,name,role\n007,Ann,\nteacher,Teacher,\n")
            assert "Ann now has the role student. Not listed, and still on the staff: Bob (teacher)." in page
            assert list(teacher.grades("sum")) == ["007"]
        server.shutdown()
