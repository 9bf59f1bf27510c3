"""A statement's formulas as MathML."""

import html
import re
from xml.etree import ElementTree

from judge.files.formulas import is_displayed, latex_of, put_back

_ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|split|gathered)\}")
_TEXT = re.compile(r"\\text\{(?:[^{}$]|\$[^$]*\$)*\}")
_MATHS_IN_TEXT = re.compile(r"(?<!\\)\$([^$]*)\$")
_TOKENS = ("mi", "mn", "mo", "mtext")


def with_maths(rendered: str, formulas: list[re.Match[str]]) -> str:
    """In code and in attributes, what looked like a formula is put back as it was written."""
    parts = re.split(r"(?s)(<code\b.*?</code>|<[^<>]*>)", rendered)
    return "".join(
        put_back(part, formulas, _as_written if index % 2 else _mathml) for index, part in enumerate(parts)
    )


def _as_written(formula: re.Match[str]) -> str:
    return html.escape(formula[0])


def _mathml(formula: re.Match[str]) -> str:
    from latex2mathml.converter import convert_to_element

    latex = _ALIGNED.sub(r"\\\1{align*}", latex_of(formula))
    latex = _TEXT.sub(lambda text: _MATHS_IN_TEXT.sub(r"}\1\\text{", text[0]).replace(r"\text{}", ""), latex)
    # To LaTeX, the rest of the line is a comment. In a statement, it is nearly always a remainder.
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)
    try:
        math = convert_to_element(latex, display="block" if is_displayed(formula) else "inline")
    except Exception:  # its errors share no base class, and some are plain IndexErrors
        return f"<code>{html.escape(latex_of(formula))}</code>"
    for element in math.iter():
        element.text = html.unescape(element.text or "")
    for token in [each for each in math.iter() if each.tag in _TOKENS and len(each)]:
        # A token may hold only text, and the sanitiser drops whatever else it finds there.
        text = "".join(token.itertext())
        del token[:]
        token.text = text
    return ElementTree.tostring(math, "unicode", short_empty_elements=False)
