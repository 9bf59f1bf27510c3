"""Writing to a terminal or a log. Everything passes through `printable`: users' text cannot steer either."""

import os
import sys
import time
from typing import TextIO

from judge.files.text import one_line, printable

STYLES = {"good": "1;32", "bad": "1;31", "odd": "1;33", "strong": "1", "faint": "2", "marked": "1;7"}
_REDRAW_SECONDS = 0.1
_BAR_CELLS = 20


class Styled(str):
    """Text that is already safe, and may hold our own escape codes."""

    __slots__ = ()


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def styled(text: str, style: str, stream: TextIO | None = None) -> Styled:
    coloured = _is_terminal(stream or sys.stdout) and not os.environ.get("NO_COLOR")
    return Styled(f"\x1b[{STYLES[style]}m{printable(text)}\x1b[0m" if coloured else printable(text))


class _ProgressLine:
    """One line on stderr, redrawn in place. Nothing at all when that is not a terminal."""

    def __init__(self) -> None:
        self._drawn_at = 0.0

    def __call__(self, label: str, done: int, total: int) -> None:
        now = time.monotonic()
        if (now - self._drawn_at < _REDRAW_SECONDS and done) or not _is_terminal(sys.stderr):
            return
        self._drawn_at = now
        filled = _BAR_CELLS * min(done, total) // total if total else 0
        amount = f"[{'#' * filled:-<{_BAR_CELLS}}] {done}/{total}" if total else str(done or "...")
        width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - len(amount) - 2
        sys.stderr.write(f"\r\x1b[K{one_line(label)[: max(width, 0)]} {amount}")
        sys.stderr.flush()

    def clear(self) -> None:
        if self._drawn_at:
            self._drawn_at = 0.0
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()


progress = _ProgressLine()


def say(*parts: str, stream: TextIO | None = None) -> None:
    progress.clear()
    text = "".join(part if isinstance(part, Styled) else printable(part) for part in parts)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        from judge.formats.ci.github import guarded

        text = guarded(text)
    print(text, file=stream or sys.stdout, flush=True)


def warn(message: str) -> None:
    say(styled("warning: ", "odd", sys.stderr), message, stream=sys.stderr)


def error(message: str) -> None:
    say(styled("error: ", "bad", sys.stderr), message, stream=sys.stderr)
