"""Small problems, and ways to run the judge on them."""

import json
import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from support.configured import find_problem, load_program

ROOT = Path(__file__).resolve().parents[2]
JUDGE = [sys.executable, "-m", "judge"]

SUM_PY = "print(sum(map(int, input().split())))\n"
SUM_C = (
    '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n'
)


def write_files(folder, files):
    """Writes {relative name: text or bytes} exactly as given. A name that ends in "/" is a folder."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if str(name).endswith("/"):
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)


def write(folder, files):
    """As `write_files`, but text is dedented."""
    dedented = {name: textwrap.dedent(text) for name, text in files.items() if isinstance(text, str)}
    return write_files(folder, files | dedented)


def sum_problem(folder, yaml="", tests=((1, 2),), **files):
    """A + B with only stored tests: the cheapest problem to judge."""
    data = {}
    for number, (a, b) in enumerate(tests, 1):
        data |= {f"tests/{number}.in": f"{a} {b}\n", f"tests/{number}.ans": f"{a + b}\n"}
    return write(folder, {"problem.yaml": "name: Sum\n" + textwrap.dedent(yaml), **data, **files})


def judge_cli(*words, cwd=None, env=None, timeout=900):
    """Runs the real command in a process of its own."""
    return subprocess.run(
        [*JUDGE, *map(str, words)],
        cwd=cwd,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=timeout,
    )


def run_as_printed(command, cwd):
    """Gives a line from a page to a shell, in which `judge` is this one."""
    script = f'judge() {{ {shlex.join(JUDGE)} "$@"; }}\n{command}'
    return subprocess.run(["bash", "-c", script], cwd=cwd, capture_output=True, text=True, timeout=900)


def judge_json(folder, *words, **options):
    """The finished command, and the document that it wrote for --json."""
    path = Path(folder, "results.json")
    path.unlink(missing_ok=True)
    done = judge_cli(*words, "--json", path, **options)
    assert path.exists(), done.stdout + done.stderr
    return done, json.loads(path.read_text())


def judge_file(judge, problem_folder, path):
    """One submission's result, judged in this process."""
    suite = prepare(judge, find_problem(str(problem_folder)))
    (result,) = judge_programs(judge, suite, [load_program(Path(path))])
    return result
