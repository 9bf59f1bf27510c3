"""A marker in a hidden test reaches no student, through any channel that a program controls."""

import json
import re
import zipfile

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from support import write_files
from support.configured import find_assignment
from support.graded_classes import graded

from judge.formats import gradescope
from judge.formats.results import read_results
from judge.judging.visibility import student_view
from judge.model.problem import Suite

# Each program has the test's word in `m`. What it reports takes the form of what the judge looks for.
REPORTS = [
    "%s",
    "%sError: no",
    "TypeError: %s is not a function",
    "AttributeError: module 'solution' has no attribute '%s'",
    "TypeError: %s() takes 0 positional arguments but 1 was given",
    "FileNotFoundError: [Errno 2] No such file or directory: '.%s'",
    ".%s: No such file or directory",
    "Error: ENOENT: no such file or directory, open '.%s'",
    "ModuleNotFoundError: No module named '%s'",
    'Exception in thread "main" %s.IndexOutOfBoundsException',
    "terminate called after throwing an instance of 'std::%s'",
    "a.c:1:1: runtime error: %s",
]
REPORTING = {
    "a.py": "import sys\ndef f(m):\n    print({text} % m, file=sys.stderr)\n    print(m + ':', 'ok')\n    sys.exit({code})",
    "a.js": "function f(m) {{ console.error({text}, m); console.log(m + ': ok'); process.exit({code}); }}",
    "a.c": '#include <stdio.h>\n#include <stdlib.h>\nchar *f(char *m) {{ fprintf(stderr, {text}, m); printf("%s: ok", m); exit({code}); }}',
    "A.java": 'class A {{ static String f(String m) {{ System.err.printf({text}, m); System.out.print(m + ": ok"); System.exit({code}); return m; }} }}',
}
OTHERS = [
    ("a.py", "def f(m): return type(m, (), {})()"),
    ("a.py", "def f(m): return [type(m, (), {})()]"),
    ("a.py", "def f(m): return m"),
    ("a.py", "def f(m): raise type(m + 'Error', (Exception,), {})(m)"),
    ("a.py", "import solution\ndef f(m): return getattr(solution, m)"),
    ("a.py", "def f(m): return open('.' + m)"),
    ("a.py", "def f(m): return __import__(m)"),
    ("a.py", "def f(m): exec(compile('1 / 0', m + '/a.py', 'exec'))"),
    ("a.js", "function f(m) { throw Object.assign(new Error(m), {name: m + 'Error'}); }"),
    ("A.java", "class A { static String f(String m) { throw new IllegalStateException(m); } }"),
]
DRIVERS = {
    "d.py": "import solution\nprint(solution.f(input()))",
    "d.js": "console.log(require('./solution').f(require('fs').readFileSync(0, 'utf8').trim()));",
    "d.c": '#include <stdio.h>\nchar *f(char *);\nint main(void) { char m[99]; scanf("%s", m); puts(f(m)); }',
    "D.java": "class D { public static void main(String[] a) { System.out.println(A.f(new java.util.Scanner(System.in).next())); } }",
}
PROBLEMS = {
    "function": ("function: f", "f('{}')", "'ok'"),
    "driver": ("driver: {python: d.py, javascript: d.js, c: d.c, java: D.java}", "{}", "ok"),
    "checker": ("driver: {python: d.py}\nchecker: check.py", "{}", "ok"),
}
CHECKER = "def check(input, output, answer):\n    return 0.5, input + output"
reporting = st.builds(
    lambda name, text, code: (name, REPORTING[name].format(text=json.dumps(text + "\n"), code=code)),
    st.sampled_from(list(REPORTING)),
    st.sampled_from(REPORTS),
    st.sampled_from([0, 1]),
)


def all_that_students_get(folder):
    """Returns the pages, the entries of feedback.zip, and what Gradescope would show."""
    texts = [path.read_text() for path in (folder / "out/students").iterdir()]
    with zipfile.ZipFile(folder / "out/feedback.zip") as archive:
        texts += [archive.read(name).decode() for name in archive.namelist()]
    suite = Suite(find_assignment(str(folder / "p")).problems[0].problem, ())
    views = (student_view(each, (), False) for each in read_results(folder / "out/results.json").submissions)
    return texts + [json.dumps(gradescope.feedback(view, suite)) for view in views]


@seed(18)
@settings(
    max_examples=2,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(
    st.from_regex(r"Zq[a-z]{6}[0-9]{4}", fullmatch=True),
    st.lists(reporting, min_size=12, max_size=12, unique=True),
)
def test_a_marker_in_a_hidden_test_is_in_nothing_that_a_student_gets(tmp_path_factory, marker, programs):
    sent = {
        f"class/s{n}_{3100 + n}_{9000 + n}_{name}": text for n, (name, text) in enumerate(OTHERS + programs)
    }
    for keys, test, answer in PROBLEMS.values():
        problem = {
            "problem.yaml": keys,
            "check.py": CHECKER,
            "tests/1.in": test.format(marker),
            "tests/1.ans": answer,
        }
        folder = write_files(tmp_path_factory.mktemp("secrecy"), sent)
        graded(write_files(folder / "p", problem | DRIVERS), folder / "class", shrink=True)
        assert marker in (folder / "out/results.json").read_text()
        assert not [text for text in all_that_students_get(folder) if marker in text]


def test_a_hidden_test_cannot_be_spelt_in_time_or_memory(tmp_path):
    files = {"p/problem.yaml": "name: P", "p/tests/1.in": "77\n", "p/tests/1.ans": "ok\n"}
    write_files(tmp_path, files | {"class/s_3101_9001_a.py": "held = b'x' * (int(input()) << 20)"})
    graded(tmp_path / "p", tmp_path / "class")
    assert read_results(tmp_path / "out/results.json").submissions[0].cases[0].peak_bytes > 77 << 20
    assert not any(re.search(r"\d (MiB|ms)\b", text) for text in all_that_students_get(tmp_path))
