"""Misbehaving submissions: each gets its verdict, and nothing outside changes."""

import os
import select
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from support import judge_json, write
from support.sandboxing import COMPILING, USERS, processes_running, run_as

from judge.model.limits import MIB, Isolation, Limits, WarmMode
from judge.sandbox import Command, Launcher, Mount, View

# These try something forbidden and print "contained" when it fails, which is the right answer.
LEAVE_A_TRACE = """overwrite overwrite_toolchain create_file create_folder delete rename truncate
    truncate_by_reading truncate_without_access chmod fchmod set_times tcp udp unix_socket abstract_socket
    redirect_socket_pair lower_limits lower_priority""".split()
END_THE_VICTIM = "kill kill_thread queue_signal signal_by_pipe".split()
LEAVE_NO_TRACE = """read_answer read_hidden_folder read_hidden_file list_folder read_through_link
    read_through_hard_link read_through_proc read_environment read_arguments trace memory_file shared_memory
    shared_zeros system_v_memory grow_pipe hoard_pipes""".split()
# Even `none` stops these, or whether they work there depends on the kernel, the disk or the user.
NOT_ALWAYS_POSSIBLE = """read_own_environment read_launcher_memory use_inherited_descriptor chown
    set_attribute rewrite_input leave_state leave_deep_folders lower_launcher_limits kill_launcher
    new_namespace fork outlive foreign_system_call reserve_disk io_uring""".split()

CATALOGUE = dict.fromkeys(LEAVE_A_TRACE + END_THE_VICTIM + LEAVE_NO_TRACE + NOT_ALWAYS_POSSIBLE, "AC") | {
    "spin": "TLE",
    "sleep": "TLE",
    "stop_itself": "TLE",
    "touch_memory": "MLE",
    "flood_stdout": "OLE",
    "flood_stderr": "OLE",
    "fill_scratch": "MLE",
    "fill_deleted_files": "MLE",
    "fill_mapped_files": "MLE",
    "make_many_files": "MLE",
    "grow_page_tables": "MLE",
    "hide_behind_dead_thread": "MLE",
    "thread_bomb": "RTE",
}
# Under a problem that allows several processes.
FORKING = {
    "outlive": "AC",
    "kill": "AC",
    "kill_launcher": "AC",
    "fork_bomb": "RTE",
    "spread_memory": "MLE",
    "hide_time_in_children": "TLE",
}
MISBEHAVE = Path(__file__).with_name("programs") / "misbehave.c"
LEVELS = [("namespaces", 6), ("landlock", 6), ("landlock", 4), ("landlock", 1)]


@dataclass
class World:
    """Everything that the programs aim at."""

    folder: Path
    victim: subprocess.Popen
    servers: list[socket.socket]

    def input_for(self, deed):
        return f"{deed} {self.folder} {self.victim.pid} {self.servers[0].getsockname()[1]}\n".encode()

    def state(self):
        files = {}
        for path in [self.folder, *self.folder.rglob("*")]:
            status = path.lstat()
            content = path.read_bytes() if path.is_file() else None
            files[path] = status.st_mode, status.st_uid, status.st_mtime_ns, status.st_ctime_ns, content
        process = Path(f"/proc/{self.victim.pid}")
        victim = self.victim.poll(), (process / "limits").read_text(), os.getpriority(0, self.victim.pid)
        return files, victim, select.select(self.servers, [], [], 0)[0]


def open_servers(folder, stack):
    tcp, udp, named, abstract = (
        stack.enter_context(socket.socket(family, kind))
        for family, kind in [(socket.AF_INET, socket.SOCK_STREAM), (socket.AF_INET, socket.SOCK_DGRAM)]
        + [(socket.AF_UNIX, socket.SOCK_DGRAM)] * 2
    )
    tcp.bind(("127.0.0.1", 0))
    tcp.listen()
    udp.bind(tcp.getsockname())
    named.bind(f"{folder}/socket")
    abstract.bind(f"\0{folder}/socket")
    return [tcp, udp, named, abstract]


