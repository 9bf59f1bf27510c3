"""Late work, adjustments and handing back, from the download to the files in --out."""

import csv
import json
import zipfile

import pytest
from support import SUM_PY, write
from support.classes import laid_out, save
from support.graded_classes import adding_problem, graded

from judge.model.errors import UsageError

HALF = "print(3 if input() == '1 2' else 0)\n"
WORKSHEET = (
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
)


@pytest.fixture
def grade(tmp_path):
    adding_problem(tmp_path / "sum"), adding_problem(tmp_path / "plus")

    def grade(files, rules="", problems="sum", **sheets):
        write(
            tmp_path,
            {"hw.yaml": f"problems: {problems}\n{rules}"} | {f"{n}.csv": t for n, t in sheets.items()},
        )
        paths = {name: tmp_path / f"{name}.csv" for name in sheets}
        return graded(tmp_path / "hw.yaml", save(tmp_path / "class.zip", files), **paths)

    return grade


def scores(rows):
    return {name: row["score"] or row["status"] for name, row in rows.items()}


def classroom(tmp_path):
    return json.loads((tmp_path / "out/results.json").read_text())["classroom"]


def feedback(tmp_path):
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_blackboard_times_cost_each_started_day_and_the_page_shows_it(tmp_path, grade):
    times = {"a": "15-23-59-40", "b": "16-00-00-01", "c": "18-09-00-00", "d": "30-09-00-00"}
    files = {f"HW_{user}_attempt_2027-01-{time}_sum.py": SUM_PY for user, time in times.items()}
    adjust = "id,extension,comment\nc,1,<b>Get well</b>\n"
    rows = grade(files, "due: 2027-01-15 23:59\nlate: {per_day: 10%, max: 50%}", adjust=adjust)
    assert scores(rows) == {"a": "100", "b": "90", "c": "80", "d": "50"}
    assert [row["late"] for row in rows.values()] == ["", "yes", "yes", "yes"]
    page = (tmp_path / "out/students/c.html").read_text()
    assert "Late by 2 days: 20% off" in page and "&lt;b&gt;Get well" in page
    assert "Get well" not in (tmp_path / "out/students/b.html").read_text()


def test_a_late_mark_without_a_time_takes_flat_or_needs_attention(tmp_path, grade):
    files = {"ann_3101_501_a.py": SUM_PY, "bo2_LATE_3102_502_a.py": HALF, "cy_LATE_3103_503_a.py": "print(0)"}
    assert scores(grade(files, "late: {flat: 20%}")) == {"3101": "100", "3102": "40", "3103": "0"}
    rows = grade(files, "late: {per_day: 10%}")
    assert scores(rows) == {"3101": "100", "3102": "attention", "3103": "0"}
    assert "does not say how late" in rows["3102"]["note"]
    assert scores(grade(files, "late: {per_day: 10%}", adjust="id,days_late\n3102,3"))["3102"] == "35"
    pages = feedback(tmp_path)
    assert list(pages) == [f"{n}_feedback.txt" for n in ("ann_3101_501", "bo_3102_502", "cy_3103_503")]
    assert "Late by 3 days: 30% off (from 50 to 35)" in pages["bo_3102_502_feedback.txt"]


def test_a_download_without_times_needs_attention_and_a_roster_may_give_them(tmp_path, grade):
    files, rules = {"s01.py": SUM_PY}, "due: 2027-01-15 23:59 +01:00\nlate: {per_day: 10%}"
    assert scores(grade(files, rules)) == {"s01": "attention"}
    roster = "github_username,submission_timestamp\ns01,2027-01-15 23:30:00 UTC\n"
    assert scores(grade(files, rules, roster=roster)) == {"s01": "90"}
    assert not classroom(tmp_path)["alerts"]


def test_a_score_is_final_for_a_problem_or_for_the_whole(tmp_path, grade):
    both = {"sum.py": SUM_PY, "plus.py": SUM_PY}
    sent = {("3101", "a"): both, ("3102", "b"): both, ("3103", "c"): {"sum.pdf": "%PDF"}, ("3105", "e"): both}
    files = {name.replace("_31", "_LATE_31"): text for name, text in laid_out("canvas", sent).items()}
    rows = grade(
        files,
        "late: {flat: 50%}",
        "[{problem: sum, points: 10}, {problem: plus, points: 20}]",
        roster="id,name\n3101,a\n3102,b\n3103,c\n3104,d\n3105,e\n",
        adjust="id,problem,score\n3101,sum,9\n3102,,90%\n3103,,12\n3104,plus,85!\n",
    )
    assert scores(rows) == {"3101": "19", "3102": "27", "3103": "12", "3104": "85", "3105": "15"}
    assert rows["3105"]["note"] == "late; Late: 50% off (from 30 to 15)"
    with pytest.raises(UsageError, match="--adjust"):
        grade(files, "", "[sum, plus]")


def test_file_picks_a_program_or_one_of_two_submissions(grade):
    two = {"main.py": HALF, "brute.py": "from util import add\nadd()", "util.py": f"def add():\n    {SUM_PY}"}
    files = {f"{who}/{name}": text for who in ("s01", "s02", "s03") for name, text in two.items()}
    files |= {"s04_old.py": HALF, "s04_new.py": SUM_PY}
    roster = "id\ns01\ns02\ns03\ns04\n"
    before = scores(grade(files, roster=roster))
    assert {before[f"s0{n}"] for n in range(1, 5)} == {"attention"}
    rows = grade(
        files, roster=roster, adjust="id,file\ns01,main.py\ns02,s02/brute.py\ns03,x.py\ns04,s04_new.py"
    )
    assert [scores(rows)[f"s0{n}"] for n in range(1, 5)] == ["50", "100", "attention", "100"]
    assert "the files are: brute.py, main.py, util.py" in rows["s03"]["note"]


