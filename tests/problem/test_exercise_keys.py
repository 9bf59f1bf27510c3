import pytest
from support import write

from judge.model.errors import ProblemError
from judge.problem.load import load_problem

INPUT = "\ninput: [{n: 1..5}, {a: {list: 1..n, of: 1..9}}]\n"
FILES = dict.fromkeys(["reference/main.py", "reference/list.h", "driver.py", "tests/1.in"], "x")


def load(folder, yaml):
    return load_problem(write(folder, {"problem.yaml": yaml + INPUT, **FILES}))


@pytest.mark.parametrize(
    ("yaml", "pointed_at", "message", "hint"),
    [
        ("function: f(n, b)", "b)", 'unknown field "b"', "n, a"),
        ("function: f", "f", "no arguments", "f(n, a)."),
        ("function: def f(a):", "def", "a definition", "no def"),
        ("function: f(a: list)", "f(a", "a definition", "types"),
        ("function: f(a", "f(a", "is not a call", "top_k(a, k)"),
        ("function: f(n + 1)", "n +", "cannot be an argument", "a field"),
        ("function: f(x=n, x=a)", "f(x", "twice", "Remove"),
        ("function: {calls: f(a)}", "calls", "unknown key", '"call"'),
        ("function: {call: f(a), arguments: yes}", "yes", "unknown setting", "compare"),
        ("checker: lines\nfunction: f(a)", "lines", "printed text", "Remove the checker"),
        ("driver: {python: driver.py}\nfunction: f(a)", "driver", "does not go with", "Keep one"),
        ("driver: driver.py", "driver.py", "for each language", "{python: driver.py"),
        ("driver: {}", "{}", "for each language", "{python: driver.py"),
        ("driver: {python: drvier.py}", "drvier", "there is no", '"driver.py"'),
        ("driver: {python: [driver.py]}", "[driver", "one source file", '"provide"'),
        ("driver: {python: driver.py}\nlanguages: [c]", "python", "is not allowed", '"languages"'),
        ("provide: ../x.h", "../x", "not inside", "Copy it"),
        ("provide: [driver.py, ./driver.py]", "./driver", "two of these files", "Keep one"),
        ("provide: reference", "reference", "give the answers away", "another folder"),
        ("provide: reference/main.py", "reference", "give the answers away", "another folder"),
        ("provide: tests/1.in", "tests", "give the answers away", "another folder"),
        ("languages: []", "[]", "no language", "[c, python]"),
        ("languages: c, python", "c, python", "brackets", "[c, python]"),
        ("languages: {c: [-Wall]}", "[-Wall", '"flags" or "forbid"', "{flags: [-Wall]"),
        ("languages: {c: {flags: gcc -Wall}}", "gcc", "not a flag", "no compiler"),
        ("languages: {c: {forbid: qsort bsearch}}", "qsort", "not a name", "one by one"),
        ("forbid: [sorted]", "forbid", "belongs to a language", "languages: {c:"),
        ("prompts: ignored", "ignored", "unknown setting", '"ignore"'),
        ("scoring: earn", "earn", "unknown scoring", '"earned"'),
        ("checker: extract", "extract", "needs a pattern", "{extract: "),
        ("checker: {extract: 'a('}", "('", "bad regular expression", "single quotes"),
        ("checker: [lines, exact]", "[lines", "goes with neither", "Keep one"),
    ],
)
def test_a_mistake_gets_its_place_and_a_hint(tmp_path, yaml, pointed_at, message, hint):
    with pytest.raises(ProblemError) as caught:
        load(tmp_path, yaml)
    error = caught.value
    assert error.location.line == 1
    assert yaml[error.location.column - 1 :].startswith(pointed_at)
    assert message in error.message
    assert hint in error.hint


def test_a_header_beside_the_reference_may_be_provided(tmp_path):
    assert [file.name for file in load(tmp_path, "provide: reference/list.h").exercise.provided] == ["list.h"]
