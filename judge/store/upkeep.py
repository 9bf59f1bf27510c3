"""Where the cache is, who is using it, and keeping it under its cap."""

import fcntl
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from judge.model.config import Config
from judge.model.errors import UsageError
from judge.model.limits import GIB
from judge.model.units import parse_bytes

DEFAULT_CAP_BYTES = 4 * GIB
_KINDS = ("blobs", "records", "folders")


def cache_root(config: Config) -> Path:
    """A subfolder even of $JUDGE_CACHE, so that clearing it can never touch a user's files."""
    if not (base := config.cache):
        import platformdirs

        base = platformdirs.user_cache_dir("gridjudge")
    return Path(base).expanduser() / "store-1"


def cap_bytes(config: Config) -> int:
    try:
        return parse_bytes(config.cache_size or f"{DEFAULT_CAP_BYTES}B")
    except ValueError as cause:
        raise UsageError(f"JUDGE_CACHE_SIZE: {cause}") from None


def _lock_alone(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def _entries(root: Path) -> Iterator[tuple[float, int, Path]]:
    """When each entry was last used, its size on disk, and its path."""
    for kind in _KINDS:
        for entry in (root / kind).glob("*/*"):
            with suppress(OSError, ValueError):
                files = [path.lstat() for path in (entry, *entry.rglob("*")) if not path.is_dir()]
                used = max(max(status.st_atime, status.st_mtime) for status in files)
                yield used, sum(status.st_blocks * 512 for status in files), entry


def used_bytes(root: Path) -> int:
    return sum(size for _, size, _ in _entries(root))


def _trim(root: Path, max_bytes: int) -> int:
    """Drops the least recently used entries, to well under the cap. Returns the size left."""
    entries = sorted(_entries(root))
    total = sum(size for _, size, _ in entries)
    if total > max_bytes:
        for _, size, path in entries:
            if total <= max_bytes * 0.8:
                break
            _remove(path)
            total -= size
    return total


def clear(root: Path) -> None:
    if not root.is_dir():
        return
    with (root / "lock").open("ab") as lock:
        if not _lock_alone(lock.fileno()):
            raise UsageError("another judge is using the cache", hint="Clear it when that one has finished.")
        for path in root.iterdir():
            if path.name != "lock":
                _remove(path)


class Lease:
    """One judge's hold on the cache. Entries are removed only by a judge that finds itself alone."""

    def __init__(self, root: Path, cap_bytes: int) -> None:
        self._root = root
        self._cap_bytes = cap_bytes
        root.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds answers and students' code
        self._lock = (root / "lock").open("ab")
        if _lock_alone(self._lock.fileno()) and any((root / "work").glob("*")):
            # A judge was killed: its workspaces remain, and its writes were never counted.
            _remove(root / "work")
            _remove(root / "size")
        with suppress(OSError):  # some network file systems have no locks; nothing is trimmed there
            fcntl.flock(self._lock, fcntl.LOCK_SH)
        (root / "work").mkdir(exist_ok=True)
        self.folder = Path(tempfile.mkdtemp(dir=root / "work"))
        self.folder.chmod(0o755)

    def release(self, written_bytes: int) -> None:
        _remove(self.folder)
        with self._lock, suppress(OSError):
            # A running total saves walking the whole cache after every command.
            tally = self._root / "size"
            try:
                total = int(tally.read_text()) + written_bytes
            except (OSError, ValueError):
                total = self._cap_bytes + 1
            if total > self._cap_bytes and _lock_alone(self._lock.fileno()):
                total = _trim(self._root, self._cap_bytes)
            tally.write_text(str(total))
