"""Folders and zip archives alike, as flat lists of entries that are read on demand."""

from __future__ import annotations

import os
import posixpath
import re
import stat
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING

from judge.files.text import decode, natural_key, read_limited
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.errors import Location, SubmissionError, UsageError
from judge.model.limits import GIB, MIB
from judge.model.program import SourceFile
from judge.model.units import show_bytes

if TYPE_CHECKING:  # most runs open no zip, and start-up counts
    import zipfile

MAX_ENTRIES = 200_000
MAX_SUBMISSION_BYTES = 64 * MIB
MAX_SUBMISSION_FILES = 2000
MAX_ZIP_DEPTH = 3
MAX_ARCHIVE_BYTES = GIB  # of a submission's zips as they are packed, with all that is ignored in them
EXECUTABLE_STARTS = (b"\x7fELF", b"MZ\x90", b"\xca\xfe\xba\xbe", b"\xcf\xfa\xed\xfe")

_JUNK_FOLDERS = frozenset(
    "__macosx __pycache__ node_modules venv cmakefiles cmake-build-debug cmake-build-release".split()
)
_JUNK_FILES = frozenset({"thumbs.db", "desktop.ini"})
_HIDDEN = re.compile(r"(?<![^/])\.[^/]")
_ENVIRONMENT_FOLDERS = ("bin", "scripts", "lib", "lib64", "include", "share", "etc")
_PASSWORD_FLAG, _UTF8_NAME_FLAG = 0x1, 0x800
_MAX_PATH_BYTES = 2048
_LINK_REFUSAL = "is a link"


@dataclass(frozen=True, slots=True)
class Entry:
    name: str  # relative, with forward slashes
    size: int
    read: Callable[[], bytes]
    refusal: str = ""  # why it must not be used: it is a link, points outside, needs a password...
    chunks: Callable[[], Iterable[bytes]] = tuple  # for a file that may be too large to hold


@dataclass(frozen=True, slots=True)
class ZipMember:
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo
    name: str  # decoded and normalised; a folder's ends in a slash
    refusal: str

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.info.external_attr >> 16)

    def chunks(self) -> Iterator[bytes]:
        """Never more than the stated size. Raises SubmissionError."""
        import zipfile

        # zipfile unpacks all the bzip2 or LZMA that it reads, and 4 KiB of bzip2 can hold gigabytes.
        step = {zipfile.ZIP_BZIP2: 128, zipfile.ZIP_LZMA: 4096}.get(self.info.compress_type, MIB)
        try:
            with self.archive.open(self.info) as stream:
                stream.MIN_READ_SIZE = step  # type: ignore[attr-defined]
                yield from iter(partial(stream.read, step), b"")
        except Exception as cause:  # each decompressor has errors of its own, and zipfile wraps none
            reason = str(cause) or "it is damaged"
            raise SubmissionError(f'cannot unpack "{self.name}": {reason}', hint="Zip it again.") from None

    def read(self) -> bytes:
        return b"".join(self.chunks())


def is_junk(name: str) -> bool:
    """What operating systems, git and IDEs leave behind."""
    parts = name.lower().split("/")
    hidden = _HIDDEN.search(name) is not None
    return ".." not in parts and (hidden or parts[-1] in _JUNK_FILES or not _JUNK_FOLDERS.isdisjoint(parts))


def file_entry(path: Path, name: str, follow_links: bool = True) -> Entry:
    try:
        status = path.stat() if follow_links else path.lstat()
    except OSError as cause:
        return Entry(name, 0, bytes, f"cannot be read ({cause.strerror})")
    if not stat.S_ISREG(status.st_mode):
        return Entry(
            name, 0, bytes, _LINK_REFUSAL if stat.S_ISLNK(status.st_mode) else "is not a regular file"
        )
    read = partial(read_limited, path, status.st_size, SubmissionError)
    return Entry(name, status.st_size, read, chunks=partial(_chunks_of, path, status.st_size))


def _chunks_of(path: Path, size: int) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            yield from (file.read(MIB) for _ in range(0, size, MIB))
    except OSError as cause:
        raise SubmissionError(f"cannot read this file: {cause.strerror}", Location(str(path))) from None


