"""Small problems, and ways to run the judge on them."""

import json
import shlex
import subprocess
import textwrap
from pathlib import Path

from judge.generate.lock import write_lock
from judge.generate.recipe import Generated, Recipe
from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from support.commands import JUDGE, judge_cli
from support.configured import find_problem, load_program

ROOT = Path(__file__).resolve().parents[2]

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


def with_locked_tests(folder, *inputs):
    """Makes these inputs the problem's generated tests, since choosing a hundred takes many seconds."""
    tests = [
        Generated(f"generated/small-{number}", text.encode(), Recipe(0, {}, text=text))
        for number, text in enumerate(inputs, 1)
    ]
    write_lock(find_problem(str(folder)), tests)
    return folder


def judge_file(judge, problem_folder, path):
    """One submission's result, judged in this process."""
    suite = prepare(judge, find_problem(str(problem_folder)))
    (result,) = judge_programs(judge, suite, [load_program(Path(path))])
    return result
