"""Taking the maths out of a statement before Markdown reads it, and putting it back as MathML."""

import html
import re
from collections.abc import Callable

_OPEN, _CLOSE = "\U000f0000", "\U000f0001"  # private characters, round the number of a formula
_WITHIN_A_PARAGRAPH = r"(?:\\.|[^\\$`\n]|\n(?![ \t]*\n))"
_FORMULA = re.compile(
    rf"""
      \\[\\$]                                                   # an escape, which starts no formula
    | \]\(https?://[^\s()]+\)                                   # nor does a link's address
    | \$\$\$ (?P<tripled>{_WITHIN_A_PARAGRAPH}+?) \$\$\$        # as Codeforces writes it
    | \$\$ (?P<display>(?:\\.|[^\\$`])+?) \$\$
    | ^[ \t]*\\\[ (?P<bracketed>[^`]+?) \\\]                    # elsewhere \[ is only a bracket
    | \\\( (?P<parenthesised>[^`]+?) \\\)
    | \$[ ] (?P<spaced>(?![0-9][0-9.,]*\s+[A-Za-z]{{2}}){_WITHIN_A_PARAGRAPH}+?) [ ]\$ (?![ ]?[0-9])
    | \$ (?P<inline>(?!\s){_WITHIN_A_PARAGRAPH}+?) (?<!\s)\$ (?![0-9])   # so "$5 and $10" are prices
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_PLACEHOLDER = re.compile(f"{_OPEN}([0-9]+){_CLOSE}")
_ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|split|gathered)\}")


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


def with_maths(rendered: str, formulas: list[re.Match[str]]) -> str:
    """In code and in attributes, what looked like a formula is put back as it was written."""
    parts = re.split(r"(?s)(<code\b.*?</code>|<[^<>]*>)", rendered)
    return "".join(
        put_back(part, formulas, _as_written if index % 2 else _mathml) for index, part in enumerate(parts)
    )


def _as_written(formula: re.Match[str]) -> str:
    return html.escape(formula[0])


def _mathml(formula: re.Match[str]) -> str:
    from latex2mathml.converter import convert

    latex = latex_of(formula)
    display = "block" if is_displayed(formula) else "inline"
    try:
        mathml: str = convert(_ALIGNED.sub(r"\\\1{align*}", latex), display=display)
    except Exception:  # its errors share no base class, and some are plain IndexErrors
        return f"<code>{html.escape(latex)}</code>"
    return mathml
