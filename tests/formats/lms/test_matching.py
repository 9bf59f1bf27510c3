import pytest

from judge.formats.lms.matching import match
from judge.model.classroom import DownloadLayout, Enrolled, HandIn
from judge.model.results import Student


def matched(sent, roster, layout="canvas", same_ids=False, teams=None):
    """For each row, the id of the submission that it got: "-" for none, "?" for a doubt."""
    hand_ins = [HandIn(Student(id, name), id, list) for id, name in sent]
    people = [
        Enrolled(Student(id, name), tuple(aliases), teams=(teams[row],) if teams else ())
        for row, (id, name, *aliases) in enumerate(roster)
    ]
    found = match(hand_ins, people, DownloadLayout(layout), same_ids)
    got = {row: sent[place][0] for row, place in found.hand_in_of.items()}
    return ["?" if row in found.doubtful_rows else got.get(row, "-") for row in range(len(roster))]


def files(*names):
    return [(name, name) for name in names]


FOUR = [(str(number), f"Student {letter}") for number, letter in enumerate("ABCD", 1)]


@pytest.mark.parametrize(
    ("sent", "lms"),
    [
        (("00123", "mojibake"), True),
        (("123", "123"), False),
        (("9001", "aélèvestudent"), True),
        (("9001", "A Eleve Student"), True),
        (("S-A", "S-A"), False),
        (("hw1-s-a", "hw1-s-a"), False),
        (("00123_lab", "00123_lab"), False),
    ],
)
def test_a_submission_finds_its_row_by_id_login_or_name(sent, lms):
    roster = [("00123", "Student, A Élève", "s-a@example.org"), ("00124", "Student B")]
    assert matched([sent], roster, "canvas" if lms else "files") == [sent[0], "-"]


def test_names_beat_participant_numbers_that_equal_roster_ids_by_chance():
    sent = [("2", "Student A"), ("1", "Student B"), ("3", "Visitor")]
    assert matched(sent, FOUR, "moodle") == ["2", "1", "-", "-"]
    assert matched([*FOUR[:3], ("9", "Student D")], FOUR, "moodle") == ["1", "2", "3", "9"]


def test_namesakes_are_told_apart_by_id_and_never_guessed():
    roster = [("1", "Student A"), ("2", "Student A")]
    assert matched([("2", "Student A")], roster) == ["-", "2"]
    assert matched([("9", "Student A")], roster) == ["?", "?"]


def test_within_one_lms_a_namesake_with_another_id_is_someone_else():
    assert matched([("9", "Student A")], [("1", "Student A")], same_ids=True) == ["-"]


def test_ids_that_differ_by_a_leading_zero_are_two_students():
    assert matched(files("01", "1"), [("1", "A"), ("01", "B")], "files") == ["1", "01"]


@pytest.mark.parametrize("layout", ["files", "blackboard"])
def test_a_students_own_id_beats_a_teams_name(layout):
    assert matched(files("1", "2", "3"), FOUR, layout, teams="1121") == ["1", "2", "3", "-"]
    assert matched(files("x", "2"), FOUR, layout, teams="xxxy") == ["x", "2", "x", "-"]


def test_names_that_all_read_as_students_and_as_teams_are_not_guessed():
    assert matched(files("1", "2"), FOUR, "files", teams="2211") == ["?"] * 4


@pytest.mark.parametrize("same_ids", [True, False])
def test_a_moodle_teams_number_is_no_participants(same_ids):
    sent = [("1", "Red"), ("2", "Blue")]
    assert matched(sent, FOUR, "moodle", same_ids) == ["?"] * 4
    assert matched(sent, FOUR, "moodle", same_ids, ["Blue", "Red", "Red", "Green"]) == ["2", "1", "1", "-"]


@pytest.mark.parametrize("names", [("Participant",) * 2, ("Red-Student A", "Red-Student B")])
def test_a_moodle_number_counts_under_blind_marking_and_beside_a_longer_name(names):
    assert matched(list(zip("12", names, strict=True)), FOUR, "moodle", True) == ["1", "2", "-", "-"]


def test_canvas_groups_go_to_their_members_or_leave_the_rest_in_doubt():
    sent = [("1", "teamred"), ("3", "teamblue")]
    assert matched(sent, FOUR, "canvas", True) == ["1", "?", "3", "?"]
    assert matched([("1", "1"), ("3", "studentc")], FOUR, "canvas", True) == ["1", "?", "3", "?"]
    teams = ["Team Red", "Team Red", "Team Blue", "Team Green"]
    assert matched(sent, FOUR, "canvas", True, teams) == ["1", "1", "3", "-"]


def test_two_submissions_of_one_student_are_not_guessed_between():
    assert matched(files("s01", "s01 (1)", "s02"), [("s01", "A"), ("s02", "B")], "files") == ["?", "s02"]


def test_a_date_in_a_name_is_no_id():
    assert matched(files("s01_2026-03-02"), [("s01", "A"), ("2026", "B")], "files") == ["s01_2026-03-02", "-"]


KOREAN = [("1", "학생 가"), ("2", "학생 나"), ("3", "학생 다")]


