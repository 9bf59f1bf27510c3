"""judge validate"""

import argparse
from pathlib import Path

from judge.cli import options
from judge.cli.terminal import say, styled, warn
from judge.files.text import natural_key, one_line
from judge.judging.validation import validate_file
from judge.model.errors import InvalidInputError, Location, UsageError
from judge.problem.find import find_problem


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument(
        "files", type=Path, metavar="FILE", nargs="+", help="an input, or a folder of .in files"
    )
    options.add_judging(parser, rerun=False)
    parser.epilog = "example: judge validate laboratory data/*.in"


def _inputs(path: Path) -> list[Path]:
    found = (
        sorted(path.rglob("[!.]*.in"), key=lambda each: natural_key(str(each))) if path.is_dir() else [path]
    )
    if not found:
        raise UsageError("this folder has no .in files", Location(str(path)))
    return found


def run(args: argparse.Namespace) -> int:
    problem = find_problem(args.problem)
    status = 0
    notes = list(problem.notes)
    with options.open_judge(args) as judge:
        for path in [each for given in args.files for each in _inputs(given)]:
            try:
                validate_file(judge, problem, path, notes)
                say(styled("valid    ", "good"), one_line(str(path)))
            except InvalidInputError as error:
                say(styled("invalid  ", "bad"), str(error))
                status = 1
    for note in dict.fromkeys(notes):
        warn(note)
    return status
