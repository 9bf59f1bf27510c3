"""What commit f448ad8 offered and wrote. It made every fixture here, so none may be changed."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest
from support import judge_cli
from support.configured import find_problem
from support.released import holds_all_of, key_paths

from judge.generate.lock import replay

FIXTURES = Path(__file__).parent / "fixtures"
FLAGS = {words[0]: words[1:] for words in map(str.split, (FIXTURES / "flags.txt").read_text().splitlines())}
GRADE = "grade week.yaml class --gradebook worksheet.csv --out graded".split()


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_LANGUAGES", "languages.yaml")
    return shutil.copytree(FIXTURES, tmp_path / "course")


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_still_offered(command):
    assert set(FLAGS[command]) <= set(re.findall(r"--?[a-z][a-z-]*", judge_cli(command, "--help").stdout))


@pytest.mark.parametrize("name", ["kinds", "double"])
def test_a_lock_gives_its_tests_byte_for_byte(name):
    tests = replay(find_problem(str(FIXTURES / name)), {})  # it raises for a digest that differs
    assert len(tests) == (FIXTURES / name / "tests.lock.yaml").read_text().count("digest:") > 20


def test_the_results_keep_every_key():
    released = json.loads((FIXTURES / "results.schema.json").read_text())
    current = json.loads(judge_cli("schema", "results").stdout)
    assert key_paths(released, released) <= key_paths(current, current)


@pytest.mark.parametrize("name", ["run.json", "graded/results.json"])
def test_saved_results_open_whole(name, tmp_path):
    done = judge_cli(
        "report", FIXTURES / name, "--html", tmp_path / "pages", "--json", tmp_path / "again.json"
    )
    assert (tmp_path / "pages/index.html").exists(), done.stderr
    assert holds_all_of(
        json.loads((tmp_path / "again.json").read_text()), json.loads((FIXTURES / name).read_text())
    )


def test_an_expected_yaml_still_holds(course):
    assert judge_cli("check", "sum", cwd=course).returncode == 0


def lasting_cells(sheet):
    """Leaves out what has changed on purpose: a note on excused lateness, and a mark by kinds of test."""
    text = sheet.read_bytes().decode().replace("; came 3 days late, excused in part by the extension", "")
    text = re.sub(r"(?<=double: Set by the teacher \(from )[\d.]+", "", text)
    return list(csv.reader(text.splitlines()))


@pytest.mark.parametrize("renders_first", [False, True])
def test_a_graded_folder_is_graded_again_with_the_same_grades(course, renders_first):
    if renders_first:
        assert judge_cli("report", "graded", "--html", "graded", cwd=course).returncode == 0
    for _ in range(2):
        done = judge_cli(*GRADE, "--adjust", "adjustments.csv", "--no-shrink", cwd=course)
        assert done.returncode == 1, done.stderr  # one student is missing
        for name in ("grades.csv", "gradebook.csv", "copies.csv"):
            assert lasting_cells(course / "graded" / name) == lasting_cells(FIXTURES / "graded" / name)


@pytest.mark.parametrize("name", ["grades.csv", "gradebook.csv", "students/11.html", "sources/sum/11/sum.sh"])
def test_an_edit_to_a_graded_folder_is_not_lost(course, name):
    with (course / "graded" / name).open("a") as file:
        file.write("EDITED")
    judge_cli(*GRADE, "--adjust", "adjustments.csv", "--no-shrink", cwd=course)
    assert any(b"EDITED" in path.read_bytes() for path in (course / "graded").rglob("*") if path.is_file())


def test_its_adjustments_are_not_dropped(course):
    done = judge_cli(*GRADE, cwd=course)
    assert (done.returncode, "--adjust" in done.stderr) == (2, True)
