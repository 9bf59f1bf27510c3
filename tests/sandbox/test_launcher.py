"""Building the launcher, and choosing a level."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.model.errors import JudgeFaultError
from judge.model.limits import MIB, Isolation, Limits
from judge.sandbox import Command, Launcher, View, build, process_usage, temp_folders

FIND = """import sys, pathlib, judge.sandbox
launcher = judge.sandbox.Launcher.find(pathlib.Path(sys.argv[1]))
print(launcher.isolation, *launcher.warnings)"""


def test_the_strongest_level_is_chosen_without_a_warning(launcher_cache):
    launcher = Launcher.find(launcher_cache)
    assert (launcher.isolation, launcher.warnings) == (Isolation.NAMESPACES, ())
    assert Launcher.survey(launcher_cache) == dict.fromkeys(Isolation, "")


def test_asking_for_no_isolation_is_no_cause_for_a_warning(launcher_cache):
    assert Launcher.find(launcher_cache, Isolation.NONE).warnings == ()


@pytest.mark.parametrize(
    ("missing", "expected"),
    [
        ("l", ["namespaces\n"]),
        ("u", ["landlock\n"]),
        ("ul", ["none programs run without isolation", "create a user namespace", "use Landlock"]),
    ],
)
def test_a_kernel_without_a_feature_gets_the_next_level(launcher_cache, binaries, missing, expected):
    argv = [binaries / "refuse", missing, sys.executable, "-c", FIND, launcher_cache]
    printed = subprocess.check_output(argv, text=True)
    assert all(part in printed for part in expected), printed


def test_without_a_compiler_programs_still_run_and_the_warning_says_why(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    launcher = Launcher.find(tmp_path)
    assert launcher.isolation is Isolation.NONE
    assert "no C compiler" in launcher.warnings[0]
    with launcher.open(View()) as sandbox:
        assert sandbox.run(Command(("cat",), Limits(5000, 64 * MIB)), b"hello").stdout == b"hello"
    assert "no C compiler" in Launcher.survey(tmp_path)[Isolation.LANDLOCK]
    with pytest.raises(JudgeFaultError, match=r'"landlock" is not available here: there is no C compiler'):
        Launcher.find(tmp_path, Isolation.LANDLOCK)


def test_judges_that_start_together_share_one_launcher_and_mend_it(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(Launcher.find, [tmp_path, tmp_path])
    assert first == second
    assert list(first.folder.iterdir()) == [first.executable]
    whole = first.executable.read_bytes()
    first.executable.write_bytes(whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:])
    assert Launcher.find(tmp_path) == first
    assert first.executable.read_bytes() == whole


def test_an_unusable_cache_is_a_fault_not_a_reason_to_run_uncontained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(JudgeFaultError, match="JUDGE_CACHE"):
        Launcher.find(tmp_path / "file")


def test_the_launcher_compiles_without_warnings():
    sources = sorted(build.SOURCE_FOLDER.glob("*.c"))
    subprocess.run(["gcc", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", *sources], check=True)


def test_a_sweep_removes_only_folders_that_nobody_holds(tmp_path, monkeypatch):
    (abandoned := temp_folders.fresh_name(tmp_path) / "deep").mkdir(parents=True)
    abandoned.chmod(0)
    temp_folders.sweep(tmp_path)
    assert abandoned.exists(), "it may be about to be locked"
    monkeypatch.setattr(temp_folders, "_GRACE_SECONDS", -1)
    with temp_folders.claimed_folder(tmp_path) as held:
        temp_folders.sweep(tmp_path)
        assert list(tmp_path.iterdir()) == [held]


def test_ps_and_proc_agree_on_a_process_group(binaries):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([binaries / "misbehave", "victim"], process_group=0, **pipes) as child:
        os.read(child.stdout.fileno(), 5)
        (by_ps,), (by_proc,) = process_usage.from_ps(child.pid), process_usage.from_proc(child.pid)
    assert by_ps.id == by_proc.id == child.pid
    assert by_ps.resident_bytes == pytest.approx(by_proc.resident_bytes, abs=2 * MIB)


@pytest.mark.parametrize(("clock", "seconds"), [("0:01.25", 1.25), ("00:02:03", 123), ("1-01:00:00", 90000)])
def test_the_times_that_ps_prints_on_macos_and_linux_are_read(clock, seconds):
    assert process_usage.clock_us(clock) == seconds * 1_000_000
