"""What the sandbox's tests share."""

import os
import select
import traceback
from contextlib import suppress
from pathlib import Path

from judge.model.limits import MIB, Limits
from judge.sandbox import Command

ORDINARY_USER = 54321
USERS = ["root", "user"] if os.geteuid() == 0 else ["user"]
NATIVE = ["namespaces", "landlock", "none"]
COMPILING = Limits(cpu_ms=60_000, memory_bytes=2048 * MIB, processes=32)


def ordinary(sandbox, *arguments, **limits):
    """A command that runs programs/ordinary.c."""
    argv = (f"{sandbox.path('bin')}/ordinary", *map(str, arguments))
    return Command(argv, Limits(**{"cpu_ms": 10_000, "memory_bytes": 256 * MIB} | limits))


def processes_running(executable):
    """The ids of the live processes that run this very file, in whatever namespace."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (folder / "exe").samefile(executable):
                found.append(int(folder.name))
    return found


def reaches_end(descriptor):
    """Whether everyone who could write to this pipe goes, well before the test programs' own 20 s."""
    while select.select([descriptor], [], [], 15)[0]:
        if not os.read(descriptor, 4096):
            return True
    return False


def run_as(user, folder, function):
    """Calls `function`; under root and for "user", in a child that owns `folder` and has no privileges.

    The child is forked, not started anew, because an ordinary user may be unable to read this Python.
    """
    if user == "root" or os.geteuid() != 0:
        function()
        return
    for path in [folder, *folder.rglob("*")]:
        os.chown(path, ORDINARY_USER, ORDINARY_USER)
    failures, report = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.setgroups([])
            os.setgid(ORDINARY_USER)
            os.setuid(ORDINARY_USER)
            function()
            os._exit(0)
        except BaseException:
            os.write(report, traceback.format_exc().encode())
        finally:
            os._exit(1)
    os.close(report)
    with os.fdopen(failures) as text:
        failure = text.read()
    assert os.waitpid(child, 0)[1] == 0, failure
