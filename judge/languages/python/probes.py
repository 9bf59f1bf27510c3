"""Probes in a Python program."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import tree_sitter_python
from tree_sitter import Language, Node, Parser

from judge.languages.generic.probes import (
    COMPARISONS,
    LARGEST_MARK,
    MARK,
    MAX_SITES,
    NEAR_MARK,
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
MOST_STEPS = 150_000
_PRELUDE = """
import atexit, posix
counts, last, lefts, near, largest, steps = {{}}, {{}}, {{}}, {{}}, {{}}, 0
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
        gap = other - value
        note(site, 0 if gap < -1 else 4 if gap > 1 else gap + 2)
        rank = 64 * value.bit_length() - 65 * gap.bit_length()
        if gap and (site not in near or rank > near[site][0]):
            near[site] = rank, other, value
    return value
def assigned(site, value):
    if type(value) is int and abs(value) > largest.get(site, 0):
        largest[site] = abs(value)
@atexit.register
def report():
    for site, outcome in last.items():
        counts[(site * {states} + outcome) * {states} + {states} - 1] = 1
    pairs = " ".join("%d %d" % pair for pair in sorted(counts.items()))
    sides = " ".join("%d %d %d" % (site, left, right) for site, (_, left, right) in sorted(near.items())
                     if abs(left) + abs(right) < 10**40)
    values = " ".join("%d %d" % (site, min(value, 10**39)) for site, value in sorted(largest.items()))
    lines = "\\n{mark} {file} %s\\n{near_mark} {file} %s\\n{largest_mark} {file} %s\\n"
    posix.write(2, (lines % (pairs, sides, values)).encode())
program.update(_judge_branch=branch, _judge_loop=loop, _judge_left=left, _judge_right=right)
program.update(_judge_assigned=assigned)
"""
_COMPARING_METHODS = ("__lt__", "__le__", "__gt__", "__ge__", "__eq__")
_PLAIN_TARGET = r"(?!.*SITE)[\w\[\].+* -]+"
_BEFORE_CODE = ("comment", "future_import_statement")


def instrument(source: bytes, file: int, most_steps: int, comparisons: bool) -> bytes:
    root = Parser(Language(tree_sitter_python.language())).parse(source).root_node
    nodes = changeable_code(root)
    sites = (site for node in nodes for site in (*_branches(node), *(_compared(node) if comparisons else ())))
    assignments = (site for node in nodes if comparisons for site in _assigned(node))
    code = (node for node in root.named_children if node.type not in _BEFORE_CODE and not is_docstring(node))
    start = next((node.start_byte for node in code), 0)
    prelude = _PRELUDE.format(
        states=STATES,
        most_steps=most_steps,
        file=file,
        mark=MARK,
        near_mark=NEAR_MARK,
        largest_mark=LARGEST_MARK,
    )
    line = f"exec({prelude!r}, dict(program=globals()))\n"
    return with_probes(
        source, list(islice(chain(sites, assignments), MAX_SITES)), Wrap(start, start, line, "")
    )


def changeable_code(root: Node) -> list[Node]:
    """Returns the nodes around which code can be put, and which run equally often in every version."""
    comparators = _comparators(root)
    return list(walk(root, lambda node: node in comparators or node.type == "string"))


def is_docstring(node: Node) -> bool:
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
        if all(sign.type in COMPARISONS for sign in node.children if not sign.is_named):
            sides = operands(node)
    elif _operator(node) == "-":  # a cross product compares its two terms
        sides = [side for side in operands(node) if _operator(side) == "*"]
    elif node.type == "call" and _callee(node) in ("min", "max"):
        arguments = operands(node)[1]
        if arguments.type == "argument_list":
            sides = [one for one in operands(arguments) if one.type not in ("keyword_argument", "list_splat")]
    for left, right in reversed(list(pairwise(sides))):
        yield [_probe(left, "left"), _probe(right, "right")]


def _operator(node: Node) -> str:
    is_operation = node.type in ("binary_operator", "augmented_assignment")
    return node.children[1].type if is_operation else ""


def _assigned(node: Node) -> Iterator[Site]:
    """A statement that stores a sum or a product. Its target is read again, so that must have no effect."""
    if node.type not in ("assignment", "augmented_assignment") or not node.parent:
        return
    target, value = operands(node)[0], operands(node)[-1]
    computes = _operator(node) in ("+=", "-=", "*=") or _operator(value) in ("+", "-", "*")
    if (
        node.parent.type == "expression_statement"
        and computes
        and re.fullmatch(_PLAIN_TARGET, text_of(target))
    ):
        yield [around(node.parent, "", f"; _judge_assigned(SITE, {text_of(target)})")]
