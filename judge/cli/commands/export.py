"""judge export"""

import argparse
from pathlib import Path

from judge.cli import options
from judge.cli.terminal import say, warn
from judge.model.units import counted
from judge.problem.find import find_problem
from judge.workflows.export.run import FORMATS, export

_UPLOAD_TO = {"gradescope": "Gradescope, under Configure Autograder", "domjudge": "DOMjudge"}


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument(
        "--format",
        required=True,
        choices=FORMATS,
        help="icpc is version 2025-09, for BAPCtools; icpc-legacy is for problemtools and Kattis",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="the folder to write")
    parser.add_argument("--force", action="store_true", help="replace an earlier export in DIR")
    options.add_judging(parser, rerun=False)
    parser.epilog = "example: judge export laboratory --format icpc --out contest/laboratory"


def run(args: argparse.Namespace) -> int:
    problem = find_problem(args.problem, args.config)
    with options.open_judge(args) as judge:
        exported = export(judge, problem, args.format, args.out, args.force, options.prepare_and_tell)
    for note in exported.notes:
        warn(note)
    if exported.upload:
        say(f"Upload {exported.upload} to {_UPLOAD_TO[args.format]}")
    say(f"Wrote {problem.name}, with {counted(exported.tests, 'test')}, to {args.out}")
    return 0
