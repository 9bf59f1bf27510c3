"""Taking the formulas out of a statement before Markdown reads it, and putting them back."""

import re
from collections.abc import Callable

_OPEN, _CLOSE = "\U000f0000", "\U000f0001"  # private characters, round the number of a formula
_WITHIN_A_PARAGRAPH = r"(?:\\text\{[^{}\n]*\}|\\(?!text\{[^{}\n]*\}).|[^\\$`\n]|\n(?![ \t]*\n))"
_FORMULA = re.compile(
    rf"""
      \\[\\$]                                                   # an escape, which starts no formula
    | \]\(https?://[^\s()]+\)                                   # nor does a link's address
    | \$\$\$ (?P<tripled>{_WITHIN_A_PARAGRAPH}+?) \$\$\$        # as Codeforces writes it
    | \$\$ (?P<display>(?:\\.|[^\\$`]|\$(?!\$))+?) \$\$
    | ^[ \t]*\\\[ (?P<bracketed>[^`]+?) \\\]                    # elsewhere \[ is only a bracket
    | \\\( (?P<parenthesised>[^`]+?) \\\)
    | \$[ ] (?P<spaced>(?![0-9][0-9.,]*\s+[A-Za-z]{{2}}){_WITHIN_A_PARAGRAPH}+?) [ ]\$ (?![ ]?[0-9])
    | \$ (?P<inline>(?!\s){_WITHIN_A_PARAGRAPH}+?) (?<!\s)\$ (?![0-9])   # so "$5 and $10" are prices
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_PLACEHOLDER = re.compile(f"{_OPEN}([0-9]+){_CLOSE}")


def without_maths(text: str) -> tuple[str, list[re.Match[str]]]:
    """So `|`, `*` and `_` in a formula mean nothing to Markdown."""
    formulas: list[re.Match[str]] = []

    def hidden(match: re.Match[str]) -> str:
        if not match.lastgroup:
            return match[0]
        formulas.append(match)
        return f"{_OPEN}{len(formulas) - 1}{_CLOSE}"

    return _FORMULA.sub(hidden, text.replace(_OPEN, "")), formulas


def put_back(text: str, formulas: list[re.Match[str]], show: Callable[[re.Match[str]], str]) -> str:
    return _PLACEHOLDER.sub(
        lambda number: show(formulas[int(number[1])]) if int(number[1]) < len(formulas) else "", text
    )


def latex_of(formula: re.Match[str]) -> str:
    assert formula.lastgroup
    return formula[formula.lastgroup]


def is_displayed(formula: re.Match[str]) -> bool:
    return formula.lastgroup in ("display", "bracketed")
