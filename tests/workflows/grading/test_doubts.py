"""A zero that may be the judge's doing needs attention. An ordinary zero does not."""

import io
import json
import tarfile

import pytest
from support import SUM_C, SUM_PY, write_files
from support.exercises import TOP_K, TOP_K_UNSORTED, top_k_problem
from support.graded_classes import adding_problem, graded

WRONG_PY = "a, b = map(int, input().split())\nprint(a - b)\n"
GENERATOR = "import random\nprint(random.randint(4, 9), 1)\n"
TESTER = "import subprocess, sys\nsubprocess.run(['./main'], stdin=sys.stdin)\n"
USES_ADD = "from util import add\nprint(add(*map(int, input().split())))\n"
ADD = "def add(a, b): return a + b\n"
READS_C = '#include <stdio.h>\nint main(void) { return fgetc(fopen("words.txt", "r")) + getchar(); }'
READS_JAVA = """class A { public static void main(String[] a) throws Exception {
    new java.io.FileReader("w.txt"); System.in.read(); } }"""


def notebook(code):
    cells = [{"cell_type": "markdown", "source": "Hello"}, {"cell_type": "code", "source": ["%time\n", code]}]
    return json.dumps({"cells": cells})


def tar(code):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("./hw/hw.py")
        member.size = len(code)
        archive.addfile(member, io.BytesIO(code.encode()))
    return packed.getvalue()


# What the reason must say.
ATTENTION = {
    "rar": ("hw.rar", {"run.py": WRONG_PY, "hw.rar": b"Rar!\x1a\7\0"}),
    "tar": ("hw.tar.gz", {"gen.py": GENERATOR, "hw.tar.gz": b"\x1f\x8b\0"}),
    "notebook": ("main.ipynb", {"x.py": GENERATOR, "main.ipynb": "{}"}),
    "other-notebook": ("hw.ipynb", {"hw.py": WRONG_PY, "hw.ipynb": notebook(SUM_PY)}),
    "other-tar": ("hw.tgz", {"hw.py": WRONG_PY, "hw.tgz": tar(SUM_PY)}),
    "text": ("main.txt", {"make.py": GENERATOR, "main.txt": SUM_PY}),
    "haskell": ("main.hs", {"go.py": TESTER, "main.hs": "main = interact id"}),
    "no-extension": ("from hw", {"check.py": WRONG_PY, "hw": SUM_PY}),
    "empty": ("main.py", {"x.py": "import main\nprint(main.add(1, 2))", "main.py": "\n"}),
    "lone-test": ("runs other code", {"test_main.py": "import main\nprint(main.solve(input()))"}),
    "lone-c-test": ("reads no input", {"test.c": "int add(int, int); int main(void) { return add(1, 1); }"}),
    "own-input": ('find "input.txt"', {"a.py": "print(open('input.txt').read())", "input.txt": "1 2"}),
    "caught-error": (
        "Words.txt was sent",
        {"a.py": "input()\ntry: open('words.txt')\nexcept OSError as e: print(e)", "Words.txt": "a"},
    ),
    "windows-path": ("w.csv was sent", {"a.py": f"open(r'C:\\me\\w.csv')\n{SUM_PY}", "w.csv": "a"}),
    "computed-name": ("t1.bin was sent", {"a.py": f"open('t%d.bin' % 1)\n{SUM_PY}", "t1.bin": b"\0"}),
    "module-case": ("Util.py was sent", {"a.py": USES_ADD, "Util.py": ADD}),
    "search-path": (
        "lib/util.py was sent",
        {"src/a.py": f"import sys\nsys.path.append('../lib')\n{USES_ADD}", "lib/util.py": ADD},
    ),
    "hidden-file": ("hidden files", {"a.py": f"open('.settings')\n{SUM_PY}", ".settings": "a"}),
    "c-case": ("Words.txt was sent", {"a.c": READS_C, "Words.txt": "a"}),
    "java-case": ("W.txt was sent", {"A.java": READS_JAVA, "W.txt": "a"}),
    "node-module": ("Util.js was sent", {"main.js": "require('./util');", "Util.js": "exports.a = 1;"}),
    "node-file": (
        "W.txt was sent",
        {"a.js": "require('fs').readFileSync('w.txt' || 0); // stdin", "W.txt": "a"},
    ),
}
GRADED = {
    "right-beside-archive": ("100", {"test.py": SUM_PY, "old.rar": b"Rar!\0"}),
    "same-notebook": ("0", {"hw.py": "# In[1]:\n\n" + WRONG_PY, "hw.ipynb": notebook(WRONG_PY)}),
    "same-tar": ("0", {"hw.py": WRONG_PY, "hw.tar.gz": tar(WRONG_PY)}),
    "wrong-with-report": ("0", {"hw.py": WRONG_PY, "report.pdf": "%PDF-1.4", "notes.txt": "hard"}),
    "wrong-named-test": ("0", {"test.py": WRONG_PY, "README.txt": "hello", "hw.iml": "<module/>"}),
    "unfinished": ("0", {"hw.py": "print('todo')", "__init__.py": ""}),
    "file-never-sent": ("0", {"a.py": f"open('words.txt')\n{SUM_PY}", "other.txt": "a"}),
    "package-not-installed": ("0", {"a.py": f"import no_such_package\n{SUM_PY}"}),
    "name-not-in-module": ("0", {"a.py": USES_ADD, "util.py": "def plus(a, b): pass"}),
    "switched-off-input": (
        "0",
        {
            "a.c": '#ifdef LOCAL\nvoid f() { freopen("input.txt", "r", stdin); }\n#endif\n'
            + SUM_C.replace("+", "-"),
            "input.txt": "1 2",
        },
    ),
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("doubts")
    cases = ATTENTION | GRADED
    files = {f"{case}/{name}": text for case, (_, sent) in cases.items() for name, text in sent.items()}
    return graded(adding_problem(folder / "sum"), write_files(folder / "class", files))


@pytest.mark.parametrize("case", ATTENTION)
def test_a_failure_that_may_not_be_the_students_needs_attention(rows, case):
    assert (rows[case]["status"], rows[case]["score"]) == ("attention", ""), rows[case]
    assert ATTENTION[case][0] in rows[case]["note"]


@pytest.mark.parametrize("case", GRADED)
def test_an_ordinary_program_is_graded_whatever_lies_beside_it(rows, case):
    assert (rows[case]["status"], rows[case]["score"]) == ("graded", GRADED[case][0]), rows[case]


def test_a_function_needs_no_input_to_be_an_answer(tmp_path):
    files = {
        "ada/test.py": TOP_K_UNSORTED,
        "bob/test_hw.py": "from hw import top_k\nassert top_k([1], 1) == [1]",
        "cy/hw.py": TOP_K,
        "cy/test_hw.py": "import hw\nassert hw.top_k([1, 2], 2) == list(reversed([1, 2]))",
    }
    problem = top_k_problem(tmp_path / "p", "languages: {python: {forbid: [reversed]}}")
    rows = graded(problem, write_files(tmp_path / "class", files))
    assert [rows[id]["status"] for id in ("ada", "bob", "cy")] == ["graded", "attention", "graded"]
    assert rows["cy"]["score"] == "100"
