"""The share of plausible wrong programs that the default tests reject, with only a spec and a reference.

    python benchmarks/strength.py [PROBLEM_FOLDER...] [--seed N]...

Exits 1 if the share is under 90%, or if a right program is rejected.
"""

import argparse
import os
import sys
import time
from pathlib import Path

from judge.judging.judge import Judge, Options
from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.languages.programs import load_program
from judge.model.config import Config
from judge.model.verdict import Verdict
from judge.problem.load import load_problem

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "generate" / "fixtures"
GOAL = 0.9


def measure(judge: Judge, folder: Path, seed: int | None) -> tuple[int, int, bool]:
    """How many wrong programs pass the samples, how many of them are rejected, and if all else is well."""
    started = time.monotonic()
    suite = prepare(judge, load_problem(folder), seed)
    seconds = time.monotonic() - started
    samples = {test.name for test in suite.tests if test.sample}
    paths = sorted(folder.glob("solutions/*/*"))
    rejected, survivors, faults = 0, [], []
    programs = (load_program(path, judge.config) for path in paths)
    for path, result in zip(paths, judge_programs(judge, suite, programs), strict=True):
        failed = {case.name for case in result.cases if case.verdict.failed}
        if result.verdict in (Verdict.CE, Verdict.JE) or (failed and path.parent.name == "accepted"):
            faults.append(f"{path.name} gets {result.verdict}")
        elif failed and not failed & samples:
            rejected += 1
        elif not failed and path.parent.name != "accepted":
            survivors.append(path.name)
    total = rejected + len(survivors)
    megabytes = sum(test.input_bytes for test in suite.tests) / 1e6
    remarks = ", ".join(faults + [f"{name} passes" for name in survivors])
    print(
        f"{folder.name:16}{rejected:3} of {total:2}{len(suite.tests):5} tests{megabytes:6.1f} MB"
        f"{seconds:6.1f} s  {remarks}",
        flush=True,
    )
    return total, rejected, not faults


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure how many wrong programs the default tests reject.")
    parser.add_argument("folders", nargs="*", type=Path, help="problems that keep solutions/ inside them")
    parser.add_argument("--seed", type=int, action="append", help="in place of the default; may be repeated")
    args = parser.parse_args()
    folders = args.folders or sorted(path.parent for path in FIXTURES.glob("*/problem.yaml"))
    with Judge(Config.read(os.environ), Options(fail_fast=True)) as judge:
        rows = [measure(judge, folder, seed) for seed in args.seed or [None] for folder in folders]
    total, rejected = sum(row[0] for row in rows), sum(row[1] for row in rows)
    print(
        f"Rejected {rejected} of {total} wrong programs that pass the samples: {rejected / max(1, total):.1%}"
    )
    return 0 if rejected >= GOAL * total and all(row[2] for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
