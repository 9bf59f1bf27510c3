"""Temporary folders that cannot pile up: their owner holds a lock, and a later judge sweeps the unlocked."""

import fcntl
import os
import shutil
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


def remove(folder: Path) -> None:
    """Removes what it can, including folders whose permissions a program took away."""
    with suppress(OSError, RecursionError):
        folder.chmod(0o700)
        for parent, names, _ in os.walk(folder):
            for path in (Path(parent, name) for name in names):
                if not path.is_symlink():
                    path.chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)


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
