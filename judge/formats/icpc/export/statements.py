"""The statements and their pictures. Always LaTeX, as BAPCtools does not read Markdown."""

import re
from pathlib import Path
from urllib.parse import unquote

from judge.files.text import decode, read_limited
from judge.formats.icpc.export import latex
from judge.formats.icpc.export.draft import Draft, ending_in_newline, portable_name
from judge.formats.polygon.statements import without_template
from judge.model.errors import ProblemError
from judge.model.limits import MIB

_MAX_BYTES = 100 * MIB
_PICTURES = (".png", ".jpg", ".jpeg", ".pdf")
_TITLE = re.compile(r"\A\s*# [^\n]*\n+")  # tools print the name themselves


def add_statements(draft: Draft) -> list[str]:
    """Returns the codes of their languages."""
    problem = draft.problem
    folder = "problem_statement" if draft.format.legacy else "statement"
    if not problem.statements:
        draft.notes.append("there is no statement, which the format requires: write statement.en.md")
    for code, path in problem.statements.items():
        text = decode(read_limited(path, _MAX_BYTES, ProblemError), problem.encodings)[0]
        if path.suffix.lower() == ".tex":
            text = without_template(text)
            for other in path.parent.iterdir():
                if other.is_file() and other.stem in text and not other.name.startswith("problem."):
                    draft.add(f"{folder}/{other.name}", read_limited(other, _MAX_BYTES, ProblemError))
            text = text.replace(r"\problemname{}", rf"\problemname{{{latex.escape(problem.title)}}}")
        else:
            text = _with_pictures(draft, folder, path, _TITLE.sub("", text))
            text = latex.to_latex(text, problem.title)
        draft.add(f"{folder}/problem.{code or 'en'}.tex", ending_in_newline(text.encode()))
    return [code or "en" for code in problem.statements]


def _with_pictures(draft: Draft, folder: str, statement: Path, text: str) -> str:
    """Copies the pictures beside the statement, and points it at the copies."""
    for address in {str(node.attrs["src"]) for node in latex.parse(text).walk() if node.type == "image"}:
        path = statement.parent / unquote(address)
        spelt = rf"!\[([^\]]*)\]\(\s*<?(?:{re.escape(address)}|{re.escape(unquote(address))})>?(?:\s[^)]*)?\)"
        if (
            path.suffix.lower() in _PICTURES
            and path.is_file()
            and path.resolve().is_relative_to(statement.parent.resolve())
        ):
            name = portable_name(unquote(address).rpartition(".")[0]) + path.suffix.lower()
            draft.add(f"{folder}/{name}", read_limited(path, _MAX_BYTES, ProblemError))
            text = re.sub(spelt, rf"![\1]({name})", text)
        else:
            kinds = ", ".join(_PICTURES)
            draft.notes.append(
                f"the picture {address[:80]} is left out: it must be a file of the problem ({kinds})"
            )
            text = re.sub(spelt, r"\1", text)
    return text
