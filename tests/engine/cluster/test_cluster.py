"""A real scheduler and workers on loopback, started by the stock commands, each with a cache of its own."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import JUDGE, ROOT, SUM_C, SUM_PY, judge_cli, judge_file, judge_json, sum_problem, write
from support.configured import Judge
from support.exercises import TOP_K, TOP_K_UNSORTED, top_k_problem
from support.unit_tests import FRAMEWORKS

from judge.judging.judge import Options

DASK = [sys.executable, "-m", "dask"]
PROGRAMS = {
    "right.c": SUM_C,
    "right.py": SUM_PY + "#" * 300,
    "wrong.py": "a, b = map(int, input().split())\nprint(a + b if a % 2 else 'no ' * 100)",
    "crash.c": "int main(void) { return 1; }",
    "broken.c": "int main(",
}
SLOW = "import time\ntime.sleep(0.2)\n" + PROGRAMS["wrong.py"]


class Cluster:
    def __init__(self, folder, env=None, protocol="tcp"):
        self.folder, self.env, self.processes = folder, env or {}, []
        contact = folder / "scheduler.json"
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.common = [*loopback, "--protocol", protocol]
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", contact, env={})
        while not (contact.exists() and contact.read_text().strip().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(contact.read_text())["address"]

    def start(self, *words, env):
        command = [*DASK, *map(str, words), *self.common]
        log = self.folder / f"{len(self.processes)}.log"
        with log.open("w") as stream:
            process = subprocess.Popen(
                command, cwd=self.folder, env=os.environ | self.env | env, stderr=stream
            )
        process.log = log
        self.processes.append(process)
        return process

    def add_workers(self, **envs):
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", self.folder]
        workers = [
            self.start(
                "worker",
                self.address,
                "--name",
                name,
                *options,
                env={"JUDGE_CACHE": str(self.folder / name)} | env,
            )
            for name, env in envs.items()
        ]
        for worker in workers:
            while "Registered to" not in worker.log.read_text():
                assert worker.poll() is None, worker.log.read_text()
                time.sleep(0.05)
        return workers

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_workers(one={}, two={})
        yield cluster


@pytest.fixture
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as fresh:
        yield fresh


@pytest.fixture
def folder(tmp_path, own_cache):
    sum_problem(tmp_path / "p", "scoring: share", [(a, 1) for a in range(1, 9)])
    return write(tmp_path, PROGRAMS | {f"slow{number}.py": f"{SLOW} # {number}" for number in range(6)})


def summary(results):
    return [(each["verdict"], each["score"]) for each in results["submissions"]]


def workers_of(results):
    return {machine["worker"] for each in results["submissions"] for machine in each["machines"]}


@pytest.mark.parametrize("where", ["here", "two_workers", "local"])
def test_the_same_verdicts_wherever_jobs_run(folder, request, where):
    address = request.getfixturevalue(where).address if where == "two_workers" else where
    flags = [] if where == "here" else ["--cluster", address, "--jobs", "2"]
    done, results = judge_json(folder, "run", "p", *PROGRAMS, *flags, cwd=folder)
    assert done.returncode == 1, done.stderr
    assert summary(results) == [("AC", 100), ("AC", 100), ("WA", 50), ("RTE", 0), ("CE", 0)]
    assert results["submissions"][2]["cases"][1]["evidence"]["output"] == "no " * 100 + "\n"
    assert results["isolation"] == "namespaces"
    assert len(workers_of(results)) == (1 if where == "here" else 2)


@pytest.mark.parametrize("name", ["pytest", "junit5"])
def test_unit_tests_run_on_a_cluster(tmp_path, two_workers, name):
    framework = FRAMEWORKS[name]
    framework.problem(tmp_path / "p")
    write(tmp_path / "a", framework.source("n = n % 100;"))
    _, results = judge_json(tmp_path, "run", "p", "a", "--cluster", two_workers.address, cwd=tmp_path)
    assert summary(results) == [("WA", 75)]
    assert workers_of(results) <= {"one", "two"}


def test_files_that_are_read_and_written_travel_to_a_cluster(tmp_path, two_workers):
    text = "long text " * 99
    answer = f"--- file out.txt ---\n{text}"
    files = {"p/problem.yaml": "writes: out.txt", "p/tests/1.files/in.txt": text, "p/tests/1.ans": answer}
    write(tmp_path, files | {"a.py": "open('out.txt', 'w').write(open('in.txt').read())"})
    _, results = judge_json(tmp_path, "run", "p", "a.py", "--cluster", two_workers.address, cwd=tmp_path)
    assert summary(results) == [("AC", 100)]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["check", "p"], "1 program as expected"),
        (["grade", "p", "class", "--out", "graded"], "2 graded (1 AC, 1 WA)"),
        (["audit", "p", "--mutants", "6", "--budget", "0.2"], "killed"),
    ],
    ids=["check", "grade", "audit"],
)
def test_the_other_commands_take_a_cluster(folder, two_workers, words, said):
    students = {"class/s1.py": PROGRAMS["right.py"], "class/s2.py": PROGRAMS["wrong.py"]}
    write(folder, {"p/reference/main.py": "a, b = map(int, input().split())\nprint(a + b)\n", **students})
    done = judge_cli(*words, "--cluster", two_workers.address, cwd=folder)
    assert done.returncode == (words[0] == "audit"), done.stdout + done.stderr  # it has no input to search
    assert said in done.stdout


def test_a_program_on_a_worker_is_contained(folder, two_workers):
    write(folder, {"cheat.py": f"print(open({str(folder / 'p/tests/1.ans')!r}).read())"})
    _, results = judge_json(folder, "run", "p", "cheat.py", "--cluster", two_workers.address, cwd=folder)
    assert summary(results) == [("RTE", 0)]


def start_slow_run(folder, address):
    """Returns once the first of six programs has its verdict."""
    words = ["run", "p", *(f"slow{n}.py" for n in range(6)), "--no-shrink", "--json", "results.json"]
    process = subprocess.Popen(
        [*JUDGE, *words, "--cluster", address],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert any(line.startswith("WA") for line in process.stdout)
    return process


def test_killing_a_worker_changes_no_verdict(folder, cluster):
    doomed, _ = cluster.add_workers(doomed={}, other={})
    process = start_slow_run(folder, cluster.address)
    doomed.kill()
    output = process.communicate()[0]
    assert process.returncode == 1, output
    results = json.loads((folder / "results.json").read_text())
    assert summary(results) == [("WA", 50)] * 6
    assert all(len(each["cases"]) == 8 for each in results["submissions"])


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
def test_a_lost_scheduler_exits_3_and_a_rerun_continues(folder, cluster, two_workers, how):
    cluster.add_workers(first={})
    process = start_slow_run(folder, cluster.address)
    cluster.scheduler.send_signal(how)
    output = process.communicate()[0]
    assert process.returncode == 3, output
    assert "lost the scheduler" in output
    assert "Traceback" not in output
    _, results = judge_json(
        folder, "run", "p", "slow0.py", "slow5.py", "--cluster", two_workers.address, cwd=folder
    )
    assert summary(results) == [("WA", 50)] * 2
    assert [machine["worker"] for machine in results["submissions"][0]["machines"]] == ["first"]


def test_ctrl_c_ends_the_remote_runs(folder, two_workers):
    write(folder, {"p/problem.yaml": "limits: {time: 100s}", "slow1.py": "import time\ntime.sleep(100)"})
    process = start_slow_run(folder, two_workers.address)
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert process.returncode == 130
    launchers = ["ps", "-o", "pid=", "--ppid", ",".join(str(each.pid) for each in two_workers.processes)]
    for _ in range(200):
        if not (left := subprocess.run(launchers, capture_output=True).stdout):
            break
        time.sleep(0.05)
    assert not left


def test_unfit_workers_get_no_jobs_and_the_user_is_told(folder, cluster):
    shutil.copytree(ROOT / "judge", folder / "old/judge")
    write(folder, {"old/judge/model/version.py": 'VERSION = "0.0.1"'})
    (folder / "bin").mkdir()
    for tool in ("cc", "as", "ld"):  # enough to build the launcher, but no g++
        (folder / "bin" / tool).symlink_to(shutil.which(tool))
    cluster.add_workers(
        fit={},
        old={"PYTHONPATH": str(folder / "old")},
        weak={"PATH": "/nowhere"},
        bare={"PATH": str(folder / "bin")},
    )
    write(folder, {f"{number}.cpp": f"{SUM_C}// {number}" for number in range(3)})
    done, results = judge_json(
        folder, "run", "p", "0.cpp", "1.cpp", "2.cpp", "--cluster", cluster.address, cwd=folder
    )
    assert (done.returncode, workers_of(results)) == (0, {"fit"})
    for reason in ("it has gridjudge 0.0.1", "weaker than namespaces", "gets no C++ jobs"):
        assert reason in done.stderr


def test_tls_settings_are_honoured(folder, tmp_path_factory):
    home = tmp_path_factory.mktemp("tls")
    pem = str(home / "both.pem")
    request = [
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=test",
        "-keyout",
        pem,
        "-out",
        home / "cert",
    ]
    subprocess.run(["openssl", *request], check=True, capture_output=True)
    (home / "both.pem").write_text((home / "both.pem").read_text() + (home / "cert").read_text())
    names = ("CA_FILE", "SCHEDULER__CERT", "WORKER__CERT", "CLIENT__CERT")
    env = {f"DASK_DISTRIBUTED__COMM__TLS__{name}": pem for name in names}
    with Cluster(home, env, "tls") as secure:
        secure.add_workers(one={})
        words = ("run", "p", "right.py", "--cluster", secure.address)
        assert judge_cli(*words, cwd=folder, env=env).returncode == 0
        refused = judge_cli(*words, cwd=folder)
    assert refused.returncode == 3
    assert "cannot reach the scheduler" in refused.stderr


def test_without_the_extra_the_flag_gives_the_install_hint(folder):
    write(folder, {"absent/distributed.py": "raise ImportError"})
    done = judge_cli(
        "run", "p", "right.py", "--cluster", "local", cwd=folder, env={"PYTHONPATH": str(folder / "absent")}
    )
    assert done.returncode == 2
    assert "gridjudge[cluster]" in done.stderr


def test_data_files_reach_the_workers(folder, two_workers):
    program = "print(open('table.txt').read().split()[sum(map(int, input().split()))])"
    write(folder, {"s/main.py": program, "s/table.txt": " ".join(map(str, range(999)))})
    _, results = judge_json(folder, "run", "p", "s", "--cluster", two_workers.address, cwd=folder)
    assert summary(results) == [("AC", 100)]


def test_a_reply_may_take_long_to_download(folder, two_workers, monkeypatch):
    from distributed import Client

    from judge.engine.cluster import executor

    gather = Client._gather

    async def slow_gather(*args, **options):
        await asyncio.sleep(0.5)
        return await gather(*args, **options)

    monkeypatch.setattr(Client, "_gather", slow_gather)
    monkeypatch.setattr(executor, "_WATCH_SECONDS", 0.1)
    with ThreadPoolExecutor(1) as thread, Judge(Options(cluster=two_workers.address)) as judge:
        assert thread.submit(judge_file, judge, folder / "p", folder / "right.py").result(120).score == 100


def test_an_exercise_holds_on_workers(tmp_path, two_workers):
    top_k_problem(tmp_path / "f", "languages: {python: {forbid: [heapq]}}")
    driver = '#include <stdio.h>\n#include "add.h"\nint main(void) { printf("%d", add(1, 2)); return 0; }'
    rules = "driver: {c: d.c}\nprovide: add.h\nlanguages: {c: {flags: [-Wall, -Werror]}}"
    sum_problem(tmp_path / "d", rules, **{"d.c": driver, "add.h": "int add(int, int);"})
    add = "int add(int a, int b) { %s return a + b; }"
    functions = {"a.py": TOP_K, "b.py": TOP_K_UNSORTED, "c.py": f"import heapq\n{TOP_K}"}
    write(tmp_path, functions | {"a.c": add % "", "b.c": add % "int unused;"})
    flags = ["--cluster", two_workers.address, "--fail-fast"]
    done, results = judge_json(tmp_path, "run", "f", *functions, *flags, cwd=tmp_path)
    assert [verdict for verdict, _ in summary(results)] == ["AC", "WA", "CE"]
    assert "top_k([0, 1], 1) returned [0], expected [1]" in done.stdout
    assert workers_of(results) <= {"one", "two"}
    _, results = judge_json(tmp_path, "run", "d", "a.c", "b.c", *flags, cwd=tmp_path)
    assert summary(results) == [("AC", 100), ("CE", 0)]
