"""Nothing that has a receipt is lost, and nothing counts twice."""

import itertools
import os
import random
import resource
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path

import pytest
from support import SUM_C, SUM_PY, judge_cli, write
from support.graded_classes import adding_problem
from support.sites import HALF, Site, eventually, from_now, sum_course

SLOW = "import time\ntime.sleep(0.2)\n"


def rows(site, query):
    with sqlite3.connect(site.data / "site.sqlite3") as database:
        return database.execute(query).fetchall()


def test_ten_kills_during_a_rush_lose_nothing(tmp_path):
    with Site(tmp_path, sum_course(tmp_path / "course", hw="")) as site:
        students, receipts, kills = [site.api(login) for login in ("ann", "bob", "cy")], {}, []

        def keep_submitting(student):
            for count in itertools.count():
                source, key = f"{SLOW}{HALF if count % 2 else SUM_PY}# {student.token} {count}", str(count)
                while True:
                    try:
                        reply = student.submit("sum", source, headers={"Idempotency-Key": key})
                        if reply.status == 201:
                            receipts[reply.json["id"]] = student, "WA" if count % 2 else "AC"
                            break
                    except (OSError, HTTPException):
                        pass
                    time.sleep(0.05)
                if len(kills) == 10:
                    return
                time.sleep(0.3)

        with ThreadPoolExecutor(3) as threads:
            rush, dice = threads.map(keep_submitting, students), random.Random(1)
            for _ in range(10):
                time.sleep(dice.uniform(0.05, 0.4))
                site.kill()
                kills.append(rows(site, "SELECT count(*) FROM site_submission WHERE lease != ''")[0][0])
                site.start()
            list(rush)
        assert sum(map(bool, kills)) >= 2, "the kills must come while something is being judged"
        for number, (student, verdict) in receipts.items():
            assert student.outcome(number)["verdict"] == verdict
        assert rows(site, "SELECT submission_id FROM site_result ORDER BY 1") == [
            (n,) for n in sorted(receipts)
        ]
        assert rows(site, "SELECT sum(attempts) FROM site_standing") == [(len(receipts),)]


def test_a_full_disk_gives_no_receipt_and_what_has_one_is_judged_afterwards(tmp_path):
    with Site(tmp_path, sum_course(tmp_path / "course", hw="")) as site:
        ann = site.api("ann")
        number = ann.submit("sum", f"{SLOW}{SUM_PY}# {tmp_path}").json["id"]
        # With this limit, no write of the site's succeeds.
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        refusal = ann.submit("sum", HALF)
        assert refusal.status == 503 and "Try again" in refusal.json["error"]
        time.sleep(1)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert ann.outcome(number)["verdict"] == "AC"
        assert rows(site, "SELECT count(*) FROM site_submission") == [(1,)]


def test_one_students_endless_loops_are_limited_and_do_not_hold_up_a_classmate(tmp_path):
    problem = write(
        adding_problem(tmp_path / "sum"), {"problem.yaml": "limits: {time: 500ms}\nscoring: share\n"}
    )
    with Site(tmp_path, problem, "--jobs", 1) as site:
        ann, bob = site.api("ann"), site.api("bob")
        replies = [
            ann.submit("sum", {"a.c": f"int main(void) {{ for (;;); return {number}; }}"})
            for number in range(50)
        ]
        assert "20 submissions waiting" in next(each for each in replies if each.status == 429).json["error"]
        last = f"/api/submissions/{replies[19].json['id']}"
        assert [ann.get(last).json["status"] for _ in range(2)] == ["queued"] * 2
        assert bob.get(last).status == 404  # the short cut for those who poll is for that person alone
        number = bob.submit("sum", f"{SUM_PY}# {tmp_path}").json["id"]
        bob.outcome(number)
        meanwhile = f"""SELECT count(*) FROM site_result
            WHERE created > (SELECT received FROM site_submission WHERE id = {number})
            AND id < (SELECT id FROM site_result WHERE submission_id = {number})"""
        assert rows(site, meanwhile)[0][0] <= 2  # only those that were running already may end


