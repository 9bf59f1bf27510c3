"""judge backup"""

import argparse
from pathlib import Path

from judge.cli.site_commands import add_data, existing_site
from judge.cli.terminal import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="`judge serve --restore FILE` reads it")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    with existing_site(args):
        from judge.site.database import back_up

        back_up(args.file)
    say(f"Backup: {args.file}")
    return 0
