import openpyxl
import pytest
from support import sum_problem, write, write_files
from support.configured import config, find_assignment

from judge.formats.lms.adjustments import with_adjustments
from judge.model.classroom import HandIn
from judge.model.errors import UsageError
from judge.model.results import Student

CLASS = [
    HandIn(Student("00123", "Student 01"), aliases=("s01@example.edu",)),
    HandIn(Student("7", "Student 02")),
]


@pytest.fixture
def read(tmp_path):
    sum_problem(tmp_path / "one"), sum_problem(tmp_path / "two")
    write(tmp_path, {"hw.yaml": "due: 2027-01-15\nproblems: [one, two]"})
    assignment = find_assignment(str(tmp_path / "hw.yaml"))

    def read(text, name="adjust.csv"):
        path = write_files(tmp_path, {name: text} if text else {}) / name
        return [sent.adjustments for sent in with_adjustments(CLASS, path, assignment, config().encodings)]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,score,extension,comment\n00123,8.5,2,Good\n",
        "id,score,extension,comment,note to self,unused\n00123,8.5!,2,Good,3 days ill,\n",
        "id,section,score,extension,comment\n# 7,A,1,,\n00123,A,8.50E+00,２,Good\n",
        "\ufeffWeek 3;;;\r\n\r\nID;Score;Extension (days);Comments\r\n123;8,5;2 days;Good\r\n",
        "comment\tname\tid\textension\tscore\nGood\tX\tS01@example.edu\t2\t8.50\n".encode("utf-16"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_adjustment(read, text):
    (found,), nothing = read(text)
    assert (found.score, found.extension_days, found.comment, nothing) == (8.5, 2, "Good", ())


def test_a_workbooks_percentage_stays_one(tmp_path, read):
    book = openpyxl.Workbook()
    book.active.append(["id", "score"]), book.active.append([7, 0.85])
    book.active["B2"].number_format = "0%"
    book.save(tmp_path / "adjust.xlsx")
    _, (found,) = read("", "adjust.xlsx")
    assert (found.score, found.in_percent) == (85, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,score\n7,1", ':1: there is no column "id"'),
        ("id,scor\n7,1", ':1: unknown column "scor"\nDid you mean "score"'),
        ("id,comment,Points\n7,a,1", 'unknown column "Points"\nDid you mean "score"'),
        ("id,Final score,comment\n7,60,a", 'unknown column "Final score"\nDid you mean "score"'),
        ("id,comment,Late?\n7,a,yes", 'Did you mean "days_late"'),
        ("id,comment,Punkte\n7,a,3", 'unknown column "Punkte"\nThe columns are'),
        ("id,score\n8,1", ':2: no student has the id "8"'),
        ("id,score\nStudent 02,1", 'Did you mean "7"'),
        ("id,score\n,1", ":2: this row has no id"),
        ("id,score\n7,+5", "not a change to it"),
        ("id,score\n7,-5", "not a change to it"),
        ("id,score\n7,nan", "not a number"),
        ('id,score\n7,"1,000"', "two ways"),
        ("id,score\n7,8,5", '"5" is under no heading'),
        ("id,extension\n7,2027-01-20", "number of days"),
        ("id,problem,score\n7,twoo,1", 'Did you mean "two"'),
        ("id,file\n7,a.py", '"file" needs "problem"'),
        ("id,score\n7,1\n7,2", ":3: line 2 gives this student another score"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_line(read, text, message):
    with pytest.raises(UsageError, match=message):
        read(text)
