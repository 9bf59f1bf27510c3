import re
import unicodedata

from judge.report.html.folder import page_names, student_page_names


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
