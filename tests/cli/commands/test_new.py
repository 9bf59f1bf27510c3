import re
from pathlib import Path

import pytest
from support import ROOT, judge_cli, judge_json, write

from judge.problem.load import load_problem


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def verdicts(results):
    return {Path(each["path"]).name: each["verdict"] for each in results["submissions"]}


def test_a_new_problem_passes_check_as_it_stands(tmp_path):
    assert judge_cli("new", "maze", cwd=tmp_path).returncode == 0
    done, results = judge_json(tmp_path, "check", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert verdicts(results) == {"main.py": "AC", "union_find.py": "AC", "counts_corners.py": "WA"}


@pytest.mark.parametrize(
    ("name", "folder", "solutions", "title"),
    [
        ("two-rooms/", "problems/two-rooms", "solutions/two-rooms", "Two rooms"),
        ('미로: #1 "no"', 'problems/미로: #1 "no"', 'solutions/미로: #1 "no"', '미로: #1 "no"'),
        ("course/problems/a", "course/problems/a", "course/solutions/a", "A"),
        ("./a", "a", "a/solutions", "A"),
        (".", ".", "solutions", "Here"),
    ],
)
def test_solutions_go_where_the_loader_finds_them(tmp_path, name, folder, solutions, title):
    here = write(tmp_path / "here", {".gitignore": ""})
    assert judge_cli("new", name, cwd=here).returncode == 0
    problem = load_problem(here / folder)
    assert problem.title == title
    assert {variant.program.path.parent.parent for variant in problem.variants} == {here / solutions}


@pytest.mark.parametrize(
    "taken", ["problems/a/problem.yaml", "solutions/a/accepted/mine.py", "problems/a", "solutions"]
)
def test_nothing_is_written_if_something_is_in_the_way(tmp_path, taken):
    before = files_under(write(tmp_path, {taken: "mine"}))
    done = judge_cli("new", "a", cwd=tmp_path)
    assert done.returncode == 2
    assert taken.partition("/")[0] in done.stderr
    assert files_under(tmp_path) == before


@pytest.mark.parametrize("name", ["", "a\nb"])
def test_an_impossible_name_is_refused(tmp_path, name):
    assert judge_cli("new", name, cwd=tmp_path).returncode == 2
    assert list(tmp_path.iterdir()) == []


def test_the_commented_examples_load_too(tmp_path):
    judge_cli("new", "a", cwd=tmp_path)
    spec = tmp_path / "problems/a/problem.yaml"
    spec.write_text(re.sub(r"# (?= *- |checker:|groups:)", "", spec.read_text()))
    problem = load_problem(spec.parent)
    assert (len(problem.spec.input.items), len(problem.groups)) == (8, 2)
    assert problem.checker.comparison.absolute == 1e-6


def test_the_guide_builds_a_problem_that_passes_check(tmp_path):
    guide = (ROOT / "docs/tutorials/setter.md").read_text(encoding="utf-8")
    write(tmp_path, dict(re.findall(r"^`(\S+)`:\n\n```\w*\n(.*?)```", guide, re.MULTILINE | re.DOTALL)))
    done, results = judge_json(tmp_path, "check", "cheapest-path", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert verdicts(results) == {"main.py": "AC", "greedy.py": "WA"}
    assert results["submissions"][1]["cases"][0]["verdict"] == "AC"


def test_a_new_function_exercise_passes_check_and_its_commented_examples_load(tmp_path):
    assert judge_cli("new", "best", "--function", cwd=tmp_path).returncode == 0
    done, results = judge_json(tmp_path, "check", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert verdicts(results) == {"main.py": "AC", "take_the_largest.py": "AC", "drops_repeats.py": "WA"}
    spec = tmp_path / "problems/best/problem.yaml"
    text = re.sub(r"# (?= *- |languages:|  python:)", "", spec.read_text())
    for form in re.findall(r"# (function: .*)", text):
        spec.write_text(re.sub(r"(?m)^function: .*", form, text))
        problem = load_problem(spec.parent)
        assert (problem.title, problem.exercise.function.names) == ("Best", ("top_k",))
        assert "sorted" in problem.exercise.rule_for("python").forbid


@pytest.mark.parametrize("kind", ["class", "unit-tests"])
def test_a_new_class_or_unit_test_exercise_passes_check(tmp_path, kind):
    assert judge_cli("new", "first", f"--{kind}", cwd=tmp_path).returncode == 0
    done, results = judge_json(tmp_path, "check", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert sorted(verdicts(results).values()) == ["AC", "AC", "WA"]
    assert "arning" not in done.stdout + done.stderr
