"""A statement without its author's comments, which may hold the solution."""

import re

# Each first finds code, where what looks like a comment is text, and keeps it as group 1.
_MARKDOWN = re.compile(
    r"(?ms)(^[ \t]*(```+|~~~+).*?(?:^[ \t]*\2|\Z)|(`+)[^`\n]+\3)|<!--.*?-->",
)
_LATEX = re.compile(
    r"(?ms)\\begin\{comment\}.*?\\end\{comment\}"
    r"|(\\begin\{(verbatim|lstlisting|minted|example)\*?\}.*?\\end\{\2\*?\}"
    r"|\\(?:verb\*?|lstinline)([^\w\s\[{])[^\n]*?\3|\\(?:url|href)\{[^{}\n]*\}|\\.)"
    r"|%[^\n]*"
)


def without_comments(text: str, suffix: str) -> str:
    """LaTeX's % itself stays, since it joins two lines."""
    pattern = _LATEX if suffix.lower() == ".tex" else _MARKDOWN
    return pattern.sub(lambda found: found[1] or ("%" if found[0].startswith("%") else ""), text)
