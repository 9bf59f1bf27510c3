"""What a process group uses, for the fallback launcher: from /proc where there is one, else from `ps`.

Imports nothing of the judge, because the fallback launcher loads it.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Process(NamedTuple):
    id: int
    cpu_us: int
    resident_bytes: int


class UsageSample(NamedTuple):
    processes: int
    cpu_us: int
    resident_bytes: int
    waited_us: int


class Meter:
    """Remembers each task's last figures, so that what it used outlives it."""

    def __init__(self, group: int) -> None:
        self._group = group
        self._has_proc = Path("/proc/self/stat").exists()
        self.interval_seconds = 0.01 if self._has_proc else 0.05
        self._cpu_us: dict[int, int] = {}
        self._waited_us: dict[str, int] = {}

    def sample(self) -> UsageSample:
        processes = list((from_proc if self._has_proc else from_ps)(self._group))
        for process in processes:
            self._cpu_us[process.id] = process.cpu_us
            with suppress(OSError, IndexError):
                for thread in Path(f"/proc/{process.id}/task").iterdir():
                    self._waited_us[thread.name] = int((thread / "schedstat").read_bytes().split()[1]) // 1000
        resident_bytes = sum(process.resident_bytes for process in processes)
        return UsageSample(
            len(processes), sum(self._cpu_us.values()), resident_bytes, sum(self._waited_us.values())
        )


def from_proc(group: int) -> Iterator[Process]:
    with os.scandir("/proc") as listing:
        ids = [int(entry.name) for entry in listing if entry.name.isdigit()]
    for process in ids:
        with suppress(OSError, IndexError):
            if os.getpgid(process) == group:
                fields = Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")[2].split()
                cpu_us = (int(fields[11]) + int(fields[12])) * 1_000_000 // os.sysconf("SC_CLK_TCK")
                yield Process(process, cpu_us, int(fields[21]) * os.sysconf("SC_PAGE_SIZE"))


def from_ps(group: int) -> Iterator[Process]:
    with os.popen("LC_ALL=C /bin/ps -A -o pid= -o pgid= -o rss= -o time= </dev/null 2>/dev/null") as table:
        rows = [line.split() for line in table]
    for process, its_group, resident_kib, clock in rows:
        if int(its_group) == group:
            yield Process(int(process), clock_us(clock), int(resident_kib) * 1024)


def clock_us(clock: str) -> int:
    """Reads [[days-]hours:]minutes:seconds[.fraction]."""
    parts = reversed(clock.replace("-", ":").split(":"))
    return round(
        1e6 * sum(float(part) * unit for part, unit in zip(parts, (1, 60, 3600, 86400), strict=False))
    )


def folder_bytes(folder: Path) -> int:
    total = 0
    with suppress(RecursionError):
        for parent, _, names in os.walk(folder):
            for name in names:
                with suppress(OSError):
                    total += Path(parent, name).lstat().st_blocks * 512
    return total