def test_moodle_gets_a_page_for_each_member_and_a_comment_beside_the_teachers(tmp_path, grade):
    sheet = WORKSHEET + "".join(
        f'Participant {n},Student_{n},{status},{team},,10.00,"{time}",-,{comment}\n'
        for n, status, team, time, comment in (
            (1, "Submitted for grading", "Red", "Saturday, 16 January 2027, 1:00 AM", "Nice. [Grader: old]"),
            (2, "Submitted for grading", "Red", "Saturday, 16 January 2027, 1:00 AM", ""),
            (3, "Draft (not submitted)", "Blue", "Friday, 15 January 2027, 1:00 PM", ""),
            (4, "No submission", "Green", "-", ""),
        )
    )
    files = laid_out("moodle-new", {("3", "Red"): {"a.py": SUM_PY}, ("4", "Blue"): {"a.py": HALF}})
    rules = "due: 2027-01-15 23:59\nlate: {per_day: 10%}"
    assert scores(grade(files, gradebook=sheet))["3"] == "50"
    assert "draft" in grade(files, rules, gradebook=sheet)["3"]["note"]
    rows = grade(files, rules, gradebook=sheet, adjust="id,comment,days_late\n2,a < b 한,\n3,,0")
    assert scores(rows) == {"1": "90", "2": "90", "3": "50", "4": "missing"}
    assert list(feedback(tmp_path)) == [
        f"Student {n}_{n}_assignsubmission_file/feedback.html" for n in (1, 2, 3)
    ]
    with (tmp_path / "out/gradebook.csv").open() as file:
        filled = [(row["Grade"], row["Feedback comments"]) for row in csv.DictReader(file)]
    ours = "[Grader: 90/100. Accepted. Late by 1 day: 10% off (from 100 to 90)."
    assert filled[:2] == [("9.00", f"Nice. {ours}]"), ("9.00", f"{ours} a &lt; b 한.]")]
    assert filled[3] == ("", "")
    assert not classroom(tmp_path)["identical"]
    grade(
        files, roster="id,name,group\na,A,Red\nb,B,Blue\n", adjust="id,score"
    )  # the numbers are teams', not participants'
    assert not (tmp_path / "out/feedback.zip").exists()


def test_a_canvas_group_gets_no_page_with_one_members_comment(tmp_path, grade):
    files = {"red_3101_501_a.py": SUM_PY, "blue_3103_502_a.py": SUM_PY}
    roster = "id,name,group\n3101,Ann,Red\n3102,Bo,Red\n3103,Cy,Blue\n3104,Di,Blue\n"
    grade(files, roster=roster, adjust="id,comment\n3104,Private")
    (page,) = feedback(tmp_path).values()
    assert "Ann, Bo" in page
    assert any(note.endswith("yourself: Cy, Di") for note in classroom(tmp_path)["notes"])


def test_identical_programs_are_listed_and_sources_leave_out_what_was_provided(tmp_path, grade):
    given = "def read():\n    return map(int, input().split())\n"
    write(tmp_path / "sum", {"problem.yaml": "provide: reader.py", "reader.py": given})
    mine = "from reader import read\na, b = read()\nprint(a + b)\n"
    files = {"s01/a.py": mine, "s01/reader.py": given, "s03/a.py": mine.replace("+", "-")}
    files |= {
        "s02/x.py": "# mine\nfrom reader import read\nx,y=read()\nprint(x+y)",
        "s04/a.py": given,
        "s05/b.py": given,
    }
    grade(files)
    out = tmp_path / "out"
    assert (out / "copies.csv").read_text("utf-8-sig").split() == [
        "problem,group,id",
        "sum,1,s01",
        "sum,1,s02",
    ]
    assert [path.name for path in (out / "sources/sum/s01").iterdir()] == ["a.py"]
    grade({"s02/x.py": mine, "s03/a.py": SUM_PY})
    assert sorted(path.name for path in (out / "sources/sum").iterdir()) == ["s02", "s03"]


def test_the_teachers_own_files_of_those_names_are_left_alone(tmp_path, grade):
    own = {"sources/mine.txt": "1", "copies.csv": "2", "feedback.zip": "3"}
    write(tmp_path / "out", own)
    with pytest.raises(UsageError, match=r"copies\.csv"):
        grade({"ann_3101_501_a.py": SUM_PY})
    assert {name: (tmp_path / "out" / name).read_text() for name in own} == own


def test_a_due_date_of_one_students_own_counts_even_if_it_is_earlier(grade):
    rows = [f"s{n},2027-01-14 10:00,2027-01-{day} 23:59\n" for n, day in enumerate((12, 13, 13, 13))]
    files, rules = {f"s{n}.py": SUM_PY for n in range(4)}, "due: 2027-01-15 23:59\nlate: {per_day: 10%}"
    graded_rows = grade(files, rules, roster="id,submitted at,due date\n" + "".join(rows))
    assert list(scores(graded_rows).values()) == ["80", "100", "100", "100"]
