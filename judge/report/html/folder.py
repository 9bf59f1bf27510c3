"""A report's folder: safe page names, and replacing an older report without touching other files."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from judge.files.atomic import write_atomic
from judge.model.errors import Location, UsageError

_SEAL = b"\n<!-- gridjudge page "
_DEVICES = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]")  # Windows opens these whatever the suffix
_MAX_NAME_LETTERS = 50  # of up to four bytes each


def page_names(labels: Iterable[str]) -> list[str]:
    """A file name for each label, distinct even where the file system ignores case."""
    names: dict[str, None] = {}
    for label in labels:
        words = re.findall(r"\w+", unicodedata.normalize("NFKC", label.casefold()))
        stem = "-".join(words)[-_MAX_NAME_LETTERS:].strip("-") or "page"
        name, count = f"{stem}.html", 1
        while name in names or (count == 1 and _DEVICES.fullmatch(stem)):
            count += 1
            name = f"{stem}-{count}.html"
        names[name] = None
    return list(names)


def write_pages(folder: Path, pages: Iterable[tuple[str, str]], swept: Iterable[str] = ()) -> None:
    """Writes each (relative name, HTML), then removes an older report's pages from the `swept` subfolders.

    A page ends in a seal over its name and text, so a copy that someone renamed or edited is never removed.
    """
    written = set()
    try:
        for name, html in pages:
            path, body = folder / name, html.encode()
            if path.is_file() and _SEAL not in path.read_bytes():
                message = "this file is not from a report, and the report would replace it"
                raise UsageError(message, Location(str(path)), "Move it, or choose another folder.")
            write_atomic(path, _sealed(name, body))
            written.add(path)
        for subfolder in swept:
            for path in set((folder / subfolder).glob("*.html")) - written:
                data = path.read_bytes() if path.is_file() else b""
                if data == _sealed(f"{subfolder}/{path.name}", data.rpartition(_SEAL)[0]):
                    path.unlink()
    except OSError as cause:
        raise UsageError(f"cannot write the report: {cause.strerror}", Location(str(folder))) from None


def _sealed(name: str, body: bytes) -> bytes:
    digest = hashlib.sha256(name.encode(errors="replace") + body).hexdigest()[:16]
    return body + _SEAL + digest.encode() + b" -->\n"
