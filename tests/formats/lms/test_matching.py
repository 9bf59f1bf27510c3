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
