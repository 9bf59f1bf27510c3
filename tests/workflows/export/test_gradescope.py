"""Both scripts run as Gradescope runs them, under a temporary root."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from support import ROOT, SUM_C, SUM_PY, judge_cli, sum_problem, write
from support.exercises import TOP_K, TOP_K_UNSORTED, called_problem, judge_files, top_k_problem
from support.unit_tests import FRAMEWORKS, SECRET

from judge.workflows.export.gradescope import release_of

TESTS = ((1, 2), (424242, 1), (9, 9))
SAMPLE = {"samples/1.in": "31 32\n", "samples/1.ans": "63\n"}


@pytest.fixture
def deploy(tmp_path):
    # Not under tmp_path, which other users cannot enter: the submission may run as one.
    root = Path(tempfile.mkdtemp())
    root.chmod(0o755)
    (root / "site").mkdir()
    path = os.pathsep.join(
        (str(tmp_path / "bin"), "/usr/bin", os.environ["PATH"], str(Path(sys.executable).parent))
    )
    env = {"PATH": path, "PYTHONPATH": str(root / "site")}

    def submit(files, *words):
        shutil.rmtree(root / "submission", ignore_errors=True)
        write(root / "submission", files)
        done = subprocess.run(["./run_autograder", *words], cwd=root, env=env, capture_output=True, text=True)
        return done, json.loads((root / "results/results.json").read_text())

    def deploy(problem, versions="", name="", words=()):
        done = judge_cli("export", problem, "--format", "gradescope", "--out", tmp_path / "export", *words)
        assert done.returncode == 0, done.stderr
        shutil.rmtree(problem)
        with zipfile.ZipFile(tmp_path / f"export/{name or problem.name}-autograder.zip") as archive:
            archive.extractall(root / "source")
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        # What the export asks for is at hand, so that setup.sh downloads nothing. Nothing else of ours is.
        wanted = re.search(r"judge_packages=\((.*)\)", (root / "source/versions.sh").read_text())[1]
        names = re.findall(r"([\w-]+)==", wanted)
        names += ["pluggy", "iniconfig", "packaging", "pygments"] * ("pytest" in names)
        for package in map(distribution, names):
            for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                source, target = Path(package.locate_file(top)), root / "site" / top
                if not target.exists():  # a test may deploy twice
                    (shutil.copytree if source.is_dir() else shutil.copy)(source, target)
        with (root / "source/versions.sh").open("a") as file:
            file.write(versions)
        Path(shutil.copy(root / "source/run_autograder", root)).chmod(0o755)
        subprocess.run(["bash", "source/setup.sh"], cwd=root, env=env, check=True)
        return root, submit

    yield deploy
    shutil.rmtree(root)


def test_submissions_are_scored_and_hidden_tests_stay_hidden(tmp_path, deploy):
    _, submit = deploy(sum_problem(tmp_path / "sum", "scoring: share", tests=TESTS, **SAMPLE))
    done, right = submit({"sum.c": SUM_C})
    assert (done.returncode, right["score"]) == (0, 100), done.stderr
    assert [(test["status"], test["score"], test["max_score"]) for test in right["tests"]] == [
        ("passed", 25, 25)
    ] * 4

    _, wrong = submit({"hw/sum.py": "line = input()\nprint(3 if line == '1 2' else f'<b>{line}')\n"})
    assert wrong["score"] == 25
    assert "Output:\n    <b>31 32" in wrong["tests"][0]["output"]
    assert not any(secret in json.dumps(wrong) for secret in ("42424", "9 9"))
    assert {value for key, value in wrong.items() if key.endswith("_format")} == {"text"}

    _, broken = submit({"sum.py": "def broken(:"})
    assert (broken["score"], "SyntaxError" in broken["output"]) == (0, True)
    _, refused = submit({"sum.pdf": "%PDF-1.4"})
    assert "no source code in sum.pdf" in refused["output"]


def test_generated_tests_groups_and_counterexamples_need_no_generator(tmp_path, deploy):
    spec = "name: Sum\ninput:\n  - {a: 0..999, b: 0..999}\n"
    groups = "groups:\n  - {name: small, points: 30, bounds: {a: 0..9}}\n  - {name: all, points: 70}\n"
    _, submit = deploy(write(tmp_path / "sum", {"problem.yaml": spec + groups, "reference/main.c": SUM_C}))
    done, results = submit({"sum.c": SUM_C.replace("a + b", "a < 77 ? a + b : 0")})
    assert results.get("score") == 30, done.stderr
    assert [(test["score"], test["max_score"]) for test in results["tests"][:2]] == [(30, 30), (0, 70)]
    assert "Input:\n    77 0\nExpected:\n    77" in results["output"]


def test_the_judges_own_failure_is_never_a_zero(tmp_path, deploy):
    checker = {"check.py": "def check(input, output, answer):\n    raise KeyError('CHECKER-DETAIL')\n"}
    root, submit = deploy(sum_problem(tmp_path / "sum", "checker: check.py", **checker))
    done, results = submit({"sum.py": SUM_PY})
    assert (done.returncode, "score" in results) == (3, False)
    assert "not a grade" in results["output"]
    assert "CHECKER-DETAIL" in done.stderr
    (root / "runtime/python").unlink()
    assert submit({"sum.py": SUM_PY})[1] == results


def test_the_cap_on_timeouts_holds_in_the_autograder(tmp_path, deploy):
    _, submit = deploy(sum_problem(tmp_path / "sum", "limits: {time: 50ms, timeouts: 1}", tests=TESTS))
    _, slow = submit({"sum.c": "int main(void) { for (;;); }"})
    assert (slow["score"], slow["output"].count("2 tests did not run")) == (0, 1)
    assert "stopped after 1 timeout," in slow["output"]


def test_running_out_of_time_is_a_score_only_when_timeouts_used_it_up(tmp_path, deploy):
    _, submit = deploy(sum_problem(tmp_path / "sum", "limits: {time: 100ms}", tests=TESTS))
    _, slow = submit({"sum.c": "int main(void) { for (;;); }"}, "--budget", "1ms")
    assert (slow["score"], "2 tests did not run" in slow["output"]) == (0, True)
    done, right = submit({"sum.c": SUM_C}, "--budget", "1ms")
    assert ("score" in right, "time ran out after 1 of 3" in done.stderr) == (False, True)


def test_a_submission_cannot_read_the_answers_and_is_not_graded_without_isolation(tmp_path, deploy):
    root, submit = deploy(sum_problem(tmp_path / "sum", **SAMPLE))
    peek = f"print(open({str(root / 'source/private/problems/sum/samples/1.ans')!r}).read())"
    assert submit({"sum.py": peek})[1]["score"] == 0
    done, results = submit({"sum.py": SUM_PY}, "--isolation", "none")
    assert (done.returncode, "score" in results, "--trust" in done.stderr) == (3, False, True)


def test_a_teacher_may_trust_the_class_where_there_is_no_isolation(tmp_path, deploy):
    _, submit = deploy(sum_problem(tmp_path / "sum", **SAMPLE), words=["--trust"])
    done, results = submit({"sum.py": SUM_PY}, "--isolation", "none")
    assert (results["score"], "Isolation: none" in done.stdout) == (100, True)


@pytest.mark.parametrize(("zone", "score"), [("America/Los_Angeles", 90), ("", None)])
def test_summer_time_ends_no_day_early(tmp_path, deploy, zone, score):
    rules = f"due: 2027-11-06 20:00 {zone}\nlate: {{per_day: 10%}}\nproblems: [sum]"
    sum_problem(write(tmp_path / "week", {"assignment.yaml": rules}) / "sum")
    root, submit = deploy(tmp_path / "week", name="assignment")
    times = {
        "created_at": "2027-11-07T19:30:00-08:00",
        "assignment": {"due_date": "2027-11-06T20:00:00-07:00"},
    }
    write(root, {"submission_metadata.json": json.dumps(times)})
    assert submit({"sum.py": SUM_PY})[1].get("score") == score


@pytest.mark.parametrize(
    ("version", "release"),
    [
        ("javac 1.8.0_472", "8"),
        ("javac 25", "25"),
        ("Python 3.11.7", "3.11"),
        ("g++ (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0", "11"),
    ],
)
def test_a_release_is_read_from_the_version_line(version, release):
    assert release_of(version) == release


def test_the_autograder_runs_the_teachers_python_and_says_when_a_compiler_differs(tmp_path, deploy):
    root, submit = deploy(sum_problem(tmp_path / "sum"))
    python = sys.version_info[:2]
    assert f"python_version={python[0]}.{python[1]}\n" in (root / "source/versions.sh").read_text()
    assert (
        submit({"a.py": f"import sys\nassert sys.version_info[:2] == {python}\n{SUM_PY}"})[1]["score"] == 100
    )
    assert "prepared with" not in submit({"a.c": SUM_C})[1]["output"]
    manifest = root / "source/private/suite.json"
    manifest.write_text(
        json.dumps(json.loads(manifest.read_text()) | {"toolchains": [["c", "gcc (GCC) 99.1"]]})
    )
    assert "prepared with gcc (GCC) 99.1" in submit({"a.c": SUM_C})[1]["output"]


def test_setup_installs_the_teachers_jdk_or_the_next_or_stops(tmp_path, deploy):
    # These stand in for an image whose archive has one more JDK, numbered 92.
    apt = '#!/bin/sh\ncase "$*" in update | *openjdk-92-*) ;; *) exit 100 ;; esac\n'
    write(tmp_path, {"bin/apt-get": apt, "bin/dpkg": "#!/bin/sh\necho /jvm/92/bin/javac\n"})
    for tool in (tmp_path / "bin").iterdir():
        tool.chmod(0o755)
    root, _ = deploy(sum_problem(tmp_path / "sum"), "java_version=91\n")
    assert (root / "runtime/bin/java").readlink() == Path("/jvm/92/bin/java")
    with pytest.raises(subprocess.CalledProcessError):
        deploy(sum_problem(tmp_path / "sum"), "java_version=93\n")


@pytest.mark.parametrize(("memory", "warned"), [("256MiB", False), ("1GiB", True)])
def test_a_problem_that_needs_more_than_the_default_memory_says_so(tmp_path, memory, warned):
    problem = sum_problem(tmp_path / "sum", f"limits: {{memory: {memory}}}")
    done = judge_cli("export", problem, "--format", "gradescope", "--out", tmp_path / "export")
    assert (done.returncode, "768 MB" in done.stderr) == (0, warned)


@pytest.mark.parametrize(
    ("keys", "files", "said"),
    [
        ("languages: [c, java]", {}, []),
        ("", {}, ["Any language is accepted"]),
        (
            "languages: [c, go, kotlin]",
            {},
            ["Add go:golang-go", "Kotlin, which is allowed or used here. Add commands"],
        ),
        ("languages: [c]", {"reference/a.rb": "puts gets.split.sum(&:to_i)"}, ["Add ruby:ruby"]),
    ],
)
def test_each_language_that_the_autograder_lacks_is_named(tmp_path, keys, files, said):
    problem = sum_problem(tmp_path / "sum", keys, **files)
    done = judge_cli("export", problem, "--format", "gradescope", "--out", tmp_path / "export")
    text = " ".join(done.stderr.split())
    assert (done.returncode, text.count("setup.sh")) == (0, len(said)), text
    assert all(words in text for words in said), text


def test_a_function_exercise_keeps_its_rules(tmp_path, deploy):
    _, submit = deploy(top_k_problem(tmp_path / "top", "languages: {python: {forbid: [heapq]}}"))
    done, right = submit({"my hw.py": f"{TOP_K}print(top_k([int(input())], 1))"})
    assert right.get("score") == 100, done.stderr
    assert "top_k([0, 1], 1) returned [0], expected [1]" in submit({"a.py": TOP_K_UNSORTED})[1]["output"]
    assert '"heapq" is forbidden' in submit({"a.py": f"import heapq\n{TOP_K}"})[1]["output"]
    doubtful = submit({"a.py": f"{TOP_K}def g(): __import__('heapq')"})[1]
    assert ("score" in doubtful, "line 3 of a.py may use" in doubtful["output"]) == (False, True)
    assert "takes Python, not C" in submit({"a.c": SUM_C})[1]["output"]


def test_drivers_provided_files_and_flags_travel_with_the_autograder(tmp_path, deploy):
    rules = "driver: {c: d.c}\nprovide: add.h\nlanguages: {c: {flags: [-Wall, -Werror], forbid: [abs]}}"
    driver = '#include <stdio.h>\n#include "add.h"\nint main(void) { printf("%d", add(1, 2)); return 0; }'
    _, submit = deploy(sum_problem(tmp_path / "sum", rules, **{"d.c": driver, "add.h": "int add(int, int);"}))
    add = '#include "add.h"\nint add(int a, int b) { %s return a + b; }'
    done, right = submit({"hw.c": add % ""})
    assert right.get("score") == 100, done.stderr
    assert '"abs" is forbidden' in submit({"hw.c": add % "a = abs(a);"})[1]["output"]
    assert "unused variable" in submit({"hw.c": add % "int unused;"})[1]["output"]


def test_programs_of_several_files_are_put_together_in_the_autograder(tmp_path, deploy):
    _, submit = deploy(sum_problem(tmp_path / "sum"))
    main = "public class Main { public static void main(String[] a) { System.out.println(Util.sum()); } }"
    java = {"Main.java": main, "Util.java": "class Util { static int sum() { return 3; } }"}
    main = '#include <stdio.h>\nint sum(void);\nint main(void) { printf("%d", sum()); return 0; }'
    for files in (java, {"main.c": main, "util.c": "int sum(void) { return 3; }"}):
        done, results = submit(files)
        assert results.get("score") == 100, done.stderr


def test_an_assignment_adds_up_its_problems_and_takes_the_late_penalty(tmp_path, deploy):
    week = tmp_path / "week"
    sum_problem(week / "sum", "scoring: earned", tests=((1, 2), (2, 1), (9, 9)), **SAMPLE)
    called_problem(
        week / "double", "f(424242)", "848484", "function: f\nlanguages: {python: {forbid: [sum]}}"
    )
    rules = "due: 2027-01-15 23:59 Asia/Seoul\nlate: {per_day: 10%}\n"
    write(
        week,
        {"assignment.yaml": rules + "problems: [{problem: sum, points: 4}, {problem: double, points: 6}]"},
    )
    root, submit = deploy(week, name="assignment")
    work = {"sum.py": "print(3 if input() != '9 9' else 18)", "double.py": "def f(n):\n    return 2 * n"}

    def sent(time, **more):
        write(root, {"submission_metadata.json": json.dumps({"created_at": time, **more})})
        done, results = submit(work)
        assert done.returncode == 0, done.stderr
        return results

    in_time = sent("2027-01-15T06:59:30.1-08:00")
    assert [(test["score"], test["max_score"]) for test in in_time["tests"][:2]] == [(2, 4), (6, 6)]
    assert in_time["score"] == sum(test.get("score", 0) for test in in_time["tests"]) == 8
    late = sent("2027-01-16T08:00:00-08:00")
    assert (late["score"], "Late by 2 days: 20% off" in late["output"]) == (6.4, True)
    extended = [{"assignment": {"due_date": "2027-01-17T00:00:00.000000-08:00"}}]
    assert sent("2027-01-16T08:00:00-08:00", users=extended)["score"] == 8
    work = {"double.py": "def f(n):\n    return n"}
    partial = sent("2027-01-01T08:00:00-08:00")
    assert (partial["score"], partial["tests"][0]["output"]) == (
        0,
        "Nothing was judged: no file is named *sum*.",
    )
    assert "424242" not in json.dumps(partial)


@pytest.mark.parametrize("name", ["pytest", "junit4", "googletest"])
def test_unit_tests_have_their_names_and_points(tmp_path, deploy, name):
    framework = FRAMEWORKS[name]
    _, submit = deploy(framework.problem(tmp_path / "p"))
    done, results = submit(framework.source("n = n % 100;"))
    assert results.get("score") == 75, done.stderr
    assert [test["score"] for test in results["tests"]] == [25, 25, 25, 0]
    assert "large" in results["tests"][3]["name"].lower()
    assert SECRET not in json.dumps(results)


def test_classes_in_any_language_and_a_tests_own_files(tmp_path, deploy):
    problem = called_problem(tmp_path / "p", "r = Reader('a.txt')\nr.size()", "None\n300", "class: Reader\n")
    _, submit = deploy(write(problem, {"tests/1.files/a.txt": "x" * 300}))
    programs = {
        "Reader.java": "record Reader(String n) { long size() { return new java.io.File(n).length(); } }",
        "a.js": "class Reader { constructor(name) { this.name = name; } "
        "size() { return require('fs').statSync(this.name).size; } }",
    }
    for name, source in programs.items():
        done, results = submit({name: source})
        assert results.get("score") == 100, done.stderr


def test_a_mark_by_kinds_of_test_is_that_of_judge_run(tmp_path, deploy, judge):
    problem = shutil.copytree(ROOT / "examples/first-course/problems/prime", tmp_path / "prime")
    files = {"a.py": "n = int(input())\nprint('YES' if all(n % d for d in range(2, min(n, 9))) else 'NO')"}
    here = judge_files(judge, problem, files)
    _, there = deploy(problem)[1](files)
    assert 0 < there["score"] == here.score <= 80
    assert here.score_note in there["output"]
    assert [test["score"] for test in there["tests"][:2]] == [group.score for group in here.groups]
