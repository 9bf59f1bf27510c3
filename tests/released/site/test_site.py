"""The site's first database, as a backup and as a data folder. In it, Cy's attempt is being judged."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from support import judge_cli
from support.sites import PASSWORD, Site, Visitor, sum_course

FIXTURES = Path(__file__).parent / "fixtures"


def old_site(folder, path, change=""):
    shutil.copy(FIXTURES / "hw.yaml", course := sum_course(folder / "course"))
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript((FIXTURES / "database.sql").read_text("utf-8") + change)
    return course


def test_a_backup_is_restored_with_its_grades_passwords_and_queue(tmp_path):
    unclaimed = "UPDATE site_submission SET available = received;"  # its lease has long ended
    course = old_site(tmp_path, tmp_path / "backup", unclaimed)
    with Site(tmp_path, course, "--restore", tmp_path / "backup", roster=None) as site:
        teacher = Visitor(site, site.api("teacher").token)
        assert teacher.outcome(3)["verdict"] == "AC"
        assert teacher.scores("hw") == {"ann": "4.8", "bob": "11", "cy": "8"}
        assert teacher.outcome(1)["cases"][1]["verdict"] == "WA"
        teacher.get("/sign-in")
        teacher.post("/sign-in", {"id": "teacher", "password": PASSWORD})
        assert "Ça va" in teacher.get("/class/hw/record/").text
        assert "Rejudged" in teacher.get("/attempts/1/").text


def test_a_database_is_copied_before_it_is_upgraded(tmp_path):
    one_step_behind = "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions';"
    course = old_site(tmp_path, tmp_path / "data/site.sqlite3", one_step_behind)
    with Site(tmp_path, course, roster=None) as site:
        assert site.signed_in("teacher").scores("hw")["bob"] == "11"
    (copy,) = site.data.glob("before-upgrade-*")
    tables = {name for (name,) in sqlite3.connect(copy).execute("SELECT name FROM sqlite_master")}
    assert "site_result" in tables and "django_session" not in tables


def test_a_later_releases_database_and_a_file_that_is_no_backup_are_refused(tmp_path):
    later = "INSERT INTO django_migrations VALUES (999, 'site', '9999_later', '2030-01-01');"
    course = old_site(tmp_path, tmp_path / "backup", later)
    for file, words in (("backup", "a later gridjudge"), ("course/hw.yaml", "cannot restore this backup")):
        done = judge_cli("serve", course, "--port", 0, "--restore", file, cwd=tmp_path, timeout=120)
        assert done.returncode == 2 and words in done.stderr
    (tmp_path / "data").mkdir()
    shutil.copy(tmp_path / "backup", tmp_path / "data/site.sqlite3")
    done = judge_cli("serve", course, "--port", 0, "--data", tmp_path / "data", timeout=120)
    assert done.returncode == 2 and "a later gridjudge" in done.stderr


def test_every_change_to_the_models_has_its_migration():
    words = ["makemigrations", "site", "--check", "--settings", "judge.site.django_apps"]
    assert subprocess.run([sys.executable, "-m", "django", *words], capture_output=True).returncode == 0
