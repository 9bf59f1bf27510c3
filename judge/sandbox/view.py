"""What a program can see, and the mounts or Landlock rules that make it so."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.model.errors import JudgeFaultError
from judge.model.limits import Isolation

SCRATCH = "/scratch"  # inside namespaces
_MOUNTS = "/box"
_SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /nix/store /gnu/store".split()
# PyPy and the JVM size their collectors by these.
_HARDWARE = ["/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"]
# Where container images keep the user's own files.
_PROJECT_HOMES = tuple(filter(Path.is_dir, (Path("/usr/src"), Path("/usr/local/src"))))
_ETC = "ld.so.cache alternatives ssl/openssl.cnf pki/tls/openssl.cnf crypto-policies".split()
_ETC_PREFIXES = ("java", "python", "pypy", "ld-musl")
# No /dev/zero: mapping it gives shared memory that no process is charged for.
_DEVICES = ("/dev/null", "/dev/random", "/dev/urandom")
_LINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
    "/dev/shm": SCRATCH,  # for named semaphores, which Python's pools use
    "/tmp": SCRATCH,  # gives way to a toolchain that lies under /tmp
}


@dataclass(frozen=True, slots=True)
class Mount:
    host: Path
    name: str
    writable: bool = False
    copied: tuple[str, ...] = ()  # its files that every run finds afresh in the working folder
    linked: tuple[str, ...] = ()  # likewise, as links: at `landlock` a copy could not be executed


@dataclass(frozen=True, slots=True)
class View:
    """Where a hidden folder and a visible one nest, the inner one decides."""

    mounts: tuple[Mount, ...] = ()
    toolchain: tuple[Path, ...] = ()  # read-only at their own paths, beside the system folders
    hidden: tuple[Path, ...] = ()
    stream_files: tuple[tuple[str, str], ...] = ()  # links in the working folder, to "stdin" or "stdout"


class ViewEntry(NamedTuple):
    """`struct entry` of native/launcher.h."""

    kind: str  # "r"ead, "w"rite, "d"evice, "h"ide or "l"ink; or for scratch, "c"opy or "s"ymlink
    source: str
    target: str


def mount_paths(view: View, isolation: Isolation) -> dict[str, str]:
    """Where each mount appears to programs."""
    paths = {}
    for mount in view.mounts:
        if mount.name in paths or mount.name in ("", ".", "..") or "/" in mount.name:
            raise JudgeFaultError(f'"{mount.name}" cannot be the name of a mount')
        if not mount.host.exists():
            raise JudgeFaultError(f"cannot mount {mount.host}: it does not exist")
        is_moved = isolation is Isolation.NAMESPACES
        paths[mount.name] = f"{_MOUNTS}/{mount.name}" if is_moved else os.path.realpath(mount.host)
    return paths


def entries(view: View, isolation: Isolation) -> list[ViewEntry]:
    paths = mount_paths(view, isolation)
    in_scratch = [
        ViewEntry(kind, f"{paths[mount.name]}/{name}", name)
        for mount in view.mounts
        for kind, names in (("c", mount.copied), ("s", mount.linked))
        for name in names
    ]
    in_scratch += [ViewEntry("s", f"/dev/{stream}", name) for name, stream in view.stream_files]
    return _visible_entries(view, isolation, paths) + in_scratch


def _visible_entries(view: View, isolation: Isolation, paths: dict[str, str]) -> list[ViewEntry]:
    mounts = [
        ViewEntry("w" if mount.writable else "r", os.path.realpath(mount.host), paths[mount.name])
        for mount in view.mounts
    ]
    if isolation is Isolation.NONE:
        return mounts
    wanted = _system_entries() | _readable(str(path.absolute()) for path in view.toolchain)
    # A class brings hundreds of hidden paths, and few of them lie in a visible folder.
    visible = tuple(f"{entry.source}/" for entry in (*wanted, *mounts))
    hidden = {path for path in _real_paths(view.hidden + _PROJECT_HOMES) if f"{path}/".startswith(visible)}
    shown = [entry for entry in sorted(wanted) if entry.source not in hidden]
    devices = [ViewEntry("d", device, device) for device in _DEVICES]
    if isolation is Isolation.NAMESPACES:
        links = [ViewEntry("l", source, target) for target, source in _LINKS.items()]
        return _mount_plan(shown + mounts, hidden) + devices + links
    rules = [rule for entry in shown + mounts if entry.kind != "l" for rule in _around(entry, hidden)]
    return list(dict.fromkeys(rules)) + devices


@lru_cache(maxsize=4)
def _real_paths(paths: tuple[Path, ...]) -> frozenset[str]:
    return frozenset(map(os.path.realpath, paths))


def _system_entries() -> frozenset[ViewEntry]:
    settings = _ETC + [name for name in _names_in("/etc") if name.startswith(_ETC_PREFIXES)]
    return _readable(_SYSTEM + _HARDWARE + [f"/etc/{name}" for name in settings])


def _readable(paths: Iterable[str]) -> frozenset[ViewEntry]:
    """Each path that exists, at its real place, with a link from the name that it was given by."""
    found = set()
    for path in paths:
        real = os.path.realpath(path)
        if real != "/" and os.access(real, os.F_OK):
            found.add(ViewEntry("r", real, real))
            if real != path:
                found.add(ViewEntry("l", real, os.path.normpath(path)))
    return frozenset(found)


def _names_in(folder: str) -> list[str]:
    try:
        with os.scandir(folder) as listing:
            return [entry.name for entry in listing if not entry.is_symlink()]
    except OSError:
        return []


def _is_under(path: str, folder: str) -> bool:
    return path.startswith(folder + "/")


def _mount_plan(shown: list[ViewEntry], hidden: set[str]) -> list[ViewEntry]:
    """Outer paths first, without those that an outer one already settles."""
    covers = [
        ViewEntry("h", "", entry.target + path.removeprefix(entry.source))
        for entry in shown
        for path in hidden
        if entry.kind != "l" and _is_under(path, entry.source)
    ]
    plan: list[ViewEntry] = []
    for entry in sorted({*shown, *covers}, key=lambda entry: entry.target):
        outer = next((other.kind for other in reversed(plan) if _is_under(entry.target, other.target)), "h")
        if (entry.kind == "h") != (outer == "h"):
            plan.append(entry)
    return plan


def _around(entry: ViewEntry, hidden: set[str]) -> Iterator[ViewEntry]:
    """Landlock can only allow, so a folder with a hidden part is allowed piece by piece."""
    if entry.kind == "w" or not any(_is_under(path, entry.source) for path in hidden):
        yield entry
        return
    for name in _names_in(entry.source):
        if (path := f"{entry.source}/{name}") not in hidden:
            yield from _around(ViewEntry(entry.kind, path, path), hidden)
