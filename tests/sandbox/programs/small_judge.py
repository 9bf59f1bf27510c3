"""A judge to be killed: CACHE LEVEL BINARIES PROCESSES. Its program writes "!" to stdout once it runs."""

import sys
from dataclasses import replace
from pathlib import Path

from judge.model.limits import MIB, Isolation, Limits
from judge.sandbox import Command, Launcher, Mount, View

cache, level, binaries, processes = sys.argv[1:]
launcher = Launcher.find(Path(cache), Isolation(level.replace("fallback", "none")))
if level == "fallback":
    launcher = replace(launcher, executable=None)
with launcher.open(View((Mount(Path(binaries), "bin"),))) as sandbox:
    argv = (f"{sandbox.path('bin')}/ordinary", "announce", str(int(processes) - 1))
    print(sandbox.start(Command(argv, Limits(60_000, 64 * MIB, processes=int(processes))), 0, 1).wait())
