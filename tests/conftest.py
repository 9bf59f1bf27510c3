import os
import shutil

import pytest
from support.configured import Judge

from judge.sandbox.build import built_fork_server, built_launcher


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """One cache for all tests and all xdist workers, and none of the developer's own settings."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("JUDGE_", "GITHUB_"))]:
            patch.delenv(name)
        patch.setenv("JUDGE_CACHE", str(base / "cache"))
        patch.setenv("XDG_CONFIG_HOME", str(base / "config"))
        yield base / "cache"


@pytest.fixture(scope="session")
def launcher_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    built_launcher(folder)
    built_fork_server(folder)
    return folder


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def own_cache(empty_cache, launcher_folder):
    """A cache with nothing but the launcher, for tests that count work or damage entries."""
    shutil.copytree(launcher_folder, empty_cache / "store-1/launcher/sandbox")
    return empty_cache


@pytest.fixture
def judge():
    with Judge() as sitting:
        yield sitting
