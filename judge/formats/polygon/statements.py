"""The commands that Polygon's template, olymp.sty, adds to LaTeX."""

import re

HEADINGS = {
    "InputFile": "Input",
    "OutputFile": "Output",
    **{name: name for name in ("Interaction", "Scoring", "Note", "Notes", "Explanation", "Specification")},
}
_OPENING = re.compile(r"\\begin\{problem\}(?:\s*\{(?:[^{}]|\{[^{}]*\})*\}){5}")
_SAMPLES_AND_CLOSING = re.compile(
    r"\\Examples?\b|\\begin\{example\}.*?\\end\{example\}|\\end\{problem\}", re.DOTALL
)


def without_template(text: str) -> str:
    """As an ICPC statement, whose tools print the samples themselves. Any other text stays as it is."""
    text, found = _OPENING.subn(r"\\problemname{}", text, count=1)
    if not found:
        return text
    text = re.sub(r"\\t(?=\{)", r"\\texttt", _SAMPLES_AND_CLOSING.sub("", text))
    return re.sub(rf"\\({'|'.join(HEADINGS)})\b", lambda match: rf"\section*{{{HEADINGS[match[1]]}}}", text)
