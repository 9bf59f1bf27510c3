"""Random classes whose true grades are known: each student gets theirs, or needs attention.

For a long search: GRADING_EXAMPLES=3000 GRADING_SEED=7 pytest tests/workflows/grading/test_whole_path.py
"""

import csv
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, event, given, seed, settings
from hypothesis import strategies as st
from support import write_files
from support.classes import LAYOUTS, save, zipped
from support.graded_classes import adding_problem, graded

EXAMPLES = int(os.environ.get("GRADING_EXAMPLES", "40"))
SEED = int(os.environ.get("GRADING_SEED", "1"))

SUMS = {100: "a + b", 50: "a + b * (a < 5)", 0: "a - b"}  # by score; 50 passes the sample
READ_PY = "if __name__ == '__main__':\n    print(add(*map(int, input().split())))\n"
READ_C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }\n'
NAMES = [
    "main",
    "hw1",
    "Sum",
    "lab_3_2026_1",
    "풀이",
    "my answer (1)",
    "main-1",
    "a.b",
    "test",
    "2026-03-02",
    "-x",
]
IDS = {
    "small": ["1", "2", "3", "4", "5"],
    "years": ["2026", "2025", "301", "3010", "12"],
    "dates": ["20260301", "20260302", "20260303", "20260304", "20260305"],
    "logins": ["s01.a", "s01-a", "s01", "s_01_b", "s1"],
}


def program(shape, name, score):
    add_py, add_c = (
        f"def add(a, b): return {SUMS[score]}\n",
        f"int add(int a, int b) {{ return {SUMS[score]}; }}\n",
    )
    return {
        "python": {f"{name}.py": add_py + READ_PY},
        "module": {f"{name}.py": f"from util import add\n{READ_PY}", "util.py": add_py},
        "package": {"app/__main__.py": f"from .util import add\n{READ_PY}", "app/util.py": add_py},
        "data": {
            f"{name}.py": f"add = eval(open('f.txt').read())\n{READ_PY}",
            "f.txt": f"lambda a, b: {SUMS[score]}",
        },
        "c": {f"{name}.c": add_c + READ_C},
        "c-parts": {
            "main.c": f'#include "util.h"\n{READ_C}',
            "util.h": "int add(int, int);",
            "util.c": add_c,
        },
    }[shape]


@dataclass
class Work:
    files: dict
    score: int | None  # None: nothing can be graded
    ordinary: bool


@st.composite
def works(draw):
    shape = draw(st.sampled_from(["python", "module", "package", "data", "c", "c-parts"]))
    name, score = draw(st.sampled_from(NAMES)), draw(st.sampled_from(list(SUMS)))
    files, ordinary = program(shape, name, score), True
    extras = ["readme", "junk", "tester", "generator", "old folder", "old file", "brute force"]
    for extra in draw(st.lists(st.sampled_from(extras), max_size=3, unique=True)):
        other_score = draw(st.sampled_from(list(SUMS)))
        other = program(shape, name, other_score)
        last = list(other)[-1]
        module = "app.util" if shape == "package" else "util" if shape == "module" else "main"
        files |= {
            "readme": {"README.md": "Run it.", "report.pdf": "%PDF-1.4"},
            "junk": {".DS_Store": "x", "a.out": b"\x7fELF\0\0\0\0"},
            "tester": {"tester.py": f"import {module}\nassert {module}.add(1, 1) == 2\nprint('ok')\n"},
            "generator": {"gen.py": "print(1, 2)\n"},
            "old folder": {f"old/{path}": text for path, text in other.items()},
            "old file": {"_old.".join(last.rsplit(".", 1)): other[last]},
            "brute force": program("python", "brute", other_score),
        }[extra]
        if extra not in ("readme", "junk") and name == "test":
            name_says_nothing = extra in ("generator", "tester") or other_score != score
            ordinary &= not name_says_nothing
            if extra == "brute force":  # nothing tells which of test.py and brute.py is meant
                files |= program("python", "brute", score)
        if extra in ("old folder", "old file", "brute force") and other_score > score:
            ordinary = False
    packing = draw(st.sampled_from(["loose"] * 4 + ["zip", "zip", "nested", "damaged"]))
    if packing == "damaged":
        return Work({"hw.zip": zipped(files)[:-30]}, None, False)
    if packing != "loose":
        folder = draw(st.sampled_from(["", "hw/", "old laptop/test/"]))
        files = {"lab3.zip": zipped({folder + path: text for path, text in files.items()})}
    return Work({"all.zip": zipped(files)} if packing == "nested" else files, score, ordinary)


@dataclass
class Course:
    files: dict
    sheet: tuple[str, str] | None  # the option, and the file's text
    truth: dict  # by id: their Work, or None
    ordinary: bool


