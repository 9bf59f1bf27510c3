"""judge cache"""

import argparse

from judge.cli.terminal import say
from judge.model.config import Config
from judge.model.units import show_bytes
from judge.store import upkeep


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["show", "clear"], nargs="?", default="show")
    parser.epilog = "JUDGE_CACHE moves the cache, and JUDGE_CACHE_SIZE caps it, as in JUDGE_CACHE_SIZE=1GiB."


def describe(config: Config) -> str:
    root, cap_bytes = upkeep.cache_root(config), upkeep.cap_bytes(config)
    return f"{root.parent}: {show_bytes(upkeep.used_bytes(root))} of at most {show_bytes(cap_bytes)}"


def run(args: argparse.Namespace) -> int:
    if args.action == "clear":
        upkeep.clear(upkeep.cache_root(args.config))
    say(describe(args.config))
    return 0
