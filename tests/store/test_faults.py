"""The judge's own faults: never a wrong verdict, never a half-written result, and a rerun finishes."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import JUDGE, SUM_C, judge_cli, judge_json, sum_problem, write
from support.configured import Store

from judge.store import upkeep

# Long enough that its files are not their own digests.
NOISY_WRONG = "a, b = map(int, input().split())\nprint(a + b if a % 2 else 'no ' * 100)\n#" + "x" * 200
SLOW = "import time\ntime.sleep(0.15)\n" + NOISY_WRONG
VERDICTS = [["AC"] * 12, ["AC", "WA"] * 6]


@pytest.fixture
def command(tmp_path, own_cache):
    sum_problem(tmp_path / "p", tests=[(a, 1) for a in range(1, 13)])
    write(tmp_path, {"a.c": SUM_C, "b.py": NOISY_WRONG, "slow.py": SLOW})
    return ["run", tmp_path / "p", tmp_path / "a.c", tmp_path / "b.py"]


def verdicts(results):
    return [[case["verdict"] for case in each["cases"]] for each in results["submissions"]]


def timings(results):
    return [(case["cpu_ms"], case["wall_ms"]) for case in results["submissions"][1]["cases"]]


def start(words, **options):
    return subprocess.Popen(
        [*JUDGE, *map(str, words)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options
    )


def test_only_changed_work_runs_again(tmp_path, command):
    first = timings(judge_json(tmp_path, *command)[1])
    write(tmp_path, {"p/tests/12.in": "14 1\n", "p/tests/12.ans": "15\n"})
    second = timings(judge_json(tmp_path, *command)[1])
    assert second[:11] == first[:11]
    assert second[11] != first[11]
    assert timings(judge_json(tmp_path, *command, "--rerun")[1])[:11] != first[:11]


def flip(path):
    data = bytearray(path.read_bytes() or b"x")
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    "damage", [flip, lambda path: path.write_bytes(b""), Path.unlink], ids=["flip", "empty", "gone"]
)
@pytest.mark.parametrize("part", ["", "blobs", "folders"])
def test_a_damaged_cache_is_mended(tmp_path, own_cache, command, damage, part):
    judge_json(tmp_path, *command)
    files = [path for path in (own_cache / "store-1" / part).rglob("*") if path.is_file()]
    assert files
    for path in files:
        path.chmod(0o755)
        damage(path)
    done, results = judge_json(tmp_path, *command, *["--rerun"] * (part == "folders"))
    assert (done.returncode, verdicts(results)) == (1, VERDICTS)


def test_two_judges_share_one_cache(tmp_path, command):
    judges = [start([*command, "--json", tmp_path / f"{number}.json"]) for number in range(3)]
    for number, process in enumerate(judges):
        output = process.communicate()[0]
        assert process.returncode == 1, output
        assert verdicts(json.loads((tmp_path / f"{number}.json").read_text())) == VERDICTS


def children_of(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in listing.read_text().split():
            found += [child, *children_of(child)]
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize(
    ("how", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130), (signal.SIGTERM, 130)]
)
def test_a_stopped_judge_leaves_nothing_and_a_rerun_finishes(tmp_path, own_cache, command, how, status):
    words = [*command[:-1], tmp_path / "slow.py", "--jobs", "1"]
    process = start([*words, "--json", tmp_path / "results.json"], start_new_session=True)
    assert any(line.startswith(b"AC") for line in process.stdout)
    family = []
    while not family and process.poll() is None:
        try:
            family = children_of(process.pid)
        except OSError:
            continue
    os.killpg(process.pid, how) if how == signal.SIGINT else process.send_signal(how)
    assert b"Traceback" not in process.communicate()[0]
    assert process.returncode == status
    for _ in range(200):
        if any(map(is_running, family)):
            time.sleep(0.05)
    assert not any(map(is_running, family))
    assert not (tmp_path / "results.json").exists()
    assert verdicts(judge_json(tmp_path, *words)[1]) == VERDICTS
    assert not any((own_cache / "store-1" / "work").iterdir())


@pytest.mark.parametrize("kib", [4, 80, 120, 600])
def test_a_full_disk_gives_no_wrong_verdict_and_a_rerun_finishes(tmp_path, own_cache, command, kib):
    """The cache is a tiny tmpfs, in a mount namespace of the test's own, and grows before the rerun."""
    script = f"""
        mount -t tmpfs -o size={kib}k tmpfs "$JUDGE_CACHE" || exit
        "$@" --json full.json; echo "status $?"
        mount -o remount,size=200m "$JUDGE_CACHE"
        "$@" --json roomy.json >/dev/null
    """
    words = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", *JUDGE, *map(str, command)]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert "status 3" in done.stdout, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    if (tmp_path / "full.json").exists():
        for result, right in zip(
            json.loads((tmp_path / "full.json").read_text())["submissions"], ["AC", "WA"], strict=True
        ):
            assert result["verdict"] in (right, "JE")
    assert verdicts(json.loads((tmp_path / "roomy.json").read_text())) == VERDICTS


def test_the_cache_keeps_to_its_cap_by_dropping_the_oldest(own_cache, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_SIZE", "1MiB")
    digests = []
    for number in range(8):
        store = Store()
        digests.append(store.put(bytes([number]) * 300_000))
        os.utime(next(store.root.rglob(digests[-1])), (number, number))
        store.close()
        assert upkeep.used_bytes(store.root) <= 1 << 20
    assert store.find(digests[0]) is None
    assert store.find(digests[-1]) is not None


def test_clearing_waits_for_other_judges_and_spares_the_users_files(own_cache):
    write(own_cache, {"notes.txt": "mine"})
    store = Store()
    digest = store.put(b"x" * 1000)
    assert judge_cli("cache", "clear").returncode == 2
    assert store.find(digest)
    store.close()
    assert judge_cli("cache", "clear").returncode == 0
    assert store.find(digest) is None
    assert (own_cache / "notes.txt").read_text() == "mine"
