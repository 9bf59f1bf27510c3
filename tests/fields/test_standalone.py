import ast
import shutil
import subprocess
import sys
from collections import Counter

import pytest
from support import write
from support.specs import EVERY_KIND, EVERY_KIND_INPUT

from judge.fields.standalone import bundled_modules, validator_source
from judge.problem.load import load_problem

GROUPS = """
output: [answer: int]
groups:
  - {name: tiny, points: 1, bounds: {n: 1..2}}
  - {name: 한글, points: 1, require: [prime(n), n / 2 > 1]}
"""
PYTHONS = [sys.executable, *filter(None, [shutil.which("pypy3")])]


@pytest.fixture(scope="module")
def validator(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problem")
    problem = load_problem(write(folder, {"problem.yaml": EVERY_KIND + GROUPS, "reference/main.py": ""}))
    return write(folder, {"validator.py": validator_source(problem.spec, problem.groups)}) / "validator.py"


def run(validator, data, *args, python=sys.executable):
    # -I and -S leave only the standard library.
    return subprocess.run(
        [python, "-I", "-S", validator, *args], input=data, capture_output=True, check=False
    )


@pytest.mark.parametrize("python", PYTHONS)
def test_a_bare_interpreter_validates_by_group(validator, python):
    assert run(validator, EVERY_KIND_INPUT, python=python).returncode == 42
    assert run(validator, EVERY_KIND_INPUT, "--group", "한글", python=python).returncode == 42
    refusal = run(validator, EVERY_KIND_INPUT, "--group", "tiny", python=python)
    assert refusal.returncode == 43
    assert b"input:1:1: n is 3, outside 1..2" in refusal.stderr


@pytest.mark.parametrize(
    "data",
    [
        b"",
        bytes(range(256)),
        EVERY_KIND_INPUT.rstrip(),
        EVERY_KIND_INPUT + b"\n",
        EVERY_KIND_INPUT + b"junk\n",
        EVERY_KIND_INPUT.replace(b"\n", b"\r\n"),
        EVERY_KIND_INPUT.replace(b"\n", b" \n", 1),
        EVERY_KIND_INPUT.replace(b" ", b"  ", 1),
        EVERY_KIND_INPUT.replace(b"-0.25", b"-00.25"),
        b"0" + EVERY_KIND_INPUT,
        b"\xef\xbb\xbf" + EVERY_KIND_INPUT,
    ],
    ids="empty binary unended blank-line junk crlf trailing-space two-spaces float-zero int-zero bom".split(),
)
def test_junk_and_loose_spacing_exit_43(validator, data):
    assert run(validator, data).returncode == 43


def test_an_unknown_group_is_not_valid(validator):
    result = run(validator, EVERY_KIND_INPUT, "--group", "huge")
    assert result.returncode == 2
    assert b"huge" in result.stderr


def test_the_bundled_modules_are_python_3_9_and_can_be_quoted():
    for source in bundled_modules().values():
        assert ast.parse(source, feature_version=(3, 9)).body
        assert "'''" not in source


def test_no_two_bundled_modules_offer_the_same_class():
    classes = [
        node.name
        for source in bundled_modules().values()
        for node in ast.parse(source).body
        if isinstance(node, ast.ClassDef)
    ]
    assert [name for name, count in Counter(classes).items() if count > 1] == []
