"""The benchmark behind docs/measurements.md. Every figure is a ratio between things measured in this run."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import memory
import peers
import serving
import unit_tests
import work
from measure import Contender, Cost, race, run, show
from work import JUDGE, emptied

from judge.judging.judge import Judge, Options
from judge.judging.probe import Probe
from judge.languages.programs import load_program
from judge.model.config import Config
from judge.model.problem import Settings
from judge.problem.find import find_problem

CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True, slots=True)
class Benchmark:
    folder: Path
    peers: Path
    rounds: int
    other_commit: Path | None  # its files. The judge is then compared with that, and not with its peers

    def race(
        self, contenders: dict[str, Contender], rounds: int, watch_memory: bool = False
    ) -> dict[str, Cost]:
        if self.other_commit:
            own = {name: each for name, each in contenders.items() if each.words[0] == JUDGE}
            contenders = contenders | {f"{name} (before)": self._before(each) for name, each in own.items()}
        return race(contenders, rounds, watch_memory)

    def _before(self, contender: Contender) -> Contender:
        """The other commit has its own cache and its own outputs."""
        previous = (None, *contender.words)
        words = [
            f"{word}-before" if flag in ("--out", "--json") else word
            for flag, word in zip(previous, contender.words, strict=False)
        ]
        cache = {**os.environ, **contender.env}["JUDGE_CACHE"]
        return replace(
            contender,
            words=words,
            env={"JUDGE_CACHE": f"{cache}-before", "PYTHONPATH": str(self.other_commit)},
        )

    def peers_on(self, problem: Path, programs: list[Path], jobs: int, cold: bool) -> dict[str, Contender]:
        if self.other_commit:
            return {}
        return peers.contenders(peers.install(self.peers), self.folder, problem, programs, jobs, cold=cold)

    def cold(self, *words: object) -> Contender:
        """The judge with an empty cache: no launcher, header or class archive either."""
        cache = self.folder / "cold-cache"
        return Contender([JUDGE, *words], env={"JUDGE_CACHE": str(cache)}, is_cold=True)


def start_up(bench: Benchmark) -> None:
    contenders = {
        "python": Contender([sys.executable, "-c", "pass"]),
        "judge --help": Contender([JUDGE, "--help"]),
    }
    show("Start-up", bench.race(contenders, 40), "python")


def tiny_tests(bench: Benchmark) -> None:
    problem, programs = work.sums(bench.folder / "sum", 500), work.students(bench.folder / "class", ["sum.c"])
    binary = bench.folder / "main"
    subprocess.run(["gcc", "-O2", "-o", binary, programs[0]], check=True)
    contenders = {
        "shell loop": Contender(
            ["bash", "-c", f'for f in tests/*.in; do {binary} <"$f" >/dev/null; done'], problem
        ),
        "gridjudge": Contender([JUDGE, "run", problem, *programs, "--jobs", 1, "--rerun"]),
        **bench.peers_on(problem, programs, 1, cold=False),
    }
    bench.race(contenders, 1)
    show(
        "One C program, 500 tiny tests, one at a time", bench.race(contenders, 3 * bench.rounds), "shell loop"
    )


def whole_class(bench: Benchmark) -> None:
    problem, programs = (
        work.laboratory(bench.folder / "lab"),
        work.students(bench.folder / "class", work.CLASS),
    )
    words, results = ("run", problem, *programs, "--jobs", CORES), bench.folder / "results.json"
    cold = bench.cold(*words, "--json", results)
    contenders = {
        "gridjudge": cold,
        "gridjudge, the same again": Contender([JUDGE, *words], env=cold.env),
        "gridjudge, on Dask workers": bench.cold(*words, "--cluster", "local"),
        **bench.peers_on(problem, programs, CORES, cold=True),
    }
    costs = bench.race(contenders, bench.rounds)
    show(f"20 programs on laboratory, nothing built, {CORES} cores", costs, "gridjudge")
    show_overhead(costs["gridjudge"], results)


def first_course(bench: Benchmark) -> None:
    problem, programs = (
        work.marks(bench.folder / "marks"),
        work.students(bench.folder / "class", work.FIRST_COURSE),
    )
    results = bench.folder / "results.json"
    contenders = {
        "gridjudge --fresh": bench.cold("run", problem, *programs, "--jobs", CORES, "--fresh"),
        "gridjudge": bench.cold("run", problem, *programs, "--jobs", CORES, "--json", results),
        **bench.peers_on(problem, programs, CORES, cold=True),
    }
    costs = bench.race(contenders, bench.rounds)
    show(f"30 first-course programs on 60 small tests, nothing built, {CORES} cores", costs, "gridjudge")
    show_overhead(costs["gridjudge"], results)


def show_overhead(cost: Cost, results: Path) -> None:
    submissions = json.loads(results.read_text())["submissions"]
    tests = sum(case["cpu_ms"] for each in submissions for case in each["cases"]) / 1000
    rest = cost.cpu_seconds - tests - cost.own_cpu_seconds
    print(
        f"  Of gridjudge's {cost.cpu_seconds:.1f} s of CPU: the tests {tests / cost.cpu_seconds:.0%}, "
        f"compilers and launchers {rest / cost.cpu_seconds:.0%}, "
        f"the judge itself {cost.own_cpu_seconds / cost.cpu_seconds:.0%}"
    )


def java_tries(bench: Benchmark) -> None:
    """How many inputs a search can try on one Java program, with the reference's answer to each."""
    spec = "input: [{n: 1..30}, {marks: {list: n, of: 0..100}}]"
    problem = work.stored_problem(bench.folder / "marks")
    (problem / "problem.yaml").write_text(spec)
    shutil.copytree(
        work.students(bench.folder / "own", ["grades/grades.py"])[0].parent, problem / "reference"
    )
    (program,) = work.students(bench.folder / "class", ["grades/Main.java"])
    tries = {}
    for fresh in (True, False):
        with Judge(Config.read(os.environ), Options(fresh=fresh)) as judge:
            loaded = load_program(program, judge.config)
            with Probe(judge, find_problem(str(problem), judge.config), Settings()) as probe:
                for code in map(judge.code, (loaded, judge.load(probe.problem.references[0]))):
                    judge.engine.worker.builder.build(code)
                judge.engine.worker.builder.warm_server(judge.code(loaded).language)
                deadline, tries[fresh] = time.monotonic() + 3, 0
                while time.monotonic() < deadline:
                    probe.attempt(loaded, b"2\n7 %d\n" % (tries[fresh] % 101))
                    tries[fresh] += 1
    print(f"\nTries of a Java program in 3 s: {tries[False]}, against {tries[True]} with --fresh")


