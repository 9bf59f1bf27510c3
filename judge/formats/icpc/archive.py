"""Unpacking a zipped package, so that nothing lands or points outside its folder."""

import hashlib
import lzma
import posixpath
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.files.archives import MAX_ENTRIES, is_junk
from judge.model.errors import Location, ProblemError
from judge.model.limits import GIB
from judge.model.units import show_bytes

MAX_UNPACKED_BYTES = 4 * GIB
_MAX_LINK_BYTES = 4096
_MARKS = ("problem.yaml", "domjudge-problem.ini", "data")
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, RuntimeError, ValueError)


def unpack(path: Path, unpack_folder: Path) -> Path:
    """The package's folder. It is named as the folder inside the archive is, or else as the archive."""
    try:
        with path.open("rb") as file:
            home = unpack_folder / hashlib.file_digest(file, "sha256").hexdigest()[:32]
        with zipfile.ZipFile(path) as archive:
            members = _members(archive)
            prefix = _package_prefix(members)
            root = home / (posixpath.basename(prefix.rstrip("/")) or path.stem.lstrip(".") or "package")
            if not root.is_dir():
                inside = {
                    name[len(prefix) :]: info for name, info in members.items() if name.startswith(prefix)
                }
                with appearing(root) as draft:
                    _extract(archive, inside, draft)
    except _DAMAGE as cause:
        raise ProblemError(f"cannot unpack this package: {cause}", Location(str(path))) from None
    return root


@contextmanager
def appearing(folder: Path) -> Iterator[Path]:
    """A draft that becomes `folder` once it is whole. If another judge gets there first, its copy stays."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder.parent) as scratch:
        draft = Path(scratch, "draft").resolve()
        draft.mkdir()
        yield draft
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    infos = archive.infolist()
    if len(infos) > MAX_ENTRIES:
        raise ValueError(f"it holds more than {MAX_ENTRIES:,} files")
    # zipfile never unpacks more than an entry's stated size.
    if sum(info.file_size for info in infos) > MAX_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to more than {show_bytes(MAX_UNPACKED_BYTES)}")
    members = {}
    for info in infos:
        name = info.filename.replace("\\", "/")
        if re.match(r"/|[A-Za-z]:/", name) or ".." in name.split("/"):
            raise ValueError(f'"{name}" points outside the archive')
        if info.flag_bits & 1:
            raise ValueError(f'"{name}" needs a password')
        if not name.endswith("/") and not is_junk(name.removesuffix(".timelimit")):
            members[posixpath.normpath(name)] = info
    return members


def _package_prefix(members: dict[str, zipfile.ZipInfo]) -> str:
    paths = [name.split("/") for name in members]
    for depth in range(3):
        found = {
            "/".join([*parts[:depth], ""]) for parts in paths if parts[depth:] and parts[depth] in _MARKS
        }
        if len(found) > 1:
            raise ValueError(
                f"it holds several packages ({', '.join(sorted(found))}); unpack it and name one"
            )
        if found:
            return found.pop()
    raise ValueError("it holds no problem.yaml and no data folder")


def _extract(archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo], root: Path) -> None:
    links = {name: info for name, info in members.items() if stat.S_ISLNK(info.external_attr >> 16)}
    # Every folder comes before any link, so that nothing is ever written through one.
    for name in members:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
    for name, info in members.items():
        with archive.open(info) as member:
            if name in links:
                (root / name).symlink_to(member.read(_MAX_LINK_BYTES).decode())
            else:
                with (root / name).open("xb") as file:
                    shutil.copyfileobj(member, file)
    for name in links:
        # The text is checked as well as the target, because the folder is about to be renamed.
        spelt = posixpath.normpath(posixpath.join(posixpath.dirname(name), (root / name).readlink()))
        if spelt.startswith(("/", "../")) or not (root / name).resolve().is_relative_to(root):
            raise ValueError(f'the link "{name}" points outside the package')
