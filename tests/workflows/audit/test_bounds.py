from support import write

from judge.generate.dice import Dice
from judge.problem.load import load_problem
from judge.workflows.audit.bounds import measure
from judge.workflows.audit.pool import rearrange


def gaps(tmp_path, yaml, data, answer=None):
    write(tmp_path, {"problem.yaml": yaml, "reference/main.py": "print(0)\n"})
    measured = measure(load_problem(tmp_path).spec, data.encode(), answer and answer.encode())
    return {bound.text: approach.gap for bound, approach in measured.items()}


def test_both_ends_of_input_and_output_ranges_are_measured(tmp_path):
    yaml = "input:\n  - {l: 1..100, r: l..100}\noutput:\n  - days: 0..2000\n"
    expected = {"l = 1": 6, "l = 100": 93, "r = l": 0, "r = 100": 93, "days = 0": 2000, "days = 2000": 0}
    assert gaps(tmp_path, yaml, "7 7\n", "2000\n") == expected


def test_rules_symbols_and_joint_sizes_are_bounds(tmp_path):
    yaml = """
        input:
          - {n: 1..2, m: 1..3}
          - g: {grid: [n, m], chars: ".#"}
        require:
          - 1 <= count(g, ".") < 5
    """
    found = gaps(tmp_path, yaml, "2 2\n..\n..\n")
    assert (found['a cell of g = "."'], found['a cell of g = "#"']) == (0, 1)
    assert (found['count(g, ".") = 1'], found['count(g, ".") is next to 5']) == (3, 0)
    assert (found["n = 2"], found["n = 2 and m = 3"]) == (0, 1)


def test_any_round_of_a_repeat_may_reach_a_bound(tmp_path):
    yaml = """
        input:
          - t: 1..2
          - cases:
              repeat: t
              of:
                - n: 1..3
                - a: {list: n, of: -5..5}
        require:
          - sum(n) <= 6
    """
    found = gaps(tmp_path, yaml, "2\n1\n5\n3\n-4 0 0\n")
    assert [found[bound] for bound in ("n = 1", "n = 3", "a value of a = 5", "a value of a = -5")] == [
        0,
        0,
        0,
        1,
    ]
    assert found["sum(n) = 6"] == 2


def test_rearranging_keeps_the_sizes_and_the_values():
    data = b"2 3\n.#.\n##.\n4\n5 6 7 8\n"
    children = {rearrange(data, Dice(seed)) for seed in range(30)}
    assert len(children) > 15
    for child in children:
        sizes, top, bottom, length, values = child.decode().splitlines()
        assert (sizes, length, len(top)) == ("2 3", "4", 3)
        assert (sorted(top + bottom), sorted(values.split())) == (sorted("###..."), list("5678"))
