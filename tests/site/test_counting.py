"""Which attempts are used up, and which of them count."""

import re
import sqlite3

import pytest
from support import SUM_PY, write
from support.graded_classes import adding_problem
from support.sites import HALF, Site, eventually, sum_course

BROKEN = "print(\n"
DOUBT = "class Own:\n    def sort(self): pass\ndef unused(z):\n    z.sort()\n"
LATE = """due: 2026-03-01 12:00 UTC
late: {per_day: 50%}
problems: [{problem: sum, points: 2}, {problem: strict, points: 2}]
marks: [{name: style, points: 6}]
"""
GROUP = "scoring: share\ngroups: [{name: all, points: %d, tests: ['*']}]\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    course = sum_course(folder / "course", once="attempts: 1", last="counts: last")
    for name in ("problems/strict", "problems/whole", "grouped"):
        adding_problem(course / name)
    files = {
        "problems/strict/problem.yaml": "scoring: share\nlanguages: {python: {forbid: [list.sort]}}\n",
        "grouped/problem.yaml": GROUP % 40,
        "doubt.yaml": "problems: [strict]\nattempts: 3\n",
        "problems/whole/problem.yaml": "scoring: pass-fail\n",
        "whole.yaml": "problems: [whole]\nattempts: 1\n",
        "late.yaml": LATE,
    }
    with Site(folder, write(course, files)) as site:
        yield site


@pytest.fixture(scope="module")
def teacher(site):
    return site.signed_in("teacher")


def test_programs_that_were_compared_on_the_hidden_tests_use_an_attempt(site):
    ann = site.api("ann")
    assert "scores more" in ann.judged("once/sum", {"main.py": HALF, "test.py": SUM_PY})["message"]
    assert ann.submit("once/sum", SUM_PY).status == 403
    for other in ("import main\n", HALF):  # only the second could have scored
        assert ann.judged("whole", {"main.py": SUM_PY + BROKEN, "test.py": other})["verdict"] == "CE"
    assert ann.submit("whole", SUM_PY).status == 403


def test_a_doubt_uses_an_attempt_and_is_settled_only_by_one_that_earns_as_much(site, teacher):
    ann, bob = site.api("ann"), site.api("bob")
    for source in (DOUBT + SUM_PY, BROKEN, HALF):
        ann.judged("doubt/strict", source)
        assert teacher.scores("doubt")["ann"] == "attention"
    ann.judged("doubt/strict", SUM_PY)
    assert ann.submit("doubt/strict", SUM_PY).status == 403
    for source in (DOUBT + HALF, HALF):
        bob.judged("doubt/strict", source)
    assert teacher.scores("doubt") == {"ann": "100", "bob": "50", "cy": "missing"}


def test_a_compile_error_does_not_replace_the_last_attempt(site, teacher):
    for source, score in ((BROKEN, "0"), (SUM_PY, "100"), (BROKEN, "100"), (HALF, "50")):
        site.api("ann").judged("last/sum", source)
        assert teacher.scores("last")["ann"] == score


def test_carrying_on_after_the_deadline_never_lowers_the_total(site, teacher):
    def total_after(problem, source, time):
        number = site.api("ann").submit(f"late/{problem}", source).json["id"]
        site.api("ann").outcome(number)
        with sqlite3.connect(site.data / "site.sqlite3") as database:
            database.execute("UPDATE site_submission SET received = ? WHERE id = ?", (time, number))
        return teacher.scores("late")["ann"]

    form = f"/class/late/students/{teacher.number_of('ann')}/"
    teacher.post(form, {"score:style": "6"})
    assert total_after("sum", HALF, "2026-03-01 11:00:00") == "7"
    for source in (BROKEN, DOUBT + SUM_PY, SUM_PY):
        assert total_after("strict", source, "2026-03-01 13:00:00") == "7"
    teacher.post(form, {"score:style": "1"})  # now the late problem earns more than it costs
    assert teacher.scores("late")["ann"] == "2.5"


def test_a_change_to_a_problems_own_points_is_recorded(site, teacher):
    site.api("ann").judged("grouped", SUM_PY)
    write(site.folder, {"course/grouped/problem.yaml": GROUP % 10})
    eventually(lambda: teacher.scores("grouped")["ann"] == "10")
    assert re.search("points changed.*40/40.*10/10", teacher.get("/class/grouped/record/").text)
