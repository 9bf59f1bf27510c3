"""Common mistakes get their line, what happened and what to try. Anything else gets no advice."""

import re

import pytest
import regex
from support import judge_file, sum_problem, write
from support.configured import find_problem, load_program

from judge.judging.suite import prepare
from judge.languages.generic.advice import rules_of
from judge.languages.generic.slips import similar_name, surplus_brace, unclosed_brace
from judge.languages.language import bundled_languages
from judge.workflows.counterexamples import judge_and_shrink

# In each of these the program's own statements start on line 3, and the input is "1 2".
FRAMES = {
    "c": '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b);\n@\nreturn 0;\n}\n',
    "cpp": "#include <vector>\nint main(int a, char **) {\n@\n}\n",
    "py": "a, b = map(int, input().split())\n\n@\n",
    "java": "class Main {\npublic static void main(String[] args) { int a = args.length + 1;\n@\n}\n}\n",
    "js": "const a = 1;\n\n@\n",
    "go": "package main\nfunc main() { a := 1\n@\n}\n",
    "rs": "fn main() {\nlet a = std::env::args().count();\n@\n}\n",
    "rb": "a = 1\n\n@\n",
    "cs": "var words = Console.ReadLine().Split();\nConsole.WriteLine(words[0]);\n@\n",
}


@pytest.fixture
def judged(judge, tmp_path):
    def judged(suffix, statements, yaml="limits: {time: 300ms, memory: 64MiB, languages: {python: {}}}"):
        problem = sum_problem(tmp_path / "sum", yaml, (), **{"samples/1.in": "1 2\n", "samples/1.ans": "3\n"})
        path = tmp_path / f"Main.{suffix}"
        path.write_text(FRAMES[suffix].replace("@", statements))
        (result,) = judge_and_shrink(judge, prepare(judge, find_problem(str(problem))), [load_program(path)])
        return result

    return judged


