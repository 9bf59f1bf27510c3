"""Finding a slip of the hand in a source that may not parse: a misspelt name, or a brace without a pair."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from judge.languages.source_text import code_only

_TEXT = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+\'"""
_C_COMMENT = re.compile(rf"{_TEXT}|(//.*|/\*(?s:.*?)(?:\*/|\Z))")
_HASH_COMMENT = re.compile(rf"{_TEXT}|(#.*)")
_MIN_LIKENESS = 0.8
_MIN_MISSPELT_LETTERS = 4  # shorter names differ by one letter on purpose
_MAX_NAMES = 2000
# What stands before a name where it is given a value or declared, and what stands after it. Where
# statements end in semicolons, an assignment declares nothing.
_DEFINITION = re.compile(
    r"\b(?:def|class|function|fn|fun|func|for|as|define|let|mut|var|val|const|int|long|float|double|char|bool"
    r"|boolean|void|auto|[Ss]tring)[ *&]+(\w+)"
    r"|\b(\w+) ?:?=(?!=|.*;)|, ?(\w+) ?(?:=(?!=)|;)"
)
_NAME_LIST = re.compile(
    r"\b(?:def \w+ ?\(|for |(?:int|long|float|double|char) )([\w ,]+)|^([\w ,\t]+)=(?!=|.*;)", re.M
)


def without_comments(source: str, has_hash_comments: bool) -> str:
    """Every line keeps its number."""
    pattern = _HASH_COMMENT if has_hash_comments else _C_COMMENT
    return pattern.sub(lambda found: "\n" * found[0].count("\n") if found[1] else found[0], source)


def similar_name(name: str, source: str) -> str:
    """Returns the name that the source defines and that `name` is most likely a misspelling of, if any."""
    code = re.sub(_TEXT, '""', source)
    groups = [*_DEFINITION.findall(code), *_NAME_LIST.findall(code)]
    defined = {word for group in groups for word in re.findall(r"[^\W\d]\w*", " ".join(group))}
    if name in defined:  # it is out of sight, so only a twin in other capitals is likelier
        return next((each for each in sorted(defined) if each != name and each.lower() == name.lower()), "")

    def likeness(other: str) -> float:
        if other.lower() == name.lower():
            return 1
        # Names such as num1 and num2, min_value and max_value, or day and days, are meant to differ.
        stems = {re.sub(r"\d+|min|max|s$", "", each.lower()) for each in (name, other)}
        if min(len(name), len(other)) < _MIN_MISSPELT_LETTERS or len(stems) == 1:
            return 0
        return SequenceMatcher(None, name.lower(), other.lower()).ratio()

    best = max(sorted(defined)[:_MAX_NAMES], key=likeness, default="")
    return best if best and likeness(best) >= _MIN_LIKENESS else ""


def unused_parameter(source: str, line: int) -> str:
    """Returns the one parameter that the Python function round this line never uses, if there is just one."""
    lines = re.sub(r'"""(?s:.*?)"""', lambda found: "\n" * found[0].count("\n"), source).split("\n")
    start = next((at for at in reversed(range(line - 1)) if re.match(r"\s*def ", lines[at])), None)
    heading = start is not None and re.fullmatch(r"(\s*)def \w+ ?\(([\w ,]*)\) ?:", lines[start])
    if start is None or not heading:
        return ""
    body = list(takewhile(lambda text: not text[: len(heading[1]) + 1].strip(), lines[start + 1 :]))
    used = set(re.findall(r"\w+", "\n".join(body)))
    unused = [name for name in re.findall(r"\w+", heading[2]) if name not in {*used, "self", "cls", "_"}]
    return unused[0] if len(unused) == 1 and line <= start + 1 + len(body) else ""


def bracket_balance(line: str, source: str) -> str:
    """Returns "unclosed" or "surplus" if the line has such a bracket, and no other line makes up for it."""
    codes = (code_only(line), code_only(source))
    excess = [sum(map(code.count, "([")) - sum(map(code.count, ")]")) for code in codes]
    if min(excess) > 0:
        return "unclosed"
    return "surplus" if max(excess) < 0 else ""


class _Brace(NamedTuple):
    is_opening: bool
    line: int
    indent: int  # of its line
    starts_line: bool
    ends_line: bool
    next_indent: int  # of the next line that has code


def _braces(source: str) -> Iterator[_Brace]:
    numbered = enumerate(code_only(source).expandtabs(4).split("\n"), 1)
    lines = [(number, line) for number, line in numbered if line.strip()]
    indents = [len(line) - len(line.lstrip()) for _, line in lines]
    for (number, line), indent, next_indent in zip(lines, indents, [*indents[1:], 0], strict=False):
        for found in re.finditer("[{}]", line):
            starts_line, ends_line = found.start() == indent, not line[found.end() :].strip()
            yield _Brace(found[0] == "{", number, indent, starts_line, ends_line, next_indent)


def unclosed_brace(source: str) -> int:
    """Returns the line of the `{` that lacks its `}`, going by the indentation, or 0 if none lacks one."""
    braces = list(_braces(source))
    if 2 * sum(brace.is_opening for brace in braces) <= len(braces):
        return 0
    waiting: list[_Brace] = []
    for brace in braces:
        if brace.is_opening:
            waiting.append(brace)
        elif waiting:
            opening = waiting.pop()
            # Where the code goes on as deep as before, only the `}` itself is out of line.
            is_misplaced = brace.ends_line and brace.next_indent == opening.indent
            if (
                brace.starts_line
                and not is_misplaced
                and waiting
                and brace.indent == waiting[-1].indent < opening.indent
            ):
                return opening.line
    return waiting[-1].line


def surplus_brace(source: str) -> int:
    """Returns the line of the `}` that lacks its `{`, going by the indentation, or 0 if none lacks one."""
    braces = list(_braces(source))
    if 2 * sum(brace.is_opening for brace in braces) >= len(braces):
        return 0
    waiting: list[_Brace] = []
    for brace in braces:
        if brace.is_opening:
            waiting.append(brace)
        elif not waiting or (brace.starts_line and brace.indent > waiting.pop().indent):
            return brace.line
        elif not brace.starts_line:
            waiting.pop()
    return 0