def scaling(bench: Benchmark) -> None:
    programs = work.students(bench.folder / "class", ["sum.c"] * 300)
    by_tests = {
        f"{count} tests": bench.cold("run", work.sums(bench.folder / f"sum{count}", count), programs[0])
        for count in (500, 5000)
    }
    show("Ten times the tests", bench.race(by_tests, bench.rounds, True), "500 tests")
    problem = work.sums(bench.folder / "sum", 100)
    by_programs = {f"{count} programs": bench.cold("run", problem, *programs[:count]) for count in (30, 300)}
    show("Ten times the submissions", bench.race(by_programs, bench.rounds, True), "30 programs")


def grading(bench: Benchmark) -> None:
    """One student in four is wrong, so that shrinking and the pages' pictures count too."""
    contenders = {}
    for count in (30, 300):
        folder = bench.folder / f"class{count}"
        for path in work.students(folder, ["sum.c"] * count)[::4]:
            path.write_text(path.read_text().replace("a + b", "a + b - (b > 50)"))
        words = (
            "grade",
            work.sums(bench.folder / "sum", 100),
            folder,
            "--out",
            bench.folder / f"grades{count}",
        )
        contenders[f"{count} students"] = bench.cold(*words)
    show("judge grade, with its pages", bench.race(contenders, bench.rounds, True), "30 students")


