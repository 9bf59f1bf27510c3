"""Runs that cost no attempt, on problems that are not whole programs."""

import html
import io
import zipfile

from support import with_locked_tests, write
from support.sites import Site, eventually

TWICE = "def twice(x):\n    return 2 * x\n"
DOUBLER = "class Doubler:\n    def twice(self, x):\n        return "
COURSE = {
    "twice/problem.yaml": "class: Doubler\nmethods: {twice(x): {x: 1..2}}\ncalls: 1..2\n",
    "twice/reference/main.py": f"{DOUBLER}2 * x\n",
    "tested/problem.yaml": "unit_tests: {public: [test_open.py], hidden: [test_rest.py]}\nprovide: [a.txt]\n",
    "tested/a.txt": "AID = 1\n",
    "tested/starter/picture.bin": b"\0\1",
    "args/problem.yaml": "scoring: share\n",
    "args/reference/main.py": "import sys\nprint(sys.argv[1], input())\n",
    "args/samples/1.in": "x\n",
    "args/samples/1.yaml": "args: [a]\n",
    "fields/problem.yaml": "input: [{k: 1..2}, {n: 1..2}]\narguments: [k]\n",
    "fields/reference/main.py": "import sys\nprint(sys.argv[1], input())\n",
    "fields/samples/1.in": "2\n",
    "fields/samples/1.yaml": "args: ['1']\n",
    "tested/reference/work.py": TWICE,
    "tested/test_open.py": "from work import twice\ndef test_one(): assert twice(1) == 2\n",
    "tested/test_rest.py": "from work import twice\ndef test_other(): assert twice(4) == 8\n",
}


def test_the_reference_gets_only_calls_that_the_spec_allows_and_unit_tests_take_no_input(tmp_path):
    course = write(tmp_path / "course", COURSE)
    with_locked_tests(course / "twice", "new\n2\ntwice 1\ntwice 2\n")
    with_locked_tests(course / "fields", "2\n1\n")
    with Site(tmp_path, course) as site:
        ann = site.signed_in("ann")

        def practise(problem, purpose, text=""):
            source = f"{DOUBLER}x + 1\n" if problem == "twice" else TWICE
            fields, files = {"purpose": purpose, "input": text}, {"a.py": source}
            path, headers = f"/problems/{problem}/{problem}/submit", {"Accept": "application/json"}
            reply = ann.post(path, fields, files, headers=headers).json
            if "error" in reply:
                return reply["error"]
            ann.outcome(reply["id"])
            return html.unescape(ann.get(f"/attempts/{reply['id']}/progress").json["result"])

        assert "returned 3, expected 4" in practise("twice", "own-input", "d = Doubler()\nd.twice(2)")
        assert "Your input is not valid" in practise("twice", "own-input", "d = Doubler(")
        page = practise("twice", "own-input", "d = Doubler()\nd.twice(41)")
        assert "42" in page and "82" not in page
        assert "no input that you could type" in practise("tested", "own-input", "1")
        for call in ("d.twice(0x" + "f" * 5000 + ")", "d" + ".twice(1)" * 900, "d.thrice(1)", "d.twice(1j)"):
            assert "Your input is not valid" in practise("twice", "own-input", f"d = Doubler()\n{call}")
        assert "no input that you could type" in practise("args", "own-input", "x")
        page = ann.get("/problems/fields/fields/").text
        assert "fields in order: k, n" in page and '"input": ""' in page

        assert "1 of 1 public test passed" in practise("tested", "samples")
        page = ann.get("/problems/tested/tested/").text
        assert "Run the public tests" in page and "test_one" in page and "test_other" not in page
        given = zipfile.ZipFile(io.BytesIO(ann.get("/problems/tested/tested/files.zip").body))
        assert sorted(given.namelist()) == ["a.txt", "starter/picture.bin", "test_open.py"]
        assert site.api("teacher").scores("tested")["ann"] == "missing"

        teacher = site.signed_in("teacher")
        write(tmp_path / "course", {"tested/starter/work.py": TWICE})
        eventually(lambda: "would give this away" in teacher.get("/").text)
        given = zipfile.ZipFile(io.BytesIO(ann.get("/problems/tested/tested/files.zip").body))
        assert "starter/work.py" not in given.namelist()
