"""What the probes of all languages share: where they go, and how they report.

A site is a condition or a comparison. Each time, it has one outcome: false or true; or less, less by one,
equal, greater by one or greater. A counter is kept for each outcome after each other one. A comparison also
keeps its closest sides that differ. Other sites are assignments, which keep their largest value.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from judge.languages.generic.syntax import text_of, walk
from judge.model.trace import Branch, Gauge, Measure, Trace

STATES = 6  # the five outcomes, and one that stands before the first and after the last
MAX_SITES = 400  # so that a report fits in the part of standard error that is kept
MARK = "judge-trace"  # starts a report: the file's number, and then each counter's number and count
NEAR_MARK = "judge-near"  # starts a line: the file's number, and then each site with its two sides
LARGEST_MARK = "judge-largest"  # likewise, with each site's value
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_COUNT_CLASSES = (0, 1, 2, 4, 16)  # up to each of these, counts are alike


class Wrap(NamedTuple):
    """Text to put around some bytes of a source file. SITE in it stands for the site's number."""

    start: int
    end: int
    before: str
    after: str


Site = Sequence[Wrap]


def around(node: Node, before: str, after: str) -> Wrap:
    return Wrap(node.start_byte, node.end_byte, before, after)


def operands(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.type.endswith("comment")]


def sign_of(node: Node) -> str:
    return next((child.type for child in node.children if not child.is_named), "")


def compared_sides(node: Node) -> list[Node]:
    """Returns the two values that an operator compares, if it does, in a language with C's expressions."""
    if node.type != "binary_expression" or node.has_error:
        return []
    sides = operands(node)
    if sign_of(node) in COMPARISONS:
        only_counts_up = node.parent is not None and node.parent.type == "for_statement"
        return [] if only_counts_up else sides
    are_products = all(side.type == "binary_expression" and sign_of(side) == "*" for side in sides)
    return sides if sign_of(node) == "-" and are_products else []  # a cross product compares its two terms


def stores_arithmetic(node: Node) -> bool:
    """Says whether this is a statement that stores a sum or a product, in a language with C's expressions."""
    if node.type != "assignment_expression" or node.has_error:
        return False
    if node.parent is None or node.parent.type != "expression_statement":
        return False
    if sign_of(node) == "=":
        return sign_of(operands(node)[-1]) in ("+", "-", "*")
    return sign_of(node) in ("+=", "-=", "*=")


def filled_in(template: str, sites: int, file: int, most_steps: int) -> str:
    """Returns the code that counts and reports, with values for the words in capitals."""
    words: dict[str, object] = {"SITES": sites + 1, "STATES": STATES, "MOST_STEPS": most_steps, "FILE": file}
    words |= {"NEAR_MARK": NEAR_MARK, "LARGEST_MARK": LARGEST_MARK, "MARK": MARK}
    return re.sub("|".join(words), lambda word: str(words[word[0]]), template)


def with_probes(source: bytes, sites: Sequence[Site], prelude: Wrap) -> bytes:
    """Of two wraps around the same bytes, the earlier is the outer one."""
    inserts = [(prelude.start, -1, 0, 0, prelude.before)]
    for number, site in enumerate(sites):
        for start, end, before, after in site:
            inserts.append((start, 1, -end, number, before.replace("SITE", str(number))))
            inserts.append((end, 0, -start, -number, after.replace("SITE", str(number))))
    pieces, done = [], 0
    for position, *_, text in sorted(inserts):
        pieces += [source[done:position], text.encode()]
        done = position
    return b"".join([*pieces, source[done:]])


def with_callees(callers: Iterable[Node], functions: Sequence[tuple[str, Node]]) -> set[Node]:
    """These nodes, the functions that they name, those that these name, and so on."""
    found = set(callers)
    waiting = list(found)
    while waiting:
        named = {text_of(node) for node in walk(waiting.pop()) if node.type.endswith("identifier")}
        new = {function for name, function in functions if name in named} - found
        found |= new
        waiting += new
    return found


def read_reports(stderr: bytes) -> Trace:
    branches: list[Branch] = []
    readings: dict[Gauge, int] = {}
    steps, near_misses = 0, []
    for file, numbers in _reports(stderr, MARK):
        totals: Counter[tuple[int, int]] = Counter()
        for counter, count in _in_groups(numbers, 2):
            site, before, outcome = counter // STATES**2, counter // STATES % STATES, counter % STATES
            branches.append((file, site, 0, before, outcome))
            totals[site, outcome] += count
        steps += totals.total()
        for site in dict.fromkeys(site for site, _ in totals):
            for outcome in range(STATES - 1):
                count = totals[site, outcome]
                branches.append((file, site, 1, outcome, bisect_left(_COUNT_CLASSES, count)))
                if count:
                    readings[Gauge(Measure.COUNT, (file, site, outcome))] = _half_bits(count)
    for file, numbers in _reports(stderr, NEAR_MARK):
        for site, left, right in _in_groups(numbers, 3):
            gap_bits = (left - right).bit_length()
            readings[Gauge(Measure.SHARED_BITS, (file, site))] = max(0, right.bit_length() - gap_bits)
            readings[Gauge(Measure.NEARNESS, (file, site))] = 64 - gap_bits
            near_misses.append((left, right))
    for file, numbers in _reports(stderr, LARGEST_MARK):
        for site, value in _in_groups(numbers, 2):
            readings[Gauge(Measure.MAGNITUDE, (file, site))] = _half_bits(value)
    return Trace(tuple(branches), steps, readings, tuple(near_misses))


def _reports(stderr: bytes, mark: str) -> Iterator[tuple[int, list[int]]]:
    """Yields each file's number and the numbers after it. A student's program may print such lines too."""
    for line in sorted(re.findall(rb"(?m)^%s (-?[0-9]{1,40}(?: -?[0-9]{1,40})*) ?$" % mark.encode(), stderr)):
        file, *numbers = map(int, line.split())
        yield file, numbers


def _in_groups(numbers: list[int], size: int) -> Iterator[tuple[int, ...]]:
    return zip(*(numbers[start::size] for start in range(size)), strict=False)


def _half_bits(number: int) -> int:
    return (number * number).bit_length()
