"""What the teacher has decided or edited survives the next run, and no doubt ends as a grade."""

import io
import os
import tracemalloc
import zipfile

import pytest
from support import SUM_PY, sum_problem, write_files
from support.classes import zipped
from support.graded_classes import adding_problem, graded

from judge.model.errors import ProblemError, UsageError

CANVAS = "Student,ID,Section,{heading}\n  Points Possible,,,{maximum}\nStudent 01,3101,A,{grade}\n"
LATE = "due: 2027-01-15 23:59\nlate: {per_day: 10%}\nproblems: [sum]\n"
WORKSHEET = (
    "Identifier,Full name,Status,Due date,Grade,Maximum grade,Last modified (submission),Graded (on)\n"
)


@pytest.fixture
def grade(tmp_path):
    adding_problem(tmp_path / "sum")

    def grade(files, problem="sum", **options):
        """Writes the files, and grades the folder `class`. An option that is text names one of them."""
        write_files(tmp_path, files)
        paths = {
            key: tmp_path / value
            for key, value in options.items()
            if key in ("adjust", "roster", "gradebook")
        }
        return graded(tmp_path / problem, tmp_path / "class", **options | paths)

    return grade


def scores(rows):
    return [row["score"] for row in rows.values()]


@pytest.mark.parametrize(
    "name", ["grades.csv", "students/s1.html", "index.html", "sources/sum/s1/s1.py", "copies.csv"]
)
def test_an_edited_file_stops_the_run_before_anything_changes(grade, tmp_path, name):
    grade({"class/s1.py": "print(3)"})
    with (tmp_path / "out" / name).open("a") as file:
        file.write("edited")
    before = {path: path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file()}
    with pytest.raises(UsageError, match="has changed since the judge wrote it"):
        grade({"class/s1.py": SUM_PY})
    assert {path: path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file()} == before
    assert scores(grade({}, force=True)) == ["100"]


def test_a_file_that_the_teacher_added_stays_and_a_gradebook_that_is_out_of_date_goes(grade, tmp_path):
    files = {
        "class/s_3101_9_a.py": SUM_PY,
        "book.csv": CANVAS.format(heading="Sum (4)", maximum=10, grade=""),
    }
    grade(files, gradebook="book.csv")
    grade({"out/sources/sum/notes.txt": "mine"})
    assert (tmp_path / "out/sources/sum/notes.txt").read_text() == "mine"
    assert not (tmp_path / "out/gradebook.csv").exists()


@pytest.mark.parametrize("row", ["score\ns1,60", "days_late\ns1,0", "comment\ns1,Good"])
def test_adjustments_cannot_be_left_out_by_mistake(grade, row):
    grade({"class/s1.py": SUM_PY, "mine.csv": f"id,{row}\n"}, adjust="mine.csv")
    with pytest.raises(UsageError, match=r"Give --adjust mine[.]csv again"):
        grade({}, force=True)
    assert scores(grade({"mine.csv": "id,score\n"}, adjust="mine.csv")) == ["100"]
    assert scores(grade({})) == ["100"]


def test_a_score_set_by_hand_that_the_tests_now_pass_needs_attention_until_it_is_settled(grade):
    files = {
        "class/s1.py": SUM_PY,
        "class/s2.py": SUM_PY,
        "sum/tests/2.ans": "13\n",
        "a.csv": "id,score\ns2,75\n",
    }
    assert scores(grade(files, adjust="a.csv")) == ["50", "75"]
    for _ in range(2):
        rows = grade({"sum/tests/2.ans": "12\n"}, adjust="a.csv")
        assert scores(rows) == ["100", ""]
        assert "the tests now give 100, and you set 75" in rows["s2"]["note"]
    assert scores(grade({"a.csv": "id,score\ns2,75!\n"}, adjust="a.csv")) == ["100", "75"]


def test_a_score_that_was_lowered_on_purpose_stands(grade):
    grade({"class/s1.py": SUM_PY})
    for _ in range(2):
        assert scores(grade({"a.csv": "id,score\ns1,0\n"}, adjust="a.csv")) == ["0"]


