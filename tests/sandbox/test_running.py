"""Ordinary programs, at every level and under the Python fallback."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from support.sandboxing import NATIVE, ordinary, processes_running, reaches_end

from judge.model.limits import MIB, Limits
from judge.sandbox import Command, Mount, View

SHELL = Limits(10_000, 256 * MIB, processes=8)
native = pytest.mark.parametrize("launcher", NATIVE, indirect=True, scope="session")


@pytest.mark.parametrize("size", [0, 5, 65536, 3 * MIB + 1])
def test_dev_stdin_and_dev_stdout_carry_any_bytes(sandbox, size):
    data = (bytes(range(251)) * (size // 251 + 1))[:size]
    for _ in range(2):
        outcome = sandbox.run(ordinary(sandbox, "copy"), data)
        assert (outcome.exit_code, outcome.exceeded, outcome.stdout == data) == (0, None, True)


def test_stdin_can_be_mapped(sandbox):
    assert sandbox.run(ordinary(sandbox, "map"), b"1 2\n").stdout == b"1 2\n"


def test_input_need_not_be_read(sandbox):
    outcome = sandbox.run(ordinary(sandbox, "exit", 127), bytes(MIB))
    assert (outcome.exit_code, outcome.signal, outcome.exceeded) == (127, None, None)


def test_failed_assert_is_a_signal_not_a_memory_limit(sandbox):
    outcome = sandbox.run(ordinary(sandbox, "assert", 0))
    assert (outcome.exit_code, outcome.signal, outcome.exceeded) == (None, signal.SIGABRT, None)
    assert b"Assertion" in outcome.stderr


def test_peak_does_not_start_from_the_judges_size_or_an_earlier_run(sandbox):
    ballast = b"x" * (40 * MIB)
    assert sandbox.run(ordinary(sandbox, "exit"), ballast).usage.peak_bytes < 16 * MIB
    assert 30 * MIB < sandbox.run(ordinary(sandbox, "touch", 30)).usage.peak_bytes < 36 * MIB
    assert sandbox.run(ordinary(sandbox, "exit")).usage.peak_bytes < 16 * MIB


def test_memory_past_the_limit_is_reported_with_its_peak(sandbox):
    outcome = sandbox.run(ordinary(sandbox, "touch", 300, memory_bytes=64 * MIB))
    assert outcome.exceeded == "memory"
    assert outcome.usage.peak_bytes > 64 * MIB


@native
def test_an_allocation_larger_than_the_machine_is_a_memory_limit(sandbox):
    assert sandbox.run(ordinary(sandbox, "touch", 8_000_000, memory_bytes=32 * MIB)).exceeded == "memory"


@native
def test_a_global_array_larger_than_the_machine_is_a_memory_limit(launcher, tmp_path):
    source = b"char a[1L << 43]; int main() { for (long i = 0; i < 1 << 27; i += 4096) a[i] = 1; }"
    subprocess.run(
        ["gcc", "-mcmodel=large", "-fno-pic", "-no-pie", "-xc", "-", "-o", tmp_path / "a"],
        input=source,
        check=True,
    )
    with launcher.open(View((Mount(tmp_path, "bin"),))) as sandbox:
        outcome = sandbox.run(Command(("./a",), Limits(5000, 32 * MIB), cwd=sandbox.path("bin")))
    assert outcome.exceeded == "memory"


@native
def test_memory_that_forked_processes_share_counts_once(sandbox):
    outcome = sandbox.run(ordinary(sandbox, "share", 30, memory_bytes=64 * MIB, processes=4))
    assert (outcome.exit_code, outcome.exceeded) == (0, None)


def test_the_stack_may_use_the_memory_limit_and_no_more(sandbox):
    assert sandbox.run(ordinary(sandbox, "descend", 1_000_000)).stdout == b"1000000\n"
    endless = sandbox.run(ordinary(sandbox, "descend", -1, memory_bytes=32 * MIB))
    assert endless.exceeded == "memory" or endless.signal == signal.SIGSEGV


def test_cpu_time_is_measured_and_limited(sandbox):
    within = sandbox.run(ordinary(sandbox, "burn", 50, cpu_ms=2000))
    assert within.exceeded is None
    assert 49 <= within.usage.cpu_ms < 150
    over = sandbox.run(ordinary(sandbox, "burn", 20_000, cpu_ms=50))
    assert over.exceeded == "cpu"
    assert 50 < over.usage.cpu_ms < 1900  # the rlimit would have struck at 2 s


def test_an_idle_program_meets_the_wall_limit(sandbox):
    outcome = sandbox.run(ordinary(sandbox, "sleep", 20_000, cpu_ms=100, idle_ms=20))
    assert outcome.exceeded == "wall"
    assert outcome.usage.cpu_ms < 100 < outcome.usage.wall_ms


def test_time_kept_off_the_cpu_does_not_count_toward_the_wall_limit(sandbox, binaries):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # the rivals and the launcher inherit this
    burner = [binaries / "ordinary", "burn", "20000"]
    rivals = [subprocess.Popen(burner, start_new_session=True) for _ in range(5)]
    try:
        outcome = sandbox.run(ordinary(sandbox, "burn", 100, cpu_ms=200, idle_ms=100))
    finally:
        os.sched_setaffinity(0, cores)
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert outcome.exceeded is None
    assert outcome.usage.wall_ms > 300
    assert outcome.waited_ms > 200


def test_output_may_reach_its_limit_but_not_pass_it(sandbox):
    command = ordinary(sandbox, "copy", output_bytes=1000)
    assert sandbox.run(command, bytes(1000)).exceeded is None
    assert sandbox.run(command, bytes(1001)).exceeded == "output"
    assert sandbox.run(ordinary(sandbox, "complain", 10**7, output_bytes=MIB)).exceeded == "output"
    flood = sandbox.run(replace(ordinary(sandbox, "complain", 10**7, output_bytes=MIB), keeps_stderr=True))
    assert flood.exceeded == "output" and MIB < len(flood.whole_stderr) < 2 * MIB


@pytest.mark.parametrize("lines", [1, 4096, 5000, 8192, 8193, 100_000])
def test_stderr_keeps_its_head_and_tail(sandbox, lines):
    whole = b"".join(b"%07d\n" % line for line in range(lines))
    expected = whole if len(whole) <= 65536 else whole[:32768] + b"\n[...]\n" + whole[-32768:]
    assert sandbox.run(ordinary(sandbox, "complain", lines)).stderr == expected
    keeping = sandbox.run(replace(ordinary(sandbox, "complain", lines), keeps_stderr=True))
    assert (keeping.stderr, keeping.whole_stderr or keeping.stderr) == (expected, whole)


def test_one_process_may_start_threads_but_not_fork(sandbox):
    assert sandbox.run(ordinary(sandbox, "thread")).stdout == b"thread\n"
    forked = sandbox.run(ordinary(sandbox, "fork"))
    assert forked.exit_code == 1 or b"too many processes" in forked.stderr


def test_a_child_left_behind_is_ended_and_not_waited_for(sandbox, binaries):
    reader, writer = os.pipe()
    running = sandbox.start(ordinary(sandbox, "leave_child", processes=2), reader, writer)
    os.close(writer)
    outcome = running.wait()
    assert (outcome.exit_code, outcome.exceeded) == (0, None)
    assert reaches_end(reader)
    assert not processes_running(binaries / "ordinary")
    os.close(reader)


def test_the_environment_is_the_commands_and_the_defaults(sandbox, monkeypatch):
    monkeypatch.setenv("TOKEN", "secret")
    outcome = sandbox.run(Command(("env",), SHELL, env={"NAME": "김=민 수", "LANG": "C"}))
    assert dict(line.split("=", 1) for line in outcome.stdout.decode().splitlines()) == {
        "PATH": "/usr/local/bin:/usr/bin:/bin",
        "HOME": sandbox.scratch,
        "TMPDIR": sandbox.scratch,
        "LANG": "C",
        "NAME": "김=민 수",
    }


def test_arguments_arrive_as_given(sandbox):
    outcome = sandbox.run(Command(("printf", "[%s]", "", "a b", "김", "$HOME"), SHELL))
    assert outcome.stdout.decode() == "[][a b][김][$HOME]"


def test_scratch_is_the_working_folder_and_is_emptied_however_deep(sandbox):
    deep = "/".join(["d", *["e" * 60] * 80])
    script = f"pwd; ls -A; echo x >note; mkdir -p {deep}; chmod 0 d"
    for _ in range(2):
        assert sandbox.run(Command(("sh", "-c", script), SHELL)).stdout.decode() == f"{sandbox.scratch}\n"


def test_a_mounted_folder_may_change_between_runs(launcher, tmp_path):
    with launcher.open(View((Mount(tmp_path, "data"),))) as sandbox:
        for text in (b"first", b"second"):
            (tmp_path / "input").unlink(missing_ok=True)
            (tmp_path / "input").write_bytes(text)
            (tmp_path / "input").chmod(0o600)
            assert sandbox.run(Command(("cat", f"{sandbox.path('data')}/input"), SHELL)).stdout == text


def test_a_toolchain_is_found_through_a_link_and_inside_a_hidden_folder(launcher, tmp_path):
    (tools := tmp_path / "home/my tools").mkdir(parents=True)
    (tools / "version").write_text("1.0")
    (link := tmp_path / "current").symlink_to(tools)
    with launcher.open(View((), (link, Path("/no/such/folder")), (tmp_path / "home",))) as sandbox:
        assert sandbox.run(Command(("cat", f"{link}/version", f"{tools}/version"), SHELL)).stdout == b"1.01.0"


@pytest.mark.parametrize("launcher", ["namespaces", "landlock"], indirect=True, scope="session")
def test_system_folders_can_be_hidden_and_most_of_etc_is(launcher):
    def reads(path, hidden=()):
        with launcher.open(View(hidden=hidden)) as sandbox:
            return bool(sandbox.run(Command(("cat", path), SHELL)).stdout)

    assert reads("/usr/include/stdio.h")
    assert not reads("/usr/include/stdio.h", (Path("/usr/include"),))
    assert not reads("/etc/passwd")


def test_a_started_program_talks_over_pipes(sandbox):
    (its_stdin, to_it), (from_it, its_stdout) = os.pipe(), os.pipe()
    running = sandbox.start(ordinary(sandbox, "answer"), its_stdin, its_stdout)
    os.close(its_stdin)
    os.close(its_stdout)
    for number in (1, 41):
        os.write(to_it, b"%d\n" % number)
        assert os.read(from_it, 100) == b"%d\n" % (number + 1)
    os.close(to_it)
    assert running.wait().exit_code == 0
    assert reaches_end(from_it)
    os.close(from_it)


@native
def test_a_program_that_ends_because_its_partner_did_is_seen_to_end_later(launcher, sandbox, binaries):
    with launcher.open(View((Mount(binaries, "bin"),))) as other:
        for _ in range(20):
            ends = [*os.pipe(), *os.pipe()]
            listener = sandbox.start(ordinary(sandbox, "answer"), ends[0], ends[3])
            quitter = other.start(ordinary(other, "exit"), ends[2], ends[1])
            for end in ends:
                os.close(end)
            assert listener.wait().ended_ns > quitter.wait().ended_ns


def test_closing_stdout_early_is_seen_and_kill_ends_the_run(sandbox):
    (its_stdin, to_it), (from_it, its_stdout) = os.pipe(), os.pipe()
    running = sandbox.start(ordinary(sandbox, "close_stdout"), its_stdin, its_stdout)
    os.close(its_stdout)
    assert reaches_end(from_it)
    running.kill()
    assert (running.wait().signal, running.wait().exceeded) == (signal.SIGKILL, None)
    following = sandbox.start(ordinary(sandbox, "sleep", 30), its_stdin, to_it)
    running.kill()
    assert following.wait().exit_code == 0
    for end in (its_stdin, to_it, from_it):
        os.close(end)


def test_sandboxes_outlive_the_threads_that_started_them(launcher, binaries):
    def echo(sandbox, data):
        return sandbox.run(ordinary(sandbox, "copy"), data).stdout

    sandboxes = [launcher.open(View((Mount(binaries, "bin"),))) for _ in range(4)]
    inputs = [b"%d" % number for number in range(4)]
    for _ in range(3):
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(echo, sandboxes, inputs)) == inputs
    for sandbox in sandboxes:
        sandbox.close()
