import pytest
from support import write_files
from support.configured import load_package
from support.packages import package_files


@pytest.fixture
def package(tmp_path):
    return lambda *args, **kwargs: write_files(tmp_path / "twice", package_files(*args, **kwargs))


@pytest.fixture
def load(package, tmp_path):
    return lambda *args, **kwargs: load_package(package(*args, **kwargs), tmp_path / "unpacked")