@pytest.mark.parametrize(
    ("suffix", "statements", "line", "happened", "to_try"),
    [
        ("c", "a = b\nb = 1;", 3, "does not end with `;`", "Add `;`"),
        ("c", 'int n\n\n/* read */\nputs("");', 3, "does not end with `;`", "Add `;`"),
        ("c", "for (a = 0, a < b, a++) {}", 3, "exactly two `;`", "for (i = 0; i < n; i++)"),
        ("c", "int total = 0;\ntotl = 1;", 4, "`totl` is not declared", "Did you mean `total`"),
        ("c", "#define SIZE 9;\nint t[SIZE];", 3, "becomes part of `SIZE`", "Remove the `;`"),
        ("c", "if (a and b) a++;", 3, "C has no `and`", "`&&`"),
        ("c", "for (a = 0; (b = getchar()) > 0) {}", 3, "exactly two `;`", "start, condition and step"),
        ("c", "a = (a + b;", 3, "never closed", "missing `)`"),
        ("c", "if (a % b = 0) a++;", 3, "`=` assigns", "`==`"),
        ("c", "\nprint(a);", 4, "no function called `print`", "`printf`"),
        ("c", 'scanf("%d", a); sscanf("7", "%d", b);', 3, "uses it as the address", "Put `&`"),
        ("c", "int t[10]; t[9 + a] = 1; b = *(volatile int *)0;", 3, "index 10 of an array of 10", "from 0"),
        ("c", "char s[5], *p = s; p[4 + a] = 1; __builtin_abort();", 3, "index 5 of `s`", "from 0"),
        ("c", "return 7;", 3, "`main` returns 7", "Return 0"),
        ("c", "a = getschar();", 3, "no function called `getschar`", "mean `getchar`"),
        ("c", "a = max(a, b);", 3, "C has no function called `max`", "Write it yourself"),
        (
            "c",
            'b = 0; sscanf("4 2", "%d,%d", &a, &b);\nscanf("%d,%d", &a, &b);\nreturn a / b;',
            5,
            "has a `,`",
            "leave",
        ),
        (
            "c",
            "char s[4]; a = 0;\nwhile ((b = getchar()) != EOF || b != '\\n')\ns[a++] = b; puts(s);",
            4,
            "always true",
            "`&&`",
        ),
        ("c", "char s[4]; s[a * 99999999] = getchar(); puts(s);", 3, "far outside", "given a value"),
        ("c", "void f(int *p) { *p = 1; }\nf(a);", 3, "The call of `f`", "`&`"),
        (
            "py",
            "def f(date):\n    for bday in [1]: day == bday\nf(1)",
            4,
            "parameter `date` is never used",
            "one name",
        ),
        ("py", "t = [a]\nt.reverse().pop()", 4, "result of `reverse`", "a line of its own"),
        ("py", "t = [5]\nfor n in t:\n    t[n]", 5, "used as a position", "write only `n`"),
        ("py", "[a].pop([a])", 3, "`pop` takes a position", "`remove`"),
        ("py", "t = [a]\nt[: b / 2]", 4, "ends of a slice", "`//`"),
        ("py", "t = [a]\nt - b", 4, "stores it nowhere", "write `=`"),
        ("py", "t = list(a)", 3, "a number has none", "`[a]`"),
        ("py", "for x in [a] and b > 0: pass", 3, "`True` or `False`", "in an `if`"),
        ("py", "t = list[0]\nt[1]", 3, "name of a type", "your own variable"),
        ("cpp", "std::vector<int> v; return v[a];", 3, "index 1 of a container of 0", "push_back"),
        (
            "py",
            "t = [0] * 10\nprint(t[b], t[9 + a])",
            4,
            "`t[9 + a]` asks for index 10 of a list of 10",
            "from 0",
        ),
        ("py", "print(a // (b - 2))", 3, "divides by zero. Here `a` is 1, `b` is 2", "its own `if`"),
        ("py", "t = [a]\nt = t.sort()\nprint(t[0])", 5, "`t` is None", "`sort` changes its list"),
        (
            "py",
            "def f(t):\n    for i in t: pass\n    return i\nf([])",
            5,
            "not run a single round",
            "nothing to",
        ),
        ("py", "def f(n):\n    b = abs(n)\n    return f(n + 1)\nf(0)", 5, "1,000 calls deep", "base case"),
        ("py", "if a = 1:\n    pass", 3, "`=` assigns", "`==`"),
        ("java", "Scanner in;", 3, "`Scanner` is not imported", "import java.util.Scanner;"),
        ("java", "int[] t = new int[10]; t[9 + a] = 1;", 3, "index 10 of an array of 10", "length - 1"),
        ("js", "a = 2;", 3, "cannot be changed. Here `a` is 1", "`let`"),
        ("js", "let a;", 3, "`a` is declared a second time", "Leave out `let`"),
        ("py", "def f(counter):\n    conter += 1\nf(0)", 4, "before it has a value", "mean `counter`"),
        ("py", "t = ()\nif t != []: t[0]", 4, "does not equal `[]`", "`len(t) == 0`"),
        ("py", "t = [a]\nprint(len(t - 1))", 4, "inside the brackets", "`len(t) - 1`"),
        ("c", "if (a) continue;", 3, "the program has none", "Put a loop around"),
        ("c", 'a = length("ab");', 3, "no function called `length`", "`strlen`"),
        ("cpp", 'char c = 0; return c == "a";', 3, "One character", "single quotes"),
        ("cpp", "int t[2]; return t.size();", 3, "plain array has no `size`", "`vector`"),
        ("java", 'if (args[0].charAt(0) == "a") a++;', 3, "is a `String`", "single quotes"),
        ("java", "a = new java.util.ArrayDeque<Integer>().poll();", 3, "`poll` gives `null`", "isEmpty"),
        ("js", "let b = a\n[a, 2].map(String);", 3, "does not end with `;`", "Add `;`"),
        ("js", "if a > 0 {}", 3, "followed by parentheses", "`if (...)"),
        ("js", "const t = [[0]]; t[a][0] = 1;", 3, "`t[a]` asks for index 1 of an array of 1", "no rows"),
        ("go", "b := a", 3, "`b` is never used", "`_`"),
        ("rs", "a = 2;", 3, "not declared as mutable", "`mut a`"),
        (
            "rb",
            "t = [[7]]; puts t[0][a] + 1",
            3,
            "`t[0][a]` asks for index 1 of an array of 1",
            "index outside an array",
        ),
        ("rb", "if a\nputs a", 4, "still open", "`end`"),
        ("py", "d = {1: 2}\nfor key, value in d: pass", 4, "single number", "in d.items()"),
        ("py", "sum([[a], [b]])", 3, "`sum` adds numbers", "each list first"),
        ("py", "t = [a]\nappend.t(b)", 4, "after the dot", "`t.append(...)`"),
        ("js", "const t = [[0]]; const [x, y] = t[a];", 3, "`t[a]` asks for index 1", "Check what it holds"),
        ("rb", "t = [7]; puts a if t[a].even?", 3, "`t[a]` asks for index 1", "index outside an array"),
        ("c", 'printf("%d",\na)', 4, "does not end with `;`", "Add `;`"),
        (
            "c",
            "char s[4]; a = 0;\nwhile ((s[a] = getchar()) != EOF || s[a] != '\\n') a++;",
            4,
            "always",
            "`&&`",
        ),
        ("py", "a = Flase", 3, "not defined", "mean `False`"),
        ("cs", "Console.WriteLine(words[2]);", 3, "outside its array", "Length - 1"),
    ],
)
def test_a_common_mistake_is_explained_at_its_line(judged, suffix, statements, line, happened, to_try):
    ((found, _), *_) = judged(suffix, statements).heading_findings
    assert found.line == line and found.advice
    assert happened in found.explanation and to_try in found.advice


