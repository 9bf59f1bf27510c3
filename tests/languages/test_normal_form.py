import pytest

from judge.languages.normal_form import normal_form
from judge.model.program import SourceFile

PYTHON = "def f(a):\n    best = max(a)\n    a.sort()\n    return best + 1, 'a'\n"
C = 'int twice(int n) { return 2 * abs(n); }\nint main() { int a, b[9]; f(a, true); puts("a"); }'
JAVA = "class A { static int f(int max) { return Math.max(max, 1); } }"


def same(suffix, first, second):
    forms = [normal_form([SourceFile(f"a.{suffix}", text.encode())]) for text in (first, second)]
    return forms[0] == forms[1]


@pytest.mark.parametrize(
    ("suffix", "first", "second"),
    [
        ("py", PYTHON, 'def g(xs):  # mine\n\t"Doc"\n\tm=max( xs )\n\n\txs.sort()\n\treturn (m+1, "a")'),
        ("py", "def f(:  # one", "def  g(:"),
        ("c", C, '/* x */int d(int k){return 2*abs(k);}// y\nint main(){int p,q[9];f(p,true);puts("a");}'),
        ("java", JAVA, "class Main {\nstatic int g(int n) { return Math.max(n, 1); }\n}"),
        ("js", "const f = (a, b) => a + b;", "const add = (x, y) => x + y; // sum"),
    ],
)
def test_names_comments_and_spacing_do_not_count(suffix, first, second):
    assert same(suffix, first, second)


@pytest.mark.parametrize(
    ("suffix", "text", "old", "new"),
    [
        ("py", PYTHON, "max", "min"),
        ("py", PYTHON, "sort", "reverse"),
        ("py", PYTHON, "best + 1", "a + 1"),
        ("py", PYTHON, "'a'", "'b'"),
        ("py", "for a in b:\n  f()\n  g()", "  g()", "g()"),
        ("c", C, "abs", "sqrt"),
        ("c", C, "true", "false"),
        ("c", C, "int a", "long a"),
        ("c", C, '"a"', '"a // b"'),
        ("java", JAVA, "Math.max", "Math.min"),
    ],
)
def test_what_a_program_does_counts(suffix, text, old, new):
    assert not same(suffix, text, text.replace(old, new))
