import pytest
from support import write_files

from judge.files.output_folder import LIST_NAME, OutputFolder
from judge.model.errors import UsageError


def write(folder, files, force=False):
    with OutputFolder(folder, force).writing(["s/*"]) as draft:
        for name, text in files.items():
            draft.write(name, text)


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST_NAME)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def test_old_files_go_and_the_users_stay(tmp_path):
    write(tmp_path, dict.fromkeys(["s/stale", "s/edited", "s/kept", "other"], "old"))
    write_files(tmp_path, {"s/edited": "mine", "s/copy": "old"})
    write(tmp_path, {"s/kept": "new"})
    assert contents(tmp_path) == {"s/copy": "old", "s/edited": "mine", "s/kept": "new", "other": "old"}


@pytest.mark.parametrize(
    ("name", "why"), [("b", "has changed since"), ("c", "is not one that the judge wrote")]
)
def test_nothing_is_written_if_one_file_is_the_users(tmp_path, name, why):
    write(tmp_path, {"a": "old", "b": "old"})
    before = contents(write_files(tmp_path, {name: "mine"}))
    with pytest.raises(UsageError, match=why):
        write(tmp_path, dict.fromkeys("abc", "new"))
    assert contents(tmp_path) == before
    write(tmp_path, dict.fromkeys("abc", "new"), force=True)
    assert contents(tmp_path) == dict.fromkeys("abc", "new")


def test_a_file_that_would_not_change_is_not_in_the_way(tmp_path):
    write(write_files(tmp_path, {"a": "same"}), {"a": "same", "b": "new"})
    assert contents(tmp_path) == {"a": "same", "b": "new"}


def test_a_link_is_not_written_through(tmp_path):
    write_files(tmp_path, {"mine": "mine", "out/": ""})
    (tmp_path / "out/a").symlink_to("../mine")
    with pytest.raises(UsageError, match="not one that the judge wrote"):
        write(tmp_path / "out", {"a": "new"})
    assert (tmp_path / "mine").read_text() == "mine"


def test_a_run_that_was_stopped_half_way_can_be_repeated(tmp_path, monkeypatch):
    write(tmp_path, {"a": "old", "b": "old"})
    real = type(tmp_path).replace

    def stopping(path, target):
        if target.name == "b":
            raise KeyboardInterrupt
        return real(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(type(tmp_path), "replace", stopping)
        write(tmp_path, {"a": "new", "b": "new"})
    assert contents(tmp_path) == {"a": "new", "b": "old"}
    write(tmp_path, {"a": "newer", "b": "newer"})
    assert contents(tmp_path) == {"a": "newer", "b": "newer"}


def test_a_file_in_place_of_the_folder_is_a_clear_error(tmp_path):
    with pytest.raises(UsageError, match="this is a file"):
        write(write_files(tmp_path, {"report": ""}) / "report", {"a": "new"})
