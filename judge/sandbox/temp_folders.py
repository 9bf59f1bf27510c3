"""Temporary folders that cannot pile up: their owner holds a lock, and a later judge sweeps the unlocked.

Imports nothing of the judge, because the fallback launcher loads it too.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "scratch-"
_GRACE_SECONDS = 60  # covers the moment between making a folder and locking it


def fresh_name(parent: Path) -> Path:
    return parent / f"{_PREFIX}{os.urandom(8).hex()}"


@contextmanager
def claimed_folder(parent: Path) -> Iterator[Path]:
    folder = fresh_name(parent)
    folder.mkdir(parents=True)
    lock = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):
            fcntl.flock(lock, fcntl.LOCK_SH)
        yield folder
    finally:
        remove(folder)
        os.close(lock)


def empty(folder: Path) -> None:
    """Removes what it can, however deep, including folders whose permissions a program took away."""
    with suppress(OSError):
        folder.chmod(0o700)
        pending = list(folder.iterdir())
        for path in pending:
            if path.is_symlink() or not path.is_dir():
                path.unlink()
                continue
            path.chmod(0o700)
            for inner in list(path.iterdir()):  # moved to the top, so that no path grows too long
                if inner.is_dir() and not inner.is_symlink():
                    inner.chmod(0o700)
                pending.append(inner.rename(fresh_name(folder)))
            path.rmdir()


def remove(folder: Path) -> None:
    empty(folder)
    with suppress(OSError):
        folder.rmdir()


def sweep(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_ctime < _GRACE_SECONDS:
                continue
            lock = os.open(folder, os.O_RDONLY)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                remove(folder)
            finally:
                os.close(lock)
