"""Python text as a syntax tree. Nothing is run."""

import ast
import threading
import warnings

_PARSING = threading.Lock()  # before 3.11.8, two threads that build a tree at once can both fail


def parse_python(text: str | bytes) -> ast.Module:
    """Raises SyntaxError for whatever is wrong with the text, also if it is nested too deeply."""
    with _PARSING, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="<unknown>")
        try:
            return ast.parse(text)
        except (ValueError, RecursionError, MemoryError) as cause:
            raise SyntaxError(str(cause)) from None