def list_folder(
    folder: Path,
    follow_links: bool = False,
    skip: Callable[[str], bool] = is_junk,
    with_folders: bool = False,
    encodings: Encodings = DEFAULT_ENCODINGS,
) -> list[Entry]:
    """Every file that is not junk, in natural order. `with_folders` adds each folder, as `name/`."""
    entries = []
    for parent, folders, files in os.walk(folder):
        base = Path(parent)
        folders[:] = [name for name in folders if not skip(name)]
        if with_folders:
            paths = ((base / name).relative_to(folder) for name in folders)
            entries += [Entry(f"{_name_of(path, encodings)}/", 0, bytes) for path in paths]
        for name in files + [name for name in folders if (base / name).is_symlink()]:
            if not skip(name):
                relative = _name_of((base / name).relative_to(folder), encodings)
                entries.append(file_entry(base / name, relative, follow_links))
        if len(entries) > MAX_ENTRIES:
            raise SubmissionError(f"the folder holds more than {MAX_ENTRIES:,} files", Location(str(folder)))
    return sorted(entries, key=lambda entry: natural_key(entry.name))


def list_zip(
    source: Path | IO[bytes], label: str, everything: bool = False, encodings: Encodings = DEFAULT_ENCODINGS
) -> list[Entry]:
    """Every file that is not junk, in natural order; `everything` adds junk and folders.

    Nothing is unpacked until it is read.
    """
    entries = []
    for member in zip_members(source, label, encodings):
        if everything or not (member.name.endswith("/") or is_junk(member.name)):
            refusal = member.refusal or (_LINK_REFUSAL if member.is_link else "")
            entries.append(Entry(member.name, member.info.file_size, member.read, refusal, member.chunks))
    return sorted(entries, key=lambda entry: natural_key(entry.name))


def zip_members(file: Path | IO[bytes], label: str, encodings: Encodings) -> list[ZipMember]:
    """Each name once. Raises SubmissionError if the archive cannot be opened at all."""
    import zipfile

    try:
        with zipfile.ZipFile(file) as archive:  # names that are not marked as UTF-8 come as CP437
            unmarked = [info.filename for info in archive.infolist() if not info.flag_bits & _UTF8_NAME_FLAG]
        _, encoding = decode("\n".join(unmarked).encode("cp437"), encodings)
        archive = zipfile.ZipFile(file, metadata_encoding=encoding)
    except Exception as cause:  # damage also surfaces as ValueError, struct.error, OverflowError...
        raise SubmissionError(f"cannot open this zip archive: {cause}", Location(label)) from None
    if len(archive.infolist()) > MAX_ENTRIES:
        raise SubmissionError(f"the archive holds more than {MAX_ENTRIES:,} files", Location(label))
    members: dict[str, ZipMember] = {}
    for info in archive.infolist():
        name = unicodedata.normalize("NFC", info.filename).replace("\\", "/")
        name = re.sub(r"(?<![^/])\./|(?<=/)/", "", name)  # "./" and "//"
        refusal = _refusal(name, info)
        if name in members:
            differs = members[name].info.CRC != info.CRC
            refusal = members[name].refusal or (
                "is there twice, with different contents" if differs else refusal
            )
        if name:
            members[name] = ZipMember(archive, info, name, refusal)
    return list(members.values())


def _name_of(path: Path, encodings: Encodings) -> str:
    """Composed, since macOS stores Korean names decomposed."""
    return unicodedata.normalize("NFC", decode(os.fsencode(path), encodings)[0])


def _refusal(name: str, info: zipfile.ZipInfo) -> str:
    parts = name.split("/")
    if name.startswith("/") or ".." in parts or re.match(r"[A-Za-z]:/", name):
        return "points outside the archive"
    if parts[-1] == "." or "\0" in name or len(name.encode()) > _MAX_PATH_BYTES:
        return "has a name that no file can have"
    return "needs a password" if info.flag_bits & _PASSWORD_FLAG else ""


