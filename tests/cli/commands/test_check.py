"""What `judge check` tells a setter."""

import json
import re

import pytest
from support import SUM_PY, judge_cli, write
from support.packages import package_files
from support.variants import WRONG_ABOVE_NINE, commit, repository

SPEC = "input:\n  - {a: 0..100, b: 0..0}\n"
GROUPS = SPEC + "groups:\n  small: {points: 30, bounds: {a: 0..9}}\n  large: {points: 70}\n"
CAPPED_TOO = "a, b = map(int, input().split())\nprint(b + (a if a < 9 else 9), end='  ')\n"


def check(folder, files, *words):
    write(folder / "p", {"problem.yaml": SPEC, "reference/main.py": SUM_PY, **files})
    return judge_cli("check", "p", *words, cwd=folder)


def places(done):
    return re.findall(r"(?m)^error: p/(\S+): ", done.stderr)


def test_every_mistake_in_problem_yaml_is_listed_but_not_its_consequences(tmp_path):
    text = """nmae: Sum
limits: {time: soon}
input:
  - n: 1..x
  - a: {list: n, of: 0..9}
  - cases: {repeat: 3, of: [{k: 1..9}, {g: {grid: [k, j], of: 0..1}}, {m: 1..n}]}
  - z: 1..9
require:
  - sum(a) > 0
  - sum(k) > 0
  - z +
checker: token
sorce: here
"""
    done = check(tmp_path, {"problem.yaml": text, "tests/1.ans": "", "solutions/wrong/a.py": SUM_PY})
    assert done.returncode == 2
    lines = sorted(int(place.split(":")[1]) for place in places(done) if place.startswith("problem.yaml"))
    assert lines == [1, 2, 4, 6, 11, 12, 13]
    assert {"tests/1.ans", "solutions/wrong"} < set(places(done))
    assert "1 broken problem" in done.stdout


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("input: [n: 1..x]\nrequire:\n- python: lost.py\n- {n: 1}\n- y > 0\n", [1, 3, 4, 5]),
        ("input: [n: 1..9]\nrequire: [python: lost.py]\noutput: [s: 1..x]\n", [2, 3]),
        ("limits:\n  time: soon\n  memory: lots\n  languages: {c: {time_factor: 0}}\n" + SPEC, [2, 3, 4]),
        (SPEC + "groups:\n- points: 1\n  bounds: {x: 1..2}\n  require:\n  - y > 0\n  - z > 0\n", [5, 7, 8]),
    ],
    ids=["script and input", "script and output", "limits", "group"],
)
def test_one_mistake_hides_none_of_its_neighbours(tmp_path, text, lines):
    found = places(check(tmp_path, {"problem.yaml": text}))
    assert sorted(int(place.split(":")[1]) for place in found) == lines


def test_broken_tests_references_and_variants_are_all_found_in_one_run(tmp_path):
    files = {
        "tests/high.in": "101 0\n",
        "tests/long.in": "1 0\n5\n",
        "tests/good.in": "20 0\n",
        "tests/one.in": "1 0\n",
        "tests/one.ans": "2\n",
        "tests/two.in": "2 0\n",
        "tests/two.ans": "3\n",
        "invalid/fine.in": "5 0\n",
        "invalid/high.in": "101 0\n",
        "reference/second.py": WRONG_ABOVE_NINE,
        "solutions/accepted/empty.py": "",
        "solutions/wrong_answer/right.py": SUM_PY,
    }
    done = check(tmp_path, files, "--json", "results.json")
    assert done.returncode == 2
    assert sorted(places(done)) == [
        "invalid/fine.in",
        *["reference/main.py"] * 2,
        "reference/second.py",
        "solutions/accepted/empty.py",
        "tests/high.in:1:1",
        "tests/long.in:2:1",
    ]
    assert "judged without 4 broken tests" in done.stderr
    assert "right.py: expected WA, but got AC" in done.stdout
    (error,) = json.loads((tmp_path / "results.json").read_text())["errors"]
    assert "tests/one" in error and "tests/two" in error