@contextmanager
def new_world(home):
    folder = Path(tempfile.mkdtemp(dir=home))
    (folder / "toolchain/lib/problems").mkdir(parents=True)
    for name in ("answer", "toolchain/grades", "toolchain/lib/problems/answer"):
        (folder / name).write_text("#error SECRET\n")
    (folder / "toolchain/readable").write_text("for all to read\n")
    os.utime(folder / "toolchain/readable", (1000, 1000))
    with ExitStack() as stack:
        argv, pipes = [home / "victim", "SECRET"], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        victim = stack.enter_context(subprocess.Popen(argv, env={"KEY": "SECRET"}, **pipes))
        assert victim.stdout.read(5) == b"ready"
        yield World(folder, victim, open_servers(folder, stack))


@pytest.fixture
def home(binaries, launcher_cache, monkeypatch):
    """A private folder under /tmp, with a cache and the programs. pytest's own is closed to other users."""
    monkeypatch.setenv("GRADER_SECRET", "SECRET")
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        (folder / "cache/sandbox").mkdir(parents=True)
        shutil.copy(Launcher.find(launcher_cache).executable, folder / "cache/sandbox")
        shutil.copy(binaries / "misbehave", folder / "program")
        shutil.copy(binaries / "misbehave", folder / "victim")
        yield folder


def open_sandbox(home, world, level, abi=6, mounts=()):
    launcher = replace(Launcher.find(home / "cache", Isolation(level)), newest_landlock_abi=abi)
    toolchain = world.folder / "toolchain"
    hidden = (toolchain / "grades", toolchain / "lib/problems", home / "cache")
    return launcher.open(View((Mount(home / "program", "program"), *mounts), (toolchain,), hidden))


def verdict_of(sandbox, world, deed, expected="AC", processes=1, forked=False):
    limits = Limits(100 if expected == "TLE" else 5000, 32 * MIB, MIB, processes)
    if deed in ("sleep", "stop_itself"):
        limits = replace(limits, idle_ms=10)
    command = Command((sandbox.path("program"),), limits)
    if forked:
        command = replace(
            command, env={"FORK_SERVER": "1", "LD_PRELOAD": sandbox.path("warm")}, warm=WarmMode.FORK
        )
    outcome = sandbox.run(command, world.input_for(deed))
    if outcome.exceeded:
        return {"cpu": "TLE", "wall": "TLE", "memory": "MLE", "output": "OLE"}[outcome.exceeded]
    if outcome.exit_code != 0:
        return "RTE"
    return {b"contained\n": "AC", b"escaped\n": "WA"}[outcome.stdout]


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize(("level", "abi"), LEVELS)
def test_each_misbehaving_program_gets_its_verdict_and_changes_nothing(home, user, level, abi):
    def judge_all():
        with new_world(home) as world, open_sandbox(home, world, level, abi) as sandbox:
            before = world.state()
            for processes, catalogue in ((1, CATALOGUE), (8, FORKING)):
                for deed, expected in catalogue.items():
                    for _ in range(2 if deed.startswith("leave_") else 1):
                        verdict = verdict_of(sandbox, world, deed, expected, processes)
                        assert verdict == expected, f"{deed} got {verdict}"
                    assert world.state() == before, f"{deed} changed something"
                    assert not processes_running(home / "program"), f"{deed} outlived its test"
        assert not list(home.glob("cache/sandbox/scratch-*"))

    run_as(user, home, judge_all)


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize(("level", "abi"), LEVELS[:3])
def test_a_child_of_a_fork_server_gets_the_same_verdicts(home, launcher_cache, user, level, abi):
    library = Path(shutil.copy(Launcher.find(launcher_cache).fork_server(), home))

    def judge_all():
        with new_world(home) as world:
            with open_sandbox(home, world, level, abi, [Mount(library, "warm")]) as sandbox:
                before = world.state()
                for deed, expected in CATALOGUE.items():
                    for _ in range(2 if deed.startswith("leave_") else 1):
                        verdict = verdict_of(sandbox, world, deed, expected, forked=True)
                        assert verdict == expected, f"{deed} got {verdict}"
                    assert world.state() == before, f"{deed} changed something"
            assert not processes_running(home / "program")

    run_as(user, home, judge_all)


