"""No command replaces a file of the user's unless it is told to."""

import pytest
from support import SUM_PY, judge_cli, sum_problem, write

COMMANDS = {
    "run p a.py --json out/x": "x",
    "run p a.py --junit out/x": "x",
    "run p a.py --html out": "index.html",
    "check p --json out/x": "x",
    "audit p --mutants 1 --json out/x": "x",
    "audit p --mutants 1 --html out": "index.html",
    "gen p --out out": "tests-1.in",
    "export p --format gradescope --out out": "p-autograder.zip",
    "grade p class --out out": "grades.csv",
}


@pytest.mark.parametrize(("command", "name"), COMMANDS.items())
def test_a_command_replaces_only_its_own_file(tmp_path, command, name):
    sum_problem(tmp_path / "p", **{"reference/main.py": SUM_PY})
    write(tmp_path, {"a.py": SUM_PY, "class/s1.py": SUM_PY, f"out/{name}": "mine"})
    refused = judge_cli(*command.split(), cwd=tmp_path)
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]
    for words in (["--force"], []):
        assert judge_cli(*command.split(), *words, cwd=tmp_path).returncode in (0, 1)
        assert (tmp_path / "out" / name).read_bytes() != b"mine"
