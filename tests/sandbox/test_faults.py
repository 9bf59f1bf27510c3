"""The judge's own faults are never a program's, and leave nothing behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from support.sandboxing import NATIVE, ordinary, processes_running, reaches_end

from judge.model.errors import JudgeFaultError
from judge.model.limits import MIB, Limits
from judge.sandbox import Command, Mount, View

SMALL_JUDGE = Path(__file__).with_name("programs") / "small_judge.py"
LIMITS = Limits(5000, 64 * MIB)


def scratch_folders(launcher):
    return list(launcher.folder.glob("scratch-*"))


def start_announcing(sandbox, processes):
    reader, writer = os.pipe()
    running = sandbox.start(ordinary(sandbox, "announce", processes - 1, processes=processes), reader, writer)
    os.close(writer)
    for _ in range(processes):
        assert os.read(reader, 1) == b"!"
    return running, reader


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (Command(("no-such-program",), LIMITS), "cannot execute no-such-program: No such file"),
        (Command(("/dev/null",), LIMITS), "cannot execute /dev/null: Permission denied"),
        (Command(("true",), LIMITS, cwd="/no/such"), "cannot enter the working folder of true"),
        (Command(("true", "a\0b"), LIMITS), "NUL"),
        (Command((), LIMITS), "empty"),
    ],
)
def test_a_command_that_cannot_start_is_a_fault_and_the_sandbox_goes_on(sandbox, command, message):
    with pytest.raises(JudgeFaultError, match=message):
        sandbox.run(command)
    assert sandbox.run(ordinary(sandbox, "exit", 3)).exit_code == 3


def test_a_damaged_binary_is_a_fault(launcher, tmp_path):
    (tmp_path / "a").write_bytes(b"\x7fELF")
    (tmp_path / "a").chmod(0o755)
    view = View((Mount(tmp_path / "a", "a"),))
    with launcher.open(view) as sandbox, pytest.raises(JudgeFaultError, match="Exec format error"):
        sandbox.run(Command((sandbox.path("a"),), LIMITS))


@pytest.mark.parametrize(("folder", "name"), [("missing", "work"), (".", "../up"), (".", "")])
def test_a_bad_mount_is_a_fault(launcher, tmp_path, folder, name):
    with pytest.raises(JudgeFaultError, match="mount"):
        launcher.open(View((Mount(tmp_path / folder, name),)))


def test_an_interrupt_ends_the_run_in_progress_or_else_the_next(sandbox, binaries):
    sandbox.interrupt()
    with pytest.raises(JudgeFaultError, match="interrupted"):
        sandbox.run(ordinary(sandbox, "sleep", 20_000))
    running, reader = start_announcing(sandbox, 1)
    threading.Thread(target=sandbox.interrupt).start()
    with pytest.raises(JudgeFaultError, match="interrupted"):
        running.wait()
    assert not processes_running(binaries / "ordinary")
    assert sandbox.run(ordinary(sandbox, "exit", 3)).exit_code == 3
    os.close(reader)


@pytest.mark.parametrize("processes", [1, 3])
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_dead_launcher_is_a_fault_and_takes_its_programs_along(launcher, sandbox, number, processes):
    running, reader = start_announcing(sandbox, processes)
    os.kill(sandbox._channel._process.pid, number)
    with pytest.raises(JudgeFaultError, match="launcher"):
        running.wait()
    assert reaches_end(reader)
    assert not scratch_folders(launcher)
    assert sandbox.run(ordinary(sandbox, "exit", 3)).exit_code == 3
    os.close(reader)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_judge_leaves_no_process_and_no_folder(launcher, binaries, number):
    level = launcher.isolation if launcher.executable else "fallback"
    argv = [sys.executable, SMALL_JUDGE, launcher.folder.parent, level, binaries, "3"]
    with subprocess.Popen(
        argv,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as judge:
        assert judge.stdout.read(3) == b"!!!"
        os.killpg(judge.pid, number)  # to the whole group, as a terminal does
        assert judge.wait() == -number
        assert reaches_end(judge.stdout.fileno())
    deadline = time.monotonic() + 15
    while scratch_folders(launcher) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not scratch_folders(launcher)


def test_programs_are_out_of_reach_of_a_terminals_signals(sandbox, binaries):
    running, reader = start_announcing(sandbox, 1)
    (program,) = processes_running(binaries / "ordinary")
    assert os.getsid(program) != os.getsid(0)
    running.kill()
    running.wait()
    os.close(reader)


def test_closing_leaves_no_descriptor_and_no_folder(launcher, binaries):
    before = set(Path("/proc/self/fd").iterdir())
    with launcher.open(View((Mount(binaries, "bin"),))) as sandbox:
        for processes in (1, 2):
            sandbox.run(ordinary(sandbox, "exit", processes=processes))
    assert set(Path("/proc/self/fd").iterdir()) <= before
    assert not scratch_folders(launcher)
    with pytest.raises(JudgeFaultError, match="closed"):
        sandbox.run(ordinary(sandbox, "exit"))


@pytest.mark.parametrize("level", NATIVE)
def test_a_full_disk_under_a_compiler_is_a_fault(launcher_cache, tmp_path, level):
    # The small disk exists only in a mount namespace of the test's own.
    script = 'mount -t tmpfs -o size=256k small "$0" && exec "$@"'
    judge = [sys.executable, SMALL_JUDGE.with_name("compile_big.py"), launcher_cache, level, tmp_path]
    done = subprocess.run(["unshare", "-Urm", "sh", "-c", script, tmp_path, *judge], capture_output=True)
    assert f"JudgeFaultError: the disk that holds {tmp_path} is full" in done.stderr.decode()
