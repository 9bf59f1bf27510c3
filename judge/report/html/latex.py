"""The LaTeX that statements commonly use, as Markdown. Other commands are dropped and their text is kept."""

import html
import re
from collections.abc import Iterable
from typing import Any

from pylatexenc import latexwalker, macrospec

from judge.formats.polygon.statements import HEADINGS as POLYGON_HEADINGS

_HEADINGS = {"problemname": 2, "section": 2, "subsection": 3, "subsubsection": 3, "paragraph": 3}
_TAGS = {
    **dict.fromkeys(("emph", "textit", "textsl"), "em"),
    **dict.fromkeys(("footnote", "caption"), "small"),
    **dict.fromkeys(("texttt", "t"), "code"),
    "textbf": "strong",
    "underline": "u",
    "textsuperscript": "sup",
}
_BLOCKS = {"itemize": "ul", "description": "ul", "enumerate": "ol", "quote": "blockquote", "tabular": "table"}
_EQUATIONS = ("equation", "align", "eqnarray", "displaymath")
_SETTINGS = {  # how many leading arguments are not text
    **dict.fromkeys("label vspace hspace usepackage documentclass cline color textcolor href".split(), 1),
    **dict.fromkeys("setlength multicolumn multirow".split(), 2),
}
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303"}
_SPECIALS = {"``": "“", "''": "”", "--": "–", "---": "—", "~": "\xa0", "&": "&#38;"}
_SYMBOLS = {
    **dict.fromkeys("-/@!", ""),
    **dict.fromkeys(("ldots", "dots"), "…"),
    **dict.fromkeys(("\\", "newline"), "<br>"),
    ",": "\u2009",
    ";": " ",
    "par": "\n\n",
    "LaTeX": "LaTeX",
    "textbackslash": "&#92;",
    "textasciitilde": "~",
    "textless": "&lt;",
    "textgreater": "&gt;",
}
_INLINE = "<span></span>"  # keeps what follows in a paragraph, where Markdown still reads maths


class _Definition(macrospec.MacroStandardArgsParser):  # type: ignore[misc]
    """Skips a macro's body unparsed, since it may open an environment that another macro closes."""

    def parse_args(self, w: Any, pos: int, parsing_state: Any = None) -> tuple[Any, int, int]:
        arguments, start, length = super().parse_args(w, pos, parsing_state)
        end, depth = start + length, 0
        while True:
            token = w.get_token(end)
            end = token.pos + token.len
            depth += {"brace_open": 1, "brace_close": -1}.get(token.tok, 0)
            if depth <= 0:
                return arguments, start, end - start


class _Adjacent(macrospec.MacroStandardArgsParser):  # type: ignore[misc]
    """After an unknown command, a bracket is an option only if no space comes before it."""

    def parse_args(self, w: Any, pos: int, parsing_state: Any = None) -> Any:
        if w.s[pos - 1].isspace() or w.s[pos : pos + 1] not in ("*", "["):
            return macrospec.ParsedMacroArgs(), pos, 0
        return super().parse_args(w, pos, parsing_state)


def _context() -> Any:
    macros = {
        **dict.fromkeys([*_HEADINGS, *_TAGS, "url", "includegraphics"], "*[{"),
        **{name: "*[" + "{" * count for name, count in _SETTINGS.items()},
        **dict.fromkeys(_ACCENTS, "{"),
        **dict.fromkeys("%$&#_{} ,;", ""),
        "illustration": "{{",  # its width and its file; the caption follows as text
    }
    environments = {"tabular": "[{", "minipage": "[{", "wrapfigure": "[{{", "problem": "{{{{{"}
    context = macrospec.LatexContextDb()
    context.add_context_category(
        "statement",
        macros=[
            *(macrospec.MacroSpec(name, spec) for name, spec in macros.items()),
            *(macrospec.MacroSpec(name, _Definition("*{[[")) for name in ("newcommand", "renewcommand")),
            macrospec.MacroSpec("verb", macrospec.VerbatimArgsParser("verb-macro")),
        ],
        environments=[
            *(macrospec.EnvironmentSpec(name, spec) for name, spec in environments.items()),
            macrospec.EnvironmentSpec("verbatim", macrospec.VerbatimArgsParser("verbatim-environment")),
        ],
        specials=list(map(macrospec.SpecialsSpec, _SPECIALS)),
    )
    context.set_unknown_macro_spec(macrospec.MacroSpec("", _Adjacent("*[")))
    context.set_unknown_environment_spec(macrospec.EnvironmentSpec("", _Adjacent("[")))
    return context


