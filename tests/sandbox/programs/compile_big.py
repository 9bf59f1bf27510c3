"""Compiles a 1 MiB object file: CACHE LEVEL FOLDER."""

import sys
from pathlib import Path

from judge.model.limits import MIB, Isolation, Limits
from judge.sandbox import Command, Launcher, Mount, View

cache, level, folder = sys.argv[1:]
with Launcher.find(Path(cache), Isolation(level)).open(View((Mount(Path(folder), "out", True),))) as sandbox:
    argv = ("gcc", "-c", "-xc", "-", "-o", f"{sandbox.path('out')}/big.o")
    print(sandbox.run(Command(argv, Limits(60_000, 1024 * MIB, processes=8)), b"char big[1 << 20] = {1};"))
