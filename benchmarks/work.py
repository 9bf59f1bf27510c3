"""The problems and programs that the benchmark judges."""

import random
import re
import shutil
import sys
from pathlib import Path

from measure import Contender, run

JUDGE = Path(sys.executable).with_name("judge")
PROGRAMS = Path(__file__).resolve().parent / "programs"
FIRST_COURSE = ["grades/grades.c", "grades/Main.java", "grades/grades.py"] * 10
CLASS = ["queue.cpp"] * 6 + ["recursion.cpp"] * 2 + ["Main.java"] * 6 + ["bits.py"] * 6


def students(folder: Path, templates: list[str]) -> list[Path]:
    """A folder for each student. A constant that the program uses makes each one different."""
    paths = []
    for number, template in enumerate(templates, 1):
        path = folder / f"student{number:03}" / Path(template).name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(re.sub(r"(STUDENT(?: =)?) 0", rf"\1 {number}", (PROGRAMS / template).read_text()))
        paths.append(path)
    return paths


def stored_problem(folder: Path, limits: str = "{time: 2s, memory: 512MiB}") -> Path:
    (folder / "tests").mkdir(parents=True, exist_ok=True)
    (folder / "problem.yaml").write_text(f"name: {folder.name}\nlimits: {limits}\n")
    return folder


def sums(folder: Path, count: int, first: int = 0, limits: str = "{time: 2s}") -> Path:
    stored_problem(folder, limits)
    for number in range(count):
        (folder / f"tests/{number:05}.in").write_text(f"{first} {number}\n")
        (folder / f"tests/{number:05}.ans").write_text(f"{first + number}\n")
    return folder


def marks(folder: Path) -> Path:
    """A first-course exercise with 60 small tests: the best mark, how many pass, and the mean."""
    stored_problem(folder)
    dice = random.Random(0)
    for number in range(60):
        values = [dice.randint(0, 100) for _ in range(dice.randint(1, 30))]
        answer = max(values), sum(value >= 50 for value in values), sum(values) // len(values)
        (folder / f"tests/{number:02}.in").write_text(f"{len(values)}\n{' '.join(map(str, values))}\n")
        (folder / f"tests/{number:02}.ans").write_text(" ".join(map(str, answer)) + "\n")
    return folder


def laboratory(folder: Path) -> Path:
    """Its tests as plain files, so that every tool starts from the same ones."""
    run(Contender([JUDGE, "gen", "laboratory", "--out", stored_problem(folder) / "tests"]))
    return folder


def emptied(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)


_LIST = "{a: {list: n, of: 1..10^9}}"
_TYPED = "{query: {one_of: [{kind: 1, at: 1..n, x: 1..10^9}, {kind: 2, l: 1..n, r: l..n}]}}"
SPECS = {
    "list": f"[{{n: 1..10^5}}, {_LIST}]",
    "graph": "[{n: 2..10^5, m: 1..2*10^5}, {e: {graph: [n, m], simple: true, weight: 1..10^9}}]",
    "queries": f"[{{n: 1..10^5, q: 1..10^5}}, {_LIST}, {{qs: {{repeat: q, of: [{{l: 1..n, r: l..n}}]}}}}]",
    "typed queries": f"[{{n: 1..10^5, q: 1..10^5}}, {_LIST}, {{qs: {{repeat: q, of: [{_TYPED}]}}}}]",
    "table": "[{n: 1..300000}, {rows: {repeat: n, of: [{l: 1..10^9, r: l..10^9, w: -10^6..10^6}]}}]",
}


def generated(folder: Path, spec: str) -> Path:
    """A problem whose reference adds up the whole input."""
    (folder / "reference").mkdir(parents=True)
    (folder / "problem.yaml").write_text(f"input: {spec}\n")
    (folder / "reference" / "main.c").write_text((PROGRAMS / "total.c").read_text())
    return folder
