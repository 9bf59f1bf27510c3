"""judge token"""

import argparse

from judge.cli.site_commands import add_data, existing_site
from judge.cli.terminal import say
from judge.model.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="as in the roster; the first teacher's is `teacher`")
    parser.add_argument("--link", action="store_true", help="print a link that sets a new password instead")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    with existing_site(args) as folder:
        from judge.site.database import check_is_migrated
        from judge.site.people import find_person
        from judge.site.tokens import new_link, new_token

        check_is_migrated(folder)
        if not (person := find_person(args.id)):
            raise UsageError(
                f'nobody has the id "{args.id}"', hint="`judge serve --roster FILE` enrols people."
            )
        say(new_link(person, folder.settings().url) if args.link else new_token(person))
    return 0
