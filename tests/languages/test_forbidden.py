"""Each program's last line is the one in question."""

import pytest
from support import SUM_PY, sum_problem, write_files
from support.graded_classes import graded

from judge.languages.forbidden import forbidden_uses
from judge.languages.language import Language, language_named
from judge.model.config import Config
from judge.model.program import SourceFile

LANGUAGES = {"py": "python", "js": "javascript", "rs": "rust", "rb": "ruby", "cs": "csharp", "kt": "kotlin"}
OWN_SORT = "class A:\n    def sort(self):\n"
STD = "using namespace std;\n"
OWN_MAX = STD + "int max(int a, int b) { return a > b ? a : b; }\n"
JAVA_SORT = "class Bag { void sort() {} }\nclass A { void f() { "

USES = [
    ("py", "list.count", "a = input().split()\na.count(1)"),
    ("rb", "sort", "a = [2, 1]\na.sort!"),
    ("py", "sorted", "a = 1\nprint(f'{sorted(a)}')"),
    ("py", "max", "a = []\na.sort(key=max)"),
    ("py", "sum", "a = []\nsum = sum(a)"),
    ("py", "max", "a = []\nm = max; max = 3"),
    ("py", "max", "max = best([1])\ndef best(a): return max(a)"),
    ("py", "sorted", "a = []\ndef f(a, sorted=sorted): return sorted(a)"),
    ("py", "sorted", "a = []\nsorted(a); sorted = lambda a: a"),
    ("py", "sorted", "def f():\n    def sorted(a): pass\nsorted([])"),
    ("py", "sorted", "class A:\n    def sorted(self): pass\n    def f(self): return sorted([])"),
    ("py", "sorted", "import builtins as b\nb.sorted([])"),
    ("py", "heapq", "a = 1\nfrom heapq import nlargest as top"),
    ("py", "math.gcd", "from math import *\ngcd(1, 2)"),
    ("py", "math.gcd", "import math\nm = math\nm.gcd(1, 2)"),
    ("py", "while", "a = 1\nwhile a: pass"),
    ("py", "list.sort", "a = input().split()\na.sort()"),
    ("py", "list.sort", "a = []\nlist.sort(a)"),
    ("py", "sort", "def f(a):\n    a.sort()"),
    ("py", "sort", OWN_SORT + "        pass\na = input().split()\na.sort()"),
    ("py", "list.sort", OWN_SORT + "        self.items = []; self.items.sort()"),
    ("c", "string.h", "\n#include<string.h>"),
    ("c", "qsort", "\n#define SORT qsort"),
    ("c", "qsort", "void qsort();\nint main() { qsort(0, 0, 0, 0); }"),
    ("c", "qsort", "struct a { int qsort; }; void f() { int qsort; }\nint main() { qsort(0); }"),
    ("c", "goto", "\nint main() { a: goto a; }"),
    ("c", "float", "\nfloat x;"),
    ("cpp", "std::sort", STD + "int main() { sort(a, b); }"),
    ("cpp", "std::sort", "\nint main() { sort(v.begin(), v.end()); }"),
    ("cpp", "std::sort", "\nint main() { std::ranges::sort(a); }"),
    ("cpp", "std::sort", "namespace s = std;\nint main() { s::sort(a, b); }"),
    ("cpp", "std::sort", "\nusing std::sort;"),
    ("cpp", "sort", STD + "void sort() {}\nint main() { sort(a, b); }"),
    ("cpp", "sort", "struct A { void sort() {} };\nint main() { std::list<int> a; a.sort(); }"),
    ("cpp", "max", "\nint main() { int max = std::max<int>(1, 2); }"),
    ("cpp", "vector", "\nint main() { std::vector<int> a; }"),
    ("cpp", "std::vector", STD + "vector<int> a;"),
    ("cpp", "bits/stdc++.h", "\n#include <bits/stdc++.h>"),
    ("java", "Arrays.sort", "import static java.util.Arrays.*;\nclass A { void f() { sort(a); } }"),
    ("java", "Arrays.sort", "class A { void sort() {\njava.util.Arrays.sort(a); } }"),
    ("java", "java.util.ArrayList", "import java.util.*;\nclass A { Object a = new ArrayList<>(); }"),
    ("java", "max", "import static java.lang.Math.*;\nclass A { void f() { int max = max(1, 2); } }"),
    ("java", "Math.max", "\nclass A { void f() { g(Math::max); } }"),
    ("java", "String.split", "\nclass A { void f(String line) { line.split(a); } }"),
    ("java", "sort", JAVA_SORT + "List<Bag> a = g(); a.sort(null); } }"),
    ("js", "sort", "let a = [];\nconsole.log(`${a.sort()}`);"),
    ("js", "sort", "function sort() {}\nconst a = []; a['sort']; a.sort();"),
    ("js", "sort", "\na['sort']();"),
    ("js", "Array.prototype.sort", "const a = [2, 1];\na.sort();"),
    ("js", "Math.max", "const M = Math;\nM.max(1, 2);"),
    ("js", "Math.max", "\nconst { max: larger } = Math;"),
    ("js", "fs", "let a;\nrequire('node:fs');"),
    ("js", "fs.readFileSync", "const f = require('fs');\nf.readFileSync(0);"),
    ("go", "sort.Ints", 'package main\nimport s "sort"\nfunc main() { s.Ints(a) }'),
    ("go", "max", "package main\nfunc main() { max := max(1, 2); print(max) }"),
    ("rs", "sort", "\nfn main() { let mut a = vec![1]; a.sort(); }"),
    ("rs", "cmp::max", "\nuse std::{io, cmp::{min, max as larger}};"),
    ("rs", "max", '\nfn main() { let max = 1; println!("{}", max.max(2)); }'),
    ("rb", "sort", "sort = [2, 1]\nputs sort.sort"),
    ("rb", "max", "a = []\nputs a.map(&:max)"),
    ("cs", "Array.Sort", "using Z = System.Array;\nclass A { void F() { Z.Sort(a); } }"),
    ("cs", "Max", '\nclass A { void F(int[] a) { G($"{a.Max()}"); } }'),
    ("kt", "sorted", "\nfun main() { val sorted = listOf(1).sorted() }"),
    ("kt", "maxOf", "\nfun main() { val maxOf = maxOf(1, 2) }"),
]
NO_USES = [
    ("py", "list.count", "s = input()\ns.count('b')"),
    ("py", "list.pop", "d = {1: 2}\nd.pop(1)"),
    ("py", "max", "import sys\nsys.float_info.max"),
    ("py", "list", "def f(a: list[int]) -> list: pass"),
    ("cpp", "count", STD + "int main() { int n; vector<int> count(n); return count.size(); }"),
    ("cpp", "max", "int a = std::numeric_limits<int>::max();"),
    (
        "cpp",
        "sort",
        "void sort(int* a, int k = 0);\nvoid sort(int* a, int k) {}\nvoid f(int* a) { sort(a); }",
    ),
    ("cpp", "reverse", STD + "Node* reverse(Node* h) { return reverse(h->next); }"),
    ("cpp", "sort", STD + "void sort(vector<int>& v, int a, int b) { sort(v, 0, v.size() - f()); }"),
    ("py", "sorted", '"""sorted(a)"""  # sorted(a)\nis_sorted = 1'),
    ("py", "sum", "def f(a):\n    sum = 0\n    return sum"),
    ("py", "sum", "sum = 0\nfor x in a:\n    sum += x\nprint(sum)"),
    ("py", "max", "for i in a:\n    if i and i > max: pass\n    max = i"),
    ("py", "max", "def f():\n    global max\n    max = 1\nf()\nprint(max)"),
    ("py", "max", "for max in a: print(max)\nprint([max for max in a], f(max=1))"),
    ("py", "max", "def max(a): pass\nmax([])"),
    ("py", "max", "def main(): return max([])\ndef max(a): return max(a[1:])\nmain()"),
    ("py", "max", "class A:\n    def __init__(self): self.max = 1\nprint(a.max)"),
    ("py", "while", "print('while')"),
    ("py", "math.gcd", "a = g()\na.gcd(1)"),
    ("py", "list.sort", "def sort(a): pass\nsort([])"),
    ("py", "sort", OWN_SORT + "        self.sort()\na = A()\na.sort()"),
    ("c", "qsort", '#include <stdio.h> // qsort\n#define A "qsort"\nint my_qsort; /* qsort */'),
    ("c", "abs", "int abs(int);\nint main() { return abs(1); }\nint abs(int a) { return a; }"),
    ("c", "strcpy", "char *strcpy(char *a) { return a; }\nint main() { strcpy(0); }"),
    (
        "c",
        "max",
        "#define max(a, b) a\nstruct s { int max; } v = {.max = 1};\nint f() { return max(v.max, 1); }",
    ),
    ("c", "string.h", "struct s { int h; } string;\nint f() { return string.h; }"),
    ("cpp", "max", STD + 'int main() { int max, *b; scanf("%d", &max); if (*b > max) max = *b; }'),
    ("cpp", "std::max", STD + "int max = 0;\nint f(int &min) { return max; }"),
    (
        "cpp",
        "max",
        OWN_MAX + "int main() { vector<int> a; int b[2], c; return max(max(a[0], b[1] + 1), c); }",
    ),
    ("cpp", "sort", STD + "void sort(int a[], int n) {}\nint main() { int a[2], n; sort(a, n); }"),
    ("cpp", "swap", STD + "template <class T> void swap(T &a, T &b) {}\nint main() { swap(a.x, b.x); }"),
    (
        "cpp",
        "sort",
        "struct A { void sort(); void f(); };\nvoid A::sort() {}\nvoid A::f() { sort(); A a; a.sort(); }",
    ),
    ("cpp", "std::sort", STD + "int main() { items.sort(); }"),
    ("cpp", "stack", "struct stack { int n; };\nstack a;"),
    ("java", "Arrays.sort", 'class A { String a = "Arrays.sort"; void sort() { sort(); list.sort(null); } }'),
    ("java", "max", "class A { int max; int f(int[] a) { for (int max : a) this.max = max; return max; } }"),
    ("java", "sort", JAVA_SORT + "Bag a = g(); a.sort(); new Bag().sort(); var b = new Bag(); b.sort(); } }"),
    ("java", "Stack", "class Stack { Stack() {} }\nclass A { Stack a = new Stack(); }"),
    ("js", "fs", "// require('fs')"),
    ("js", "max", "let max = 0; const r = { max }; const s = { max: 1 };\nconsole.log(max, r.max, s.max);"),
    ("js", "max", "const max = (a) => a[0] || max(a.slice(1));\nmax([]);"),
    ("js", "max", "const { max } = require('./own');\nmax([]);"),
    ("go", "max", "package main\nfunc max(a int) int { return a }\nfunc main() { max(1) }"),
    (
        "go",
        "max",
        "package main\ntype T struct { max int }\nfunc main() { max := T{max: 1}; print(max.max) }",
    ),
    ("rs", "max", 'fn main() { let mut max = 1; if let Some(max) = a { println!("{}", max); } max += 1; }'),
    ("rb", "max", "max = 0\n[1].each { |x| max = x if x > max }\nputs({ max: max })"),
    ("cs", "Max", "class A { int Max(int a) { return Max(a); } }"),
    ("kt", "max", "fun max(a: Int) = a\nfun main() { var max = max(1)\nprintln(max) }"),
]
DOUBTS = [
    ("py", "list.count", "def f(a):\n    return a.count(1)"),
    ("py", "count", "def f(point):\n    return point.count"),
    ("py", "sum", "sum = partial(f, 0)\nsum([1])"),
    ("py", "sorted", "for sorted in [own]:\n    sorted([1])"),
    ("py", "sort", OWN_SORT + "        self.next.sort()"),
    ("py", "sorted", "if a:\n    def sorted(a): pass\nsorted([])"),
    ("py", "sorted", "def sorted(a): pass\ndel sorted\nsorted([])"),
    ("py", "sorted", "def g(): pass\ng()\nsorted = lambda a: a\ndef f(): return sorted([])"),
    ("py", "sort", "a = []\ngetattr(a, 'sort')()"),
    ("py", "heapq", "a = []\n__import__('heapq')"),
    ("c", "qsort", "#ifdef LOCAL\nint f() { qsort(0); }\n#endif"),
    ("cpp", "sort", STD + "void sort(int a, int b) {}\nint main() { int a[2]; sort(a, a + 2); }"),
    ("cpp", "sort", "void sort(int a, int b) {}\nint main() { sort(v.begin(), v.end()); }"),
    ("java", "sort", JAVA_SORT + "g().sort(); } }"),
    ("java", "List.sort", "\nclass A { void f() { g().sort(null); } }"),
    ("js", "sort", "class A { sort() {} }\nfunction f(a) { a.sort(); }"),
]


