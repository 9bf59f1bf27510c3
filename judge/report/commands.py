"""Commands for a reader to paste into a shell."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from judge.model.results import SubmissionResult


def command_line(words: Iterable[object]) -> str:
    """Returns the words quoted for a shell, in characters that every page and terminal shows as they are."""
    return " ".join(_quoted(str(word)) for word in words)


def _quoted(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    data = word.encode(errors="surrogateescape")
    return "$'" + "".join(chr(byte) if _is_plain(byte) else f"\\{byte:03o}" for byte in data) + "'"


def _is_plain(byte: int) -> bool:
    return 32 <= byte < 127 and chr(byte) not in "'\\"


def command_to_show(run_arguments: Sequence[object], test: str) -> str:
    """Returns the command that shows one test in full. `run_arguments` name the problem and the program."""
    option = [f"--test={test}"] if test.startswith("-") else ["--test", test]
    return command_line(["judge", "run", *run_arguments, *option])


def with_run_arguments(
    result: SubmissionResult, paths: Iterable[Path | str], language: str = "", sanitize: bool = False
) -> SubmissionResult:
    """Records how to judge it again. `paths` are the problem's or the assignment's, and then the files'."""
    words = [str(Path(path).absolute()) for path in paths]
    words += ["--language", language] if language else []
    words += ["--sanitize"] if sanitize else []
    return replace(result, run_arguments=tuple(words))