@pytest.mark.parametrize(("written", "score"), [("850", ""), ("110!", "110"), ("110%", "110")])
def test_a_score_above_the_maximum_must_say_that_it_is_meant(grade, written, score):
    assert scores(grade({"class/s1.py": SUM_PY, "a.csv": f"id,score\ns1,{written}\n"}, adjust="a.csv")) == [
        score
    ]


@pytest.mark.parametrize(
    ("heading", "maximum", "message"),
    [("Quiz 1 (411)", "5.00", 'no column is called "Sum"'), ("Sum (4)", "", "has no maximum")],
)
def test_a_column_that_may_be_anothers_or_has_no_scale_is_not_filled(grade, heading, maximum, message):
    files = {
        "class/s_3101_9_a.py": SUM_PY,
        "book.csv": CANVAS.format(heading=heading, maximum=maximum, grade=""),
    }
    with pytest.raises(UsageError, match=message):
        grade(files, gradebook="book.csv")


def test_a_grade_that_was_set_in_the_lms_is_not_replaced(grade, tmp_path):
    def filled(source, in_lms, **options):
        book = CANVAS.format(heading="Sum (4)", maximum=10, grade=in_lms)
        rows = grade({"class/s_3101_9_a.py": source, "book.csv": book}, gradebook="book.csv", **options)
        return rows["3101"]["status"], (tmp_path / "out/gradebook.csv").read_text().split(",")[-1].strip()

    assert filled("print(3)", "") == ("graded", "5.00")
    assert filled("print(0)", "5.00") == ("graded", "0.00")
    assert filled(SUM_PY, "5.00") == ("graded", "10.00")  # the first run's grade was uploaded
    assert filled(SUM_PY, "7.00") == ("attention", "7.00")
    assert filled(SUM_PY, "7.00", force=True) == ("attention", "7.00")
    (tmp_path / "mine.csv").write_text("id,score\n3101,60")
    assert filled(SUM_PY, "7.00", adjust="mine.csv") == ("attention", "7.00")
    assert filled(SUM_PY, "6.00", adjust="mine.csv") == ("graded", "6.00")


@pytest.mark.parametrize(("policy", "cell"), [("", ""), (", lms_policy: none", "8.00")])
def test_a_late_grade_goes_to_canvas_only_once_its_own_policy_is_ruled_out(grade, tmp_path, policy, cell):
    files = {
        "class/s_LATE_3101_9_a.py": SUM_PY,
        "book.csv": CANVAS.format(heading="Sum (4)", maximum=10, grade=""),
        "week.yaml": f"late: {{flat: 20%{policy}}}\nproblems: [sum]\n",
    }
    assert scores(grade(files, "week.yaml", gradebook="book.csv")) == ["80"]
    assert (tmp_path / "out/gradebook.csv").read_text().split(",")[-1].strip() == cell
    assert ("second penalty" in (tmp_path / "out/index.html").read_text()) == (not cell)


@pytest.mark.parametrize(
    ("roster", "score"),
    [
        ("id,submitted at\ns1,\n", ""),
        ("id,name\ns1,Student 01\n", ""),
        ("id,submitted at\ns1,2027-01-18 09:05\ns1,2027-01-14 10:00\n", ""),
        ("id,submitted at\ns1,2027-01-18 09:05\ns1,\n", "70"),
        ("Timestamp,id\n2027-01-18 09:05,s1\n", "70"),
        ("id,submitted at,Due date\ns1,2027-01-18 09:05,2027-01-17 23:59\n", "90"),
    ],
)
def test_a_rosters_times_give_a_certain_penalty_or_no_grade(grade, roster, score):
    files = {"class/s1.py": SUM_PY, "week.yaml": LATE, "roster.csv": roster}
    assert scores(grade(files, "week.yaml", roster="roster.csv")) == [score]


