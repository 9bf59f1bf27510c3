"""Blobs by digest, JSON records by key, and folders by key.

Everything is written by atomic rename and checked when read: a damaged entry is a miss.
"""

import hashlib
import json
import re
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, get_type_hints

from judge.files.atomic import write_atomic
from judge.model.codec import from_data, to_json
from judge.model.config import Config
from judge.model.errors import JudgeFaultError, Location
from judge.model.limits import MIB
from judge.store.holds import Hold, Holds
from judge.store.keys import code_digest, digest_of, is_literal, key_of, literal
from judge.store.upkeep import Lease, cache_root, cap_bytes, remove_entry

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_BLOB_DIGEST = re.compile(r'"([0-9a-f]{64})"')
_BLOCK_BYTES = 4096  # what a file takes on disk beyond its size, at most
_MAX_CHECKED_ENTRIES = 8192


class Store:
    def __init__(self, config: Config) -> None:
        self.root = cache_root(config).resolve()
        self.holds = Holds()
        # What has been checked, so that it is not read again.
        self._sound_blobs: set[str] = set()
        self._sound_folders: dict[str, tuple[Path, Any]] = {}
        with self.writing():
            self._lease = Lease(self.root, cap_bytes(config))

    def close(self) -> None:
        self._lease.release()

    def hold(self, names: Iterable[str], hidden: Iterable[Path] = ()) -> Hold:
        """Keeps the entries with these digests or keys."""
        return self.holds.add(Hold(frozenset(names), hidden=[path.resolve() for path in hidden]))

    def hold_recent(self, seconds_back: float = 0) -> Hold:
        """Keeps every entry that is written or read from now on."""
        return self.holds.add(Hold(since=time.monotonic() - seconds_back))

    def note_use(self, digests: Iterable[str]) -> None:
        for digest in digests:
            if not is_literal(digest):
                self.holds.note_use(digest)

    def trim(self) -> None:
        """Brings the cache under its cap, as far as the holds allow. It costs little while it is under."""
        self.holds.forget_old_uses()
        if len(self._sound_blobs) + len(self._sound_folders) > _MAX_CHECKED_ENTRIES:
            self._sound_blobs, self._sound_folders = set(), {}
        self._lease.trim(self.holds.last_used, self._evict)

    def _evict(self, entry: Path) -> bool:
        def remove() -> None:
            self._sound_blobs.discard(entry.name)
            self._sound_folders.pop(entry.name, None)
            remove_entry(entry)

        return self.holds.remove_unless_held(entry.name, remove)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Turns a failed write into the judge's fault."""
        try:
            yield
        except OSError as cause:
            raise JudgeFaultError(
                f"cannot write to the cache: {cause.strerror or cause}",
                Location(str(self.root)),
                "Free some space, run `judge cache clear`, or point JUDGE_CACHE at another folder.",
            ) from None

    def _path(self, kind: str, name: str) -> Path:
        self.holds.note_use(name)
        return Path(f"{self.root}/{kind}/{name[:2]}/{name}")

    def _write(self, path: Path, data: bytes) -> None:
        with self.writing():
            if path.is_dir():
                shutil.rmtree(path)
            write_atomic(path, data)
        self._lease.count_written(len(data) + _BLOCK_BYTES)

    def put(self, data: bytes) -> str:
        digest = digest_of(data)
        if not is_literal(digest) and _read(path := self._path("blobs", digest)) != data:
            self._write(path, data)
        return digest

    def save_for_user(self, name: str, data: bytes) -> Path:
        """Writes a file for a message to name. It is trimmed like any other entry."""
        path = self._path("blobs", f"{hashlib.sha256(data).hexdigest()[:8]}-{Path(name).name}")
        self._write(path, data)
        return path

    def find(self, digest: str) -> bytes | None:
        if (data := literal(digest)) is not None:
            return data
        data = _read(self._path("blobs", digest))
        return data if data is not None and digest_of(data) == digest else None

    def has(self, digest: str) -> bool:
        if is_literal(digest):
            return True
        self.holds.note_use(digest)
        if digest in self._sound_blobs:
            return True
        if self.find(digest) is None:
            return False
        self._sound_blobs.add(digest)
        return True

    def get(self, digest: str) -> bytes:
        if (data := self.find(digest)) is None:
            where = Location(str(self._path("blobs", digest)))
            raise JudgeFaultError("a cache entry was lost or damaged while in use", where, "Run again.")
        return data

    def cached(
        self,
        function: Callable[[*Arguments], T],
        *arguments: *Arguments,
        rerun: bool = False,
        reusable: Callable[[T], bool] = lambda result: True,
        otherwise: Callable[[], T] | None = None,
        describe: Callable[[Any], object] = lambda value: value,
    ) -> T:
        """`function(*arguments)`, or what the same call to the same code returned before.

        The key is the call itself (see `key_of`), so a closure is refused, and a method's object needs a
        `fingerprint`. The result is read back as the function's return annotation says. It is stored, and
        later reused, only while `reusable` holds for it and the blobs that it names are sound.
        On a miss, `otherwise` stands in for the function, and nothing is stored.
        """
        key = key_of(function, arguments, code_digest(), describe=describe)
        if not rerun and (record := self.recall(key)) and all(map(self.has, record["blobs"])):
            known: T = from_data(get_type_hints(function)["return"], record["result"])
            if reusable(known):
                return known
        if otherwise:
            return otherwise()
        result = function(*arguments)
        if reusable(result):
            blobs = list(filter(self.has, _BLOB_DIGEST.findall(to_json(result))))
            self.remember(key, {"result": result, "blobs": blobs})
        return result

    def remember(self, key: str, value: object) -> None:
        self._write(self._path("records", key), _seal(key, value))

    def recall(self, key: str) -> Any:
        """The value as parsed JSON, or None."""
        return _unseal(key, _read(self._path("records", key)))

    def workspace(self) -> Path:
        """A new empty folder, removed when the store closes or, after a crash, by the next judge."""
        with self.writing():
            folder = Path(tempfile.mkdtemp(dir=self._lease.folder))
            folder.chmod(0o755)
        return folder

    def keep_folder(self, key: str, draft: Path, note: object) -> tuple[Path, Any]:
        """Moves a workspace into the store. Returns what `folder` will return."""
        target = self._path("folders", key)
        with self.writing():
            entry = self.workspace()
            files = draft.rename(entry / "files")
            listing = _listing(files)
            (entry / "manifest").write_bytes(_seal(key, [listing, note]))
            self._lease.count_written(
                sum(size + _BLOCK_BYTES for size, _, _ in listing.values()) + _BLOCK_BYTES
            )
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists() and (theirs := self.folder(key)):  # another judge was first
                shutil.rmtree(entry, ignore_errors=True)
                return theirs
            with suppress(OSError):
                shutil.rmtree(target.rename(entry / "damaged"))
            with suppress(OSError):  # after a lost race, the workspace serves for this run
                files = entry.rename(target) / "files"
        return self._sound_folders.setdefault(key, (files, json.loads(to_json(note))))

    def folder(self, key: str) -> tuple[Path, Any] | None:
        """A kept folder and its note."""
        entry = self._path("folders", key)
        if checked := self._sound_folders.get(key):
            return checked
        manifest = _unseal(key, _read(entry / "manifest"))
        try:
            if manifest is None or manifest[0] != _listing(entry / "files"):
                return None
        except OSError:
            return None
        return self._sound_folders.setdefault(key, (entry / "files", manifest[1]))


def _read(path: Path) -> bytes | None:
    try:
        with path.open("rb", buffering=0) as file:
            return file.readall()
    except OSError:
        return None


def _checksum(key: str, body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body, zlib.crc32(key.encode()))


def _seal(key: str, value: object) -> bytes:
    body = to_json(value).encode()
    return _checksum(key, body) + body


def _unseal(key: str, data: bytes | None) -> Any:
    return json.loads(data[8:]) if data and data[:8] == _checksum(key, data[8:]) else None


def _listing(folder: Path) -> dict[str, list[int]]:
    """Each file's size, checksum and executable bit."""
    listing = {}
    for path in folder.rglob("*"):
        if path.is_file() and not path.is_symlink():
            checksum, status = 0, path.stat()
            with path.open("rb") as file:
                while block := file.read(MIB):
                    checksum = zlib.crc32(block, checksum)
            listing[str(path.relative_to(folder))] = [status.st_size, checksum, status.st_mode & 0o100]
    return listing
