"""A kill from outside is the machine's fault. A program that kills itself has crashed."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from support import SUM_C, SUM_PY, judge_file, sum_problem, write
from support.configured import Judge

from judge.judging.judge import Options
from judge.model.limits import Isolation

LEVELS = ["namespaces", "landlock", "none"]
NAPS = """#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(void) { prctl(PR_SET_NAME, "napping"); usleep(400000); puts("3"); return STATUS; }
"""
SELF_KILLS = {
    "kill": "kill(getpid(), SIGKILL);",
    "raise": "raise(SIGTERM);",
    "group": "kill(0, SIGINT);",
    "timer": "timer_t id; timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = SIGKILL}, &id);"
    "timer_settime(id, 0, &(struct itimerspec){{0, 0}, {0, 1}}, 0);",
    "cpu-limit": "setrlimit(RLIMIT_CPU, &(struct rlimit){0, 0}); for (;;);",
    "exit-code": "return 137;",
}


def descendants(process):
    with suppress(OSError):
        for path in Path(f"/proc/{process}/task").glob("*/children"):
            for child in map(int, path.read_text().split()):
                yield child
                yield from descendants(child)


def disturbed(judge, problem, path, name, number):
    """The result, when the first process of this name that the judge starts gets the signal."""
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(judge_file, judge, problem, path)
        while not result.done():
            for process in descendants(os.getpid()):
                with suppress(OSError):
                    if Path(f"/proc/{process}/comm").read_text() == f"{name}\n":
                        os.kill(process, number)
                        return result.result()
    raise AssertionError(f"{name} was never seen: {result.result()}")


def napping(folder, name="a.c", status=0):
    return write(folder, {name: f"// {folder}\n" + NAPS.replace("STATUS", str(status))}) / name


@pytest.mark.parametrize(
    ("level", "number"),
    [
        *((level, signal.SIGKILL) for level in LEVELS),
        ("namespaces", signal.SIGTERM),
        ("landlock", signal.SIGSTOP),
    ],
)
def test_a_program_killed_from_outside_is_je_and_not_cached(tmp_path, level, number):
    problem, path = sum_problem(tmp_path / "p", "limits: {time: 100ms}"), napping(tmp_path)
    with Judge(Options(isolation=Isolation(level))) as judge:
        result = disturbed(judge, problem, path, "napping", number)
        assert (result.verdict, result.score) == ("JE", None)
        assert f"killed from outside the judge ({number.name})" in result.message
        assert judge_file(judge, problem, path).verdict == "AC"


def test_where_the_sender_is_unknown_the_test_runs_again(tmp_path):
    with Judge(Options(isolation=Isolation.NONE)) as judge:
        judge.engine.worker.launcher = replace(judge.engine.worker.launcher, executable=None)
        problem = sum_problem(tmp_path / "p")
        assert disturbed(judge, problem, napping(tmp_path), "napping", signal.SIGKILL).verdict == "AC"


def test_a_killed_checker_is_je_and_not_cached(tmp_path, judge):
    problem = sum_problem(tmp_path / "p", "checker: {icpc: check.c}")
    napping(problem, "check.c", 42)
    path = write(tmp_path, {"a.py": SUM_PY}) / "a.py"
    assert disturbed(judge, problem, path, "napping", signal.SIGKILL).verdict == "JE"
    assert judge_file(judge, problem, path).verdict == "AC"


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_part_of_the_compiler_is_je_and_not_cached(tmp_path, judge, number):
    problem = sum_problem(tmp_path / "p")
    path = write(tmp_path, {"a.cpp": f"// {tmp_path}\n#include <iostream>\n{SUM_C}"}) / "a.cpp"
    assert disturbed(judge, problem, path, "cc1plus", number).verdict == "JE"
    assert judge_file(judge, problem, path).verdict == "AC"


@pytest.mark.parametrize(
    ("level", "how"), [*(("namespaces", how) for how in SELF_KILLS), ("landlock", "kill"), ("none", "kill")]
)
def test_a_program_that_kills_itself_is_rte(tmp_path, level, how):
    headers = "".join(f"#include <{name}.h>\n" for name in ("signal", "sys/resource", "time", "unistd"))
    write(tmp_path, {"a.c": f"{headers}int main(void) {{ {SELF_KILLS[how]} pause(); }}"})
    with Judge(Options(isolation=Isolation(level))) as judge:
        result = judge_file(judge, sum_problem(tmp_path / "p", "limits: {time: 5s}"), tmp_path / "a.c")
    assert (result.verdict, result.score) == ("RTE", 0)


def test_quoting_a_killed_compiler_is_a_compile_error(tmp_path, judge):
    write(tmp_path, {"a.c": "#error gcc: fatal error: Killed signal terminated program cc1\n"})
    assert judge_file(judge, sum_problem(tmp_path / "p"), tmp_path / "a.c").verdict == "CE"
