"""Finding the package in a zip, and unpacking it once for each content."""

import hashlib
import posixpath
from collections.abc import Collection, Iterable
from pathlib import Path

from judge.files.archives import extract, is_junk, zip_members
from judge.files.atomic import new_folder_atomically
from judge.formats import polygon
from judge.formats.packages.others import refuse_other_format
from judge.model.config import Encodings
from judge.model.errors import Location, ProblemError, SubmissionError
from judge.model.limits import GIB
from judge.model.units import show_bytes

MAX_UNPACKED_BYTES = 4 * GIB
_MARKS = ("problem.yaml", "domjudge-problem.ini", "data", *polygon.DESCRIPTORS)


def unpack(path: Path, unpack_folder: Path, encodings: Encodings) -> Path:
    """The package's folder. It is named as the folder inside the archive is, or else as the archive."""
    try:
        return _unpack(path, unpack_folder, encodings)
    except (SubmissionError, OSError) as cause:
        reason = cause.message if isinstance(cause, SubmissionError) else cause
        raise ProblemError(f"cannot unpack this package: {reason}", Location(str(path))) from None


def _unpack(path: Path, unpack_folder: Path, encodings: Encodings) -> Path:
    with path.open("rb") as file:
        home = unpack_folder / hashlib.file_digest(file, "sha256").hexdigest()[:32]
    members = {}
    for member in zip_members(path, str(path), encodings):
        if member.refusal:
            raise SubmissionError(f'"{member.name}" {member.refusal}')
        if not member.name.endswith("/") and not is_junk(member.name.removesuffix(".timelimit")):
            members[member.name] = member
    if sum(member.info.file_size for member in members.values()) > MAX_UNPACKED_BYTES:
        raise SubmissionError(f"it unpacks to more than {show_bytes(MAX_UNPACKED_BYTES)}")
    _refuse_other_formats(members, path)
    prefix = _package_prefix(members)
    root = home / (posixpath.basename(prefix.rstrip("/")) or path.stem.lstrip(".") or "package")
    if not root.is_dir():
        inside = {
            name.removeprefix(prefix): each for name, each in members.items() if name.startswith(prefix)
        }
        with new_folder_atomically(root) as draft:
            extract(inside, draft)
    return root


def _refuse_other_formats(names: Collection[str], path: Path) -> None:
    """At the top of the archive, or in a folder there."""
    for level in (names, [name.partition("/")[2] for name in names]):
        if any(name.partition("/")[0] in _MARKS for name in level):
            return
        refuse_other_format(level, path)


def _package_prefix(names: Iterable[str]) -> str:
    paths = [name.split("/") for name in names]
    for depth in range(3):
        found = {
            "/".join([*parts[:depth], ""]) for parts in paths if parts[depth:] and parts[depth] in _MARKS
        }
        if len(found) > 1:
            raise SubmissionError(
                f"it holds several packages ({', '.join(sorted(found))}); unpack it and name one"
            )
        if found:
            return found.pop()
    raise SubmissionError("it holds no problem.yaml, no problem.xml and no data folder")
