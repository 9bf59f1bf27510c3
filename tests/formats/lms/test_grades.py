import csv

from judge.formats.lms.grades import grades_csv
from judge.model.results import Classroom, Status, Student, StudentResult
from judge.model.verdict import Verdict


def rows(*students):
    data = grades_csv(Classroom("Lab", "files", students))
    assert data.startswith(b"\xef\xbb\xbfid,name,score,max_score,verdict,note")
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))[1:]


def test_a_zero_is_written_and_no_score_is_empty():
    assert rows(
        StudentResult(Student("00123", "학생, 하나"), Status.GRADED, 0, 100, Verdict.CE, late=True),
        StudentResult(Student("2", "Student 02"), Status.MISSING, None, 100, reason="nothing was sent"),
    ) == [
        ["00123", "학생, 하나", "0", "100", "CE", "late", "graded", "yes"],
        ["2", "Student 02", "", "100", "", "missing: nothing was sent", "missing", ""],
    ]


def test_what_looks_like_a_formula_stays_text():
    names = ["=1+1", "+1", "-1", "@SUM(1)", " =1"]
    students = [StudentResult(Student(name, name), Status.GRADED, 1, 1, notes=(name,)) for name in names]
    assert [(row[0], row[1], row[5]) for row in rows(*students)] == [(f"'{name}",) * 3 for name in names]
