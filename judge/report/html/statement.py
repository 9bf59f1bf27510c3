"""A problem's statement as safe HTML, with its maths as MathML."""

import re
import unicodedata
from collections import Counter
from functools import cache
from posixpath import normpath
from typing import Any
from urllib.parse import unquote

from markupsafe import Markup

from judge.files.formulas import without_maths
from judge.model.results import Statement
from judge.report.html.maths import with_maths

_MATHML_TAGS = set(
    "math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace "
    "msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover".split()
)
_MATHML_ATTRIBUTES = set(
    "accent accentunder columnalign depth display displaystyle fence form height largeop linethickness "
    "lspace mathvariant maxsize minsize movablelimits rspace scriptlevel separator stretchy width".split()
)
_BOLD = re.compile(r"\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LETTER = "\U000f0002"  # a private character, which is neither a space nor punctuation


@cache
def statement_html(statement: Statement) -> Markup:
    """Everything passes the sanitiser last: Markdown allows HTML, and latex2mathml lets it through too."""
    import nh3

    images = {normpath(unquote(name)): url for name, url in statement.images if url.startswith("data:image/")}
    images = {name.rpartition(".")[0]: url for name, url in images.items()} | images  # LaTeX omits suffixes

    def keep(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            return value if value.startswith("data:image/") else images.get(normpath(unquote(value)))
        if attribute == "href" and not re.match(r"https?://|mailto:", value):
            return None
        return value

    text = statement.text
    if statement.format == "tex":
        from judge.report.html.latex import to_markdown

        text = to_markdown(text)
    # The page has its own title; and its policy forbids the style attributes that align table columns.
    rendered = re.sub(r"\A<h1>.*</h1>", lambda title: title[0].replace("h1>", "h2>"), _rendered(text))
    rendered = re.sub(r'(<t[hd]) style="text-align:(\w+)"', r'\1 align="\2"', rendered)
    clean = nh3.clean(
        rendered,
        tags=nh3.ALLOWED_TAGS | _MATHML_TAGS,
        attributes=nh3.ALLOWED_ATTRIBUTES
        | {"*": {"dir", "lang"}}
        | dict.fromkeys(_MATHML_TAGS, _MATHML_ATTRIBUTES),
        attribute_filter=keep,
        url_schemes={"http", "https", "mailto", "data"},
    )
    # A page spells these out wherever they stand as characters, but a statement needs them.
    return Markup(_DIRECTION_MARKS.sub(lambda mark: f"&#{ord(mark[0])};", clean))


def direction_of(statement: Statement) -> str:
    """Returns "rtl" or "ltr" by most of its words, since the first may well be a variable's name."""
    prose = re.sub(r"(?s)```.*?```|`[^`]*`|\\\w+|<[^<>]*>", "", without_maths(statement.text)[0])
    kinds = Counter(unicodedata.bidirectional(word[0]) for word in re.findall(r"[^\W\d_]{2,}", prose))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def _rendered(text: str) -> str:
    text, formulas = without_maths(text)
    # To CommonMark, punctuation just inside ** ends no emphasis before a letter. Chinese has no spaces.
    if not text.isascii():
        text = _BOLD.sub(lambda bold: f"**{_LETTER}{bold[1]}{_LETTER}**", text)
    return with_maths(_markdown().render(text).replace(_LETTER, ""), formulas)


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
