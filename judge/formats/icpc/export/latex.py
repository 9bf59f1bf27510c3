"""A Markdown statement as LaTeX, within the subset that the package format promises."""

import re
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from judge.files.formulas import is_displayed, latex_of, put_back, without_maths

_ESCAPES = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
)
# What goes before and after the children of each kind of node.
_AROUND = {
    "paragraph": ("", "\n\n"),
    "em": (r"\emph{", "}"),
    "strong": (r"\textbf{", "}"),
    "s": (r"\sout{", "}"),
    "bullet_list": ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
    "ordered_list": ("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
    "list_item": (r"\item ", ""),
    "blockquote": ("\\begin{quote}\n", "\\end{quote}\n\n"),
    "thead": ("", "\\hline\n"),
    "softbreak": ("\n", ""),
    "hardbreak": ("\\\\\n", ""),
    "hr": ("\\medskip\n\n", ""),
}
_HTML_TAGS = {"<sub>": r"\textsubscript{", "<sup>": r"\textsuperscript{", "</sub>": "}", "</sup>": "}"}


def escape(text: str) -> str:
    return re.sub(r"-(?=-)", "-{}", text.translate(_ESCAPES))


def parse(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown))


def to_latex(markdown: str, title: str) -> str:
    """What is maths here is what is maths on the statement's page."""
    plain = "" if escape(title) == title else f"%% plainproblemname: {' '.join(title.split())}\n"
    text, formulas = without_maths(markdown)
    body = put_back(_render(parse(text), formulas), formulas, _formula)
    return f"\\problemname{{{escape(title)}}}\n{plain}\n{body.strip()}\n"


def _formula(formula: re.Match[str]) -> str:
    return f"$${latex_of(formula)}$$" if is_displayed(formula) else f"${latex_of(formula)}$"


def _render(node: SyntaxTreeNode, formulas: list[re.Match[str]]) -> str:
    def as_written() -> str:
        return put_back(node.content, formulas, lambda formula: formula[0])

    children = [_render(child, formulas) for child in node.children]
    inner = "".join(children)
    match node.type:
        case "text":
            return escape(node.content)
        case "code_inline":
            return rf"\texttt{{{escape(as_written())}}}"
        case "fence" | "code_block":
            return f"\\begin{{verbatim}}\n{as_written()}\\end{{verbatim}}\n\n"
        case "heading":
            return f"\\{'section' if node.tag <= 'h2' else 'subsection'}*{{{inner}}}\n\n"
        case "link":
            address = re.sub(r"[%#]", r"\\\g<0>", str(node.attrs["href"]))
            return rf"\href{{{address}}}{{{inner}}}"
        case "image":
            return rf"\includegraphics[width=0.6\textwidth]{{{unquote(str(node.attrs['src']))}}}"
        case "table":
            columns = "|".join(_alignment(cell) for cell in node.children[0].children[0].children)
            return f"\\begin{{tabular}}{{|{columns}|}}\n\\hline\n{inner}\\hline\n\\end{{tabular}}\n\n"
        case "tr":
            return " & ".join(children) + " \\\\\n"
        case "html_inline":
            return _HTML_TAGS.get(node.content.lower(), "")
        case "html_block":
            return escape(re.sub(r"(?s)<!--.*?-->|<[^>]*>", "", node.content)) + "\n"
    before, after = _AROUND.get(node.type, ("", ""))
    return before + inner + after


def _alignment(cell: SyntaxTreeNode) -> str:
    return str(cell.attrs.get("style", "text-align:left")).removeprefix("text-align:")[0]
