"""Putting what a compiler or a runtime says into plain words, by the rules in a language's `advice.yaml`.

That file lists rules under `build` and `crash`. The first that fits decides, and none is better than a guess.

    - when: name '(?P<name>\\w+)' is not defined    # a pattern in the message
      says: "`{name}` is not defined."             # what happened
      try: Did you mean `{similar}`?               # what to try
      mistake: UNDEFINED_NAME                      # the fixed sentence that stands for it on a hidden test

A rule may also ask for a pattern in the failing `line`, in the `previous` line of code, in a `warning` about
that line, in one about a `caller` of it, or in the whole `source`. `unless` rules out one in the source.
`brackets` asks that the line has "unclosed" or "surplus" ones.
`{name}` stands for what a group of an earlier pattern matched. A group called
`here`, in `previous` or `source`, moves the finding to its line.
A rule that speaks of one of the `_FACTS` fits only where that is known. One without `says` gives no advice.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from typing import cast

from judge.files.yaml import Node, read_yaml
from judge.languages.generic.slips import (
    bracket_balance,
    similar_name,
    surplus_brace,
    unclosed_brace,
    unused_parameter,
    without_comments,
)
from judge.languages.language import bundled_languages
from judge.model.cases import Finding
from judge.model.diagnosis import Mistake

# These bound the work of every pattern.
_MAX_SOURCE_CHARACTERS = 100_000
_MAX_LINE_CHARACTERS = 300
_SEARCH_SECONDS = 0.2
_PLACES = (
    "when",
    "line",
    "brackets",
    "previous",
    "warning",
    "caller",
    "source",
)  # in the order in which they are matched
_FIELD = re.compile(r"\{([a-z]+)\}")
_AN = re.compile(r"\b([Aa]) (?=`(?:[aeio]|un))")  # as before `int`
_FACTS: dict[str, Callable[[str, int, Mapping[str, str]], object]] = {
    "similar": lambda source, line, fields: similar_name(fields["name"], source),
    "unclosed": lambda source, line, fields: unclosed_brace(source),
    "surplus": lambda source, line, fields: surplus_brace(source),
    "unused": lambda source, line, fields: unused_parameter(source, line),
}


@dataclass(frozen=True, slots=True)
class Rule:
    patterns: tuple[tuple[str, str], ...]  # each with the place where it must match
    unless: str
    says: str
    advice: str
    mistake: Mistake | None


@dataclass(frozen=True, slots=True)
class Advised:
    finding: Finding
    mistake: Mistake | None = None


@lru_cache(maxsize=32)  # a program crashes in the same way on test after test
def advise(
    stage: str,
    finding: Finding,
    source: str,
    details: str = "",
    warnings: str = "",
    callers_warnings: str = "",
) -> Advised:
    """Adds the words of the first rule that fits. `stage` is "build" or "crash"; `source` is the file's."""
    home = _home_of(finding.file)
    lines = without_comments(source[:_MAX_SOURCE_CHARACTERS], home in ("python", "ruby")).split("\n")
    lines = [line[:_MAX_LINE_CHARACTERS].rstrip() for line in lines]
    before = [number for number, line in enumerate(lines[: finding.line - 1], 1) if line]
    texts = {
        "when": f"{finding.text} {details}".strip().replace("‘", "'").replace("’", "'"),
        "line": "".join(lines[finding.line - 1 : finding.line]).strip(),
        "previous": lines[before[-1] - 1].strip() if before else "",
        "warning": warnings.replace("‘", "'").replace("’", "'"),
        "caller": callers_warnings.replace("‘", "'").replace("’", "'"),
        "source": "\n".join(lines),
    }
    texts["brackets"] = bracket_balance(texts["line"], texts["source"])
    first_lines = {"previous": before[-1] if before else 1, "source": 1, "line": finding.line}
    for rule in rules_of(home, stage):
        if fit := _fit(rule, texts, first_lines):
            fields, moved_to = fit
            says, advice = (_AN.sub(r"\1n ", _filled(each, fields)) for each in (rule.says, rule.advice))
            advised = replace(finding, line=moved_to or finding.line, explanation=says, advice=advice)
            return Advised(advised, rule.mistake)
    return Advised(finding)


def _fit(
    rule: Rule, texts: Mapping[str, str], first_lines: Mapping[str, int]
) -> tuple[dict[str, str], int] | None:
    """Returns the fields for the rule's words and the line that it moves to, or None if it does not fit."""
    fields: dict[str, str] = {}
    moved_to = 0

    def search(pattern: str, place: str) -> re.Match[str] | None:
        pattern = _filled(pattern, {name: re.escape(value) for name, value in fields.items()})
        if place == "source":
            return _search_source(pattern, texts[place])
        return re.search(pattern, texts[place], re.MULTILINE)

    for place, pattern in rule.patterns:
        if not (found := search(pattern, place)):
            return None
        fields |= found.groupdict("")
        if "here" in found.re.groupindex:
            moved_to = first_lines[place] + texts[place].count("\n", 0, found.start("here"))
    if rule.unless and search(rule.unless, "source"):
        return None
    for name in _FACTS.keys() & _FIELD.findall(rule.says + rule.advice):
        if not (fact := _FACTS[name](texts["source"], first_lines["line"], fields)):
            return None
        fields[name] = str(fact)
    return fields, moved_to


def _search_source(pattern: str, source: str) -> re.Match[str] | None:
    """A source can be written to keep a pattern busy for minutes, and only this module can give up."""
    import regex

    try:
        return cast(
            re.Match[str] | None, regex.search(pattern, source, regex.MULTILINE, timeout=_SEARCH_SECONDS)
        )
    except TimeoutError:
        return None


def _filled(template: str, fields: Mapping[str, str]) -> str:
    return _FIELD.sub(lambda found: fields.get(found[1], found[0]), template)


def _home_of(file: str) -> str:
    """By the file's name, so that a user's own definition of a language gets the advice too."""
    suffix = PurePosixPath(file).suffix.lower()
    claims = (each for each in bundled_languages().values() if suffix in each.extensions + each.headers)
    return next((each.home for each in claims), "generic")


@cache
def rules_of(home: str, stage: str) -> tuple[Rule, ...]:
    """A list may name another language in place of a rule, to take over its rules at that point."""
    path = Path(__file__).parents[1] / home / "advice.yaml"
    listed = read_yaml(path).mapping(("build", "crash")).get(stage) if path.exists() else None
    rules: list[Rule] = []
    for node in listed.items() if listed else ():
        rules += rules_of(node.value, stage) if isinstance(node.value, str) else [_rule(node)]
    return tuple(rules)


def _rule(node: Node) -> Rule:
    members = node.mapping((*_PLACES, "unless", "says", "try", "mistake"), ("when",))
    keys = {key: member.text() for key, member in members.items()}
    return Rule(
        tuple((place, keys[place]) for place in _PLACES if place in keys),
        keys.get("unless", ""),
        keys.get("says", ""),
        keys.get("try", ""),
        Mistake[keys["mistake"]] if "mistake" in keys else None,
    )
