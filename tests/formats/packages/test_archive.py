import stat
import zipfile

import pytest
from support.configured import load_package
from support.packages import package_files

from judge.formats.packages import archive, is_package
from judge.model.errors import ProblemError


def zipped(path, files, links=None, prefix="twice/"):
    with zipfile.ZipFile(path, "w") as file:
        for name, target in (links or {}).items():
            info = zipfile.ZipInfo(prefix + name)
            info.external_attr = (stat.S_IFLNK | 0o777) << 16
            file.writestr(info, target)
        for name, text in files.items():
            file.writestr(prefix + name, text)
    return path


@pytest.mark.parametrize(
    ("file_name", "prefix", "name"),
    [("a.kpp", "twice/", "twice"), ("Flat.ZIP", "", "Flat"), ("a.zip", "contest/twice/", "twice")],
)
def test_archive_is_read_with_or_without_a_folder_around_it(tmp_path, file_name, prefix, name):
    files = package_files(files={".timelimit": "3\n", "__MACOSX/._problem.yaml": "x"})
    path = zipped(tmp_path / file_name, files, prefix=prefix)
    assert is_package(path)
    problem = load_package(path, tmp_path / "unpacked")
    assert (problem.name, problem.limits.cpu_ms) == (name, 3000)
    assert [test.input.read_text() for test in problem.tests] == ["2\n", "5\n"]
    assert load_package(path, tmp_path / "unpacked") == problem


def test_changed_archive_is_unpacked_afresh(tmp_path):
    for title in ("Old", "New"):
        path = zipped(tmp_path / "a.zip", package_files(f"name: {title}"))
        assert load_package(path, tmp_path / "unpacked").title == title


def test_links_inside_the_package_are_followed(tmp_path):
    links = {"data/secret/6.in": "../sample/2.in", "data/secret/6.ans": "5.ans", "data/secret/z": "../sample"}
    problem = load_package(zipped(tmp_path / "a.zip", package_files(), links), tmp_path / "unpacked")
    inputs = {test.name: test.input.read_text() for test in problem.tests}
    assert inputs["secret/6"] == inputs["secret/z/2"] == "2\n"


@pytest.mark.parametrize(
    ("files", "links", "message"),
    [
        ({"../../escaped": "x"}, {}, "points outside the archive"),
        ({}, {"data/secret/6.in": "../../../x"}, "points outside the package"),
        ({}, {"data/secret/6.in": "/missing/x"}, "points outside the package"),
        ({}, {"data/up": "..", "far": "data/up/.."}, "points outside the package"),
        ({"out/escaped": "x"}, {"out": "../../.."}, "cannot unpack"),
        ({}, {"a": "b", "b": "a"}, "cannot unpack"),
    ],
)
def test_nothing_lands_or_points_outside(tmp_path, files, links, message):
    path = zipped(tmp_path / "a.zip", package_files(files=files), links)
    with pytest.raises(ProblemError, match=message):
        load_package(path, tmp_path / "unpacked")
    assert [each for each in tmp_path.rglob("*") if not each.is_dir()] == [path]


def test_size_limit_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1024)
    path = zipped(tmp_path / "a.zip", package_files(files={"data/secret/big.in": "1" * 1024}))
    with pytest.raises(ProblemError, match="unpacks to more than 1 KiB"):
        load_package(path, tmp_path / "unpacked")


@pytest.mark.parametrize(
    ("names", "message"),
    [(["a/problem.yaml", "b/problem.yaml"], "several packages"), (["main.py"], "holds no problem.yaml")],
)
def test_archive_must_hold_one_package(tmp_path, names, message):
    with pytest.raises(ProblemError, match=message):
        load_package(zipped(tmp_path / "a.zip", dict.fromkeys(names, ""), prefix=""), tmp_path / "unpacked")


def test_truncated_archive_is_a_clear_error(tmp_path):
    path = zipped(tmp_path / "a.zip", package_files())
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(ProblemError, match=r"a\.zip: cannot unpack"):
        load_package(path, tmp_path / "unpacked")
