"""A statement's formulas as MathML."""

import html
import re

from judge.files.formulas import is_displayed, latex_of, put_back

_ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|split|gathered)\}")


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
