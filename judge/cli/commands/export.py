"""judge export"""

import argparse
from pathlib import Path

from judge.cli import options
from judge.cli.terminal import say, warn
from judge.model.errors import UsageError
from judge.model.units import counted
from judge.problem.assignment import find_assignment
from judge.workflows.export.run import FORMATS, ExportRequest, export

_UPLOAD_TO = {"gradescope": "Gradescope, under Configure Autograder", "domjudge": "DOMjudge"}


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser, or_assignment=True)
    parser.add_argument(
        "--format",
        required=True,
        choices=FORMATS,
        help="icpc is version 2025-09, for BAPCtools; icpc-legacy is for problemtools and Kattis; "
        "student is what you hand out",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="the folder to write")
    parser.add_argument("--force", action="store_true", help="replace an earlier export in DIR")
    parser.add_argument(
        "--with-checker", action="store_true", help="give students the checker or interactor too"
    )
    parser.add_argument(
        "--trust", action="store_true", help="let a Gradescope autograder grade even without isolation"
    )
    options.add_judging(parser, rerun=False)
    parser.epilog = "example: judge export laboratory --format icpc --out contest/laboratory"


def run(args: argparse.Namespace) -> int:
    if args.with_checker and args.format != "student":
        raise UsageError("--with-checker is for --format student", hint="Every other export has the checker.")
    assignment = find_assignment(args.problem, args.config)
    request = ExportRequest(assignment, args.format, args.out, args.force, args.with_checker, args.trust)
    with options.open_judge(args) as judge:
        exported = export(judge, request, options.prepare_and_tell)
    for note in exported.notes:
        warn(note)
    for path in exported.uploads:
        say(f"Upload {path} to {_UPLOAD_TO[args.format]}")
    names = ", ".join(assigned.problem.name for assigned in assignment.problems)
    tests = counted(exported.tests, "sample" if args.format == "student" else "test")
    say(f"Wrote {names}, with {tests}, to {args.out}")
    return 0