def entries(layout, sender, name, work, count):
    files = work.files
    is_flat = layout in ("canvas", "blackboard", "moodle-flat")
    if (layout == "files" and len(files) > 1) or (is_flat and any("/" in path for path in files)):
        files = {"work.zip": zipped(files)}
    return {
        LAYOUTS[layout](sender, name, path, count + n): text for n, (path, text) in enumerate(files.items())
    }


def sheet_of(kind, layout, students):
    rows = {
        "roster": ["id,name,group", *(f"{id},{name},{team}" for id, name, team in students)],
        "canvas": [
            "Student,ID,Section,Sum (7)",
            "Points Possible,,,100",
            *(f"{name},{id},A," for id, name, _ in students),
        ],
        "moodle": [
            "Identifier,Full name,Group,Grade,Maximum Grade",
            *(f"Participant {id},{name},{team},,100" for id, name, team in students),
        ],
    }
    return kind, "\n".join(rows[kind if kind == "roster" else layout.partition("-")[0]])


@st.composite
def courses(draw):
    layout = draw(st.sampled_from(list(LAYOUTS)))
    is_numbered = layout.startswith(("canvas", "moodle"))
    ids = draw(st.permutations(IDS[draw(st.sampled_from(list(IDS)[: 3 if is_numbered else 4]))]))
    ids = ids[: draw(st.integers(2, 5))]
    kind = draw(st.sampled_from([None, "roster", *(["gradebook"] if is_numbered else [])]))
    teams = draw(st.sampled_from([[""], ["Red", "Blue"], ids[:2]]))
    students = [(id, f"Student {n:02}", draw(st.sampled_from(teams))) for n, id in enumerate(ids, 1)]
    by_team = kind is not None and teams[0] != "" and layout != "blackboard" and draw(st.booleans())
    # Teams named like students are told from students only if every team sent something.
    teams_collide = teams[0] in ids
    by_team &= not teams_collide or {team for *_, team in students} == set(teams)
    files, truth = {}, dict.fromkeys(ids)
    groups = (
        [[each for each in students if each[2] == team] for team in teams]
        if by_team
        else [[each] for each in students]
    )
    for number, members in enumerate(filter(None, groups)):
        if number > 1 and draw(st.booleans()):
            continue
        sender, name, team = members[0]
        if by_team:  # Canvas gives a member's id, and Moodle the team's own number
            sender, name = sender if layout == "canvas" else ids[number] if is_numbered else team, team
        elif kind == "roster" and layout.startswith("moodle"):
            sender = str(len(ids) - number)
        elif kind == "roster" and not is_numbered and layout != "blackboard" and ids[0] in IDS["dates"]:
            spellings = ["{0}", "lab_3_{0}_sum", "hw1-{0}", "{0} 2026-03-02", "{0}_{1}", "hw1 - {1}"]
            sender = draw(st.sampled_from(spellings)).format(sender, name)
        work = draw(works())
        files |= entries(layout, sender, name, work, len(files))
        truth |= {id: work for id, *_ in members}
    wrapper = draw(st.sampled_from(["", "", "submissions/"]))
    hides_teams = by_team and layout == "canvas" and kind == "gradebook"
    ordinary = not (kind and teams_collide) and not hides_teams
    sheet = sheet_of(kind, layout, students) if kind else None
    return Course({wrapper + path: text for path, text in files.items()}, sheet, truth, ordinary)


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    return adding_problem(tmp_path_factory.mktemp("problem") / "sum")


@seed(SEED)
@settings(max_examples=EXAMPLES, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(course=courses(), download=st.sampled_from(["class", "class.zip"]))
def test_each_student_gets_their_true_grade_or_attention(problem, course, download):
    with tempfile.TemporaryDirectory() as name:
        folder, options = Path(name), {}
        if course.sheet:
            options[course.sheet[0]] = write_files(folder, {"sheet.csv": course.sheet[1]}) / "sheet.csv"
        rows = graded(problem, save(folder / download, course.files), **options)
        if "gradebook" in options:
            filled = csv.DictReader((folder / "out/gradebook.csv").read_text().splitlines())
            for line in filled:
                if id := line.get("ID", line.get("Identifier")).removeprefix("Participant "):
                    assert line.get("Sum (7)", line.get("Grade")).removesuffix(".00") == rows[id]["score"]
        assert len(list((folder / "out/students").iterdir())) == len(rows)
    for id, work in course.truth.items():
        row = rows.pop(id, {"status": "missing", "score": ""})
        event(row["status"])
        if row["status"] == "attention":
            assert not (course.ordinary and (work is None or work.ordinary)), row
            assert row["score"] == ""
        else:
            assert (row["status"], row["score"]) == (
                ("graded", str(work.score)) if work else ("missing", "")
            ), row
    assert all(row["status"] == "attention" and not course.ordinary for row in rows.values()), rows
