"""judge report"""

import argparse
from pathlib import Path

from judge.cli import publish
from judge.formats.results import read_results


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("results", type=Path, metavar="RESULTS", help="a file written by --json")
    publish.add_outputs(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", dest="html", help="the same as --html")
    parser.epilog = "With no output named, the report goes to reports/."


def run(args: argparse.Namespace) -> int:
    if not (args.html or args.json or getattr(args, "junit", None)):
        args.html = Path("reports")
    publish.check_outputs(args)
    publish.publish(
        read_results(args.results / "results.json" if args.results.is_dir() else args.results), args
    )
    return 0
