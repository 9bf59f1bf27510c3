import subprocess
import sys

import pytest
from support import ROOT
from support.configured import assemble, load_program

from judge.languages.mutants import all_mutants, mutants_of
from judge.model.program import SourceFile


def program(name, text):
    return assemble(name, [SourceFile(name, text.encode())])


def sources(name, text):
    return {mutant.source.decode() for mutant in mutants_of(program(name, text))}


def subtler_forms(mutant):
    return [mutant, *subtler_forms(mutant.subtler)] if mutant else []


def printed(mutant):
    return subprocess.run([sys.executable, "-S", "-c", mutant.source], capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("print(a < b)", "print(a <= b)"),
        ("print(a and b)", "print(b)"),
        ("print(100)", "print(50)"),
        ("print(g[r][c])", "print(g[c][r])"),
        ("print(range(1, n))", "print(range(1, n - 1))"),
        ("print(abs(a))", "print((a))"),
        ("print(min(a))", "print(max(a))"),
        ("print((a, b, c))", "print((a, c))"),
        ("n, m = s\nprint(n)", "n, m = s\nprint(m)"),
        ("@cache\ndef f(): print()", "\ndef f(): print()"),
        ("print('한글', a < b)", "print('한글', a <= b)"),
    ],
)
def test_python_fault_is_planted(before, after):
    assert after in sources("a.py", before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x = a <= b;", "x = a < b;"),
        ("x = g[r][c];", "x = g[c][r];"),
        ("long long x;", "short x;"),
        ("x = 1LL * a;", "x = 1 * a;"),
        ("x = std::max(a, b);", "x = std::min(a, b);"),
        ("for (; i < n;) f();", "for (; i < (n) - 1;) f();"),
    ],
)
def test_cpp_fault_is_planted(before, after):
    assert f"int main() {{ {after} }}" in sources("a.cpp", f"int main() {{ {before} }}")


def test_comments_and_strings_are_left_alone():
    expected = {f"x = print('3 + 4', {five})  # 1 < 2" for five in (4, 6)}
    assert sources("a.py", "x = print('3 + 4', 5)  # 1 < 2") == expected


def test_what_scanf_fills_is_not_narrowed():
    mutants = mutants_of(program("a.c", 'int main() { int n; int k; scanf("%d", &n); }'))
    assert [mutant.edit.change for mutant in mutants if mutant.edit.kind == "width"] == [
        "`int k` is narrowed to `signed char`"
    ]


@pytest.mark.parametrize("loop", ["while n < 500:", "for _ in range(500):"])
def test_loop_caps_rise_until_they_do_not_bite(loop):
    mutants = mutants_of(program("a.py", f"n = 0\n{loop}\n    n += 1\nprint(n)\n"))
    (cap,) = [mutant for mutant in mutants if mutant.edit.kind == "loop cap"]
    assert [int(printed(rung)) for rung in subtler_forms(cap)] == [10, 100, 500, 500, 500]
    assert (cap.line, cap.code) == (2, loop)


def test_python_integers_wrap_like_machine_integers():
    value = 2**62 + 2**40 + 2**20 + 2**15 + 2**7
    mutants = mutants_of(program("a.py", f"a, b = {value}, 1\nprint(a * b)\n"))
    (width,) = [mutant for mutant in mutants if mutant.edit.kind == "width"]
    expected = [-128, 128 - 2**15, 2**20 + 2**15 + 128, value - 128, value]
    assert [int(printed(rung)) for rung in subtler_forms(width)] == expected


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("problems/*/reference/*.py")), ids=lambda path: path.parts[-3]
)
def test_every_python_mutant_is_valid_python(path):
    mutants = [rung for mutant in mutants_of(load_program(path)) for rung in subtler_forms(mutant)]
    assert len({mutant.source for mutant in mutants}) == len(mutants) > 100
    for mutant in mutants:
        compile(mutant.source, mutant.edit.change, "exec")


def test_a_short_sample_covers_every_program_and_kind():
    programs = [load_program(path) for path in sorted(ROOT.glob("problems/laboratory/reference/*.*"))]
    mutants = all_mutants(programs)
    kinds = {(mutant.path, mutant.edit.kind) for mutant in mutants}
    assert {(mutant.path, mutant.edit.kind) for mutant in mutants[:20]} == kinds
    assert all_mutants(programs) == mutants


def test_a_data_file_is_not_mutated():
    files = [SourceFile("a.py", b"print(open('table.txt').read() * 2)"), SourceFile("table.txt", b"1 + 2")]
    assert {mutant.file.name for mutant in mutants_of(assemble("a", files))} == {"a.py"}
