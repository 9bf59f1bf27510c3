"""Timing whole processes, interleaved."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

_LONG_SECONDS = 20


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float
    peak_mib: float
    cpu_seconds: float  # with all its children
    own_cpu_seconds: float


@dataclass(frozen=True, slots=True)
class Contender:
    words: Sequence[object]
    cwd: Path | None = None
    env: Mapping[str, str] = field(default_factory=dict)
    before: Callable[[], object] = lambda: None  # not timed
    is_cold: bool = False  # its JUDGE_CACHE is emptied before each run
    statuses: Sequence[int] = (0,)


def _own_peak_mib(pid: int) -> float:
    """The process alone: `ru_maxrss` would count the compilers that it waited for."""
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:
        return 0
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), 0)


def _cpu_seconds(pid: int) -> tuple[float, float]:
    """Of a process that has ended and is not yet reaped: its own, and its children's."""
    ticks = list(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return sum(ticks[:2]) / os.sysconf("SC_CLK_TCK"), sum(ticks[2:]) / os.sysconf("SC_CLK_TCK")


def run(contender: Contender, watch_memory: bool = False) -> Cost:
    """Stops the benchmark if the command fails: a failed run has no meaningful time."""
    contender.before()
    if contender.is_cold:
        shutil.rmtree(contender.env["JUDGE_CACHE"], ignore_errors=True)
    words = list(map(str, contender.words))
    with tempfile.TemporaryFile("w+") as log:
        peak_mib, start = 0.0, time.perf_counter()
        process = subprocess.Popen(
            words,
            cwd=contender.cwd,
            env={**os.environ, **contender.env},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        while watch_memory and not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG):
            peak_mib = max(peak_mib, _own_peak_mib(process.pid))
            time.sleep(0.005)
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        seconds = time.perf_counter() - start
        own_cpu, children_cpu = _cpu_seconds(process.pid)
        status = process.wait()
        if status not in contender.statuses:
            log.seek(0)
            raise SystemExit(f"{' '.join(words)[:300]} exited with {status}:\n{log.read()[-3000:]}")
    return Cost(seconds, peak_mib, own_cpu + children_cpu, own_cpu)


def race(contenders: Mapping[str, Contender], rounds: int, watch_memory: bool = False) -> dict[str, Cost]:
    """The median time and the highest peak of each, taking turns so that drift hits all alike."""
    costs: dict[str, list[Cost]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            costs[name].append(cost := run(contender, watch_memory))
            if cost.seconds > _LONG_SECONDS:
                print(f"  ({name}: {cost.seconds:.0f} s)", file=sys.stderr, flush=True)
    return {
        name: Cost(
            statistics.median(cost.seconds for cost in all_rounds),
            max(cost.peak_mib for cost in all_rounds),
            all_rounds[-1].cpu_seconds,
            all_rounds[-1].own_cpu_seconds,
        )
        for name, all_rounds in costs.items()
    }


def show(title: str, costs: Mapping[str, Cost], baseline: str) -> None:
    print(f"\n{title}")
    for name, cost in costs.items():
        memory = f"  {cost.peak_mib:.0f} MiB" if cost.peak_mib else ""
        print(
            f"  {name:<36}{cost.seconds:9.3f} s {cost.seconds / costs[baseline].seconds:8.3f}x{memory}",
            flush=True,
        )
