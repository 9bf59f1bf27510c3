import pytest
from support import write_files
from support.packages import package_files

from judge.formats.icpc import load_package


@pytest.fixture
def package(tmp_path):
    return lambda *args, **kwargs: write_files(tmp_path / "twice", package_files(*args, **kwargs))


@pytest.fixture
def load(package, tmp_path):
    return lambda *args, **kwargs: load_package(package(*args, **kwargs), tmp_path / "unpacked")
