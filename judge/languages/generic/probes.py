"""What the probes of all languages share: where they go, and how they report.

A site is a condition or a comparison. Each time, it has one outcome: false or true; or less, less by one,
equal, greater by one or greater. A counter is kept for each outcome after each other one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tree_sitter import Node

from judge.languages.generic.syntax import text_of, walk
from judge.model.program import Branch

STATES = 6  # the five outcomes, and one that stands before the first and after the last
MAX_SITES = 400  # so that a report fits in the part of standard error that is kept
MARK = "judge-trace"  # starts a report: the file's number, and then each counter's number and count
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
    return [child for child in node.named_children if child.type != "comment"]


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


def read_reports(stderr: bytes) -> tuple[tuple[Branch, ...], int]:
    """What a run did at its sites, and how many times it passed one."""
    branches: list[Branch] = []
    steps = 0
    for line in sorted(line for line in stderr.splitlines() if line.startswith(MARK.encode())):
        file, *numbers = (int(word) for word in line.split() if word.isdigit())
        totals: Counter[tuple[int, int]] = Counter()
        for counter, count in zip(numbers[::2], numbers[1::2], strict=False):
            site, before, outcome = counter // STATES**2, counter // STATES % STATES, counter % STATES
            branches.append((file, site, 0, before, outcome))
            totals[site, outcome] += count
        steps += totals.total()
        for site in dict.fromkeys(site for site, _ in totals):
            for outcome in range(STATES - 1):
                count_class = sum(totals[site, outcome] > most for most in _COUNT_CLASSES)
                branches.append((file, site, 1, outcome, count_class))
    return tuple(branches), steps
