"""The keys for classes, unit tests, command lines and memory."""

import pytest
from support import write

from judge.model.errors import ProblemError
from judge.problem.load import load_problem

INPUT = "\ninput: [{n: 1..5}]\n"
FILES = {
    "reference/main.py": "x",
    "test_a.py": "def test_it(): pass",
    "more/test_b.py": "def test_it(): pass",
    "ATest.java": "class ATest { @Test void it() {} }",
    "helper.py": "",
    "broken.jar": "<html>",
}
CLASS = "\nclass: A(n)"


@pytest.mark.parametrize(
    ("yaml", "pointed_at", "message", "hint"),
    [
        ("class: A(n)", "class", 'needs "methods"', "push(x)"),
        ("class: A(m)\nmethods: {f(): {}}", "m)", 'unknown field "m"', "n"),
        ("methods: {f(): {}}", "methods", 'needs "class"', "Add"),
        ("calls: 1..9", "calls", 'needs "methods"', "Add"),
        ("methods: [push, pop]" + CLASS, "[push", "expected calls", "push(x): {x:"),
        ("methods: {pop: {}}" + CLASS, "pop", "is not a call", "pop(): {}"),
        ("methods: {put(k, v): {k: 1..9}}" + CLASS, "v)", 'unknown field "v"', "k, n"),
        ("methods: {f(x): 1..9}" + CLASS, "1..9", "fields of its arguments", "{x: -9..9}"),
        ("methods: {f(x): {x: 1..9}, f(): {}}" + CLASS, "f()", "listed twice", "stored test"),
        ("methods: {f(g): {g: {grid: [2, 2], of: 0..1}}}" + CLASS, "{grid", "one line", "a list"),
        ("calls: many\nmethods: {f(): {}}" + CLASS, "", "many", ""),
        ("function: f(n)\nmethods: {f(): {}}" + CLASS, "function", "does not go with", "stored tests"),
        ("raises: [IndexError]", "raises", 'needs "function" or "class"', "remove"),
        ("raises: Index Error\nfunction: f(n)", "Index", "not the name", "one by one"),
        ("prints: yes\nfunction: f(n)", "yes", "unknown setting", "compare"),
        ("unit_tests: [test_a.py]", "[test_a", "public or hidden", "{public:"),
        ("unit_tests: {secret: test_a.py}", "secret", "unknown key", "hidden"),
        ("unit_tests: {public: test_z.py}", "test_z", "there is no", '"test_a.py"'),
        ("unit_tests: {public: helper.py}", "{public", "holds a test", "pytest"),
        (
            "unit_tests: {public: test_a.py, hidden: ATest.java}",
            "{public",
            "Python and Java",
            "each language",
        ),
        ("unit_tests: {public: more, hidden: more/test_b.py}", "more,", "would give", "one by one"),
        ("unit_tests: {public: reference}", "reference", "would give", "one by one"),
        ("provide: more\nunit_tests: {hidden: more/test_b.py}", "more", "give the answers away", "another"),
        ("libraries: [broken.jar]", "broken", "not a jar", "Download"),
        ("libraries: [lib/absent.jar]", "lib/", "there is no", ""),
        ("libraries: [more]", "more", "no jar", "gmp"),
        ("arguments: [m]", "m]", 'unknown field "m"', "n"),
        ("arguments: [n]\nfunction: f(n)", "arguments", "does not go with", "whole program"),
        ("reads: [a.txt]", "[a.txt", "its fields", "{data.txt: [n, a]}"),
        ("reads: {a.txt: [n]}\narguments: [n]", "n]", "already has a place", "once"),
        ("writes: [../a.txt]", "../", "working folder", "report.txt"),
        ("exit: 1", "1", "unknown setting", "compare"),
        ("leaks: true", "true", "unknown setting", "fail"),
        ("sanitize: false\nleaks: fail", "false", "found by the sanitizers", "Remove"),
        ("leaks: fail\nlanguages: [java]", "leaks", "C and C++", "Remove"),
    ],
)
def test_a_mistake_gets_its_place_and_a_hint(tmp_path, yaml, pointed_at, message, hint):
    with pytest.raises(ProblemError) as caught:
        load_problem(write(tmp_path, {"problem.yaml": yaml + INPUT, **FILES}))
    error = caught.value
    assert message in error.message
    assert hint in error.hint
    assert error.location.line == 1
    assert yaml[error.location.column - 1 :].startswith(pointed_at)


def stored_tests(folder, files):
    return load_problem(write(folder, {"problem.yaml": "name: A", "reference/main.py": "x", **files})).tests


def test_a_tests_yaml_gives_arguments_as_text_and_a_note_gives_nothing(tmp_path):
    files = {
        "tests/1.in": "",
        "tests/1.yaml": "args: [007, no, 'a b']\ndescription: |\n  Two\n  lines\nhint: none\n",
        "tests/2.yaml": "args: -n 'a b'",
        "tests/notes.yaml": "- to do",
    }
    first, second = stored_tests(tmp_path, files)
    assert (first.settings.program_args, first.description) == (("007", "no", "a b"), "Two lines")
    assert (second.settings.program_args, second.has_input) == (("-n", "a b"), False)


@pytest.mark.parametrize("key", ["arg", "arguments", "descripton"])
def test_a_misspelt_key_of_a_test_is_refused(tmp_path, key):
    with pytest.raises(ProblemError, match="unknown key"):
        stored_tests(tmp_path, {"tests/1.in": "", "tests/1.yaml": f"{key}: a"})


def test_unit_tests_may_lie_in_tests_but_not_unlisted(tmp_path):
    files = {
        "problem.yaml": "unit_tests: {hidden: tests/test_a.py}",
        "tests/test_a.py": "def test_it(): pass",
    }
    assert stored_tests(tmp_path, files) == ()
    with pytest.raises(ProblemError) as caught:
        stored_tests(tmp_path, files | {"tests/test_b.py": "def test_it(): pass"})
    assert '"unit_tests"' in caught.value.hint
