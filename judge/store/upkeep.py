"""Where the cache is, who is using it, and keeping it under its cap."""

import fcntl
import math
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from judge.model.config import Config
from judge.model.errors import UsageError
from judge.model.limits import GIB
from judge.model.units import parse_bytes

DEFAULT_CAP_BYTES = 4 * GIB
_KINDS = ("blobs", "records", "folders")
_TRIMMED_SHARE = 0.8  # of the cap: trimming goes well under it, so that it is seldom needed
_REPORTED_SHARE = 0.02  # of the cap: an open store looks at the total each time that it has written this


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


def remove_entry(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


class _Entry(NamedTuple):
    used: float  # when, as far as the file system says
    size_bytes: int  # on disk
    path: Path


def _entries(root: Path) -> Iterator[_Entry]:
    for kind in _KINDS:
        for entry in (root / kind).glob("*/*"):
            with suppress(OSError, ValueError):
                files = [path.lstat() for path in (entry, *entry.rglob("*")) if not path.is_dir()]
                used = max(max(status.st_atime, status.st_mtime) for status in files)
                yield _Entry(used, sum(status.st_blocks * 512 for status in files), entry)


def used_bytes(root: Path) -> int:
    return sum(entry.size_bytes for entry in _entries(root))


@contextmanager
def _gate(root: Path) -> Iterator[None]:
    """Lets one judge at a time ask whether it is alone. Asking drops its shared lock for a moment."""
    with (root / "gate").open("ab") as gate:
        with suppress(OSError):  # some network file systems have no locks; nothing is trimmed there
            fcntl.flock(gate, fcntl.LOCK_EX)
        yield


def clear(root: Path) -> None:
    if not root.is_dir():
        return
    with _gate(root), (root / "lock").open("ab") as lock:
        if not _lock_alone(lock.fileno()):
            raise UsageError("another judge is using the cache", hint="Clear it when that one has finished.")
        for path in root.iterdir():
            if path.name not in ("gate", "lock"):
                remove_entry(path)


def _evict_any(entry: Path) -> bool:
    remove_entry(entry)
    return True


class Lease:
    """One process's use of the cache. Entries are removed only by a process that finds itself alone."""

    def __init__(self, root: Path, cap_bytes: int) -> None:
        self._root = root
        self._cap_bytes = cap_bytes
        self._unreported_bytes = 0
        self._retry_at = math.inf  # when to trim again, after a trimming that ended over the cap
        self._counting = threading.Lock()
        self._trimming = threading.Lock()
        root.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds answers and students' code
        self._lock = (root / "lock").open("ab")
        with _gate(root), self._asking_if_alone() as is_alone:
            if is_alone and any((root / "work").glob("*")):
                # A judge was killed: its workspaces remain, and its writes were never counted.
                remove_entry(root / "work")
                remove_entry(root / "size")
        (root / "work").mkdir(exist_ok=True)
        self.folder = Path(tempfile.mkdtemp(dir=root / "work"))
        self.folder.chmod(0o755)

    def count_written(self, size_bytes: int) -> None:
        with self._counting:
            self._unreported_bytes += size_bytes

    def trim(self, last_used: Callable[[str], float], evict: Callable[[Path], bool]) -> None:
        """Offers entries to `evict`, the least recently used first, if the cache is over its cap."""
        is_due = (
            self._unreported_bytes >= _REPORTED_SHARE * self._cap_bytes or time.monotonic() >= self._retry_at
        )
        if is_due and self._trimming.acquire(False):
            try:
                self._report_and_trim(last_used, evict)
            finally:
                self._trimming.release()

    def release(self) -> None:
        remove_entry(self.folder)
        with self._trimming, self._lock:
            self._report_and_trim(lambda name: 0, _evict_any)

    def _report_and_trim(self, last_used: Callable[[str], float], evict: Callable[[Path], bool]) -> None:
        with self._counting:
            written_bytes, self._unreported_bytes = self._unreported_bytes, 0
        began, total = time.monotonic(), 0
        with suppress(OSError), _gate(self._root):
            # A running total saves walking the whole cache after every command.
            tally = self._root / "size"
            try:
                total = int(tally.read_text()) + written_bytes
            except (OSError, ValueError):
                total = self._cap_bytes + 1
            if total > self._cap_bytes:
                with self._asking_if_alone() as is_alone:
                    total = self._evict_oldest(last_used, evict) if is_alone else total
            tally.write_text(str(total))
        # What is held now may be free soon. Looking takes a tenth of the time at most.
        now = time.monotonic()
        self._retry_at = now + 10 * (now - began) if total > self._cap_bytes else math.inf

    def _evict_oldest(self, last_used: Callable[[str], float], evict: Callable[[Path], bool]) -> int:
        """Returns the size that is left."""
        entries = sorted(_entries(self._root), key=lambda entry: (last_used(entry.path.name), entry.used))
        total = sum(entry.size_bytes for entry in entries)
        if total > self._cap_bytes:
            for entry in entries:
                if total > _TRIMMED_SHARE * self._cap_bytes and evict(entry.path):
                    total -= entry.size_bytes
        return total

    @contextmanager
    def _asking_if_alone(self) -> Iterator[bool]:
        try:
            yield _lock_alone(self._lock.fileno())
        finally:
            with suppress(OSError):
                fcntl.flock(self._lock, fcntl.LOCK_SH)