def to_markdown(latex: str) -> str:
    # The parser knows one verbatim environment.
    text = re.sub(r"\\(begin|end)\{lstlisting\}(\[[^\]\n]*\])?", r"\\\1{verbatim}", latex)
    try:
        nodes = latexwalker.LatexWalker(text, _context(), tolerant_parsing=True).get_latex_nodes()[0]
        return _nodes(nodes, "")
    except Exception:  # even when tolerant, it fails on some broken input, and with all kinds of errors
        return _verbatim(latex)


def _nodes(nodes: Iterable[Any], tag: str) -> str:
    """`tag` is the HTML element around them, in which no Markdown paragraph can start."""
    return "".join(_node(node, tag) for node in nodes if node is not None)


def _node(node: Any, tag: str) -> str:
    match node:
        case latexwalker.LatexCharsNode():
            paragraphs = [node.chars] if tag else re.split(r"\s*\n\s*\n\s*", node.chars)
            return "\n\n".join(_literal(re.sub(r"\s+", " ", each)) for each in paragraphs)
        case latexwalker.LatexGroupNode():
            return _nodes(node.nodelist, tag)
        case latexwalker.LatexSpecialsNode():
            is_cell = tag == "table" and node.specials_chars == "&"
            return "<td>" if is_cell else _SPECIALS[node.specials_chars]
        case latexwalker.LatexMathNode():
            opener, closer = node.delimiters
            source = node.latex_verbatim().removeprefix(opener)
            if not source.endswith(closer):
                return _literal(opener) + _nodes(node.nodelist, tag)
            return _maths(source.removesuffix(closer), node.displaytype == "display")
        case latexwalker.LatexEnvironmentNode():
            return _environment(node, tag)
        case latexwalker.LatexMacroNode():
            return _macro(node, tag)
    return ""  # a comment


def _macro(node: Any, tag: str) -> str:
    name, arguments = node.macroname, getattr(node.nodeargd, "argnlist", None) or [None]
    last = arguments[-1:]
    if name == "verb":
        return f"<code>{_literal(getattr(node.nodeargd, 'verbatim_text', ''))}</code>"
    if name in ("includegraphics", "illustration") and last[0]:
        return f'<img src="{html.escape(last[0].latex_verbatim().strip("{} "))}" alt="Illustration"> '
    if name == "url" and last[0]:
        return f"<code>{_literal(last[0].latex_verbatim().strip('{}'))}</code>"
    if name in _HEADINGS:
        return f"\n\n{'#' * _HEADINGS[name]} {_nodes(last, 'h2')}\n\n"
    if name in POLYGON_HEADINGS:
        return f"\n\n## {POLYGON_HEADINGS[name]}\n\n"
    if name in _TAGS:
        return f"<{_TAGS[name]}>{_nodes(last, _TAGS[name])}</{_TAGS[name]}>"
    if name in _ACCENTS:
        letter = _nodes(last, tag)
        return letter + _ACCENTS[name] if letter else _literal(name)
    if name == "item":
        return f"<li><strong>{_nodes(last, 'strong')}</strong> " if last[0] else "<li>"
    if name == "\\" and tag == "table":
        return "<tr><td>"
    text = _SYMBOLS.get(name, "" if name.isalpha() else _literal(name.replace("\n", " ")))
    return text + " " if node.macro_post_space else text


def _environment(node: Any, tag: str) -> str:
    name = node.environmentname.removesuffix("*")
    if hasattr(node.nodeargd, "verbatim_text"):
        return _verbatim(node.nodeargd.verbatim_text.removeprefix("\n"))
    if name == "example":  # Polygon's; a page shows the samples itself
        return ""
    if name in _EQUATIONS:
        rows = "".join(child.latex_verbatim() for child in node.nodelist)
        return _maths(rf"\begin{{matrix}}{rows}\end{{matrix}}" if "&" in rows else rows, display=True)
    if name not in _BLOCKS:
        gap = " " if tag else "\n\n"
        return gap + _nodes(node.nodelist, tag) + gap
    inside = _nodes(node.nodelist, _BLOCKS[name])
    if name == "tabular":
        inside = f"<tr><td>{inside}".rstrip().removesuffix("<tr><td>")
    return f"{_INLINE}<{_BLOCKS[name]}>{inside}</{_BLOCKS[name]}>"


def _maths(source: str, display: bool) -> str:
    source = " ".join(source.split())
    return f"{_INLINE}$${source}$$" if display else rf"{_INLINE}\({source}\)"


def _verbatim(text: str) -> str:
    return f"{_INLINE}<pre>{_literal(text)}</pre>"


def _literal(text: str) -> str:
    return re.sub(r"[\n!#$&*+\-.<>\[\\\]_`|~=)]", lambda match: f"&#{ord(match[0])};", text)