def uses(suffix, name, text, *others):
    language = language_named(LANGUAGES.get(suffix, suffix), Config())
    files = (SourceFile(f"a.{suffix}", f"{text}\n".encode()), *others)
    return [(use.line, use.is_certain) for use in forbidden_uses(files, language, (name,))]


@pytest.mark.parametrize(("suffix", "name", "text"), USES)
def test_a_use_is_found_on_its_line(suffix, name, text):
    assert uses(suffix, name, text) == [(text.count("\n") + 1, True)]


@pytest.mark.parametrize(("suffix", "name", "text"), NO_USES)
def test_comments_strings_and_the_students_own_names_are_no_use(suffix, name, text):
    assert uses(suffix, name, text) == []


@pytest.mark.parametrize(("suffix", "name", "text"), DOUBTS)
def test_what_the_tree_cannot_tell_is_a_doubt(suffix, name, text):
    assert [is_certain for _, is_certain in uses(suffix, name, text)] == [False]


@pytest.mark.parametrize(
    ("suffix", "text", "other", "its_text"),
    [
        ("py", "from util import max\nimport util\nmax(util.max(1))", "util.py", "def max(a): pass"),
        ("c", "int main() { return max(1); }", "util.c", "int max(int a) { return a; }"),
        ("java", "class A { int a = Util.max(1); }", "Util.java", "class Util { static int max(int a) {} }"),
    ],
)
def test_a_name_from_another_of_the_students_files_is_no_use(suffix, text, other, its_text):
    assert uses(suffix, "max", text, SourceFile(other, its_text.encode())) == []


def test_a_language_without_a_grammar_has_only_doubts():
    files = (SourceFile("a.pl", b"# sort\nprint 1;\nprint sort @a;\n"),)
    (use,) = forbidden_uses(files, Language("perl", "Perl", extensions=(".pl",)), ("sort",))
    assert (use.line, use.is_certain) == (3, False)


def test_a_doubt_needs_attention_only_where_points_are_at_stake(tmp_path):
    doubtful = OWN_SORT + "        pass\ndef f(a):\n    a.sort()\n"
    files = {"ada.py": doubtful + SUM_PY, "bob.py": doubtful + "print(0)", "cy.py": "[].sort()\n" + SUM_PY}
    problem = sum_problem(tmp_path / "sum", "languages: {python: {forbid: [sort]}}")
    rows = graded(problem, write_files(tmp_path / "class", files))
    assert [(row["score"], row["verdict"]) for row in rows.values()] == [("", ""), ("0", "WA"), ("0", "CE")]
    assert 'line 5 of ada.py may use the forbidden "sort"' in rows["ada"]["note"]
    assert "the tests give 100/100" in rows["ada"]["note"]
