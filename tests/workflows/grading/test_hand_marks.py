"""An assignment's `marks`, and the adjustments' `change`."""

import pytest
from support import SUM_PY, judge_cli, write
from support.classes import save
from support.configured import find_assignment
from support.graded_classes import adding_problem, graded

from judge.model.errors import UsageError

HALF = "print(3 if input() == '1 2' else 0)\n"
STYLE = "marks: [{name: style, points: 20}]\n"
LATE = "late: {flat: 50%}\n"
CLASS = {"ann_1_501_sum.py": SUM_PY, "bob_2_502_sum.py": HALF, "cy_LATE_3_503_sum.py": SUM_PY}


@pytest.fixture
def grade(tmp_path):
    adding_problem(tmp_path / "sum"), adding_problem(tmp_path / "plus")

    def grade(rules, adjust, files=CLASS, problems="sum"):
        roster = "id,name\n1,Ann\n2,Bob\n3,Cy\n4,Di\n"
        write(tmp_path, {"hw.yaml": f"problems: {problems}\n{rules}", "a.csv": adjust, "r.csv": roster})
        sheets = {"adjust": tmp_path / "a.csv", "roster": tmp_path / "r.csv"}
        return graded(tmp_path / "hw.yaml", save(tmp_path / "class.zip", files), **sheets)

    return grade


def scores(rows):
    return [row["score"] or row["status"] for row in rows.values()]


def test_a_mark_adds_to_the_tests_shares_the_penalty_and_is_awaited(tmp_path, grade):
    rows = grade(STYLE + LATE, "id,problem,score\n1,Style,15\n3,style,50%\n")
    assert scores(rows) == ["115", "attention", "55", "missing"]
    assert [rows["1"][key] for key in ("max_score", "verdict", "sum", "style")] == ["120", "AC", "100", "15"]
    assert "style: it is not marked yet" in rows["2"]["note"]
    assert "Late: 50% off (from 110 to 55)" in rows["3"]["note"]
    assert "15 of 20 points" in (tmp_path / "out/students/1.html").read_text()
    assert "style is marked by hand" in (tmp_path / "out/students/2.html").read_text()
    assert "<button>style</button>" in (tmp_path / "out/index.html").read_text()


def test_excusing_the_only_problem_excuses_its_marks_and_too_high_a_mark_is_queried(grade):
    rows = grade(STYLE + LATE, "id,problem,score,days_late\n3,sum,,0\n3,style,10,\n1,style,85,\n2,,70,\n")
    assert scores(rows) == ["attention", "70", "110", "missing"]
    assert "85 of 20" in rows["1"]["note"]


def test_a_change_comes_before_the_penalty_and_follows_a_regrade(grade):
    adjust = "id,change,comment\n1,+2,\n2,−10,globals\n2,-0.5,names\n3,-10,\n4,5,\n"
    assert scores(grade(LATE, adjust)) == ["102", "39.5", "45", "missing"]
    assert scores(grade(LATE, adjust, CLASS | {"bob_2_502_sum.py": SUM_PY}))[1] == "89.5"


def test_a_change_to_the_total_comes_before_the_penalty_and_stops_at_zero(grade):
    adjust = "id,problem,change\n1,plus,3\n2,,-80\n3,,-10\n"
    rows = grade(LATE, adjust, problems="[sum, plus]")
    assert scores(rows) == ["103", "0", "45", "missing"]
    assert "-10 from the teacher (from 100 to 90); Late: 50% off (from 90 to 45)" in rows["3"]["note"]


@pytest.mark.parametrize(
    ("adjust", "message"),
    [
        ("id,change\n1,-10%", "not a number of points"),
        ("id,score,change\n1,5,-1", "both a score and a change"),
        ("id,score,change\n1,5,\n1,,-1", "a score and a change"),
        ("id,change\n1,-1\n1,-1", "the same change"),
    ],
)
def test_a_change_that_could_be_misread_stops_the_run(grade, adjust, message):
    with pytest.raises(UsageError, match=message):
        grade("", adjust)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("marks: [style]", "needs a name and points"),
        ("marks: [{name: Sum, points: 2}]", 'cannot be called "Sum"'),
        ("marks: [{name: a, points: -2}]", "cannot be negative"),
        ("attempts: 0", "not a whole number above 0"),
        ("counts: first", "best, last"),
        ("due: 2027-01-15\ncloses: 2027-01-14", '"closes" is before "due"'),
    ],
)
def test_a_mistake_in_an_assignment_has_its_place(tmp_path, rules, message):
    adding_problem(tmp_path / "sum")
    with pytest.raises(UsageError, match=rf"(?s)hw.yaml:\d+:\d+.*{message}"):
        find_assignment(str(write(tmp_path, {"hw.yaml": f"problems: sum\n{rules}"}) / "hw.yaml"))


def test_a_student_who_runs_the_assignment_is_told_of_its_marks(tmp_path):
    adding_problem(tmp_path / "sum")
    write(tmp_path, {"hw.yaml": f"problems: sum\n{STYLE}", "sum.py": SUM_PY})
    done = judge_cli("run", "hw.yaml", "sum.py", cwd=tmp_path)
    assert done.returncode == 0 and "style: up to 20 more, marked by hand" in done.stdout
