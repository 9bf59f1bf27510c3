"""The site's part of the benchmark. Its clients are threads of this process, on the site's cores."""

import http.client
import json
import os
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import work
from measure import Contender, run
from work import JUDGE

RUSH = 300
_PROBLEMS = ("one", "two", "three")


@dataclass(frozen=True, slots=True)
class Site:
    pid: int
    port: int
    tokens: dict[str, str]  # this and the next by id
    sessions: dict[str, str]

    def ask(self, login: str, path: str, body: bytes | None = None) -> bytes:
        headers = {
            "Authorization": f"Bearer {self.tokens[login]}",
            "Cookie": f"sessionid={self.sessions.get(login)}",
            "Content-Type": "multipart/form-data; boundary=edge",
        }
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("POST" if body else "GET", path, body, headers)
        reply = connection.getresponse()
        data = reply.read()
        connection.close()
        assert reply.status in (200, 201), (reply.status, data[:500])
        return data

    def submit(self, login: str, problem: str, program: Path) -> int:
        part = "--edge\r\nContent-Disposition: form-data; name="
        body = f'{part}"problem"\r\n\r\n{problem}\r\n{part}"file"; filename="{program.name}"\r\n\r\n'
        body += f"{program.read_text()}\r\n--edge--\r\n"
        return json.loads(self.ask(login, "/api/submissions", body.encode()))["id"]

    def wait(self, login: str, number: int, longest_pause: Callable[[int], float]) -> None:
        pause = 0.01
        while (reply := json.loads(self.ask(login, f"/api/submissions/{number}")))["status"] != "done":
            time.sleep(
                pause := min(1.5 * pause + (reply["place"] or 0) / 100, longest_pause(reply["place"] or 0))
            )
        assert reply["result"]["verdict"] == "AC", reply["result"]

    @property
    def cpu_seconds(self) -> float:
        """Its own, without that of compilers and programs."""
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    @property
    def peak_mib(self) -> float:
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1]) / 1024


@contextmanager
def serving(folder: Path, course: Path, students: int, history: int = 0) -> Iterator[Site]:
    """`history` is how many judged submissions it has already."""
    folder.mkdir(parents=True)
    roster = "".join(f"student{number:03},Student {number}\n" for number in range(1, students + 1))
    (folder / "roster.csv").write_text(f"id,name\n{roster}")
    words = [
        JUDGE,
        "serve",
        course,
        "--roster",
        folder / "roster.csv",
        "--data",
        folder / "data",
        "--port",
        "0",
    ]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.search(r":(\d+)/", next(line for line in process.stdout if "Serving" in line))[1])
            keys = subprocess.check_output([sys.executable, __file__, folder / "data", str(history)])
            yield Site(process.pid, port, *json.loads(keys))
        finally:
            process.terminate()


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def one_submission(folder: Path, rounds: int) -> None:
    _one_submission(folder / "quick", work.sums(folder / "sum", 95), "sum.py", 10 * rounds)
    _one_submission(folder / "slow", work.laboratory(folder / "laboratory"), "bits.py", 3 * rounds)


def _one_submission(folder: Path, problem: Path, template: str, rounds: int) -> None:
    programs = iter(work.students(folder / "class", [template] * 2 * (rounds + 1)))
    pairs = []
    with serving(folder / "site", problem, 1) as site:

        def on_the_site() -> None:
            site.wait(
                "student001", site.submit("student001", problem.name, next(programs)), lambda place: 0.03
            )

        for _ in range(rounds + 1):
            pairs.append(
                (timed(on_the_site), run(Contender([JUDGE, "run", problem, next(programs)])).seconds)
            )
    served, alone = map(statistics.median, zip(*pairs[1:], strict=True))
    tests = len(list(problem.glob("tests/*.in")))
    print(f"\nOne Python submission to {problem.name}, {tests} tests: {served:.2f} s, ", end="")
    print(f"{served / alone:.2f}× judge run's {alone:.2f} s")