@pytest.mark.parametrize(
    ("suffix", "statements", "misleading"),
    [
        ("py", "count.get(a)", "get.count"),
        ("py", "print(done)", "`None`"),
        ("c", "char s[4]; a = b = 0;\nwhile (a != EOF || b != '\\n')\ns[a++] = 1; puts(s);", "always true"),
        ("c", 'int d; scanf("%d,%d", &a, &d); b = 0;\nprintf("%d", a / b);', "`d`"),
        ("c", "a = a +\n2 b\n+ 1;", "Add `;`"),
        ("js", "const t = [], u = {}; t[a] = u.x.y;", "asks for index"),
        ("js", "const t = [], u = {}; if ((a < t.length && t[a].z) || u.x.y) {}", "asks for index"),
        ("rb", "t = []; u = nil; t[a] = u + 1", "asks for index"),
        ("rb", "t = []; u = nil; puts t[a].to_i + u", "asks for index"),
    ],
)
def test_what_only_resembles_a_common_mistake_is_not_taken_for_it(judged, suffix, statements, misleading):
    ((found, _), *_) = judged(suffix, statements).heading_findings
    assert misleading not in found.explanation + found.advice


@pytest.mark.parametrize(
    ("suffix", "statements", "line", "what"),
    [
        ("c", "for (;;)\nwhile (b)\nfor (int i = 0; i < 99999; i++) a ^= i;", 4, "this loop"),
        ("py", "def f():\n    for i in range(50): pass\nf()\nwhile b:\n    f()", 6, "this loop"),
        ("py", "t = []\nwhile b: t.append([a] * 9999)", 4, "its memory runs out"),
        ("py", "def f(n):\n    for i in (1, 2):\n        n and f(n - 1)\nf(99)", 5, "recursion of `f`"),
        ("js", "do { } while (a);", 3, "this loop"),
        ("rb", "loop do\n  3.times { a += 1 }\nend", 3, "this loop"),
    ],
)
def test_the_place_where_a_program_spins_is_found(judged, suffix, statements, line, what):
    result = judged(suffix, statements, "limits: {time: 300ms, memory: 64MiB, languages: {others: {}}}")
    ((found, _),) = result.heading_findings
    assert found.line == line and what in found.explanation and result.hints == ()


def test_an_unknown_crash_has_its_line_and_no_advice(judged):
    result = judged("py", "raise ValueError('mine')")
    ((found, _),) = result.heading_findings
    assert (found.line, found.explanation, found.advice, result.hints) == (3, "", "", ())


def test_a_syntax_error_whose_cause_is_unknown_gets_no_advice(judged):
    ((found, _),) = judged("c", "if (a mod b) a++;").heading_findings
    assert (found.line, found.advice) == (3, "")


def test_a_warning_that_can_explain_a_crash_comes_first(judged):
    result = judged("c", 'if (a = b) a++;\nint unset; printf("%d", unset);')
    assert [each.line for each in result.findings] == [4, 3]


