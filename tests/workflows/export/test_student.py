import os
import subprocess
import sys

import pytest
from support import ROOT, SUM_PY, judge_cli, judge_json, sum_problem, write
from support.exercises import TOP_K, TOP_K_UNSORTED, top_k_problem
from support.unit_tests import FRAMEWORKS, PYTEST, SECRET

from judge.files.yaml import to_yaml
from judge.problem.document import parse_document

SAMPLE = {"samples/1.in": "1 2\n", "samples/1.ans": "3\n"}


def export(problem, *words):
    out = problem.parent / "handout"
    done = judge_cli("export", problem, "--format", "student", "--out", out, *words)
    paths = (path for path in out.rglob("*") if path.is_file() and not path.name.startswith("."))
    paths = (path for path in paths if path.suffix != ".whl")
    return done, {str(path.relative_to(out)): path.read_bytes() for path in paths}


def verdicts(folder, programs):
    write(folder / "mine", programs)
    _, results = judge_json(folder, "run", folder / "handout", *(folder / "mine" / name for name in programs))
    return [submission["verdict"] for submission in results["submissions"]]


def test_a_function_exercise_runs_without_anything_that_solves_it(tmp_path):
    private = {
        "tests/SECRET.in": "2 1\n7 8\n",
        "generators.py": "from judge.generate import generator\n@generator\n"
        "def SECRET(dice):\n    return {'n': 1, 'k': 1, 'a': [7]}\n",
        "rules.py": "def valid(fields):\n    return 'SECRET' != 0\n",
        "solutions/accepted/a.py": TOP_K + "# SECRET\n",
        "notes.md": "SECRET",
        "unused.png": "SECRET",
    }
    public = {
        "statement.md": "![](figure.png)<!-- SECRET ![](unused.png) -->",
        "figure.png": "PNG",
        "samples/2.in": "1 1\n4\n",
    }
    yaml = "# SECRET\nrequire: [k <= max(n, 1), {python: rules.py}]\ngroups: {SECRET: {points: 5}}\n"
    yaml += "scoring: earned\nlanguages: {python: {forbid: [heapq]}}\n"
    done, files = export(top_k_problem(tmp_path / "top", yaml, **private, **public))
    assert done.returncode == 0, done.stderr
    samples = {f"samples/{n}.{kind}" for n in (1, 2) for kind in ("in", "ans")}
    assert files.keys() == {"README.md", "problem.yaml", "statement.en.md", "figure.png", *samples}
    assert not any(b"SECRET" in data or b"sorted" in data for data in files.values())
    programs = {"a.py": TOP_K, "b.py": TOP_K_UNSORTED, "c.py": "import heapq\n" + TOP_K}
    assert verdicts(tmp_path, programs) == ["AC", "WA", "CE"]


def test_drivers_and_provided_files_go_along(tmp_path):
    given = {
        "main/driver.c": '#include <stdio.h>\n#include "lib/add.h"\n'
        'int main(void) { printf("%d", add(1, 2)); }',
        "lib/add.h": "int add(int, int);\n",
    }
    yaml = "driver: {c: main/driver.c}\nprovide: lib\nchecker: {extract: '-?\\d+|#'}"
    export(sum_problem(tmp_path / "sum", yaml, **given, **SAMPLE))
    programs = {f"{name}.c": f"int add(int a, int b) {{ return a {sign} b; }}" for name, sign in ("a+", "b-")}
    assert verdicts(tmp_path, programs) == ["AC", "WA"]


def test_a_checker_goes_along_only_when_asked_for_and_goes_away_again(tmp_path):
    checker = {"check.py": "def check(input, output, answer):\n    return abs(int(output)) == int(answer)\n"}
    problem = sum_problem(tmp_path / "sum", "checker: check.py", **checker, **SAMPLE)
    programs = {"a.py": SUM_PY, "b.py": "print(-3)"}
    export(problem, "--with-checker")
    assert verdicts(tmp_path, programs) == ["AC", "AC"]
    assert "--force" in export(problem)[0].stderr
    done, files = export(problem, "--force")
    assert "the checker is left out" in done.stderr and b"several right answers" in files["README.md"]
    assert not any(b"abs(" in data for data in files.values())
    assert verdicts(tmp_path, programs) == ["AC", "WA"]


