"""Highlighted source code."""

from contextlib import suppress
from functools import cache

from markupsafe import Markup
from pygments import highlight as run_pygments
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.util import ClassNotFound

from judge.model.results import Source

MAX_HIGHLIGHTED_CHARACTERS = 100_000  # longer files are data tables, and Pygments is slow on them
_FORMATTER = HtmlFormatter(nowrap=True)


def highlight(source: Source, language: str) -> list[Markup]:
    """The HTML of each line."""
    suffix = source.name.lower().removesuffix(".txt").rpartition(".")[2]
    lexer = _lexer(language, suffix) if len(source.text) <= MAX_HIGHLIGHTED_CHARACTERS else _lexer("", "")
    return [Markup(line) for line in run_pygments(source.text, lexer, _FORMATTER).split("\n")[:-1]]


@cache
def _lexer(language: str, suffix: str) -> Lexer:
    # stripnl would drop leading blank lines, and the numbers would not be the compiler's.
    with suppress(ClassNotFound):
        return get_lexer_by_name(language, stripnl=False)
    with suppress(ClassNotFound):
        return get_lexer_for_filename(f"main.{suffix}", stripnl=False)
    return get_lexer_by_name("text", stripnl=False)
