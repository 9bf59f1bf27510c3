"""The LaTeX that statements commonly use, as Markdown. Other commands are dropped and their text is kept."""

import html
import re

_PIECE = re.compile(
    r"""(?P<comment>%[^\n]*\n?[ \t]*)
    | \\begin\{(?P<fence>verbatim|lstlisting)\}(?:\[[^\]\n]*\])?\n?(?P<code>.*?)\\end\{(?P=fence)\}
    | \\verb(?P<bar>[^a-zA-Z\s])(?P<verb>[^\n]*?)(?P=bar)
    | \\begin\{(?P<equation>equation|align|eqnarray|displaymath)\*?\}(?P<rows>.*?)\\end\{(?P=equation)\*?\}
    | (?:\$\$|\\\[)(?P<display>.+?)(?:\$\$|\\\])
    | (?:\$|\\\()(?P<inline>(?:\\.|[^\\$])+?)(?:\$|\\\))
    | \\(?P<edge>begin|end)\{(?P<environment>\w+)\*?\}(?:\[[^\]\n]*\])?
    | \\(?P<command>[a-zA-Z]+)\*?(?:\[[^\]\n]*\])?
    | \\(?P<accent>['`^"~])\{?(?P<letter>[a-zA-Z])(?:(?<=\{.)\})?
    | (?P<space>\s+)
    | ``|''|---?|\\.|.""",
    re.VERBOSE | re.DOTALL,
)
_TAGS = {
    name: tag
    for tag, names in {
        "h2": "problemname section",
        "h3": "subsection subsubsection paragraph",
        "em": "emph textit textsl",
        "strong": "textbf",
        "code": "texttt url",
        "u": "underline",
        "small": "footnote caption",
        "sup": "textsuperscript",
    }.items()
    for name in names.split()
}
_BLOCKS = {"itemize": "ul", "description": "ul", "enumerate": "ol", "quote": "blockquote", "tabular": "table"}
_LEADING_ARGUMENTS = {  # that are not text
    **dict.fromkeys("label vspace hspace usepackage documentclass cline color textcolor href".split(), 1),
    **dict.fromkeys("tabular minipage".split(), 1),
    **dict.fromkeys("setlength newcommand renewcommand multicolumn multirow wrapfigure".split(), 2),
}
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303"}
_SYMBOLS = {"``": "“", "''": "”", "--": "–", "---": "—", "~": "\xa0", "\\\\": "<br>", "\\,": "\u2009"}
_SYMBOLS |= {"\\-": "", "\\/": "", "\\@": "", "\\;": " ", "\\!": ""}
_WORDS = {"ldots": "…", "dots": "…", "item": "<li>", "newline": "<br>", "par": "\n\n", "LaTeX": "LaTeX"}
_WORDS |= {"textbackslash": "&#92;", "textasciitilde": "~", "textless": "&lt;", "textgreater": "&gt;"}


def to_markdown(latex: str) -> str:
    pieces = list(_PIECE.finditer(latex))[::-1]
    closers: list[str] = []  # what each open brace ends with
    environments: list[str] = []
    out = []
    while pieces:
        piece = pieces.pop()
        name = piece["command"] or (piece["environment"] if piece["edge"] == "begin" else "")
        for _ in range(_LEADING_ARGUMENTS.get(name, 0)):
            _argument(pieces)
        in_table = environments[-1:] == ["tabular"]
        if piece["edge"]:
            out.append(_edge(piece["edge"] == "begin", piece["environment"], environments))
        elif name in ("includegraphics", "illustration"):
            if name == "illustration":  # its width comes first, and its caption follows as text
                _argument(pieces)
            out.append(f'<img src="{html.escape(_argument(pieces))}" alt="Illustration"> ')
        elif name in _TAGS and pieces and pieces[-1][0] == "{":
            pieces.pop()
            tag = _TAGS[name]
            heading = tag in ("h2", "h3")
            out.append(f"\n\n{'#' * int(tag[1])} " if heading else f"<{tag}>")
            closers.append("\n\n" if heading else f"</{tag}>")
        elif piece[0] == "{":
            closers.append("")
        elif piece[0] == "}":
            out.append(closers.pop() if closers else "")
        elif in_table and piece[0] in ("&", "\\\\"):
            out.append("<td>" if piece[0] == "&" else "<tr><td>")
        elif piece["space"]:
            out.append("\n\n" if piece[0].count("\n") > 1 and not environments and not closers else " ")
        else:
            out.append(_text(piece))
    return re.sub(r"<tr><td>\s*</table>", "</table>", "".join(out))


def _argument(pieces: list[re.Match[str]]) -> str:
    """Takes the text in the next pair of braces."""
    parts, depth = [], 0
    while pieces and (depth or pieces[-1][0] == "{" or pieces[-1]["space"]):
        parts.append(part := pieces.pop()[0])
        depth += (part == "{") - (part == "}")
        if part == "}" and not depth:
            break
    return "".join(parts).strip()[1:-1]


def _edge(opens: bool, name: str, environments: list[str]) -> str:
    if name not in _BLOCKS:
        return " " if environments else "\n\n"
    if opens:
        environments.append(name)
        # The empty span keeps this a paragraph, in which Markdown still reads maths.
        return "<span></span>" + ("<table><tr><td>" if name == "tabular" else f"<{_BLOCKS[name]}>")
    return f"</{_BLOCKS[environments.pop()]}>" if environments else ""


def _text(piece: re.Match[str]) -> str:
    if piece["fence"]:
        return f"<span></span><pre>{_literal(piece['code'])}</pre>"
    if piece["bar"]:
        return f"<code>{_literal(piece['verb'])}</code>"
    if piece["equation"]:
        rows = " ".join(piece["rows"].split())
        return rf" $$\begin{{matrix}}{rows}\end{{matrix}}$$ " if "&" in rows else f" $${rows}$$ "
    if maths := piece["display"] or piece["inline"]:
        dollars = "$$" if piece["display"] else "$"
        return f"<span></span>{dollars}{' '.join(maths.split())}{dollars}"
    if piece["accent"]:
        return piece["letter"] + _ACCENTS[piece["accent"]]
    if piece["command"] or piece["comment"]:
        return _WORDS.get(piece["command"], "")
    return _SYMBOLS.get(piece[0], _literal(piece[0][-1]))


def _literal(text: str) -> str:
    return re.sub(r"[\n!#$&*+\-.<>\[\\\]_`|~=)]", lambda match: f"&#{ord(match[0])};", text)
