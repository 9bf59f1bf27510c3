"""judge login"""

import argparse
import getpass
import os
import sys

from judge.cli.site_client import SiteClient
from judge.cli.terminal import say
from judge.files.text import one_line
from judge.model.errors import UsageError
from judge.site.address import site_url


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the site's address")
    parser.epilog = "It asks for a token, or takes JUDGE_TOKEN or the standard input."


def run(args: argparse.Namespace) -> int:
    server = site_url(args.url)
    if not (token := (os.environ.get("JUDGE_TOKEN") or _ask_for_token(server)).strip()):
        raise UsageError("no token was given", hint=f"Make one at {server}/account/")
    client = SiteClient(server, token)
    person = client.get("/api/me")
    client.save(args.config)
    say(one_line(f"Logged in to {server} as {person['name']} ({person['id']})."))
    return 0


def _ask_for_token(server: str) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    say(f"Make a token at {server}/account/ and paste it here.")
    try:
        return getpass.getpass("Token: ")
    except EOFError:
        return ""
