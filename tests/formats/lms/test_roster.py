import openpyxl
import pytest
from support.classes import zipped

from judge.formats.lms.roster import read_class_list
from judge.model.errors import UsageError

CLEAN = "id,name\n00123,Student 01\n00124,학생 둘\n"
EXPECTED = [("00123", "Student 01"), ("00124", "학생 둘")]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        people = read_class_list(path).students
        return [(each.student.id, each.student.name) for each in people if not each.is_test_student]

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp949")),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", "\n,\n", ",,\n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Algorithms, spring 2026\nStudents\n\n" + CLEAN.replace(",", ";"),
        CLEAN + "Total: 2\n",
        CLEAN + CLEAN,
        'id, name\n "00123" , "Student 01" \n00124, "학생\n둘" \n',
        pytest.param(f'id,name,text\n00123,Student 01,"{"x" * 200_000}"\n00124,학생 둘,\n', id="long-cell"),
        f"```csv\n{CLEAN}```\n",
        "Name,Identifier\nStudent 01,Participant 00123\n학생 둘,Participant 00124\n",
        "ID,Section,Student\n,,Points Possible\n00123,A,Student 01\n00124,A,학생 둘\n",
        CLEAN.replace("id,name\n", ""),
        *(
            CLEAN.replace("id,name", headings)
            for headings in ("Student ID,Full Name", "학번,이름", "Öğrenci,Ad")
        ),
        'No.,Name,Student #\n1,Student 01,="00123"\n2,"학생 둘",\'00124',
        "Matrikelnummer;Name;Vorname\n00123;01;Student\n00124;둘;학생\n",
        "First name,Last name,ID number,Email address\nStudent,01,00123,a@example.org\n학생,둘,00124,\n",
        'Student,ID,Section\n  Points Possible,,\nStudent 01,00123,\n학생 둘,00124,\n"Student, Test",9,\n',
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == EXPECTED


@pytest.mark.parametrize(
    "headings", ["Identifier,Full name,Grade", "Tunniste,Koko nimi,Muokattu (a),Muokattu (b)"]
)
def test_a_moodle_worksheet_is_a_roster(read, headings):
    word = "Participant " if "Grade" in headings else "Osallistuja"
    assert read(f"{headings}\n{word}7,Student A,,\n{word}8,Student B,,\n") == [
        ("7", "Student A"),
        ("8", "Student B"),
    ]


def test_namesakes_stay_two_and_commas_in_names_stay(read):
    assert read("id;name\n1;Student, A\n2;Student, A\n") == [("1", "Student, A"), ("2", "Student, A")]


def test_a_student_is_not_mistaken_for_a_total(read):
    assert read("id,name\nsum,Student 01\nTotal,1\n") == [("sum", "Student 01")]
    assert read("name\nSum Student\nTest Student\n") == [("", "Sum Student"), ("", "Test Student")]


@pytest.mark.parametrize(
    ("encoding", "one", "two"),
    [
        ("cp1250", "Łukasz Przykładowy", "Świetlana Próbna"),
        ("cp1251", "Студент Первый", "Студентка Вторая"),
        ("cp932", "学生一郎", "学生花子"),
    ],
)
def test_names_are_read_in_any_windows_encoding(read, encoding, one, two):
    assert read(f"id,name\r\ns1,{one}\r\ns2,{two}\r\n".encode(encoding)) == [("s1", one), ("s2", two)]


def test_a_bare_list_of_ids_is_a_roster(read):
    assert read("s01\ns02\n") == [("s01", ""), ("s02", "")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("id,name\n", "no students"),
        (zipped({"xl/workbook.xml": ""}), "workbook.*\n.*CSV UTF-8"),
        ("id,name\n1,Student 01\n1,Student 02\n", ":3: .* on line 2"),
        ("id,name\n2.02601E+11,Student 01\n", ":2: .*rounded"),
        ('id,name\n1,"Student 01\n2,Student 02\n', ":2: a quotation mark"),
        ('id,name\n1,"Student 01\n2,"Student 02"\n', ":2: a quotation mark"),
        ("id\ns1\nsum\ns2\n", ':3: cannot tell whether "sum" is a student'),
        ("name\nStudent 01\nTotal Student\n", ":3: cannot tell"),
        ("id,name\ns1,Student 01\nTotal: 2\n", ":3: cannot tell"),
        ("id,name,submitted at\ns1,Student 01,\n,,2027-01-18 09:05\n", ":3: cannot tell"),
        ("Identifier,Full name\nParticipant 1,A\nParticipant 2,B\n3,C\n", ":4: cannot tell"),
        ("a,b,c\n1,2,3\n", "which columns"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused_with_the_cause(read, content, message):
    with pytest.raises(UsageError, match=message):
        read(content)


def test_a_workbook_is_read_as_its_sheet_shows_it(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Class")  # after an empty one
    for row in (["Course 101"], [], ["ID", "Name"], [123, "학생 하나"], [20271234567.0, "Student 02"]):
        sheet.append(row)
    sheet["A4"].number_format = "00000"
    book.save(tmp_path / "roster.xlsx")
    students = [person.student for person in read_class_list(tmp_path / "roster.xlsx").students]
    assert [(each.id, each.name) for each in students] == [
        ("00123", "학생 하나"),
        ("20271234567", "Student 02"),
    ]
