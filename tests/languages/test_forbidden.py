import pytest

from judge.languages.forbidden import forbidden_uses
from judge.languages.language import language_named
from judge.model.config import Config
from judge.model.program import SourceFile

LANGUAGES = {"py": "python", "js": "javascript"}
OWN_SORT = "class A:\n    def sort(self):\n"


def uses(suffix, name, text):
    language = language_named(LANGUAGES.get(suffix, suffix), Config())
    return forbidden_uses([SourceFile(f"a.{suffix}", text.encode())], language, [name])


@pytest.mark.parametrize(
    ("suffix", "name", "text"),
    [
        ("py", "sorted", "a = 1\nprint(f'{sorted(a)}')"),
        ("py", "max", "a = []\na.sort(key=max)"),
        ("py", "sum", "a = []\nsum = sum(a)"),
        ("py", "heapq", "a = 1\nfrom heapq import nlargest as top"),
        ("py", "math.gcd", "from math import *\ngcd(1, 2)"),
        ("py", "while", "a = 1\nwhile a: pass"),
        ("py", "list.sort", "a = input().split()\na.sort()"),
        ("py", "list.sort", OWN_SORT + "        self.items = []; self.items.sort()"),
        ("c", "string.h", "\n#include<string.h>"),
        ("c", "qsort", "\n#define SORT qsort"),
        ("cpp", "std::sort", "using namespace std;\nint main() { sort(a, b); }"),
        ("java", "Arrays.sort", "import static java.util.Arrays.*;\nclass A { void f() { sort(a); } }"),
        ("java", "java.util.ArrayList", "import java.util.*;\nclass A { Object a = new ArrayList<>(); }"),
        ("js", "sort", "let a = [];\nconsole.log(`${a.sort()}`);"),
        ("js", "fs", "let a;\nrequire('node:fs');"),
    ],
)
def test_a_use_is_found_on_its_line(suffix, name, text):
    last_line = text.count("\n") + 1
    assert uses(suffix, name, text).startswith(f'a.{suffix}:{last_line}: error: "{name}" is forbidden')


@pytest.mark.parametrize(
    ("suffix", "name", "text"),
    [
        ("py", "sorted", "'''sorted(a)'''  # sorted(a)\nis_sorted = 1"),
        ("py", "sum", "def f(a):\n    sum = 0\n    return sum"),
        ("py", "max", "def max(a): pass\nmax([])"),
        ("py", "while", "print('while')"),
        ("py", "list.sort", "def sort(a): pass\nsort([])"),
        ("py", "list.sort", OWN_SORT + "        self.next.sort()"),
        ("c", "qsort", '#include <stdio.h> // qsort\n#define A "qsort"\nint my_qsort; /* qsort */'),
        ("cpp", "std::sort", "using namespace std;\nint main() { items.sort(); }"),
        ("java", "Arrays.sort", 'class A { String a = "Arrays.sort"; void sort() {} }'),
        ("js", "fs", "// require('fs')"),
    ],
)
def test_comments_strings_and_the_students_own_names_are_no_use(suffix, name, text):
    assert uses(suffix, name, text) == ""
