import csv
import shutil

import pytest
from support import judge_cli, write

# The reference forgets that the largest value may be negative.
PROBLEM = {
    "p/problem.yaml": "input: [n: 1..9, a: {list: n, of: -9..9}]\n",
    "p/tests.lock.yaml": "format: 1\ntests: {}\n",
    "p/reference/main.py": "input()\nprint(max(0, *map(int, input().split())))",
    "p/samples/1.in": "2\n1 5\n",
    "p/samples/1.ans": "5\n",
    "p/tests/mixed.in": "3\n4 -1 2\n",
    "p/tests/negative.in": "4\n-3 -2 -7 -5\n",
}
READ = "input()\na = list(map(int, input().split()))\n"
RIGHT = {
    "class/ann.py": READ + "print(max(a))",
    "class/bob.py": READ + "print(sorted(a)[-1])",
    "class/cyd.py": READ + "print(-min(-x for x in a))",
}
OTHERS = {"class/same.py": READ + "print(max(a + [0]))", "class/first.py": READ + "print(a[0])"}


def graded(folder, *options):
    done = judge_cli("grade", "p", "class", "--out", "out", "--no-shrink", *options, cwd=folder)
    with (folder / "out/grades.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    return done.stdout, {row["id"] for row in rows if not row["score"]}


@pytest.mark.parametrize("scoring", ["", "scoring: pass-fail"])
def test_unlike_programs_that_agree_on_another_answer_need_attention(tmp_path, scoring):
    write(tmp_path, PROBLEM | RIGHT | OTHERS | {"p/problem.yaml": PROBLEM["p/problem.yaml"] + scoring})
    said, waiting = graded(tmp_path)
    assert waiting == {"ann", "bob", "cyd"}
    assert 'answer "-1", not "0", to the input "1 / -1"' in said
    assert "unlike programs" in (tmp_path / "out/index.html").read_text()
    assert "unlike programs" not in (tmp_path / "out/students/ann.html").read_text()


def test_the_teacher_settles_it_with_a_score_or_by_storing_the_answer(tmp_path):
    write(tmp_path, PROBLEM | RIGHT | {"adjust.csv": "id,score\nann,100\n"})
    assert graded(tmp_path, "--adjust", "adjust.csv")[1] == {"bob", "cyd"}
    shutil.copytree(tmp_path / "out/disputed", tmp_path / "p/tests", dirs_exist_ok=True)
    assert graded(tmp_path, "--adjust", "adjust.csv")[1] == set()
    assert not list(tmp_path.glob("out/disputed/*"))


def test_copies_and_a_mistake_that_most_avoid_are_no_second_opinion(tmp_path):
    copies = {f"class/{name}.py": READ.replace("a =", f"{name} =") + f"print(max({name}))" for name in "xyz"}
    assert graded(write(tmp_path / "copies", PROBLEM | copies))[1] == set()
    most = {f"class/s{zeros}.py": READ + f"print(max(a + [0] * {zeros}))" for zeros in range(1, 8)}
    assert graded(write(tmp_path / "most", PROBLEM | RIGHT | most))[1] == set()


def test_programs_that_overflow_are_no_witnesses_against_a_stored_answer(tmp_path):
    tests = {"p/samples/1.in": "1 2", "p/samples/1.ans": "3", "p/problem.yaml": "name: p"}
    tests |= {"p/tests/large.in": "2000000000 2000000000", "p/tests/large.ans": "4000000000"}
    start = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); '
    ends = ('printf("%d", a + b); }', 'a += b; printf("%d", a); }', 'int c = a + b; printf("%d", c); }')
    sources = {f"class/s{number}.c": start + end for number, end in enumerate(ends)}
    assert graded(write(tmp_path, tests | sources))[1] == set()


def test_a_stored_answer_alone_is_disputed_until_it_is_confirmed(tmp_path):
    stored = {name: text for name, text in PROBLEM.items() if "/samples/" in name or "negative" in name}
    write(tmp_path, stored | RIGHT | {"p/problem.yaml": "name: p", "p/tests/negative.ans": "0\n"})
    assert graded(tmp_path)[1] == {"ann", "bob", "cyd"}
    shutil.copytree(tmp_path / "out/disputed", tmp_path / "p/tests", dirs_exist_ok=True)
    assert graded(tmp_path)[1] == set()


def test_a_hunt_that_breaks_the_reference_says_so_first(tmp_path):
    crashing = {"p/reference/main.py": READ + "print(max(a) // (len(a) != 1))"}
    said, _ = graded(write(tmp_path, PROBLEM | crashing | {"class/ann.py": RIGHT["class/ann.py"]}), "--hunt")
    assert "Check this before" in said and "this reference fails" in said and "is saved as" in said
    assert "found no accepted submission" not in said


def test_keep_makes_what_the_hunt_finds_a_test_for_everyone(tmp_path):
    mended = {"p/reference/main.py": RIGHT["class/ann.py"], "p/tests/negative.in": "1\n0\n"}
    write(tmp_path, PROBLEM | mended | {"class/same.py": OTHERS["class/same.py"]})
    said, _ = graded(tmp_path, "--keep", "--budget", "60")
    (kept,) = tmp_path.glob("p/tests/hunt-*.in")
    assert kept.read_text() == "1\n-1\n"
    assert "1 graded (1 WA)" in said
