import pytest
from support import ROOT, sum_problem, write

from judge.model.errors import UsageError
from judge.problem.assignment import find_assignment


@pytest.fixture
def read(tmp_path):
    for name in ("two-sum", "other"):
        sum_problem(tmp_path / name)
    return lambda text: find_assignment(str(write(tmp_path, {"hw.yaml": text}) / "hw.yaml"))


def test_the_example_assignment_names_bundled_problems():
    assignment = find_assignment(str(ROOT / "examples/class/assignment.yaml"))
    tasks = [(task.problem.name, task.points) for task in assignment.tasks]
    assert (assignment.title, tasks) == ("Grids", [("nearest-number", 12), ("laboratory", 8)])


def test_without_patterns_files_go_by_the_problems_name(read):
    assignment = read("problems: [two-sum, other]")
    names = ["TwoSum.java", "hw/two_sum/main.py", "my other.c", "main.py"]
    assert [assignment.owners(name) for name in names] == [{0}, {0}, {1}, set()]


def test_the_nearest_then_longest_pattern_wins_and_equal_ones_share(read):
    assignment = read(
        "problems:\n- {problem: two-sum, files: [p1*, '*.h']}\n"
        "- {problem: other, files: [p10*, '*.h', 'b/[x-z].c']}"
    )
    names = ["p1.py", "P10.py", "p10/p1.py", "util.h", "a/b/y.c", "y.c"]
    assert [assignment.owners(name) for name in names] == [{0}, {1}, {0}, {0, 1}, {1}, set()]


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
