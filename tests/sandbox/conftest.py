import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from judge.model.limits import Isolation
from judge.sandbox import Launcher, Mount, View

PROGRAMS = Path(__file__).with_name("programs")


@pytest.fixture(scope="session")
def launcher_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("launcher-cache")


@pytest.fixture(scope="session")
def binaries(tmp_path_factory):
    """A folder with each C program of programs/, built outside any sandbox."""
    folder = tmp_path_factory.mktemp("binaries")
    for name in ("ordinary", "misbehave", "refuse"):
        subprocess.run(["gcc", "-w", "-pthread", PROGRAMS / f"{name}.c", "-o", folder / name], check=True)
    return folder


@pytest.fixture(scope="session", params=["namespaces", "landlock", "none", "fallback"])
def launcher(request, launcher_cache):
    if request.param == "fallback":
        return replace(Launcher.find(launcher_cache, Isolation.NONE), executable=None)
    return Launcher.find(launcher_cache, Isolation(request.param))


@pytest.fixture
def sandbox(launcher, binaries):
    with launcher.open(View((Mount(binaries, "bin"),))) as opened:
        yield opened
