"""Probes in a Python program."""

from collections.abc import Iterator
from itertools import islice, pairwise

import tree_sitter_python
from tree_sitter import Language, Node, Parser

from judge.languages.generic.probes import (
    MARK,
    MAX_SITES,
    STATES,
    Site,
    Wrap,
    around,
    operands,
    with_callees,
    with_probes,
)
from judge.languages.generic.syntax import text_of, walk

# It runs in a namespace of its own, since a program may give `str` or `type` another meaning.
MOST_STEPS = 300_000
_PRELUDE = """
import atexit, posix
counts, last, lefts, steps = {{}}, {{}}, {{}}, 0
def note(site, outcome):
    global steps
    counter = (site * {states} + last.get(site, {states} - 1)) * {states} + outcome
    counts[counter], last[site], steps = counts.get(counter, 0) + 1, outcome, steps + 1
    if steps > {most_steps}:
        posix._exit(1)
def branch(site, value):
    note(site, 1 if value else 0)
    return value
def loop(site, items):
    for item in items:
        note(site, 1)
        yield item
    note(site, 0)
def left(site, value):
    lefts[site] = value
    return value
def right(site, value):
    other = lefts[site]
    if type(other) is type(value) is int:
        note(site, max(-2, min(2, other - value)) + 2)
    return value
@atexit.register
def report():
    for site, outcome in last.items():
        counts[(site * {states} + outcome) * {states} + {states} - 1] = 1
    pairs = " ".join("%d %d" % pair for pair in sorted(counts.items()))
    posix.write(2, ("\\n{mark} {file} " + pairs + "\\n").encode())
program.update(_judge_branch=branch, _judge_loop=loop, _judge_left=left, _judge_right=right)
"""
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_COMPARING_METHODS = ("__lt__", "__le__", "__gt__", "__ge__", "__eq__")
_BEFORE_CODE = ("comment", "future_import_statement")


def instrument(source: bytes, file: int, most_steps: int, comparisons: bool) -> bytes:
    root = Parser(Language(tree_sitter_python.language())).parse(source).root_node
    comparators = _comparators(root)
    nodes = walk(root, lambda node: node in comparators or node.type == "string")
    sites = (site for node in nodes for site in (*_branches(node), *(_compared(node) if comparisons else ())))
    code = (node for node in root.named_children if node.type not in _BEFORE_CODE and not _is_docstring(node))
    start = next((node.start_byte for node in code), 0)
    prelude = _PRELUDE.format(states=STATES, most_steps=most_steps, mark=MARK, file=file)
    line = f"exec({prelude!r}, dict(program=globals()))\n"
    return with_probes(source, list(islice(sites, MAX_SITES)), Wrap(start, start, line, ""))


def _is_docstring(node: Node) -> bool:
    return node.type == "expression_statement" and node.named_children[0].type == "string"


def _comparators(root: Node) -> set[Node]:
    """The code that a sort calls: how often it does depends on the version of Python."""
    nodes = list(walk(root))
    functions = [(text_of(operands(node)[0]), node) for node in nodes if node.type == "function_definition"]
    keys = [node for node in nodes if node.type == "call" and _callee(node).endswith("cmp_to_key")]
    return with_callees(keys + [node for name, node in functions if name in _COMPARING_METHODS], functions)


def _callee(call: Node) -> str:
    return text_of(call.named_children[0])


def _probe(node: Node, function: str) -> Wrap:
    return around(node, f" _judge_{function}(SITE, (", "))")


def _branches(node: Node) -> Iterator[Site]:
    match node.type:
        case "if_statement" | "elif_clause" | "while_statement" | "if_clause" | "boolean_operator":
            yield [_probe(operands(node)[0], "branch")]
        case "conditional_expression":
            yield [_probe(operands(node)[1], "branch")]
        case "for_statement" | "for_in_clause":
            yield [_probe(operands(node)[1], "loop")]


def _compared(node: Node) -> Iterator[Site]:
    sides = []
    if node.type == "comparison_operator":
        if all(sign.type in _COMPARISONS for sign in node.children if not sign.is_named):
            sides = operands(node)
    elif node.type == "call" and _callee(node) in ("min", "max"):
        arguments = operands(node)[1]
        if arguments.type == "argument_list":
            sides = [one for one in operands(arguments) if one.type not in ("keyword_argument", "list_splat")]
    for left, right in reversed(list(pairwise(sides))):
        yield [_probe(left, "left"), _probe(right, "right")]