def test_a_return_too_many_is_not_called_a_missing_one(judged):
    result = judged("c", "}\nvoid nothing(void) {")
    assert "-Wreturn" in result.compiler_output and not any(
        "without a return" in each for each in result.hints
    )


def test_only_the_first_error_gets_advice(judged):
    errors = [each for each in judged("c", "int n m;\nn = m;").findings if each.kind == "error"]
    assert len(errors) > 1 and not any(each.advice for each in errors[1:])


def test_looking_at_values_runs_none_of_the_programs_code(judged):
    statements = (
        "class Noisy(list):\n    def __repr__(self): print('ran'); return ''\n"
        "    def __len__(self): print('ran'); return 0\nt = Noisy()\nt[a]"
    )
    seen = judged("py", statements).counterexample
    assert (seen.output, seen.finding.line) == ("", 7)


def test_a_frame_of_a_library_is_not_taken_for_the_programs(judge, tmp_path):
    write(tmp_path, {"decoder.py": "import json\njson.loads(input())"})
    (case,) = judge_file(judge, sum_problem(tmp_path / "sum"), tmp_path / "decoder.py").cases
    assert case.evidence.finding.line == 2


@pytest.mark.parametrize(
    ("name", "similar"),
    [("totl", "total"), ("N", "n"), ("m", ""), ("value2", ""), ("total", ""), ("hello", ""), ("totals", "")],
)
def test_a_name_is_suggested_only_if_it_is_defined_and_close(name, similar):
    assert similar_name(name, 'int n, total, value1; puts("int hallo");') == similar


def test_the_indentation_shows_which_brace_has_no_partner():
    whole = 'int main() {\n  if (a) {\n    puts("{");\n  }\n  b++;\n}\n'
    assert (unclosed_brace(whole), surplus_brace(whole)) == (0, 0)
    assert unclosed_brace(whole.replace("  }\n", "\n")) == 2
    assert surplus_brace(whole.replace("(a) {", "(a)")) == 4
    assert unclosed_brace("f() {\n  for (;;) {\n    if (a) {\n  }\n    b;\n}\n") == 2
    assert unclosed_brace("f() {\n  if (a) {\n    for (;;) {\n      b;\n  } else {\n    c;\n  }\n}\n") == 3


@pytest.mark.parametrize("home", sorted({each.home for each in bundled_languages().values()}))
def test_every_rule_compiles_and_speaks_only_of_what_it_has_matched(home):
    for rule in rules_of(home, "build") + rules_of(home, "crash"):
        known = set()
        for place, pattern in (*rule.patterns, ("source", rule.unless)):
            assert set(re.findall(r"\{([a-z]+)\}", pattern)) <= known, rule
            filled = re.sub(r"\{[a-z]+\}", "x", pattern)
            known |= (regex if place == "source" else re).compile(filled).groupindex.keys()
        known |= {"unclosed", "surplus", "unused", *(["similar"] if "name" in known else [])}
        assert set(re.findall(r"\{([a-z]+)\}", rule.says + rule.advice)) <= known, rule
        assert bool(rule.says) == bool(rule.advice), rule


def test_the_place_where_a_unit_test_spins_is_found_unless_the_test_is_hidden(judge, tmp_path):
    files = {
        "problem.yaml": "limits: {time: 300ms, languages: {others: {}}}\n"
        "unit_tests: {public: [test_1.py], hidden: [test_2.py]}",
        "test_1.py": "import m\ndef test_one(): assert m.f(1) == 1\n",
        "test_2.py": "import m\ndef test_two(): assert m.f(2) == 2\n",
        "reference/m.py": "def f(n): return n\n",
    }
    suite = prepare(judge, find_problem(str(write(tmp_path / "p", files))))
    for endless, wanted in ((1, [("mine.py", 2)]), (2, [])):
        write(tmp_path, {"mine.py": f"def f(n):\n    while n == {endless}:\n        pass\n    return n\n"})
        (result,) = judge_and_shrink(judge, suite, [load_program(tmp_path / "mine.py")])
        assert [(found.file, found.line) for found, _ in result.heading_findings] == wanted
        assert not any("tiny" in hint for hint in result.hints)
