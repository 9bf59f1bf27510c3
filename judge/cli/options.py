"""The arguments that several commands share."""

import argparse
import math
from dataclasses import fields

from judge.cli import terminal
from judge.judging.judge import Judge, Options
from judge.judging.suite import prepare
from judge.model.limits import Isolation
from judge.model.problem import Problem, Suite
from judge.model.units import parse_ms


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number above 0')
    return int(text)


def seconds(text: str) -> float:
    try:
        value = parse_ms(text) / 1000
    except ValueError as cause:
        raise argparse.ArgumentTypeError(str(cause)) from None
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError("the time must be above 0")
    return value


def add_problem(parser: argparse.ArgumentParser, or_assignment: bool = False) -> None:
    forms = "a folder, a name under problems/, a bundled name, or an ICPC or Polygon package"
    parser.add_argument(
        "problem",
        metavar="PROBLEM",
        help=f"{forms}; or an assignment's .yaml file" if or_assignment else forms,
    )


def add_submissions(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "submissions", metavar="SUBMISSION", nargs="+", help="a source file, a folder or a zip"
    )
    parser.add_argument(
        "--language", metavar="ID", default="", help="such as pypy; by default the extension decides"
    )


def add_stopping(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fail-fast", action="store_true", help="stop each submission at its first failure")
    parser.add_argument(
        "--max-timeouts",
        type=positive,
        metavar="N",
        help="stop each submission after N timeouts; its other tests count as failed",
    )


def add_judging(
    parser: argparse.ArgumentParser,
    rerun: bool = True,
    sanitize: bool = False,
    cluster: bool = False,
    fresh: bool = True,
) -> None:
    group = parser.add_argument_group("judging")
    group.add_argument(
        "-j", "--jobs", type=positive, metavar="N", help="runs at once (default: one for each core)"
    )
    group.add_argument(
        "--isolation",
        choices=[level.value for level in Isolation],
        help="default: the strongest that works here",
    )
    group.add_argument("--encoding", metavar="NAMES", help="for text that is not Unicode (default: detected)")
    if fresh:
        group.add_argument(
            "--fresh", action="store_true", help="a new process for every test: no warm Python, Java or javac"
        )
    if rerun:
        group.add_argument(
            "--rerun", action="store_true", help="ignore cached runs and searches; builds and tests are kept"
        )
    if sanitize:
        group.add_argument(
            "--sanitize",
            action="store_true",
            help="build C and C++ with the address and undefined-behaviour checks",
        )
    if cluster:
        group.add_argument(
            "--cluster", metavar="ADDRESS", help="a Dask scheduler, or `local` to start workers here"
        )


def open_judge(args: argparse.Namespace) -> Judge:
    given = {field.name: value for field in fields(Options) if (value := getattr(args, field.name, None))}
    if "isolation" in given:
        given["isolation"] = Isolation(given["isolation"])
    return Judge(args.config, Options(**given), terminal.progress, terminal.warn)


def prepare_and_tell(judge: Judge, problem: Problem, seed: int | None = None, quick: bool = False) -> Suite:
    suite = prepare(judge, problem, seed, quick)
    for note in suite.notes:
        terminal.warn(note)
    return suite
