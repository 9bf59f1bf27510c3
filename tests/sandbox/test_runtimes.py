"""Real compilers and runtimes, at every level. Optional languages are tested where they are installed."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.sandboxing import COMPILING, NATIVE

from judge.model.limits import MIB, Limits
from judge.sandbox import Command, Mount, View

pytestmark = pytest.mark.parametrize("launcher", NATIVE, indirect=True, scope="session")

C = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n + 1); }'
JAVA = """class Main { public static void main(String[] arguments) {
    Runnable task = () -> System.out.println(new java.util.Scanner(System.in).nextInt() + 1);
    new Thread(null, task, "deep", 1 << 28).start(); } }"""
PYTHON = """import asyncio, random, resource, tempfile, threading
resource.setrlimit(resource.RLIMIT_STACK, resource.getrlimit(resource.RLIMIT_STACK)[1:] * 2)
asyncio.run(asyncio.sleep(0))
tempfile.TemporaryFile().close()
threading.stack_size(1 << 29)
number = int(open(0).read())
threading.Thread(target=lambda: print(number + 1, file=open("/dev/stdout", "w"), flush=True)).start()
exit()"""
NODE = 'console.log(Number(require("fs").readFileSync("/dev/stdin", "utf8")) + 1)'
RUST = """fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
    std::thread::spawn(move || println!("{}", line.trim().parse::<i32>().unwrap() + 1)).join().unwrap(); }"""
LANGUAGES = {
    "gcc": ("a.c", C, ("gcc", "a.c"), ("./a.out",)),
    "g++": ("a.cpp", C, ("g++", "-static", "a.cpp"), ("./a.out",)),
    "java": ("Main.java", JAVA, ("javac", "-J-XX:TieredStopAtLevel=1", "Main.java"), ("java", "Main")),
    "python3": ("a.py", PYTHON, (), ("python3", "-I", "a.py")),
    "pypy3": ("a.py", PYTHON, (), ("pypy3", "a.py")),
    "node": ("a.js", NODE, (), ("node", "a.js")),
    "rustc": ("a.rs", RUST, ("rustc", "a.rs"), ("./a",)),
}
INSTALLED = [name for name in LANGUAGES if name not in ("pypy3", "node", "rustc") or shutil.which(name)]


def prefix_of(tool):
    if tool == "python3":
        return Path(sys.base_prefix)
    if tool == "rustc":
        return Path(subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip())
    return Path(shutil.which(tool)).resolve().parent.parent


def build_and_run(launcher, folder, tool, build, run, sanitized=False):
    prefix = prefix_of(tool)
    env = {"PATH": f"{prefix}/bin:/usr/bin:/bin"}
    if build:
        with launcher.open(View((Mount(folder, "work", writable=True),), (prefix,))) as sandbox:
            built = sandbox.run(Command(build, COMPILING, env, sandbox.path("work")))
            assert (built.exit_code, built.exceeded) == (0, None), built.stderr
    with launcher.open(View((Mount(folder, "work"),), (prefix,))) as sandbox:
        return sandbox.run(
            Command(run, Limits(20_000, 256 * MIB), env, sandbox.path("work"), sanitized), b"41\n"
        )


@pytest.mark.parametrize("tool", INSTALLED)
def test_a_program_builds_and_runs_without_complaint(launcher, tmp_path, tool):
    name, source, build, run = LANGUAGES[tool]
    (tmp_path / name).write_text(source)
    outcome = build_and_run(launcher, tmp_path, tool, build, run)
    assert (outcome.exit_code, outcome.exceeded, outcome.stdout, outcome.stderr) == (0, None, b"42\n", b"")


@pytest.mark.parametrize(("index", "report"), [(0, b""), (1, b"heap-buffer-overflow")])
def test_sanitizers_report_faults_and_nothing_else(launcher, tmp_path, index, report):
    (tmp_path / "a.cpp").write_text(f"int main() {{ int *leaked = new int[1](); return leaked[{index}]; }}")
    build = ("g++", "-g", "-fsanitize=address,undefined", "a.cpp")
    outcome = build_and_run(launcher, tmp_path, "g++", build, ("./a.out",), sanitized=True)
    assert (outcome.exit_code, outcome.exceeded) == (index, None), outcome.stderr
    assert (report in outcome.stderr and b"a.cpp:1" in outcome.stderr) if report else not outcome.stderr


def test_libc_finds_the_bounds_of_the_main_stack(launcher, tmp_path):
    """CPython 3.14 sizes its recursion by them. libc reads them from /proc/self/maps."""
    (tmp_path / "a.c").write_text(
        "#define _GNU_SOURCE\n#include <pthread.h>\n"
        "int main(void) { pthread_attr_t found; return pthread_getattr_np(pthread_self(), &found); }"
    )
    assert build_and_run(launcher, tmp_path, "gcc", ("gcc", "a.c", "-pthread"), ("./a.out",)).exit_code == 0
