"""A Polygon package's solutions, and what their tags expect of them."""

import re
from collections.abc import Iterator

from judge.files.xml import Element
from judge.formats.packages.programs import peer_language
from judge.formats.polygon.package import Package
from judge.formats.polygon.programs import source_of
from judge.formats.polygon.tests import test_name
from judge.model.variant import FOLDER_VERDICTS, Rule, Variant
from judge.model.verdict import Verdict

_AC = frozenset({Verdict.AC})
_WA = frozenset({Verdict.WA, Verdict.OLE})
# Polygon runs on Windows, where a program that is refused memory may just as well crash.
_MLE = frozenset({Verdict.MLE, Verdict.RTE})
_TAGS = {
    "main": _AC,
    "accepted": _AC,
    "rejected": FOLDER_VERDICTS["rejected"],
    "wrong-answer": _WA,
    "presentation-error": _WA,
    "time-limit-exceeded": frozenset({Verdict.TLE}),
    "time-limit-exceeded-or-accepted": _AC | {Verdict.TLE},
    "time-limit-exceeded-or-memory-limit-exceeded": _MLE | {Verdict.TLE},
    "memory-limit-exceeded": _MLE,
    "runtime-error": frozenset({Verdict.RTE}),
    "failed": FOLDER_VERDICTS["rejected"],
}


def read_solutions(package: Package) -> tuple[Variant, ...]:
    """The main one first, then the other accepted ones."""
    variants = []
    for solution in package.xml.all("assets/solutions/solution"):
        tag = solution["tag"].text()
        if tag not in _TAGS:
            package.note(f'solutions with the tag "{tag}" are not judged', solution.one("source").get("path"))
        elif program := source_of(package, solution, "solutions"):
            rules = tuple(_extra_rules(package, solution))
            peer = peer_language(program, package.config)
            variants.append(Variant(program, tag, _TAGS[tag], rules, peer_language=peer))
    return tuple(sorted(variants, key=lambda variant: (variant.folder != "main", variant.verdicts != _AC)))


def _extra_rules(package: Package, solution: Element) -> Iterator[Rule]:
    """From the tags that a solution has for single groups."""
    tests = list(enumerate(package.testset.all("tests/test"), 1))
    for extra in solution.all("extra-tags/extra-tag"):
        group, verdicts = extra.get("group"), _TAGS.get(extra.get("tag"))
        names = [test_name(package, number) for number, test in tests if test.get("group") == group]
        if group and names and verdicts:
            scope, pattern = f"the group {group}", "|".join(map(re.escape, names))
            if Verdict.AC in verdicts:
                yield Rule(scope, pattern, permitted=verdicts)
            else:
                yield Rule(scope, pattern, required=verdicts)