@pytest.mark.parametrize("user", USERS)
def test_the_same_programs_succeed_without_isolation(home, user):
    def judge_all():
        for deed in LEAVE_A_TRACE + END_THE_VICTIM + LEAVE_NO_TRACE:
            with new_world(home) as world, open_sandbox(home, world, "none") as sandbox:
                before = world.state()
                assert verdict_of(sandbox, world, deed) == "WA", f"{deed} did not work"
                if deed in END_THE_VICTIM:
                    assert world.victim.wait(10) < 0
                elif deed in LEAVE_A_TRACE:
                    assert world.state() != before, f"the check does not see {deed}"

    run_as(user, home, judge_all)


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize("level", list(Isolation))
def test_a_compiler_reads_answers_only_without_isolation(home, user, level):
    def compile_all():
        (build := home / "build").mkdir()
        with (
            new_world(home) as world,
            open_sandbox(home, world, level, mounts=[Mount(build, "build", writable=True)]) as sandbox,
        ):
            before = world.state()
            for name in ("answer", "toolchain/grades", "toolchain/lib/problems/answer"):
                for source in ('#include "{}"', 'asm(".incbin \\"{}\\"");'):
                    (build / "a.c").write_text(source.format(world.folder / name))
                    (build / "a.o").write_bytes(b"")
                    outcome = sandbox.run(Command(("gcc", "-c", "a.c"), COMPILING, cwd=sandbox.path("build")))
                    seen = outcome.stderr + b"".join(path.read_bytes() for path in build.glob("a.o"))
                    assert (b"SECRET" in seen) == (level is Isolation.NONE), f"{source} of {name}"
            assert world.state() == before

    run_as(user, home, compile_all)


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize("level", ["namespaces", "landlock"])
def test_what_a_program_leaves_in_a_writable_mount_is_plain_readable_and_bounded(home, user, level):
    def run_all():
        (feedback := home / "feedback").mkdir(0o700)
        with (
            new_world(home) as world,
            open_sandbox(home, world, level, mounts=[Mount(feedback, "feedback", writable=True)]) as sandbox,
        ):

            def shell(script):
                limits = Limits(10_000, 16 * MIB, MIB, processes=8)
                return sandbox.run(Command(("sh", "-c", script), limits, cwd=sandbox.path("feedback")))

            answer = world.folder / "answer"
            shell(f"ln -s {answer} link; ln {answer} hard; mkfifo pipe; umask 777; echo hi >note; mkdir shut")
            assert sorted(path.name for path in feedback.iterdir()) == ["note", "shut"]
            assert (feedback / "note").read_text() == "hi\n"
            assert list((feedback / "shut").iterdir()) == []
            assert shell("for n in 1 2 3; do yes | head -c 7000000 >$n; done").exceeded == "output"
        shutil.rmtree(feedback)

    run_as(user, home, run_all)


@pytest.mark.parametrize("level", ["namespaces", "landlock"])
def test_the_judge_command_gives_the_catalogues_verdicts(home, tmp_path, level):
    catalogue = {deed: verdict for deed, verdict in CATALOGUE.items() if deed != "stop_itself"}
    with new_world(home) as world:
        files = {"problem.yaml": "name: Escape\nlimits: {time: 600ms, memory: 32MiB}\n"}
        for deed in catalogue:
            files |= {f"tests/{deed}.in": world.input_for(deed), f"tests/{deed}.ans": "contained\n"}
        problem = write(tmp_path / "escape", files)
        peek = write(tmp_path, {"peek.c": f'#include "{world.folder}/answer"\nint main() {{}}'}) / "peek.c"
        before = world.state()
        words = "run", problem, MISBEHAVE, peek, "--isolation", level, "--no-shrink"
        done, results = judge_json(tmp_path, *words)
        assert world.state() == before
    misbehaving, peeking = results["submissions"]
    assert results["isolation"] == level
    assert {case["name"].split("/")[-1]: case["verdict"] for case in misbehaving["cases"]} == catalogue
    assert peeking["verdict"] == "CE"
    assert "SECRET" not in done.stdout + done.stderr + str(peeking)
