from support.classes import save

from judge.formats.lms.course import read_course
from judge.model.classroom import Assignment

WORKSHEET = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Student A,Submitted for grading - 2 hours late,Team Red,,10
Participant 2,Student B,Submitted for grading,Team Blue,,10
Participant 3,Student C,Submitted for grading,Team Red,,10
"""


def read(folder, files, **sheets):
    paths = {kind: save(folder, {f"{kind}.csv": text}) / f"{kind}.csv" for kind, text in sheets.items()}
    return read_course(save(folder / "class.zip", files), Assignment("Lab", ()), **paths)


def test_a_teams_submission_goes_to_its_members_not_to_the_student_with_its_number(tmp_path):
    course = read(tmp_path, {"Team Red_2_assignsubmission_file/a.py": ""}, gradebook=WORKSHEET)
    assert [sent.read is not None for sent in course.hand_ins] == [True, False, True]
    assert course.gradebook_rows == {0: 0, 2: 2}
    assert [sent.late for sent in course.hand_ins] == [True, False, False]


def test_the_roster_links_git_clones_to_a_gradebook(tmp_path):
    roster = "id,name,github\n00124,B,b-codes\n00123,A,a-codes\n"
    book = "Student,ID,SIS User ID,Section,Lab (1)\nStudent A,11,00123,,\nStudent B,12,00124,,\n"
    course = read(tmp_path, {"hw1-a-codes/a.py": "", "hw1-b-codes/a.py": ""}, roster=roster, gradebook=book)
    assert [(sent.student.id, sent.path[-7:]) for sent in course.hand_ins] == [
        ("00124", "b-codes"),
        ("00123", "a-codes"),
    ]
    assert course.gradebook_rows == {0: 1, 1: 0}