def test_a_fault_of_the_judge_needs_attention_costs_no_attempt_and_is_mended_by_a_restart(tmp_path):
    languages = (
        write(tmp_path, {"languages.yaml": "c:\n  tools: {cc: no-such-compiler}\n"}) / "languages.yaml"
    )
    course = sum_course(tmp_path / "course", hw="attempts: 1")
    with Site(tmp_path, course, env={"JUDGE_LANGUAGES": str(languages)}) as site:
        ann, teacher = site.api("ann"), site.api("teacher")
        assert ann.judged("sum", {"a.c": SUM_C})["verdict"] == "JE"
        assert ann.judged("sum", HALF)["score"] == 50
        assert "no-such-compiler" in teacher.grades("hw")["ann"]["note"]
        assert teacher.scores("hw")["ann"] == "attention"
        del site.env["JUDGE_LANGUAGES"]
        site.stop(), site.start()
        eventually(lambda: teacher.scores("hw")["ann"] == "100")


class PostgreSQL:
    """A real server, on loopback. It refuses to run as root."""

    def __init__(self, folder):
        programs = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")) or [shutil.which("pg_ctl")]
        assert programs[-1], "these tests need PostgreSQL (apt install postgresql)"
        self.program, self.folder = programs[-1], folder
        self.user = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}
        if self.user:
            shutil.chown(folder, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"postgresql://judge@127.0.0.1:{self.port}/postgres"
        self.control("init", "-o", "--username=judge --auth=trust --no-sync --encoding=UTF8 --no-locale")

    def control(self, *words):
        command = [self.program, "--pgdata", f"{self.folder}/data", "--silent", *words]
        subprocess.run(command, check=True, cwd=self.folder, **self.user)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off"
        self.control("start", "--log", f"{self.folder}/log", "-o", options)


@pytest.fixture
def postgresql():
    with tempfile.TemporaryDirectory() as folder:
        server = PostgreSQL(folder)
        server.start()
        yield server
        server.control("stop", "--mode=immediate")


def test_a_site_moves_to_postgresql_and_a_cluster_outlives_its_database_and_comes_back(tmp_path, postgresql):
    course, backup = sum_course(tmp_path / "course", hw=f"due: {from_now(days=1)}"), tmp_path / "backup"
    with Site(tmp_path / "first", course) as first:
        teacher, ann = first.signed_in("teacher"), first.api("ann")
        ann.judged("sum", HALF)
        teacher.post("/class/hw/adjustments", files={"a.csv": "id,change,comment\nann,5,Ça va\n"})
        first.command("backup", backup)
        assert "not an earlier backup" in judge_cli("backup", course / "hw.yaml", "--data", first.data).stderr
    for flags, words in [
        (["--restore", backup], "has data"),
        (["--database", postgresql.url], "another database"),
    ]:
        assert (
            words in judge_cli("serve", course, "--port", 0, "--data", first.data, *flags, timeout=120).stderr
        )

    flags = ("--database", postgresql.url, "--restore", backup, "--cluster", "local", "--jobs", 1)
    with Site(tmp_path / "second", course, *flags, roster=None) as second:
        ann.site, teacher = second, second.signed_in("teacher")
        assert teacher.scores("hw")["ann"] == "55"
        numbers = [ann.submit("sum", f"{SLOW}{SUM_PY}# {tmp_path} {count}").json["id"] for count in range(3)]
        postgresql.control("stop", "--mode=immediate")
        assert ann.submit("sum", HALF).status == ann.get("/api/health").status == 503
        postgresql.start()
        assert [ann.outcome(number)["verdict"] for number in numbers] == ["AC"] * 3
        assert "4 attempts" in teacher.get("/class/hw/?show=solved").text
        teacher.post("/class/hw/extend", {"ids": "ann", "extension": "2"})
        teacher.post("/class/hw/rejudge/sum/start")
        eventually(lambda: "0 grades would change" in teacher.get("/class/hw/rejudge/sum/").text)
        assert teacher.get("/class/hw/sources.zip").status == teacher.get("/problems/hw/sum/").status == 200
        grades = teacher.grades("hw")
        second.command("backup", backup)

    with Site(tmp_path / "third", course, "--restore", backup, roster=None) as teacher.site:
        assert teacher.grades("hw") == grades and "Ça va" in grades["ann"]["note"]
