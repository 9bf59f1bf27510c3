"""judge validate"""

import argparse
from pathlib import Path

from judge.cli import options
from judge.cli.terminal import say, styled, warn
from judge.files.text import one_line
from judge.judging.oracle import Oracle
from judge.model.errors import InvalidInputError
from judge.problem.find import find_problem
from judge.workflows.validate import input_files, validate_file


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument(
        "files", type=Path, metavar="FILE", nargs="+", help="an input, or a folder of .in files"
    )
    options.add_judging(parser, rerun=False)
    parser.epilog = "example: judge validate laboratory data/*.in"


def run(args: argparse.Namespace) -> int:
    problem = find_problem(args.problem, args.config)
    status = 0
    with options.open_judge(args) as judge:
        oracle = Oracle(judge, problem)
        for path in input_files(args.files):
            try:
                validate_file(oracle, path)
                say(styled("valid    ", "good"), one_line(str(path)))
            except InvalidInputError as error:
                say(styled("invalid  ", "bad"), str(error))
                status = 1
    for note in dict.fromkeys((*problem.notes, *oracle.notes)):
        warn(note)
    return status
