"""The share of plausible wrong programs that the default tests reject, with only a spec and a reference.

    python benchmarks/strength.py [PROBLEM_FOLDER...] [--seed N]... [--stress SECONDS]

Exits 1 if the share is under 90%, or if a right program is rejected.
"""

import argparse
import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

from judge.judging.judge import Judge, Options
from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.languages.programs import load_program
from judge.model.config import Config
from judge.model.errors import ProblemError
from judge.model.verdict import Verdict
from judge.problem.load import load_problem
from judge.workflows.stress import stress

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "generate" / "fixtures"
GOAL = 0.9


class Strength(NamedTuple):
    total: int  # wrong programs that pass the samples
    rejected: int  # by the tests
    found: int  # by `stress`, of the others
    is_sound: bool  # no right program is rejected, and all compile


def measure(judge: Judge, folder: Path, seed: int | None, stress_seconds: float) -> Strength:
    started = time.monotonic()
    try:
        suite = prepare(judge, load_problem(folder), seed)
    except ProblemError as error:
        print(f"{folder.name:16}{error}", flush=True)
        return Strength(0, 0, 0, is_sound=False)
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
            survivors.append(path)
    total = rejected + len(survivors)
    megabytes = sum(test.input_bytes for test in suite.tests) / 1e6
    searched = [load_program(path, judge.config) for path in survivors] if stress_seconds else []
    found = {result.path for result, run in stress(judge, suite, searched, stress_seconds) if run}
    fates = [
        f"{path.name} {'fails only in stress' if str(path) in found else 'passes'}" for path in survivors
    ]
    remarks = ", ".join(faults + fates)
    print(
        f"{folder.name:16}{rejected:3} of {total:2}{len(suite.tests):5} tests{megabytes:6.1f} MB"
        f"{seconds:6.1f} s  {remarks}",
        flush=True,
    )
    return Strength(total, rejected, len(found), not faults)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure how many wrong programs the default tests reject.")
    parser.add_argument("folders", nargs="*", type=Path, help="problems that keep solutions/ inside them")
    parser.add_argument("--seed", type=int, action="append", help="in place of the default; may be repeated")
    parser.add_argument("--stress", type=float, default=0, metavar="SECONDS", help="search on each survivor")
    args = parser.parse_args()
    folders = args.folders or sorted(path.parent for path in FIXTURES.glob("*/problem.yaml"))
    with Judge(Config.read(os.environ), Options(fail_fast=True)) as judge:
        rows = [
            measure(judge, folder, seed, args.stress) for seed in args.seed or [None] for folder in folders
        ]
    total, rejected = sum(row.total for row in rows), sum(row.rejected for row in rows)
    print(
        f"Rejected {rejected} of {total} wrong programs that pass the samples: {rejected / max(1, total):.1%}"
    )
    if args.stress:
        caught = rejected + sum(row.found for row in rows)
        print(f"With {args.stress:g} s of stress on each survivor: {caught}, or {caught / max(1, total):.1%}")
    return 0 if rejected >= GOAL * total and all(row.is_sound for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
