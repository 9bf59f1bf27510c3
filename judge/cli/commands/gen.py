"""judge gen"""

import argparse
from pathlib import Path

from judge.cli import options, publish
from judge.cli.terminal import say, warn
from judge.files.output_folder import OutputFolder
from judge.model.errors import UsageError
from judge.model.units import counted
from judge.problem.find import find_problem
from judge.workflows.write_tests import lock_tests, write_tests


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to write the tests")
    parser.add_argument("--seed", type=int, metavar="N", help="draw new tests in place of the lock file's")
    parser.add_argument(
        "--lock", action="store_true", help="draw the tests again and rewrite tests.lock.yaml"
    )
    publish.add_force(parser)
    options.add_judging(parser, rerun=False)
    parser.epilog = "example: judge gen laboratory --out data"


def run(args: argparse.Namespace) -> int:
    if not (args.out or args.lock):
        raise UsageError("there is nothing to do", hint="Give --out DIR, --lock, or both.")
    problem = find_problem(args.problem, args.config)
    with options.open_judge(args) as judge:
        if args.lock:
            path, count = lock_tests(judge, problem, args.seed)
            say(f"Locked {counted(count, 'test')} in {path}")
        suite = options.prepare_and_tell(judge, problem, None if args.lock else args.seed)
        if args.out:
            others = write_tests(judge, suite, OutputFolder(args.out, args.force))
            say(f"Wrote {counted(len(suite.input_tests), 'test')} to {args.out}")
            if others:
                warn(f"{args.out} also holds {counted(others, 'other input')}, left as found")
    return 0
