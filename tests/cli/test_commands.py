import json
import os
import pty
import shutil
import subprocess
import sys

import pytest
from support import JUDGE, SUM_C, SUM_PY, judge_cli, judge_json, sum_problem, with_locked_tests, write

from judge.cli.main import COMMANDS

SPEC = "input:\n  - {a: 0..1000, b: 0..1000}\noutput:\n  - total: 0..1500\n"


@pytest.fixture
def project(tmp_path):
    files = {
        "problem.yaml": SPEC,
        "reference/main.py": SUM_PY,
        "samples/1.in": "1 2\n",
        "samples/1.ans": "3\n",
    }
    with_locked_tests(write(tmp_path / "problems/sum", files), "0 0\n", "45 6\n", "1000 500\n")
    return write(
        tmp_path, {"solutions/sum/accepted/a.c": SUM_C, "solutions/sum/wrong_answer/b.py": "print(3)"}
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    done = judge_cli(command, "--help", env={})  # a new interpreter shows that it can be imported by itself
    assert done.returncode == 0
    assert done.stdout.startswith(f"usage: judge {command}")


def imported_by(*words, **options):
    command = [sys.executable, "-X", "importtime", *JUDGE[1:], *map(str, words)]
    lines = subprocess.run(command, capture_output=True, text=True, **options).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


def test_heavy_libraries_load_only_when_used(project):
    assert not {"yaml", "argparse", "judge.model"} & imported_by("--help")
    words = ("run", "sum", "solutions/sum/accepted/a.c")
    judge_cli(*words, cwd=project)
    loaded = imported_by(*words, cwd=project)
    assert "judge.engine.task" in loaded
    assert not {"hypothesis", "jinja2", "pygments", "dask", "distributed", "tree_sitter"} & loaded


def test_the_results_have_the_contracts_keys(project):
    done, results = judge_json(project, "run", "sum", "./solutions/sum/wrong_answer/b.py", cwd=project)
    (result,) = results["submissions"]
    assert (done.returncode, results["schema"], results["isolation"]) == (1, 1, "namespaces")
    assert (result["problem"], result["path"]) == ("sum", "./solutions/sum/wrong_answer/b.py")
    assert (result["language"], result["student"], result["max_score"]) == ("python", None, 100)
    assert result["cases"][0].keys() >= {"name", "verdict", "cpu_ms", "wall_ms", "peak_bytes"}
    found = result["counterexample"]
    assert (found["input"], found["expected"], found["output"]) == ("0 0\n", "0\n", "3\n")


def test_saved_results_open_whole_and_render_again(project):
    _, saved = judge_json(project, "check", cwd=project)
    done = judge_cli("report", "results.json", "--html", "out", "--json", "again.json", cwd=project)
    assert done.returncode == 0
    assert json.loads((project / "again.json").read_text()) == saved
    assert "b.py" in (project / "out/index.html").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rnu"], 'Did you mean "run"?'),
        (["run", "smu", "a.c"], 'Did you mean "sum"?'),
        (["run", "a.c", "sum"], "The problem comes first"),
        (["run", "sum", "b.c"], "b.c: no such file"),
        (["run", "sum", "a.pdf"], "no source code"),
        (["run", "sum", "a.c", "--jobs", "0"], "above 0"),
        (["run", "sum", "a.c", "--language", "pyhton"], 'Did you mean "python"?'),
        (["run", "sum", "a.c", "--html", "a.c"], "this is a file"),
        (["run", "sum", "a.c", "--json", "problems"], "this is a folder"),
        (["gen", "sum"], "--out"),
        (["report", "a.c"], "not a results file"),
        (["report", "new.json"], "Upgrade"),
    ],
)
def test_wrong_usage_exits_2_and_names_the_cause(project, words, message):
    done = judge_cli(
        *words, cwd=write(project, {"a.c": SUM_C, "a.pdf": "%PDF-", "new.json": '{"schema": 99}'})
    )
    assert done.returncode == 2
    assert message in done.stderr


