"""Rules on the degrees of nodes are checked, and met at the largest sizes in many shapes."""

import subprocess
import sys
from collections import Counter

import pytest
from support.specs import spec_of, why_invalid

from judge.fields.standalone import validator_source
from judge.fields.text import parse_input
from judge.generate.expand.blocks import expand_to_text
from judge.generate.expand.shapes.graphs import GRAPHS
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.recipe import Recipe
from judge.model.errors import ProblemError

GRAPH = "input: [{n: 1..300, m: 0..900, k: 3..4}, {e: {graph: [n, m], %s}}]\nrequire: [%s]"
TREE = "input: [n: 1..300, t: {tree: n, first_node: 0}]\nrequire: [%s]"
SHAPES = ["noise", "star", "path", *GRAPHS]


def built(spec, picks):
    return parse_input(spec, expand_to_text(SizeConstraints(spec.input), Recipe(1, picks)), strict=True)


@pytest.mark.parametrize(
    ("options", "rules", "fewest", "most"),
    [
        ("directed: true", "out_degrees(e) >= 1", 300, 900),
        ("directed: true, simple: true", "out_degrees(e) > 0, in_degrees(e) != 0", 300, 900),
        ("directed: true, connected: true", "out_degrees(e) == 1", 300, 300),
        ("directed: true, acyclic: true, simple: true", "out_degrees(e) <= 2", 0, 597),
        ("simple: true", "degrees(e) <= 3", 0, 450),
        ("simple: true, connected: true", "degrees(e) == 3", 450, 450),
        ("loops: false, connected: true", "2 <= degrees(e) <= k", 300, 600),
        ("acyclic: true", "min(degrees(e)) >= 1, max(degrees(e)) < 4", 150, 299),
        ("simple: true, connected: true", "degrees(e) % 2 == 0", 300, 900),
        ("directed: true", "in_degrees(e) == out_degrees(e)", 0, 900),
    ],
)
def test_the_largest_graph_has_every_number_of_edges_that_the_rules_allow(options, rules, fewest, most):
    spec = spec_of(GRAPH % (options, rules))
    for word, edges in (("min", fewest), ("max", most)):
        for shape in SHAPES:
            values = built(spec, {"n": "max", "m": word, "e": shape})
            assert (values["n"], values["m"]) == (300, edges), shape


def test_a_tree_keeps_as_much_of_its_shape_as_fits():
    def leaves(shape):
        edges = built(spec_of(TREE % "degrees(t) <= 3"), {"n": "max", "t": shape})["t"]
        return list(Counter(node for edge in edges for node in edge).values()).count(1)

    assert leaves("path") == 2 < leaves("noise") < leaves("star") == 151


def test_an_invalid_input_names_the_node():
    spec = spec_of(GRAPH % ("directed: true", "out_degrees(e) >= 1, degrees(e) <= k"))
    assert why_invalid(spec, "2 2 3\n1 2\n2 2\n") is None
    assert '"out_degrees(e) >= 1" does not hold: node 3 has out-degree 0' in why_invalid(
        spec, "3 2 3\n1 2\n2 1\n"
    )
    assert "node 2 has degree 5" in why_invalid(spec, "2 3 4\n1 2\n2 2\n2 2\n")  # a loop counts twice
    leaves = spec_of(TREE % "count(degrees(t), 1) == 2")
    assert "count(degrees(t), 1) is 3" in why_invalid(leaves, "4\n0 1\n0 2\n0 3\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TREE % "degrees(n) <= 3", "degrees needs a graph or a tree"),
        (TREE % "out_degrees(t) <= 3", "out_degrees needs a directed graph"),
        (TREE % "degrees(t, n) <= 3", "wrong number of arguments"),
        (TREE % "degrees(t) < 0", "no input can satisfy"),
        ("input: [c: {repeat: 2, of: [n: 1..9, t: {tree: n}]}]\nrequire: [degrees(t) < 3]", "of one round"),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(ProblemError, match=message):
        spec_of(text)


def test_an_exported_validator_counts_degrees(tmp_path):
    path = tmp_path / "validator.py"
    path.write_text(validator_source(spec_of(TREE % "degrees(t) <= 2")))

    def status(data):
        return subprocess.run([sys.executable, "-I", "-S", path], input=data, check=False).returncode

    assert (status(b"4\n0 1\n1 2\n2 3\n"), status(b"4\n0 1\n0 2\n0 3\n")) == (42, 43)