def extract(members: Mapping[str, ZipMember], root: Path) -> None:
    """Writes each member under its key, so that nothing lands or points outside `root`, a real path.

    Raises SubmissionError, or OSError.
    """
    # Every folder comes before any link, so that nothing is ever written through one.
    for name in members:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
    links = {}
    for name, member in members.items():
        if member.refusal:
            raise SubmissionError(f'"{member.name}" {member.refusal}')
        if member.is_link and member.info.file_size <= _MAX_PATH_BYTES:
            links[name] = os.fsdecode(member.read().partition(b"\0")[0])
            (root / name).symlink_to(links[name])
        else:
            with (root / name).open("xb") as file:
                file.writelines(member.chunks())
    for name, target in links.items():
        # The text is checked as well as the real place, because the folder may be renamed.
        spelt = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
        real = Path(os.path.realpath(root / name))
        if spelt.startswith(("/", "../")) or not real.is_relative_to(root):
            raise SubmissionError(f'the link "{name}" points outside the package')
        if real.is_symlink():
            raise SubmissionError(f'the link "{name}" leads round in a circle')


def _without_environments(entries: list[Entry]) -> list[Entry]:
    """A Python virtual environment has any name, may be the project's own folder, and is full of programs."""
    names = [entry.name.lower() for entry in entries]
    roots = [name.removesuffix("pyvenv.cfg") for name in names if name.rpartition("/")[2] == "pyvenv.cfg"]
    folders = tuple(f"{root}{folder}/" for root in roots[:100] for folder in _ENVIRONMENT_FOLDERS)
    return [entry for entry, name in zip(entries, names, strict=True) if not f"{name}/".startswith(folders)]


def gather(entries: Iterable[Entry], encodings: Encodings = DEFAULT_ENCODINGS) -> list[SourceFile]:
    """Reads one submission's files, unwrapping zips inside it. Raises SubmissionError past the limits."""
    with ExitStack() as open_archives:
        found = _unzipped(list(entries), encodings, open_archives)
        if sum(entry.size for entry in found) > MAX_SUBMISSION_BYTES:
            found = [
                each for each in found if not next(iter(each.chunks()), b"").startswith(EXECUTABLE_STARTS)
            ]
        if sum(entry.size for entry in found) > MAX_SUBMISSION_BYTES:
            raise SubmissionError(f"the files unpack to more than {show_bytes(MAX_SUBMISSION_BYTES)}")
        return [SourceFile(entry.name, entry.read()) for entry in found]


def _unzipped(entries: list[Entry], encodings: Encodings, open_archives: ExitStack) -> list[Entry]:
    """Puts each zip's members in its place. What is ignored is never unpacked, and does not count."""
    found = []
    pending = [(entry, 0) for entry in _without_environments(entries)]
    archive_bytes = 0
    for count, (entry, depth) in enumerate(pending, 1):
        if entry.refusal:
            raise SubmissionError(f'"{entry.name}" {entry.refusal}')
        if count > MAX_SUBMISSION_FILES:
            raise SubmissionError(f"there are more than {MAX_SUBMISSION_FILES:,} files")
        if not entry.name.lower().endswith(".zip"):
            found.append(entry)
            continue
        if depth == MAX_ZIP_DEPTH:
            raise SubmissionError(f"zip archives are nested more than {MAX_ZIP_DEPTH} deep")
        if (archive_bytes := archive_bytes + entry.size) > MAX_ARCHIVE_BYTES:
            raise SubmissionError(f"the zip archives are larger than {show_bytes(MAX_ARCHIVE_BYTES)}")
        archive = open_archives.enter_context(tempfile.SpooledTemporaryFile(MIB))  # noqa: SIM115
        for chunk in entry.chunks():
            archive.write(chunk)
        folder = PurePosixPath(entry.name).with_suffix("")
        inner = _without_environments(list_zip(archive, entry.name, encodings=encodings))
        pending += [(replace(member, name=f"{folder}/{member.name}"), depth + 1) for member in inner]
    return found


def read_files(path: Path, encodings: Encodings, follow_links: bool = False) -> list[SourceFile]:
    """The files of one program, given as a file, a folder or a zip."""
    if not path.exists():
        raise UsageError("no such file or folder", Location(str(path)))
    if path.is_dir():
        return gather(list_folder(path, follow_links, encodings=encodings), encodings)
    return gather([file_entry(path, _name_of(Path(path.name), encodings))], encodings)
