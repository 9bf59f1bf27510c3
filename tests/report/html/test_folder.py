import re
import unicodedata

import pytest

from judge.model.errors import UsageError
from judge.report.html.folder import page_names, student_page_names, write_pages


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_page_names_are_safe_and_distinct():
    labels = [
        "a.py",
        "A.PY",
        "a/py",
        "a-py-2",
        "../../x",
        "",
        "..",
        "con",
        "김 민수 (1).py",
        "𠀀" * 300,
        "a\0#?%",
    ]
    names = page_names(labels * 2)
    assert len({name.lower() for name in names}) == len(names)
    assert all(re.fullmatch(r"\w[\w-]*\.html", name) and len(name.encode()) < 255 for name in names)
    assert "con.html" not in names
    assert "김-민수-1-py.html" in names


def test_a_new_report_removes_old_pages_and_nothing_else(tmp_path):
    write_pages(tmp_path, [(f"s/{name}.html", "<p>old") for name in ("stale", "edited", "kept")], ["s"])
    pages = tmp_path / "s"
    (pages / "copy.html").write_bytes((pages / "stale.html").read_bytes())
    (pages / "edited.html").write_text("<p>my remark" + (pages / "edited.html").read_text())
    (pages / "mine.html").write_text("<p>mine")
    write_pages(tmp_path, [("s/kept.html", "<p>new")], ["s"])
    assert listing(tmp_path) == ["s/copy.html", "s/edited.html", "s/kept.html", "s/mine.html"]
    assert (pages / "kept.html").read_text().startswith("<p>new")


def test_a_users_own_index_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("my course")
    with pytest.raises(UsageError, match="not from a report"):
        write_pages(tmp_path, [("index.html", "<p>report")])
    assert (tmp_path / "index.html").read_text() == "my course"


def test_a_file_in_place_of_the_folder_is_a_clear_error(tmp_path):
    (tmp_path / "report").write_text("")
    with pytest.raises(UsageError, match="cannot write the report"):
        write_pages(tmp_path / "report", [("index.html", "<p>report")])


def test_a_students_page_has_their_id_unless_it_could_be_taken_for_anothers():
    plain = ["s01.a", "s01-a", "S02", "학생", "a-b"]
    assert student_page_names([*plain, "a b"])[:-1] == [f"{each}.html" for each in plain]
    alike = [
        "ab",
        "AB",
        "\u0430b",
        "\uff41b",
        "a b",
        "a/b",
        "caf\xe9",
        "cafe\u0301",
        "con",
        "con-2",
        "x" * 60,
        "x" * 61,
    ]
    names = student_page_names(alike)
    assert len({unicodedata.normalize("NFKC", name).casefold() for name in names}) == len(alike)
    assert all("~" in name for name in names[:6])
    assert student_page_names(alike[::-1]) == names[::-1]
