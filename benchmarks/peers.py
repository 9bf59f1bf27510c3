"""The other judges, installed into a scratch environment and given the same work."""

import shlex
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from measure import Contender
from work import emptied

PACKAGES = ("bapctools", "problemtools", "online-judge-tools", "setuptools")
_UUID = "00000000-0000-4000-8000-000000000000"
# online-judge-tools builds nothing, so it gets the usual commands.
_BUILD_AND_RUN = {
    ".c": ("gcc -O2 -o {out}/main {source}", "{out}/main"),
    ".cpp": ("g++ -O2 -std=gnu++20 -o {out}/main {source}", "{out}/main"),
    ".java": ("javac -d {out} {source}", "java -cp {out} Main"),
    ".py": ("true", f"{Path(sys.executable).resolve()} {{source}}"),
}


def install(folder: Path) -> Path:
    if not (folder / "bin/oj").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *PACKAGES], check=True)
    return folder / "bin"


def _package(folder: Path, problem: Path, programs: list[Path], yaml: str) -> Path:
    tests = sorted((problem / "tests").iterdir())
    for index, path in enumerate(tests):
        target = folder / "data" / ("sample" if index < 2 else "secret") / path.name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)
    for path in programs:
        shutil.copytree(path.parent, folder / "submissions/accepted" / path.parent.name)
    (folder / "problem.yaml").write_text(f"name: Work\nuuid: {_UUID}\n{yaml}")
    return folder


def contenders(
    tools: Path, folder: Path, problem: Path, programs: list[Path], jobs: int, cold: bool
) -> dict[str, Contender]:
    """With `cold`, nothing is built beforehand. problemtools has no cache, so it always builds."""
    temporary = folder / "tmp"
    emptied(temporary)
    before = partial(emptied, temporary) if cold else lambda: None
    # The same interpreter for all: the peers would pick PyPy, or whatever shim leads PATH.
    shims = folder / "bin"
    shims.mkdir()
    for name in ("python3", "pypy3"):
        (shims / name).symlink_to(Path(sys.executable).resolve())
    env = {
        "TMPDIR": str(temporary),
        "PATH": f"{shims}:/usr/bin:/bin",
        "XDG_CACHE_HOME": str(folder / "cache"),
    }
    # problemtools asks for Java 21 unless told otherwise.
    (folder / "config/problemtools").mkdir(parents=True)
    javac = "javac -encoding UTF-8 -sourcepath {path} -d {path} {files}"
    (folder / "config/problemtools/languages.yaml").write_text(f"java:\n  compile: '{javac}'\n")
    env["XDG_CONFIG_HOME"] = str(folder / "config")

    modern = _package(
        folder / "modern/work",
        problem,
        programs,
        "problem_format_version: 2025-09\nlimits: {time_limit: 10}\n",
    )
    (modern / "statement").mkdir()
    (modern / "statement/problem.en.tex").write_text("\\problemname{Work}\n")
    legacy = _package(folder / "legacy/work", problem, programs, "")
    (folder / "oj").mkdir()
    for path in (problem / "tests").iterdir():
        shutil.copy(path, folder / "oj" / path.name.replace(".ans", ".out"))
    steps = []
    for source in programs:
        out = temporary / source.parent.name
        build, start = (each.format(out=out, source=source) for each in _BUILD_AND_RUN[source.suffix])
        steps.append(f"{{ [ -d {out} ] || {{ mkdir {out} && {build}; }}; }}")
        parallel = f"-j {jobs}" if jobs > 1 else ""
        steps.append(f"{tools}/oj test --silent -d {folder}/oj {parallel} -c {shlex.quote(start)}")
    return {
        "online-judge-tools": Contender(["sh", "-c", " && ".join(steps)], folder, env, before),
        "BAPCtools": Contender(
            [
                tools / "bt",
                "run",
                "--no-generate",
                "--no-bar",
                "--no-test-case-sanity-checks",
                "--jobs",
                jobs,
            ],
            modern,
            env,
            before,
        ),
        "problemtools": Contender(
            [tools / "verifyproblem", legacy, "--parts", "submissions", "--fixed_timelim", "10", "-j", jobs],
            folder,
            env,
            before,
        ),
    }
