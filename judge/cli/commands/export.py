"""judge export"""

import argparse
from pathlib import Path

from judge.cli import options
from judge.cli.terminal import say, warn
from judge.formats.icpc.export import Format
from judge.formats.icpc.export.destination import check_destination, write_package
from judge.model.units import counted
from judge.problem.find import find_problem
from judge.workflows.export import gradescope
from judge.workflows.export.icpc import draft_package, short_name


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument(
        "--format",
        required=True,
        choices=[*(each.value for each in Format), "gradescope"],
        help="icpc is version 2025-09, for BAPCtools; icpc-legacy is for problemtools and Kattis",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="the folder to write")
    parser.add_argument("--force", action="store_true", help="replace an earlier export in DIR")
    options.add_judging(parser, rerun=False)
    parser.epilog = "example: judge export laboratory --format icpc --out contest/laboratory"


def _export_autograder(args: argparse.Namespace) -> int:
    problem = find_problem(args.problem)
    with options.open_judge(args) as judge:
        path = gradescope.export(problem, options.prepare_and_tell(judge, problem), judge.store, args.out)
    say(f"Upload {path} to Gradescope, under Configure Autograder")
    return 0


def run(args: argparse.Namespace) -> int:
    if args.format == "gradescope":
        return _export_autograder(args)
    problem, format = find_problem(args.problem), Format(args.format)
    check_destination(args.out, problem, args.force)
    with options.open_judge(args) as judge:
        suite = options.prepare_and_tell(judge, problem)
        draft = draft_package(judge, suite, format)
    write_package(args.out, draft.files)
    for note in draft.notes:
        warn(note)
    if format is Format.DOMJUDGE:
        say(f"Upload {args.out / short_name(problem.name)}.zip to DOMjudge")
    elif (name := args.out.resolve().name) != short_name(name):
        warn(f'other tools want only a-z and 0-9 in the name of the folder, as in "{short_name(name)}"')
    say(f"Wrote {problem.name}, with {counted(len(suite.tests), 'test')}, to {args.out}")
    return 0
