"""Folders and zip archives alike, as flat lists of entries that are read on demand."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from judge.files.text import decode, natural_key, read_limited
from judge.model.errors import Location, SubmissionError, UsageError
from judge.model.limits import MIB
from judge.model.program import SourceFile
from judge.model.units import show_bytes

MAX_ENTRIES = 200_000
MAX_SUBMISSION_BYTES = 64 * MIB
MAX_SUBMISSION_FILES = 2000
MAX_ZIP_DEPTH = 3

_JUNK_FOLDERS = frozenset(
    "__macosx __pycache__ node_modules venv cmakefiles cmake-build-debug cmake-build-release".split()
)
_JUNK_FILES = frozenset({"thumbs.db", "desktop.ini"})
_ENVIRONMENT_FOLDERS = ("bin", "scripts", "lib", "lib64", "include", "share", "etc")
_UTF8_NAME_FLAG = 0x800


@dataclass(frozen=True, slots=True)
class Entry:
    name: str  # relative, with forward slashes
    size: int
    read: Callable[[], bytes]
    refusal: str = ""  # why it must not be used: it is a link, or it points outside


def is_junk(name: str) -> bool:
    """What operating systems, git and IDEs leave behind."""
    parts = name.lower().split("/")
    hidden = any(part.startswith(".") and part not in (".", "..") for part in parts)
    return ".." not in parts and (hidden or parts[-1] in _JUNK_FILES or not _JUNK_FOLDERS.isdisjoint(parts))


def file_entry(path: Path, name: str, follow_links: bool = True) -> Entry:
    try:
        status = path.stat() if follow_links else path.lstat()
    except OSError as cause:
        return Entry(name, 0, bytes, f"cannot be read ({cause.strerror})")
    if not stat.S_ISREG(status.st_mode):
        return Entry(name, 0, bytes, "is a link" if stat.S_ISLNK(status.st_mode) else "is not a regular file")
    return Entry(name, status.st_size, partial(read_limited, path, status.st_size, SubmissionError))


def list_folder(
    folder: Path,
    follow_links: bool = False,
    skip: Callable[[str], bool] = is_junk,
    with_folders: bool = False,
) -> list[Entry]:
    """Every file that is not junk, in natural order. `with_folders` adds each folder, as `name/`."""
    entries = []
    for parent, folders, files in os.walk(folder):
        base = Path(parent)
        folders[:] = [name for name in folders if not skip(name)]
        if with_folders:
            paths = (os.fsencode((base / name).relative_to(folder)) for name in folders)
            entries += [Entry(f"{_decode_name(path)}/", 0, bytes) for path in paths]
        for name in files + [name for name in folders if (base / name).is_symlink()]:
            if not skip(name):
                relative = _decode_name(os.fsencode((base / name).relative_to(folder)))
                entries.append(file_entry(base / name, relative, follow_links))
        if len(entries) > MAX_ENTRIES:
            raise SubmissionError(f"the folder holds more than {MAX_ENTRIES:,} files", Location(str(folder)))
    return sorted(entries, key=lambda entry: natural_key(entry.name))


def list_zip(source: Path | bytes, label: str, everything: bool = False) -> list[Entry]:
    """Every file that is not junk, in natural order; `everything` adds junk and folders.

    Nothing is unpacked until it is read.
    """
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as cause:
        raise SubmissionError(f"cannot open this zip archive: {cause}", Location(label)) from None
    if len(archive.infolist()) > MAX_ENTRIES:
        raise SubmissionError(f"the archive holds more than {MAX_ENTRIES:,} files", Location(label))
    entries = []
    for info in archive.infolist():
        raw = info.filename.encode("utf-8" if info.flag_bits & _UTF8_NAME_FLAG else "cp437", "replace")
        name = re.sub(r"^(\./)+", "", _decode_name(raw).replace("\\", "/"))
        if name and (everything or not (name.endswith("/") or is_junk(name))):
            entries.append(
                Entry(name, info.file_size, partial(_read_member, archive, info), _refusal(name, info))
            )
    return sorted(entries, key=lambda entry: natural_key(entry.name))


def _decode_name(raw: bytes) -> str:
    return unicodedata.normalize("NFC", decode(raw)[0])  # macOS stores Korean names decomposed


def _refusal(name: str, info: zipfile.ZipInfo) -> str:
    if name.startswith("/") or ".." in name.split("/") or re.match(r"[A-Za-z]:/", name):
        return "points outside the archive"
    if stat.S_ISLNK(info.external_attr >> 16):
        return "is a link"
    return "needs a password" if info.flag_bits & 1 else ""


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)  # a size, so that a lying header cannot unpack more
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as cause:
        raise SubmissionError(f'cannot unpack "{info.filename}": {cause}') from None


def _without_environments(entries: list[Entry]) -> list[Entry]:
    """A Python virtual environment has any name, may be the project's own folder, and is full of programs."""
    names = [entry.name.lower() for entry in entries]
    roots = [name.removesuffix("pyvenv.cfg") for name in names if name.rpartition("/")[2] == "pyvenv.cfg"]
    folders = tuple(f"{root}{folder}/" for root in roots[:100] for folder in _ENVIRONMENT_FOLDERS)
    return [entry for entry, name in zip(entries, names, strict=True) if not f"{name}/".startswith(folders)]


def gather(entries: Iterable[Entry]) -> list[SourceFile]:
    """Reads one submission's files, unwrapping zips inside it. Raises SubmissionError past the limits."""
    files: list[SourceFile] = []
    pending = [(entry, 0) for entry in _without_environments(list(entries))]
    total_bytes = 0
    for count, (entry, depth) in enumerate(pending, 1):
        total_bytes += entry.size
        if entry.refusal:
            raise SubmissionError(f'"{entry.name}" {entry.refusal}')
        if total_bytes > MAX_SUBMISSION_BYTES:
            raise SubmissionError(f"the files unpack to more than {show_bytes(MAX_SUBMISSION_BYTES)}")
        if count > MAX_SUBMISSION_FILES:
            raise SubmissionError(f"there are more than {MAX_SUBMISSION_FILES:,} files")
        if not entry.name.lower().endswith(".zip"):
            files.append(SourceFile(entry.name, entry.read()))
        elif depth == MAX_ZIP_DEPTH:
            raise SubmissionError(f"zip archives are nested more than {MAX_ZIP_DEPTH} deep")
        else:
            folder = PurePosixPath(entry.name).with_suffix("")
            inner = _without_environments(list_zip(entry.read(), entry.name))
            pending += [(replace(member, name=f"{folder}/{member.name}"), depth + 1) for member in inner]
    return files


def read_files(path: Path, follow_links: bool = False) -> list[SourceFile]:
    """The files of one program, given as a file, a folder or a zip."""
    if not path.exists():
        raise UsageError("no such file or folder", Location(str(path)))
    if path.is_dir():
        return gather(list_folder(path, follow_links))
    return gather([file_entry(path, _decode_name(os.fsencode(path.name)))])
