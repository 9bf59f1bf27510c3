import re

import pytest
import yaml
from jsonschema import Draft7Validator
from support import ROOT, write
from support.specs import EVERY_KIND

from judge.problem import load
from judge.problem.keys import problem_schema

SCHEMA = problem_schema()
EXAMPLES = re.findall(
    r"```yaml\n(.*?)```", (ROOT / "docs/reference/problem.md").read_text(encoding="utf-8"), re.DOTALL
)
# An ICPC package has a problem.yaml too, and keeps its tests in data/.
SPECS = [
    path
    for folder in ("problems", "examples", "tests", "judge", "benchmarks")
    for path in sorted((ROOT / folder).rglob("problem.yaml"))
    if not (path.parent / "data").is_dir()
]


def errors(text):
    # Editors read every key as text, where PyYAML would not.
    document = yaml.safe_load(re.sub(r"\b(\d+|no|on|off|yes):", r'"\1":', text))
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(document)]


def test_the_schema_is_a_valid_schema():
    Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", SPECS, ids=lambda path: str(path.parent.relative_to(ROOT)))
def test_every_spec_in_the_repository_fits(path):
    assert errors(path.read_text(encoding="utf-8-sig")) == []


def test_every_kind_of_field_fits():
    assert errors(EVERY_KIND) == []


@pytest.mark.parametrize(
    "text",
    [
        "limts: {}",
        "format: 2",
        "input: [a: {list: n, off: 1..2}]",
        "input: [g: {grid: n, of: 1..2}]",
        "checker: float",
        "interactor: run.py",
        "groups: [{name: a}]",
    ],
)
def test_mistakes_do_not_fit(text):
    assert errors(text)


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples_in_the_reference_fit_and_load(tmp_path, text):
    assert errors(text) == []
    files = ["reference/main.py", "tests/1.in", "gen.cpp", "tools/gen.py", "validator.cpp", "validate.py"]
    files += ["rules.py"]
    problem = load.load_problem(write(tmp_path, {"problem.yaml": text} | dict.fromkeys(files, "")))
    assert (problem.spec is not None) == ("input:" in text)