def test_a_team_is_told_from_a_garbled_name_in_any_script():
    teams = [("1", "빨강"), ("2", "파랑")]
    assert matched(teams, KOREAN, "moodle") == ["?"] * 3
    assert matched(teams, KOREAN, "canvas", True) == ["1", "2", "?"]
    garbled = [(id, name.encode("cp949").decode("cp437")) for id, name in KOREAN[:2]]
    assert matched(garbled, KOREAN, "moodle", True) == ["1", "2", "-"]


def test_a_name_that_lost_its_accented_letters_is_no_group():
    assert matched([("1", "studentlve")], [("1", "Student, Élève"), FOUR[1]], "canvas", True) == ["1", "-"]


@pytest.mark.parametrize(
    ("names", "roster"),
    [
        (("Participant", "Participant"), FOUR),
        (("1", "2"), FOUR),
        (("Student D", "Student C"), [(id, "") for id, _ in FOUR]),
    ],
)
def test_a_moodle_number_alone_is_no_id_on_another_list(names, roster):
    assert matched(list(zip("12", names, strict=True)), roster, "moodle") == ["?"] * 4


def test_a_canvas_number_without_the_name_counts_only_where_most_are_on_the_roster():
    roster = [(f"100{id}", name) for id, name in KOREAN]
    assert matched([("1003", "ga"), ("5120", "na"), ("7121", "da")], roster) == ["?"] * 3
    assert matched([("1001", "ga"), ("1002", "na"), ("1003", "da")], roster) == ["1001", "1002", "1003"]


NUMBERED = [(f"100{id}", name) for id, name in FOUR]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("hw1_Student A", "B, Student - hw1"), ["hw1_Student A", "B, Student - hw1", "-", "-"]),
        (("1001_Student A", "1003_Student B"), ["1001_Student A", "?", "?", "-"]),
        (("1001", "Student A", "1002"), ["?", "1002", "-", "-"]),
        (("1001", "1001_1002", "1003"), ["?", "?", "1003", "-"]),
    ],
)
def test_every_student_in_a_files_name_counts(names, expected):
    assert matched(files(*names), NUMBERED, "files") == expected


def test_a_file_goes_to_no_namesake_by_elimination():
    roster = [("1001", "Student A"), ("1002", "Student A")]
    assert matched(files("1001", "Student A"), roster, "files") == ["?", "?"]
    assert matched(files("1002 Student A"), roster, "files") == ["-", "1002 Student A"]


def test_a_login_within_a_longer_one_and_the_courses_number_claim_nothing():
    roster = [("100", "A", "sam"), ("101", "B", "other"), ("102", "C", "sam-dev"), ("103", "D", "dev")]
    sent = ["cs-101-sam", "cs-101-sam-dev", "cs-101-dev"]
    assert matched(files(*sent), roster, "folders") == [sent[0], "-", sent[1], sent[2]]


def test_a_team_may_be_part_of_a_name_only_in_a_download_of_teams():
    teams = ["Red", "Red", "Blue", "Green"]
    assert matched(files("hw-red", "hw-blue"), NUMBERED, "folders", teams=teams) == [
        *("hw-red", "hw-red", "hw-blue", "-")
    ]
    assert matched(files("Red", "Red v2", "Blue"), NUMBERED, "folders", teams=teams) == [
        "?",
        "?",
        "Blue",
        "-",
    ]
    sent = files("visitor-red", "1003", "1004")
    assert matched(sent, NUMBERED, "folders", teams=teams) == ["-", "-", "1003", "1004"]


def test_teams_whose_numbers_differ_only_by_a_dot_are_two():
    teams = ["Team 1.1", "team 1-1", "Team 11", "Team 2"]
    assert matched(files("Team_1_1"), NUMBERED, "folders", teams=teams) == ["Team_1_1", "Team_1_1", "-", "-"]


def test_canvas_groups_that_the_roster_spells_otherwise_leave_the_rest_in_doubt():
    sent = [("1001", "projectgroup1"), ("1003", "projectgroup2")]
    assert matched(sent, NUMBERED, teams="1122") == ["1001", "?", "1003", "?"]


def test_a_long_id_needs_no_separator_from_the_name():
    roster = [(f"2026000{id}", name) for id, name in KOREAN] + [("sam", "Student D")]
    sent = ["20260001학생가", "학생나20260002", "20260003+학생다", "sam20260"]
    assert matched(files(*sent), roster, "files") == [*sent[:3], "-"]


def test_a_time_of_day_after_a_date_is_no_id_unless_the_class_writes_its_ids_there():
    roster = [("1430", "Student A"), ("1431", "Student B", "s-b"), ("1432", "Student C", "s-c")]
    timed = files("visitor_2027-01-15_1430", "s-b_20270115_1432", "s-c 2027-01-15 at 09.15.00")
    assert matched(timed[:1] + timed[2:3] + files("s-b"), roster, "files") == ["-", "s-b", timed[2][0]]
    assert matched(timed[1:3], roster, "files") == ["-", timed[1][0], timed[2][0]]
    by_id = files(*(f"hw_2027-01-15_{id}" for id, *_ in roster))
    assert matched(by_id, roster, "files") == [name for name, _ in by_id]