def fairness(bench: Benchmark) -> None:
    program, results = work.PROGRAMS / "burn.c", bench.folder / "results.json"

    def cases(name: str, count: int, rounds: int, limit: str) -> list[dict[str, object]]:
        problem = work.sums(bench.folder / name, count, rounds, f"{{time: {limit}}}")
        run(Contender([JUDGE, "run", problem, program, "--rerun", "--json", results], statuses=(0, 1)))
        return list(json.loads(results.read_text())["submissions"][0]["cases"])

    sample = sorted(float(str(case["cpu_ms"])) for case in cases("idle", 9, 10**8, "20s"))
    rounds_in_limit = int(10**8 * 500 / sample[4])
    spin = "import time\nend = time.monotonic() + 1200\nwhile time.monotonic() < end: pass"
    busy = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2 * CORES)]
    try:
        print(f"\nBeside {len(busy)} busy processes on {CORES} cores, with a limit of 500 ms")
        for name, factor, verdict in (("half", 0.5, "AC"), ("twice", 2, "TLE")):
            right = sum(
                case["verdict"] == verdict
                for case in cases(name, 100, int(rounds_in_limit * factor), "500ms")
            )
            print(f"  {name} the limit: {verdict} {right} times in 100", flush=True)
    finally:
        for process in busy:
            process.kill()
            process.wait()


def job_cost(bench: Benchmark) -> None:
    problem = work.sums(bench.folder / "sum", 1)
    programs = work.students(bench.folder / "many", ["sum.c"] * 120)
    contenders = {
        f"{count} jobs {where}": Contender(
            [JUDGE, "run", problem, *programs[:count], "--jobs", 1, "--rerun", *flags]
        )
        for where, flags in (("here", ()), ("on Dask", ("--cluster", "local")))
        for count in (20, 120)
    }
    run(contenders["120 jobs here"])
    costs = bench.race(contenders, bench.rounds)
    each_ms = {
        where: (costs[f"120 jobs {where}"].seconds - costs[f"20 jobs {where}"].seconds) / 100 * 1000
        for where in ("here", "on Dask")
    }
    print(f"\nOne job of one tiny test: {each_ms['here']:.1f} ms here, {each_ms['on Dask']:.1f} ms on Dask")


def generating(bench: Benchmark) -> None:
    contenders = {
        name: bench.cold("gen", work.generated(bench.folder / name, spec), "--out", bench.folder / "tests")
        for name, spec in work.SPECS.items()
    }
    show("judge gen, nothing built", bench.race(contenders, bench.rounds), "list")


def large_data(bench: Benchmark) -> None:
    print("\nThe judge's own peak memory", flush=True)
    if subprocess.run([sys.executable, memory.__file__], check=False).returncode:
        sys.exit(f"A run failed, or needed over {memory.MOST_MIB} MiB.")


PARTS: dict[str, Callable[[Benchmark], None]] = {
    "start-up": start_up,
    "tiny": tiny_tests,
    "first-course": first_course,
    "class": whole_class,
    "unit-tests": lambda bench: unit_tests.whole_class(bench.folder, bench.rounds),
    "java-tries": java_tries,
    "scaling": scaling,
    "grading": grading,
    "gen": generating,
    "fairness": fairness,
    "job-cost": job_cost,
    "site-one": lambda bench: serving.one_submission(bench.folder, bench.rounds),
    "site-rush": lambda bench: serving.rush(bench.folder),
    "site-class": lambda bench: serving.teachers_page(bench.folder),
    "memory": large_data,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: all of {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, default=1, help="how often each takes its turn")
    parser.add_argument("--peers", type=Path, metavar="DIR", help="keep the peers' environment here")
    parser.add_argument("--against", metavar="COMMIT", help="race that commit of the judge, and no peers")
    args = parser.parse_args()
    if unknown := set(args.parts) - PARTS.keys():
        parser.error(f"unknown part: {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["JUDGE_CACHE"] = f"{scratch}/cache"
        other_commit = Path(scratch, "before") if args.against else None
        if other_commit:
            archive = subprocess.run(
                ["git", "archive", args.against], check=True, stdout=subprocess.PIPE
            ).stdout
            other_commit.mkdir()
            subprocess.run(["tar", "-xC", other_commit], input=archive, check=True)
        for name in args.parts or PARTS:
            emptied(folder := Path(scratch, name))
            PARTS[name](
                Benchmark(
                    folder, (args.peers or Path(scratch, "peers")).absolute(), args.rounds, other_commit
                )
            )


if __name__ == "__main__":
    main()
