from pathlib import PurePosixPath

import pytest

from judge.languages.c.driver import defined_twice
from judge.languages.java.driver import stand_in_class
from judge.languages.language import language_named
from judge.languages.source_text import SourceText
from judge.model.config import Config

MAX = "int max(int a, int b) { return a; }"


def source(text, language):
    return SourceText("a", PurePosixPath(f"a.{language}"), text, language_named(language, Config()))


@pytest.mark.parametrize(
    ("calls", "student", "classes"),
    [
        ("Solution.max(Math.max(1, 2), 3)", f"class Hw {{ {MAX} }}", ("Solution", "Hw")),
        ("new Solution().max(1, 2)", f"class Hw {{ {MAX} }} class Node {{}}", ("Solution", "Hw")),
        ("var s = new Pair(); s.max(1, 2)", f"class Hw {{ {MAX} }}", ("Pair", "Hw")),
        ("Solution.max(1, 2)", f"class Solution {{}} class Hw {{ {MAX} }}", None),
        ("Solution.max(1, 2)", f"class A {{ {MAX} }} class B {{ {MAX} }}", None),
        ("Solution.max(Solution.min(1, 2), 3)", f"class Hw {{ {MAX} }}", None),
        ("Given.max(1, 2)", f"class Hw {{ {MAX} }}", None),
    ],
)
def test_a_java_class_of_another_name_stands_in_only_where_that_is_no_guess(calls, student, classes):
    driver = source(f"class Driver {{ void main() {{ {calls}; }} }}", "java")
    assert stand_in_class(driver, [source(student, "java")], {"Given"}) == classes


def test_what_both_files_only_declare_keeps_its_name():
    declared = """using namespace std; struct Node { int value; }; extern int calls; typedef long big;
        int add(int, int); class Tree : public Base { int size() const { return 0; } };"""
    text = declared + "map<int, int> seen; char *names[2] = {0, 0}, last; void show() { int local; }"
    assert defined_twice(source(text, "cpp"), [source(text, "cpp")]) == {"seen", "names", "last", "show"}
