import csv
import io

import pytest

from judge.formats.lms.gradebook import read_gradebook
from judge.model.errors import UsageError
from judge.model.results import Status, Student, StudentResult

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Lab 1 (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"01, Student",3101,00123,s01,"A, B",4.00,<>,80
"02, 학생",3102,00124,s02,A,,7.50,
"03, ""Student""\",3103,,s03,A,,EX,
"""
MOODLE = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (submission)","Last modified (grade)",Note
"Participant 3101","Student 01",Submitted,<>,20.00,"Monday, 2 March",-,"two
lines"
"Participant 3102","Student 02","No submission",7.50,20.00,-,-,
"""
GERMAN = """\
ID;Vollständiger Name;Bewertung;Bestwertung;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)
Teilnehmer/in3101;Student 01;<>;20,00;-;-
Teilnehmer/in3102;Student 02;7,50;20,00;-;-
"""


def cells(text):
    return list(csv.reader(io.StringIO(text), delimiter=";" if ";" in text else ","))


def result(score, id="3101"):
    return StudentResult(
        Student(id, "Student"), Status.MISSING if score is None else Status.GRADED, score, 100
    )


@pytest.fixture
def read(tmp_path):
    def read(content, column=None, titles=("lab-1",)):
        path = tmp_path / "book.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_gradebook(path, column, titles)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(("text", "grade"), [(CANVAS, "13.33"), (MOODLE, "13.33"), (GERMAN, "13,33")])
def test_a_score_is_scaled_and_the_rest_of_this_assignment_stays(read, text, grade, end, encoding):
    text = text.replace("\n", end)
    book = read(text.replace("<>", "").encode(encoding))
    assert [person.student.id for person in book.people][:2] == ["3101", "3102"]
    data, notes = book.fill([result(200 / 3), result(None)], {0: 0, 1: 1})
    expected = cells(text.replace("<>", grade))
    if text.startswith("Student"):
        expected = [row[:5] + row[6:7] for row in expected]
    assert (cells(data.decode(encoding)), notes) == (expected, [])
    assert data.startswith(text[:2].encode(encoding))
    assert data.decode(encoding).count(end) == text.count(end)


def test_a_legacy_encoding_and_a_short_row_survive(read):
    text = "Student,ID,Section,과제 (1)\nPoints Possible,,,10\n학생,3101"
    assert read(text.encode("cp949"), "1").fill([result(50)], {0: 0})[0] == f"{text},,5.00\n".encode("cp949")


def test_a_decimal_comma_is_quoted_between_commas(read):
    text = 'Student,ID,Section,Lab (1)\nPoints Possible,,,"1.000,00"\nS,3101,,'
    assert read(text).fill([result(50)], {0: 0})[0] == f'{text}"500,00"\n'.encode()


@pytest.mark.parametrize("maximum", ["2000", "2000.00000", "2 000", '"2,000.00"', "2.000E+03"])
def test_the_maximum_is_read_however_it_is_written(read, maximum):
    text = f"Student,ID,Section,Lab (1)\nPoints Possible,,,{maximum}\nS,3101,,"
    assert read(text).fill([result(50)], {0: 0})[0].endswith(b"S,3101,,1000.00\n")


def test_the_teacher_hears_of_replaced_excused_and_unmatched_grades(read):
    students = [result(0, "3102"), result(100, "3103"), result(100, "9")]
    data, notes = read(CANVAS).fill(students, {0: 1, 1: 2})
    assert [row[-1] for row in cells(data.decode())] == ["Lab 1 (12)", "", "20.00", "<>", "0.00", "EX"]
    assert "(3103) is excused" in notes[0]
    assert "(9) matches no row" in notes[1]
    assert notes[2].endswith('changes 1 grade already in "Lab 1 (12)": Student (3102) 7.50 -> 0.00')


def test_every_grade_that_changes_is_named_and_one_not_assigned_stays(read):
    book = read("Student,ID,Section,Lab (1)\nPoints Possible,,,10\nA,1,,B+\nB,2,,5\nC,3,,N/A\n")
    data, notes = book.fill([result(50, id) for id in "123"], {0: 0, 1: 1, 2: 2})
    assert data.endswith(b"A,1,,5.00\nB,2,,5.00\nC,3,,N/A\n")
    assert "(3) has N/A" in notes[0]
    assert notes[1].endswith(": Student (1) B+ -> 5.00")


def test_without_a_maximum_scores_go_in_as_they_are(read):
    data, _ = read("Student,ID,Section,Lab\nS,3101,,\n", "Lab").fill([result(80)], {0: 0})
    assert data.endswith(b"3101,,80.00\n")


@pytest.mark.parametrize("column", ["quiz", "Quiz (11)", "11"])
def test_a_column_is_named_by_title_heading_or_number(read, column):
    assert read(CANVAS, column).heading == "Quiz (11)"


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        (CANVAS, None, 'which column to fill\n.*"Quiz \\(11\\)", "Lab 1 \\(12\\)"$'),
        (CANVAS, "Exam", 'no column is called "Exam"'),
        (CANVAS.replace("5.00", "1.000"), "Quiz", "two ways"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "on a scale"),
        ("id,name\n1,Student 01\n", None, "neither a Canvas"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused(read, text, column, message):
    with pytest.raises(UsageError, match=message):
        read(text, column, ())


def test_a_dot_between_numbers_tells_columns_apart(read):
    text = "Student,ID,Section,Lab 1.1 (5),Lab 11 (6),Lab 12 (7)\nS,3101,,,,\n"
    assert [read(text, name).heading for name in ("lab 1-1", "lab11")] == ["Lab 1.1 (5)", "Lab 11 (6)"]
    with pytest.raises(UsageError, match="no column is called"):
        read(text, "Lab 1.2")


def test_the_teacher_hears_of_a_grade_that_moodle_would_skip(read):
    text = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\nParticipant 3101,S,3.00,10.00,No\n"
    data, notes = read(text).fill([result(100)], {0: 0})
    assert data == text.encode()
    assert "locked the grade of Student (3101)" in notes[0]
