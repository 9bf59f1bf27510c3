"""judge gen"""

import argparse
from pathlib import Path

from judge.cli import options
from judge.cli.terminal import say, warn
from judge.files.atomic import write_atomic
from judge.judging.sources import generate
from judge.model.errors import Location, UsageError
from judge.model.units import counted
from judge.problem.find import find_problem


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to write the tests")
    parser.add_argument("--seed", type=int, metavar="N", help="draw new tests in place of the lock file's")
    parser.add_argument(
        "--lock", action="store_true", help="draw the tests again and rewrite tests.lock.yaml"
    )
    options.add_judging(parser, rerun=False)
    parser.epilog = "example: judge gen laboratory --out data"


def run(args: argparse.Namespace) -> int:
    if not (args.out or args.lock):
        raise UsageError("there is nothing to do", hint="Give --out DIR, --lock, or both.")
    problem = find_problem(args.problem)
    with options.open_judge(args) as judge:
        if args.lock:
            from judge.generate.lock import write_lock

            if not problem.generates:
                raise UsageError(
                    'there is no "input" in problem.yaml, and no generators.py', Location(str(problem.root))
                )
            generated = generate(judge, problem, args.seed, ignore_lock=True)
            say(f"Locked {counted(len(generated), 'test')} in {write_lock(problem, generated)}")
        suite = options.prepare_and_tell(judge, problem, None if args.lock else args.seed)
        if args.out:
            written = set()
            for test in suite.tests:
                stem = test.name.replace("/", "-")
                while f"{stem}.in" in written:
                    stem += "_"
                for name, digest in ((f"{stem}.in", test.input), (f"{stem}.ans", test.answer)):
                    write_atomic(args.out / name, judge.store.get(digest))
                    written.add(name)
            say(f"Wrote {counted(len(suite.tests), 'test')} to {args.out}")
            if others := sum(path.name not in written for path in args.out.glob("*.in")):
                warn(f"{args.out} also holds {counted(others, 'other input')}, left as found")
    return 0