def test_other_commands_show_the_first_few_errors(tmp_path):
    files = {f"tests/{number}.in": f"{number} 0\n" for number in range(101, 110)}
    assert len(places(check(tmp_path, files))) == 9
    done = judge_cli("run", "p", "p/reference/main.py", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.count("outside 0..100") == 5 and "And 4 more" in done.stderr


@pytest.mark.parametrize(
    ("second", "others", "says"),
    [
        (SUM_PY, {}, True),
        ("print(sum(map(int, input().split())), end='  ')", {}, True),
        ("print(-1)", {}, False),
        (SUM_PY, {"solutions/accepted/capped.py": CAPPED_TOO}, False),
    ],
)
def test_accepted_solutions_that_agree_and_outnumber_the_reference_are_named(tmp_path, second, others, says):
    solutions = {"solutions/accepted/a.py": SUM_PY, "solutions/accepted/b.py": second, **others}
    done = check(tmp_path, {"reference/main.py": WRONG_ABOVE_NINE, **solutions})
    assert done.returncode == 1
    sentence = "a.py and b.py agree with each other against the reference p/reference/main.py"
    assert (sentence in done.stderr) == says
    assert says or "agree with each other" not in done.stderr


@pytest.mark.parametrize(
    ("program", "expected", "complaint"),
    [
        (
            WRONG_ABOVE_NINE,
            "{score: 30, groups: {small: accepted, large: [run_time_error, wrong_answer]}}",
            "",
        ),
        (WRONG_ABOVE_NINE, "{score: 40..99}", "expected a score of 40 to 99, but got 30"),
        (WRONG_ABOVE_NINE, "{groups: {small: rejected}}", "in the group small, but got AC"),
        (WRONG_ABOVE_NINE, "{groups: {large: time_limit_exceeded}}", "TLE in the group large, but got WA"),
        (SUM_PY, "{}", "expected a partial score, but got 100 of 100"),
        ("print(-1)", "{}", "expected a partial score, but got 0 of 100"),
    ],
)
def test_a_variant_may_expect_a_score_and_each_groups_verdict(tmp_path, program, expected, complaint):
    files = {
        "problem.yaml": GROUPS,
        "solutions/partially_accepted/a.py": program,
        "solutions/expected.yaml": f"partially_accepted/a.py: {expected}\n",
    }
    done = check(tmp_path, files)
    assert done.returncode == (1 if complaint else 0), done.stdout + done.stderr
    assert complaint in done.stdout


def test_mistakes_in_the_expectations_get_their_place_and_a_hint(tmp_path):
    text = "accepted/b.py: {score: 1}\naccepted/a.py: {groups: {smal: accepted}}\n"
    files = {"problem.yaml": GROUPS, "solutions/accepted/a.py": SUM_PY, "solutions/expected.yaml": text}
    done = check(tmp_path, files)
    assert places(done) == ["solutions/expected.yaml:1:1", "solutions/expected.yaml:2:26"]
    assert 'Did you mean "accepted/a.py"?' in done.stderr and 'Did you mean "small"?' in done.stderr


def test_a_changed_expectation_is_checked(tmp_path):
    write(repository(tmp_path), {"solutions/add/expected.yaml": "accepted/right.py: {score: 100}\n"})
    commit(tmp_path)
    write(tmp_path, {"solutions/add/expected.yaml": "accepted/right.py: {score: 50}\n"})
    done = judge_cli("check", "--changed", "HEAD", cwd=tmp_path)
    assert done.returncode == 1 and "expected a score of 50" in done.stdout


def test_a_packages_invalid_inputs_reach_its_validators_as_they_are(tmp_path):
    strict = "import re, sys\nsys.exit(42 if re.fullmatch(rb'[0-9]\\n', sys.stdin.buffer.read()) else 43)\n"
    files = {
        "input_validators/strict.py": strict,
        "data/invalid_input/crlf.in": b"1\r\n",
        "data/invalid_input/deep/fine.in": "1\n",
    }
    write(tmp_path / "p", package_files(files=files))
    assert places(judge_cli("check", "p", cwd=tmp_path)) == ["data/invalid_input/deep/fine.in"]
    write(tmp_path / "p", {"input_validators/other.ctd": "EOF\n"})
    done = judge_cli("check", "p", cwd=tmp_path)
    assert done.returncode == 0 and "invalid inputs are not checked" in done.stderr
