import re
import subprocess
import sys

import pytest
from support import SUM_PY, judge_cli, sum_problem, write

import judge
from judge.model.config import Config
from judge.model.errors import UsageError
from judge.store.keys import PACKAGE

WAYS_IN = ("cli/", "api.py", "pytest_", "engine/cluster/remote.py")
# These hand the environment on to a compiler or the launcher, and take no setting from it.
STARTS_TOOLS = ("sandbox/build.py", "sandbox/channel.py")
IN_THE_SANDBOX = ("languages/python/commands/", "languages/python/runners/")


def test_only_the_ways_in_look_at_the_environment():
    sources = {str(path.relative_to(PACKAGE)): path.read_text() for path in PACKAGE.rglob("*.py")}
    users = {name for name, text in sources.items() if re.search(r"\b(environb?|getenv|putenv)\b", text)}
    assert {name for name in users if not name.startswith((*WAYS_IN, *IN_THE_SANDBOX))} == set(STARTS_TOOLS)


def test_the_flag_overrides_the_variable():
    assert Config.read({"JUDGE_ENCODING": "gbk, big5"}).encodings == ("gbk", "big5")
    assert Config.read({"JUDGE_ENCODING": "gbk"}, "cp1251").encodings == ("cp1251",)


def test_an_unknown_encoding_is_named():
    with pytest.raises(UsageError, match="klingon"):
        Config.read({"JUDGE_ENCODING": "klingon"})


def test_the_encoding_reaches_the_problem_and_the_source(tmp_path, monkeypatch):
    files = {"p/problem.yaml": "name: Да", "a.py": 'print("да")'}
    write(tmp_path, {"p/tests/1.in": "1\n", "p/tests/1.ans": "да\n"})
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="cp1251")
    done = judge_cli("run", tmp_path / "p", tmp_path / "a.py", "--encoding", "cp1251")
    assert done.returncode == 0
    assert "from WINDOWS-1251" in done.stdout
    monkeypatch.setenv("JUDGE_ENCODING", "cp1251")
    assert judge.load_problem(tmp_path / "p").title == "Да"
    assert judge.judge_file(tmp_path / "p", tmp_path / "a.py").verdict == "AC"


def test_a_languages_file_edited_in_place_is_read_again(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_LANGUAGES", str(tmp_path / "l.yaml"))
    problem = sum_problem(tmp_path / "p")
    for command, verdict in (("sh {folder}/{entry}", "AC"), ("sh -n {folder}/{entry}", "WA")):
        language = f"sh: {{extensions: [sh], run: '{command}'}}"
        write(tmp_path, {"l.yaml": language, "a.sh": "read a b; echo $((a + b))"})
        assert judge.judge_file(problem, tmp_path / "a.sh", shrink=False).verdict == verdict


def test_utf8_files_are_judged_without_loading_chardet(tmp_path):
    problem, source = sum_problem(tmp_path / "p"), write(tmp_path, {"a.py": "# 합\n" + SUM_PY}) / "a.py"
    argv = [sys.executable, "-X", "importtime", "-m", "judge", "run", problem, source]
    imports = subprocess.run(argv, capture_output=True, text=True, check=True).stderr
    assert "yaml" in imports
    assert "chardet" not in imports
