"""Specs from a few lines of text."""

from textwrap import dedent

from judge.problem.blocks import read_spec
from judge.problem.document import parse_document
from judge.problem.feasibility import check_spec

# Every kind of field, and a valid input.
EVERY_KIND = """
input:
  - {n: 1..5, x: {float: -1..1, decimals: 3}, word: {string: 1..4, chars: a-c}, mood: [YES, NO]}
  - a: {list: n, of: -10^9..10^9, distinct: true, sorted: true}
  - p: {list: n, permutation: true}
  - g: {grid: [2, n], of: 0..9}
  - maze: {grid: [n, 2], chars: ".#가"}
  - t: {tree: n, weight: 1..9}
  - {m: 0..4}
  - e: {graph: [n, m], simple: true, directed: true, acyclic: true, first_node: 0}
  - q: 0..3
  - cases: {repeat: q, of: [{k: 0..3}, {b: {list: k, of: 1..n}}], require: [sum(b) <= 5]}
require:
  - sum(k) <= 4
  - maze[0][0] == "."
"""
EVERY_KIND_INPUT = (
    "3 -0.250 abc NO\n-7 0 12\n2 3 1\n0 1 2\n3 4 9\n.#\n가.\n##\n1 2 5\n3 2 9\n2\n0 1\n0 2\n2\n0\n\n2\n1 3\n"
).encode()


def spec_of(text):
    keys = parse_document(dedent(text), "problem.yaml").mapping()
    spec = read_spec(keys["input"], keys.get("require"), keys.get("output"))
    check_spec(spec)
    return spec


def pointed_at(error):
    """The text of an error's line, from its caret on."""
    return error.location.text[error.location.column - 1 :]
