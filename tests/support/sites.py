"""A real `judge serve` on loopback, and people who visit it."""

import csv
import http.cookiejar
import io
import json
import os
import re
import subprocess
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlencode

from support import JUDGE, judge_cli, with_locked_tests, write
from support.graded_classes import adding_problem

PASSWORD = "a long walk by the sea"
ROSTER = (
    "id,name,email,role\nann,Ann,ann@example.invalid,\nbob,Bob <b>,,\ncy,Cy,,student\ntom,Tom,,assistant\n"
)
HALF = "print(3 if input() == '1 2' else 0)\n"
LARGEST = "input()\nprint(max(map(int, input().split())))\n"
_PATIENCE_SECONDS = 240


def largest_problem(folder):
    """Its tests are generated, so a wrong program gets a counterexample."""
    files = {
        "problem.yaml": "name: Largest\ninput:\n  - n: 1..40\n  - a: {list: n, of: -99..99}\n",
        "statement.en.md": "Print the largest of $n$ numbers.\n",
        "reference/main.py": LARGEST,
        "samples/1.in": "3\n4 9 2\n",
        "samples/1.ans": "9\n",
        "starter/largest.py": "n = int(input())\n",
    }
    return with_locked_tests(write(folder, files), "1\n5\n", "3\n-7 -5 -60\n", "4\n-3 99 0 99\n")


def sum_course(folder, **assignments):
    """Each assignment is given by its name and its rules, and has the problem `sum`."""
    adding_problem(folder / "problems/sum")
    return write(
        folder, {f"{name}.yaml": f"problems: [sum]\n{rules}\n" for name, rules in assignments.items()}
    )


def from_now(**length):
    return f"{datetime.now(UTC) + timedelta(**length):%Y-%m-%d %H:%M} UTC"


def eventually(look):
    """Returns the first true thing that `look` returns."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


@dataclass
class Reply:
    status: int
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode("utf-8-sig")

    @property
    def json(self):
        return json.loads(self.body)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *arguments):
        return None


class Visitor:
    def __init__(self, site, token=None):
        self.site, self.token, self.cookies = site, token, http.cookiejar.CookieJar()
        handlers = (urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies))
        self._opener = urllib.request.build_opener(_NoRedirects, *handlers)

    def get(self, path, body=None, headers=None):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        request = urllib.request.Request(self.site.url + path, body, headers)
        try:
            reply = self._opener.open(request, timeout=_PATIENCE_SECONDS)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return Reply(reply.status, reply.headers, reply.read())

    def post(self, path, fields=None, files=None, file_field="file", headers=None):
        """Sends the CSRF token too, if this visitor has been given one."""
        csrf = next((cookie.value for cookie in self.cookies if cookie.name == "csrftoken"), "")
        headers = {"X-CSRFToken": csrf} | (headers or {})
        if files is None:
            return self.get(path, urlencode(fields or {}).encode(), headers)
        parts = [(f'name="{name}"', value) for name, value in (fields or {}).items()]
        parts += [(f'name="{file_field}"; filename="{name}"', data) for name, data in files.items()]
        body = b"".join(
            f"--edge\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode()
            + (data.encode() if isinstance(data, str) else data)
            + b"\r\n"
            for names, data in parts
        )
        headers["Content-Type"] = "multipart/form-data; boundary=edge"
        return self.get(path, body + b"--edge--\r\n", headers)

    def submit(self, problem, source, **options):
        files = source if isinstance(source, dict) else {"main.py": source}
        return self.post("/api/submissions", {"problem": problem}, files, **options)

    def outcome(self, number):
        def look():
            reply = self.get(f"/api/submissions/{number}").json
            return reply.get("status") == "done" and not reply["searching"] and reply["result"]

        return eventually(look)

    def judged(self, problem, source):
        receipt = self.submit(problem, source)
        assert receipt.status == 201, receipt.text
        return self.outcome(receipt.json["id"])

    def grades(self, assignment):
        reply = self.get(f"/api/grades/{assignment}")
        assert reply.status == 200, reply.text
        return {row["id"]: row for row in csv.DictReader(io.StringIO(reply.text))}

    def scores(self, assignment):
        return {name: row["score"] or row["status"] for name, row in self.grades(assignment).items()}

    def number_of(self, login):
        """Returns the number by which the staff's pages know a student."""
        return re.search(r'action="(\d+)/view"', self.get(f"/people/?q={login}").text)[1]


class Site:
    def __init__(self, folder, course, *flags, roster=ROSTER, env=None):
        self.folder, self.data, self.log = Path(folder), Path(folder, "data"), Path(folder, "log")
        self.words = [*JUDGE, "serve", course, "--data", self.data, *flags]
        if roster:
            self.words += ["--roster", write(folder, {"roster.csv": roster}) / "roster.csv"]
        self.env, self.port, self.process, self._tokens = os.environ | (env or {}), 0, None, {}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        words = [*map(str, self.words), "--port", str(self.port)]
        self.process = subprocess.Popen(
            words, env=self.env, stdout=subprocess.PIPE, stderr=self.log.open("a"), text=True
        )
        line = next((line for line in self.process.stdout if line.startswith("Serving")), "")
        assert line, self.log.read_text()
        self.port = self.port or int(re.search(r":(\d+)/", line)[1])

    def stop(self):
        self.process.terminate()
        status = self.process.wait(_PATIENCE_SECONDS)
        assert status == 0, self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def command(self, *words):
        done = judge_cli(*words, "--data", self.data)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def api(self, login):
        if login not in self._tokens:
            self._tokens[login] = self.command("token", login)
        return Visitor(self, self._tokens[login])

    def link(self, login):
        return "/welcome/" + self.command("token", login, "--link").rpartition("/")[2]

    def signed_in(self, login):
        """Returns a visitor with a session and a token."""
        visitor, link = Visitor(self), self.link(login)
        visitor.get(link)
        assert visitor.post(link, {"password": PASSWORD}).status == 302
        self._tokens[login] = re.search('id="token">(\\w+)', visitor.post("/account/token").text)[1]
        visitor.token = self._tokens[login]
        return visitor