def test_check_names_a_variant_in_the_wrong_folder(project):
    assert judge_cli("check", cwd=project).returncode == 0
    shutil.move(project / "solutions/sum/wrong_answer/b.py", project / "solutions/sum/accepted")
    done = judge_cli("check", cwd=project)
    assert done.returncode == 1
    assert "accepted/b.py: expected AC, but got WA" in done.stdout


def test_check_goes_on_past_a_broken_problem(project):
    done = judge_cli("check", cwd=write(project, {"problems/a-broken/problem.yaml": "nmae: x"}))
    assert done.returncode == 2
    assert "3 programs as expected, 1 broken problem" in done.stdout


def test_gen_is_repeatable_and_its_inputs_validate(project, tmp_path_factory):
    def generated(name, *words):
        env = {"JUDGE_CACHE": str(tmp_path_factory.mktemp("cache"))}
        assert judge_cli("gen", "sum", "--out", name, *words, cwd=project, env=env).returncode == 0
        return {path.name: path.read_bytes() for path in (project / name).iterdir()}

    write(project, {"problems/sum/reference/main.c": SUM_C})  # it runs several times as often in a second
    (project / "problems/sum/reference/main.py").unlink()
    first = generated("first", "--lock")
    assert generated("second") == first
    assert generated("third", "--seed", "7") != first
    assert first["sample-1.ans"] == b"3\n"
    assert judge_cli("validate", "sum", "first", cwd=project).returncode == 0


def test_validate_names_the_line_and_the_rule(project):
    write(project, {"good.in": b"\xef\xbb\xbf1 2\r\n", "big.in": "1 1001\n", "promise.in": "1000 1000\n"})
    done = judge_cli("validate", "sum", "good.in", "big.in", "promise.in", cwd=project)
    assert done.returncode == 1
    assert "valid    good.in" in done.stdout
    assert "big.in:1:3: b is 1001, outside 0..1000" in done.stdout
    assert "promise.in: the answer breaks a promise" in done.stdout


def test_doctor_tries_every_language(tmp_path):
    done, findings = judge_json(tmp_path, "doctor")
    assert (done.returncode, findings["isolation"]) == (0, "namespaces")
    assert {each["state"] for each in findings["languages"].values()} == {"ok"}
    frameworks = ["pytest", "JUnit 4", "JUnit 5", "Catch2", "GoogleTest"]
    assert findings["frameworks"] == {name: {"state": "ok", "detail": ""} for name in frameworks}


def test_without_a_compiler_the_judge_falls_back_and_says_so(project, empty_cache):
    write(project, {"problems/sum/reference/other.c": SUM_C, "a.py": SUM_PY})
    env = {"PATH": str(project / "nothing")}
    done, results = judge_json(project, "run", "sum", "a.py", cwd=project, env=env)
    assert (done.returncode, results["isolation"]) == (0, "none")
    assert "compiler" in done.stderr
    assert "other.c was not checked" in done.stderr


def test_a_terminal_gets_progress_and_none_of_a_programs_escape_codes(tmp_path):
    sum_problem(tmp_path / "p")
    write(tmp_path, {"a\x1b[31m.py": "print('\\x1b]0;title\\x07\\x00')"})
    screen, terminal = pty.openpty()
    words, env = [*JUDGE, "run", "p", "a\x1b[31m.py"], os.environ | {"TERM": "xterm"}
    subprocess.run(words, cwd=tmp_path, stdout=terminal, stderr=terminal, env=env)
    shown = os.read(screen, 1 << 16)
    assert b"Judging p [" in shown
    assert b"\\x1b]0;title\\x07\\x00" in shown
    assert b"\x1b]" not in shown
    assert b"a\x1b[31m" not in shown


def test_a_checker_crash_is_shown_even_after_a_wrong_answer(tmp_path):
    checker = {"check.py": "def check(input, output, answer): return int(output) == int(answer)\n"}
    sum_problem(tmp_path / "p", "checker: check.py", tests=((1, 2), (3, 4)), **checker)
    write(tmp_path, {"a.py": "print('seven' if input() == '3 4' else 0)\n"})
    done = judge_cli("run", "p", "a.py", cwd=tmp_path)
    assert done.returncode == 3
    assert "ValueError: invalid literal for int()" in done.stdout
