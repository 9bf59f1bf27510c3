import pytest

from judge.formats.lms.matching import enrol, match
from judge.model.classroom import Enrolled, HandIn
from judge.model.results import Student


def roll(sent, roster, lms=True, same_ids=False):
    """Each row's id, and the id of the submission that it got: "-" for none, "?" for a doubt."""
    hand_ins = [HandIn(Student(id, name), id, list) for id, name in sent]
    people = [Enrolled(Student(id, name), tuple(aliases)) for id, name, *aliases in roster]
    everyone = enrol(hand_ins, people, match(hand_ins, people, lms, same_ids))
    return [(each.student.id, each.path or ("?" if each.trouble else "-")) for each in everyone]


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
    assert roll([sent], roster, lms) == [("00123", sent[0]), ("00124", "-")]


def test_names_beat_participant_numbers_that_equal_roster_ids_by_chance():
    sent = [("2", "Student A"), ("1", "Student B"), ("3", "Visitor")]
    roster = [("1", "Student A"), ("2", "Student B"), ("3", "Student C")]
    assert roll(sent, roster) == [("1", "2"), ("2", "1"), ("3", "-"), ("3", "3")]


def test_namesakes_are_told_apart_by_id_and_never_guessed():
    roster = [("1", "Student A"), ("2", "Student A")]
    assert roll([("2", "Student A")], roster) == [("1", "-"), ("2", "2")]
    assert roll([("9", "Student A")], roster) == [("1", "?"), ("2", "?"), ("9", "9")]


def test_within_one_lms_a_namesake_with_another_id_is_someone_else():
    assert roll([("9", "Student A")], [("1", "Student A")], same_ids=True) == [("1", "-"), ("9", "9")]


def test_ids_that_differ_by_a_leading_zero_are_two_students():
    assert roll([("01", "01"), ("1", "1")], [("1", "A"), ("01", "B")], lms=False) == [
        ("1", "1"),
        ("01", "01"),
    ]
