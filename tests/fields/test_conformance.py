"""What every kind of field must do. A new kind needs only a line in EXAMPLES."""

import ast
import pickle
import re
import subprocess
import sys
from dataclasses import replace

import pytest
import yaml
from jsonschema import Draft7Validator
from support import ROOT
from support.specs import spec_of

from judge.fields.block import violation
from judge.fields.kinds import KINDS
from judge.fields.standalone import validator_source
from judge.fields.text import parse_input, render
from judge.generate.answers import Answer
from judge.generate.dice import Dice
from judge.generate.expand.blocks import build
from judge.generate.plan.boundary_tests import boundary_tests
from judge.generate.plan.candidates import Candidates
from judge.generate.plan.guided.literals import Literals
from judge.generate.plan.guided.search import GuidedSearch
from judge.generate.plan.large_tests import large_tests
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import random_recipe
from judge.generate.shrink.reducer import reduce, size_of
from judge.model.errors import InvalidInputError
from judge.problem.keys import problem_schema
from judge.workflows.audit.bounds import measure

# Declarations of a field `f`, which may use `n: 2..9` and `m: n..12`.
EXAMPLES = {
    "int": ["{int: -n..10^9}"],
    "float": ["{float: -1..n, decimals: 2}"],
    "string": ["{string: 1..n, chars: a-c}", "{string: 0..3}", "{string: 2..m, pattern: '[a-c][0-9]+'}"],
    "line": ["{line: 0..m}", "{line: 1..m, chars: 'ab '}", "{line: 1..m, pattern: '[a-z]+( [a-z]+)*'}"],
    "choice": ["{choice: [up, down]}"],
    "list": [
        "{list: n, of: 1..m, distinct: true, sorted: true}",
        "{list: n, permutation: true}",
        "{list: m, of: {string: 1..n, chars: ab}}",
        "{list: n, of: {string: 5, pattern: '([01][0-9]|2[0-3]):[0-5][0-9]'}}",
        "{list: 0..m, of: 0..100}",
        "{list: 1..n, of: {string: 1..3}}",
        "{list: 0..n, of: 1..9, until: 0}",
        "{list: n-1, index: i, of: 1..i+1}",
        "{list: m, index: i, of: 'max(0, i-2)..i*n', sorted: true}",
    ],
    "grid": ["{grid: [n, m], of: 0..n}", '{grid: [n, n], chars: ".#"}'],
    "tree": ["{tree: n, weight: 1..9}"],
    "graph": [
        "{graph: [n, m], connected: true, weight: -5..5}",
        "{graph: [n, m], directed: true}",
        "{graph: [n, m], simple: true, loops: true}",
        "{graph: [n, m], loops: false}",
    ],
    "points": [
        "{points: n, of: -m..m}",
        "{points: m, of: 0..3, distinct: true}",
        "{points: n, of: {float: -1..1, decimals: 1}}",
        "{points: n+1, of: -20..20, polygon: convex}",
        "{points: m+1, of: 0..5, polygon: convex, collinear: true, order: clockwise}",
        "{points: m+1, of: 0..10^9, polygon: simple}",
    ],
    "repeat": [
        "{repeat: m, of: [{l: 1..n, r: l..n}]}",
        "{repeat: n, of: [{k: 0..3}, {a: {list: k, of: 0..9}}]}",
        "{repeat: 1..n, until: '0 0', of: [{a: 0..9, b: 0..9}]}",
        "{repeat: 0..m, until: END, of: [{k: 0..3}, {a: {list: k, of: 0..9}}]}",
        "{repeat: n, index: i, of: [{p: 0..i, w: i..m}]}",
        "{repeat: n, index: i, of: [{row: {list: i+1, of: 0..9}}]}",
    ],
    "one_of": [
        "{one_of: [{kind: 1, at: 1..n, x: 1..10^9}, {kind: 2..3, l: 1..n, r: l..n}, {kind: [undo]}]}",
        "{one_of: [{op: [add], k: 1..3, a: {list: k, of: 1..m}}, {op: [ask], s: {string: 1..n, chars: ab}}]}",
    ],
}
PLACES = {
    "alone": "input: [{{n: 2..9, m: n..12}}, {{f: {}}}]",
    "in-rounds": "input: [{{n: 2..9, m: n..12, t: 1..4}}, {{cases: {{repeat: t, of: [{{f: {}}}]}}}}]",
}
SPECS = {
    f"{key}-{number}-{place}": text.format(example)
    for key, examples in EXAMPLES.items()
    for number, example in enumerate(examples, 1)
    for place, text in PLACES.items()
}


