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
    ("text", "message"),
    [
        ("problems: []", "no problems"),
        ("problems:\n- {problem: other, point: 1}", '(?s)hw.yaml:2:.*Did you mean "points"'),
        ("problems:\n- {problem: other, points: -1}", "negative"),
        ("problems:\n- other\n- other", "hw.yaml:3:.*twice"),
        ("problems:\n- labratory", '(?s)hw.yaml:2:.*Did you mean "laboratory"'),
    ],
)
def test_a_mistake_is_named_with_its_line(read, text, message):
    with pytest.raises(UsageError, match=message):
        read(text)
