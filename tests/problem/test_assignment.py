import pytest
from support import ROOT, sum_problem, write
from support.configured import find_assignment

from judge.model.errors import UsageError


@pytest.fixture
def read(tmp_path):
    for name in ("two-sum", "other"):
        sum_problem(tmp_path / name)
    return lambda text: find_assignment(str(write(tmp_path, {"hw.yaml": text}) / "hw.yaml"))


def test_the_example_assignment_names_bundled_problems():
    assignment = find_assignment(str(ROOT / "examples/class/assignment.yaml"))
    points = [(each.problem.name, each.points) for each in assignment.problems]
    assert (assignment.title, points) == ("Grids", [("nearest-number", 12), ("laboratory", 8)])


def test_without_patterns_files_go_by_the_problems_name(read):
    assignment = read("problems: [two-sum, other]")
    assert [each.patterns for each in assignment.problems] == [("*two-sum*",), ("*other*",)]


@pytest.mark.parametrize(
    "due", ["2027-01-15 23:59 Asia/Seoul", "2027-01-15\ntimezone: +09:00", "15 Jan 2027, 11:59 pm UTC+9"]
)
def test_a_due_date_lasts_to_the_end_of_its_minute_in_its_zone(read, due):
    deadline = read(f"problems: other\nlate: {{per_day: 10%, max: 50 %}}\ndue: {due}").deadline
    assert (deadline.due.isoformat(), deadline.per_day, deadline.most) == (
        "2027-01-15T23:59:59+09:00",
        0.1,
        0.5,
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("problems: []", "no problems"),
        ("problems: other\ndue: 01/02/2027", "(?s)hw.yaml:2:6.*more than one way.*2027-01-15"),
        ("problems: other\ndue: Friday", "hw.yaml:2:6.*not a date"),
        ("problems: other\ndue: 2027-01-15 23:59 Europe/Berln", "such as Europe/Berlin"),
        ("problems: other\ndue: 2027-01-15 23:59 EST", "a zone such as Europe/Berlin"),
        ("problems: other\ntimezone: UTC", 'needs a "due"'),
        ("problems: other\nlate: 10%", "(?s)hw.yaml:2:7.*per_day: 10%"),
        ("problems: other\nlate: {per_day: 10}", "hw.yaml:2:17.*not a percentage"),
        ("problems: other\nlate: {flat: 120%}", "not a percentage"),
        ("problems: other\nlate: {perday: 10%}", 'Did you mean "per_day"'),
        ("problems: other\nlate: {max: 10%}", 'needs "per_day"'),
        ("problems:\n- {problem: other, point: 1}", '(?s)hw.yaml:2:.*Did you mean "points"'),
        ("problems:\n- {problem: other, points: -1}", "negative"),
        ("problems:\n- other\n- other", "hw.yaml:3:.*twice"),
        ("problems:\n- labratory", '(?s)hw.yaml:2:.*Did you mean "laboratory"'),
    ],
)
def test_a_mistake_is_named_with_its_line(read, text, message):
    with pytest.raises(UsageError, match=message):
        read(text)
