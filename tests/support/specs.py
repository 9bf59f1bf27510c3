"""Specs from a few lines of text."""

from textwrap import dedent

from judge.fields.rule_script import RuleScript
from judge.fields.text import parse_input
from judge.generate.dice import Dice
from judge.generate.expand.blocks import build
from judge.generate.plan.boundary_tests import boundary_tests
from judge.generate.plan.large_tests import large_tests
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.random_recipes import random_recipe
from judge.model.errors import InvalidInputError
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


def spec_of(text, script=""):
    """`script` is what any `python:` rule holds."""
    keys = parse_document(dedent(text), "problem.yaml").mapping()
    spec = read_spec(keys, lambda node: RuleScript(node.text(), dedent(script)))
    check_spec(spec)
    return spec


def inputs_of(spec):
    """The planned tests and some random ones, where their recipes give an input."""
    parameters, dice = InputParameters(spec), Dice(1)
    planned = [*boundary_tests(parameters, dice), *large_tests(parameters, dice, 24, 10**6)]
    recipes = [test.options[0] for test in planned]
    recipes += [random_recipe(parameters, scale, dice, "~1:3") for scale in (1, 4, 9, 30) * 2]
    return [data for recipe in recipes if (data := build(parameters.constraints, recipe))]


def why_invalid(spec, text):
    try:
        parse_input(spec, text.encode())
    except InvalidInputError as error:
        return error.message
    return None


def pointed_at(error):
    """The text of an error's line, from its caret on."""
    return error.location.text[error.location.column - 1 :]