@pytest.mark.parametrize(
    ("yaml", "files", "message"),
    [
        (
            "provide: lib",
            {"reference/main.py": SUM_PY, "lib/old.py": SUM_PY, **SAMPLE},
            "would give this away",
        ),
        ("provide: lib", {"solutions/accepted/a.py": SUM_PY, "lib/a.py": SUM_PY, **SAMPLE}, "give this away"),
        ("", {}, "no sample"),
        ("", {"../handout/mine.txt": "", **SAMPLE}, "neither an empty folder"),
    ],
)
def test_an_export_that_would_leak_or_not_run_is_refused(tmp_path, yaml, files, message):
    done, written = export(sum_problem(tmp_path / "sum", yaml, **files), "--force")
    assert (done.returncode, message in done.stderr, "problem.yaml" in written) == (2, True, False)


def test_a_package_becomes_a_problem_folder_with_its_comparison(tmp_path):
    data = {
        f"data/{folder}/1.{kind}": text
        for folder in ("sample", "secret")
        for kind, text in (("in", "1"), ("ans", "A 0.5"))
    }
    export(
        write(
            tmp_path / "pack",
            {"problem.yaml": "name: P\nvalidator_flags: float_tolerance 0.1", **data, ".timelimit": "2"},
        )
    )
    assert verdicts(tmp_path, {"a.py": "print('a 0.55')", "b.py": "print('a 0.7')"}) == ["AC", "WA"]


@pytest.mark.parametrize("name", ["laboratory", "nearest-number", "population-movement"])
def test_the_spec_reads_back_as_it_was(name):
    keys = parse_document((ROOT / "problems" / name / "problem.yaml").read_text(), name).plain()
    assert parse_document(to_yaml(keys), name).plain() == keys


@pytest.mark.parametrize("name", ["pytest", "junit5", "catch2"])
def test_public_unit_tests_and_starter_files_go_along_and_hidden_ones_do_not(tmp_path, name):
    framework = FRAMEWORKS[name]
    done, files = export(framework.problem(tmp_path / "p", **{f"starter/{framework.file}": "to do"}))
    assert done.returncode == 0, done.stderr
    public = {framework.public[0], f"starter/{framework.file}"}
    assert files.keys() == {"README.md", "problem.yaml", "unit_tests.lock.yaml", *public}
    assert not any(word.encode() in data for data in files.values() for word in (SECRET, framework.hidden[0]))
    programs = {
        f"{folder}/{framework.file}": framework.source(body)[framework.file]
        for folder, body in (("a", ""), ("b", "n = 0;"))
    }
    assert verdicts(tmp_path, programs) == ["AC", "WA"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"starter/halves.py": PYTEST.source()["halves.py"]}, "would give this away"),
        ({"starter/copy.py": PYTEST.hidden[1]}, "would give this away"),
        (
            {
                "test_basic.py": "from gradescope_utils.autograder_utils.decorators import *\n"
                "@visibility('hidden')\ndef test_it(): pass\n"
            },
            "marked as hidden",
        ),
    ],
)
def test_an_export_that_would_leak_unit_tests_or_their_solution_is_refused(tmp_path, files, message):
    done, written = export(PYTEST.problem(tmp_path / "p", **files))
    assert message in done.stderr
    assert not written


def test_a_sample_keeps_its_arguments_and_files(tmp_path):
    program = "import sys\nprint(open(sys.argv[1]).read())\nsys.exit(3)"
    files = {"samples/1.yaml": "args: [a.txt]", "samples/1.files/a.txt": "text", "reference/main.py": program}
    done, _ = export(write(tmp_path / "p", {"problem.yaml": "exit: compare", **files}))
    assert done.returncode == 0, done.stderr
    assert verdicts(tmp_path, {"a.py": program, "b.py": "print('text')"}) == ["AC", "WA"]


def test_the_handout_holds_a_judge_that_pip_installs(tmp_path):
    export(sum_problem(tmp_path / "sum", **SAMPLE))
    (wheel,) = (tmp_path / "handout").glob("*.whl")
    assert f"pip install ./{wheel.name}" in (tmp_path / "handout/README.md").read_text()
    site = write(tmp_path, {"a.py": SUM_PY}) / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel],
        check=True,
    )
    command = [site / "bin/judge", "run", "handout", "a.py"]
    assert subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}).returncode == 0
    assert not list(site.rglob("reference"))
