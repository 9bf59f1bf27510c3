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
    assert course.gradebook_rows == {0: 0, 1: 1, 2: 2}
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


def test_a_team_is_found_in_a_worksheet_of_any_language(tmp_path):
    sheet = "Tunniste,Koko nimi,Ryhmä,Arvosana,Enintään,Muokattu (a),Muokattu (b)\n"
    sheet += "Osallistuja7,Student A,Sini,,10,-,-\nOsallistuja8,Student B,Puna,,10,-,-\n"
    files = {"Puna_7_assignsubmission_file/a.py": "", "Sini_8_assignsubmission_file/a.py": ""}
    course = read(tmp_path, files, gradebook=sheet)
    assert [(sent.student.id, sent.matched_by) for sent in course.hand_ins] == [
        ("7", 'team "Sini"'),
        ("8", 'team "Puna"'),
    ]


CANVAS = """\
Student,ID,SIS User ID,Section,Lab (1)
"A, Student",11,00121,,
"B, Student",12,00122,,
"C, Student",13,00123,,N/A
"Student, Test",99,,,
"""


def test_nobody_is_missing_whom_canvas_did_not_set_the_work_for(tmp_path):
    course = read(tmp_path, {"astudent_11_901_a.py": "", "studenttest_99_902_a.py": ""}, gradebook=CANVAS)
    assert [sent.student.id for sent in course.hand_ins] == ["11", "12"]
    assert course.notes == ["the submission of Canvas's Test Student was left out"]


def test_a_rosters_groups_carry_a_canvas_groups_grade_to_each_members_row(tmp_path):
    roster = "id,name,group\n00122,Student B,Red\n00121,Student A,Red\n00123,Student C,\n"
    course = read(tmp_path, {"red_11_901_a.py": ""}, roster=roster, gradebook=CANVAS)
    assert [(sent.student.id, sent.sent_as, sent.trouble) for sent in course.hand_ins] == [
        ("00122", "red_11_901_a.py", ""),
        ("00121", "red_11_901_a.py", ""),
    ]
    assert course.gradebook_rows == {0: 1, 1: 0}


def test_a_stranger_never_gets_an_enrolled_students_id(tmp_path):
    files = {f"{name}_assignsubmission_file/a.py": "" for name in ("Student A_8", "Student B_9", "Visitor_3")}
    course = read(tmp_path, files, roster="id,name\n1,Student A\n2,Student B\n3,Student C\n")
    assert [sent.student.id for sent in course.hand_ins] == ["1", "2", "3", "Visitor_3"]


def test_a_sections_folder_is_no_teams_submission(tmp_path):
    roster = "id,name,group\n1,Student A,Mon\n2,Student B,Mon\n3,Student C,Mon\n4,Student D,Tue\n"
    course = read(tmp_path, dict.fromkeys(["Mon/1.py", "Mon/2/main.py", "Tue/4.py"], ""), roster=roster)
    assert all("single students' files" in sent.trouble for sent in course.hand_ins[:4])
    course = read(tmp_path, dict.fromkeys(["Mon/1.py", "Mon/util.py", "Tue/4.py"], ""), roster=roster)
    assert [sent.sent_as for sent in course.hand_ins] == ["Mon", "Mon", "Mon", "Tue"]


def test_canvas_test_student_is_known_by_its_login_in_any_language(tmp_path):
    def ids(login):
        book = f"Student,ID,SIS Login ID,Section,Lab (1)\nA,11,{login},,\nde prueba,12,{'ab12' * 10},,\n"
        return [sent.student.id for sent in read(tmp_path, {"a_11_901_a.py": ""}, gradebook=book).hand_ins]

    assert ids("a") == ["11"]
    assert ids("cd34" * 10) == ["11", "12"]