@pytest.mark.parametrize(
    ("worksheet", "score"),
    [
        (
            WORKSHEET
            + 'Participant 11,Student 01,Submitted,"22 Jan 2027, 11:59 PM",,10,"20 Jan 2027, 4:12 PM",-',
            "100",
        ),
        (WORKSHEET + 'Participant 11,Student 01,Draft (not submitted),,,10,"14 January 2027, 4:12 PM",-', ""),
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung)\n"
            'Teilnehmer/in11,Student 01,"Bis: 22. Januar 2027, 23:59",,10,"20. Januar 2027, 16:12",-',
            "",
        ),
    ],
)
def test_a_worksheets_own_due_date_and_draft_count(grade, worksheet, score):
    files = {
        "class/Student 01_11_assignsubmission_file/a.py": SUM_PY,
        "week.yaml": LATE,
        "book.csv": worksheet,
    }
    assert scores(grade(files, "week.yaml", gradebook="book.csv")) == [score]


def test_what_canvas_hands_back_opens_under_the_name_that_it_gives_it(grade, tmp_path):
    work = {
        "a_3101_91_sum.py": "print(3)",
        "b_3102_92_hw.zip": zipped({"a.py": SUM_PY}),
        "c_3103_93_hw.pdf": "%PDF",
    }
    grade({f"class/{name}": data for name, data in work.items()})
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert archive.namelist() == ["a_3101_91_feedback.txt", "b_3102_92_feedback.zip"]
        text, packed = map(archive.read, archive.namelist())
    assert b"Sum: 50/100" in text and b"hidden test 2: Wrong answer" in text
    assert b"<html" in zipfile.ZipFile(io.BytesIO(packed)).read("feedback.html")


def test_moodle_gets_no_pages_until_students_can_be_told_from_teams(grade, tmp_path):
    grade({"class/Team 1_11_assignsubmission_file/a.py": SUM_PY})
    assert not (tmp_path / "out/feedback.zip").exists()


def test_a_constant_earns_nothing_by_default(grade, tmp_path):
    sum_problem(tmp_path / "plain", tests=[(1, 2), (2, 1), (0, 3), (5, 7)])
    assert scores(grade({"class/s1.py": "print(3)", "class/s2.py": SUM_PY}, "plain")) == ["0", "100"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"sum/problem.yaml": "name: Sum", "sum/tests/2.ans": "3\n"}, 'always answers "3" passes every test'),
        ({"sum/testcases/3.in": "1 1\n"}, '"testcases" is not used'),
    ],
)
def test_a_problem_whose_warning_would_spoil_the_grades_is_refused(grade, files, message):
    with pytest.raises(ProblemError, match=message):
        grade(files | {"class/s1.py": SUM_PY})


def test_a_guessed_encoding_costs_no_grade(grade):
    files = {
        "sum/samples/1.ans": "김\n",
        "sum/tests/2.ans": "김\n",
        "class/s1.py": 'print("김")'.encode("cp949"),
    }
    (row,) = grade(files).values()
    assert row["score"] == "100" or "--encoding" in row["note"]


@pytest.mark.parametrize(("name", "start"), [("work/.git/objects/one.pack", b""), ("work/a.out", b"\x7fELF")])
def test_ignored_files_do_not_count_towards_the_limit(grade, name, start):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("work/main.py", SUM_PY)
        archive.writestr(name, start + bytes(70 << 20))
    assert scores(grade({"class/s1.zip": packed.getvalue()})) == ["100"]


def test_the_judge_does_not_hold_a_classs_data_files(grade, tmp_path):
    for number in range(16):
        write_files(
            tmp_path / f"class/s{number}", {"a.py": f"open('d.bin')\n{SUM_PY}", "d.bin": os.urandom(2 << 20)}
        )
    tracemalloc.start()
    try:
        assert set(scores(grade({}))) == {"100"}
        assert tracemalloc.get_traced_memory()[1] < 24 << 20
    finally:
        tracemalloc.stop()
