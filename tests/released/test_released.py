"""What commit 51c690b offered and wrote. It made every fixture here, so none may be changed."""

import hashlib
import json
import re
import shutil
from collections import defaultdict
from pathlib import Path

import pytest
import yaml
from support import judge_cli
from support.released import holds_all_of, key_paths
from support.specs import spec_of

import judge
import judge.generate
from judge.generate.lock import expansions
from judge.generate.recipe import Recipe

FIXTURES = Path(__file__).parent / "fixtures"
SPECS = yaml.safe_load((FIXTURES / "specs.yaml").read_text())
FLAGS = {words[0]: words[1:] for words in map(str.split, (FIXTURES / "flags.txt").read_text().splitlines())}


def recorded_recipes():
    found = defaultdict(list)
    for line in (FIXTURES / "recipes.txt").read_text().splitlines()[1:]:
        name, digest, seed, most_values, edits, *picks = line.split()
        edits = () if edits == "-" else tuple(map(int, edits.split(",")))
        recipe = Recipe(int(seed), dict(pick.split("=") for pick in picks), edits, int(most_values))
        found[name].append((recipe, digest))
    return found


RECIPES = recorded_recipes()


@pytest.mark.parametrize("name", SPECS)
def test_recorded_recipes_give_the_same_bytes(name):
    spec = spec_of(SPECS[name])
    assert len(RECIPES[name]) > 20
    for recipe, digest in RECIPES[name]:
        digests = (hashlib.sha256(data).hexdigest()[:8] if data else "-" for data in expansions(spec, recipe))
        assert digest in digests, recipe


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_still_offered(command):
    offered = re.findall(r"--?[a-z][a-z-]*", judge_cli(command, "--help").stdout)
    assert set(FLAGS[command]) <= set(offered)


def test_the_api_keeps_its_names():
    names = "JudgeError Problem SubmissionResult Verdict judge_file load_problem valid_inputs".split()
    assert all(getattr(judge, name) for name in names)
    assert {"Dice", "generator"} <= set(judge.generate.__all__)


def test_the_results_keep_every_key():
    released = json.loads((FIXTURES / "results.schema.json").read_text())
    current = json.loads(judge_cli("schema", "results").stdout)
    assert ".classroom.roll.marks.hunted.input" in key_paths(released, released)
    assert key_paths(released, released) <= key_paths(current, current)


@pytest.mark.parametrize("name", ["run.json", "grade.json"])
def test_saved_results_open_whole(name, tmp_path):
    done = judge_cli("report", FIXTURES / name, "--html", tmp_path / "pages", "--json", tmp_path / name)
    assert (tmp_path / "pages" / "index.html").exists(), done.stderr
    assert holds_all_of(json.loads((tmp_path / name).read_text()), json.loads((FIXTURES / name).read_text()))


def test_a_problem_its_lock_an_assignment_and_a_languages_file_give_the_same_grades(tmp_path):
    course = shutil.copytree(FIXTURES, tmp_path / "course")
    words = "grade assignment.yaml class --roster roster.csv --out out --no-shrink".split()
    done = judge_cli(*words, cwd=course, env={"JUDGE_LANGUAGES": str(course / "languages.yaml")})
    assert done.returncode == 1, done.stderr
    assert (course / "out" / "grades.csv").read_bytes() == (FIXTURES / "grades.csv").read_bytes()
    tests = [
        json.loads(path.read_text())["problems"][0]["tests"]
        for path in (course / "out" / "results.json", FIXTURES / "grade.json")
    ]
    assert tests[0] == tests[1]
