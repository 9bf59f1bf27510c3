import subprocess
import sys

import pytest
from support.specs import inputs_of, spec_of, why_invalid

from judge.fields.standalone import validator_source
from judge.fields.text import parse_input
from judge.generate.shrink.reducer import reduce
from judge.model.errors import ProblemError
from judge.problem.load import load_problem

SPEC = "input: [{n: 2..500}, {a: {list: n, of: 0..10^9}}]\nrequire: [n >= 2, python: rules.py]"
VALID = """
from functools import reduce

def xor(values):
    return reduce(lambda a, b: a ^ b, values)

def valid(fields):
    assert xor(fields["a"]) == 0, "the values do not cancel"
    return True
"""
REPAIR = """
def repair(fields, dice):
    a = fields["a"] = [value % 2**29 for value in fields["a"]]
    a[dice.integer(0, len(a) - 1)] ^= xor(a)
    return fields
"""


def test_it_rejects_inputs_here_and_in_the_exported_validator(tmp_path):
    spec = spec_of(SPEC, VALID)
    assert why_invalid(spec, "2\n1 2\n") == "rules.py rejects the input: the values do not cancel"
    (tmp_path / "validator.py").write_text(validator_source(spec), encoding="utf-8")
    for data, status in ((b"2\n5 5\n", 42), (b"2\n1 2\n", 43)):
        command = [sys.executable, "-I", "-S", tmp_path / "validator.py"]
        assert subprocess.run(command, input=data, capture_output=True).returncode == status


def test_repair_gives_large_varied_inputs_and_the_same_ones_each_time():
    spec = spec_of(SPEC, VALID + REPAIR)
    inputs = inputs_of(spec)
    assert any(len(set(parse_input(spec, data)["a"])) == 500 for data in inputs)
    assert inputs == inputs_of(spec_of(SPEC, VALID + REPAIR))


def test_what_valid_does_to_its_fields_is_lost():
    spec = spec_of(SPEC, "def valid(fields):\n    fields['a'].sort()\n    return True")
    assert parse_input(spec, b"2\n9 1\n")["a"] == [9, 1]


@pytest.mark.parametrize(
    ("script", "message", "line"),
    [
        ("def check(fields): pass", "has no function named valid", 0),
        ("def valid(fields):\n    pass", "valid returned NoneType", 0),
        ("def valid(fields):\n    return fields['b']", "KeyError", 2),
        ("def valid(fields)", "bad Python", 1),
        ("def valid(fields): return False\ndef repair(fields, dice): pass", "must return the fields", 0),
        ("def valid(fields): return False\ndef repair(f, dice): return {**f, 'a': []}", "a has 0 of its", 0),
    ],
)
def test_a_fault_in_the_script_is_an_error_and_never_an_invalid_input(script, message, line):
    with pytest.raises(ProblemError) as caught:
        inputs_of(spec_of(SPEC, script))
    assert message in caught.value.message and caught.value.location.line == line


def test_a_group_has_the_problems_scripts_and_constants_and_its_own(tmp_path):
    groups = "groups: [{points: 1, bounds: {n: 2..FEW}, require: [python: even.py]}]\nconstants: {FEW: 3}"
    (tmp_path / "problem.yaml").write_text(f"{SPEC}\n{groups}")
    (tmp_path / "rules.py").write_text(VALID, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "even.py").write_text("def valid(fields): return fields['a'][0] % 2 == 0")
    (tmp_path / "reference").mkdir()
    (tmp_path / "reference/main.py").write_text("print(0)")
    spec = load_problem(tmp_path).groups[0].spec
    assert why_invalid(spec, "2\n4 4\n") is None
    assert "even.py rejects" in why_invalid(spec, "2\n5 5\n")
    assert "rules.py rejects" in why_invalid(spec, "2\n4 5\n")
    assert "outside 2..FEW (here 2..3)" in why_invalid(spec, "4\n4 4 4 4\n")


def test_shrinking_repairs_what_the_script_rejects():
    spec = spec_of(SPEC, VALID + REPAIR)
    data = max(inputs_of(spec), key=lambda data: len(set(data.split())))
    small = reduce(spec, data, lambda data: len(set(data.split()[1:])) >= 3, lambda: True)
    assert sorted(parse_input(spec, small)["a"]) == [1, 2, 3]
