"""Compiling the C launcher into the cache, once for each version of its source and each kind of machine."""

import hashlib
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from judge.model.errors import JudgeFaultError
from judge.sandbox.temp_folders import claimed_folder

SOURCE_FOLDER = Path(__file__).with_name("native")
_SEAL_BYTES = 32
_COMPILERS = ("cc", "gcc", "clang")


class UnbuildableError(Exception):
    """This machine cannot build the launcher. The text says why."""


@cache
def source_digest() -> str:
    scripts = [SOURCE_FOLDER.with_name(name) for name in ("view.py", "fallback.py", "process_usage.py")]
    sources = [*sorted(SOURCE_FOLDER.rglob("*.[ch]")), *scripts]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources)).hexdigest()


def built_launcher(folder: Path) -> Path:
    """The executable, compiled now if it is missing or damaged."""
    return _built(folder, "launcher", ())


def built_fork_server(folder: Path) -> Path:
    """The library that makes an interpreter a fork server."""
    flags = ("-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-z,now", "-include", "library/fork_server.c")
    return _built(folder, "fork-server", flags)


def _built(folder: Path, name: str, flags: tuple[str, ...]) -> Path:
    if sys.platform != "linux":
        raise UnbuildableError("containment needs Linux")
    # A home folder may be shared by machines whose binaries do not mix.
    libc = os.confstr("CS_GNU_LIBC_VERSION") if "CS_GNU_LIBC_VERSION" in os.confstr_names else "libc"
    path = folder / f"{name}-{source_digest()[:16]}-{os.uname().machine}-{libc}".replace(" ", "")
    if not _is_intact(path):
        try:
            _compile(path, flags)
        except OSError as cause:
            raise JudgeFaultError(
                f"cannot write the launcher to {folder}: {cause.strerror}",
                hint="Free some space, or set JUDGE_CACHE to a folder that you can write.",
            ) from None
    return path


def _is_intact(path: Path) -> bool:
    """The file ends with the digest of the rest, which the loader ignores."""
    try:
        data = path.read_bytes()
        is_executable = path.stat().st_mode & 0o100 != 0
    except OSError:
        return False
    return is_executable and hashlib.sha256(data[:-_SEAL_BYTES]).digest() == data[-_SEAL_BYTES:]


def _compile(path: Path, flags: tuple[str, ...]) -> None:
    compiler = next(filter(None, map(shutil.which, _COMPILERS)), None)
    if compiler is None:
        raise UnbuildableError("there is no C compiler to build the launcher (install gcc)")
    # One unit, unoptimised, compiles several times faster; the launcher's time goes to system calls.
    unit = "".join(f'#include "{source.name}"\n' for source in sorted(SOURCE_FOLDER.glob("*.c")))
    with claimed_folder(path.parent) as workspace:
        draft = workspace / "launcher"
        argv = [compiler, "-std=gnu11", "-pipe", "-s", f"-I{SOURCE_FOLDER}", *flags]
        argv += ["-xc", "-", "-o", str(draft)]
        environment = os.environ | {"TMPDIR": str(workspace), "LC_ALL": "C"}
        try:
            done = subprocess.run(argv, input=unit.encode(), capture_output=True, env=environment)
        except OSError as cause:
            raise UnbuildableError(f"{compiler} does not run: {cause.strerror}") from None
        if done.returncode:
            raise _failure(compiler, done)
        binary = draft.read_bytes()
        draft.write_bytes(binary + hashlib.sha256(binary).digest())
        draft.chmod(0o755)
        draft.replace(path)


def _failure(compiler: str, done: "subprocess.CompletedProcess[bytes]") -> Exception:
    """A passing fault must stop the judge, not make it run programs uncontained."""
    messages = done.stderr.decode(errors="replace")
    lines = messages.splitlines() or [f"exit status {done.returncode}"]
    text = f"{compiler} cannot build the launcher: {next((x for x in lines if 'error' in x), lines[0])}"
    passing = ("No space left", "quota exceeded", "size limit exceeded", "terminated", "Cannot allocate")
    if done.returncode < 0 or any(sign in messages for sign in passing):
        return JudgeFaultError(text, hint="Check the free disk space and memory, then try again.")
    return UnbuildableError(text)