@pytest.fixture(scope="module", params=SPECS)
def text(request):
    return SPECS[request.param]


@pytest.fixture(scope="module")
def spec(text):
    return spec_of(text)


@pytest.fixture(scope="module")
def inputs(spec):
    parameters, dice = InputParameters(spec), Dice(1)
    planned = [*boundary_tests(parameters, dice), *large_tests(parameters, dice, 24, 10**6)]
    recipes = [test.options[0] for test in planned]
    recipes += [random_recipe(parameters, scale, dice, "~1:3") for scale in (1, 4, 9, 30) * 2]
    return [build(parameters.constraints, recipe) for recipe in recipes]


def test_every_kind_has_an_example():
    assert EXAMPLES.keys() == KINDS.keys()


def test_the_schema_accepts_it(text):
    Draft7Validator(problem_schema()).validate(yaml.safe_load(text))


def test_what_is_built_is_valid_and_is_written_as_it_was_read(spec, inputs):
    assert len(set(inputs)) > 5
    for data in inputs:
        values = parse_input(spec, data, strict=True)
        assert violation(spec.input, values) is None
        assert render(spec.input, values) == data


def test_the_planned_tests_reach_its_bounds(spec, inputs):
    measured = [measure(spec, data, None) for data in inputs]
    reached = {bound for nearest in measured for bound, approach in nearest.items() if approach.gap == 0}
    assert {bound for nearest in measured for bound in nearest} == reached


def test_cuts_are_valid_and_lead_to_the_smallest_sizes(spec, inputs):
    def fails(data):
        parse_input(spec, data, strict=True)
        return True

    largest = max(inputs, key=len)
    smallest = reduce(spec, largest, fails, lambda: True)
    values = parse_input(spec, smallest)
    assert (values["n"], values["m"], values.get("t", 1)) == (2, 2, 1)
    assert size_of(spec, smallest) <= size_of(spec, largest)
    assert len(smallest) < 32


def test_the_guided_search_keeps_it_valid(spec, inputs):
    def oracle(batch):
        return [Answer(b"%d" % (sum(data) % 3), cost_us=3000) for data in batch]

    candidates = Candidates(InputParameters(spec), oracle, tick=lambda: None)
    search = GuidedSearch(candidates, Literals((7,), ("ab",)), None, Dice(1), quota=4)
    tests = search.tests(search.explore(candidates.of_texts(inputs)), [], room=10)
    assert tests and all(parse_input(spec, one.data, strict=True) for _, one in tests)


def test_a_worker_process_can_be_sent_it(spec, inputs):
    copy = replace(spec, input=pickle.loads(pickle.dumps(spec.input)))
    assert [parse_input(copy, data) for data in inputs] == [parse_input(spec, data) for data in inputs]


def test_the_exported_validator_agrees(spec, inputs, tmp_path):
    def is_valid(data):
        try:
            return bool(parse_input(spec, data, strict=True))
        except InvalidInputError:
            return False

    largest = max(inputs, key=len)
    damaged = re.sub(rb"\S+ *\n$", b"99999999999\x01\n", largest)
    assert is_valid(largest) and not is_valid(damaged)
    (tmp_path / "validator.py").write_text(validator_source(spec), encoding="utf-8")
    for data, status in ((largest, 42), (damaged, 43)):
        command = [sys.executable, "-I", "-S", tmp_path / "validator.py"]
        assert subprocess.run(command, input=data, capture_output=True).returncode == status


def test_no_code_outside_fields_asks_for_a_kind():
    # Shapes of graphs and points need the field's options. These name the class, and never test for it.
    files = ("builder", "reachability", "shapes/graphs", "shapes/points", "shapes/polygons", "shapes/degrees")
    annotated_only = {f"generate/expand/{name}.py" for name in files}
    modules = {kind.__module__ for kind in KINDS.values()}
    importers = {
        path.relative_to(ROOT / "judge").as_posix()
        for path in (ROOT / "judge").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module in modules and path.parent.name != "fields"
    }
    makers = {
        "problem/class_input.py",
        "problem/degree_rules.py",
    }  # of a class's fields, and of limited graphs
    assert importers == annotated_only | makers