def rush(folder: Path) -> None:
    problem = work.marks(folder / "marks")
    templates = work.FIRST_COURSE * (RUSH // len(work.FIRST_COURSE))
    programs = work.students(folder / "class", templates)
    cold = {"JUDGE_CACHE": str(folder / "grade-cache")}
    graded = run(
        Contender([JUDGE, "grade", problem, folder / "class", "--out", folder / "out"], env=cold)
    ).seconds
    with serving(folder / "site", problem, RUSH) as site:
        is_over = threading.Event()

        def page() -> float:
            time.sleep(0.25)
            return timed(lambda: site.ask("student001", "/problems/marks/marks/"))

        def student(program: Path) -> None:
            login = program.parent.name
            # As the problem's page does.
            site.wait(login, site.submit(login, "marks", program), lambda place: 0.6 + 0.04 * min(place, 100))

        idle = [page() for _ in range(60)][10:]
        with ThreadPoolExecutor(RUSH + 1) as threads:
            watching = threads.submit(lambda: [page() for _ in iter(is_over.is_set, True)])
            try:
                served = timed(lambda: list(threads.map(student, programs)))
            finally:
                is_over.set()
        idle_ms, busy_ms = (1000 * statistics.quantiles(each, n=20)[-1] for each in (idle, watching.result()))
        print(f"{RUSH} students at once: {served:.1f} s, {served / graded:.2f}× judge grade's {graded:.1f} s")
        print(f"  A student's page, 95th percentile: {busy_ms:.0f} ms, ", end="")
        print(f"{busy_ms / idle_ms:.1f}× {idle_ms:.1f} ms idle")
        print(f"  The server itself: {site.cpu_seconds:.0f} s of CPU, and {site.peak_mib:.0f} MiB at most")


def teachers_page(folder: Path) -> None:
    for name in _PROBLEMS:
        work.sums(folder / "course/problems" / name, 10)
    rules = "due: 2020-01-15 23:59 Europe/Berlin\nlate: {per_day: 10%}\n"
    (folder / "course/hw.yaml").write_text(f"{rules}problems: [{', '.join(_PROBLEMS)}]\n")
    with (
        serving(folder / "small", folder / "course", 300, 10_000) as small,
        serving(folder / "large", folder / "course", 3000, 100_000) as large,
    ):
        turns = [
            [timed(lambda s=site: s.ask("teacher", "/class/hw/")) for site in (small, large)]
            for _ in range(15)
        ]
        few, many = (1000 * statistics.median(times) for times in zip(*turns, strict=True))
        print(f"The teacher's page, 3,000 students and 100,000 submissions: {many:.0f} ms, ", end="")
        print(f"{many / few:.1f}× {few:.0f} ms for a tenth")
        seconds = timed(lambda: large.ask("teacher", "/api/grades/hw"))
        print(f"  Their grades.csv: {seconds:.1f} s. The server's peak memory: {large.peak_mib:.0f} MiB")


def _prepare_database(data: Path, history: int) -> None:
    """Prints tokens and sessions, and adds the history. Through the site's door, that would take an hour."""
    from judge.site.data_folder import DataFolder
    from judge.site.django_setup import set_up_django

    set_up_django(DataFolder(data), DataFolder(data).settings())
    from django.test import Client

    from judge.site.database import writing
    from judge.site.models import Person
    from judge.site.tokens import new_token

    with writing():
        people = list(Person.objects.order_by("id"))
        sessions = {}
        for person in people[:2]:
            (client := Client()).force_login(person)
            sessions[person.login] = client.cookies["sessionid"].value
        print(json.dumps([{person.login: new_token(person) for person in people[: RUSH + 1]}, sessions]))
        if history:
            _add_history([person.pk for person in people[1:]], history)


def _add_history(students: list[int], count: int) -> None:
    """Made-up results: each attempt passes some of ten tests, and a tenth of them are late."""
    import random
    from datetime import UTC, datetime, timedelta

    from judge.model.cases import CaseResult
    from judge.model.results import SubmissionResult
    from judge.model.verdict import Verdict
    from judge.site.grades.standings import update_standings
    from judge.site.models import Result, ResultState, Step, Submission
    from judge.site.work.results import new_result

    kinds = []
    for passed in range(11):
        cases = tuple(CaseResult(f"tests/{n}", Verdict.AC if n < passed else Verdict.WA) for n in range(10))
        document = SubmissionResult("", "a.py", "python", cases[-1].verdict, 10 * passed, 100, cases)
        kinds.append(new_result(document, "made up"))
    dice, start = random.Random(1), datetime(2020, 1, 7, tzinfo=UTC)
    submissions = Submission.objects.bulk_create(
        Submission(
            person_id=dice.choice(students),
            assignment="hw",
            problem=dice.choice(_PROBLEMS),
            received=start + timedelta(days=10 * number / count),
            step=Step.DONE,
        )
        for number in range(count)
    )
    columns = ("version", "verdict", "score", "max_score", "failure", "document")
    Result.objects.bulk_create(
        Result(submission=each, state=ResultState.CURRENT, **{name: getattr(kind, name) for name in columns})
        for each, kind in zip(submissions, dice.choices(kinds, k=count), strict=True)
    )
    for name in _PROBLEMS:
        update_standings("hw", name, students)


if __name__ == "__main__":
    _prepare_database(Path(sys.argv[1]), int(sys.argv[2]))
